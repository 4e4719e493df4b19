//go:build !js && !wasip1

package server

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

var (
	hero = sim.ChoiceOption("hero", "knight", []string{"knight", "witch"}, "whom to play")
	luck = sim.IntOption("luck", 1, 1, 9, "a number")
)

// duel's first state is its players' luck, and it has room for one witch.
var duel = &isotick.Game{
	Rules: &sim.Rules{
		Name: "duel", Seats: sim.IntOption("players", 2, 2, 2, ""), SeatOptions: []sim.AnyOption{hero, luck},
		Setup: func(s *sim.Simulation, c sim.Config) error {
			if hero.For(c.Options, 1) == "witch" && hero.For(c.Options, 2) == "witch" {
				return errors.New("there is only one witch")
			}
			total := ecs.RegisterResource(s.World, "luck", struct{ N int64 }{int64(10*luck.For(c.Options, 1) + luck.For(c.Options, 2))})
			sim.RegisterStatistic(s, "luck", "of both", func() int64 { return total.Get().N })
			return nil
		},
	},
	View: &view.View{New: func(sim.Reader, view.Viewpoint) func(*view.Frame) { return func(*view.Frame) {} }},
}

func TestChoicesAreCheckedAndReachSetUpAndTheReplay(t *testing.T) {
	for _, mode := range []netplay.Mode{netplay.Lockstep, netplay.Authoritative} {
		t.Run(string(mode), func(t *testing.T) {
			slow(t)
			games := []*isotick.Game{duel}
			s := newSite(t, Config{Games: games, Limits: Limits{PerAddress: 1000}})
			m := must(s.Create(MatchConfig{Game: "duel", Mode: mode, Ticks: 30}))
			play := func(link string, config DialConfig) (*Conn, func() error) {
				config.Games = games
				conn, done := must(Dial(t.Context(), link, config)), make(chan error, 1)
				go func() { done <- errors.Join(conn.Play(t.Context()), conn.Close()) }()
				return conn, func() error { return <-done }
			}
			leaver := s.seatIn(m, `{"choices": {"hero": "witch"}}`)
			s.expect(200, "DELETE "+m.path()+"/seat", leaver, "")
			await(t, m, func(i MatchInfo) bool { return i.Options["hero.1"] == "knight" })

			ada, adaEnds := play(m.Link(), DialConfig{Choices: sim.Options{"hero": "Witch"}})
			for choices, want := range map[string]string{
				`{"hero": "witch"}`: "only one witch", `{"luck": "10"}`: "from 1 to 9", `{"lack": "2"}`: `"luck"`,
				`{"hero.1": "knight"}`: "no choice", `{"players": "2"}`: "no choice", `{"hero": "` + strings.Repeat("x", 65) + `"}`: "limit of 64",
			} {
				if answer := s.expect(400, "POST "+m.path()+"/seats", "", `{"choices": `+choices+`}`); !strings.Contains(fmt.Sprint(answer["error"]), want) {
					t.Errorf("%s gave %s", choices, answer["text"])
				}
			}
			bob, bobEnds := play(m.Link(), DialConfig{Choices: sim.Options{"luck": "3"}})
			await(t, m, func(i MatchInfo) bool { return i.Seats[0].Connected && i.Seats[1].Connected })
			if err := ada.Choose(t.Context(), sim.Options{"luck": "7"}); err != nil {
				t.Fatal(err)
			}
			m.Start()
			if err := bob.Choose(t.Context(), sim.Options{"luck": "4"}); !strings.Contains(fmt.Sprint(err), "fixed") {
				t.Errorf("choosing after the start gave %v", err)
			}
			if err := errors.Join(adaEnds(), bobEnds()); err != nil {
				t.Fatal(err)
			}
			<-m.Done()
			result := m.Info().Result
			p := must(replay.NewPlayer(must(replay.NewReader(bytes.NewReader(must(os.ReadFile(result.Replay))))), duel.Reopen))
			if err := p.Verify(); err != nil || result.Stats["luck"] != "73" || result.Desyncs > 0 || hero.For(p.Sim.Reader().Options(), 1) != "witch" {
				t.Errorf("the result is %+v with %v: %v", result, p.Sim.Reader().Options(), err)
			}
			if next := must(m.Rematch()).Info(); next.Options["luck.1"] != "7" {
				t.Errorf("the rematch has %v", next.Options)
			}
		})
	}
}

func TestTheRoomOutlivesARestart(t *testing.T) {
	games := []*isotick.Game{duel}
	s := newSite(t, Config{Games: games})
	m := must(s.Create(MatchConfig{Game: "duel"}))
	s.seatIn(m, `{"name": "Mal"}`)
	s.expect(200, "DELETE "+m.path()+"/seats/1", m.HostToken(), "")
	ada := s.seatIn(m, `{"choices": {"luck": "7"}}`)
	s.expect(200, "POST "+m.path()+"/host", ada, fmt.Sprintf(`{"host_token": %q}`, m.HostToken()))

	var records [][]byte
	m.with(func() {
		records = [][]byte{must(m.charter(must(describeAnew(duel, sim.Config{Seed: m.seed})))), jsonRecord(roomRecord, m.room())}
	})
	next := newSite(t, Config{Games: games})
	if err := next.resume(m.id, next.store.Create(m.id), records); err != nil {
		t.Fatal(err)
	}
	next.expect(403, "POST "+m.path()+"/seats", "", `{"name": "Mal"}`)
	next.expect(200, "POST "+m.path()+"/start", ada, "")
	conn := must(Dial(t.Context(), next.match(m.id).Link(), DialConfig{Games: games, Token: ada}))
	defer func() { _ = conn.Close() }()
	eventually(t, "the match ran", func() bool { must(conn.Update()); return conn.Status().Tick > 0 })
	if info := next.match(m.id).Info(); !info.Seats[0].Host || info.Options["luck.1"] != "7" {
		t.Errorf("it goes on as %+v", info)
	}
}
