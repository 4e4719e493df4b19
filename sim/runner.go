package sim

import (
	"cmp"
	"errors"
	"time"

	"github.com/isotick/isotick/fixed"
)

// A Status is a provider's answer.
type Status uint8

// The answers.
const (
	Ready   Status = iota
	Stalled        // not yet; ask again
	Ended          // there will be no more ticks
)

func (s Status) String() string { return [...]string{"ready", "stalled", "ended"}[s] }

// A Provider is where ticks come from: a player, a script, a replay or the
// network.
type Provider interface {
	// Next returns the tick with an index if it is Ready. The tick is good
	// until the next call.
	Next(Tick) (*ResolvedTick, Status, error)
}

// A Layer does something outside the simulation with a tick's result.
type Layer func(*TickResult) error

// Layers are all that follows a step, in the order of their fields. Live play,
// playback and tools differ only in which layers they have.
type Layers struct {
	Metadata     []Layer // counts, timelines, progress
	Presentation []Layer // the view and its cues
	Reactions    []Layer // what follows accepted commands
	// Record layers keep and compare ticks. They alone also get a tick that
	// failed, so that a recording reproduces the failure.
	Record []Layer

	// Frames are called at the start of each Update, whether or not a tick is due.
	Frames []func()
}

// BeginFrame calls the Frames, as [Runner.Update] does.
func (l *Layers) BeginFrame() {
	for _, begin := range l.Frames {
		begin()
	}
}

// Apply hands a result to each layer. An error does not keep the tick from the
// later layers, so that a broken view costs no recording.
func (l *Layers) Apply(result *TickResult) (err error) {
	groups := [...][]Layer{l.Metadata, l.Presentation, l.Reactions, l.Record}
	for i, group := range groups {
		if result.Failure != nil && i < len(groups)-1 {
			continue
		}
		for _, layer := range group {
			if failed := layer(result); failed != nil {
				err = join(err, failed)
			}
		}
	}
	return err
}

// join is errors.Join that leaves a single error as it is.
func join(a, b error) error {
	if a == nil || b == nil {
		return cmp.Or(a, b)
	}
	return errors.Join(a, b)
}

const (
	defaultCatchUp = 4
	defaultMaxLag  = time.Second
	longestLag     = time.Hour // keeps the arithmetic within 64 bits
)

// A Runner takes ticks from a provider, steps them and applies the layers.
// Wall time decides only how many ticks run, never what happens in one.
type Runner struct {
	Sim      *Simulation
	Provider Provider // if nil, the simulation's own queue
	Layers   Layers

	// CatchUp is the most ticks that one Update runs. The default is 4.
	CatchUp int
	// MaxLag is how far the runner may fall behind. Beyond that it drops the extra
	// time instead of catching up. The default is a second, and the limit an hour.
	MaxLag time.Duration
	// Budget makes Update yield once it has taken this long. It still runs one
	// tick that is due.
	Budget time.Duration
	// Now is the clock that Budget is measured on. The default is [time.Now].
	Now func() time.Time

	owed int64 // wall time not yet stepped, in nanoseconds times Rate.Ticks
}

// Step runs one tick, if the provider has it. It answers Stalled while the
// simulation is paused, and Ended once it is over or stopped.
func (r *Runner) Step() (Status, error) {
	if status := r.status(); status != Ready {
		return status, nil
	}
	if err := r.Sim.expect("step", Running); err != nil {
		return Ready, err // before the provider gives a tick away
	}
	provider := r.Provider
	if provider == nil {
		provider = r.Sim.queue
	}
	tick, status, err := provider.Next(r.Sim.Tick())
	if err != nil || status != Ready {
		return status, err
	}
	result, err := r.Sim.Step(tick)
	if result != nil {
		err = join(err, r.Layers.Apply(result))
	}
	return Ready, err
}

func (r *Runner) status() Status {
	switch {
	case r.Sim.Over() || r.Sim.state == Stopped:
		return Ended
	case r.Sim.state == Paused:
		return Stalled
	}
	return Ready
}

// A Frame reports on one Update.
type Frame struct {
	Status Status // why it stopped: Ready if the provider could have gone on
	Ticks  int    // how many ran
	Behind int    // how many more are due
	// Blend, from 0 to 1, is how far to interpolate from the tick before the
	// latest to the latest.
	Blend fixed.Num
}

// Update runs the ticks that are due after some more wall time. Call it once a
// frame; scale the time to play faster or slower.
func (r *Runner) Update(elapsed time.Duration) (frame Frame, err error) {
	r.Layers.BeginFrame()
	rate := r.Sim.Rate()
	period := int64(rate.Seconds) * int64(time.Second)
	if frame.Status = r.status(); frame.Status == Ready {
		ticks := int64(rate.Ticks)
		most := int64(min(max(cmp.Or(r.MaxLag, defaultMaxLag), 0), longestLag))*ticks + period
		r.owed = min(r.owed+min(max(int64(elapsed), 0), most/ticks+1)*ticks, most)
	}
	started := r.now()
	for err == nil && frame.Status == Ready && r.owed >= period && frame.Ticks < cmp.Or(r.CatchUp, defaultCatchUp) {
		if frame.Ticks > 0 && r.Budget > 0 && r.now().Sub(started) >= r.Budget {
			break
		}
		if frame.Status, err = r.Step(); frame.Status == Ready && err == nil {
			frame.Ticks++
			r.owed -= period
		}
	}
	frame.Behind, frame.Blend = int(r.owed/period), fixed.Ratio(min(r.owed, period), period)
	return frame, err
}

//isotick:allow wall time decides only how many ticks run
func (r *Runner) now() time.Time {
	switch {
	case r.Budget <= 0:
		return time.Time{}
	case r.Now == nil:
		return time.Now()
	}
	return r.Now()
}
