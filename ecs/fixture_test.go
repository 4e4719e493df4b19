package ecs_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/isotick/isotick/ecs"
)

// padded has padding on every platform, and an unexported field.
type padded struct {
	Small  uint8
	hidden int64
	On     bool
}

const gridCells = 40 * 30

// A fixture is a world with every kind of part.
type fixture struct {
	*ecs.World
	amount   *ecs.Component[int64]
	padded   *ecs.Component[padded]
	tag      *ecs.Component[struct{}]
	counter  *ecs.Resource[padded]
	lists    *ecs.Lists[int16]
	cells    *ecs.Grid[uint16]
	wide     *ecs.Grid[int64]
	spawner  *ecs.Spawner2[int64, padded]
	untagged *ecs.Query2[int64, padded]
}

var ruleTable = []int32{3, -1}

func newFixture(reversed bool) *fixture { return newFixtureOn(ecs.LatestRevision, reversed) }

func newFixtureOn(revision int, reversed bool) *fixture {
	f := &fixture{World: ecs.NewWorldOn(revision)}
	steps := []func(){
		func() { f.amount = ecs.Register[int64](f.World, "a") },
		func() { f.padded = ecs.Register[padded](f.World, "p") },
		func() { f.tag = ecs.Register[struct{}](f.World, "t") },
		func() { f.counter = ecs.RegisterResource(f.World, "counter", padded{}) },
		func() { f.lists = ecs.RegisterLists[int16](f.World, "lists") },
		func() { f.cells = ecs.RegisterGrid[uint16](f.World, "cells", 40, 30) },
		func() { f.wide = ecs.RegisterGrid[int64](f.World, "wide", 40, 30) },
		func() { ecs.RegisterAsset(f.World, "rules", ruleTable) },
	}
	if reversed {
		slices.Reverse(steps)
	}
	for _, step := range steps {
		step()
	}
	if reversed { // tables come to be in another order too
		ecs.NewSpawner1(f.tag, f.amount)
	}
	f.spawner = ecs.NewSpawner2(f.amount, f.padded)
	f.untagged = ecs.NewQuery2(f.amount, f.padded, ecs.Optional(f.padded), ecs.Without(f.tag))
	return f
}

// populated has something in every part, and free handles of both kinds.
func populated() (*fixture, ecs.Entity, ecs.List[int16]) { return populatedOn(ecs.LatestRevision) }

func populatedOn(revision int) (*fixture, ecs.Entity, ecs.List[int16]) {
	f := newFixtureOn(revision, false)
	gone, e := f.Spawn(), f.spawner.Spawn(7, padded{1, -2, true})
	f.tag.Add(f.spawner.Spawn(8, padded{}), struct{}{})
	f.lists.New(gone)
	l := f.lists.New(e)
	f.lists.Append(l, 1, -1, 300)
	f.Destroy(gone)
	f.cells.Set(41, 513)
	f.wide.Set(0, -1)
	f.counter.Get().hidden = 9
	return f, e, l
}

func (f *fixture) bytes(t testing.TB) []byte {
	t.Helper()
	data, err := f.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func numbersOf(handle fmt.Stringer) (numbers [2]uint32) {
	_, _ = fmt.Sscanf(handle.String(), "%d:%d", &numbers[0], &numbers[1]) // "none" is zeros
	return numbers
}

func entity(numbers [2]uint32) (e ecs.Entity) {
	if err := e.UnmarshalText(fmt.Appendf(nil, "%d:%d", numbers[0], numbers[1])); err != nil {
		panic(err)
	}
	return e
}

func wantPanic(t *testing.T, text string, f func()) {
	t.Helper()
	defer func() {
		t.Helper()
		if got := fmt.Sprint(recover()); !strings.Contains(got, text) {
			t.Errorf("panic %q lacks %q", got, text)
		}
	}()
	f()
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("error %v lacks %q", err, text)
	}
}
