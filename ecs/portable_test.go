package ecs_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/isotick/isotick/ecs"
)

// reload loads a resource of one type into a resource of another, and prints it.
func reload[Old, New any](old Old, setUp New, drop ...string) string {
	from, to := ecs.NewWorld(), ecs.NewWorld()
	ecs.RegisterResource(from, "x", old)
	value := ecs.RegisterResource(to, "x", setUp).Get()
	*value = *new(New) // a world in use no longer has the value from set-up
	if err := to.Load(savedOf(from), drop...); err != nil {
		return err.Error()
	}
	return fmt.Sprintf("%+v", *value)
}

func savedOf(w *ecs.World) *ecs.Saved {
	data, err := w.MarshalBinary()
	saved, unread := ecs.ParseSaved(data)
	if err = errors.Join(err, unread); err != nil {
		panic(err)
	}
	return saved
}

// A goods is an enum whose names are its type's argument.
type goods[Names interface{ names() []string }] uint8

func (g goods[Names]) String() string               { return (*new(Names)).names()[g] }
func (g goods[Names]) MarshalText() ([]byte, error) { return []byte(g.String()), nil }

func (g *goods[Names]) UnmarshalText(text []byte) error {
	i := slices.Index((*new(Names)).names(), string(text))
	if *g = goods[Names](i); i < 0 {
		return errors.New("there are no such goods")
	}
	return nil
}

type (
	first    struct{}
	inserted struct{}
	respelt  struct{}
	fewer    struct{}
)

func (first) names() []string    { return []string{"wood", `"iron"`, "gold"} }
func (inserted) names() []string { return []string{"wood", "clay", `"iron"`, "gold"} }
func (respelt) names() []string  { return []string{"wood", "steel", "gold"} }
func (fewer) names() []string    { return []string{"wood", "gold"} }

func TestSnapshotsLoadByName(t *testing.T) {
	type (
		ab    struct{ A, B int32 }
		ba    struct{ B, A int32 }
		point struct{ X, Y int16 }
		flat  struct{ X, Y, Z int16 }
	)
	for i, c := range [][2]string{
		{reload(ab{1, 2}, ba{}), "{B:2 A:1}"},
		{reload(ab{1, 2}, struct{ N, B, A int32 }{7, 8, 9}), "{N:7 B:2 A:1}"},
		{reload(ab{1, 2}, struct{ A, C int32 }{}), "{A:1 C:2}"},
		{reload(ab{1, 2}, struct{ A, C int32 }{C: 5}, "x.B"), "{A:1 C:5}"},
		{reload(ab{-1, 2}, struct{ A, B int64 }{}), "{A:-1 B:2}"},
		{reload(uint8(200), int16(0)), "200"},
		{reload(int32(4), ab{8, 9}), "{A:4 B:9}"},
		{reload([2]ab{{1, 2}, {3, 4}}, [3]ba{2: {5, 6}}), "[{B:2 A:1} {B:4 A:3} {B:5 A:6}]"},
		{reload(ecs.Some(ab{1, 2}), ecs.Maybe[ba]{}), "{Value:{B:2 A:1} Given:true}"},
		{reload(struct{ Was ab }{ab{1, 2}}, struct{ Now ba }{}), "{Now:{B:2 A:1}}"},
		{reload(ab{1, 2}, struct{ ba }{}), "{ba:{B:2 A:1}}"},
		{reload(flat{1, 2, 3}, struct {
			At point
			Z  int16
		}{}), "{At:{X:1 Y:2} Z:3}"},
		{reload([2]goods[first]{1, 2}, [2]goods[inserted]{}), `["iron" gold]`},
		{reload(goods[first](1), goods[respelt](0)), "steel"},
		{reload(goods[first](2), goods[fewer](0)), "gold"},
	} {
		if c[0] != c[1] {
			t.Errorf("case %d gave %s, want %s", i, c[0], c[1])
		}
	}
	for want, got := range map[string]string{
		`field B was removed, which would lose data; keep it as it was, or list "x.B"`: reload(ab{1, 0}, struct{ A int32 }{}),
		"field A was i32 and is now i16":                                               reload(ab{}, struct{ A, B int16 }{}),
		"field A was i32 and is now u64":                                               reload(ab{}, struct{ A, B uint64 }{}),
		"was 3*(u8) and is now 2*(u8)":                                                 reload([3]uint8{}, [2]uint8{}),
		"field In.A was removed":                                                       reload(struct{ In [1]ab }{}, struct{ In [1]struct{ B int32 } }{}),
		"field A was removed":                                                          reload(ab{}, struct{ Pair ba }{}),
		`holds "\"iron\"", which its type no lo`:                                       reload(goods[first](1), goods[fewer](0)),
		"field B was removed, which": reload(ab{}, struct {
			A int32
			B int32 `isotick:"removed=2"`
			C int32 `isotick:"since=2"`
		}{}),
	} {
		wantError(t, errors.New(got), want)
	}
}

func TestGridsKeepTheirCellsAndSize(t *testing.T) {
	from, to, larger := ecs.NewWorld(), ecs.NewWorld(), ecs.NewWorld()
	ecs.RegisterGrid[struct{ Owner, Height uint8 }](from, "land", 2, 2).Set(3, struct{ Owner, Height uint8 }{4, 200})
	type cell struct{ Height, Owner uint16 }
	cells, saved := ecs.RegisterGrid[cell](to, "land", 2, 2), savedOf(from)
	if err := to.Load(saved); err != nil || cells.Get(3) != (cell{200, 4}) || saved.Fits(to) || !saved.Fits(from) {
		t.Errorf("got %v and %v", cells.Get(3), err)
	}
	if cells.Set(3, cell{}); to.Reader().Parts()[1].Hash != 0 {
		t.Error("the hash is not that of the converted cells")
	}
	ecs.RegisterGrid[cell](larger, "land", 3, 2)
	wantError(t, larger.Load(saved), `grid "land": its size was 2x2 and is now 3x2`)
	if old, width := ecs.SavedGrid[struct{ Owner int32 }](saved, "land"); larger.Load(saved, "land") != nil || fmt.Sprint(old, width) != "[{0} {0} {0} {4}] 2" {
		t.Errorf("the saved cells are %v, %d wide", old, width)
	}
}

func TestDroppingAComponentMergesItsTables(t *testing.T) {
	from, to := ecs.NewWorld(), ecs.NewWorld()
	curse, hp, zeal := ecs.Register[uint8](from, "curse"), ecs.Register[int16](from, "hp"), ecs.Register[bool](from, "zeal")
	want := map[ecs.Entity]int32{}
	for i := range 12 {
		e := from.Spawn()
		hp.Add(e, int16(i))
		if want[e] = int32(i); i%2 == 0 {
			curse.Add(e, uint8(i))
		}
		if i%3 == 0 {
			zeal.Add(e, true)
		}
	}
	ecs.Register[int32](to, "hp")
	zealous, saved := ecs.Register[bool](to, "zeal"), savedOf(from)
	wantError(t, to.Load(saved), `needs component "curse", which this world lacks`)
	err := to.Load(saved, "curse")
	if got := maps.Collect(ecs.ReadComponent[int32](to.Reader(), "hp").All()); err != nil || !maps.Equal(got, want) || zealous.Count() != 4 {
		t.Errorf("got %v and %v", got, err)
	}
	for e, was := range ecs.SavedComponent[uint8](saved, "curse") {
		if int32(was) != want[e] {
			t.Errorf("%s had the curse %d", e, was)
		}
	}
	wantPanic(t, "was i16 and is now {Mana:i16}", func() { _ = maps.Collect(ecs.SavedComponent[struct{ Mana int16 }](saved, "hp")) })
	wantPanic(t, "was i16 and is now i8", func() { _ = maps.Collect(ecs.SavedComponent[int8](saved, "hp")) })
}

func TestFormat1LoadsOnlyIntoItsOwnSignatures(t *testing.T) {
	saved, err := ecs.ParseSaved(documentedSnapshots(t)[1])
	if err != nil {
		t.Fatal(err)
	}
	w := ecs.NewWorld()
	ecs.RegisterResource(w, "score", struct{ Score, Best int64 }{})
	others := []string{"costs", "health", "owner", "path", "position"}
	wantError(t, w.Load(saved, others...), `resource "score": it was "i64" and is now {Score:i64 Best:i64}, and a snapshot of format 1 names no fields`)
	if err := w.Load(saved, append(others, "score")...); err != nil || ecs.SavedResource[int64](saved, "score") != -2 {
		t.Errorf("got %v", err)
	}
	for _, items := range ecs.SavedLists[int64, uint16](saved, "path") {
		if !slices.Equal(items, []uint16{7, 8}) {
			t.Errorf("the list had %v", items)
		}
	}
}
