//go:build !js

package live

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

// A stretch is the ticks that one build ran, with the types that it had.
type stretch struct {
	Layouts map[string]string // by kind of command; the input's is under ""
	Ticks   []sim.ResolvedTick
}

func layoutsOf(s *sim.Simulation) map[string]*plain.Layout {
	layouts, schema := map[string]*plain.Layout{}, s.Schema()
	for _, input := range schema.Input {
		layouts[""] = plain.TypeOf(input.Zero).Layout()
	}
	for _, command := range schema.Commands {
		layouts[command.Name] = plain.TypeOf(command.Zero).Layout()
	}
	return layouts
}

// addPast adds the ticks of a recording that come after those that it has.
func (b *bundle) addPast(recording *replay.Reader, s *sim.Simulation) error {
	added := stretch{Layouts: map[string]string{}}
	for kind, layout := range layoutsOf(s) {
		added.Layouts[kind] = layout.String()
	}
	for {
		tick, err := recording.Next()
		if errors.Is(err, io.EOF) || errors.Is(err, replay.ErrIncomplete) {
			b.Past = append(b.Past, added)
			return nil
		} else if err != nil {
			return err
		}
		if tick.Index < b.End {
			continue
		}
		kept := sim.ResolvedTick{Index: tick.Index, Seats: slices.Clone(tick.Seats)}
		for _, input := range tick.Inputs {
			kept.Inputs = append(kept.Inputs, sim.Input{Seat: input.Seat, Data: bytes.Clone(input.Data)})
		}
		for _, command := range tick.Commands {
			kept.Commands = append(kept.Commands, sim.Command{Seat: command.Seat, Kind: command.Kind, Data: bytes.Clone(command.Data)})
		}
		added.Ticks, b.End = append(added.Ticks, kept), tick.Index+1
	}
}

// replay plays the past until it or the match ends. It returns what this build could not use.
func (b *bundle) replay(runner *sim.Runner, gone <-chan struct{}) (notes []string, err error) {
	p := &provider{sim: runner.Sim, notes: map[string]bool{}}
	runner.Provider = p
	for _, part := range b.Past {
		if err := p.begin(part); err != nil {
			return nil, err
		}
		for len(p.ticks) > 0 && !p.sim.Over() {
			select {
			case <-gone:
				return nil, errors.New("the page is gone")
			default:
			}
			if _, err := runner.Step(); err != nil {
				return nil, err
			}
		}
	}
	return slices.Sorted(maps.Keys(p.notes)), nil
}

// A provider gives a stretch's ticks to a build whose inputs and commands may have other fields.
type provider struct {
	sim         *sim.Simulation
	ticks       []sim.ResolvedTick
	conversions map[string]*plain.Conversion
	notes       map[string]bool
	tick        sim.ResolvedTick
}

func (p *provider) begin(part stretch) error {
	p.ticks, p.conversions = part.Ticks, map[string]*plain.Conversion{}
	for kind, now := range layoutsOf(p.sim) {
		if text, ok := part.Layouts[kind]; ok {
			old, err := plain.ParseLayout(text)
			if err != nil {
				return err
			}
			p.conversions[kind] = plain.Match(old, now)
		}
	}
	return nil
}

// convert returns an input or a command in this build's type, unless it has none.
func (p *provider) convert(seat sim.Seat, kind string, data []byte) (_ []byte, ok bool) {
	what := "the input"
	if kind != "" {
		what = fmt.Sprintf("the command %q", kind)
	}
	conversion := p.conversions[kind]
	if conversion == nil || int(seat) > p.sim.Seats() {
		p.notes[fmt.Sprintf("This build does not take %s of seat %d, so that was left out.", what, seat)] = true
		return nil, false
	}
	if loss, ok := conversion.Loss(); ok {
		p.notes[fmt.Sprintf("In %s, %s, so its values were left out.", what, loss)] = true
	}
	data, err := conversion.Apply(data, 1, nil)
	if err != nil {
		p.notes[fmt.Sprintf("Some of %s was left out: %v.", what, err)] = true
	}
	return data, err == nil
}

func (p *provider) Next(sim.Tick) (*sim.ResolvedTick, sim.Status, error) {
	old, now := &p.ticks[0], &p.tick
	p.ticks = p.ticks[1:]
	now.Reset(old.Index)
	for _, change := range old.Seats {
		if int(change.Seat) <= p.sim.Seats() {
			now.Seats = append(now.Seats, change)
		}
	}
	for _, input := range old.Inputs {
		if data, ok := p.convert(input.Seat, "", input.Data); ok {
			now.Inputs = append(now.Inputs, sim.Input{Seat: input.Seat, Data: data})
		}
	}
	for _, command := range old.Commands {
		if data, ok := p.convert(command.Seat, command.Kind, command.Data); ok {
			now.Commands = append(now.Commands, sim.Command{Seat: command.Seat, Kind: command.Kind, Data: data})
		}
	}
	return now, sim.Ready, nil
}
