package player

import (
	"errors"
	"slices"
	"time"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

// High speeds need many ticks in an update, and inputs their turn.
const catchUp, budget = 64, 12 * time.Millisecond

// A Local runs a session for the players at one machine.
type Local struct {
	*isotick.Session
	stages []*view.Stage
	behind int // ticks that were due after the latest update
}

// NewLocal gives some seats to players, and the others to the game's autopilot. It
// attaches the stages to the session.
func NewLocal(session *isotick.Session, players map[sim.Seat]isotick.Pilot, stages ...*view.Stage) *Local {
	game, s := session.Game, session.Sim
	for _, stage := range stages {
		stage.Attach(&session.Layers)
	}
	provider := &rejoining{sim: s}
	provider.Provider = isotick.Pilots(s, func(seat sim.Seat) isotick.Pilot {
		switch {
		case players[seat] != nil:
			provider.seats = append(provider.seats, seat)
			return players[seat]
		case game.Autopilot != nil:
			return game.Autopilot(s.Reader(), seat)
		}
		return nil
	})
	session.Budget, session.Provider = budget, provider
	return &Local{Session: session, stages: stages}
}

// rejoining brings back the seats that were taken over from players who had left.
type rejoining struct {
	sim.Provider
	sim   *sim.Simulation
	seats []sim.Seat
}

func (r *rejoining) Next(index sim.Tick) (*sim.ResolvedTick, sim.Status, error) {
	tick, status, err := r.Provider.Next(index)
	for _, seat := range r.seats {
		if tick != nil && !r.sim.Present(seat) {
			tick.Seats = append(tick.Seats, sim.SeatChange{Seat: seat, Present: true})
		}
	}
	return tick, status, err
}

// Update runs the ticks that are due. Of several, it describes only the last in full.
func (l *Local) Update(elapsed time.Duration) (frame sim.Frame, err error) {
	period := l.Sim.Rate().Duration(1) + 1 // rounded up
	if l.CatchUp = catchUp; elapsed >= 3*period || l.behind >= 3 && elapsed > 0 {
		l.skim(true)
		frame, err = l.Runner.Update(elapsed - period)
		if l.skim(false); err != nil {
			return frame, err
		} else if l.Sim.Over() {
			for _, stage := range l.stages {
				err = errors.Join(err, stage.Refresh())
			}
			return sim.Frame{Status: sim.Ended}, err
		}
		l.CatchUp, elapsed = 1, period
	}
	frame, err = l.Runner.Update(elapsed)
	l.behind = frame.Behind
	return frame, err
}

func (l *Local) skim(skimming bool) {
	for _, stage := range l.stages {
		stage.Skimming = skimming
	}
}

// NewStage returns a stage that follows a client's run from a seat's viewpoint. It skims
// the ticks that others follow at once: those of a rollback's way back to where it was,
// and all while catchingUp says so. If no tick follows after all, the stage is left
// skimming, and you must end that and refresh it.
func NewStage(v *view.View, run *netplay.Run, seat sim.Seat, catchingUp func() bool) (*view.Stage, error) {
	guests := slices.DeleteFunc(slices.Clone(run.Seats), func(other sim.Seat) bool { return other == seat })
	stage, err := view.NewStage(v, run.Sim.Reader(), view.Viewpoint{Seat: seat, Guests: guests, Names: run.Names, Predicted: run.Predicted})
	if err != nil {
		return nil, err
	}
	var furthest sim.Tick
	run.Layers.Presentation = append(run.Layers.Presentation, func(*sim.TickResult) error {
		furthest = max(furthest, run.Sim.Tick())
		stage.Skimming = catchingUp() || run.Sim.Tick() < furthest
		return nil
	})
	stage.Attach(&run.Layers)
	return stage, nil
}
