package physics

import (
	"encoding/json"
	"math"
	"os"
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/tests/refdata"
)

// figures are what Box2D gave for one scene.
type figures map[string]any

func (f figures) of(name string) float64 { return f[name].(float64) }

func (s *scene) within(share float64, f figures, name string, got float64) {
	s.t.Helper()
	s.t.Logf("%s: %.6g, Box2D %.6g", name, got, f.of(name))
	s.near(name, got, f.of(name), share*math.Abs(f.of(name)))
}

var referenceScenes = map[string]func(*testing.T, figures){
	"projectile": func(t *testing.T, f figures) {
		s := newScene(t, earth)
		e := s.add(thrown(0, 0, 10, 10), ball(0.5))
		s.run(60)
		r := s.read(e)
		for name, got := range map[string]float64{"x": r.x, "y": r.y, "vx": r.vx, "vy": r.vy} {
			s.near(name, got, f.of(name), 1e-3)
		}
	},
	"bounce": func(t *testing.T, f figures) {
		s := newScene(t, earth)
		s.ground()
		e := s.add(at(0, 10.5), surfaced(ball(0.5), 0.6, 0.5))
		var apexes []float64
		for range 600 {
			before := s.read(e)
			if s.run(1); before.vy > 0 && s.read(e).vy <= 0 {
				apexes = append(apexes, max(before.y, s.read(e).y)-0.5)
			}
		}
		for i, want := range f["apex_heights"].([]any) {
			// Box2D loses a tick's fall at each bounce, which the closed form does not.
			s.near("an apex", apexes[i], want.(float64), 0.07)
			s.near("an apex", apexes[i], 10/math.Pow(4, float64(i+1)), 0.002)
		}
		s.within(1e-4, f, "rest_y", s.read(e).y)
	},
	"slide": func(t *testing.T, f figures) {
		s := newScene(t, earth)
		s.ground()
		e, steps := s.add(thrown(0, 0.5, 10, 0), brick(1, 1)), 0
		for ; steps < 300 && math.Abs(s.read(e).vx) >= 1e-3; steps++ {
			s.run(1)
		}
		s.run(300 - steps)
		s.within(0.01, f, "stop_step", float64(steps))
		s.within(0.01, f, "distance", s.read(e).x)
		s.within(1e-4, f, "rest_y", s.read(e).y)
	},
	"roll": func(t *testing.T, f figures) {
		s := newScene(t, earth)
		s.ground()
		e := s.add(thrown(0, 0.5, 6, 0), ball(0.5))
		s.run(120)
		s.within(0.01, f, "vx", s.read(e).vx)
		s.within(0.01, f, "omega", s.read(e).spin)
	},
	"incline_25": func(t *testing.T, _ figures) {
		s := newScene(t, earth)
		s.near("the slip", s.incline(25), 0, 0.005)
	},
	"incline_35": func(t *testing.T, f figures) {
		s := newScene(t, earth)
		s.within(0.03, f, "distance_down_slope", s.incline(35))
	},
	"pendulum_small": func(t *testing.T, f figures) { pendulum(t, f, 0.1, 0.002) },
	"pendulum_90deg": func(t *testing.T, f figures) { pendulum(t, f, math.Pi/2, 0.005) },
	"elastic": func(t *testing.T, f figures) {
		s := newScene(t, weightless)
		a, b := s.add(thrown(-2, 0, 5, 0), surfaced(ball(0.5), 0, 1)), s.add(at(0, 0), dense(surfaced(ball(0.5), 0, 1), 3))
		s.run(60)
		s.within(0.005, f, "va", s.read(a).vx)
		s.within(0.005, f, "vb", s.read(b).vx)
	},
	"tunnel": func(t *testing.T, f figures) {
		s := newScene(t, weightless)
		s.add(fixedAt(10, 0), brick(0.1, 10))
		e := s.add(thrown(0, 0, 200, 0), ball(0.1))
		s.run(60)
		s.near("x", s.read(e).x, f.of("x"), 0.02)
		s.near("vx", s.read(e).vx, f.of("vx"), 0.02)
	},
	"stack_10": func(t *testing.T, f figures) {
		settle(t, f, 0.01, 0.05, func(s *scene) (top ecs.Entity) {
			for i := range 10 {
				top = s.add(at(0, float64(i)+0.5), brick(1, 1))
			}
			return top
		})
	},
	"mass_ratio_100": func(t *testing.T, f figures) {
		settle(t, f, 0.01, 0.07, func(s *scene) ecs.Entity {
			s.add(at(0, 0.5), brick(1, 1))
			return s.add(at(0, 1.5), dense(brick(1, 1), 100))
		})
	},
	"pyramid_20": func(t *testing.T, f figures) {
		long(t)
		s := settle(t, f, 0.01, 0.05, func(s *scene) ecs.Entity { return s.pyramid(20) })
		for _, row := range s.everyBody.All() {
			s.near("a speed", row.Get().Velocity().Length().Float64(), 0, 0.001)
		}
	},
	"pyramid_100": func(t *testing.T, f figures) {
		long(t)
		settle(t, f, 0.1, 1, func(s *scene) ecs.Entity { return s.pyramid(100) })
	},
}

func TestScenesMatchBox2D(t *testing.T) {
	data, err := os.ReadFile(refdata.Path(t, "physics/box2d_reference.json"))
	if err != nil {
		t.Fatal(err)
	}
	var reference struct {
		Scenes map[string]struct{ Box2D figures }
	}
	if err := json.Unmarshal(data, &reference); err != nil || len(reference.Scenes) != len(referenceScenes) {
		t.Fatalf("%d scenes, want %d: %v", len(reference.Scenes), len(referenceScenes), err)
	}
	for name, scene := range reference.Scenes {
		t.Run(name, func(t *testing.T) { referenceScenes[name](t, scene.Box2D) })
	}
}

func (s *scene) incline(degrees float64) (slip float64) {
	angle := degrees * math.Pi / 180
	sin, cos := math.Sincos(angle)
	s.add(BodyDef{Motion: Static, Angle: num(angle)}, brick(200, 2))
	e := s.add(BodyDef{Position: xy(-1.5*sin, 1.5*cos), Angle: num(angle)}, brick(1, 1))
	s.run(120)
	return -s.read(e).x*cos - s.read(e).y*sin
}

func pendulum(t *testing.T, f figures, angle, tolerance float64) {
	s := newScene(t, earth)
	e := s.add(at(2*math.Sin(angle), -2*math.Cos(angle)), ball(0.25))
	s.join(JointDef{A: s.add(fixedAt(0, 0)), B: e})
	var crossings []float64
	var stretch, swing float64
	for step := range 1200 {
		before := s.read(e)
		s.run(1)
		now := s.read(e)
		if before.x > 0 && now.x <= 0 {
			crossings = append(crossings, (float64(step)+before.x/(before.x-now.x))/60)
		}
		if stretch = max(stretch, math.Abs(math.Hypot(now.x, now.y)-2)); step >= 1000 {
			swing = max(swing, math.Abs(math.Atan2(now.x, -now.y)))
		}
	}
	s.within(tolerance, f, "first_period", crossings[1]-crossings[0])
	s.within(tolerance, f, "mean_period", (crossings[len(crossings)-1]-crossings[0])/float64(len(crossings)-1))
	s.within(tolerance, f, "max_angle_steps_1001_1200", swing)
	s.near("the error in length", stretch, 0, 0.005)
}

func settle(t *testing.T, f figures, dx, dy float64, build func(*scene) ecs.Entity) *scene {
	s := newScene(t, earth)
	s.ground()
	top := build(s)
	start := s.read(top)
	s.run(600)
	end := s.read(top)
	t.Logf("the top moved by (%.6f, %.6f), in Box2D by (%v, %v)", end.x-start.x, end.y-start.y, f["top_dx"], f["top_dy"])
	s.near("top_dx", end.x, start.x, dx)
	s.near("top_dy", end.y, start.y, dy)
	return s
}
