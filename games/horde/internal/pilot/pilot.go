// Package pilot plays a seat of Horde from outside the simulation.
//
// It remembers nothing between ticks, so a resumed run goes on as an unbroken
// one. Like a person, it holds a key or an aim until another is clearly better,
// which keeps recordings and packets small.
//
//isotick:deterministic
package pilot

import (
	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/games/horde/internal/state"
	"github.com/isotick/isotick/games/horde/internal/tables"
	"github.com/isotick/isotick/sim"
)

// A pilot's fields below seat are read afresh in each tick.
type pilot struct {
	world                 ecs.Reader
	positions, velocities ecs.ComponentReader[fixed.Vec2]
	seat                  sim.Seat

	entity ecs.Entity
	self   state.Player
	at     fixed.Vec2
	seen   []sighting
	input  state.Input // kept here so that handing it over allocates nothing
}

// A sighting is a creature as the pilot sees it.
type sighting struct {
	offset, velocity fixed.Vec2
	kind             *tables.Creature
}

// New returns the autopilot for a seat.
func New(r sim.Reader, seat sim.Seat) isotick.Pilot {
	p := &pilot{world: r.World, positions: state.PositionKey.In(r.World), velocities: state.VelocityKey.In(r.World), seat: seat}
	return p.play
}

func (p *pilot) place(e ecs.Entity) fixed.Vec2 {
	at, _ := p.positions.Get(e)
	return at
}

func (p *pilot) play(c *isotick.Controls) {
	p.input = state.Input{}
	if p.look() {
		p.move()
		p.shoot(&c.Rand)
		p.choosePerk(c)
	}
	c.Input(&p.input)
}

// look reports whether the seat has a fighter.
func (p *pilot) look() (ok bool) {
	if p.entity, p.self, ok = state.PlayerAt(p.world, p.seat); !ok || p.self.Status != state.Fighting {
		return false
	}
	p.at, p.seen = p.place(p.entity), p.seen[:0]
	frozen := fixed.Int(1).Less(state.MatchKey.In(p.world).Get().Freeze)
	for e, c := range state.CreatureKey.In(p.world).All() {
		s := sighting{offset: p.place(e).Sub(p.at), kind: &tables.Creatures[c.Kind]}
		if !frozen {
			s.velocity, _ = p.velocities.Get(e)
		}
		p.seen = append(p.seen, s)
	}
	return true
}

// thinkTicks is the mean time that the pilot takes over a step of the perk menu.
const thinkTicks = 45

// choosePerk takes the perk that it has least of, so it comes to try them all.
func (p *pilot) choosePerk(c *isotick.Controls) {
	if p.self.Picks == 0 || !tables.PerksLeft(&p.self) || c.Rand.IntN(thinkTicks) != 0 {
		return
	}
	choices := p.self.Offer.Choices()
	if len(choices) == 0 {
		c.Command(state.OpenOffer{})
		return
	}
	best := 0
	for i, perk := range choices {
		if p.self.Ranks[perk] < p.self.Ranks[choices[best]] {
			best = i
		}
	}
	c.Command(state.PickPerk{Offer: p.self.Offer.Number, Choice: uint8(best + 1)})
}
