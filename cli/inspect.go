package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/isotick/isotick/cli/internal/inspect"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/suggest"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

func inspectCommand() Command {
	return Command{
		Name: "inspect", Args: "FILE", Task: &inspection{Filter: inspect.Filter{Limit: -1}},
		Summary: "Show the state at a tick of a replay",
		Help: `That is the state which the tick begins with, after as many steps. Grids and
assets are only listed, unless --component names them; then their cells that are
not zero are shown.`,
		Examples: []string{"match.isr --tick 600", "match.isr --tick 600 --entity 5:1 --component position"},
	}
}

type inspection struct {
	tick sim.Tick
	inspect.Filter
}

func (i *inspection) Flags(f *Flags) {
	f.tick(&i.tick, "tick", "show the state at tick `N` (default the end)")
	f.Func("entity", "show only the entity `INDEX:GENERATION`, as in 5:1", func(text string) error {
		i.Entity = new(ecs.Entity)
		return i.Entity.UnmarshalText([]byte(text))
	})
	f.List(&i.Parts, "component", "show only these `NAMES`: components, resources, lists, grids or assets")
	Number(f, &i.Limit, "limit", 0, math.MaxInt32, "show at most `N` entities, and as many items of each other part (default all)")
}

type inspectReport struct {
	Tick sim.Tick `json:"tick"`
	*result
	*inspect.State
}

func (i *inspection) Run(s *Shell, args []string) (Report, error) {
	p, err := s.startReplay(args[0])
	if err != nil {
		return nil, inFile(args[0], err)
	}
	defer p.close()
	simulation := p.player.Sim
	if err := i.checkParts(simulation.World.Reader()); err != nil {
		return nil, err
	}
	err = i.reach(p)
	if err != nil && (i.tick != noTick || !errors.Is(err, replay.ErrIncomplete)) {
		return nil, inFile(p.path, err)
	}
	if i.Entity != nil && !simulation.World.Alive(*i.Entity) {
		return nil, inFile(p.path, noEntity(simulation, *i.Entity))
	}
	result, unread := p.result(nil)
	state := i.Read(simulation.World.Reader())
	if state.Omitted > 0 && s.format == "json" {
		s.Note("--limit %d leaves out %d more", i.Limit, state.Omitted)
	}
	return &inspectReport{simulation.Tick(), result, state}, inFile(p.path, cmp.Or(unread, err))
}

func (i *inspection) checkParts(world ecs.Reader) error {
	var names []string
	for _, part := range world.Parts() {
		names = append(names, part.Name)
	}
	for _, name := range i.Parts {
		if !slices.Contains(names, name) {
			return Usagef("the world has no part %.64q; %s", name, suggest.Hint(name, names))
		}
	}
	return nil
}

func (i *inspection) reach(p *playback) error {
	p.showProgress(i.tick)
	err := p.play(i.tick, nil)
	switch at := p.player.Sim.Tick(); {
	case p.player.Sim.State() == sim.Failed:
		return fmt.Errorf("%w; --tick %d shows the state before", err, at)
	case err != nil || i.tick == noTick:
		return err
	case at < i.tick:
		return fmt.Errorf("it ends at tick %d, before tick %d", at, i.tick)
	case at > i.tick:
		return fmt.Errorf("it starts at tick %d, after tick %d", at, i.tick)
	}
	return nil
}

func noEntity(s *sim.Simulation, wanted ecs.Entity) error {
	for _, e := range inspect.Living(s.World.Reader()) {
		if e.Index() == wanted.Index() {
			return fmt.Errorf("there is no entity %s at tick %d, but there is %s", wanted, s.Tick(), e)
		}
	}
	return fmt.Errorf("there is no entity %s at tick %d", wanted, s.Tick())
}

func (r *inspectReport) Print(p *Page) {
	r.result.Print(p)
	p.Line("")
	p.Row("PART", "KIND", "HASH", "HOLDS")
	for _, part := range r.Parts {
		p.Row(part.Name, part.Kind, part.Hash, part.Holds())
	}
	if len(r.Resources) > 0 {
		p.Line("")
	}
	for _, resource := range r.Resources {
		p.Row(resource.Key, resource.Value)
	}
	for _, e := range r.Entities {
		p.Line("")
		p.Line("entity %s", e.Entity)
		for _, component := range e.Components {
			p.Row("  "+component.Key, component.Value)
		}
	}
	r.printItems(p)
	if r.Omitted > 0 {
		p.Line("")
		p.Line("%d more were left out; raise --limit to see them", r.Omitted)
	}
}

func (r *inspectReport) printItems(p *Page) {
	if len(r.Lists)+len(r.Cells) > 0 {
		p.Line("")
	}
	for _, list := range r.Lists {
		items := make([]string, len(list.Items))
		for i, item := range list.Items {
			items[i] = item.String()
		}
		p.Row(fmt.Sprintf("%s %s", list.Part, list.List), "owner "+list.Owner.String(), "["+strings.Join(items, ", ")+"]")
	}
	for _, c := range r.Cells {
		place := fmt.Sprintf("[%d]", c.Index)
		if c.X != nil {
			place = fmt.Sprintf("(%d, %d)", *c.X, *c.Y)
		}
		p.Row(c.Part+" "+place, c.Value)
	}
}
