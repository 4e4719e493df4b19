package host

import (
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

// A Match is what a page shows: a local game, a networked one or a replay.
type Match struct {
	Kind   string // "local", or whatever the feature that began it calls it
	Game   *isotick.Game
	Sim    *sim.Simulation
	Stage  *view.Stage // after a seek, Refresh it; the host sends what changed
	Driver Driver
	// Controls gets what the page's player does. It is nil if they only watch.
	Controls *Controls
	// Guests are the controls of further players at the page, by their seats.
	Guests map[sim.Seat]*Controls
	// Shared says that others keep the time, so there is no pause or speed.
	Shared bool

	guests []int                 // their seats, in the order of their tokens
	save   func(io.Writer) error // nil unless it is local
}

// A Driver brings a match its ticks.
type Driver interface {
	// Update runs the ticks that are due, with the stage's layers, as
	// sim.Runner.Update does. The time is scaled by the speed, and zero in a
	// pause. An error, or the status Ended, ends the match.
	Update(elapsed time.Duration) (sim.Frame, error)
	// Close is called once, at the end. It may have a replay to give the player.
	Close() (*Recording, error)
}

// A Recording is a match's replay.
type Recording struct {
	Data []byte `json:"data"`
	File string `json:"file,omitempty"` // where it is saved, if anywhere
}

// A Pace is how fast a match runs.
type Pace struct {
	Paused bool    `json:"paused"`
	Speed  float64 `json:"speed"`
}

const slowest, fastest = 1.0 / 16, 64

// maxUnseen is how far updates run ahead of a page that is slow or hidden. The
// next one then holds all that changed meanwhile.
const maxUnseen = 6

// running is a match with what the host keeps about it.
type running struct {
	*Match
	encoder *view.Encoder
	pace    Pace
	last    time.Time // of the latest Advance
	blend   float64
	sent    sceneMark
	ended   bool
}

// A sceneMark tells one state of the simulation from another.
type sceneMark struct {
	tick  sim.Tick
	epoch uint64
}

// Begin shows a match in place of the one before, which it ends.
func (h *Host) Begin(m *Match) {
	h.End(nil)
	h.Swap(m)
}

// Swap shows a match in place of the one before, which then stands still. The
// caller must show that one again, or close its driver.
func (h *Host) Swap(m *Match) {
	h.match = &running{Match: m, encoder: view.NewEncoder(m.Stage), pace: Pace{Speed: 1}, sent: sceneMark{tick: -1}}
	h.unseen = 0
	begin := map[string]any{
		"kind": m.Kind, "game": m.Game.Rules.Name, "seat": m.Stage.Scene().Seat, "shared": m.Shared,
		"seed": fmt.Sprint(m.Sim.Seed()), "options": m.Sim.Reader().Options(), "playing": m.Controls != nil,
	}
	if m.Controls != nil {
		begin["fields"], begin["guests"] = m.Controls.binding.Fractions, m.guests
	}
	h.Send("begin", begin)
	h.sendUpdate()
}

// Match returns the match that is shown, which may have ended, or nil.
func (h *Host) Match() *Match {
	if h.match == nil {
		return nil
	}
	return h.match.Match
}

// Ended reports whether no match is running.
func (h *Host) Ended() bool { return h.match == nil || h.match.ended }

// End ends the match, unless it has ended, and sends its result. The cause is
// nil if nothing went wrong. Its last scene stays on the page.
func (h *Host) End(cause error) {
	m := h.match
	if m == nil || m.ended {
		return
	}
	m.ended, h.unseen = true, 0
	if m.Stage != nil && m.Stage.Skimming && m.Sim.State() != sim.Failed { // it ended in a catch-up
		cause = errors.Join(cause, h.stopSkimming())
	}
	h.sendUpdate()
	end := map[string]any{"tick": m.Sim.Tick(), "over": m.Sim.Over(), "stats": map[string]string{}, "elapsed_ms": m.Sim.Time().Milliseconds()}
	err := Guard(func() (err error) {
		if end["recording"], err = m.Driver.Close(); m.Sim.State() != sim.Failed {
			end["hash"], end["stats"], end["figures"] = m.Sim.Hash(), statistics(m.Sim), m.Game.Terms.Figures(m.Sim.Statistics())
			var unknown error
			end["results"], unknown = m.Stage.Results()
			err = errors.Join(err, unknown)
		}
		return err
	})
	if err = errors.Join(cause, err); err != nil {
		end["error"] = err.Error()
	}
	h.Send("end", end)
}

// stopSkimming describes the present tick in full, and has that sent although the
// page has had the tick.
func (h *Host) stopSkimming() error {
	m := h.match
	m.Stage.Skimming, m.sent = false, sceneMark{tick: -1}
	return m.Stage.Refresh()
}

func statistics(s *sim.Simulation) map[string]string {
	figures := map[string]string{}
	for _, figure := range s.Statistics() {
		figures[figure.Name] = figure.Value
	}
	return figures
}

func (h *Host) stop(struct{}) (any, error) {
	h.End(nil)
	return nil, nil
}

// SetPace pauses or resumes the match, sets its speed, and tells the page.
func (h *Host) SetPace(pace Pace) error {
	switch {
	case h.match == nil:
		return errNoMatch
	case h.match.Shared:
		return errors.New("a shared match has no pause and one speed")
	case pace.Speed < slowest || pace.Speed > fastest:
		return fmt.Errorf("a speed is from %v to %v, not %v", slowest, fastest, pace.Speed)
	}
	h.match.pace = pace
	h.Send("pace", pace)
	return nil
}

// Hold pauses the match without telling the page, until the next [Host.SetPace].
func (h *Host) Hold() { h.match.pace.Paused = true }

// Pace returns the pace of the match, of which there must be one.
func (h *Host) Pace() Pace { return h.match.pace }

var errNoMatch = errors.New("no match has begun")

func (h *Host) setPace(pace Pace) (any, error) { return nil, h.SetPace(pace) }

// run updates the driver, and returns the time until its next tick.
func (h *Host) run(now time.Time) time.Duration {
	m := h.match
	if m.ended {
		return longestWait
	}
	elapsed := time.Duration(float64(now.Sub(m.last)) * m.pace.Speed)
	if m.last.IsZero() || m.pace.Paused {
		elapsed = 0
	}
	var frame sim.Frame
	err := Guard(func() (err error) {
		frame, err = m.Driver.Update(elapsed)
		return err
	})
	m.last, m.blend = now, frame.Blend.Float64()
	switch {
	case h.match != m: // the driver began another
		return 0
	case err != nil || frame.Status == sim.Ended:
		h.End(err)
	case frame.Status == sim.Ready && !m.pace.Paused:
		return time.Duration((1 - m.blend) * float64(m.Sim.Rate().Duration(1)) / m.pace.Speed)
	}
	return longestWait
}

// sendUpdate sends a byte of blend and the scene's changes, if there are any.
func (h *Host) sendUpdate() {
	m := h.match
	mark := sceneMark{m.Stage.Scene().Tick, m.Sim.Reader().World.Epoch()}
	if mark == m.sent || h.unseen >= maxUnseen {
		return
	}
	m.sent = mark
	h.unseen++
	h.packet = m.encoder.Append(append(h.packet[:0], byte(255*m.blend)))
	h.send(h.packet, true)
}

func (h *Host) seen(updates int) (any, error) {
	h.unseen = max(h.unseen-max(updates, 0), 0)
	return nil, nil
}
