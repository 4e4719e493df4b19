// Package game is Ledge with its art, keys and autopilot, for any front end to run.
package game

import (
	"embed"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/examples/ledge/rules"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/physics"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/tiled"
	"github.com/isotick/isotick/view"
)

//go:embed data
var files embed.FS

// Game is Ledge.
var Game = &isotick.Game{
	Rules: rules.Rules, Autopilot: newPilot, View: &view.View{New: newView, Files: files},
	Summary: "Race for gems, and jump on your rival to take some",
	Assets:  []isotick.Asset{{Name: "level", Option: rules.Level, Files: files, Read: tiled.Pack}},
	Keys: view.KeyMap{
		Sticks: []view.Stick{{Label: "Run, drop", X: "x", Y: "y", Reach: 100,
			Left: []string{"KeyA", "ArrowLeft"}, Down: []string{"KeyS", "ArrowDown"}, Right: []string{"KeyD", "ArrowRight"}}},
		Buttons: []view.Button{{Label: "Jump", Field: "jump", Keys: []string{"Space", "KeyW", "ArrowUp", "PadA"}}},
	},
}

// newPilot goes round a polygon that the level's designer drew, and jumps at each corner that is above it.
func newPilot(r sim.Reader, seat sim.Seat) isotick.Pilot {
	routes, space, heroes := tiled.In(r.World, "level").Objects("route"), physics.NewReader(r.World), rules.Heroes.In(r.World)
	if len(routes) < int(seat) {
		return nil
	}
	route, next, since, pressed, lag, walked := routes[seat-1].Outline(), 0, r.Tick(), r.Tick()-25, sim.Tick(0), [64]int64{}
	return func(c *isotick.Controls) {
		now := r.Tick()
		for e, hero := range heroes.All() {
			if hero.Seat != seat {
				continue
			}
			body, _ := space.Bodies.Get(e)
			me, _ := space.Character(e)
			if now-pressed < 25 && !hero.Held && hero.Dazed == 0 { // online, inputs take effect late, so it allows for the steps still to come
				lag = now - pressed
			}
			way := route[next].Sub(body.Position()).Sub(fixed.Vec2{X: fixed.Ratio(rules.RunSpeed*(walked[now%64]-walked[(now+64-lag)%64]), 100*60)})
			flight := fixed.Ratio((12*me.Velocity().Y.Round()+5*int64(lag))*int64(lag), 720) // how far a spring's throw goes in that time
			if way.Length().Less(fixed.Ratio(1, 2)) || !hero.Rising && way.X.Round() == 0 && way.Y.Sign() < 0 && flight.Less(way.Y) {
				next, since = (next+1)%len(route), now
			} else if me.OnGround() && (way.Y.Floor() < -4 || now-since > 240) { // it fell or is stuck, so it goes back
				next, since = (next+len(route)-1)%len(route), now
			}
			in := rules.Input{X: int8(min(max(way.X.MulInt(150).Round(), -100), 100)), Jump: now-pressed < 25}
			if waits := !in.Jump && !hero.Held && me.OnGround() && way.Y.Less(fixed.Ratio(-1, 4)); waits && c.Rand.IntN(40) == 0 {
				pressed, in.Jump = now, true
			} else if waits { // to give people a chance
				in.X = 0
			} else if me.OnGround() && way.Y.Floor() > 0 && way.X.Round() == 0 {
				in.Y = 100
			}
			walked[(now+1)%64] = walked[now%64] + int64(in.X)
			c.Input(in)
		}
	}
}
