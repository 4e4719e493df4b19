// Package display is how Horde looks and sounds. It only reads the match.
package display

import (
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/games/horde/internal/state"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

//go:generate go run ./makeart

// View is Horde's view.
var View = &view.View{New: newDisplay, Result: result, Files: files}

// The layers, from the bottom.
const (
	groundLayer = iota
	markingLayer
	decalLayer
	underglowLayer
	bonusLayer
	creatureLayer
	iceLayer
	shotLayer
	effectLayer
	playerLayer
	labelLayer
	tintLayer
	panelLayer
)

// A display describes one viewpoint's scenes.
type display struct {
	*view.Frame // of the tick being described
	sim         sim.Reader
	viewpoint   view.Viewpoint
	ground      []view.Item
	positions   ecs.ComponentReader[fixed.Vec2]

	// These are read at the start of each frame.
	match state.Match
	// seconds drives animation. It is scaled time, so slow motion slows legs too.
	seconds float64
}

func newDisplay(r sim.Reader, viewpoint view.Viewpoint) func(*view.Frame) {
	d := &display{sim: r, viewpoint: viewpoint, ground: layGround(), positions: state.PositionKey.In(r.World)}
	return d.describe
}

func (d *display) describe(f *view.Frame) {
	first := d.Frame == nil
	d.Frame, d.match, d.seconds = f, state.MatchKey.In(d.sim.World).Get(), d.sim.Elapsed().Float64()
	f.Background = void
	d.aimCamera(first)
	f.Show(d.ground...)
	if first {
		d.restoreDecals()
	} else {
		d.beginDecals()
	}
	d.showBonuses()
	d.showCreatures()
	d.showPlayers()
	d.showShots()
	d.showBlasts()
	d.playCues()
	d.showPanels()
	d.writeRecords()
}
