package physics

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/isotick/isotick/physics/internal/rev1"
)

func TestPinnedChaosOnRevision1(t *testing.T) {
	s := newChaos(t, 1)
	s.run(60)
	if got, want := s.sim.Hash().String(), "f0221f8c8b469ce2"; got != want || s.touches() < 300 {
		t.Errorf("the hash is %s, want %s, with %d contacts", got, want, s.touches())
	}
}

// leaves returns where each number of a type lies, and what kind it is.
func leaves(t reflect.Type, offset uintptr) (all []string) {
	switch t.Kind() {
	case reflect.Struct:
		for field := range t.Fields() {
			all = append(all, leaves(field.Type, offset+field.Offset)...)
		}
	case reflect.Array:
		for i := range uintptr(t.Len()) {
			all = append(all, leaves(t.Elem(), offset+i*t.Elem().Size())...)
		}
	default:
		all = append(all, fmt.Sprint(offset, t.Kind()))
	}
	return all
}

func TestRevision1SeesTheSameLayouts(t *testing.T) {
	for _, pair := range [][2]any{{Body{}, rev1.Body{}}, {Joint{}, rev1.Joint{}}, {contact{}, rev1.Contact{}}} {
		if ours, frozen := leaves(reflect.TypeOf(pair[0]), 0), leaves(reflect.TypeOf(pair[1]), 0); !slices.Equal(ours, frozen) {
			t.Errorf("%T has %v, but stored files have %v", pair[0], ours, frozen)
		}
	}
}

func TestASaveOfRevision1GoesOnUnderRevision2(t *testing.T) {
	old, zone := newSceneOn(t, 1, sleepy), brick(3, 3)
	zone.Sensor = true
	old.ground()
	old.add(fixedAt(0, 0), zone)
	top, lamp := old.pyramid(4), old.add(at(9, 3), ball(0.5))
	old.join(JointDef{A: old.add(fixedAt(9, 5)), B: lamp, Anchor: xy(9, 5)})
	old.run(100)
	save, err := old.sim.MarshalBinary()
	old.must(err)

	s := newScene(t, sleepy)
	s.must(s.sim.UnmarshalBinary(save))
	for range 200 {
		if s.run(1); len(s.Began.All())+len(s.Ended.All())+len(s.Hits.All()) > 0 {
			t.Fatalf("in tick %d, %v began and %v ended", s.sim.Tick(), s.Began.All(), s.Ended.All())
		}
	}
	s.near("the top's height", s.read(top).y, old.read(top).y, 0.002)
	s.near("the lamp's height", s.read(lamp).y, 3, 0.001)
	if old.awake(top) || s.awake(top) || s.touches() != old.touches() {
		t.Errorf("it is awake: %v, with %d touches in place of %d", s.awake(top), s.touches(), old.touches())
	}
}
