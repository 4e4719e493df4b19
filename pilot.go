package isotick

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/guard"
	"github.com/isotick/isotick/rng"
	"github.com/isotick/isotick/sim"
)

// A Pilot plays one seat from outside the simulation. It is called before each
// tick. A recording holds what it did, so the replay needs no pilot. If it
// remembers nothing between calls, a resumed run goes on as an unbroken one.
type Pilot func(*Controls)

// Controls are what a pilot plays with.
type Controls struct {
	// Rand is the pilot's own generator, seeded afresh from the run's seed,
	// the tick and the seat.
	Rand rng.Rand

	queue *sim.Queue
	tick  sim.Tick
	seat  sim.Seat
	err   error
}

// Input sets the seat's input for the coming tick, as [sim.Queue.Input] does.
func (c *Controls) Input(input any) { c.err = cmp.Or(c.err, c.queue.Input(c.tick, c.seat, input)) }

// Command sends a command in the coming tick, as [sim.Queue.Command] does.
func (c *Controls) Command(command any) {
	c.err = cmp.Or(c.err, c.queue.Command(c.tick, c.seat, command))
}

// pilotSalt keeps pilots' draws apart from a game's own keyed ones.
const pilotSalt = 0x746f6c69706f7475

type pilots struct {
	sim      *sim.Simulation
	bySeat   []Pilot // less one
	controls Controls
	err      error // of making a pilot
}

// Pilots returns a provider in which each seat is played by the pilot that choose
// returns for it: a bot, a function that reads the keyboard, or nil for nobody.
// A panic in either becomes the provider's error, which names the seat and the tick.
func Pilots(s *sim.Simulation, choose func(sim.Seat) Pilot) sim.Provider {
	p := &pilots{sim: s, controls: Controls{queue: sim.NewQueue(s)}}
	p.err = p.seat(choose)
	return p
}

func (p *pilots) seat(choose func(sim.Seat) Pilot) (err error) {
	defer p.catch(&err)
	for i := range p.sim.Seats() {
		p.controls.tick, p.controls.seat = p.sim.Tick(), sim.Seat(i+1)
		p.bySeat = append(p.bySeat, choose(p.controls.seat))
	}
	return nil
}

func (p *pilots) catch(err *error) {
	if value := recover(); value != nil {
		*err = guard.Recovered(value, int64(p.controls.tick), fmt.Sprintf("autopilot of seat %d", p.controls.seat))
	}
}

// Autopilots is [Pilots] with the game's autopilot, if it has one, in some seats,
// or in all if none is named.
func (g *Game) Autopilots(s *sim.Simulation, only ...sim.Seat) sim.Provider {
	return Pilots(s, func(seat sim.Seat) Pilot {
		if g.Autopilot == nil || len(only) > 0 && !slices.Contains(only, seat) {
			return nil
		}
		return g.Autopilot(s.Reader(), seat)
	})
}

func (p *pilots) Next(tick sim.Tick) (*sim.ResolvedTick, sim.Status, error) {
	if p.err != nil {
		return nil, sim.Ended, p.err
	}
	if err := p.play(tick); err != nil {
		return nil, sim.Ended, err
	}
	return p.controls.queue.Next(tick)
}

func (p *pilots) play(tick sim.Tick) (err error) {
	defer p.catch(&err)
	c := &p.controls
	for i, pilot := range p.bySeat {
		if pilot == nil {
			continue
		}
		c.tick, c.seat, c.err = tick, sim.Seat(i+1), nil
		c.Rand = rng.Keyed(p.sim.Seed(), uint64(tick), ecs.Entity{}.ID(), pilotSalt+uint64(c.seat))
		if pilot(c); c.err != nil {
			return fmt.Errorf("tick %d, pilot of seat %d: %w", tick, c.seat, c.err)
		}
	}
	return nil
}
