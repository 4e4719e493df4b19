//go:build !js

package debugger

import (
	"bytes"
	"encoding/binary"
	"reflect"
	"slices"
	"strconv"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/sim"
)

// plotColumns is the most points of a plot.
const plotColumns = 800

// follow calls visit with a field as each tick from one to another begins, for
// as long as that returns true. The value is the zero one where the field is absent.
func (j *job) follow(field place, from, to sim.Tick, visit func(sim.Tick, ecs.Value) bool) error {
	if err := j.cursor.seek(j, from); err != nil {
		return err
	}
	for s := j.cursor.Sim; j.Err() == nil; {
		value, _ := field.value(s.World.Reader())
		if !visit(s.Tick(), value) || s.Tick() >= j.session.history.within(to) {
			return nil
		}
		// The history takes note of a bad tick, and so ends before it.
		if j.cursor.refresh() != nil || j.cursor.step() != nil {
			return nil
		}
	}
	return j.Err()
}

type findRequest struct {
	Job   int      `json:"job"`
	Field string   `json:"field"`
	Tick  sim.Tick `json:"tick"`
	Back  bool     `json:"back"`
}

// startFind looks for the nearest tick, before or after one, that changes a
// field. Its result is that tick, or nothing.
func (s *session) startFind(r findRequest) (any, error) {
	field, err := parseField(s.shown().World.Reader(), r.Field)
	if err != nil {
		return nil, err
	}
	s.start("find", r.Job, func(j *job) (any, error) {
		if r.Back {
			return j.findBefore(field, s.history.within(r.Tick))
		}
		return j.findAfter(field, s.history.within(r.Tick))
	})
	return nil, nil
}

// eachChange calls found with each tick in a span that changes a field, for as
// long as that returns true. Progress hears of every tick.
func (j *job) eachChange(field place, from, to sim.Tick, progress func(sim.Tick) float64, found func(sim.Tick) bool) error {
	var before []byte
	return j.follow(field, from, to, func(tick sim.Tick, value ecs.Value) bool {
		j.tell(progress(tick), func() any { return nil })
		changed := tick > from && !bytes.Equal(before, plain.Bytes(value))
		before = plain.Bytes(value)
		return !changed || found(tick-1)
	})
}

func share(part, whole sim.Tick) float64 { return float64(part) / float64(max(whole, 1)) }

func (j *job) findAfter(field place, now sim.Tick) (next *sim.Tick, err error) {
	end := j.session.history.progress().End
	progress := func(tick sim.Tick) float64 { return share(tick-now, end-now) }
	err = j.eachChange(field, now+1, end, progress, func(tick sim.Tick) bool {
		next = &tick
		return false
	})
	return next, err
}

// findBefore plays ever longer spans, each ending where the one before began.
func (j *job) findBefore(field place, now sim.Tick) (last *sim.Tick, err error) {
	start := j.session.history.header.Start
	for to, span := now, sim.Tick(keyframeInterval); to > start && last == nil && err == nil; to, span = to-span, 2*span {
		from := max(to-span, start)
		progress := func(tick sim.Tick) float64 { return share(now-to+tick-from, now-start) }
		err = j.eachChange(field, from, to, progress, func(tick sim.Tick) bool {
			last = &tick
			return true
		})
	}
	return last, err
}

type plotRequest struct {
	Job   int      `json:"job"`
	Field string   `json:"field"`
	From  sim.Tick `json:"from"`
	To    sim.Tick `json:"to"`
}

// A column sums a field up over some ticks in which it exists, so no spike is lost.
type column struct {
	From sim.Tick `json:"from"`
	To   sim.Tick `json:"to"` // the last of them
	Low  float64  `json:"low"`
	High float64  `json:"high"`
	Last float64  `json:"last"`
}

// startPlot follows a number through a span of ticks. Its result is the columns.
func (s *session) startPlot(r plotRequest) (any, error) {
	field, err := parseField(s.shown().World.Reader(), r.Field)
	if err != nil {
		return nil, err
	}
	s.start("plot", r.Job, func(j *job) (any, error) {
		return j.plot(field, s.history.within(r.From), s.history.within(r.To))
	})
	return nil, nil
}

func (j *job) plot(field place, from, to sim.Tick) ([]column, error) {
	columns, width := []column{}, max(to-from, 0)/plotColumns+1
	err := j.follow(field, from, to, func(tick sim.Tick, value ecs.Value) bool {
		j.tell(share(tick-from, to-from), func() any { return slices.Clone(columns) })
		n, ok := numberOf(value)
		if !ok { // an entity that has gone never comes back
			return len(columns) == 0 || field.key.Entity.IsZero() || j.cursor.Sim.World.Alive(field.key.Entity)
		}
		if i := len(columns) - 1; i < 0 || tick-columns[i].From >= width {
			columns = append(columns, column{From: tick, Low: n, High: n})
		}
		c := &columns[len(columns)-1]
		c.To, c.Low, c.High, c.Last = tick, min(c.Low, n), max(c.High, n), n
		return true
	})
	return columns, err
}

// numberOf reads a scalar that can be plotted: a number, a bool, or an integer with names.
func numberOf(scalar ecs.Value) (float64, bool) {
	typ := plain.TypeOf(scalar)
	if typ == nil {
		return 0, false
	}
	var word [8]byte
	copy(word[:], plain.Bytes(scalar))
	bits, spare := binary.LittleEndian.Uint64(word[:]), 64-8*typ.Size
	switch zero := reflect.Zero(typ.Go()); {
	case zero.CanInt():
		return float64(int64(bits) << spare >> spare), true
	case zero.CanUint() || zero.Kind() == reflect.Bool:
		return float64(bits), true
	}
	n, err := strconv.ParseFloat(scalar.String(), 64)
	return n, err == nil
}
