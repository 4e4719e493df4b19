package ecs_test

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/rng"
)

type amounts map[ecs.Entity]int64

type tracked struct {
	*fixture
	changes *ecs.Changes[int64]
	total   *ecs.Derived[int64]
	builds  int
}

func newTracked() *tracked {
	f := &tracked{fixture: newFixture(false)}
	f.changes = ecs.TrackChanges(f.amount)
	f.total = ecs.Derive(func(total *int64) { *total, f.builds = f.plainTotal(), f.builds+1 }, f.amount, f.counter, f.cells, f.lists)
	return f
}

func (f *tracked) amounts() amounts {
	return maps.Collect(ecs.ReadComponent[int64](f.Reader(), "a").All())
}

func (f *tracked) plainTotal() int64 {
	total := f.counter.Get().hidden + int64(f.cells.Get(5))
	for e, amount := range ecs.ReadComponent[int64](f.Reader(), "a").All() {
		total = total*3 + amount + int64(e.ID()) // so that the order counts too
	}
	all, _ := f.Reader().Values("lists")
	for range all {
		total++
	}
	return total
}

func (f *tracked) disturb(random *rng.Rand, seen *[]ecs.Entity) {
	switch e := pick(random, *seen); random.IntN(12) {
	case 0:
		for range random.IntN(1 << random.IntN(9)) {
			*seen = append(*seen, f.spawner.Spawn(1, padded{}))
		}
	case 1:
		f.Destroy(e)
	case 2:
		f.amount.Remove(e)
	case 3:
		f.amount.Add(e, int64(random.IntN(3)))
	case 4:
		f.tag.Add(e, struct{}{})
	case 5:
		f.counter.Get().hidden++
	case 6:
		f.cells.Set(5, uint16(random.IntN(3)))
	case 7:
		f.lists.Append(f.lists.New(e), 1)
	default:
		if p := f.amount.Get(e); p != nil {
			f.total.Get()
			*p = int64(random.IntN(3))
		}
	}
}

func describeChanges(before, now amounts) string {
	var added []ecs.Entity
	var changed, removed []ecs.Change[int64]
	byIndex := func(a, b ecs.Entity) int { return cmp.Compare(a.Index(), b.Index()) }
	for _, e := range slices.SortedFunc(maps.Keys(now), byIndex) {
		if was, ok := before[e]; !ok {
			added = append(added, e)
		} else if was != now[e] {
			changed = append(changed, ecs.Change[int64]{Entity: e, Before: was})
		}
	}
	for _, e := range slices.SortedFunc(maps.Keys(before), byIndex) {
		if _, ok := now[e]; !ok {
			removed = append(removed, ecs.Change[int64]{Entity: e, Before: before[e]})
		}
	}
	return fmt.Sprint(added, changed, removed)
}

func TestChangesAndDerivedValuesSurviveRollbacksAndLateJoins(t *testing.T) {
	for seed := range uint64(12) {
		random, f := rng.New(seed), newTracked()
		var seen []ecs.Entity
		var before amounts
		var saves [3]struct {
			snapshot ecs.Snapshot
			before   amounts
		}
		for tick := range 150 {
			now := f.amounts()
			ecs.Drive(f.World).BeginTick()
			if got, want := fmt.Sprint(f.changes.Added(), f.changes.Changed(), f.changes.Removed()), describeChanges(before, now); got != want {
				t.Fatalf("seed %d, tick %d: the changes are %s, want %s", seed, tick, got, want)
			}
			for range random.IntN(8) {
				if f.disturb(random, &seen); random.IntN(2) == 0 && *f.total.Get() != f.plainTotal() {
					t.Fatalf("seed %d, tick %d: the derived value is stale", seed, tick)
				}
			}
			if err := ecs.Drive(f.World).EndTick(); err != nil {
				t.Fatal(err)
			}
			before = now
			if s := &saves[random.IntN(len(saves))]; s.before == nil || random.IntN(3) > 0 {
				f.Save(&s.snapshot)
				s.before = before
			} else {
				if before = s.before; random.IntN(4) == 0 {
					f = newTracked()
				}
				if err := f.Restore(&s.snapshot); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
}

func TestADerivedValueIsNotRebuiltForNothing(t *testing.T) {
	f := newTracked()
	e := f.spawner.Spawn(1, padded{})
	var saved ecs.Snapshot
	f.Save(&saved)
	f.total.Get()
	*f.amount.Get(e) = 1
	f.padded.Set(e, padded{On: true})
	f.wide.Set(0, 1)
	f.total.Get()
	if err := f.Restore(&saved); err != nil || *f.total.Get() != f.plainTotal() || f.builds != 1 {
		t.Errorf("it was built %d times (%v)", f.builds, err)
	}
}
