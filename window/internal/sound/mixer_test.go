//go:build !js

package sound

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/isotick/isotick/view"
)

// steady returns a WAV file of one channel, which stays at a level for a tenth of a second.
func steady(level int16) []byte {
	const rate, samples = 24000, 2400
	file, _ := binary.Append([]byte("RIFF"), binary.LittleEndian, struct {
		Size             uint32
		Names            [8]byte
		Length           uint32
		Format, Channels uint16
		Rate, Bytes      uint32
		Align, Bits      uint16
		Data             [4]byte
		DataSize         uint32
	}{36 + 2*samples, [8]byte([]byte("WAVEfmt ")), 16, 1, 1, rate, 2 * rate, 2, 16, [4]byte([]byte("data")), 2 * samples})
	file, _ = binary.Append(file, binary.LittleEndian, slices.Repeat([]int16{level}, samples))
	return file
}

func TestASoundIsHeardOnceFromWhereItIs(t *testing.T) {
	for _, c := range []struct {
		from        view.Point
		left, right float64
	}{{view.XY(0, 0), 0.3536, 0.3536}, {view.XY(1, 0), 0.1913, 0.4619}, {view.XY(-2, 0), 0.125, 0}} {
		m := NewMixer(fstest.MapFS{"a.wav": {Data: steady(20000)}})
		for range 2 {
			if err := m.Play(view.Sound{File: "a.wav", Volume: 1}, c.from); err != nil {
				t.Fatal(err)
			}
		}
		out := make([]byte, Rate/5*frameSize)
		_, _ = m.Read(out)
		level := func(milliseconds, channel int) float64 {
			return float64(int16(binary.LittleEndian.Uint16(out[Rate*milliseconds/1000*frameSize+2*channel:]))) / 20000
		}
		if math.Abs(level(80, 0)-c.left) > 0.01 || math.Abs(level(80, 1)-c.right) > 0.01 || level(110, 0) != 0 || len(m.voices) > 0 {
			t.Errorf("from %v the levels are %v and %v, and after its end %v", c.from, level(80, 0), level(80, 1), level(110, 0))
		}
	}
}

func TestABadFileIsReportedOnce(t *testing.T) {
	m := NewMixer(fstest.MapFS{"bad.wav": {Data: []byte("RIFF")}, "a.flac": {}})
	for _, name := range []string{"bad.wav", "a.flac", "missing.ogg"} {
		first, second := m.Play(view.Sound{File: name}, view.Point{}), m.Play(view.Sound{File: name}, view.Point{})
		if first == nil || !strings.Contains(first.Error(), name) || second != nil {
			t.Errorf("%s: %v, and then %v", name, first, second)
		}
	}
}
