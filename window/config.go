//go:build !js

package window

import (
	"io"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/server"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

// A Config says what to play, and how. With the zero Config, one player plays a new
// match against the autopilot.
type Config struct {
	// Match has the seed and the options of a local match. Seed 0 is a new one each time.
	Match sim.Config
	// Resume, if not nil, is the first local match, as Game.Resume returns it.
	Resume *isotick.Session
	// Link, if not empty, is the invite link of an online match to join instead.
	Link string
	// Dial has the further settings for that. The window sets its games, names and Spectate.
	Dial server.DialConfig

	// Names has a name, which may be empty, for each player at this machine. The default is one.
	Names []string
	// Keyboards gives keys to the second player and those after. Each map leads from a key
	// that is pressed to the one that it stands for in the game's key map. By default the
	// second player has the arrows and the keys beside them, and the others need gamepads.
	Keyboards []map[string]string
	// Spectate takes no seat. In a local match, the autopilot then plays them all.
	Spectate bool

	// Title is the game's name by default, and the size is 1280 by 720.
	Title         string
	Width, Height int
	Fullscreen    bool
	Mute          bool

	// Draw, if not nil, is called in place of [Window.Draw]. Call that first to draw on
	// top of the view. A game that has this needs no view.
	Draw func(w *Window, screen *ebiten.Image)
	// Record, if not nil, creates the file for a replay. An authoritative match has none.
	Record func(game string) (io.WriteCloser, error)
	// OnEnd, if not nil, hears of each match that ends or is left.
	OnEnd func(Result)
}

// A Result says how a match ended.
type Result struct {
	Game string   `json:"game"`
	Tick sim.Tick `json:"ticks"`
	// Finished is false if the player left before the end, or if the match failed.
	Finished bool `json:"finished"`
	// Player is how it went for the first player, if the view tells.
	Player *view.Result `json:"result,omitempty"`
	// An authoritative match has these only once it is finished.
	Hash       ecs.Hash          `json:"hash"`
	Statistics map[string]string `json:"stats"`
	// Token leads back to the seats of an online match; see server.DialConfig.
	Token string `json:"-"`
	Err   error  `json:"-"`
}
