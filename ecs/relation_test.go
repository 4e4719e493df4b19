package ecs_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/rng"
)

// A pair is a link in the plain model, which is a slice of them in the order they were made.
type pair struct{ source, target ecs.Entity }

type linkModel struct {
	options ecs.RelationOptions
	pairs   []pair
	living  []ecs.Entity
}

func (m *linkModel) ends(of ecs.Entity) (targets, sources []ecs.Entity) {
	for _, p := range m.pairs {
		if p.source == of {
			targets = append(targets, p.target)
		}
		if p.target == of {
			sources = append(sources, p.source)
		}
	}
	return targets, sources
}

func (m *linkModel) link(p pair) error {
	if !slices.Contains(m.living, p.source) || !slices.Contains(m.living, p.target) {
		return ecs.ErrGone
	}
	if slices.Contains(m.pairs, p) {
		return nil
	}
	for above := []ecs.Entity{p.target}; m.options.Hierarchy && len(above) > 0; above, _ = m.ends(above[0]) {
		if above[0] == p.source {
			return ecs.ErrCycle
		}
	}
	if m.options.Hierarchy || m.options.OneTarget {
		m.pairs = slices.DeleteFunc(m.pairs, func(other pair) bool { return other.source == p.source })
	}
	m.pairs = append(m.pairs, p)
	return nil
}

func (m *linkModel) destroy(e ecs.Entity) {
	_, sources := m.ends(e)
	m.living = slices.DeleteFunc(m.living, func(other ecs.Entity) bool { return other == e })
	m.pairs = slices.DeleteFunc(m.pairs, func(p pair) bool { return p.source == e || p.target == e })
	for _, source := range sources {
		if m.options.DestroySources {
			m.destroy(source)
		}
	}
}

func TestRelationsAgreeWithPlainModel(t *testing.T) {
	for seed := range uint64(24) {
		random := rng.New(seed)
		m := &linkModel{options: ecs.RelationOptions{OneTarget: seed%3 == 1, Hierarchy: seed%3 == 2, DestroySources: seed%2 == 0}}
		w := ecs.NewWorld()
		r := ecs.RegisterRelation(w, "r", m.options)
		var seen []ecs.Entity
		change := func() {
			p := pair{pick(random, seen), pick(random, seen)}
			switch n := random.IntN(20); {
			case n < 3:
				seen = append(seen, w.Spawn())
				m.living = append(m.living, seen[len(seen)-1])
			case n < 4:
				w.Destroy(p.source)
				m.destroy(p.source)
			case n < 7 && len(m.pairs) > 0:
				i := random.IntN(len(m.pairs))
				if p = m.pairs[i]; !r.Unlink(p.source, p.target) || r.Unlink(p.source, p.target) {
					t.Fatalf("seed %d: %v was not unlinked exactly once", seed, p)
				}
				m.pairs = slices.Delete(m.pairs, i, i+1)
			default:
				if got, want := r.Link(p.source, p.target), m.link(p); !errors.Is(got, want) {
					t.Fatalf("seed %d: linking %v gives %v, want %v", seed, p, got, want)
				}
			}
		}
		for i := range 400 {
			if change(); i%50 == 49 { // the rest goes on in a world that joins late
				data, _ := w.MarshalBinary()
				w = ecs.NewWorld()
				r = ecs.RegisterRelation(w, "r", m.options)
				if err := w.UnmarshalBinary(data); err != nil {
					t.Fatalf("seed %d: %v", seed, err)
				}
			}
			compareLinks(t, w, ecs.ReadRelation(w.Reader(), "r"), m)
		}
	}
}

func compareLinks(t *testing.T, w *ecs.World, r ecs.RelationReader, m *linkModel) {
	t.Helper()
	if w.Count() != len(m.living) {
		t.Fatalf("%d entities live, want %v", w.Count(), m.living)
	}
	for _, e := range m.living {
		targets, sources := m.ends(e)
		got := fmt.Sprint(slices.Collect(r.Targets(e)), slices.Collect(r.Sources(e)), r.TargetCount(e), r.SourceCount(e), r.Target(e))
		if want := fmt.Sprint(targets, sources, len(targets), len(sources), append(targets, ecs.Entity{})[0]); got != want {
			t.Fatalf("%s has %s, want %s", e, got, want)
		}
	}
}

func TestALoopOverLinksMayChangeThem(t *testing.T) {
	for _, outward := range []bool{false, true} {
		w := ecs.NewWorld()
		r, hub := ecs.RegisterRelation(w, "r", ecs.RelationOptions{}), w.Spawn()
		ends := r.Sources(hub)
		add := func() ecs.Entity {
			p := pair{w.Spawn(), hub}
			if e := p.source; outward {
				p = pair{hub, e}
			}
			if err := r.Link(p.source, p.target); err != nil {
				t.Fatal(err)
			}
			return map[bool]ecs.Entity{false: p.source, true: p.target}[outward]
		}
		if outward {
			ends = r.Targets(hub)
		}
		all := []ecs.Entity{add(), add(), add(), add(), add()}
		var visited []ecs.Entity
		for e := range ends {
			visited = append(visited, e)
			add()
			w.Destroy(e)
			w.Destroy(all[1])
			w.Destroy(all[4])
		}
		if want := []ecs.Entity{all[0], all[2], all[3]}; !slices.Equal(visited, want) {
			t.Errorf("visited %v, want %v", visited, want)
		}
	}
}

// Anything but linear time would take hours here, and recursion would need a deep stack.
func TestALargeHierarchyIsDestroyedAndRolledBack(t *testing.T) {
	n := 100_000
	if testing.Short() {
		n = 5000
	}
	for name, parentOf := range map[string]func(int) int{
		"flat": func(int) int { return 0 }, "chain": func(i int) int { return i - 1 }, "tree": func(i int) int { return (i - 1) / 4 },
	} {
		w := ecs.NewWorld()
		parent, all := ecs.RegisterHierarchy(w, "parent"), []ecs.Entity{w.Spawn()}
		for i := 1; i < n; i++ {
			if all = append(all, w.Spawn()); parent.Link(all[i], all[parentOf(i)]) != nil {
				t.Fatalf("%s: linking %d failed", name, i)
			}
		}
		var whole ecs.Snapshot
		w.Save(&whole)
		hash := w.Hash()
		w.Destroy(all[0])
		left := w.Count()
		if err := w.Restore(&whole); err != nil || left != 0 || w.Hash() != hash || parent.Target(all[n-1]) != all[parentOf(n-1)] {
			t.Errorf("%s: %d were left, and the restore gives %v", name, left, err)
		}
	}
}

func TestFalseLinksInAFileAreRefused(t *testing.T) {
	loose := ecs.NewWorld()
	r, a, b := ecs.RegisterRelation(loose, "parent", ecs.RelationOptions{}), loose.Spawn(), loose.Spawn()
	if err := errors.Join(r.Link(a, b), r.Link(b, a)); err != nil {
		t.Fatal(err)
	}
	cycle, _ := loose.MarshalBinary()
	w := ecs.NewWorld()
	ecs.RegisterHierarchy(w, "parent")
	w.Spawn()
	hash := w.Hash()
	if err := w.UnmarshalBinary(cycle); !errors.Is(err, ecs.ErrCycle) || w.Hash() != hash {
		t.Errorf("a cycle gives %v, and changes the hash from %s to %s", err, hash, w.Hash())
	}
}

func TestALoopThatReplacesAllSourcesVisitsNoneOfTheNew(t *testing.T) {
	w := ecs.NewWorld()
	r, hub := ecs.RegisterHierarchy(w, "r"), w.Spawn()
	refill := func() {
		for _, e := range slices.Collect(r.Sources(hub)) {
			w.Destroy(e)
		}
		for range 3 {
			if err := r.Link(w.Spawn(), hub); err != nil {
				t.Fatal(err)
			}
		}
	}
	refill()
	visits := 0
	for range r.Sources(hub) {
		visits++
		refill()
	}
	if visits != 1 {
		t.Errorf("%d visits, want 1", visits)
	}
}
