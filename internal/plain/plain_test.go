package plain_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/rng"
)

// checkPacking compares both ways of packing with encoding/binary, over memory
// whose padding is garbage.
func checkPacking[T comparable](t *testing.T) {
	typ, random := plain.MustFor[T](), rng.New(1)
	for n := 1; n < 24; n++ {
		values, back := make([]T, n), make([]T, n)
		memory := typ.Memory(unsafe.Pointer(&values[0]), n)
		for i := range memory {
			memory[i] = byte(random.Uint32())
		}
		want, err := binary.Append([]byte{9}, binary.LittleEndian, values)
		if got := typ.Append([]byte{9}, unsafe.Pointer(&values[0]), n); err != nil || !bytes.Equal(got, want) {
			t.Fatalf("%T: got %x, want %x (%v)", values, got, want, err)
		}
		if typ.Unpack(typ.Memory(unsafe.Pointer(&back[0]), n), want[1:]); !slices.Equal(back, values) {
			t.Fatalf("%T: unpacked %v, want %v", values, back, values)
		}
	}
}

func TestPackingAgreesWithEncodingBinary(t *testing.T) {
	type small struct {
		A uint8
		B int16
	}
	checkPacking[small](t)
	checkPacking[[3]int32](t)
	checkPacking[struct {
		A uint8
		B int64
		C int32
	}](t)
	checkPacking[struct {
		A [3]small
		B [5]uint64
		C int8
		D struct{}
	}](t)
}

type colour uint8

var colours = []string{"red", "green"}

func (c colour) MarshalText() ([]byte, error) {
	if int(c) >= len(colours) {
		return []byte("unknown"), nil
	}
	return []byte(colours[c]), nil
}

func (c *colour) UnmarshalText(text []byte) error {
	i := slices.Index(colours, string(text))
	if i < 0 {
		return fmt.Errorf("%q is no colour", text)
	}
	*c = colour(i)
	return nil
}

type ship struct {
	fixed.Vec2
	Kind     colour `json:"paint"`
	TargetID ecs.Entity
	name     ecs.Text
	Cargo    [2]struct{ Weight int8 }
	Huge     uint64
	Docked   bool
	_        int32
}

const shipJSON = `{"x":1.25,"y":-0.5,"paint":"green","target_id":"5:1","name":"Ørn","cargo":[{"weight":-128},{"weight":0}],"huge":18446744073709551615,"docked":true}`

func TestValueAsTextAndJSON(t *testing.T) {
	typ := plain.MustFor[ship]()
	loose := `{"Docked":true,"X":"1.25","y":-5e-1,"paint":1,"TargetID":"5:1","name":"Ørn","cargo":[{"weight":-128.0}],"huge":18446744073709551615}`
	v, err := typ.ParseJSON([]byte(loose))
	if got, _ := v.MarshalJSON(); err != nil || string(got) != shipJSON {
		t.Errorf("got %s, %v", got, err)
	}
	var s ship
	if err := plain.Decode(typ, &s, plain.Bytes(v)); err != nil || s.name.String() != "Ørn" || s.X != fixed.Ratio(5, 4) || s.TargetID.Index() != 5 {
		t.Errorf("decoded %+v, %v", s, err)
	}
	const text = `{X: 1.25, Y: -0.5, Kind: green, TargetID: 5:1, name: "Ørn", Cargo: [{Weight: -128}, {Weight: 0}], Huge: 18446744073709551615, Docked: true}`
	if weight, _ := v.Field("cargo[0].weight"); v.String() != text || weight.String() != "-128" {
		t.Errorf("got %s and %s", v, weight)
	}
	if got := typ.Signature(); got != "num num u8 entity text 2*(i8) u64 bool" {
		t.Errorf("signature %q", got)
	}
}

func TestZeroAndLeftOutDifferInAMaybe(t *testing.T) {
	type order struct {
		Troops ecs.Maybe[int64]
		At     ecs.Maybe[fixed.Vec2]
	}
	typ := plain.MustFor[order]()
	for text, want := range map[string]order{
		`{"troops":null,"at":null}`:           {},
		`{"troops":0,"at":{"x":2,"y":0}}`:     {ecs.Some[int64](0), ecs.Some(fixed.Vec2{X: fixed.Int(2)})},
		`{"troops":{"(absent)":7},"at":null}`: {Troops: ecs.Maybe[int64]{Value: 7}},
	} {
		var got order
		v, err := typ.ParseJSON([]byte(text))
		if err != nil || plain.Decode(typ, &got, plain.Bytes(v)) != nil || got != want {
			t.Errorf("%s gave %+v, %v", text, got, err)
		}
		if back, _ := v.MarshalJSON(); string(back) != text {
			t.Errorf("%s came back as %s", text, back)
		}
	}
	if got := plain.ValueOf(typ, &order{Troops: ecs.Some[int64](5)}).String(); got != "{Troops: 5, At: null}" {
		t.Errorf("an order prints as %s", got)
	}
}

func TestBadJSONNamesTheField(t *testing.T) {
	for input, want := range map[string]string{
		`{"cargo":[{"weight":128}]}`: `field cargo[0].weight: "128" is not a whole number from -128 to 127`,
		`{"cargo":[{},{},{}]}`:       "field cargo: expected an array of at most 2",
		`{"huge":1.5}`:               "field huge",
		`{"huge":1e999999999}`:       "field huge",
		`{"dockd":true}`:             `unknown field "dockd"; did you mean "docked"?`,
		`{"docked":1}`:               "neither true nor false",
		`{"x":1,"X":2}`:              "field x is given twice",
		`{"x":1,"x":2}`:              "field x is given twice",
		`{"x":1e20}`:                 "field x",
		`{"paint":"blue"}`:           `field paint: "blue" is no colour`,
		`{"target_id":5}`:            "such as 5:1",
		`{"name":7}`:                 "expected a string",
		`[]`:                         "expected an object",
	} {
		if _, err := plain.MustFor[ship]().ParseJSON([]byte(input)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error %v lacks %q", input, err, want)
		}
	}
}

func FuzzJSONRoundTrip(f *testing.F) {
	f.Add([]byte(shipJSON))
	f.Add([]byte(`{"paint":200}`))
	f.Add([]byte(`{"troops":0,"at":{"(absent)":{"x":2}}}`))
	typ := plain.MustFor[struct {
		ship
		Troops ecs.Maybe[int64]
		At     ecs.Maybe[fixed.Vec2]
	}]()
	f.Fuzz(func(t *testing.T, data []byte) {
		v, err := typ.ParseJSON(data)
		if err != nil {
			return
		}
		text, _ := v.MarshalJSON()
		again, err := typ.ParseJSON(text)
		if err != nil || !bytes.Equal(plain.Bytes(v), plain.Bytes(again)) || typ.Validate(plain.Bytes(v)) != nil {
			t.Fatalf("%s came back as %s: %v", text, again, err)
		}
	})
}
