//go:build !js

package debugger

import (
	"encoding/binary"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/sim"
)

// plotColumns is the most points of a plot.
const plotColumns = 800

// A reading is a field at one tick. It is the zero one where the field is absent.
type reading struct {
	exists bool
	bytes  string // canonical
	value  ecs.Value
}

// A gauge reads a field or a statistic.
type gauge struct {
	place
	statistic string
}

// parseField reads the place of one value, of a scalar in one, or of a statistic.
func parseField(s *sim.Simulation, text string) (gauge, error) {
	if name, ok := strings.CutPrefix(text, statisticPrefix); ok {
		if g := (gauge{statistic: name}); name != "" && g.read(s).exists {
			return g, nil
		}
	} else if p, ok := parsePlace(s.World.Reader().Parts(), text); ok && p.holdsValue() {
		return gauge{place: p}, nil
	}
	return gauge{}, fmt.Errorf("%.80q is not a field, such as \"entity 5:1 position.X\" or \"statistic:score\"", text)
}

func (g gauge) read(s *sim.Simulation) reading {
	if g.statistic == "" {
		value, ok := g.value(s.World.Reader())
		return reading{ok, string(plain.Bytes(value)), value}
	}
	figures, _ := s.ReadStatistics() // one that panics is empty
	for _, figure := range figures {
		if figure.Name == g.statistic {
			return reading{exists: true, bytes: figure.Value}
		}
	}
	return reading{}
}

// number returns a reading as it is plotted, and as it prints.
func (r reading) number() (n float64, text string, ok bool) {
	if plain.TypeOf(r.value) == nil {
		n, err := strconv.ParseFloat(r.bytes, 64)
		return n, r.bytes, err == nil
	}
	n, ok = numberOf(r.value)
	return n, r.value.String(), ok
}

// follow calls visit with a field as each tick from one to another begins, for as
// long as that returns true. A tick that diverges or breaks off is the last one
// followed, and visit also gets what this build makes of it.
func (j *job) follow(field gauge, from, to sim.Tick, visit func(sim.Tick, reading) bool) error {
	if err := j.cursor.seek(j, from); err != nil {
		return err
	}
	for s := j.cursor.Sim; j.Err() == nil; {
		tick := s.Tick()
		if !visit(tick, field.read(s)) || tick >= min(to, j.session.history.progress().Length) {
			return nil
		}
		if err := j.cursor.refresh(); err != nil {
			return err
		}
		if j.cursor.step() != nil { // the history has taken note of it
			if result := s.Result(); result != nil && result.Source.Index == tick {
				visit(tick+1, field.read(s))
			}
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
	field, err := parseField(s.shown(), r.Field)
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
func (j *job) eachChange(field gauge, from, to sim.Tick, progress func(sim.Tick) float64, found func(sim.Tick) bool) error {
	var before reading
	return j.follow(field, from, to, func(tick sim.Tick, now reading) bool {
		j.tell(progress(tick), func() any { return nil })
		changed := tick > from && (now.exists != before.exists || now.bytes != before.bytes)
		before = now
		return !changed || found(tick-1)
	})
}

func share(part, whole sim.Tick) float64 { return float64(part) / float64(max(whole, 1)) }

func (j *job) findAfter(field gauge, now sim.Tick) (next *sim.Tick, err error) {
	end := j.session.history.progress().Length
	progress := func(tick sim.Tick) float64 { return share(tick-now, end-now) }
	err = j.eachChange(field, now+1, end, progress, func(tick sim.Tick) bool {
		next = &tick
		return false
	})
	return next, err
}

// findBefore plays ever longer spans, each ending where the one before began.
func (j *job) findBefore(field gauge, now sim.Tick) (last *sim.Tick, err error) {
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
	// These are those three as they print, which for an enum is by name.
	LowText  string `json:"lowText"`
	HighText string `json:"highText"`
	Text     string `json:"text"`
}

// startPlot follows a number through a span of ticks. Its result is the columns.
func (s *session) startPlot(r plotRequest) (any, error) {
	field, err := parseField(s.shown(), r.Field)
	if err != nil {
		return nil, err
	}
	s.start("plot", r.Job, func(j *job) (any, error) {
		return j.plot(field, s.history.within(r.From), s.history.within(r.To))
	})
	return nil, nil
}

func (j *job) plot(field gauge, from, to sim.Tick) ([]column, error) {
	columns, width := []column{}, max(to-from, 0)/plotColumns+1
	err := j.follow(field, from, to, func(tick sim.Tick, now reading) bool {
		j.tell(share(tick-from, to-from), func() any { return slices.Clone(columns) })
		n, text, ok := now.number()
		if !ok { // an entity that has gone never comes back
			return len(columns) == 0 || field.key.Entity.IsZero() || j.cursor.Sim.World.Alive(field.key.Entity)
		}
		if i := len(columns) - 1; i < 0 || tick-columns[i].From >= width {
			columns = append(columns, column{From: tick, Low: n, High: n, LowText: text, HighText: text})
		}
		c := &columns[len(columns)-1]
		if c.To, c.Last, c.Text = tick, n, text; n < c.Low {
			c.Low, c.LowText = n, text
		} else if n > c.High {
			c.High, c.HighText = n, text
		}
		return true
	})
	return columns, err
}

// numberOf reads a scalar that can be plotted: a number, a bool, or an integer with names.
func numberOf(scalar ecs.Value) (float64, bool) {
	typ := plain.TypeOf(scalar)
	if typ == nil || typ.Size == 0 {
		return 0, false
	}
	bits, spare := bitsOf(scalar), 64-8*typ.Size
	switch zero := reflect.Zero(typ.Go()); {
	case zero.CanInt():
		return float64(int64(bits) << spare >> spare), true
	case zero.CanUint() || zero.Kind() == reflect.Bool:
		return float64(bits), true
	}
	n, err := strconv.ParseFloat(scalar.String(), 64)
	return n, err == nil
}

func bitsOf(scalar ecs.Value) uint64 {
	var word [8]byte
	copy(word[:], plain.Bytes(scalar))
	return binary.LittleEndian.Uint64(word[:])
}
