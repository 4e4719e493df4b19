package physics

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/isotick/isotick/ecs"
)

// builds are 1.8 m tall, with their feet at the origin.
var builds = map[string]Shape{"capsule": Capsule(xy(0, 0.3), xy(0, 1.5), num(0.3)), "box": brick(0.6, 1.8).Moved(xy(0, 0.9), zero)}

// A hero is a character in a scene.
type hero struct {
	*scene
	e ecs.Entity
}

func (s *scene) hero(def CharacterDef, shapes ...Shape) hero {
	s.t.Helper()
	e, err := s.NewCharacter(def, shapes...)
	s.must(err)
	return hero{s, e}
}

func (h hero) state() *Character { return h.Characters.Get(h.e) }
func (h hero) at() reading       { return h.read(h.e) }

// walk returns for how many of the ticks it was in the air.
func (h hero) walk(speed float64, ticks int) (airborne float64) {
	for range ticks {
		h.must(h.state().Walk(num(speed)))
		if h.run(1); !h.state().OnGround() {
			airborne++
		}
	}
	return airborne
}

// eachBuild runs a test with a character that has been put down at the origin.
func eachBuild(t *testing.T, def CharacterDef, scenery func(*scene), test func(hero)) {
	for name, shape := range builds {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, sleepy)
			scenery(s)
			h := s.hero(def, shape)
			h.run(2)
			test(h)
		})
	}
}

const skin = characterSkin

func TestACharacterWalksOverFlushShapes(t *testing.T) {
	for floor, shapes := range floors {
		eachBuild(t, CharacterDef{StepHeight: num(-1)}, func(s *scene) { s.lay(shapes(), zero) }, func(h hero) {
			h.near("ticks in the air on "+floor, h.walk(5, 240)+h.walk(-60, 10), 0, 0)
			h.near("x", h.at().x, 10, 1e-3)
			h.near("y", h.at().y, skin, 1e-4)
		})
	}
}

func TestACharacterJumpsAsTheClosedFormSays(t *testing.T) {
	eachBuild(t, CharacterDef{}, func(s *scene) { s.ground() }, func(h hero) {
		h.must(h.state().Jump(num(5)))
		h.near("ticks in the air", h.walk(2, 30), 30, 0)
		h.near("the apex", h.at().y, 1.25+skin, 1e-4)
		h.near("more ticks in the air", h.walk(2, 60), 29.5, 0.5)
		h.near("x", h.at().x, 3, 1e-3)
		if ground, normal := h.state().Ground(); ground.Body.IsZero() || normal != xy(0, 1) || h.state().Velocity().Y != zero {
			t.Errorf("it stands on %v with normal %v and velocity %v", ground, normal, h.state().Velocity())
		}
	})
}

func TestWallsAndCeilingsStopACharacter(t *testing.T) {
	var wall ecs.Entity
	eachBuild(t, CharacterDef{}, func(s *scene) {
		s.ground()
		s.add(fixedAt(0, 2.5), Segment(xy(-9, 0), xy(9, 0)))
		wall = s.add(fixedAt(3, 0), Segment(xy(0, 0), xy(0, 1)), Segment(xy(0, 1), xy(0, 2)), Segment(xy(0, 2), xy(0, 3)))
	}, func(h hero) {
		h.walk(300, 5)
		h.near("x", h.at().x, 2.7-skin, 1e-4)
		touched := false
		for part, normal := range h.state().Touched() {
			touched = touched || part.Body == wall && normal == xy(-1, 0)
		}
		if !touched || h.state().Velocity().X != zero {
			t.Errorf("it touched the wall: %v, and has velocity %v", touched, h.state().Velocity())
		}
		h.must(h.state().Jump(num(9)))
		h.walk(5, 5)
		h.near("the height under the ceiling", h.at().y, 0.7, 0.01)
		h.walk(5, 30)
		h.near("the height after sliding down the wall", h.at().y, skin, 1e-4)
	})
}

func TestACharacterClimbsOnlySlopesWithinItsLimit(t *testing.T) {
	for _, degrees := range []float64{5, 30, 45, 55, 80} {
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		eachBuild(t, CharacterDef{}, func(s *scene) {
			s.ground()
			s.add(fixedAt(1, 0), Polygon(xy(0, 0), xy(30*cos, 0), xy(30*cos, 30*sin)))
		}, func(h hero) {
			h.near("ticks in the air", h.walk(4, 60), 0, 0)
			if degrees > 50 {
				h.near(fmt.Sprint("the height at ", degrees, "°"), h.at().y, skin, 1e-3)
				h.must(h.state().Jump(num(5)))
				h.walk(4, 200)
				h.near("the height after a jump at it", h.at().y, skin, 1e-3)
				return
			}
			before := h.at()
			h.walk(4, 60)
			h.near(fmt.Sprint("the rise in a second at ", degrees, "°"), h.at().y-before.y, 4*sin, 1e-3)
			before = h.at()
			h.walk(0, 60)
			h.near("the creep while it stands", math.Hypot(h.at().x-before.x, h.at().y-before.y), 0, 1e-4)
			h.near("ticks in the air on the way down", h.walk(-12, 60), 0, 0)
		})
	}
}

func TestACharacterTakesStairsBothWays(t *testing.T) {
	for _, speed := range []float64{0.5, 3, 10} {
		for _, rise := range []float64{0.05, 0.2, 0.34, 0.4} {
			eachBuild(t, CharacterDef{}, func(s *scene) {
				s.ground()
				for i := range 5 {
					s.add(fixedAt(21+0.5*float64(i), (float64(i)+0.5)*rise), brick(40, rise))
				}
			}, func(h hero) {
				what, ticks := fmt.Sprintf("on steps of %v m at %v m/s, ", rise, speed), int(360/speed)
				h.near(what+"ticks in the air", h.walk(speed, ticks), 0, 0)
				if rise > 1.8/5 {
					h.near(what+"the height", h.at().y, skin, 1e-3)
					return
				}
				h.near(what+"the height", h.at().y, 5*rise+skin, 1e-3)
				h.near(what+"ticks in the air on the way down", h.walk(-speed, ticks+10), 0, 0)
				h.near(what+"the height at the foot", h.at().y, skin, 1e-3)
			})
		}
	}
}

func TestACharacterFallsOffALedge(t *testing.T) {
	eachBuild(t, CharacterDef{}, func(s *scene) { s.add(fixedAt(0, -1), brick(2, 2)); s.add(fixedAt(0, -6), brick(40, 2)) }, func(h hero) {
		h.near("ticks in the air", h.walk(3, 120), 59, 3)
		h.near("y", h.at().y, skin-5, 1e-3)
	})
}

func TestACharacterRidesWhatItStandsOn(t *testing.T) {
	for _, v := range [][2]float64{{3, 0}, {0, 4}, {-2, -8}, {40, 25}} {
		var platform ecs.Entity
		eachBuild(t, CharacterDef{}, func(s *scene) { platform = s.add(going(Kinematic, 0, -0.1, 0, 0), brick(6, 0.2)) }, func(h hero) {
			h.must(h.Bodies.Get(platform).SetVelocity(xy(v[0], v[1]), zero))
			h.near("ticks in the air", h.walk(1, 60), 0, 0)
			h.near("x", h.at().x, v[0]+1, 1e-3)
			h.near("y", h.at().y, v[1]+skin, 1e-3)
			h.must(h.state().Walk(zero))
			h.must(h.state().Jump(num(3)))
			h.run(60)
			h.near("x after a jump", h.at().x-h.read(platform).x, 1, 1e-3)
		})
	}
	belt := brick(20, 2)
	belt.Conveyor = num(2)
	eachBuild(t, CharacterDef{}, func(s *scene) { s.add(fixedAt(0, -1), belt) }, func(h hero) {
		before := h.at().x
		h.walk(0, 60)
		h.near("the way on a conveyor", h.at().x-before, 2, 1e-3)
	})
}

func TestAMovingWallPushesACharacterButNotThroughScenery(t *testing.T) {
	for _, speed := range []float64{2, 100} {
		eachBuild(t, CharacterDef{}, func(s *scene) { s.ground(); s.add(fixedAt(9, 0), Segment(xy(0, 0), xy(0, 9))) }, func(h hero) {
			wall := h.add(going(Kinematic, -1, 1, speed, 0), brick(0.1, 3))
			h.walk(0, int(300/speed))
			h.near("its distance from the wall", h.at().x-h.read(wall).x, 0.35+skin, 1e-3)
			h.walk(0, int(600/speed))
			h.near("its place once the wall has passed", h.at().x, 8.4, 0.31)
		})
	}
}

func oneWay(s Shape) Shape {
	s.OneWay = xy(0, 1)
	return s
}

func TestACharacterJumpsOntoAndDropsThroughAOneWayPlatform(t *testing.T) {
	for _, platform := range []Shape{brick(4, 0.5).Moved(xy(0, -0.25), zero), Segment(xy(-2, 0), xy(2, 0))} {
		eachBuild(t, CharacterDef{}, func(s *scene) { s.ground(); s.add(fixedAt(0, 1.5), oneWay(platform)) }, func(h hero) {
			h.walk(6, 60)
			h.walk(-6, 60)
			h.near("x after walking through it", h.at().x, 0, 1e-3)
			for _, jump := range [][2]float64{{5, 0}, {7, 1.5}} {
				h.must(h.state().Jump(num(jump[0])))
				h.walk(0, 100)
				h.near("the height after a jump", h.at().y, jump[1]+skin, 1e-3)
			}
			h.state().DropThrough()
			h.walk(0, 60)
			h.near("the height after dropping", h.at().y, skin, 1e-3)
		})
	}
}

func TestACharacterPushesWhatIsLightEnough(t *testing.T) {
	for mass, want := range map[float64]float64{1: 6, 15: 6, 100: 0} {
		var crate ecs.Entity
		eachBuild(t, CharacterDef{}, func(s *scene) {
			s.ground()
			crate = s.add(BodyDef{Position: xy(0.81, 0.5), Asleep: true}, dense(brick(1, 1), mass))
		}, func(h hero) {
			h.walk(2, 180)
			h.near(fmt.Sprint("the way of ", mass, " kg"), h.read(crate).x-0.81, want, 0.7)
			h.near("the crate's angle", h.read(crate).angle, 0, 0.01)
			h.near("the distance between them", h.read(crate).x-h.at().x, 0.8+skin, 0.02)
		})
	}
}

func TestACharacterIsSensedAndBearsWhatFallsOnIt(t *testing.T) {
	zone := brick(0.02, 5)
	zone.Sensor = true
	s := newScene(t, sleepy)
	s.ground()
	s.add(fixedAt(5, 0), zone)
	h, crate, began := s.hero(CharacterDef{}, builds["box"]), s.add(at(0, 4), brick(0.5, 0.5)), 0
	h.walk(0, 100)
	s.near("the crate's height", s.read(crate).y, 2.05, 0.01)
	for range 3 {
		h.walk(200, 1)
		began += len(s.Began.All())
	}
	h.walk(0, 100)
	s.near("events", float64(began), 1, 0)
	s.near("the crate's height once it has left", s.read(crate).y, 0.25, 0.01)
}

func TestACharacterSeenFromAboveSlidesAlongWallsAndStaysInItsRoom(t *testing.T) {
	for _, shape := range []Shape{ball(0.4), brick(0.8, 0.8)} {
		s, random := newScene(t, Config{}), seeded(41)
		s.tiles(-9, 9, 1, true)
		s.add(fixedAt(0, 0), Chain(xy(9, 0), xy(-5, 4), xy(-6, 2), xy(-9, 9), xy(-9, 0))...)
		h := s.hero(CharacterDef{Position: xy(-8, 1)}, shape)
		for range 60 {
			s.must(h.state().SetVelocity(xy(3, -3)))
			s.run(1)
		}
		s.near("x", h.at().x, -5, 1e-3)
		s.near("y", h.at().y, 0.4+skin, 1e-4)
		for range 600 {
			s.must(h.state().SetVelocity(xy(between(random, -90, 90), between(random, -90, 90))))
			s.run(1)
			if found, _ := s.Overlaps(nil, shape.Moved(s.Bodies.Get(h.e).Position(), zero)); len(found) != 1 || h.at().y < 0 || h.at().y > 9 || h.state().OnGround() {
				t.Fatalf("at %+v it overlaps %v", h.at(), found)
			}
		}
	}
}

func TestACharacterThatIsPlacedInSceneryComesOut(t *testing.T) {
	random := seeded(42)
	for name, shape := range builds {
		for range 30 {
			s := newScene(t, earth)
			for i := range 24 {
				s.add(fixedAt(float64(i%8)-3.5, -0.5-float64(i/8)), brick(1, 1))
			}
			x := between(random, -1, 1)
			h := s.hero(CharacterDef{Position: xy(x, between(random, -2.5, -0.95))}, shape)
			h.walk(0, 3)
			s.near("a "+name+"'s height", h.at().y, skin, 1e-4)
			s.near("its place", h.at().x, x, 1e-6)
		}
	}
}

func TestACharactersBodyRefusesAVelocity(t *testing.T) {
	h := newScene(t, earth).hero(CharacterDef{}, ball(1))
	if err := h.Bodies.Get(h.e).SetVelocity(xy(1, 0), zero); err == nil || !strings.Contains(err.Error(), "Space.Characters") {
		t.Errorf("it gave %v", err)
	}
}

func TestACharacterThatRunsWildStaysOutOfTheTilesOfItsLevel(t *testing.T) {
	const size = 14
	tiles := []Shape{
		brick(1, 1), brick(1, 1), Polygon(xy(-0.5, -0.5), xy(0.5, -0.5), xy(0.5, 0.5)), Polygon(xy(-0.5, -0.5), xy(0.5, -0.5), xy(-0.5, 0)),
		Polygon(xy(-0.5, 0.5), xy(0.5, 0.5), xy(0, -0.5)), ball(0.5), Segment(xy(-0.5, 0.5), xy(0.5, 0.5)),
	}
	random := seeded(44)
	for i := range 24 {
		s, shape := newScene(t, Config{Gravity: xy(0, -30)}), []Shape{builds["capsule"], builds["box"], ball(0.4)}[i%3]
		s.add(fixedAt(0, 0), Chain(xy(-0.5, -0.5), xy(size, -0.5), xy(size, size+3), xy(-0.5, size+3), xy(-0.5, -0.5))...)
		for cell := range size * size {
			if random.IntN(7) == 0 {
				s.add(fixedAt(float64(cell%size), float64(cell/size)), tiles[random.IntN(len(tiles))])
			}
		}
		h, speed, went := s.hero(CharacterDef{Position: xy(size/2, size+0.5)}, shape), 0.0, 0.0
		for tick := range 600 {
			if tick%20 == 0 {
				speed = between(random, -1, 1) * []float64{5, 15, 100}[random.IntN(3)]
			}
			if random.IntN(30) == 0 {
				s.must(h.state().Jump(num(between(random, 5, 40))))
			}
			before := h.at()
			h.walk(speed, 1)
			went += math.Hypot(h.at().x-before.x, h.at().y-before.y)
			if found, _ := s.Overlaps(nil, shape.Moved(s.Bodies.Get(h.e).Position(), zero)); len(found) != 1 || h.at().y < -1 || math.Abs(h.at().x-size/2) > size/2+1 {
				t.Fatalf("in level %d it went from %+v to %+v, and overlaps %v", i, before, h.at(), found)
			}
		}
		if went < 10 {
			t.Errorf("in level %d it went only %.1f m, to %+v", i, went, h.at())
		}
	}
}
