package plain

import (
	"encoding/binary"
	"math"
	"testing"

	"github.com/isotick/isotick/double"
)

func TestOnlyFiniteDoublesAreValues(t *testing.T) {
	typ := MustFor[struct{ Rates [1]double.Num }]()
	for _, f := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), math.Copysign(0, -1)} {
		if _, err := typ.Value(binary.LittleEndian.AppendUint64(nil, math.Float64bits(f))); err == nil {
			t.Errorf("%v was accepted", f)
		}
	}
	value, err := typ.ParseJSON([]byte(`{"rates":[-2.5e-300]}`))
	text, _ := value.MarshalJSON()
	if layout, _ := ParseLayout(typ.Layout().String()); err != nil || string(text) != `{"rates":[-2.5e-300]}` || layout.Signature() != "1*(double)" {
		t.Errorf("got %s, %v", text, err)
	}
}
