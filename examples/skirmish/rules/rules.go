// Package rules is how Skirmish is played: two armies hold flags for points, until the
// time is up or one of them is destroyed.
//
//isotick:deterministic
package rules

import (
	"cmp"
	"errors"
	"slices"

	"github.com/isotick/isotick/crowd"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/pathfind"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/spatial"
	"github.com/isotick/isotick/table"
	"github.com/isotick/isotick/tiled"
)

// The numbers that are not in the table. Distances count tiles, and times count ticks.
const (
	Rate                      = 20
	FlagRadius, boardingRange = 3, 5
	lookEvery, aimEvery       = 4, 8
	Nobody                    = 2 // holds a flag at first; the teams are 0 and 1
)

// A Kind is a row of the table of units. Turret names another row, which is mounted on this one.
type Kind struct {
	Name, Turret                 ecs.Text
	Count, Picture               uint8
	Health, Armour               uint16    `table:",optional"`
	Sight, Seats, Damage, Reload uint8     `table:",optional"`
	Radius, Speed, Range, Splash fixed.Num `table:",optional"`
	Infantry                     bool      `table:",optional"`
}

// A Unit is a soldier, a vehicle or a turret. A turret and a passenger have no position of their own.
type Unit struct {
	Team, Reloading   uint8
	Owner             sim.Seat
	Kind, Health      int32
	Target            ecs.Entity
	Facing            fixed.Vec2
	Selected, Running bool
}

// A Flag earns its team a point each second.
type Flag struct {
	At   fixed.Vec2
	Team uint8
}

// An Army is a team's figures.
type Army struct{ Points, Units int32 }

// A Blast is a shot, or else the end of a unit, for the view to show.
type Blast struct {
	From, To fixed.Vec2
	Kind     int32
	Death    bool
}

// The parts that the view and the autopilot read.
const (
	Kinds     ecs.AssetKey[Kind]           = "kinds"
	Units     ecs.ComponentKey[Unit]       = "unit"
	Positions ecs.ComponentKey[fixed.Vec2] = "position"
	Flags     ecs.ComponentKey[Flag]       = "flag"
	Mounted   ecs.RelationKey              = "mounted"
	Aboard    ecs.RelationKey              = "aboard"
	Fog       ecs.GridKey[pathfind.Seen]   = "fog"
	Armies    ecs.ResourceKey[[2]Army]     = "armies"
	Blasts    sim.EventKey[Blast]          = "blast"
)

// The options, and the recipe for a match. Online, only the server simulates, so the fog holds.
var (
	teams   = []string{"blue", "red"}
	Level   = sim.TextOption("level", "data/river.tmx", "a map from Tiled")
	Table   = sim.TextOption("units", "data/units.csv", "the table of units")
	Seconds = sim.IntOption("seconds", 180, 1, 3600, "how long a match lasts")
	Team    = sim.ChoiceOption("team", "any", append([]string{"any"}, teams...), "the side to fight for")
	Rules   = &sim.Rules{
		Name: "skirmish", Rate: sim.Rate{Ticks: Rate, Seconds: 1}, Authoritative: true, Setup: setUp,
		Seats:   sim.IntOption("players", 2, 2, 6, "how many play; a team's players share its army"),
		Options: []sim.AnyOption{Seconds, Level, Table}, SeatOptions: []sim.AnyOption{Team},
	}
)

// TeamOf returns a seat's team, or Nobody for a spectator.
func TeamOf(r sim.Reader, seat sim.Seat) uint8 {
	return uint8(sim.SplitTeams(Team, r.Options(), r.Seats(), teams...).Of(seat))
}

// A battle holds handles and constants. All that changes is in the world.
type battle struct {
	world           *ecs.World
	kinds           []Kind
	units           *ecs.Component[Unit]
	positions       *ecs.Component[fixed.Vec2]
	all             *ecs.Query1[Unit]
	flags           *ecs.Query1[Flag]
	mounted, aboard *ecs.Relation
	crowd           *crowd.Crowd
	index           *spatial.Index
	fog             *pathfind.Fog
	armies          *[2]Army
	blasts          *sim.Events[Blast]
	lastTick        sim.Tick
}

func setUp(s *sim.Simulation, config sim.Config) error {
	kinds, badTable := table.Parse[Kind]("units", config.Assets["units"])
	level, badLevel := tiled.Parse(config.Assets["level"])
	if err := errors.Join(badTable, badLevel); err != nil {
		return err
	}
	ground, badCost := level.Routes("cost")
	sight, badSight := level.Routes("sight")
	if err := errors.Join(badCost, badSight); err != nil || len(level.Objects("camp")) != 2 || len(level.Objects("flag")) == 0 {
		return errors.Join(err, errors.New(`a level needs two rectangles of the class "camp", and some points of the class "flag"`))
	}
	w, flags := s.World, Flags.Register(s.World)
	Kinds.Register(w, kinds)
	b := &battle{
		world: w, kinds: kinds, units: Units.Register(w), positions: Positions.Register(w), flags: ecs.NewQuery1(flags),
		mounted: Mounted.Register(w, ecs.RelationOptions{Hierarchy: true, DestroySources: true}),
		aboard:  Aboard.Register(w, ecs.RelationOptions{OneTarget: true}),
		fog:     pathfind.NewFog(w, Fog, sight), armies: Armies.Register(w, [2]Army{}).Get(), blasts: Blasts.RegisterCue(s),
		lastTick: sim.Tick(Seconds.In(config.Options)*Rate - 1),
	}
	var err error
	if b.crowd, err = crowd.New(s, b.positions, crowd.Config{Grid: ground}); err != nil {
		return err
	}
	b.all, b.index = ecs.NewQuery1(b.units), spatial.NewIndex(b.positions, spatial.Box{Max: level.Size()}, fixed.Int(4))
	for _, flag := range level.Objects("flag") {
		ecs.NewSpawner1(flags).Spawn(Flag{flag.At, Nobody})
	}
	for team, players := range sim.SplitTeams(Team, config.Options, s.Seats(), teams...) {
		err = cmp.Or(err, b.muster(team, players, level.Objects("camp")[team], level.Size().X))
		sim.RegisterStatistic(s, teams[team]+"_points", "seconds of holding flags", func() int64 { return int64(b.armies[team].Points) })
		sim.RegisterStatistic(s, teams[team]+"_units", "units that are left", func() int64 { return int64(b.armies[team].Units) })
	}
	sim.RegisterCommand(s, sim.CommandKind[Select]{Name: "select", Apply: b.choose})
	sim.RegisterCommand(s, sim.CommandKind[Move]{Name: "move", Apply: b.move})
	sim.RegisterCommand(s, sim.CommandKind[Board]{Name: "board", Apply: b.board})
	s.AddSystem(sim.Func("look", 10, b.look))
	s.AddSystem(sim.Func("fight", 20, b.fight))
	s.AddSystem(sim.Func("bury", 30, b.bury))
	s.AddSystem(sim.Func("score", 40, b.score))
	return err
}

// muster lines an army up in its camp, in the order of the table from the front. Each player gets a stretch of every rank.
func (b *battle) muster(team int, players []sim.Seat, camp *tiled.Object, width fixed.Num) (err error) {
	ahead := fixed.Vec2{X: fixed.Int(cmp.Or(width.Cmp(camp.At.X.MulInt(2)), 1))} // toward the middle
	front := camp.At.Add(ahead.Scale(camp.Size.X.DivInt(2)))
	for kind, k := range b.kinds {
		turret := slices.IndexFunc(b.kinds, func(other Kind) bool { return other.Name == k.Turret })
		if k.Count > 0 && (k.Health == 0 || k.Radius.Less(fixed.Ratio(1, 10)) || k.Infantry && k.Seats > 0) || turret < 0 && k.Turret != (ecs.Text{}) {
			return errors.New(k.Name.String() + " needs health, a radius of 0.1 or more, no seats if it is infantry, and no turret but one of the table")
		}
		spacing := k.Radius.Mul(fixed.Ratio(12, 5))
		for left := int(k.Count); left > 0; front = front.Sub(ahead.Scale(spacing)) {
			rank := min(left, max(int(camp.Size.Y.Div(spacing).Floor()), 1))
			for i := range rank {
				u := Unit{Kind: int32(kind), Team: uint8(team), Health: int32(k.Health), Facing: ahead}
				if len(players) > 0 {
					u.Owner = players[i*len(players)/rank]
				}
				e := ecs.NewSpawner1(b.units).Spawn(u)
				b.place(e, front.Sub(ahead.Scale(k.Radius)).Add(ahead.Perp().Scale(camp.Size.Y.MulInt(int64(2*i+1-rank)).DivInt(int64(2*rank)))))
				if k.Turret != (ecs.Text{}) {
					u.Kind = int32(turret)
					err = errors.Join(err, b.mounted.Link(ecs.NewSpawner1(b.units).Spawn(u), e))
				}
			}
			left, b.armies[team].Units = left-rank, b.armies[team].Units+int32(rank)
		}
	}
	return err
}

// place puts a unit on the map.
func (b *battle) place(e ecs.Entity, at fixed.Vec2) {
	k := &b.kinds[b.units.Get(e).Kind]
	b.positions.Add(e, at)
	b.crowd.Agents.Add(e, crowd.Agent{Radius: k.Radius, Speed: k.Speed})
}
