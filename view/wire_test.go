package view

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/isotick/isotick/ecs"
)

// printed is everything that a user can read of a scene, but for the news.
func printed(s *Scene) string {
	var b strings.Builder
	fmt.Fprintln(&b, s.Tick, s.Rate, s.Seat, s.Background, s.Camera, s.PixelArt, s.HUD, s.Records)
	for _, it := range s.Items {
		fmt.Fprintln(&b, printedItem(it))
	}
	for _, e := range s.Effects {
		fmt.Fprintln(&b, printedItem(e.Item), e.Life, e.Fade, e.Drift, e.Growth, e.Born)
	}
	for _, t := range s.Tiles {
		fmt.Fprintf(&b, "%v %v %v %v %v %v %q\n", t.Layer, t.Origin, t.CellSize, t.Palette, t.Edges, t.width, cellBytes(t))
		fmt.Fprintln(&b, t.Tiling, t.Parallax)
		for _, tile := range t.Tileset {
			fmt.Fprintln(&b, tile.Animation, tile.Flip, tile.Size, tile.Offset)
		}
	}
	return b.String()
}

func printedItem(it Item) string {
	animation := it.Animation
	it.Animation = nil
	return fmt.Sprint(it, animation)
}

func cellBytes(t *Tiles) (data []byte) {
	for _, n := range t.cells {
		data = append(data, byte(n), byte(n>>8))
	}
	return data
}

func printedBetween(s *Scene) (text string) {
	for it := range s.ItemsAt(0.3) {
		text += fmt.Sprintln(it)
	}
	return text + fmt.Sprint(s.CameraAt(0.3), s.Sounds, s.Refusals)
}

type link struct {
	*Encoder
	Decoder
}

func (l *link) pass(t *testing.T) *Scene {
	t.Helper()
	got, err := l.Apply(l.Append(nil))
	if err != nil {
		t.Fatal(err)
	}
	if got, want := printed(got), printed(l.stage.Scene()); got != want {
		t.Fatalf("decoded\n%s\nwant\n%s", got, want)
	}
	return got
}

func TestDecodedScenesEqualTheOriginals(t *testing.T) {
	seeds := uint64(6)
	if testing.Short() {
		seeds = 1
	}
	for seed := range seeds {
		c := newChaos(t, seed)
		stage := c.rig.stage
		steady, lazy := link{Encoder: NewEncoder(stage)}, link{Encoder: NewEncoder(stage)}
		var saved ecs.Snapshot
		c.rig.must(c.rig.sim.Save(&saved))
		for tick := range 50 {
			if got, want := printedBetween(steady.pass(t)), printedBetween(stage.Scene()); got != want {
				t.Fatalf("seed %d: between ticks, decoded\n%s\nwant\n%s", seed, got, want)
			}
			if c.IntN(6) == 0 {
				lazy.pass(t)
				(&link{Encoder: NewEncoder(stage)}).pass(t)
			}
			if tick == 40 {
				c.rig.must(c.rig.sim.Restore(&saved))
			}
			c.step()
		}
	}
}

func TestSkippedTicksLoseNoSounds(t *testing.T) {
	r := newRig(t)
	r.show(Viewpoint{}, func(f *Frame) { f.Play(Sound{File: fmt.Sprint(r.now())}) })
	l := link{Encoder: NewEncoder(r.stage)}
	l.pass(t)
	r.step(2)
	if got, want := l.pass(t).Sounds, []Sound{{File: "1", Volume: 1}, {File: "2", Volume: 1}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	r.step(3 * maxNews)
	if got := l.pass(t).Sounds; len(got) != maxNews || got[maxNews-1].File != fmt.Sprint(r.now()) {
		t.Errorf("got %d sounds, want the latest %d", len(got), maxNews)
	}
}

func TestAStillSceneAndAPathCostThreeBytes(t *testing.T) {
	r := newRig(t)
	tiles, path := NewTiles(100, 100), NewPath(Waypoint{XY(0, 0), 0}, Waypoint{XY(500, 0), 500})
	r.show(Viewpoint{}, func(f *Frame) {
		f.ShowTiles(tiles)
		f.Show(Item{Shape: Text, Text: "still"}, Item{Path: path})
		f.Record("player", 1, "Ada", 1, 2, 3)
	})
	l := link{Encoder: NewEncoder(r.stage)}
	l.pass(t)
	for range 2 * sequenceLength {
		r.step(1)
		update := l.Append(nil)
		if _, err := l.Apply(update); err != nil || len(update) != 3 {
			t.Fatalf("an update has %d bytes: %v", len(update), err)
		}
	}
	update := make([]byte, 0, 16)
	if n := testing.AllocsPerRun(20, func() { _ = r.stage.Refresh(); l.Append(update) }); n > 1 {
		t.Errorf("a still scene takes %v allocations", n)
	}
}

func TestALostUpdateIsNoticed(t *testing.T) {
	c := newChaos(t, 1)
	l := link{Encoder: NewEncoder(c.rig.stage)}
	l.pass(t)
	l.Append(nil)
	for range 2 {
		if _, err := l.Apply(l.Append(nil)); err == nil || !strings.Contains(err.Error(), "a full update is needed") {
			t.Fatalf("got %v", err)
		}
	}
	l.Encoder = NewEncoder(c.rig.stage)
	l.pass(t)
}

func TestBadUpdatesAreRefused(t *testing.T) {
	const head = "\x00\x01\x3c\x01\x00\x00"
	for update, want := range map[string]string{
		"":                                    "end early",
		"\x00\x02":                            "it has format 2, but this build reads 1",
		"\x00\x01\x00\x01":                    "the rate has a zero",
		head + "\x00\x00":                     "1 bytes are left over",
		head + "\x01\x04\x00":                 "a run of 1 items does not fit",
		head + "\x01\xff\xff\xff\x7f":         "over the limit",
		head + "\x01\x07\x40\x01\xff\x00":     "not UTF-8",
		head + "\x01\x07\x80\x08\x07\x00":     "style 7 is unknown",
		head + "\x01\x07\x80\x40\xff\x7f":     "the number of points is 16383, but only 0 bytes are left",
		head + "\x40\x01\x00":                 "has no size",
		head + "\x40\x01\x01\x02\x02\x01\x03": "a run of 5 cells does not fit",
		head + "\x40\x01\x01\xff\x7f\xff\x7f": "the height of tiles is",
	} {
		if _, err := new(Decoder).Apply([]byte(update)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", update, err, want)
		}
	}
}

func FuzzDecoder(f *testing.F) {
	for seed := range uint64(4) {
		c := newChaos(f, seed)
		e := NewEncoder(c.rig.stage)
		full := e.Append(nil)
		c.step()
		f.Add(full, e.Append(nil))
	}
	f.Fuzz(func(_ *testing.T, first, second []byte) {
		var d Decoder
		for _, update := range [][]byte{first, second} {
			if scene, err := d.Apply(update); err == nil {
				drawn := 0
				for range scene.Picture(0.5, scene.CameraAt(0.5).Fit(XY(640, 480))) {
					if drawn++; drawn > 1000 {
						break
					}
				}
				for _, t := range scene.Tiles {
					t.Color(t.width-1, t.height-1)
				}
			}
		}
	})
}

// The script is a second reader, which follows docs/spec/view-updates.md.
func TestAJavaScriptReaderAgrees(t *testing.T) {
	node, err := exec.LookPath("node")
	if err != nil || testing.Short() {
		t.Skip("needs Node.js")
	}
	var input bytes.Buffer
	for seed := range uint64(3) {
		c := newChaos(t, seed)
		e := NewEncoder(c.rig.stage)
		for range 50 {
			line := map[string]any{"update": e.Append(nil), "scene": plainScene(c.rig.stage.Scene())}
			c.rig.must(json.NewEncoder(&input).Encode(line))
			c.step()
		}
	}
	command := exec.Command(node, "testdata/reader.mjs")
	command.Stdin = &input
	if out, err := command.CombinedOutput(); err != nil || string(out) != "150 scenes agree\n" {
		t.Fatalf("%v: %.3000s", err, out)
	}
}

// plainScene is a scene in the wire's units, as nested arrays.
func plainScene(s *Scene) []any {
	point := func(p Point) any { return []int64{toSteps(p.X), toSteps(p.Y)} }
	region := func(r Region) any { return []int32{r.X, r.Y, r.Width, r.Height} }
	animation := func(a *Animation) any {
		if a == nil {
			return nil
		}
		return []any{a.once, each(a.cels, func(c Cel) any {
			return []any{c.Image, region(c.Region), c.Duration.Milliseconds(), point(c.Size), point(c.Offset)}
		})}
	}
	item := func(it Item) any {
		return []any{point(it.At), toTurnSteps(it.Angle), it.Fill, point(it.Size), toSteps(it.Radius), it.Text,
			it.Entity.Index(), it.Entity.ID() >> 32, it.Key, it.Layer, it.style(), it.Stroke, toSteps(it.Width),
			each(it.Points, point), each(slices.Collect(it.Path.Waypoints()), func(w Waypoint) any { return []any{point(w.At), w.Tick} }), it.Image, toSteps(it.Lag),
			region(it.Region), animation(it.Animation), it.Since, it.Parallax}
	}
	return []any{
		s.Tick, s.Rate.Ticks, s.Rate.Seconds, s.Seat, each(s.Items, item), point(s.Camera.Center), point(s.Camera.Size),
		each(s.Effects, func(e *Effect) any {
			return []any{item(e.Item), e.Born, e.Life.Milliseconds(), e.Fade.Milliseconds(), point(e.Drift), toSteps(e.Growth)}
		}),
		each(s.Sounds, func(s Sound) any { return []any{s.File, toSteps(s.Volume), point(s.At)} }),
		each(s.HUD, func(r Readout) any { return []any{r.Label, r.Text} }),
		each(s.Records, func(r Record) any {
			return []any{r.Kind, r.Key, r.Text, each(r.Numbers, func(n int64) any { return fmt.Sprint(n) })}
		}),
		each(s.Tiles, func(t *Tiles) any {
			return []any{t.width, t.height, t.cells, t.Layer, point(t.Origin), toSteps(t.CellSize),
				append([]Color{}, t.Palette...), append([]Color{}, t.Edges...), t.Parallax,
				toSteps(t.CellHeight), t.Tint, []bool{t.RepeatX, t.RepeatY, t.Leftward, t.Upward},
				each(t.Tileset, func(t Tile) any { return []any{animation(t.Animation), t.Flip, point(t.Size), point(t.Offset)} })}
		}),
		append([]string{}, s.Refusals...), s.Background,
		point(s.Camera.Bounds.Min), point(s.Camera.Bounds.Max), point(s.Camera.Offset), s.PixelArt,
	}
}

func each[T any](list []T, f func(T) any) []any {
	results := []any{}
	for _, x := range list {
		results = append(results, f(x))
	}
	return results
}
