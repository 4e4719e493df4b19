// Package pilot is Kickoff's autopilot. It remembers nothing between ticks.
//
//isotick:deterministic
package pilot

import (
	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/games/kickoff/internal/rules"
	"github.com/isotick/isotick/physics"
	"github.com/isotick/isotick/sim"
)

const (
	cruise    = 13 // m/s
	eagerness = 5  // the speed wanted for each metre to go
	dashRange = 3  // m from the puck
)

// A skill is how well the autopilot plays.
type skill struct {
	reaction sim.Tick // between decisions, which spares a network most rollbacks
	tilt     int64    // the most that it pushes the stick
	tremor   int      // of the stick
	dashes   bool
}

func skillOf(difficulty string) skill {
	switch difficulty {
	case "easy":
		return skill{reaction: 16, tilt: 55, tremor: 30}
	case "medium":
		return skill{reaction: 10, tilt: 90, tremor: 25, dashes: true}
	}
	return skill{reaction: 4, tilt: rules.FullTilt, tremor: 20, dashes: true}
}

var (
	foresight = fixed.Ratio(1, 16) // seconds by which the puck is led, for each metre to it
	linedUp   = fixed.Ratio(9, 10) // the cosine of the angle within which it shoots
	standOff  = rules.CarRadius.Add(rules.PuckRadius).Add(fixed.Ratio(1, 2))
	guardPost = fixed.Ratio(1, 4) // of the way from the goal to the puck
)

type pilot struct {
	skill
	reader sim.Reader
	seat   sim.Seat
	team   rules.Team
	lineup rules.Lineup
	bodies ecs.ComponentReader[physics.Body]
	cars   ecs.ComponentReader[rules.Car]
	match  ecs.ResourceReader[rules.Match]
}

// New returns the pilot of a seat.
func New(r sim.Reader, seat sim.Seat) isotick.Pilot {
	lineup := rules.LineupOf(r.Options())
	p := &pilot{skillOf(rules.Difficulty.In(r.Options())), r, seat, lineup.Of(seat), lineup, physics.NewReader(r.World).Bodies,
		ecs.ReadComponent[rules.Car](r.World, rules.CarPart), ecs.ReadResource[rules.Match](r.World, rules.MatchPart)}
	return p.play
}

func (p *pilot) play(c *isotick.Controls) {
	if p.reader.Tick()%p.reaction != 0 {
		return
	}
	puck, _ := p.bodies.Get(p.match.Get().Puck)
	me, nearest := p.survey(puck.Center())
	want, dash := arrive(me.Center(), p.team.Goal().Lerp(puck.Center(), guardPost)), false
	if nearest {
		want, dash = p.attack(&me, &puck)
	}
	stick := want.Sub(me.Velocity().Div(fixed.Int(2))).Div(fixed.Int(2))
	stick = stick.Div(stick.Length().Max(fixed.Int(1))).Scale(fixed.Int(p.tilt))
	shaky := func(n fixed.Num) int8 {
		return int8(min(max(n.Round()+int64(c.Rand.IntN(2*p.tremor+1)-p.tremor), -rules.FullTilt), rules.FullTilt))
	}
	c.Input(rules.Input{MoveX: shaky(stick.X), MoveY: shaky(stick.Y), Dash: dash && p.dashes})
}

// survey returns the seat's car, and whether no team-mate is nearer the puck.
func (p *pilot) survey(puck fixed.Vec2) (me physics.Body, nearest bool) {
	mate := fixed.Highest()
	for e, car := range p.cars.All() {
		if body, _ := p.bodies.Get(e); car.Seat == p.seat {
			me = body
		} else if p.lineup.Of(car.Seat) == p.team && p.reader.Present(car.Seat) {
			mate = body.Center().Distance(puck)
		}
	}
	return me, !mate.Less(me.Center().Distance(puck))
}

// attack returns the velocity that takes the car behind the puck, and through it
// once the goal lies beyond.
func (p *pilot) attack(me, puck *physics.Body) (want fixed.Vec2, dash bool) {
	distance := me.Center().Distance(puck.Center())
	target := puck.Center().Add(puck.Velocity().Scale(distance.Mul(foresight)))
	shot, approach := p.team.Goal().Neg().Sub(target).Normalize(), target.Sub(me.Center()).Normalize()
	switch alignment := shot.Dot(approach); {
	case linedUp.Less(alignment):
		back := target.Sub(shot.Scale(rules.CarRadius))
		return back.Sub(me.Center()).Normalize().Scale(fixed.Int(cruise)), distance.Less(fixed.Int(dashRange))
	case alignment.Sign() < 0: // go round, and not through it toward our own goal
		side := shot.Perp()
		if side.Dot(approach).Sign() > 0 {
			side = side.Neg()
		}
		target = target.Add(side.Scale(standOff))
	}
	return arrive(me.Center(), target.Sub(shot.Scale(standOff))).Add(puck.Velocity().Div(fixed.Int(2))), false
}

func arrive(from, to fixed.Vec2) fixed.Vec2 {
	return to.Sub(from).Normalize().Scale(to.Distance(from).MulInt(eagerness).Min(fixed.Int(cruise)))
}
