package sim_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"testing"

	"github.com/zeebo/xxh3"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/sim"
)

var (
	price = sim.IntOption("price", 3, 1, 9, "")
	tax   = sim.IntOption("tax", 0, 0, 9, "")
)

// newBank starts rules that have a resource, and whatever a patch adds.
func newBank(t testing.TB, config sim.Config, options []sim.AnyOption, patch func(*sim.Simulation)) *sim.Simulation {
	t.Helper()
	s, err := bankRules(options, patch).New(config)
	must(t, err)
	return s
}

func bankRules(options []sim.AnyOption, patch func(*sim.Simulation)) *sim.Rules {
	return &sim.Rules{Name: "bank", Options: options, Setup: func(s *sim.Simulation, _ sim.Config) error {
		gold := ecs.RegisterResource(s.World, "gold", int32(0)).Get()
		s.AddSystem(sim.Func("earn", 0, func(*sim.Step) { *gold++ }))
		if patch != nil {
			patch(s)
		}
		return nil
	}}
}

func snapshotAfter(t testing.TB, s *sim.Simulation, ticks int) []byte {
	t.Helper()
	must(t, s.Advance(ticks))
	data, err := s.MarshalBinary()
	must(t, err)
	return data
}

func TestASnapshotNeedsItsOwnOptions(t *testing.T) {
	one, both := []sim.AnyOption{price}, []sim.AnyOption{price, tax}
	data := snapshotAfter(t, newBank(t, sim.Config{Options: sim.Options{"price": "4"}}, one, nil), 5)
	load := func(options []sim.AnyOption, values sim.Options) error {
		return newBank(t, sim.Config{Options: values}, options, nil).UnmarshalBinary(data)
	}
	must(t, load(one, sim.Options{"price": "4.0"}), load(both, sim.Options{"price": "4"}))
	wantError(t, load(one, nil), `made with the option price="4", but this simulation has "3"`)
	wantError(t, load(both, sim.Options{"price": "4", "tax": "1"}), `before the option tax existed, so that must have its default, "0"`)
	wantError(t, load(nil, nil), `the option "price", which these rules lack`)
}

func TestNewPartsGetWhatSetUpGaveThem(t *testing.T) {
	data := snapshotAfter(t, newBank(t, sim.Config{}, nil, nil), 5)
	type ledger struct {
		Limit   int32
		Entries ecs.List[int16]
	}
	var (
		book    *ledger
		entries *ecs.Lists[int16]
		vault   *ecs.Grid[uint8]
	)
	s := newBank(t, sim.Config{}, nil, func(s *sim.Simulation) {
		entries, vault = ecs.RegisterLists[int16](s.World, "entries"), ecs.RegisterGrid[uint8](s.World, "vault", 2, 1)
		book = ecs.RegisterResource(s.World, "ledger", ledger{Entries: entries.New(ecs.Entity{})}).Get()
		book.Limit = 9
		entries.Append(book.Entries, 4)
		vault.Set(1, 6)
	})
	book.Limit = 0
	must(t, s.UnmarshalBinary(data))
	want(t, fmt.Sprint(s.Tick(), book.Limit, entries.View(book.Entries), vault.Get(1), s.LoadsUnchanged(data)), "5 9 [4] 6 false")
	vault.Set(0, 1)
	wantError(t, s.UnmarshalBinary(data), `grid "vault": the snapshot lacks it, and what set-up put in it has changed`)
}

func TestAHandleFromSetUpNeedsAMigration(t *testing.T) {
	data := snapshotAfter(t, newBank(t, sim.Config{Engine: 1}, nil, nil), 5)
	var guard *struct{ Who ecs.Entity }
	addGuard := func(s *sim.Simulation) {
		guard = ecs.RegisterResource(s.World, "guard", struct{ Who ecs.Entity }{s.World.Spawn()}).Get()
	}
	wantError(t, newBank(t, sim.Config{}, nil, addGuard).UnmarshalBinary(data), `Who is new, and the handle that set-up gives it means nothing in the saved state; list "guard.Who"`)
	s := newBank(t, sim.Config{}, nil, func(s *sim.Simulation) {
		addGuard(s)
		s.AddMigration(sim.Migration{Engine: 2, Drop: []string{"guard.Who"}, Run: func(*ecs.Saved) error {
			want(t, guard.Who, "none")
			guard.Who = s.World.Spawn()
			return nil
		}})
	})
	must(t, s.UnmarshalBinary(data), s.Advance(1))
	want(t, fmt.Sprint(s.Tick(), s.World.Alive(guard.Who), s.World.Count()), "6 true 1")
}

func TestAFailedMigrationChangesNothing(t *testing.T) {
	data := snapshotAfter(t, newBank(t, sim.Config{Engine: 1}, nil, nil), 5)
	for text, run := range map[string]func(*ecs.Saved) error{
		"the migration to engine revision 2: no":  func(*ecs.Saved) error { return errors.New("no") },
		`has no resource "god"; did you mean "go`: func(old *ecs.Saved) error { return fmt.Errorf("%d", ecs.SavedResource[int32](old, "god")) },
	} {
		s := newBank(t, sim.Config{}, nil, func(s *sim.Simulation) { s.AddMigration(sim.Migration{Engine: 2, Run: run}) })
		before := s.Hash()
		wantError(t, s.UnmarshalBinary(data), text)
		want(t, s.Hash(), before.String())
		must(t, s.Advance(1))
	}
}

func TestMigrateTakesTheSeedAndOptionsOfTheSnapshot(t *testing.T) {
	data := snapshotAfter(t, newBank(t, sim.Config{Seed: 8, Engine: 1, Options: sim.Options{"price": "4"}}, []sim.AnyOption{price}, nil), 5)
	var order []string
	rules := bankRules([]sim.AnyOption{price, tax}, func(s *sim.Simulation) {
		ecs.RegisterResource(s.World, fmt.Sprint("seed", s.Seed()), true)
		for _, m := range []sim.Migration{{Rules: 3}, {Rules: 2}, {Engine: 2}} {
			m.Run = func(*ecs.Saved) error { order = append(order, fmt.Sprint(m.Rules, m.Engine, s.Version())); return nil }
			s.AddMigration(m)
		}
	})
	rules.Versions = []sim.Version{{Rules: 1, Engine: 1}, {Rules: 2, Engine: 1}, {Rules: 3}}
	s, err := rules.Migrate(data, sim.Config{Options: sim.Options{"price": "9", "tax": "2"}}, nil)
	must(t, err)
	want(t, fmt.Sprint(s.Tick(), s.Reader().Options(), ecs.ReadResource[bool](s.World.Reader(), "seed8").Get()), "5 map[price:4 tax:2] true")
	want(t, fmt.Sprintf("%q", order), `["2 0 {2 1}" "0 2 {3 2}" "3 0 {3 2}"]`)
	_, err = rules.Migrate(snapshotAfter(t, s, 1), sim.Config{Version: 2}, nil)
	wantError(t, err, "cannot go back to rules 2")
}

func TestAFieldOfLaterRulesIsNoPartOfEarlierOnes(t *testing.T) {
	type purse struct {
		Coins int32
		Gems  int32 `isotick:"since=2"`
	}
	released := newBank(t, sim.Config{}, nil, func(s *sim.Simulation) {
		ecs.RegisterResource(s.World, "purse", struct{ Coins int32 }{3})
		ecs.RegisterAsset(s.World, "prices", []struct{ Coins int32 }{{1}})
		sim.RegisterInputs[struct{ Coins int32 }](s)
		s.SetSeats(1)
	})
	var held *purse
	var inputs *sim.Inputs[purse]
	patched := newBank(t, sim.Config{}, nil, func(s *sim.Simulation) {
		held, inputs = ecs.RegisterResource(s.World, "purse", purse{Coins: 3}).Get(), sim.RegisterInputs[purse](s)
		ecs.RegisterAsset(s.World, "prices", []purse{{1, 2}})
		s.SetSeats(1)
	})
	must(t, released.Queue().Input(0, 1, struct{ Coins int32 }{4}), patched.Queue().Input(0, 1, purse{4, 5}))
	data := snapshotAfter(t, released, 1)
	want(t, fmt.Sprintf("%x", snapshotAfter(t, patched, 1)), fmt.Sprintf("%x", data))
	want(t, fmt.Sprint(patched.Hash(), inputs.Of(1)), fmt.Sprint(released.Hash(), purse{Coins: 4}))

	held.Gems = 1
	_, err := patched.MarshalBinary()
	wantError(t, err, "field Gems of sim_test.purse is not zero")
	patched.Hash()
	wantError(t, patched.Advance(1), "field Gems")
	must(t, patched.UnmarshalBinary(data), patched.Advance(1))
	want(t, *held, "{3 0}")
}

// FuzzMigrate gets a snapshot's header and its world apart, and mends their checksums.
func FuzzMigrate(f *testing.F) {
	rules := bankRules([]sim.AnyOption{price}, func(s *sim.Simulation) {
		s.SetSeats(2)
		sim.RegisterInputs[struct{ Up, Down bool }](s)
		ecs.Register[ecs.Text](s.World, "name").Add(s.World.Spawn(), ecs.Text{})
		s.AddMigration(sim.Migration{Rules: 2, Drop: []string{"name", "sim.inputs.Up"}})
	})
	rules.Versions = []sim.Version{{Rules: 1, Engine: 1}, {Rules: 2}}
	old, err := rules.New(sim.Config{Version: 1})
	must(f, err)
	data := snapshotAfter(f, old, 3)
	world, err := old.World.MarshalBinary()
	must(f, err)
	f.Add(data[:len(data)-len(world)-8], world[:len(world)-8])
	f.Fuzz(func(t *testing.T, header, world []byte) {
		mended := func(data []byte) []byte {
			return binary.LittleEndian.AppendUint64(data[:len(data):len(data)], xxh3.Hash(data))
		}
		s, err := rules.Migrate(append(mended(header), mended(world)...), sim.Config{}, nil)
		if err != nil {
			return
		}
		again, err := rules.Migrate(snapshotAfter(t, s, 0), sim.Config{}, nil)
		must(t, err)
		want(t, again.Hash(), s.Hash().String())
		_ = s.Advance(2) // a forged state may fail a step, which is an error like any other
	})
}
