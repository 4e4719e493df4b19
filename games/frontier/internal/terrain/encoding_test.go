package terrain

import (
	"bytes"
	"reflect"
	"strings"
	"testing"
)

// tinyEncoded is the example in docs/spec/frontier-map-format.md.
const tinyEncoded = "FMAP\x01\x00\x04\x00\x01\x00\x02\x00" + "\x03\x00Bay" +
	"\x01\x00\x00\x00\x02\x00Ur\x02\x00iq" + "\xff\xff\xff\xff\x02\x00Mu\x00\x00" +
	"\x85\xc0\x60\x21"

func TestPinnedEncoding(t *testing.T) {
	want := &Map{"Bay", 4, 1, []byte{0x85, 0xc0, 0x60, 0x21}, []Nation{{"Ur", "iq", true, 1, 0}, {Name: "Mu"}}}
	if got := want.Encode(); string(got) != tinyEncoded {
		t.Errorf("encoded as %q", got)
	}
	data := []byte(tinyEncoded)
	got, err := Decode(data)
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("decoded as %+v, %v", got, err)
	}
	if &got.Tiles[3] != &data[len(data)-1] {
		t.Error("Decode copied the tiles")
	}
}

func TestDecodeRefusesDamage(t *testing.T) {
	for n := range len(tinyEncoded) {
		if _, err := Decode([]byte(tinyEncoded[:n])); err == nil {
			t.Errorf("accepted the first %d bytes", n)
		}
	}
	for _, c := range []struct{ old, new, want string }{
		{"FMAP", "FMAQ", "not a Frontier map"},
		{"P\x01", "P\x02", "update isotick"},
		{"\x04\x00\x01\x00", "\xff\xff\xff\xff", "too large"},
		{"\x02\x00\x03", "\xff\xff\x03", "65535 nations"},
		{"\x03\x00Bay", "\xff\x00Bay", "cut short"},
		{"Bay\x01", "Bay\x04", "nation 1: (4, 0) is outside"},
		{"Mu", "M\x1b", "nation 2: the name"},
		{"\x21", "\x21\x21", "needs 4 tiles, but has 5"},
		{"\x85", "\xc5", "tile (0, 0) is 0xc5: its shore bit"},
		{"\x85", "\xa5", "no land has this value"},
		{"\xc0", "\xdf", "no land has this value"},
		{"\x21", "\x01", "ocean and lake touch"},
		{"\x85\xc0\x60", "\x9f\x21\x21", "no land"},
	} {
		_, err := Decode([]byte(strings.Replace(tinyEncoded, c.old, c.new, 1)))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q for %q: got %v, want an error with %q", c.new, c.old, err, c.want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(tinyEncoded))
	f.Add(mustGenerate(f, 1, 16, 16).Encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		if m, err := Decode(data); err == nil && !bytes.Equal(m.Encode(), data) {
			t.Error("accepted bytes that are not the map's own encoding")
		}
	})
}
