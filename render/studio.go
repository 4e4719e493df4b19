package render

import (
	"cmp"
	"image"
	"math"

	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

const defaultWidth = 1280

// A Framing says what a picture shows. Its zero value is a spectator's view through
// the game's own camera, 1,280 pixels wide.
type Framing struct {
	view.Viewpoint
	// Size is in pixels. A height of zero follows from the width and the camera.
	Size image.Point
	// Camera, unless it is zero, takes the place of the game's.
	Camera view.Camera
}

// A Studio draws a simulation through its game's view.
type Studio struct {
	// Stage describes the simulation. Attach it to a runner's layers to follow the ticks.
	Stage *view.Stage
	Size  image.Point

	renderer *Renderer
}

// NewStudio starts a view of a simulation.
func NewStudio(v *view.View, r sim.Reader, framing Framing) (*Studio, error) {
	stage, err := view.NewStage(v, r, framing.Viewpoint)
	if err != nil {
		return nil, err
	}
	size := image.Pt(cmp.Or(framing.Size.X, defaultWidth), framing.Size.Y)
	if size.Y == 0 {
		size.Y = heightFor(size.X, stage.Scene().Camera)
	}
	renderer, err := New(size.X, size.Y, v.Files)
	if err != nil {
		return nil, err
	}
	renderer.Camera = framing.Camera
	return &Studio{stage, size, renderer}, nil
}

// heightFor returns an even height in the camera's shape, within reason.
func heightFor(width int, camera view.Camera) int {
	shape := 1.0
	if camera.Size.X > 0 {
		shape = min(max(camera.Size.Y/camera.Size.X, 0.4), 1.5)
	}
	return min(max(2*int(math.Round(float64(width)*shape/2)), MinSide), MaxSide)
}

// Draw draws the stage at a blend from 0, a tick ago, to 1, its own tick. The
// picture is good until the next call.
func (st *Studio) Draw(blend float64) (*image.RGBA, error) {
	return st.renderer.Draw(st.Stage.Scene(), blend)
}

// Shoot plays a take of a replay into a film, and returns how many frames that made.
// The player's simulation must be the studio's.
func (st *Studio) Shoot(player *replay.Player, take Take, film Film) (frames int, err error) {
	err = take.shoot(player, st.Stage, func(blend float64) error {
		picture, err := st.Draw(blend)
		if err != nil {
			return err
		}
		frames++
		return film.Add(picture)
	})
	return frames, err
}
