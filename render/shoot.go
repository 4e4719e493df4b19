package render

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

// ToEnd is the last tick of a take that lasts as long as its replay.
const ToEnd sim.Tick = math.MaxInt64

// A Take is a stretch of a replay, divided into frames.
type Take struct {
	From, To      sim.Tick // the states in the first frame and the last
	TicksPerFrame float64
}

// shoot plays a replay, and stops at each frame of the take: it calls a function
// with the blend at which to draw the stage's scene. All other ticks are skimmed,
// since their effects may still be seen. If the replay ends early, so does the take.
func (t Take) shoot(player *replay.Player, stage *view.Stage, frame func(blend float64) error) error {
	if start := player.Sim.Tick(); t.From < start {
		return fmt.Errorf("tick %d is before the replay, which starts at tick %d", t.From, start)
	}
	stage.Attach(&player.Layers)
	shown := math.Inf(-1)
	for n := 0.0; shown < float64(t.To); n++ {
		// Rounding must not tip a frame that falls on a tick into the next.
		moment := min(float64(t.From)+math.Round(n*t.TicksPerFrame*(1<<20))/(1<<20), float64(t.To))
		for float64(player.Sim.Tick()) < moment {
			stage.Skimming = float64(player.Sim.Tick()+2) < moment // a frame needs the two ticks around it
			if status, err := player.Step(); err != nil || status != sim.Ready {
				return t.end(player.Sim.Tick(), stage, shown, frame, err)
			}
		}
		if err := frame(1 - (float64(player.Sim.Tick()) - moment)); err != nil {
			return err
		}
		shown = moment
	}
	return nil
}

// end shows the replay's last state, unless the frame before did.
func (t Take) end(last sim.Tick, stage *view.Stage, shown float64, frame func(blend float64) error, cause error) error {
	if cause != nil && !errors.Is(cause, replay.ErrIncomplete) {
		return cause
	}
	if last < t.From && t.From != ToEnd {
		return fmt.Errorf("tick %d is after the replay, which ends at tick %d", t.From, last)
	}
	if shown == float64(last) {
		return cause
	}
	stage.Skimming = false
	if err := stage.Refresh(); err != nil {
		return err
	}
	return cmp.Or(frame(1), cause)
}
