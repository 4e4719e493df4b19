package inspect

import (
	"maps"
	"testing"

	"github.com/isotick/isotick/ecs"
)

func TestPaddedTypesGetARemedy(t *testing.T) {
	type tail struct {
		Health int32
		Alive  bool
	}
	w := ecs.NewWorld()
	ecs.Register[struct{ X, Y int32 }](w, "dense")
	ecs.Register[struct{}](w, "tag")
	ecs.Register[struct {
		Alive  bool
		Health int32
		Kind   uint8
		Ammo   int16
	}](w, "jumbled")
	ecs.RegisterLists[[2]tail](w, "tails")
	ecs.Register[struct{ Body tail }](w, "nested")
	ecs.Register[struct {
		Ammo int16
		_    int16
	}](w, "blank")
	got := map[string]string{}
	for _, p := range PaddingIn(w.Reader()) {
		got[p.Part] = p.Remedy()
	}
	if want := map[string]string{
		"jumbled": "order the fields Health, Ammo, Alive, Kind",
		"tails":   "end with a field such as Spare [3]uint8",
		"nested":  "fix the type of Body",
		"blank":   "name or remove its fields called _",
	}; !maps.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
