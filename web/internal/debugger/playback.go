//go:build !js

package debugger

import (
	"time"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
	"github.com/isotick/isotick/web/internal/host"
)

// updateBudget leaves the page's messages their turn at a speed that the game cannot keep.
const updateBudget = 12 * time.Millisecond

// blank stands in for a view that is missing or has failed.
var blank = &view.View{New: func(sim.Reader, view.Viewpoint) func(*view.Frame) { return func(*view.Frame) {} }}

func hasView(game *isotick.Game) bool { return game.View != nil && game.View != blank }

// A playback shows the past. It never goes beyond the keyframes, so no update
// takes long, and it pauses where a match would end.
type playback struct {
	*cursor
	session *session
	match   *host.Match
	wanted  *sim.Tick     // of a seek that waits for keyframes
	owed    time.Duration // since the latest tick
}

func newPlayback(s *session) (*playback, error) {
	c, err := s.history.newCursor()
	if err != nil {
		return nil, err
	}
	p := &playback{cursor: c, session: s}
	if game := s.history.game; !hasView(game) {
		err = p.stage(blank)
	} else if err = p.stage(game.View); err != nil {
		s.host.Send("problem", err.Error())
		err = p.stage(blank)
	}
	return p, err
}

// stage makes the match that shows the cursor in a view.
func (p *playback) stage(v *view.View) error {
	stage, err := view.NewStage(v, p.Sim.Reader(), view.Viewpoint{Seat: p.session.seat, Names: p.history.header.Names})
	if err == nil {
		p.match = &host.Match{Kind: "replay", Game: p.history.game, Sim: p.Sim, Stage: stage, Driver: p}
	}
	return err
}

// draw makes the scene. If the view fails, the state can still be looked at without it.
func (p *playback) draw() {
	if err := p.match.Stage.Refresh(); err != nil && p.stage(blank) == nil {
		p.session.host.Send("problem", err.Error())
		p.session.showPast()
	}
}

// arrive carries out the seek that is wanted, and reports whether none is left.
func (p *playback) arrive() bool {
	if p.wanted == nil {
		return true
	}
	tick := p.history.within(*p.wanted)
	if tick > p.history.progress().Reached {
		return false
	}
	p.wanted, p.owed = nil, 0
	if tick == p.Sim.Tick() && tick == p.match.Stage.Scene().Tick {
		return true
	}
	if err := p.seek(p.session.life, tick); err != nil {
		p.session.host.Send("problem", err.Error())
	}
	p.draw()
	return true
}

// Update plays the ticks that are due. Of several, it describes only the last in full.
func (p *playback) Update(elapsed time.Duration) (sim.Frame, error) {
	p.session.deliver()
	period, known := p.Sim.Rate().Duration(1)+1, p.history.progress() // rounded up
	if !p.arrive() || elapsed == 0 {
		return sim.Frame{Status: sim.Stalled, Blend: fixed.Int(1)}, nil
	}
	if p.Sim.Tick() >= known.End {
		return sim.Frame{Status: sim.Stalled}, p.reachEnd(known)
	}
	if err := p.refresh(); err != nil {
		return sim.Frame{}, err
	}
	p.owed += elapsed
	due := min(sim.Tick(p.owed/period), known.Reached-p.Sim.Tick())
	p.owed %= period // what cannot be played now is let go
	p.play(due)
	return sim.Frame{Status: sim.Ready, Blend: fixed.Ratio(int64(p.owed), int64(period))}, nil
}

func (p *playback) play(due sim.Tick) {
	for stage, began := p.match.Stage, time.Now(); due > 0 && stage == p.match.Stage; due-- {
		if tick := p.Sim.Tick(); p.step() != nil {
			p.wanted = &tick
			p.arrive()
			return
		}
		if time.Since(began) > updateBudget {
			due = 1
		}
		stage.Skimming = due > 1
		p.draw()
		stage.Skimming = false
	}
}

// reachEnd pauses, or goes on with the live match.
func (p *playback) reachEnd(known progress) error {
	s := p.session
	if s.live != nil && known.End == s.live.Sim.Tick() {
		_, err := s.resume(struct{}{})
		return err
	}
	s.pause()
	return nil
}

// Close ends the session, and with it a live match that stands still.
func (p *playback) Close() (*host.Recording, error) {
	if live := p.session.live; live != nil {
		return live.Driver.Close()
	}
	p.session.close()
	return nil, nil
}
