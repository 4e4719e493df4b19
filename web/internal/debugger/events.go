//go:build !js

package debugger

import (
	"iter"
	"slices"
	"sort"

	"github.com/isotick/isotick/replay/timeline"
	"github.com/isotick/isotick/sim"
)

const (
	// Each kind has its own limit, so that a frequent one leaves room for the rare.
	keptOfKind, keptEvents = 100_000, 500_000
	// The page gets this many events before a tick, as many in it, and as many after.
	shownEvents = 40
	maxBuckets  = 2000
)

type event struct {
	Tick   sim.Tick `json:"tick"`
	Kind   string   `json:"kind"`
	Player *int64   `json:"player"`
	Detail string   `json:"detail"`
}

// An eventLog holds the first events of a history, in order.
type eventLog struct {
	events  []event
	counts  map[string]int // also of those not kept
	omitted int
}

func (l *eventLog) add(e timeline.Entry) {
	if l.counts == nil {
		l.counts = map[string]int{}
	}
	if l.counts[e.Kind]++; l.counts[e.Kind] > keptOfKind || len(l.events) >= keptEvents {
		l.omitted++
		return
	}
	l.events = append(l.events, event{e.Tick, e.Kind, e.Player, shorten(e.Detail)})
}

// from returns the index of the first event at or after a tick.
func (l *eventLog) from(tick sim.Tick) int {
	return sort.Search(len(l.events), func(i int) bool { return l.events[i].Tick >= tick })
}

type marksRequest struct {
	From    sim.Tick `json:"from"`
	To      sim.Tick `json:"to"`
	Buckets int      `json:"buckets"`
}

type marksOfKind struct {
	Count int        `json:"count"` // in the whole history
	Ticks []sim.Tick `json:"ticks"`
}

// marks cuts a span into buckets, and returns by kind the first tick in each that has an event.
func (s *session) marks(r marksRequest) (any, error) {
	h, marks := s.history, map[string]*marksOfKind{}
	from, to := h.within(r.From), h.within(r.To)
	width := max(to-from, 0)/sim.Tick(min(max(r.Buckets, 1), maxBuckets)) + 1
	h.findings.Lock()
	defer h.findings.Unlock()
	for kind, count := range h.log.counts {
		marks[kind] = &marksOfKind{Count: count, Ticks: []sim.Tick{}}
	}
	for _, e := range h.log.events[h.log.from(from):h.log.from(max(from, to)+1)] {
		if m := marks[e.Kind]; len(m.Ticks) == 0 || m.Ticks[len(m.Ticks)-1]/width != e.Tick/width {
			m.Ticks = append(m.Ticks, e.Tick)
		}
	}
	return marks, nil
}

type eventsRequest struct {
	Tick   sim.Tick `json:"tick"`
	Hidden []string `json:"hidden"` // kinds
	Extra  int      `json:"extra"`  // how many more than usual of the tick's own
}

// events returns those around a tick.
func (s *session) events(r eventsRequest) (any, error) {
	h := s.history
	h.findings.Lock()
	defer h.findings.Unlock()
	pick := func(order func([]event) iter.Seq2[int, event], among []event, most int) []event {
		picked := []event{}
		for _, e := range order(among) {
			if len(picked) == most {
				break
			}
			if !slices.Contains(r.Hidden, e.Kind) {
				picked = append(picked, e)
			}
		}
		return picked
	}
	tick := h.within(r.Tick)
	all, first, next := h.log.events, h.log.from(tick), h.log.from(tick+1)
	before := pick(slices.Backward, all[:first], shownEvents)
	slices.Reverse(before)
	during := pick(slices.All, all[first:next], keptEvents)
	shown := min(shownEvents+min(max(r.Extra, 0), keptEvents), len(during))
	return map[string]any{
		"before": before, "during": during[:shown], "after": pick(slices.All, all[next:], shownEvents),
		"more": len(during) - shown, "hidden": next - first - len(during), "omitted": h.log.omitted,
	}, nil
}
