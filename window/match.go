//go:build !js

package window

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"time"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/internal/guard"
	"github.com/isotick/isotick/player"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/server"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

// lastLook is how long the last scene shows before the result covers it.
const lastLook = 1200 * time.Millisecond

// A match is local or online.
type match struct {
	game   *isotick.Game
	config *Config
	people []*person // there is always one, who may be a spectator
	split  bool      // each has a part of the screen
	blend  float64
	// shown and confirmed differ under rollback. Both are nil where only the server simulates.
	shown, confirmed *sim.Simulation

	local          *player.Local
	closeRecording func() error

	conn      *server.Conn
	lobby     atomic.Pointer[server.MatchInfo]
	leave     context.CancelFunc // ends the questions to the lobby
	behind    int                // ticks
	heardChat int64              // the revision of the latest line that was shown

	began, ended time.Time
	result       *Result
	figures      []view.Figure // its statistics in the game's words
}

// A person is a player at this machine.
type person struct {
	seat     sim.Seat
	camera   player.Camera
	controls *player.Controls
	stage    *view.Stage
	scene    *view.Scene
}

// start begins a local match.
func start(game *isotick.Game, config *Config) (_ *match, err error) {
	defer guard.Catch(&err, "")
	session := config.Resume
	if config.Resume = nil; session == nil {
		setup := config.Match
		setup.Seed = cmp.Or(setup.Seed, uint64(rand.Uint32()))
		if session, err = game.Start(setup); err != nil {
			return nil, err
		}
	}
	s, seats := session.Sim, []sim.Seat{0}
	if !config.Spectate && s.Seats() > 0 {
		if len(config.Names) > s.Seats() {
			return nil, fmt.Errorf("%d players do not fit a match of %d seats", len(config.Names), s.Seats())
		}
		session.Names = append(session.Names, make([]string, max(len(config.Names)-len(session.Names), 0))...)
		seats = nil
		for i, name := range config.Names {
			seats, session.Names[i] = append(seats, sim.Seat(i+1)), cmp.Or(name, session.Names[i])
		}
	}
	m := &match{game: game, config: config, shown: s, confirmed: s}
	if err := m.seat(s, seats); err != nil {
		return nil, err
	}
	pilots, stages := map[sim.Seat]isotick.Pilot{}, []*view.Stage{}
	for _, p := range m.people {
		if p.stage, err = view.NewStage(game.View, s.Reader(), view.Viewpoint{Seat: p.seat, Names: session.Names}); err != nil {
			return nil, err
		}
		pilots[p.seat], stages = p.controls.Pilot, append(stages, p.stage)
	}
	m.local = player.NewLocal(session, pilots, stages...)
	m.closeRecording, err = m.record(session.Record)
	return m, err
}

// seat makes a person for each seat. The simulation tells the types of the game's inputs.
func (m *match) seat(s *sim.Simulation, seats []sim.Seat) (err error) {
	var binding *player.Binding
	if seats[0] != 0 {
		if binding, err = player.Bind(m.game, s); err != nil {
			return err
		}
	}
	m.people, m.began = nil, time.Now()
	for _, seat := range seats {
		p := &person{seat: seat}
		p.controls, m.people = player.NewControls(binding, &p.camera), append(m.people, p)
	}
	return nil
}

// record begins a recording, if one is wanted, and returns what finishes it.
func (m *match) record(begin func(io.Writer) (*replay.Recorder, error)) (finish func() error, err error) {
	if m.config.Record == nil {
		return func() error { return nil }, nil
	}
	file, err := m.config.Record(m.game.Rules.Name)
	if err != nil {
		return nil, err
	}
	recorder, err := begin(file)
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return func() error { return errors.Join(recorder.Close(), file.Close()) }, nil
}

// update runs the ticks that are due, and takes each person's scene. Only a local match minds the time.
func (m *match) update(elapsed time.Duration) (ended bool, err error) {
	defer guard.Catch(&err, "")
	var frame sim.Frame
	if m.local != nil {
		frame, err = m.local.Update(elapsed)
	} else {
		frame, err = m.updateOnline()
	}
	if m.blend = frame.Blend.Float64(); frame.Status == sim.Ended {
		m.blend = 1
	}
	for _, p := range m.people {
		if p.stage != nil {
			p.scene = p.stage.Scene()
		}
	}
	return frame.Status == sim.Ended, err
}

// frameCameras brings the cameras up to date. The screen is split once the players'
// views part, or from the start if looking around is how the game is played.
func (m *match) frameCameras(screen image.Point) {
	first := m.people[0]
	if first.scene == nil {
		return
	}
	m.split = m.split || m.shown != nil && slices.ContainsFunc(m.people[1:], func(p *person) bool {
		return len(m.game.Keys.Sticks) == 0 || p.scene.Camera.Center != first.scene.Camera.Center || p.scene.Camera.Size != first.scene.Camera.Size
	})
	panes := m.panes(image.Rectangle{Max: screen})
	for i, p := range m.people {
		if i < len(panes) {
			p.camera.Framing, p.camera.Screen = p.scene.CameraAt(m.blend), view.XY(float64(panes[i].Dx()), float64(panes[i].Dy()))
		} else {
			p.camera = first.camera
		}
	}
}

// panes returns each person's part of the screen, or all of it if they share that.
func (m *match) panes(screen image.Rectangle) (panes []image.Rectangle) {
	if !m.split {
		return []image.Rectangle{screen}
	}
	const gap = 4
	columns := int(math.Ceil(math.Sqrt(float64(len(m.people)))))
	rows := (len(m.people) + columns - 1) / columns
	size := image.Pt(max((screen.Dx()+gap)/columns-gap, 1), max((screen.Dy()+gap)/rows-gap, 1))
	for i := range m.people {
		corner := screen.Min.Add(image.Pt(i%columns*(size.X+gap), i/columns*(size.Y+gap)))
		panes = append(panes, image.Rectangle{corner, corner.Add(size)})
	}
	return panes
}

// news returns the refusals of this frame, and the new lines of the chat.
func (m *match) news() (texts []string) {
	for _, p := range m.people {
		if p.scene != nil {
			for _, reason := range p.scene.Refusals {
				texts = append(texts, heading(reason))
			}
		}
	}
	if info := m.lobby.Load(); info != nil {
		for _, line := range info.Chat {
			if line.Revision > m.heardChat {
				texts, m.heardChat = append(texts, line.Name+": "+line.Text), line.Revision
			}
		}
	}
	return texts
}

// end stops the match, and says how it went.
func (m *match) end(finished bool, cause error) Result {
	r := Result{Game: m.game.Rules.Name, Finished: finished, Statistics: map[string]string{}}
	if scene := m.people[0].scene; scene != nil {
		r.Tick, r.Player = scene.Tick, scene.Result()
	}
	if m.local != nil {
		r.Err = errors.Join(cause, m.closeRecording())
	} else {
		r.Err = errors.Join(cause, m.hangUp(&r))
	}
	if s := m.confirmed; s != nil && s.State() != sim.Failed {
		if stage := m.people[0].stage; r.Player == nil && stage != nil && r.Err == nil { // it was cut short
			var results []*view.Result
			if results, r.Err = stage.Results(); len(results) > 0 {
				r.Player = results[0]
			}
		}
		r.Tick, r.Hash, m.figures = s.Tick(), s.Hash(), m.game.Terms.Figures(s.Statistics())
		for _, figure := range s.Statistics() {
			r.Statistics[figure.Name] = figure.Value
		}
	}
	m.result, m.ended = &r, time.Now()
	return r
}

func (m *match) showsResult() bool {
	return m.result != nil && (m.result.Err != nil || time.Since(m.ended) > lastLook)
}
