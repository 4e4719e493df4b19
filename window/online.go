//go:build !js

package window

import (
	"context"
	"errors"
	"io"
	"maps"
	"time"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/player"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/server"
	"github.com/isotick/isotick/sim"
)

const (
	// lobbyPatience is how long a frame may wait for the lobby's answer.
	lobbyPatience = 10 * time.Second
	// catchUpBudget is how long a client that is behind steps before it draws a frame.
	catchUpBudget = 12 * time.Millisecond
	// farBehind is the ticks beyond which it does not describe each of them.
	farBehind = 4
)

// join enters an online match.
func join(ctx context.Context, game *isotick.Game, config *Config) (_ *match, err error) {
	m := &match{game: game, config: config, people: []*person{{}}}
	dial := config.Dial
	dial.Games, dial.Spectate, dial.Client.Begin = []*isotick.Game{game}, config.Spectate, m.beginRun
	if dial.Name, dial.Guests = config.Names[0], nil; !config.Spectate {
		dial.Guests = config.Names[1:]
	}
	if m.conn, err = server.Dial(ctx, config.Link, dial); err != nil {
		return nil, err
	}
	info, err := m.conn.Info(ctx, 0)
	if err != nil {
		return nil, errors.Join(err, m.conn.Leave())
	}
	m.lobby.Store(&info)
	m.heardChat = info.Revision
	ctx, m.leave = context.WithCancel(ctx)
	go m.followLobby(ctx)
	return m, nil
}

func (m *match) followLobby(ctx context.Context) {
	for ctx.Err() == nil && m.lobby.Load().Result == nil {
		if info, err := m.conn.Info(ctx, m.lobby.Load().Revision); err == nil {
			m.lobby.Store(&info)
			continue
		}
		select { // the client says so if the server is gone
		case <-ctx.Done():
		case <-time.After(time.Second):
		}
	}
}

// beginRun shows and records a run. One after the first keeps the cameras and the keys that are down.
func (m *match) beginRun(run *netplay.Run) (err error) {
	if m.shown == nil {
		if err := m.seat(run.Sim, seatsOrSpectator(run.Seats)); err != nil {
			return err
		}
	}
	m.shown, m.confirmed = run.Sim, run.Confirmed
	for _, p := range m.people {
		if p.stage, err = player.NewStage(m.game.View, run, p.seat, func() bool { return m.behind > farBehind }); err != nil {
			return err
		}
	}
	run.End, err = m.record(func(to io.Writer) (*replay.Recorder, error) {
		header, err := run.Header()
		if err != nil {
			return nil, err
		}
		recorder, err := replay.NewRecorder(to, run.Confirmed, header)
		if err == nil {
			run.Layers.Record = append(run.Layers.Record, recorder.Record)
		}
		return recorder, err
	})
	if own := m.config.Dial.Client.Begin; err == nil && own != nil {
		return own(run)
	}
	return err
}

func seatsOrSpectator(seats []sim.Seat) []sim.Seat {
	if len(seats) == 0 {
		return []sim.Seat{0}
	}
	return seats
}

func (m *match) updateOnline() (frame sim.Frame, err error) {
	for start, more := time.Now(), true; more; more = err == nil && frame.Behind > 0 && time.Since(start) < catchUpBudget {
		frame, err = m.conn.Update()
		m.behind = frame.Behind
	}
	for _, p := range m.people {
		if p.stage != nil && p.stage.Skimming && err == nil && (frame.Behind == 0 || frame.Status == sim.Ended) { // no tick followed after all
			p.stage.Skimming = false
			err = p.stage.Refresh()
		}
	}
	scene := m.conn.Scene()
	if scene == nil || err != nil {
		return frame, err
	}
	if m.people[0].scene == nil { // only the server simulates, so one is set up here just for its types
		s, err := m.game.Reopen(sim.Config{Options: m.lobby.Load().Options})
		if err != nil { // an option may name a file of the server's
			s, err = m.game.Reopen(sim.Config{})
		}
		if err == nil {
			err = m.seat(s, seatsOrSpectator(m.conn.Seats()))
		}
		if err != nil {
			return frame, err
		}
	}
	for _, p := range m.people {
		p.scene = scene
	}
	return frame, nil
}

// send hands the client what a person has done. In a local match, the ticks ask for that.
func (m *match) send(p *person) error {
	if m.conn == nil || m.result != nil {
		return nil
	}
	err := p.controls.Send(
		func(input any) error { return m.conn.InputFor(p.seat, input) },
		func(command any) error { return m.conn.CommandFor(p.seat, command) })
	if errors.Is(err, netplay.ErrFinished) {
		return nil
	}
	return err
}

// hangUp ends the connection. The result of an authoritative match comes from the lobby.
func (m *match) hangUp(r *Result) error {
	defer m.leave()
	if m.people[0].scene == nil && !r.Finished && m.config.Dial.Token == "" { // so that the match can start without this player
		return m.conn.Leave()
	}
	for start := time.Now(); r.Finished && m.confirmed == nil && time.Since(start) < lobbyPatience; time.Sleep(10 * time.Millisecond) {
		if told := m.lobby.Load().Result; told != nil {
			r.Hash, m.figures = told.Hash, told.Figures
			maps.Copy(r.Statistics, told.Stats)
			break
		}
	}
	r.Token = m.conn.Token()
	return m.conn.Close()
}
