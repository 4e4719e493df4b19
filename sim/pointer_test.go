package sim_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/sim"
)

type health struct{ N int64 }

// A pen is a small world for the obvious code to run in.
type pen struct {
	*sim.Simulation
	hp     *ecs.Component[health]
	tag    *ecs.Component[struct{}]
	paths  *ecs.Lists[int32]
	born   *ecs.Spawner1[health]
	all    *ecs.Query1[health]
	first  ecs.Entity
	others []ecs.Entity
	path   ecs.List[int32]
}

// newPen has others before and after its first entity, and one system.
func newPen(t *testing.T, engine, others int, run func(*pen, *sim.Step)) *pen {
	t.Helper()
	p := new(pen)
	rules := &sim.Rules{Name: "pen", Setup: func(s *sim.Simulation, _ sim.Config) error {
		p.Simulation, p.hp, p.tag = s, ecs.Register[health](s.World, "hp"), ecs.Register[struct{}](s.World, "tag")
		p.paths, p.born, p.all = ecs.RegisterLists[int32](s.World, "paths"), ecs.NewSpawner1(p.hp), ecs.NewQuery1(p.hp)
		for range others {
			p.others = append(p.others, p.born.Spawn(health{-1}))
		}
		p.first = p.born.Spawn(health{})
		p.path = p.paths.New(p.first)
		p.paths.Append(p.path, 1, 2, 3)
		s.AddSystem(sim.Func("system", 0, func(step *sim.Step) { run(p, step) }))
		return nil
	}}
	_, err := rules.New(sim.Config{Engine: engine})
	must(t, err)
	return p
}

func (p *pen) amount(e ecs.Entity) int64 {
	hp, _ := p.hp.Read(e)
	return hp.N
}

func (p *pen) mustHaveUntouchedOthers(t *testing.T) {
	t.Helper()
	for _, e := range p.others {
		if p.World.Alive(e) && p.amount(e) != -1 {
			t.Errorf("%s, which nobody wrote to, has %d", e, p.amount(e))
		}
	}
}

func TestAPointerOutlivesChangesToOtherEntities(t *testing.T) {
	for name, between := range map[string]func(*pen, int){
		"spawn":   func(p *pen, _ int) { p.born.Spawn(health{}) },
		"many":    func(p *pen, _ int) { p.born.SpawnMany(70, func(int) health { return health{} }) },
		"destroy": func(p *pen, i int) { p.World.Destroy(p.others[i]) },
		"tag":     func(p *pen, i int) { p.tag.Add(p.others[i], struct{}{}) },
		"own tag": func(p *pen, _ int) { _ = p.tag.Remove(p.first) || p.tag.Add(p.first, struct{}{}) },
	} {
		for engine := 1; engine <= ecs.LatestRevision; engine++ {
			run := func(p *pen, _ *sim.Step) {
				for i := range 100 {
					hp := p.hp.Get(p.first)
					between(p, i)
					hp.N++
				}
			}
			host, peer := newPen(t, engine, 100, run), newPen(t, engine, 100, run)
			peer.born.SpawnMany(5000, func(int) health { return health{} }) // it is left with more capacity
			state, err := host.MarshalBinary()
			must(t, errors.Join(err, peer.UnmarshalBinary(state), host.Advance(1), peer.Advance(1)))
			if host.amount(host.first) != 100 || peer.Hash() != host.Hash() {
				t.Errorf("%s on engine %d: %d on the host and %d on the peer", name, engine, host.amount(host.first), peer.amount(peer.first))
			}
			host.mustHaveUntouchedOthers(t)
		}
	}
}

func TestAPointerToADestroyedEntityTouchesNoOther(t *testing.T) {
	for engine := 1; engine <= ecs.LatestRevision; engine++ {
		p := newPen(t, engine, 10, func(p *pen, _ *sim.Step) {
			victim := p.others[3]
			hp, items := p.hp.Get(victim), p.paths.Items(p.path)
			hp.N = 7
			p.World.Destroy(victim)
			p.paths.Free(p.path)
			p.others = append(p.others, p.born.Spawn(health{-1}))
			p.path = p.paths.New(ecs.Entity{})
			p.paths.Append(p.path, 4, 5, 6)
			want(t, fmt.Sprint(hp.N, items), "7 [1 2 3]")
			hp.N, items[0] = 99, 99
		})
		must(t, p.Advance(1))
		p.mustHaveUntouchedOthers(t)
		want(t, fmt.Sprint(p.amount(p.first), p.paths.View(p.path)), "0 [4 5 6]")
	}
}

func TestSetUpKeepsItsPointersToo(t *testing.T) {
	s := sim.New(1)
	hp := ecs.Register[health](s.World, "hp")
	born := ecs.NewSpawner1(hp)
	e := born.Spawn(health{})
	p := hp.Get(e)
	born.SpawnMany(1000, func(int) health { return health{} })
	p.N = 5
	must(t, s.Start())
	want(t, fmt.Sprint(*hp.Get(e)), "{5}")
}

func TestAWriteThatTheWorldCannotSeeFailsAStep(t *testing.T) {
	type writer func(*pen) func()
	for name, c := range map[string]struct {
		part string
		take writer
	}{
		"pointer": {`component "hp"`, func(p *pen) func() { hp := p.hp.Get(p.first); return func() { hp.N++ } }},
		"row": {`component "hp"`, func(p *pen) func() {
			for _, row := range p.all.All() {
				return func() { row.Get().N++ }
			}
			return nil
		}},
		"read-only row": {`component "hp"`, func(p *pen) func() {
			return func() {
				for _, row := range ecs.NewQuery1(p.hp, ecs.ReadOnly(p.hp)).All() {
					row.Get().N++
				}
			}
		}},
		"new entity": {`component "hp"`, func(p *pen) func() {
			p.hp.Get(p.first)
			p.World.Destroy(p.first)
			hp := p.hp.Get(p.born.Spawn(health{}))
			return func() { hp.N++ }
		}},
		"moved by growth": {`component "hp"`, func(p *pen) func() {
			hp := p.hp.Get(p.first)
			p.born.SpawnMany(2*p.World.Count(), func(int) health { return health{} })
			return func() { hp.N++ }
		}},
		"items": {`lists "paths"`, func(p *pen) func() { items := p.paths.Items(p.path); return func() { items[0]++ } }},
		"long items": {`lists "paths"`, func(p *pen) func() {
			items := p.paths.Resize(p.path, 5000)
			return func() { items[4000]++ }
		}},
		"view": {`lists "paths"`, func(p *pen) func() { return func() { p.paths.View(p.path)[0]++ } }},
	} {
		for _, others := range []int{3, 20_000} {
			for engine := 1; engine <= ecs.LatestRevision; engine++ {
				var write func()
				p := newPen(t, engine, others, func(p *pen, step *sim.Step) {
					if step.Tick == 0 {
						write = c.take(p)
					} else {
						write()
					}
				})
				err := p.Advance(100)
				if wantError(t, err, c.part); !errors.Is(err, ecs.ErrStalePointer) || others == 3 && p.Tick() > 10 {
					t.Errorf("%s beside %d others on engine %d: %v", name, others, engine, err)
				}
			}
		}
	}
}

func TestAWriteThroughASliceThatItsListOutgrewIsTheSameOnEveryPeer(t *testing.T) {
	for added, lands := range map[int]bool{1: true, 100: false} {
		for _, room := range []int{3, 1000} {
			p := newPen(t, 0, 0, func(p *pen, _ *sim.Step) {
				items := p.paths.Items(p.path)
				p.paths.Append(p.path, make([]int32, added)...)
				items[0] = 9
			})
			p.paths.Resize(p.path, room)
			p.paths.Resize(p.path, 3)
			if err := p.Advance(1); lands {
				must(t, err)
				want(t, fmt.Sprint(p.paths.At(p.path, 0)), "9")
			} else {
				wantError(t, err, `system "system": ecs: write through a stale pointer into lists "paths"`)
			}
		}
	}
}

func TestChangesInALoopTakeEffectAtOnce(t *testing.T) {
	for engine, result := range map[int]string{1: "meals 3, visits 4, set 0", 2: "meals 1, visits 3, set 3"} {
		var meals, visits, set int
		p := newPen(t, engine, 3, func(p *pen, _ *sim.Step) {
			for e := range p.all.All() {
				if visits++; e == p.first {
					continue
				}
				if p.World.Alive(p.first) && p.World.Destroy(p.first) {
					meals++
				}
				p.hp.Set(p.born.Spawn(health{}), health{50})
			}
		})
		must(t, p.Advance(1))
		for _, row := range p.all.All() {
			set += int(max(0, row.Get().N) / 50)
		}
		want(t, fmt.Sprintf("meals %d, visits %d, set %d", meals, visits, set), result)
	}
}

func TestRegisteringInASystemIsRefused(t *testing.T) {
	for _, register := range []func(*pen){
		func(p *pen) { ecs.Register[int8](p.World, "late") },
		func(p *pen) { ecs.RegisterResource(p.World, "late", int8(0)) },
		func(p *pen) { ecs.RegisterLists[int8](p.World, "late") },
		func(p *pen) { ecs.RegisterGrid[int8](p.World, "late", 1, 1) },
		func(p *pen) { ecs.RegisterHierarchy(p.World, "late") },
		func(p *pen) { ecs.TrackChanges(p.hp) },
		func(p *pen) { ecs.NewPrefab(p.World, "late") },
		func(p *pen) { ecs.Derive(func(*int) {}, p.hp) },
	} {
		wantError(t, newPen(t, 0, 0, func(p *pen, _ *sim.Step) { register(p) }).Advance(1), "at set-up, not in a loop or a system")
	}
}

func TestRecoveringFromAPanicInALoopHarmsNothing(t *testing.T) {
	for name, loop := range map[string]func(*pen){
		"by entity": func(p *pen) {
			for range p.all.All() {
				panic("in a loop")
			}
		},
		"split": func(p *pen) {
			p.all.Split(func(*ecs.Buffer, []ecs.Entity, ecs.Columns1[health]) { panic("in a loop") })
		},
	} {
		p := newPen(t, 0, 0, func(p *pen, _ *sim.Step) {
			func() {
				defer func() { want(t, fmt.Sprint(recover()), "in a loop") }()
				loop(p)
			}()
			want(t, fmt.Sprint(name, p.amount(p.born.Spawn(health{4}))), fmt.Sprint(name, 4))
		})
		must(t, p.Advance(3))
		want(t, fmt.Sprint(p.all.Count()), "4")
	}
}

// The first release's manual lets a program rely on either, so its replays do.
func TestRevision1KeepsWholeColumnsAndFreshPointers(t *testing.T) {
	for _, holds := range []bool{false, true} {
		var pieces []int
		p := newPen(t, 1, 7, func(p *pen, _ *sim.Step) {
			p.hp.Get(p.first)
			p.World.Destroy(p.others[0])
			sum := new(health)
			if holds {
				sum = p.hp.Get(p.first)
			}
			for entities := range p.all.Columns() {
				pieces = append(pieces, len(entities))
				sum.N += int64(len(entities))
			}
		})
		if must(t, p.Advance(1)); holds {
			want(t, fmt.Sprint(p.amount(p.first)), "7")
		} else {
			want(t, fmt.Sprint(pieces), "[7]")
		}
	}
}

func TestAnExecutionsInitWritesToItsEntity(t *testing.T) {
	for _, checking := range []bool{false, true} {
		s := sim.New(1)
		var jobs *sim.Executions[order]
		jobs = sim.RegisterExecutions(s, sim.ExecutionKind[order]{
			Name: "job",
			Init: func(_ *sim.Step, e ecs.Entity, o *order) {
				if o.Price > 0 { // enough to outgrow the archetype
					jobs.Start(order{Price: o.Price - 1})
				}
				o.Left = 1
				jobs.Data.Get(e).Left += 10
				o.Left += 100
			},
			Advance: func(*sim.Step, ecs.Entity, *order) bool { return false },
		})
		s.AddSystem(sim.Func("begin", 0, func(*sim.Step) { jobs.Start(order{Price: 20}) }))
		if checking {
			s.EnableChecks()
		}
		jobs.Start(order{Price: 20})
		must(t, s.Start())
		jobs.Start(order{Price: 20})
		must(t, s.Advance(1))
		want(t, jobs.Data.Count(), "63")
		for _, row := range ecs.NewQuery1(jobs.Data).All() {
			want(t, row.Get().Left, "111")
		}
	}
}

func TestAKeptPointerFailsAStepOnceItsRowHasChangedHands(t *testing.T) {
	for _, others := range []int{0, 1, 300, 10_000} {
		for _, checking := range []bool{false, true} {
			s := sim.New(1)
			hp, stunned := ecs.Register[int64](s.World, "hp"), ecs.Register[struct{}](s.World, "stunned")
			spawner, all := ecs.NewSpawner1(hp), ecs.NewQuery1(hp)
			hero := spawner.Spawn(0)
			spawner.SpawnMany(others, func(int) int64 { return 0 })
			var kept *int64
			s.AddSystem(sim.Func("heal", 0, func(step *sim.Step) {
				for _, row := range all.All() {
					*row.Get()++
				}
				switch step.Tick {
				case 0:
					kept = hp.Get(hero)
				case 5:
					stunned.Add(hero, struct{}{})
				}
			}))
			s.AddSystem(sim.Func("cheat", 1, func(*sim.Step) { *kept++ }))
			if checking {
				s.EnableChecks()
			}
			must(t, s.Start())
			wantError(t, s.Advance(64), `stale pointer into component "hp"`)
		}
	}
}

func TestAKeptPointerCanBeReadUntilTheNextStructuralChange(t *testing.T) {
	s := sim.New(1)
	hp := ecs.Register[int64](s.World, "hp")
	spawner := ecs.NewSpawner1(hp)
	victim, hero := spawner.Spawn(0), spawner.Spawn(0)
	var kept *int64
	s.AddSystem(sim.Func("cull", 0, func(step *sim.Step) {
		if step.Tick == 1 {
			s.World.Destroy(victim)
			kept = hp.Get(hero)
		}
	}))
	s.AddSystem(sim.Func("heal", 1, func(*sim.Step) { *hp.Get(hero)++ }))
	must(t, s.Start(), s.Advance(50))
	want(t, *kept, "50")
}
