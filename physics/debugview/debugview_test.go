//go:build !js

package debugview_test

import (
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/physics"
	"github.com/isotick/isotick/physics/debugview"
	"github.com/isotick/isotick/render"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func at(x, y int) fixed.Vec2 { return fixed.Vec2{X: fixed.Int(x), Y: fixed.Int(y)} }

func show(s *sim.Simulation, ticks int) *view.Scene {
	if err := s.Start(); err != nil {
		panic(err)
	}
	if err := s.Advance(ticks); err != nil {
		panic(err)
	}
	v := debugview.New(debugview.Config{YUp: true, Camera: view.Camera{Center: view.XY(0, 8), Size: view.XY(32, 18)}})
	return must(view.NewStage(v, s.Reader(), view.Viewpoint{})).Scene()
}

func Example() {
	s := sim.New(1)
	space := must(physics.New(s, physics.Config{}))
	must(space.NewBody(physics.BodyDef{Position: at(3, 2)}, physics.Box(fixed.Int(1), fixed.Int(1))))
	for _, item := range show(s, 1).Items {
		fmt.Println(item.At, len(item.Points))
	}
	// Output: {3 -2} 4
}

func TestItDrawsShapesContactsAndJoints(t *testing.T) {
	s, one, half := sim.New(1), fixed.Int(1), fixed.Ratio(1, 2)
	space := must(physics.New(s, physics.Config{Gravity: at(0, -10)}))
	ground := must(space.NewBody(physics.BodyDef{Motion: physics.Static}, physics.Chain(at(-15, 16), at(-15, 0), at(-2, 0), at(1, 2), at(5, 0), at(12, 0), at(15, 4), at(15, 16))...))
	must(space.NewBody(physics.BodyDef{Position: at(-12, 2)}, physics.Box(fixed.Int(4), fixed.Int(4))))
	shapes := []physics.Shape{physics.Box(one, one), physics.Circle(at(0, 0), half), physics.Capsule(at(0, 0), at(1, 0), half), physics.Polygon(at(0, 0), at(1, 0), at(0, 1))}
	for i := range 60 {
		must(space.NewBody(physics.BodyDef{Position: at(3+2*(i%5)+i/5%2, 4+2*(i/5)), Angle: fixed.Int(i)}, shapes[i%4]))
	}
	last := ground
	for i := range 5 {
		link := must(space.NewBody(physics.BodyDef{Position: at(-6+i, 15)}, physics.Capsule(at(0, 0), at(1, 0), fixed.Ratio(1, 5))))
		must(space.NewJoint(physics.JointDef{A: last, B: link, Anchor: at(-6+i, 15)}))
		last = link
	}
	picture := must(must(render.New(1280, 720, nil)).Draw(show(s, 200), 1))
	pixel := func(x, y float64) (r, g, b uint8) {
		c := picture.RGBAAt(int(640+40*x), int(360-40*(y-8)))
		return c.R, c.G, c.B
	}
	if r, _, b := pixel(-12, 2); r < 35 || b < r {
		t.Errorf("the sleeping box is not grey: %d red, %d blue", r, b)
	}
	if r, g, _ := pixel(-14, 0); r < 200 || g > 120 {
		t.Errorf("its contact is not red: %d red, %d green", r, g)
	}
	if r, g, _ := pixel(-6, 15); r > 120 || g < 200 {
		t.Errorf("the hinge is not cyan: %d red, %d green", r, g)
	}
	if dir := os.Getenv("ISOTICK_SCREENSHOTS"); dir != "" {
		file := must(os.Create(filepath.Join(dir, "physics-debug.png")))
		if err := png.Encode(file, picture); err != nil || file.Close() != nil {
			t.Errorf("writing %s: %v", file.Name(), err)
		}
	}
}
