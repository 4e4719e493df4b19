package virtualnet

import (
	"bytes"
	"cmp"
	"slices"
	"time"

	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

// A pressLog is what a node's pilot pressed. It is kept apart from the client's own
// counts, so that it can judge them.
type pressLog struct {
	connected bool
	from      sim.Tick // the first that was open when the node first connected

	held []byte
	made map[int][]time.Duration // by the button's place in the input: the play time of each press
	// played is the time in which ticks kept coming, and so presses could travel.
	played, advanced time.Duration
	tick             sim.Tick
}

// A watchedPilot notes the presses that it makes for a node's first seat.
type watchedPilot struct {
	sim.Provider
	node *Node
}

func (w watchedPilot) Next(index sim.Tick) (*sim.ResolvedTick, sim.Status, error) {
	tick, status, err := w.Provider.Next(index)
	if err != nil || status != sim.Ready {
		return tick, status, err
	}
	log := &w.node.presses
	if log.made == nil {
		log.made = map[int][]time.Duration{}
	}
	for _, input := range tick.Inputs {
		if input.Seat == w.node.Seat {
			w.node.match.eachPress(&log.held, input.Data, func(at int) { log.made[at] = append(log.made[at], log.played) })
		}
	}
	return tick, status, nil
}

// eachPress replaces a held input, and tells of each button that goes down.
func (m *Match) eachPress(held *[]byte, input []byte, press func(at int)) {
	if m.buttons == nil {
		layout, _ := plain.ParseSignature(m.Description.Header.Input) // it is the game's own
		m.buttons = append([]int{}, layout.Bools()...)
	}
	for _, at := range m.buttons {
		if input[at] == 1 && (*held == nil || (*held)[at] == 0) {
			press(at)
		}
	}
	*held = append((*held)[:0], input...)
}

func (n *Node) notePlay() {
	log, m := &n.presses, n.match
	if status := n.Client.Status(); status.Tick > log.tick && status.Phase == netplay.Playing && m.Relay.Status().Phase == netplay.Playing {
		log.played += min(m.now-log.advanced, m.Period+n.FrameTime)
		log.tick, log.advanced = status.Tick, m.now
	}
}

// CountPresses compares the pilots' presses with the relay's replay. A press may still
// have been on its way when its client was killed or the match ended, so one is not
// lost if less than a second and four round trips of play followed it.
func (m *Match) CountPresses() (made, lost, doubled int) {
	recorded := m.recordedPresses()
	for _, n := range m.Nodes {
		due := n.presses.played - time.Second - 4*(n.Line.RoundTrip+n.Line.Jitter)
		for _, at := range m.buttons {
			times := n.presses.made[at]
			owed, _ := slices.BinarySearch(times, due)
			made, lost, doubled = made+len(times), lost+max(owed-recorded[n][at], 0), doubled+max(recorded[n][at]-len(times), 0)
		}
	}
	return made, lost, doubled
}

// recordedPresses counts the presses in the replay, by the node that had the seat and by button.
func (m *Match) recordedPresses() map[*Node]map[int]int {
	counts, bySeat := map[*Node]map[int]int{}, map[sim.Seat][]*Node{}
	for _, n := range slices.SortedStableFunc(slices.Values(m.Nodes), func(a, b *Node) int { return cmp.Compare(a.presses.from, b.presses.from) }) {
		if counts[n] = map[int]int{}; n.presses.connected {
			bySeat[n.Seat] = append(bySeat[n.Seat], n)
		}
	}
	file, err := replay.NewReader(bytes.NewReader(m.Replay.Bytes()))
	if err != nil { // the match never began
		return counts
	}
	var held [sim.MaxSeats + 1][]byte
	for tick, err := file.Next(); err == nil; tick, err = file.Next() {
		for _, input := range tick.Inputs {
			nodes := bySeat[input.Seat]
			for len(nodes) > 1 && nodes[1].presses.from <= tick.Index {
				nodes = nodes[1:]
			}
			if bySeat[input.Seat] = nodes; len(nodes) > 0 {
				m.eachPress(&held[input.Seat], input.Data, func(at int) { counts[nodes[0]][at]++ })
			}
		}
	}
	return counts
}
