package datafile

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/internal/suggest"
	"github.com/isotick/isotick/sim"
)

// MaxColumns is the most columns that a component's table can have.
const MaxColumns = 4096

// A Recorder writes rows at the first tick, at each multiple of an interval, and at the
// last. Add Record to a runner's layers, and call Close at the end.
//
// With an interval of 0, a model has every tick written, and a game with players has one
// for each second.
type Recorder struct {
	sim         *sim.Simulation
	to          Writer
	addRows     func(tick string) error
	every, last sim.Tick
	failed      error // of the writer
}

// NewSeries starts a table with a row for each tick: tick, elapsed_ms and each statistic.
func NewSeries(to Writer, s *sim.Simulation, every sim.Tick) (*Recorder, error) {
	r := &Recorder{sim: s, to: to}
	r.addRows = func(tick string) error {
		row := []string{tick, strconv.FormatInt(s.Time().Milliseconds(), 10)}
		figures, err := s.ReadStatistics()
		for _, stat := range figures {
			row = append(row, stat.Value)
		}
		r.write(row)
		return err
	}
	return r, r.begin(Append([]Column{{"tick", Int}, {"elapsed_ms", Int}}, "stat_", StatisticColumns(s)...), every)
}

// NewTable starts a table with a row for each tick and each entity that has a component:
// tick, entity, generation and each field. An entity's index is used again after it is
// destroyed, so the index and the generation together tell entities apart.
func NewTable(to Writer, s *sim.Simulation, component string, every sim.Tick) (*Recorder, error) {
	fields, err := componentFields(s.World.Reader(), component)
	if err != nil {
		return nil, err
	}
	r, row := &Recorder{sim: s, to: to}, []string(nil)
	r.addRows = func(tick string) error {
		values, _ := s.World.Reader().Values(component) // it has been found
		for key, value := range values {
			row = append(row[:0], tick, strconv.FormatUint(uint64(key.Entity.Index()), 10), strconv.FormatUint(key.Entity.ID()>>32, 10))
			for _, field := range fields {
				row = append(row, field.Cell(plain.Bytes(value)))
			}
			r.write(row)
		}
		return nil
	}
	return r, r.begin(Append([]Column{{"tick", Int}, {"entity", Int}, {"generation", Int}}, "field_", columnsOf(fields)...), every)
}

func componentFields(world ecs.Reader, name string) ([]plain.Column, error) {
	parts := world.Parts()
	i := slices.IndexFunc(parts, func(part ecs.Part) bool { return part.Name == name })
	if i < 0 || parts[i].Kind != ecs.KindComponent {
		var components []string
		for _, part := range parts {
			if part.Kind == ecs.KindComponent {
				components = append(components, part.Name)
			}
		}
		return nil, fmt.Errorf("the world has no component %.64q; %s", name, suggest.Hint(name, components))
	}
	fields := fieldsOf(parts[i].Zero, name)
	if len(fields) > MaxColumns {
		return nil, fmt.Errorf("the component %q has %d fields, and a table holds %d", name, len(fields), MaxColumns)
	}
	return fields, nil
}

func (r *Recorder) begin(columns []Column, every sim.Tick) error {
	if rate := r.sim.Rate(); every <= 0 && (r.sim.Seats() > 0 || len(r.sim.Schema().Input) > 0) {
		every = sim.Tick(rate.Ticks / rate.Seconds)
	}
	r.every, r.last, r.failed = max(every, 1), -1, r.to.Begin(columns)
	return r.sample()
}

func (r *Recorder) write(row []string) {
	if r.failed == nil {
		r.failed = r.to.Write(row)
	}
}

// Record is the layer that takes each tick. It fails only if a statistic panics, whose
// cell it leaves empty. An error of the writer waits for Close, so the run can go on.
func (r *Recorder) Record(*sim.TickResult) error {
	if r.sim.Tick()%r.every != 0 {
		return nil
	}
	return r.sample()
}

func (r *Recorder) sample() error {
	if r.sim.Tick() == r.last || r.sim.State() == sim.Failed {
		return nil
	}
	r.last = r.sim.Tick()
	return r.addRows(strconv.FormatInt(int64(r.last), 10))
}

// Close writes the rows of the last tick, and closes the writer.
func (r *Recorder) Close() error {
	err := r.sample()
	return cmp.Or(r.failed, r.to.Close(), err)
}
