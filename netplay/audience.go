package netplay

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

// This file is the relay's side of the authoritative mode. Its clients get a header
// without secrets and their own seat's scenes, and never a turn, a hash or a snapshot.

// A seatStage runs the game's view for one seat, while somebody watches it.
type seatStage struct {
	*view.Stage
	seat   sim.Seat
	layers sim.Layers
}

// A viewer is what a peer has been sent of its stage.
type viewer struct {
	stage   *seatStage
	encoder *view.Encoder
	shown   sim.Tick // of the latest scene, or -1
}

// prepareAudience sets the game up, since clients learn its types from the relay.
func (r *Relay) prepareAudience() (err error) {
	h := r.match.Header
	switch {
	case r.config.Referee == nil:
		return errors.New("an authoritative relay needs a referee")
	case r.config.View == nil:
		return fmt.Errorf("%s has no view, and in the authoritative mode that is all that its players get", h.Game)
	}
	if r.spare, err = h.Open(r.config.Referee); err != nil {
		return fmt.Errorf("the referee cannot play the match: %w", err)
	}
	var public bytes.Buffer
	_, err = replay.NewWriter(&public, &replay.Header{Game: h.Game, Version: h.Version, Rate: h.Rate, Options: h.Options, Input: h.Input, Commands: h.Commands})
	r.header, r.types = public.Bytes(), typesOf(r.spare, h)
	return err
}

// admitViewer begins to send a peer scenes, once the referee has the present state.
func (r *Relay) admitViewer(p *Peer) {
	if r.referee == nil || r.refereeIsBehind() {
		return
	}
	i := slices.IndexFunc(r.stages, func(s *seatStage) bool { return s.seat == p.seat })
	if i < 0 {
		reader := r.referee.sim.Reader()
		stage, err := view.NewStage(r.config.View, reader, view.Viewpoint{Seat: p.seat, Names: r.names, Alias: r.aliases.forSeat(p.seat, reader)})
		if err != nil {
			r.dismissReferee(err, r.released())
			return
		}
		i, r.stages = len(r.stages), append(r.stages, &seatStage{Stage: stage, seat: p.seat})
		stage.Attach(&r.stages[i].layers)
	}
	if p.seat != 0 { // whoever has seen a seat's view cannot hand the seat back and take another
		r.seat(p.seat).played = true
	}
	p.viewer = viewer{r.stages[i], view.NewEncoder(r.stages[i].Stage), -1}
	p.link.send(&proceed{})
	p.goLive(r.referee.sim.Tick(), r.agreed)
}

// refreshStages drops the stages that nobody watches, and shows the others a tick.
func (r *Relay) refreshStages(result *sim.TickResult) (err error) {
	r.stages = slices.DeleteFunc(r.stages, func(s *seatStage) bool {
		return !slices.ContainsFunc(r.peers, func(p *Peer) bool { return p.viewer.stage == s })
	})
	for _, s := range r.stages {
		err = errors.Join(err, s.layers.Apply(result))
	}
	return err
}

// sendScene sends what has changed in the peer's view. While the peer is slow to take
// scenes it gets none, and the next one has all that it missed.
func (p *Peer) sendScene() {
	r, v := p.relay, &p.viewer
	tick := v.stage.Scene().Tick
	if tick == v.shown || len(p.link.long) > 0 || v.shown-p.need > r.ticksIn(sceneWindow) {
		return
	}
	m := scene{tick: tick, update: v.encoder.Append(nil)}
	for _, n := range p.seats {
		m.commands = append(m.commands, r.seat(n).received-int64(len(r.seat(n).commands)))
	}
	for later := tick; later < r.history.end(); later++ {
		for _, c := range r.tick(later).Commands {
			if who := slices.Index(p.seats, c.Seat); who >= 0 {
				m.commands[who]--
			}
		}
	}
	switch v.shown = tick; {
	case len(m.update) > maxLongBytes:
		p.Refuse(fmt.Sprintf("a scene has over %d bytes, which is the limit", maxLongBytes))
	case len(m.update) > partBytes:
		p.link.sendLong(encode(&m))
	default:
		p.link.send(&m)
	}
}
