package storage_test

import (
	"fmt"
	"maps"
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/rng"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/spatial"
)

// A program is a simulation whose systems do what the random stream says. They
// panic where the world disagrees with a map of the positions, and fold all that
// they see into the state, so that peers which see otherwise get another hash.
type program struct {
	*sim.Simulation
	position *ecs.Component[fixed.Vec2]
	tags     [2]*ecs.Component[struct{}]
	mass     *ecs.Component[int64]
	parent   *ecs.Relation
	likes    *ecs.Relation
	queries  []*ecs.Query1[fixed.Vec2] // the first matches every position
	spawner  *ecs.Spawner1[fixed.Vec2]
	prefab   *ecs.Prefab
	index    *spatial.Index // of the second query
	total    *ecs.Derived[int64]
	moves    *ecs.Changes[fixed.Vec2]
	seen     *uint64

	// These last for one system.
	random *rng.Rand
	budget int
	known  []ecs.Entity
	model  map[ecs.Entity]fixed.Vec2
	held   map[ecs.Entity]*fixed.Vec2
}

func newProgram(seed uint64) *program {
	p := &program{Simulation: sim.New(seed)}
	w := p.World
	p.position, p.mass = ecs.Register[fixed.Vec2](w, "position"), ecs.Register[int64](w, "mass")
	p.tags = [2]*ecs.Component[struct{}]{ecs.Register[struct{}](w, "a"), ecs.Register[struct{}](w, "z")}
	p.parent, p.likes = ecs.RegisterHierarchy(w, "parent"), ecs.RegisterRelation(w, "likes", ecs.RelationOptions{})
	for _, filter := range []ecs.Filter{ecs.With(), ecs.Without(p.tags[0]), ecs.With(p.tags[0]), ecs.With(p.tags[1]), ecs.With(p.mass), ecs.With(p.parent)} {
		p.queries = append(p.queries, ecs.NewQuery1(p.position, filter))
	}
	p.spawner = ecs.NewSpawner1(p.position)
	child := ecs.NewPrefab(w, "child", p.mass.With(1))
	p.prefab = ecs.NewPrefab(w, "family", p.position.With(at(0)), p.parent.Child(child), p.parent.Child(child))
	p.index = spatial.NewIndex(p.position, spatial.Box{Max: at(4)}, fixed.Int(1), ecs.Without(p.tags[0]))
	p.total = ecs.Derive(func(total *int64) {
		*total = 0
		for _, row := range p.queries[0].All() {
			*total += row.Get().X.Floor()
		}
	}, p.position)
	p.moves, p.seen = ecs.TrackChanges(p.position), ecs.RegisterResource(w, "seen", uint64(0)).Get()
	p.spawner.SpawnMany(int(seed%4*60), func(i int) fixed.Vec2 { return at(i % 3) })
	for i := range 3 {
		p.AddSystem(sim.Func(fmt.Sprint("random", i), i, p.run))
	}
	return p
}

func at(x int) fixed.Vec2 { return fixed.Vec2{X: fixed.Int(int64(x)), Y: fixed.Int(int64(x))} }

func must(ok bool, what string, about ...any) {
	if !ok {
		panic(fmt.Sprintln(what, about))
	}
}

func (p *program) see(n uint64) { *p.seen = *p.seen*31 + n }

// positions reads without handing anything out.
func (p *program) positions() (order []ecs.Entity, values map[ecs.Entity]fixed.Vec2) {
	values = map[ecs.Entity]fixed.Vec2{}
	for e, value := range ecs.ReadComponent[fixed.Vec2](p.World.Reader(), "position").All() {
		order, values[e] = append(order, e), value
	}
	return order, values
}

func (p *program) run(step *sim.Step) {
	p.random, p.budget, p.held = step.Rand, step.Rand.IntN(60), map[ecs.Entity]*fixed.Vec2{}
	p.known, p.model = p.positions()
	p.known = append(p.known, p.World.Spawn())
	for p.budget > 0 {
		p.operate(0)
	}
	_, values := p.positions()
	must(maps.Equal(values, p.model), "the positions differ from the model")
}

// pick prefers a few entities, so that changes to one entity follow each other.
func (p *program) pick() ecs.Entity {
	n := len(p.known)
	return p.known[n-1-p.random.IntN(min(n, []int{3, n}[p.random.IntN(2)]))]
}

func (p *program) operate(depth int) {
	p.budget--
	e, value, q := p.pick(), at(p.random.IntN(3)), p.queries[p.random.IntN(len(p.queries))]
	_, placed := p.model[e]
	switch tag := p.tags[p.random.IntN(2)]; p.random.IntN(22) {
	case 0:
		e = p.spawner.Spawn(value)
		p.known, p.model[e] = append(p.known, e), value
	case 1:
		e = p.prefab.Spawn()
		p.known, p.model[e] = append(slices.AppendSeq(p.known, p.parent.Sources(e)), e), at(0)
	case 2:
		p.World.Destroy(e)
		p.forgetTheDead()
	case 3, 4:
		if p.position.Add(e, value) {
			p.model[e] = value
		}
	case 5:
		must(p.position.Remove(e) == placed, "Remove", e)
		delete(p.model, e)
	case 6, 7:
		if p.position.Set(e, value) {
			p.model[e] = value
		}
	case 8:
		if placed {
			p.held[e] = p.position.Get(e)
		}
	case 9, 10:
		if held := p.held[e]; held != nil {
			if *held = value; placed {
				p.model[e] = value
			}
		}
	case 11:
		_ = tag.Remove(e) || tag.Add(e, struct{}{})
	case 12:
		_ = p.mass.Remove(e) || p.mass.Add(e, 1)
	case 13:
		_ = p.parent.Link(e, p.pick()) // it may refuse
	case 14:
		_ = p.likes.Link(e, p.pick())
	case 15:
		p.batch(q, tag)
	case 16:
		p.loop(q, depth)
	case 17:
		p.columns(q, depth)
	default:
		p.askCaches()
	}
	for e, held := range p.held {
		value, placed := p.model[e]
		must(!placed || *held == value, "a held pointer", e)
	}
}

func (p *program) forgetTheDead() {
	maps.DeleteFunc(p.model, func(e ecs.Entity, _ fixed.Vec2) bool { return !p.World.Alive(e) })
}

func (p *program) batch(q *ecs.Query1[fixed.Vec2], tag *ecs.Component[struct{}]) {
	switch p.random.IntN(8) {
	case 0:
		p.queries[5].DestroyAll()
		p.forgetTheDead()
	case 1:
		tag.AddAll(q, struct{}{})
	case 2:
		q.Split(func(later *ecs.Buffer, entities []ecs.Entity, _ ecs.Columns1[fixed.Vec2]) {
			tag.AddLater(later, entities[0], struct{}{})
		})
	default:
		tag.RemoveAll(q)
	}
}

func (p *program) loop(q *ecs.Query1[fixed.Vec2], depth int) {
	due, _ := p.positions()
	due = slices.DeleteFunc(due, func(e ecs.Entity) bool { return !q.Matches(e) })
	for e, row := range q.All() {
		next := slices.IndexFunc(due, q.Matches)
		must(next >= 0 && due[next] == e && *row.Get() == p.model[e], "a loop visits", e)
		if due = due[next+1:]; depth < 3 && p.budget > 0 && p.random.IntN(8) == 0 {
			p.known, p.held[e] = append(p.known, e), row.Get()
			p.operate(depth + 1)
		}
	}
	must(!slices.ContainsFunc(due, q.Matches), "a loop misses one of", due)
}

func (p *program) columns(q *ecs.Query1[fixed.Vec2], depth int) {
	for entities, columns := range q.Columns() {
		p.see(uint64(len(entities))) // a derived value must not change where the pieces end
		for i, value := range columns.Get() {
			want, placed := p.model[entities[i]]
			must(!placed || value == want, "a column", entities[i])
			p.see(entities[i].ID())
		}
		if p.held[entities[0]] = &columns.Get()[0]; depth < 3 && p.budget > 0 {
			p.operate(depth + 1)
		}
	}
}

func (p *program) askCaches() {
	want, total := map[ecs.Entity]fixed.Vec2{}, int64(0)
	for e, value := range p.model {
		if total += value.X.Floor(); !p.tags[0].Has(e) {
			want[e] = value
		}
	}
	got := map[ecs.Entity]fixed.Vec2{}
	for _, entry := range p.index.InBox(nil, spatial.Box{Max: at(4)}) {
		got[entry.Entity] = entry.Position
	}
	must(maps.Equal(got, want), "the index is stale")
	must(*p.total.Get() == total, "the total is stale")
	for _, change := range slices.Concat(p.moves.Changed(), p.moves.Removed()) {
		p.see(change.Entity.ID() + uint64(change.Before.X.Raw()))
	}
	p.see(uint64(len(p.moves.Added())))
}
