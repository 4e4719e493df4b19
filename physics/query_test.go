package physics

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/sim"
)

// Among discs, each query has a closed form.
func TestQueriesAgreeWithGeometry(t *testing.T) {
	type disc struct {
		e       ecs.Entity
		x, y, r float64
	}
	s, random := newScene(t, weightless), seeded(43)
	spread := func(n float64) float64 { return n * (2*random.Float64() - 1) }
	var discs []disc
	hits := 0
	for round := range 400 {
		d := disc{x: spread(40), y: spread(40), r: 0.3 * math.Exp(spread(3))}
		d.e = s.add(fixedAt(d.x, d.y), ball(d.r))
		if discs = append(discs, d); round%3 == 2 {
			i := random.IntN(len(discs))
			s.sim.World.Destroy(discs[i].e)
			discs = slices.Delete(discs, i, i+1)
		}
		x, y, dx, dy, r := spread(40), spread(40), spread(60), spread(60), float64(round%2)
		first, share := ecs.Entity{}, 1.0
		var inside []Part
		leaves := false // a disc that it rests in, which hides all that lies lower
		for _, d := range discs {
			a, b, c := dx*dx+dy*dy, dx*(x-d.x)+dy*(y-d.y), math.Pow(math.Hypot(x-d.x, y-d.y), 2)-(d.r+r)*(d.r+r)
			if at := (-b - math.Sqrt(b*b-a*c)) / a; at > 0 && at < share {
				first, share = d.e, at
			}
			// What it has sunk into by less than half its radius stops it at once, if it heads in.
			gap := math.Hypot(x-d.x, y-d.y) - d.r - r
			if rests := gap < 0 && gap > -r/2; rests && b < 0 && (share > 0 || d.e.Index() < first.Index()) {
				first, share = d.e, 0
			} else if rests {
				leaves = true
			}
			if math.Hypot(max(math.Abs(d.x-x)-5, 0), max(math.Abs(d.y-y)-2, 0)) < d.r {
				inside = append(inside, Part{Body: d.e})
			}
		}
		hit, err := s.CastRay(xy(x, y), xy(dx, dy), Filter{})
		if r > 0 {
			hit, err = s.CastShape(Circle(xy(x, y), num(r)), xy(dx, dy))
		}
		if s.must(err); hit.Body != first && !leaves {
			t.Fatalf("round %d: hit %+v, want %v at %v", round, hit, first, share)
		} else if !first.IsZero() && share > 0 && !leaves {
			hits++
			s.near("the share", hit.Share.Float64(), share, 1e-4)
			s.near("the point", hit.Point.Add(hit.Normal.Scale(num(r))).Distance(xy(x+share*dx, y+share*dy)).Float64(), 0, 5e-3)
		}
		found, err := s.Overlaps(nil, brick(10, 4).Moved(xy(x, y), zero))
		slices.SortFunc(inside, func(a, b Part) int { return int(a.Body.Index()) - int(b.Body.Index()) })
		if s.must(err); !slices.Equal(found, inside) {
			t.Fatalf("round %d: %v overlap, want %v", round, found, inside)
		}
	}
	if hits < 100 {
		t.Errorf("only %d casts hit", hits)
	}
}

func TestABoxIsCastAgainstACorner(t *testing.T) {
	s := newScene(t, weightless)
	diamond := s.add(BodyDef{Position: xy(9e5+5, 0.2), Angle: num(math.Pi / 4)}, brick(2, 2))
	hit, err := s.CastShape(brick(1, 1).Moved(xy(9e5, 0), zero), xy(10, 0))
	if s.must(err); hit.Body != diamond {
		t.Fatalf("it hit %+v", hit)
	}
	s.near("the share", hit.Share.Float64(), (4.5-math.Sqrt2)/10, 1e-5)
	s.near("the point", hit.Point.Distance(xy(9e5+5-math.Sqrt2, 0.2)).Float64(), 0, 1e-4)
	s.near("the normal", hit.Normal.X.Float64(), -1, 1e-6)
}

func TestABodyMadeInALoopIsFoundAtOnce(t *testing.T) {
	s := newScene(t, weightless)
	s.add(at(9, 9), ball(1))
	count := func() float64 {
		found, err := s.Overlaps(nil, ball(1))
		s.must(err)
		return float64(len(found))
	}
	for range s.everyBody.All() {
		s.add(at(0, 0), ball(1))
		s.near("bodies in the loop", count(), 1, 0)
	}
	s.near("bodies after it", count(), 1, 0)
}

func TestSystemsQuerySideBySide(t *testing.T) {
	s := &scene{sim: sim.New(1), t: t}
	s.Space, _ = New(s.sim, earth)
	var heights [2]float64
	for i := range heights {
		s.sim.AddSystem(sim.System{Name: fmt.Sprint("look", i), Priority: 1, Reads: []sim.Access{s.Bodies}, Run: func(*sim.Step) {
			hit, _ := s.CastRay(xy(0, 9), xy(0, -99), Filter{})
			heights[i] = hit.Point.Y.Float64()
		}})
	}
	s.sim.SetWorkers(2)
	s.must(s.sim.Start())
	e := s.add(at(0, 0), ball(1))
	s.run(60)
	for _, height := range heights {
		s.near("the top of the ball", height, s.read(e).y+1, 1e-4)
	}
}

// That is how a game walks a character into a wall, and along it.
func TestACastFromWhereTheLastStoppedIsStoppedAgain(t *testing.T) {
	for name, solid := range solids {
		s := newScene(t, weightless)
		wall, by := s.add(fixedAt(5, 0), brick(1, 40)), xy(7, 1)
		first, err := s.CastShape(solid, by)
		s.must(err)
		stopped := solid.Moved(by.Scale(first.Share), zero)
		again, err := s.CastShape(stopped, by)
		if s.must(err); again.Body != wall || again.Share != zero || again.Normal != xy(-1, 0) {
			t.Errorf("a %s cast again gave %+v", name, again)
		}
		for _, free := range []fixed.Vec2{xy(0, 3), xy(-1, 0)} {
			if hit, _ := s.CastShape(stopped, free); !hit.Body.IsZero() {
				t.Errorf("a %s cast by %v gave %+v", name, free, hit)
			}
		}
		if hit, _ := s.CastRay(first.Point, by, Filter{}); hit.Body != wall || hit.Share != zero {
			t.Errorf("a ray from the point that a %s hit gave %+v", name, hit)
		}
		if hit, _ := s.CastRay(first.Point.Add(xy(0.001, 0)), by, Filter{}); !hit.Body.IsZero() {
			t.Errorf("a ray from inside the wall gave %+v", hit)
		}
	}
}

// A box at rest sinks about this far into a floor.
func TestAShallowOverlapWithASegmentCounts(t *testing.T) {
	s := newScene(t, weightless)
	s.add(fixedAt(0, 0), Segment(xy(-5, 0), xy(5, 0)))
	box := brick(1, 1).Moved(xy(0, 0.4997), zero)
	found, err := s.Overlaps(nil, box)
	if s.must(err); len(found) != 1 {
		t.Errorf("it overlaps %v", found)
	}
	hit, err := s.CastShape(box, xy(0, 1))
	if s.must(err); !hit.Body.IsZero() {
		t.Errorf("a cast away from the floor gave %+v", hit)
	}
}
