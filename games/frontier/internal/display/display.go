// Package display is how a match of Frontier looks. One unit of the scene is
// one tile.
package display

import (
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/games/frontier/internal/terrain"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

// View shows a match.
var View = &view.View{
	New: func(r sim.Reader, viewpoint view.Viewpoint) func(*view.Frame) {
		return newDisplay(r, viewpoint).describe
	},
	Result:   result,
	Backdrop: func(r sim.Reader) []*view.Tiles { return []*view.Tiles{groundTiles(state.ReadMap(r.World))} },
}

// The layers, from the ground up.
const (
	groundLayer int16 = iota
	territoryLayer
	trackLayer
	trainLayer
	rangeLayer
	shipLayer
	structureLayer
	nameLayer
	blastLayer
	missileLayer
	markLayer
	panelLayer
)

type display struct {
	*state.Reader
	sim    sim.Reader
	viewer state.PlayerID // Nobody for a spectator
	size   view.Point     // of the map

	territory *view.Tiles
	sides     []side // by PlayerID
	atlas     atlas
	surveyed  sim.Tick // the period of the latest survey, from 1
	courses   courses
	news      news
	hash      ecs.Hash // of the state at tick hashed
	hashed    sim.Tick
	ranking   []*side // scratch

	// Of the frame being described.
	*view.Frame
	now   sim.Tick
	match state.Match
}

// A side is a player, with how the player is shown.
type side struct {
	state.Player
	name string
	colors
	labels []label // the roomiest first
	bond   string  // with the viewer, if any
	troops string  // as of the latest survey
}

func newDisplay(r sim.Reader, viewpoint view.Viewpoint) *display {
	d := &display{Reader: state.NewReader(r.World), sim: r, viewer: state.PlayerID(viewpoint.Seat)}
	m := state.ReadMap(r.World)
	d.size = view.XY(float64(m.Width), float64(m.Height))
	for _, p := range d.Players.All(d.Match.Get().Players) {
		d.sides = append(d.sides, side{Player: p, name: nameOf(&p, m, viewpoint), colors: colorsOf(&p)})
	}
	d.territory = d.territoryTiles()
	d.atlas, d.news = newAtlas(m), newNews(d)
	return d
}

func nameOf(p *state.Player, m *terrain.Map, viewpoint view.Viewpoint) string {
	if p.Kind == state.Human {
		return viewpoint.Name(sim.Seat(p.ID))
	}
	return state.Name(p, m)
}

func (d *display) describe(f *view.Frame) {
	d.Frame, d.now, d.match = f, d.sim.Tick(), d.Match.Get()
	if d.hearNews(); f.Skimming() {
		return
	}
	for id, p := range d.Players.All(d.match.Players) {
		d.sides[id].Player = p
	}
	f.Camera, f.Background = view.Camera{Center: d.size.Scale(0.5), Size: d.size}, deepWater
	d.markFriends()
	f.ShowTiles(d.territory)

	d.showNames()
	d.showSpawns()
	d.showStructures()
	d.showRailway()
	d.showShips()
	d.showMissiles()
	d.showAttacks()
	d.showNews()
	d.showStatus()
	d.showLeaders()
	d.showVictory()
	d.record()
	d.courses.sweep(d.now)
}

// middle returns the middle of a tile.
func middle(p state.Point) view.Point { return view.XY(float64(p.X)+0.5, float64(p.Y)+0.5) }
