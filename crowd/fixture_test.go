package crowd_test

import (
	"math"
	"testing"

	"github.com/isotick/isotick/crowd"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/pathfind"
	"github.com/isotick/isotick/sim"
)

type Position struct{ fixed.Vec2 }

// A field is a simulation with walls and a crowd. Its helpers measure in cells.
type field struct {
	*sim.Simulation
	*crowd.Crowd
	t        testing.TB
	cellSize float64
	ground   *ecs.Grid[uint8] // a cell's weight, less one
	position *ecs.Component[Position]
	units    []ecs.Entity
}

const wall = 255

type layout struct{ width, height, rate, cellSize, fields int }

func newField(t testing.TB, l layout) *field {
	f := &field{t: t, cellSize: float64(max(l.cellSize, 1))}
	rules := &sim.Rules{Name: "field", Rate: sim.Rate{Ticks: uint32(l.rate), Seconds: 1}, Setup: func(s *sim.Simulation, _ sim.Config) error {
		f.ground, f.position = ecs.RegisterGrid[uint8](s.World, "ground", l.width, l.height), ecs.Register[Position](s.World, "position")
		grid, err := pathfind.Follow(f.ground, func(_ pathfind.Point, cell uint8) uint8 { return cell + 1 })
		if err == nil {
			f.Crowd, err = crowd.New(s, f.position, crowd.Config{Grid: grid, CellSize: fixed.Int(l.cellSize), Fields: l.fields})
		}
		return err
	}}
	var err error
	if f.Simulation, err = rules.New(sim.Config{Seed: 1}); err != nil {
		t.Fatal(err)
	}
	return f
}

func (f *field) num(x float64) fixed.Num {
	return fixed.Raw(int64(math.Round(x*1024) * f.cellSize * (1 << 22)))
}

func (f *field) xy(x, y float64) fixed.Vec2 { return fixed.Vec2{X: f.num(x), Y: f.num(y)} }

func (f *field) paint(left, top, width, height int, cell uint8) {
	for i := range width * height {
		if index, ok := f.ground.Index(left+i%width, top+i/width); ok {
			f.ground.Set(index, cell)
		}
	}
}

func (f *field) spawn(x, y, radius, speed float64) ecs.Entity {
	e := f.World.Spawn()
	f.position.Add(e, Position{f.xy(x, y)})
	f.Agents.Add(e, crowd.Agent{Radius: f.num(radius), Speed: f.num(speed)})
	f.units = append(f.units, e)
	return e
}

// block spawns a unit in the middle of each cell of a rectangle.
func (f *field) block(left, top, width, height int, radius, speed float64) (units []ecs.Entity) {
	for i := range width * height {
		units = append(units, f.spawn(float64(left+i%width)+0.5, float64(top+i/width)+0.5, radius, speed))
	}
	return units
}

func (f *field) at(e ecs.Entity) (x, y float64) {
	p, _ := f.position.Read(e)
	return p.X.Float64() / f.cellSize, p.Y.Float64() / f.cellSize
}

func (f *field) agent(e ecs.Entity) crowd.Agent {
	a, _ := f.Agents.Read(e)
	return a
}

func (f *field) radius(e ecs.Entity) float64 { return f.agent(e).Radius.Float64() / f.cellSize }

func (f *field) distance(e ecs.Entity, x, y float64) float64 {
	ex, ey := f.at(e)
	return math.Hypot(ex-x, ey-y)
}

func (f *field) step() {
	f.t.Helper()
	if err := f.Advance(1); err != nil {
		f.t.Fatal(err)
	}
}

func (f *field) moving() (n int) {
	for _, e := range f.units {
		if f.agent(e).Status() == crowd.Moving {
			n++
		}
	}
	return n
}

// walk steps until nobody is on the way, and returns the seconds that it took. It
// fails if that takes too long, or if anybody touches a wall.
func (f *field) walk(limit float64, each ...func()) float64 {
	f.t.Helper()
	seconds := 0.0
	for ; f.moving() > 0; seconds += f.Rate().DT().Float64() {
		if seconds > limit {
			f.t.Fatalf("%d of %d units are still on their way after %v s", f.moving(), len(f.units), limit)
		}
		f.step()
		f.checkWalls()
		for _, do := range each {
			do()
		}
	}
	return seconds
}

func (f *field) checkWalls() {
	f.t.Helper()
	for _, e := range f.units {
		x, y := f.at(e)
		for i := range 9 {
			column, row := math.Floor(x)+float64(i%3-1), math.Floor(y)+float64(i/3-1)
			if index, ok := f.ground.Index(int(column), int(row)); ok && f.ground.Get(index) != wall {
				continue
			}
			if gap := math.Hypot(max(column-x, x-column-1, 0), max(row-y, y-row-1, 0)); gap < min(f.radius(e), 0.49)*0.98 {
				f.t.Fatalf("unit %v at (%.3f, %.3f) is %.3f from the wall (%v, %v)", e, x, y, gap, column, row)
			}
		}
	}
}

// overlap returns how far the closest two units overlap, as a part of their clearance.
func (f *field) overlap() (worst float64) {
	discs := make([][3]float64, len(f.units))
	for i, e := range f.units {
		x, y := f.at(e)
		discs[i] = [3]float64{x, y, f.radius(e)}
		for _, d := range discs[:i] {
			if clearance := d[2] + discs[i][2]; math.Abs(d[0]-x) < clearance {
				worst = max(worst, 1-math.Hypot(d[0]-x, d[1]-y)/clearance)
			}
		}
	}
	return worst
}

// rest fails unless all come to a complete stop within some seconds, and stay so.
func (f *field) rest(limit float64) {
	f.t.Helper()
	dt, still := f.Rate().DT().Float64(), 0
	for seconds := 0.0; still < 20; seconds += dt {
		f.step()
		still++
		for _, e := range f.units {
			if v := f.agent(e).Velocity; v != (fixed.Vec2{}) {
				if still = 0; seconds > limit {
					f.t.Fatalf("unit %v still moves at %v after %v s", e, v, limit)
				}
			}
		}
	}
}

// newGap returns a field with 250 units on each side of a gap three wide, who are
// sent to the other side.
func newGap(t testing.TB, l layout, radius, speed float64) *field {
	l.width, l.height = 81, 41
	f := newField(t, l)
	f.paint(39, 0, 3, 19, wall)
	f.paint(39, 22, 3, 19, wall)
	f.Move(f.xy(68, 20.5), f.block(8, 8, 10, 25, radius, speed)...)
	f.Move(f.xy(13, 20.5), f.block(63, 8, 10, 25, radius, speed)...)
	return f
}
