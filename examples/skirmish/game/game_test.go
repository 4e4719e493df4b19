package game

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/examples/skirmish/rules"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/netsim"
	"github.com/isotick/isotick/render"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/simtest"
	"github.com/isotick/isotick/view"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func at(x, y int) fixed.Vec2 { return fixed.Vec2{X: fixed.Int(x), Y: fixed.Int(y)} }

// find returns the units of a team that have a name in the table, or all of them.
func find(s *sim.Simulation, team uint8, name string) (found []ecs.Entity) {
	kinds := rules.Kinds.In(s.Reader().World)
	for e, u := range rules.Units.In(s.Reader().World).All() {
		if u.Team == team && (name == "" || kinds[u.Kind].Name.String() == name) {
			found = append(found, e)
		}
	}
	return found
}

func TestAutopilotsFinishAMatchAndNoEnemyShowsInTheFog(t *testing.T) {
	seconds := map[bool]string{true: "25", false: "90"}[testing.Short()]
	s := must(Game.New(sim.Config{Seed: 1, Options: sim.Options{"seconds": seconds}}))
	world, runner := s.Reader().World, sim.Runner{Sim: s, Provider: Game.Autopilots(s)}
	if armies := rules.Armies.In(world).Get(); armies[0].Units != 200 || armies[1].Units != 200 {
		t.Fatalf("the armies are %+v", armies)
	}
	stage, renderer := must(view.NewStage(Game.View, s.Reader(), view.Viewpoint{Seat: 1})), must(render.New(320, 180, files))
	units, positions, sighted := rules.Units.In(world), rules.Positions.In(world), 0
	for must(runner.Step()) == sim.Ready {
		if s.Tick()%20 != 1 { // when the fog has just been updated
			continue
		}
		must(0, stage.Refresh())
		for _, item := range stage.Scene().Items {
			if u, ok := units.Get(item.Entity); !ok || u.Team == 0 {
				continue
			}
			near := false // by plain distance from the longest sight, whatever the fog says
			for e, place := range positions.All() {
				u, _ := units.Get(e)
				way := view.At(place).Sub(item.At)
				near = near || u.Team == 0 && way.X*way.X+way.Y*way.Y < 11*11
			}
			if sighted++; !near {
				t.Fatalf("in tick %d, Blue is shown %+v", s.Tick(), item)
			}
		}
		if s.Tick()%400 == 1 {
			must(renderer.Draw(stage.Scene(), 1)) // which fails if an image or a region is missing
		}
	}
	armies, results := rules.Armies.In(world).Get(), must(Game.View.Results(s.Reader(), nil))
	if sighted == 0 || max(armies[0].Units, armies[1].Units) == 200 || min(armies[0].Points, armies[1].Points) == 0 {
		t.Errorf("Blue saw %d enemies, and the armies are %+v", sighted, armies)
	}
	if (results[0].Outcome == view.Won) != (armies[0].Points > armies[1].Points) || (results[1].Outcome == view.Won) != (armies[1].Points > armies[0].Points) {
		t.Errorf("with %+v the results are %v", armies, results)
	}
}

// These updates are all that the server sends a player in the authoritative mode.
func TestWhatRedDoesInTheFogChangesNoByteThatBlueIsSent(t *testing.T) {
	updates := func(redActs bool) (sent [2][]byte) {
		simtest.Run(t, Game, sim.Config{Seed: 1}, func(s *simtest.Scenario) {
			var stages [2]*view.Stage
			var encoders [2]*view.Encoder
			for i := range stages {
				stages[i] = must(view.NewStage(Game.View, s.Sim.Reader(), view.Viewpoint{Seat: sim.Seat(i + 1)}))
				encoders[i] = view.NewEncoder(stages[i])
			}
			s.Command(1, rules.Select{All: true})
			s.Command(1, rules.Board{})
			if redActs {
				s.Command(2, rules.Select{All: true})
				s.Command(2, rules.Board{})
				s.Command(2, rules.Move{To: at(50, 28), Run: true})
				rules.Units.Handle(s.Sim.World).Get(find(s.Sim, 1, "tank")[0]).Health = 0
			}
			for range 60 {
				s.Advance(1)
				for i, stage := range stages {
					must(0, stage.Refresh())
					sent[i] = encoders[i].Append(sent[i])
				}
			}
		})
		return sent
	}
	if idle, busy := updates(false), updates(true); !bytes.Equal(idle[0], busy[0]) || bytes.Equal(idle[1], busy[1]) {
		t.Errorf("Blue got %d and %d bytes, and Red %d and %d", len(idle[0]), len(busy[0]), len(idle[1]), len(busy[1]))
	}
}

func TestACarrierTakesItsTurretToTheGraveButNotItsPassengers(t *testing.T) {
	simtest.Run(t, Game, sim.Config{}, func(s *simtest.Scenario) {
		w, world, carrier := s.Sim.World, s.Sim.Reader().World, find(s.Sim, 0, "carrier")[4]
		place, _ := rules.Positions.In(world).Get(carrier)
		s.Command(2, rules.Select{Min: place, Max: place}) // it is not Red's to select
		s.Command(2, rules.Board{})
		s.Command(1, rules.Select{Min: place, Max: place})
		s.Command(1, rules.Board{})
		s.Command(1, rules.Move{To: at(20, 18)})
		s.Advance(120)
		riders := rules.Aboard.In(world).SourceCount(carrier)
		if riders != 6 || rules.Positions.In(world).Count() != 400-6 {
			t.Fatalf("it has %d passengers, and %d units are on the map", riders, rules.Positions.In(world).Count())
		}
		rules.Units.Handle(w).Get(carrier).Health = 0
		s.Advance(20)
		near := 0
		for _, place := range rules.Positions.In(world).All() {
			if place.Distance(at(20, 18)).Less(fixed.Int(3)) {
				near++
			}
		}
		if guns := len(find(s.Sim, 0, "machine gun")); near != 6 || guns != 9 || s.Statistic("blue_units") != 199 {
			t.Errorf("%d stand where it was, and %d machine guns are left", near, guns)
		}
	})
}

func TestPlayersShareTheArmyOfTheTeamThatTheyChose(t *testing.T) {
	for choices, want := range map[string]string{"any any": "[[1] [2]]", "red any": "[[2] [1]]", "any red red any": "[[1 4] [2 3]]", "red red": "[[] [1 2]]"} {
		options := sim.Options{"players": fmt.Sprint(len(strings.Fields(choices)))}
		for i, choice := range strings.Fields(choices) {
			options[sim.SeatOptionName("team", sim.Seat(i+1))] = choice
		}
		s := must(Game.New(sim.Config{Options: options}))
		teams, owned := sim.SplitTeams(rules.Team, s.Reader().Options(), s.Seats(), "blue", "red"), map[sim.Seat]int{}
		for _, e := range find(s, 1, "rifleman") {
			u, _ := rules.Units.In(s.Reader().World).Get(e)
			owned[u.Owner]++
		}
		if fmt.Sprint(teams) != want || len(owned) != len(teams[1]) || owned[teams[1][0]]*len(owned) < 120 {
			t.Errorf("%s gives the teams %v, and Red's riflemen to %v", choices, teams, owned)
		}
	}
}

func TestWildCommandsAndBadTablesBreakNothing(t *testing.T) {
	simtest.Run(t, Game, sim.Config{}, func(s *simtest.Scenario) {
		far := fixed.Vec2{X: fixed.Highest(), Y: fixed.Highest()}
		s.Command(1, rules.Select{Min: far.Neg(), Max: far})
		s.Command(1, rules.Move{To: far})
		s.Advance(10)
		if s.Statistic("blue_units") != 200 {
			t.Error("units were lost")
		}
	})
	table := strings.Replace(string(must(fs.ReadFile(files, "data/units.csv"))), ",cannon,", ",canon,", 1)
	if _, err := Game.New(sim.Config{Assets: map[string][]byte{"units": []byte(table)}}); err == nil || !strings.Contains(err.Error(), "tank needs") {
		t.Errorf("with an unknown turret the error is %v", err)
	}
}

func TestDeterminism(t *testing.T) {
	simtest.Check(t, Game, sim.Config{Seed: 1}, func(s *simtest.Scenario) {
		for i, e := range find(s.Sim, 1, "carrier") { // so that a fight comes soon
			rules.Positions.Handle(s.Sim.World).Set(e, at(14, 8+2*i))
			rules.Units.Handle(s.Sim.World).Get(e).Health = 30
		}
		if s.Autopilot(30); s.Statistic("blue_units")+s.Statistic("red_units") == 400 {
			t.Error("nobody fell")
		}
	})
}

func TestAMatchOnlineIsAuthoritative(t *testing.T) {
	result := must(netsim.Play(t.Context(), netsim.Plan{
		Game: Game, Config: sim.Config{Seed: 1, Options: sim.Options{"seconds": "4"}}, Calm: true,
		Connection: netsim.Connection{RoundTrip: 100 * time.Millisecond},
	}))
	if result.Mode != netplay.Authoritative || result.Ticks != 4*rules.Rate {
		t.Errorf("it ran %d ticks in the mode %v", result.Ticks, result.Mode)
	}
}

func TestTheGameFitsIn600Lines(t *testing.T) {
	lines := 0
	for _, name := range append(must(filepath.Glob("../*/*.go")), "../main.go") {
		if !strings.HasSuffix(name, "_test.go") {
			lines += bytes.Count(must(os.ReadFile(name)), []byte("\n"))
		}
	}
	if lines > 600 {
		t.Errorf("it has %d lines, and the manual says at most 600", lines)
	}
}
