// Package virtualnet connects real clients to the real relay in virtual time, on
// one thread. Package netsim scripts matches on it, and its tests try netplay in many situations.
package virtualnet

import (
	"container/heap"
	"fmt"
	"time"

	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/rng"
)

// A Line is the way between a client and the relay. Its chances hold for each
// packet in each direction.
type Line struct {
	RoundTrip time.Duration
	// Jitter is the most by which one way takes more or less than half the round
	// trip. Datagrams overtake each other by it.
	Jitter time.Duration
	// Loss is the chance that a packet is lost. A reliable one is sent again after
	// a round trip, and holds up those behind it.
	Loss float64
	// Duplicate is the chance that a datagram comes twice, and Reorder that it
	// is held up by as much as reorderDelay.
	Duplicate, Reorder float64
	Transport          netplay.Transport
}

const (
	reorderDelay = 100 * time.Millisecond
	lossNotice   = 25 * time.Millisecond // beyond a round trip, until a sender knows of a loss
	maxLoss      = 0.9
	maxDelay     = 2 * time.Second
)

// Check says what is wrong with a line.
func (l Line) Check() error {
	chance := func(p, most float64) bool { return p >= 0 && p <= most }
	switch {
	case min(l.RoundTrip, l.Jitter) < 0 || max(l.RoundTrip, l.Jitter) > maxDelay:
		return fmt.Errorf("the round trip is %v and the jitter %v, but each must be from 0 to %v", l.RoundTrip, l.Jitter, maxDelay)
	case !chance(l.Loss, maxLoss):
		return fmt.Errorf("the loss is %v, but must be a share from 0 to %v, such as 0.1 for 10%%", l.Loss, maxLoss)
	case !chance(l.Duplicate, 1) || !chance(l.Reorder, 1):
		return fmt.Errorf("the duplication is %v and the reordering %v, but each must be a share from 0 to 1", l.Duplicate, l.Reorder)
	}
	return nil
}

// A network is virtual time, and the chance events in it.
type network struct {
	now    time.Duration
	events eventQueue
	count  uint64
	Rand   *rng.Rand
}

type event struct {
	at    time.Duration
	order uint64 // breaks ties
	do    func()
}

type eventQueue []event

func (q eventQueue) Len() int      { return len(q) }
func (q eventQueue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q *eventQueue) Push(e any)   { *q = append(*q, e.(event)) }

func (q eventQueue) Less(i, j int) bool {
	return q[i].at < q[j].at || q[i].at == q[j].at && q[i].order < q[j].order
}

func (q *eventQueue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}

func (n *network) at(when time.Duration, do func()) {
	n.count++
	heap.Push(&n.events, event{max(when, n.now), n.count, do})
}

func (n *network) step() {
	e := heap.Pop(&n.events).(event)
	n.now = e.at
	e.do()
}

func (n *network) chance(p float64) bool { return p > 0 && float64(n.Rand.Uint32()) < p*(1<<32) }

// UpTo draws a time from 0 to d.
func (n *network) UpTo(d time.Duration) time.Duration {
	return time.Duration(n.Rand.Range(0, int64(d)+1))
}

// A pipe is one direction of a connection.
type pipe struct {
	*network
	node   *Node
	latest time.Duration // when the last reliable packet arrives
}

func (p *pipe) delay() time.Duration {
	line := &p.node.Line
	return max(line.RoundTrip/2-line.Jitter+p.UpTo(2*line.Jitter), 0)
}

func (p *pipe) lost() bool {
	if p.node.LoseNext > 0 {
		p.node.LoseNext--
		return true
	}
	return p.chance(p.node.Line.Loss)
}

// carry calls arrive for each copy of a packet that gets through.
func (p *pipe) carry(reliable bool, arrive func()) {
	line := &p.node.Line
	if reliable || line.Transport == netplay.Stream {
		sent := max(p.now, p.node.cutUntil)
		for p.lost() {
			sent += line.RoundTrip + lossNotice
		}
		p.latest = max(p.latest, sent+p.delay())
		p.at(p.latest, arrive)
		return
	}
	if p.now < p.node.cutUntil || p.lost() {
		return
	}
	delay := p.delay()
	if p.chance(line.Reorder) {
		delay += p.UpTo(reorderDelay)
	}
	if p.at(p.now+delay, arrive); p.chance(line.Duplicate) {
		p.at(p.now+p.delay(), arrive)
	}
}
