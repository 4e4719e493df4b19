package checkpoint

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/isotick/isotick/internal/tests/testgames"
	"github.com/isotick/isotick/internal/wire"
	"github.com/isotick/isotick/rng"
	"github.com/isotick/isotick/sim"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func record(ticks int) ([]byte, *sim.Simulation) {
	game := testgames.Orchard(testgames.Edition{})
	s := must(game.New(sim.Config{}))
	var file bytes.Buffer
	recorder := must(NewRecorder(&file, s, 30))
	runner := sim.Runner{Sim: s, Provider: game.Autopilots(s), Layers: sim.Layers{Metadata: []sim.Layer{recorder.Record}}}
	for range ticks {
		must(runner.Step())
	}
	must(0, recorder.Close())
	return file.Bytes(), s
}

func readAll(file []byte) (points []*Checkpoint, err error) {
	r, err := NewReader(bytes.NewReader(file))
	for err == nil {
		var point *Checkpoint
		if point, err = r.Next(); err == nil {
			points = append(points, point)
		}
	}
	return points, err
}

func TestCheckpointsCountWhatHappened(t *testing.T) {
	file, s := record(70)
	points, err := readAll(file)
	var got []string
	for _, p := range points {
		got = append(got, fmt.Sprint(p.From, p.Tick, p.Draws.Count, p.Draws.Presentation, p.Events))
	}
	// Each tick draws twice, every tenth twice more, and each picking once for its sound.
	want := []string{"0 0 0 0 [{picked 0}]", "0 30 67 1 [{picked 1}]", "30 60 69 3 [{picked 3}]", "60 70 25 3 [{picked 3}]"}
	if !errors.Is(err, io.EOF) || !slices.Equal(got, want) || points[3].Hash != s.Hash() {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
}

func TestCutOrFlippedFileIsNeverWhole(t *testing.T) {
	file, _ := record(5)
	for at := 0; at < len(file); at += 7 {
		flipped := slices.Clone(file)
		flipped[at] ^= 1 << (at % 8)
		for _, broken := range [][]byte{file[:at], flipped} {
			if _, err := readAll(broken); errors.Is(err, io.EOF) {
				t.Fatalf("a change at byte %d went unseen", at)
			}
		}
	}
}

// drawing returns the checkpoint of one tick that draws at these sites.
func drawing(sites string) *Checkpoint {
	log := newDrawLog()
	for site := range strings.FieldsSeq(sites) {
		log.add(sim.Task{Name: "system"}, rng.Draw{Kind: "IntN", Site: site})
	}
	log.endTick()
	return &Checkpoint{Tick: 1, Draws: log.take()}
}

func TestMovedLinesAreNoAlarmButSwappedDrawsAre(t *testing.T) {
	const same = -1
	expected := drawing("a.go:10 a.go:20 b.go:5 a.go:10 a.go:20")
	for sites, want := range map[string]int{
		"a.go:11 a.go:21 b.go:5 a.go:11 a.go:21": same,
		"a.go:20 a.go:45 b.go:1 a.go:20 a.go:45": same,
		"a.go:20 a.go:10 b.go:5 a.go:20 a.go:10": 0,
		"a.go:11 a.go:21 b.go:5 a.go:21 a.go:11": 3,
		"a.go:10 b.go:5 a.go:20 a.go:10 a.go:20": 1,
		"a.go:10 a.go:10 b.go:5 a.go:10 a.go:10": 1,
		"a.go:10 a.go:20 b.go:5 a.go:10 a.go:1":  4,
		"a.go:10 a.go:20 b.go:5 a.go:10":         4,
	} {
		got := same
		if m := Compare(expected, drawing(sites)); m != nil {
			got = m.FirstDraw.Index
		}
		if got != want {
			t.Errorf("%s: the first draw to differ is %d, want %d", sites, got, want)
		}
	}
}

func TestNewStatisticIsNoAlarmButANewPartIs(t *testing.T) {
	gained := []Figure{{"luck", "1"}}
	if m := Compare(&Checkpoint{}, &Checkpoint{Statistics: gained, Events: gained}); m != nil {
		t.Errorf("got %+v", m)
	}
	m := Compare(&Checkpoint{}, &Checkpoint{Parts: gained})
	if want := []Difference{{"part luck", "none", "1"}}; m == nil || !slices.Equal(m.Differences, want) {
		t.Errorf("got %+v, want %+v", m, want)
	}
}

// FuzzCheckpoint takes its bytes both as a file and as what a chunk holds.
func FuzzCheckpoint(f *testing.F) {
	file, _ := record(5)
	points, _ := readAll(file)
	f.Add(file)
	f.Add(wire.Encode(points[1].fields))
	f.Fuzz(func(t *testing.T, data []byte) {
		_, _ = readAll(data)
		_, _ = unpack(data)
		point, err := decode(data)
		if err != nil {
			return
		}
		if again := must(decode(wire.Encode(point.fields))); !reflect.DeepEqual(again, point) {
			t.Errorf("%+v came back as %+v", point, again)
		}
		if point.Tick == points[1].Tick {
			Compare(point, points[1])
			Compare(points[1], point)
		}
	})
}

func decode(data []byte) (*Checkpoint, error) {
	point := new(Checkpoint)
	return point, wire.Decode(data, point.fields)
}
