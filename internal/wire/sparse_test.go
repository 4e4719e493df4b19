package wire

import (
	"bytes"
	"testing"
)

func TestZerosCostNothing(t *testing.T) {
	data := make([]byte, 2048)
	data[0], data[4] = 7, 1
	var e Encoder
	if e.Sparse(data); len(e) > 12 {
		t.Errorf("two bytes among zeros take % x", e)
	}
}

func FuzzSparse(f *testing.F) {
	f.Add([]byte{})
	f.Add([]byte{0, 0, 0, 0, 1, 0, 2, 0, 0, 0, 3, 0, 0})
	f.Add([]byte{200, 1, 0, 0})
	f.Fuzz(func(t *testing.T, data []byte) {
		var e Encoder
		e.Sparse(data)
		d := NewDecoder(e)
		if back := d.Sparse(len(data)); d.Finish() != nil || !bytes.Equal(back, data) {
			t.Errorf("% x came back as % x: %v", data, back, d.Err())
		}
		if got := NewDecoder(data).Sparse(100); len(got) > 100 {
			t.Errorf("it read %d bytes", len(got))
		}
	})
}
