//go:build !js

package debugger

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/replay/tasktime"
	"github.com/isotick/isotick/replay/timeline"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/web/internal/host"
)

const (
	keyframeInterval = 16        // ticks, at first
	keyframeBudget   = 384 << 20 // bytes
)

// A History is a recording, with what one pass in the background learns of it:
// keyframes, events, the time of each system, and how far it is good. Several
// pages may share one.
type History struct {
	game   *isotick.Game
	header *replay.Header
	seats  int
	kinds  []string  // of event
	grids  []outline // the world's

	keeper  *cursor // makes the pass, and keeps the keyframes
	growing bool
	grown   chan struct{}
	stop    context.CancelFunc

	mutex sync.Mutex // guards the next two
	data  []byte
	known progress

	findings sync.Mutex // guards the rest, and is held during each step of the pass
	log      eventLog
	clock    gameClock
	times    tasktime.Timer
	timed    sim.Tick // how many ticks
}

// progress says what can be shown. Start ≤ Reached ≤ End ≤ Length.
type progress struct {
	Length  sim.Tick `json:"length"`  // the tick after the recording's last
	End     sim.Tick `json:"end"`     // the last that is not known to begin badly
	Reached sim.Tick `json:"reached"` // the last that keyframes lead to
	Done    bool     `json:"done"`
	Problem string   `json:"problem"` // what is wrong at End
}

// An outline is a grid's name and size.
type outline struct {
	Name   string `json:"name"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
}

// Open starts to study a replay of a game. It fails only if no state of it can be shown.
func Open(game *isotick.Game, data []byte) (*History, error) { return open(game, data, false) }

func open(game *isotick.Game, data []byte, growing bool) (_ *History, err error) {
	h := &History{game: game, data: data, growing: growing, grown: make(chan struct{}, 1)}
	reader, err := replay.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	h.header = reader.Header
	length := lengthOf(reader)
	h.known = progress{Length: length, End: length, Reached: h.header.Start}
	if h.keeper, err = h.newCursor(); err != nil {
		return nil, err
	}
	if err := h.keeper.KeepKeyframes(keyframeInterval, keyframeBudget); err != nil {
		return nil, err
	}
	h.watch(h.keeper.Sim)
	ctx, stop := context.WithCancel(context.Background())
	h.stop = stop
	go h.study(ctx)
	return h, nil
}

// Close stops the work in the background.
func (h *History) Close() { h.stop() }

func lengthOf(reader *replay.Reader) sim.Tick {
	length := reader.Header.Start
	if end, finished := reader.End(); finished {
		return max(end, length)
	}
	for _, err := reader.Next(); err == nil; _, err = reader.Next() {
		length++
	}
	return length
}

// watch has the pass take notes on a simulation.
func (h *History) watch(s *sim.Simulation) {
	events := timeline.New(s, h.log.add)
	h.seats, h.kinds, h.grids = s.Seats(), events.Kinds(), []outline{}
	for _, part := range s.World.Reader().Parts() {
		if part.Kind == ecs.KindGrid {
			h.grids = append(h.grids, outline{part.Name, part.Width, part.Height})
		}
	}
	h.keeper.Layers.Metadata = []sim.Layer{events.Add}
	h.times.Observe(s)
}

// study makes the pass, and goes on with it whenever the recording grows.
func (h *History) study(ctx context.Context) {
	for {
		err := host.Guard(func() error { return h.advance(ctx) })
		if err != nil && ctx.Err() == nil {
			h.fail(h.progress().Reached, err)
		}
		if err != nil || !h.growing {
			h.update(func(p *progress) { p.Done = true })
			return
		}
		select {
		case <-h.grown:
		case <-ctx.Done():
			return
		}
	}
}

// advance plays as far as the recording goes.
func (h *History) advance(ctx context.Context) error {
	length := h.progress().Length
	if err := h.keeper.refresh(); err != nil {
		return err
	}
	for h.keeper.Sim.Tick() < length {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := h.step(); err != nil {
			return err
		}
		h.update(func(p *progress) { p.Reached = min(h.keeper.Sim.Tick(), p.End) })
		if h.keeper.Sim.Over() { // a relay's recording may go on
			h.update(func(p *progress) { p.Length, p.End = h.keeper.Sim.Tick(), min(h.keeper.Sim.Tick(), p.End) })
			break
		}
	}
	if h.growing {
		return nil
	}
	h.findings.Lock()
	defer h.findings.Unlock()
	return h.keeper.Verify()
}

func (h *History) step() error {
	h.findings.Lock()
	defer h.findings.Unlock()
	h.timed++
	began := h.keeper.Sim.Time()
	err := h.keeper.step()
	if err == nil {
		h.clock.note(began, h.keeper.Sim.Result())
	}
	return err
}

// extend takes a longer copy of a growing recording.
func (h *History) extend(data []byte, length sim.Tick) {
	h.update(func(p *progress) {
		if h.data, p.Length = data, length; p.Problem == "" {
			p.End = length
		}
	})
	select {
	case h.grown <- struct{}{}:
	default:
	}
}

// fail notes that the recording is good only up to the state that a tick begins with.
func (h *History) fail(tick sim.Tick, cause error) {
	h.update(func(p *progress) {
		if tick < p.End || p.Problem == "" {
			p.End, p.Reached, p.Problem = min(tick, p.End), min(tick, p.Reached), explain(cause)
		}
	})
}

func explain(cause error) string {
	var failure *sim.Failure
	var divergence *replay.Divergence
	switch {
	case errors.As(cause, &divergence):
		return fmt.Sprintf("This build %v.", divergence)
	case errors.As(cause, &failure):
		return fmt.Sprintf("The game failed, as it did when it was recorded: %v", failure)
	case errors.Is(cause, replay.ErrIncomplete):
		return "The recording was cut short. All that is there plays."
	}
	return fmt.Sprintf("The recording is faulty: %v", cause)
}

func (h *History) update(change func(*progress)) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	change(&h.known)
}

func (h *History) progress() progress {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return h.known
}

func (h *History) recorded() []byte {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return h.data
}

// within returns the nearest tick that may be good.
func (h *History) within(tick sim.Tick) sim.Tick {
	return min(max(tick, h.header.Start), h.progress().End)
}

// systems lists the time of each task so far.
func (s *session) systems(struct{}) (any, error) {
	type system struct {
		tasktime.Task
		Slowest sim.Tick `json:"slowest"`
	}
	h, systems := s.history, []system{}
	h.findings.Lock()
	defer h.findings.Unlock()
	for _, task := range h.times.Sorted(h.timed) {
		systems = append(systems, system{*task, task.Slowest})
	}
	return map[string]any{"ticks": h.timed, "systems": systems}, nil
}
