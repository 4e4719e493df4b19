package trace

import (
	"fmt"
	"io"
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/suggest"
	"github.com/isotick/isotick/sim"
)

// A Selection says what a recorder keeps. Its zero value keeps everything.
type Selection struct {
	Parts []string
	Every sim.Tick // keep the state at every so many ticks; draws are kept at all
}

// A Recorder writes the trace of a running simulation.
type Recorder struct {
	world    ecs.Reader
	every    sim.Tick
	followed []*followed
	draws    drawEncoder
	inBlock  bool // whether the block has the whole state
	stop     func()
	writer   *writer
}

// NewRecorder starts a trace. Add Record to the layers of whatever runs the
// simulation, and call Close at the end.
func NewRecorder(to io.Writer, s *sim.Simulation, source string, keep Selection) (r *Recorder, err error) {
	r = &Recorder{world: s.World.Reader(), every: max(keep.Every, 1)}
	if err := r.follow(keep.Parts); err != nil {
		return nil, err
	}
	header, layouts, fields := Header{Source: source}, []*layout{}, 0
	for _, f := range r.followed {
		if layouts, fields = append(layouts, f.layout), fields+len(f.fields); f.paged {
			header.Grids = append(header.Grids, f.name)
		}
	}
	if len(layouts) > maxParts || fields > maxFields {
		return nil, fmt.Errorf("a trace holds at most %d parts, with %d fields together; keep fewer parts", maxParts, maxFields)
	}
	if r.writer, err = newWriter(to, header, layouts); err != nil {
		return nil, err
	}
	r.startBlock()
	r.stop = s.Observe(sim.Observer{Draw: r.draws.add})
	return r, nil
}

func (r *Recorder) follow(wanted []string) error {
	var names []string
	for _, p := range r.world.Parts() {
		if p.Kind == ecs.KindAsset || p.Kind == ecs.KindEntities {
			continue
		}
		if names = append(names, p.Name); len(wanted) > 0 && !slices.Contains(wanted, p.Name) {
			continue
		}
		f, err := newFollowed(r.world, p)
		if err != nil {
			return err
		}
		r.followed = append(r.followed, f)
	}
	for _, name := range wanted {
		if !slices.Contains(names, name) {
			return fmt.Errorf("there is no part %.64q to trace; %s", name, suggest.Hint(name, names))
		}
	}
	return nil
}

// Record is the sim.Layer that keeps a tick.
func (r *Recorder) Record(result *sim.TickResult) error {
	if r.draws.count > maxDraws {
		return errTooLarge
	}
	e, index := &r.writer.block, result.Source.Index
	e.Uint(uint64(index))
	if e.Bool(result.Failure == nil); result.Failure == nil {
		e.Uint64(uint64(result.Hash()))
	}
	r.draws.flush(e)
	if result.Failure != nil || index%r.every != 0 {
		e.Count(noState)
	} else if err := r.addState(); err != nil {
		*e = (*e)[:r.writer.tickStart]
		return err
	}
	ended, err := r.writer.endTick(index)
	if ended {
		r.startBlock()
	}
	return err
}

func (r *Recorder) startBlock() {
	r.inBlock = false
	r.draws.startBlock()
}

func (r *Recorder) addState() error {
	e, whole := &r.writer.block, !r.inBlock
	if r.inBlock = true; whole {
		e.Count(wholeState)
	} else {
		e.Count(changedState)
	}
	var total state
	named := 0
	for i, f := range r.followed {
		f.catchUp(whole)
		f.changes.flush(e, i+1)
		total.items, total.bytes, named = total.items+f.itemCount, total.bytes+f.byteCount, named+len(f.changes.named)
		if total.tooLarge() {
			return errTooLarge
		}
	}
	if e.Count(0); named > maxNames {
		return fmt.Errorf("a trace names at most %d values of enumerations; keep fewer parts", maxNames)
	}
	return nil
}

// Close finishes the trace and returns how many ticks it has.
func (r *Recorder) Close() (ticks sim.Tick, err error) {
	r.stop()
	return r.writer.ticks, r.writer.finish()
}
