package rules

import (
	"cmp"
	"slices"

	"github.com/isotick/isotick/crowd"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/pathfind"
	"github.com/isotick/isotick/sim"
)

// The commands. Move and Board are for the units that the player has selected.
type (
	// Select picks the player's units that touch a box, or all of them.
	Select struct {
		Min, Max fixed.Vec2
		Add, All bool
	}
	// Move sends units somewhere. They stop to fight on the way, unless they run.
	Move struct {
		To  fixed.Vec2
		Run bool
	}
	// Board has carriers take in the infantry around them, or let them out.
	Board struct{ Out bool }
)

func (b *battle) choose(_ *sim.Step, seat sim.Seat, c Select) {
	for e, row := range b.all.All() {
		if u := row.Get(); u.Owner == seat {
			at, placed := b.positions.Read(e)
			r := b.kinds[u.Kind].Radius
			outside := at.X.Add(r).Less(c.Min.X) || at.Y.Add(r).Less(c.Min.Y) || c.Max.X.Less(at.X.Sub(r)) || c.Max.Y.Less(at.Y.Sub(r))
			u.Selected = placed && (c.All || !outside || c.Add && u.Selected)
		}
	}
}

func (b *battle) move(_ *sim.Step, seat sim.Seat, c Move) {
	for e, row := range b.all.All() {
		if u := row.Get(); u.Owner == seat && u.Selected {
			u.Running = c.Run
			b.crowd.Move(c.To, e)
		}
	}
}

func (b *battle) board(step *sim.Step, seat sim.Seat, c Board) {
	for carrier, row := range b.all.All() {
		u := *row.Get()
		if u.Owner != seat || !u.Selected {
			continue
		} else if c.Out {
			b.unload(step, carrier)
		}
		at, _ := b.positions.Read(carrier)
		for !c.Out && b.aboard.SourceCount(carrier) < int(b.kinds[u.Kind].Seats) {
			nearest, ok := b.index.Nearest(at, fixed.Int(boardingRange), func(e ecs.Entity) bool {
				other, _ := b.units.Read(e)
				return other.Owner == seat && b.kinds[other.Kind].Infantry
			})
			if !ok || b.aboard.Link(nearest.Entity, carrier) != nil {
				break
			}
			b.units.Get(nearest.Entity).Selected = false
			b.crowd.Agents.Remove(nearest.Entity)
			b.positions.Remove(nearest.Entity)
		}
	}
}

// unload lets the passengers out. The crowd then pushes them clear of the carrier.
func (b *battle) unload(step *sim.Step, carrier ecs.Entity) {
	at, _ := b.positions.Read(carrier)
	for _, e := range slices.Collect(b.aboard.Sources(carrier)) {
		b.aboard.Unlink(e, carrier)
		b.place(e, at.Add(fixed.Vec2{X: fixed.Ratio(step.Rand.Range(-4, 4), 10), Y: fixed.Ratio(step.Rand.Range(-4, 4), 10)}))
		b.units.Get(e).Selected = b.units.Get(carrier).Selected
	}
}

func (b *battle) look(step *sim.Step) {
	if step.Tick%lookEvery != 0 {
		return
	}
	b.fog.Update(func(see func(team int, from pathfind.Point, radius int)) {
		for e, row := range b.all.All() {
			if at, placed := b.positions.Read(e); placed {
				see(int(row.Get().Team), b.crowd.Cell(at), int(b.kinds[row.Get().Kind].Sight))
			}
		}
	})
}

// fight has each weapon fire at the nearest enemy that its team can see.
func (b *battle) fight(step *sim.Step) {
	for e, row := range b.all.All() {
		u, body := row.Get(), cmp.Or(b.mounted.Target(e), e) // a turret goes where its vehicle does
		k, agent := &b.kinds[u.Kind], b.crowd.Agents.Get(body)
		if agent == nil { // a passenger
			continue
		}
		agent.Speed = b.kinds[b.units.Get(body).Kind].Speed
		if agent.Speed.DivInt(4).Less(agent.Velocity.Length()) {
			u.Facing = u.Facing.Lerp(agent.Velocity.Normalize(), fixed.Ratio(1, 4))
		}
		u.Reloading = max(u.Reloading, 1) - 1
		if k.Damage == 0 {
			continue
		}
		at, _ := b.positions.Read(body)
		canHit := func(e ecs.Entity) bool {
			other, _ := b.units.Read(e)
			there, placed := b.positions.Read(e)
			return placed && other.Team != u.Team && b.fog.At(b.crowd.Cell(there)).Visible(int(u.Team)) && !k.Range.Less(there.Distance(at))
		}
		if lost := !u.Target.IsZero() && !canHit(u.Target); lost || (step.Tick+sim.Tick(e.Index()))%aimEvery == 0 {
			nearest, _ := b.index.Nearest(at, k.Range, canHit)
			u.Target = nearest.Entity
		}
		there, engaged := b.positions.Read(u.Target)
		running := b.units.Get(body).Running && agent.Status() == crowd.Moving
		agent.Hold = engaged && !running && there.Distance(at).MulInt(3).Less(k.Range.MulInt(2)) // this leaves room for those behind
		if !engaged || running && body == e {                                                    // only turrets fire on the run
			continue
		}
		u.Facing = there.Sub(at).Normalize()
		if u.Reloading == 0 && step.Rand.IntN(3) == 0 { // so that a rank does not fire as one
			u.Reloading = k.Reload
			b.blasts.Emit(step, Blast{From: at, To: there, Kind: u.Kind})
			for _, hit := range b.index.InRadius(nil, there, k.Splash) {
				if victim := b.units.Get(hit.Entity); victim.Team != u.Team {
					victim.Health -= max(int32(k.Damage)-int32(b.kinds[victim.Kind].Armour), 1)
				}
			}
		}
	}
}

// bury comes after all have fired, so that the order of the units favours no team.
func (b *battle) bury(step *sim.Step) {
	for e, row := range b.all.All() {
		if at, placed := b.positions.Read(e); placed && row.Get().Health <= 0 {
			b.armies[row.Get().Team].Units--
			b.blasts.Emit(step, Blast{From: at, To: at, Kind: row.Get().Kind, Death: true})
			b.unload(step, e)
			b.world.Destroy(e) // its turret goes with it
		}
	}
}

// score gives each flag to the team that has more units around it.
func (b *battle) score(step *sim.Step) {
	if step.Tick == b.lastTick || min(b.armies[0].Units, b.armies[1].Units) == 0 {
		step.End()
	}
	if step.Tick%Rate != Rate-1 {
		return
	}
	for _, row := range b.flags.All() {
		flag, around := row.Get(), [2]int{}
		for _, near := range b.index.InRadius(nil, flag.At, fixed.Int(FlagRadius)) {
			around[b.units.Get(near.Entity).Team]++
		}
		if around[0] != around[1] {
			flag.Team = uint8(slices.Index(around[:], max(around[0], around[1])))
		}
		if flag.Team != Nobody {
			b.armies[flag.Team].Points++
		}
	}
}
