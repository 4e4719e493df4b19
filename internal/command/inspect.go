package command

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/suggest"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

func inspectCommand() Command {
	return Command{
		Name: "inspect", Args: "FILE", Task: &inspect{stateFilter: stateFilter{limit: 10_000}},
		Summary: "Show the state at a tick of a replay",
		Help: `That is the state which the tick begins with, after as many steps. Grids and
assets are only listed, unless --component names them; then their cells that are
not zero are shown.`,
		Examples: []string{"match.isr --tick 600", "match.isr --tick 600 --entity 5:1 --component position"},
	}
}

type inspect struct {
	tick sim.Tick
	stateFilter
}

func (i *inspect) Flags(f *Flags) {
	f.Tick(&i.tick, "tick", "show the state at tick `N` (default the end)")
	f.Func("entity", "show only the entity `INDEX:GENERATION`, as in 5:1", func(text string) error {
		i.entity = new(ecs.Entity)
		return i.entity.UnmarshalText([]byte(text))
	})
	f.List(&i.parts, "component", "show only these `NAMES`: components, resources, lists, grids or assets")
	Number(f, &i.limit, "limit", 0, math.MaxInt32, "show at most `N` entities, and as many items of each other part")
}

type inspectReport struct {
	Tick sim.Tick `json:"tick"`
	*result
	*state
}

func (i *inspect) Run(s *Session, args []string) (Report, error) {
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
	if i.entity != nil && !simulation.World.Alive(*i.entity) {
		return nil, inFile(p.path, noEntity(simulation, *i.entity))
	}
	result, unread := resultOf(simulation, nil)
	return &inspectReport{simulation.Tick(), result, i.read(simulation.World.Reader())}, inFile(p.path, cmp.Or(unread, err))
}

func (i *inspect) checkParts(world ecs.Reader) error {
	var names []string
	for _, part := range world.Parts() {
		names = append(names, part.Name)
	}
	for _, name := range i.parts {
		if !slices.Contains(names, name) {
			return Usagef("the world has no part %.64q; %s", name, suggest.Hint(name, names))
		}
	}
	return nil
}

func (i *inspect) reach(p *playback) error {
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
	for _, e := range livingEntities(s.World.Reader()) {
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
		p.Row(part.Name, part.Kind, part.Hash, part.holds())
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
