package view

import (
	"io/fs"
	"slices"
	"strconv"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/sim"
)

// A View is how a game looks and sounds.
type View struct {
	// New looks up what the view reads, and returns the function that describes
	// the scene after a tick. It is called again after a seek, so whatever that
	// function remembers starts afresh. Tools may skip ticks.
	New func(r sim.Reader, viewpoint Viewpoint) func(*Frame)
	// Backdrop, if not nil, makes layers of tiles that never change, such as the
	// ground of a map. Every scene has them. They outlast a seek, so they are
	// made and sent only once; they must depend only on assets and options.
	Backdrop func(r sim.Reader) []*Tiles
	// Result, if not nil, says how the match went for a viewpoint's seat, or with seat 0
	// for nobody in particular. It is asked at the end, and when a match is cut short.
	// The page's results, the debugger and the command line all show it.
	Result func(r sim.Reader, viewpoint Viewpoint) Result
	// Files holds the images and sounds. They are no part of any hash.
	Files fs.FS
}

// A Viewpoint says who is looking.
type Viewpoint struct {
	Seat sim.Seat // 0 is a spectator's
	// Guests are the seats of further players who share the screen with Seat's.
	Guests []sim.Seat
	Names  []string // the players' display names, from seat 1
	// Predicted is set by a client that rolls back; see [Frame.Predicted]. With
	// it, a restore is taken for a rollback and not for a seek.
	Predicted func(ecs.Entity) bool
	// Alias is set by a server that keeps secrets; see [Frame.Alias].
	Alias func(ecs.Entity) ecs.Entity
}

// Plays reports whether a seat is played at this screen, as Seat or by a guest.
func (v Viewpoint) Plays(seat sim.Seat) bool {
	return seat != 0 && seat == v.Seat || slices.Contains(v.Guests, seat)
}

// Name returns the display name of a seat's player, or one such as "Player 2".
func (v Viewpoint) Name(seat sim.Seat) string {
	if i := int(seat) - 1; i >= 0 && i < len(v.Names) && v.Names[i] != "" {
		return v.Names[i]
	}
	return "Player " + strconv.Itoa(int(seat))
}
