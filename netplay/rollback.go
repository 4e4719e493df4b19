package netplay

import (
	"errors"
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/sim"
)

// A prediction is what a rollback client knows of the ticks by which Sim is
// ahead of Confirmed. The other seats' inputs are left out of such a tick, so
// the game's own Fill function predicts them.
type prediction struct {
	guesses []guess // for the ticks from Confirmed's to Sim's
	wrong   bool    // one of the ticks just confirmed was guessed otherwise
	// barrier is a tick whose guess broke a step off. Only the truth may do that,
	// so nothing is guessed until it is confirmed.
	barrier sim.Tick
	base    ecs.Snapshot // of Confirmed, before the ticks just confirmed
}

// A guess is what went into a tick of Sim, and what came of it. Inputs are part
// of the state, so the hash covers them.
type guess struct {
	hash     ecs.Hash
	commands []sim.Command
}

func (r *Run) beginPredicting() (err error) {
	if r.Sim, err = r.header.Open(r.open); err != nil {
		return err
	}
	r.window, r.barrier = sim.Tick(r.client.config.Window), -1
	r.Predicted = func(e ecs.Entity) bool { return !r.Confirmed.World.Alive(e) }
	r.Confirmed.World.Save(&r.base)
	return r.Sim.Restore(&r.base)
}

// confirmAndPredict steps Confirmed to one tick and Sim to another. If Sim has
// gone wrong or too far, it goes back first.
func (r *Run) confirmAndPredict(goal, reach sim.Tick) error {
	first, turns := r.Confirmed.Tick(), r.turns
	if r.wrong = r.Sim.Tick() > max(reach, goal, first); r.wrong || goal > first {
		r.Confirmed.World.Save(&r.base)
	}
	if err := r.confirm(goal); err != nil {
		return err
	}
	if r.wrong || r.Confirmed.Over() && r.Sim.Tick() > r.Confirmed.Tick() {
		if err := r.rollBack(first); err != nil {
			return err
		}
	}
	for r.Sim.Tick() < r.Confirmed.Tick() {
		if err := r.show(&turns[r.Sim.Tick()-first]); err != nil {
			return err
		}
	}
	return r.predict(reach)
}

// check compares a tick that has just been confirmed with its guess, if it had one.
func (r *Run) check(result *sim.TickResult) {
	if len(r.guesses) == 0 {
		return
	}
	g := r.guesses[0]
	r.guesses = r.guesses[1:]
	r.wrong = r.wrong || r.client.config.AlwaysRollBack || g.hash != result.Hash() || !slices.EqualFunc(g.commands, result.Source.Commands, sameCommand)
}

// rollBack returns Sim to the base, which is the state at a tick.
func (r *Run) rollBack(tick sim.Tick) error {
	status := &r.client.status
	status.Rollbacks, status.Depth = status.Rollbacks+1, int(r.Sim.Tick()-tick)
	r.guesses = r.guesses[:0]
	r.cues.doubt(tick)
	return r.Sim.Restore(&r.base)
}

func (r *Run) show(tick *sim.ResolvedTick) error {
	if err := step(r.Sim, tick, sim.Layers{Presentation: r.Layers.Presentation, Reactions: r.Layers.Reactions}); err != nil {
		return err
	}
	return r.shown(r.Sim.Result())
}

// predict steps Sim toward a tick, as far as the window and the game allow.
func (r *Run) predict(reach sim.Tick) error {
	confirmed := r.Confirmed.Tick()
	if reach = min(reach, confirmed+r.window); r.barrier >= confirmed {
		reach = min(reach, r.barrier)
	}
	for r.Sim.Tick() < reach && !r.Sim.Over() {
		tick := r.guess()
		err := r.show(tick)
		if failure := (*sim.Failure)(nil); errors.As(err, &failure) {
			return r.retreat(tick.Index)
		} else if err != nil {
			return err
		}
		r.guesses = append(r.guesses, guess{r.Sim.Result().Hash(), tick.Commands})
	}
	return nil
}

// retreat repairs Sim after a guess made its step fail.
func (r *Run) retreat(barrier sim.Tick) error {
	r.barrier = barrier
	r.Confirmed.World.Save(&r.base)
	if err := r.rollBack(r.Confirmed.Tick()); err != nil {
		return err
	}
	return r.predict(barrier)
}

// guess returns the next tick for Sim: the true one if it has come, and else one
// with only the player's own input and commands.
func (r *Run) guess() *sim.ResolvedTick {
	index, own := r.Sim.Tick(), &r.client.controls
	if index < r.received() {
		return &r.turns[index-r.Confirmed.Tick()]
	}
	tick := &sim.ResolvedTick{Index: index}
	for who, p := range own.players {
		if index > 0 && !r.Sim.Present(p.seat) {
			continue
		}
		if data := own.inputAt(index, who); data != nil {
			tick.Inputs = append(tick.Inputs, sim.Input{Seat: p.seat, Data: data})
		}
		for _, c := range r.unplaced(p) {
			// One that has missed its tick is expected in the first that is unknown.
			if max(c.tick, r.received()) == index {
				tick.Commands = append(tick.Commands, sim.Command{Seat: p.seat, Kind: r.header.Commands[c.place].Kind, Data: c.data})
			}
		}
	}
	return tick
}

// unplaced returns a player's commands that are in no tick that has come.
func (r *Run) unplaced(p *player) []pendingCommand {
	queue := p.commandQueue
	for i := 0; i < len(r.turns) && len(queue.pending) > 0; i++ {
		queue.confirm(&r.turns[i], p.seat)
	}
	return queue.pending
}
