package filekind

import (
	"bytes"
	"compress/gzip"
	"testing"
)

// FuzzHead checks that no start of a file passes for an empty one, which anything may replace.
func FuzzHead(f *testing.F) {
	for _, start := range starts {
		f.Add([]byte(start.text))
	}
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	if _, err := w.Write([]byte("\x0a\x04\x08\x01")); err != nil || w.Close() != nil {
		f.Fatal(err)
	}
	for _, head := range []string{"", " \n", "\ufeff", "\x00\x00\x00\x20ftyp", "http://host/m/a token", "seed,ticks,hash,error,replay\n", packed.String()} {
		f.Add([]byte(head))
	}
	f.Fuzz(func(t *testing.T, head []byte) {
		if kind := ofHead(head); (kind == empty) != (len(head) == 0) {
			t.Errorf("%q is %s", head, kind)
		}
	})
}
