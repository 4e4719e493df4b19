package view

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/sim"
)

// A rig is a small simulation with a stage on it.
type rig struct {
	tb       testing.TB
	sim      *sim.Simulation
	grid     *ecs.Grid[uint16]
	entities []ecs.Entity
	runner   sim.Runner
	stage    *Stage
}

type order struct{ Wrong bool }

func newRig(tb testing.TB) *rig {
	s := sim.New(1)
	s.SetSeats(2)
	r := &rig{tb: tb, sim: s, grid: ecs.RegisterGrid[uint16](s.World, "ground", 40, 30)}
	sim.RegisterCommand(s, sim.CommandKind[order]{
		Name: "order",
		Validate: func(_ *sim.Step, _ sim.Seat, o order) error {
			if o.Wrong {
				return errors.New("it is wrong")
			}
			return nil
		},
		Apply: func(*sim.Step, sim.Seat, order) {},
	})
	for range 12 {
		r.entities = append(r.entities, s.World.Spawn())
	}
	r.must(s.Start())
	r.runner = sim.Runner{Sim: s}
	return r
}

func (r *rig) must(err error) {
	r.tb.Helper()
	if err != nil {
		r.tb.Fatal(err)
	}
}

// show puts a view on the stage that is one function.
func (r *rig) show(viewpoint Viewpoint, describe func(*Frame)) *Scene {
	r.tb.Helper()
	var err error
	r.stage, err = NewStage(viewOf(describe), r.sim.Reader(), viewpoint)
	r.must(err)
	r.stage.Attach(&r.runner.Layers)
	return r.stage.Scene()
}

func viewOf(describe func(*Frame)) *View {
	return &View{New: func(sim.Reader, Viewpoint) func(*Frame) { return describe }}
}

func (r *rig) step(n int) {
	r.tb.Helper()
	for range n {
		_, err := r.runner.Step()
		r.must(err)
	}
}

func (r *rig) now() float64 { return float64(r.sim.Tick()) }

// chaos is a view that changes every kind of thing at random.
type chaos struct {
	*rand.Rand
	rig     *rig
	items   []Item
	records []Record
	layers  []*Tiles
}

func newChaos(tb testing.TB, seed uint64) *chaos {
	c := &chaos{Rand: rand.New(rand.NewPCG(seed, 7)), rig: newRig(tb)}
	ground := ecs.ReadGrid[uint16](c.rig.sim.Reader().World, "ground")
	c.layers = []*Tiles{GridTiles(ground, func(_ int, n uint16) uint16 { return n }), NewTiles(3, 5)}
	c.rig.show(Viewpoint{Seat: 1}, c.describe)
	return c
}

func (c *chaos) step() {
	for range c.IntN(1 << c.IntN(10)) {
		c.rig.grid.Set(c.IntN(1200), uint16(c.IntN(1<<c.IntN(17))))
	}
	c.rig.must(c.rig.sim.Queue().Command(c.rig.sim.Tick(), 1, order{c.IntN(5) == 0}))
	c.rig.step(1)
}

func (c *chaos) number() float64 {
	if c.IntN(30) == 0 {
		return []float64{math.NaN(), math.Inf(1), math.Inf(-1), 1e30, -1e-9}[c.IntN(5)]
	}
	return c.NormFloat64() * 100
}

func (c *chaos) point() Point { return XY(c.number(), c.number()) }
func (c *chaos) text() string { return []string{"", "a", "Łódź", "\xff<b>", "boom.wav"}[c.IntN(5)] }

func (c *chaos) region() Region {
	return []Region{{}, {c.Int32N(99), c.Int32N(99), 1 + c.Int32N(99), 1 + c.Int32N(99)}}[c.IntN(2)]
}

func (c *chaos) animation() *Animation {
	cels := make([]Cel, c.IntN(4))
	for i := range cels {
		cels[i] = Cel{c.text(), c.region(), time.Duration(c.IntN(3) * 5e7), c.point().Scale(float64(c.IntN(2))), c.point()}
	}
	if len(cels) == 0 {
		return nil
	}
	return []*Animation{NewAnimation(cels...), NewAnimation(cels...).Once()}[c.IntN(2)]
}

func (c *chaos) mutate(it *Item) {
	changes := []func(){
		func() { it.Entity = c.rig.entities[c.IntN(len(c.rig.entities))] },
		func() { it.Key = c.Uint32() >> c.IntN(33) },
		func() { it.Layer = int16(c.Uint32()) >> c.IntN(17) },
		func() { it.Shape, it.Space = Shape(c.IntN(int(shapeCount))), Space(c.IntN(int(spaceCount))) },
		func() { it.Align, it.Bold, it.Jump = Align(c.IntN(3)), c.IntN(2) == 0, c.IntN(2) == 0 },
		func() { it.At, it.Lag = c.point(), c.number() },
		func() { it.At.Y, it.Angle = c.number(), c.number() },
		func() { it.Radius, it.Size, it.Width = c.number(), c.point(), c.number() },
		func() { it.Points = []Point{c.point(), c.point(), c.point()}[:c.IntN(4)] },
		func() { it.Path = NewPath([]Waypoint{{c.point(), -3}, {c.point(), 4}, {c.point(), 40}}[:c.IntN(4)]...) },
		func() { it.Fill, it.Stroke = Color(c.Uint32()), Color(c.Uint32()) },
		func() { it.Text, it.Image = c.text(), c.text() },
		func() { it.Region, it.Flip, it.Parallax = c.region(), Flip(c.IntN(8)), c.point() },
		func() { it.Animation, it.Since = c.animation(), sim.Tick(c.IntN(2)*c.IntN(50)) },
	}
	for range c.IntN(4) {
		changes[c.IntN(len(changes))]()
	}
}

func (c *chaos) describe(f *Frame) {
	c.items = resized(c.items, max(len(c.items)+c.IntN(8)-3, 0))
	c.Shuffle(len(c.items), func(i, j int) { c.items[i], c.items[j] = c.items[j], c.items[i] })
	for i := range c.items[:len(c.items)/3] {
		c.mutate(&c.items[i])
	}
	f.Show(c.items...)
	for range c.IntN(3) {
		effect := Effect{Life: time.Duration(c.IntN(3) * c.IntN(1e8)), Fade: time.Duration(c.IntN(1e8)), Drift: c.point(), Growth: c.number()}
		c.mutate(&effect.Item)
		f.Begin(effect)
		f.Play(Sound{c.text(), c.number(), c.point()})
		f.HUD(c.text(), c.IntN(2))
	}
	c.describeRecords(f)
	c.describeTiles(f)
	if c.IntN(3) == 0 {
		f.Camera, f.Background = Camera{Center: c.point(), Size: c.point()}, Color(c.Uint32())
	}
	if c.IntN(5) == 0 {
		f.Camera.Bounds, f.PixelArt = Area{c.point(), c.point()}, c.IntN(2) == 0
		f.Shake(c.number(), time.Second/10)
	}
}

func (c *chaos) describeRecords(f *Frame) {
	c.records = resized(c.records, c.IntN(6))
	for i := range c.records {
		r := &c.records[i]
		if c.IntN(3) == 0 {
			r.Kind, r.Key, r.Text = c.text(), c.Uint32()>>c.IntN(33), c.text()
			r.Numbers = resized(r.Numbers, c.IntN(maxNumbers+1))
		}
		if len(r.Numbers) > 0 {
			r.Numbers[c.IntN(len(r.Numbers))] = c.Int64() << 1 >> c.IntN(64)
		}
		f.Record(r.Kind, r.Key, r.Text, r.Numbers...)
	}
}

func (c *chaos) describeTiles(f *Frame) {
	for _, t := range c.layers {
		switch c.IntN(12) {
		case 0:
			continue
		case 1:
			t.Layer, t.Origin, t.CellSize = int16(c.IntN(3)-1), c.point(), c.number()
		case 2:
			t.Palette, t.Edges = resized(t.Palette, c.IntN(9)), resized(t.Edges, c.IntN(9))
		case 3:
			t.Tileset = append(resized(t.Tileset, c.IntN(4)), Tile{c.animation(), Flip(c.IntN(8)), c.point(), c.point()})[c.IntN(2):]
		case 4:
			t.Tiling = Tiling{c.number(), Color(c.Uint32()), c.IntN(2) == 0, c.IntN(2) == 0, c.IntN(2) == 0, c.IntN(2) == 0}
			t.Parallax = c.point().Scale(0.01)
		}
		for _, colors := range [][]Color{t.Palette, t.Edges} {
			if len(colors) > 0 {
				colors[c.IntN(len(colors))] = Color(c.Uint32())
			}
		}
		f.ShowTiles(t)
	}
	c.layers[1].Set(c.IntN(15), uint16(c.IntN(3)))
}
