// Package pilot plays a human's seat from outside the simulation. It remembers
// nothing between ticks, so a resumed match goes on as an unbroken one.
//
//isotick:deterministic
package pilot

import (
	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/games/frontier/internal/intent"
	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/sim"
)

const (
	interval = 30 // ticks between decisions
	// Shares of the cap, in percent: at which it attacks, and what it keeps at home.
	trigger, reserve, expansionReserve = 55, 35, 20
	// samples is how many random tiles it looks at for a spawn or a landing.
	samples = 200
	// boatOneIn is its odds of sailing while it still has enemies next door.
	boatOneIn = 8
)

type pilot struct {
	*state.Reader
	*isotick.Controls
	sim   sim.Reader
	id    state.PlayerID
	chart chart

	// The decision that is being made.
	self   state.Player
	cap    int64
	survey survey
}

// New returns the autopilot of a seat.
func New(r sim.Reader, seat sim.Seat) isotick.Pilot {
	p := &pilot{Reader: state.NewReader(r.World), sim: r, id: state.PlayerID(seat), chart: newChart(r.World)}
	return p.play
}

func (p *pilot) play(controls *isotick.Controls) {
	now, match := p.sim.Tick(), p.Match.Get()
	if now == 0 || (now-sim.Tick(p.id))%interval != 0 { // computer players spawn in tick 0
		return
	}
	p.Controls, p.self = controls, p.Player(p.id)
	switch {
	case now < match.Start && !p.self.Alive():
		p.spawn()
	case now >= match.Start && p.self.Alive():
		p.cap = rulebook.Cap(&p.self)
		p.look()
		p.fight(now >= match.ImmuneUntil)
		p.build(match.MIRVs)
		p.answerOffers()
	}
}

// spawn picks the free tile that is furthest from everyone, of those it samples.
func (p *pilot) spawn() {
	var best state.Point
	most := int32(-1)
	for range samples {
		if at := p.chart.random(&p.Rand); p.chart.isLand(at) && p.ownerAt(at) == state.Nobody {
			if room := p.roomAt(at); room > most {
				best, most = at, room
			}
		}
	}
	if most >= 0 {
		p.Command(intent.Spawn{X: int32(best.X), Y: int32(best.Y)})
	}
}

// roomAt rates a spawn by its distance from others and by the land around it.
func (p *pilot) roomAt(at state.Point) int32 {
	room := 2 * rulebook.Start.Spacing
	for _, other := range p.Players.All(p.Match.Get().Players) {
		if other.Alive() {
			room = min(room, other.Home.Manhattan(at))
		}
	}
	reach := int16(rulebook.Start.Spacing)
	for _, d := range [...]state.Point{{X: -reach}, {X: reach}, {Y: -reach}, {Y: reach}} {
		if p.chart.isLand(state.Point{X: at.X + d.X, Y: at.Y + d.Y}) {
			room += rulebook.Start.Spacing
		}
	}
	return room
}

func (p *pilot) above(percent int64) int64 { return p.self.Troops - p.cap*percent/100 }

func (p *pilot) fight(anyone bool) {
	if p.survey.freeLand && p.above(expansionReserve) > 0 && p.above(trigger) < 0 {
		p.Command(intent.Attack{Troops: ecs.Some(p.above(expansionReserve))})
		return
	}
	if p.above(trigger) < 0 {
		return
	}
	var weakest state.Player
	for _, id := range p.survey.neighbours {
		if q := p.Player(id); p.isPrey(&q) && (anyone || q.Kind == state.Bot) && (!weakest.Alive() || q.Troops < weakest.Troops) {
			weakest = q
		}
	}
	switch {
	case len(p.survey.coast) > 0 && p.Rand.IntN(boatOneIn) == 0 && anyone:
		p.sail()
	case weakest.Alive():
		p.Command(intent.Attack{Target: weakest.ID, Troops: ecs.Some(p.above(reserve))})
	case p.survey.freeLand:
		p.Command(intent.Attack{Troops: ecs.Some(p.above(reserve))})
	}
}

func (p *pilot) isPrey(q *state.Player) bool {
	return q.ID != p.id && q.Troops < p.self.Troops && !p.self.IsTeammate(q) && p.Tie(&p.self, q.ID).Alliance.IsZero()
}

// sail lands on the nearest weak shore that it samples.
func (p *pilot) sail() {
	from, best, found := p.survey.coast[p.Rand.IntN(len(p.survey.coast))], state.Point{}, false
	for range samples {
		at, ok := p.chart.shoreEastOf(p.chart.random(&p.Rand))
		if !ok || found && at.DistanceSquared(from) >= best.DistanceSquared(from) {
			continue
		}
		if owner := p.Player(p.ownerAt(at)); p.isPrey(&owner) {
			best, found = at, true
		}
	}
	if found {
		p.Command(intent.Boat{X: int32(best.X), Y: int32(best.Y), Troops: ecs.Some(p.above(reserve))})
	}
}

// build keeps a port for every two cities, or a factory if it has no coast.
func (p *pilot) build(mirvs int32) {
	item, sites, held := state.City, p.survey.inland, &p.self.Held
	if 2*(held[state.Port]+held[state.Factory]) < held[state.City] {
		if item = state.Factory; len(p.survey.coast) > 0 {
			item, sites = state.Port, p.survey.coast
		}
	}
	if len(sites) > 0 && p.self.Gold >= rulebook.Price(item, &p.self, mirvs) {
		at := sites[p.Rand.IntN(len(sites))]
		p.Command(intent.Build{Item: item, X: int32(at.X), Y: int32(at.Y)})
	}
}

// answerOffers accepts an alliance with anyone stronger.
func (p *pilot) answerOffers() {
	for _, tie := range p.Ties.All(p.self.Ties) {
		if p.sim.Tick() < tie.OfferUntil && p.Player(tie.Other).Troops > p.self.Troops {
			p.Command(intent.RequestAlliance{Target: tie.Other})
		}
	}
}
