package physics

import (
	"fmt"
	"math"
	"testing"

	"github.com/isotick/isotick/fixed"
)

// tiles lays square ones with their tops at y = 0, as bodies of their own or as one.
func (s *scene) tiles(from, to, size float64, separate bool) {
	var all []Shape
	for x := from; x < to; x += size {
		if separate {
			s.add(fixedAt(x+size/2, -size/2), brick(size, size))
		} else {
			all = append(all, brick(size, size).Moved(xy(x+size/2, -size/2), zero))
		}
	}
	s.add(fixedAt(0, 0), all...)
}

// floors each run from −3 to beyond 33 along the X axis of a body that is turned by some angle.
var floors = map[string]func() []Shape{
	"tiles":       func() []Shape { return pieces(1, func(a, b float64) Shape { return slab(a, b, 1) }) },
	"small tiles": func() []Shape { return pieces(0.25, func(a, b float64) Shape { return slab(a, b, 0.25) }) },
	"overlapping": func() []Shape { return pieces(0.9, func(a, b float64) Shape { return slab(a-0.3, b, 0.5) }) },
	"segments":    func() []Shape { return pieces(0.7, func(a, b float64) Shape { return Segment(xy(a, 0), xy(b, 0)) }) },
	"triangles": func() []Shape {
		return pieces(1, func(a, b float64) Shape { return Polygon(xy(a, 0), xy(b, 0), xy(a, -1)) })
	},
	"mixed": func() []Shape {
		return pieces(1, func(a, b float64) Shape {
			return []Shape{slab(a, b, 2), Segment(xy(a, 0), xy(b, 0)), Chain(xy(a, 0), xy(b, 0))[0]}[int(a+3)%3]
		})
	},
	"chain": func() []Shape {
		var points []fixed.Vec2
		for x := -3.0; x < 35; x++ {
			points = append(points, xy(x, 0))
		}
		return Chain(points...)
	},
}

func slab(left, right, depth float64) Shape {
	return brick(right-left, depth).Moved(xy((left+right)/2, -depth/2), zero)
}

func pieces(width float64, piece func(left, right float64) Shape) (all []Shape) {
	for x := -3.0; x < 34; x += width {
		all = append(all, piece(x, x+width))
	}
	return all
}

// lay makes each shape a static body of its own.
func (s *scene) lay(shapes []Shape, angle fixed.Num) {
	for _, shape := range shapes {
		s.add(BodyDef{Motion: Static, Angle: angle}, shape)
	}
}

// sliders all rest with their centres half a metre up.
var sliders = map[string]Shape{
	"box": brick(0.8, 1), "disc": ball(0.5), "capsule": Capsule(xy(0, -0.2), xy(0, 0.2), num(0.3)), "rounded box": brick(0.7, 0.9).Rounded(num(0.05)),
}

func TestNothingCatchesOnFlushShapes(t *testing.T) {
	for floor, shapes := range floors {
		for name, slider := range sliders {
			for i, speed := range []float64{1, 5, -5, 30, 120} {
				angle := num([]float64{0, 0, 0, 0.7, math.Pi / 2}[i])
				turn, start, ticks := fixed.NewRot(angle), 15-15*math.Copysign(1, speed), min(240, int(1200/math.Abs(speed)))
				s := newScene(t, Config{Gravity: turn.Apply(xy(0, -10))})
				s.lay(shapes(), angle)
				e := s.add(BodyDef{Position: turn.Apply(xy(start, 0.5)), Angle: angle, Velocity: turn.Apply(xy(speed, 0)), Upright: i%2 == 0 || name == "capsule"}, surfaced(slider, 0, 0))
				hop, hits := 0.0, 0
				for range ticks {
					s.run(1)
					hop, hits = max(hop, math.Abs(turn.Inverse().Apply(s.Bodies.Get(e).Center()).Y.Float64()-0.5)), hits+len(s.Hits.All())
				}
				what := fmt.Sprintf("for a %s on %s at %v m/s, the ", name, floor, speed)
				s.near(what+"distance", turn.Inverse().Apply(s.Bodies.Get(e).Center()).X.Float64()-start, speed*float64(ticks)/60, 0.01)
				s.near(what+"hop", hop, 0, 0.001)
				s.near(what+"number of hits", float64(hits), 0, 0)
			}
		}
	}
}

func TestABouncyBallLeavesASeamAsItDoesAFace(t *testing.T) {
	random := seeded(21)
	for floor, shapes := range floors {
		for range 30 {
			s, vx, vy := newScene(t, weightless), between(random, -30, 30), between(random, 2, 30)
			s.lay(shapes(), zero)
			x := 15 + between(random, -0.02, 0.02)*float64(random.IntN(2)) // where it lands
			e := s.add(thrown(x-vx*0.11, 0.1+vy*0.11, vx, -vy), surfaced(ball(0.1), 0, 1))
			s.run(12)
			s.near("on "+floor+", vx", s.read(e).vx, vx, 0.01)
			s.near("on "+floor+", vy", s.read(e).vy, vy, 0.01)
		}
	}
}

func TestABoxSlidesFromAFloorOntoARamp(t *testing.T) {
	for _, slope := range []float64{0.02, 0.1, 0.4} {
		for name, slider := range sliders {
			s := newScene(t, earth)
			s.tiles(-3, 3, 1, true)
			s.add(fixedAt(2, 0), Polygon(xy(0, 0), xy(60, 0), xy(60, 60*slope)))
			e := s.add(BodyDef{Position: xy(0, 0.5), Velocity: xy(6, 0), Upright: true}, surfaced(slider, 0, 0))
			s.run(40)
			r := s.read(e)
			// Meeting the ramp takes the speed across it, and then energy is kept.
			s.near(fmt.Sprint("the energy of a ", name, " on a slope of ", slope), (r.vx*r.vx+r.vy*r.vy)/2+10*(r.y-0.5), 18/(1+slope*slope), 0.1)
		}
	}
}

func TestARealStepStillStopsABox(t *testing.T) {
	s := newScene(t, earth)
	s.tiles(-3, 9, 1, true)
	s.add(fixedAt(3.5, -0.49), brick(1, 1))
	e := s.add(BodyDef{Position: xy(0, 0.5), Velocity: xy(5, 0), Upright: true}, surfaced(brick(1, 1), 0, 0))
	s.run(60)
	s.near("x", s.read(e).x, 2.5, 0.01)
}

func TestACastSlidesAlongFlushShapesAndIsStoppedByThem(t *testing.T) {
	for floor, shapes := range floors {
		s := newScene(t, earth)
		s.lay(shapes(), zero)
		wall := s.add(fixedAt(25.5, 1), brick(1, 2))
		for name, slider := range sliders {
			for _, sunk := range []float64{0, 3e-4, 0.004, -2e-5} {
				for _, x := range []float64{0, 0.37, 0.6} {
					what, shape := fmt.Sprintf("a %s sunk by %v at %v on %s", name, sunk, x, floor), slider.Moved(xy(x, 0.5-sunk), zero)
					for _, by := range []fixed.Vec2{xy(20, 0), xy(-2, 0), xy(3, 0.01), xy(0, 1)} {
						if hit, err := s.CastShape(shape, by); err != nil || !hit.Body.IsZero() {
							t.Fatalf("%s, cast by %v, gave %+v, %v", what, by, hit, err)
						}
					}
					if hit, _ := s.CastShape(shape, xy(30, 0)); hit.Body != wall || hit.Normal != xy(-1, 0) {
						t.Fatalf("%s, cast at a wall, gave %+v", what, hit)
					}
					for _, by := range []fixed.Vec2{xy(0, -1), xy(5, -1)} {
						if hit, _ := s.CastShape(shape, by); hit.Body.IsZero() || hit.Share != zero || hit.Normal.Distance(xy(0, 1)).Float64() > 1e-4 {
							t.Fatalf("%s, cast by %v, gave %+v", what, by, hit)
						}
					}
				}
			}
		}
		for _, from := range []fixed.Vec2{xy(4, 1), xy(3, 1), xy(7, 0.5)} { // at a seam
			if hit, _ := s.CastRay(from, xy(4, 0).Sub(from).Scale(num(2)), Filter{}); hit.Normal != xy(0, 1) || hit.Point.Distance(xy(4, 0)).Float64() > 1e-3 {
				t.Errorf("a ray from %v on %s gave %+v", from, floor, hit)
			}
		}
	}
}
