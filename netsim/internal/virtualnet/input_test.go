package virtualnet_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/netsim/internal/virtualnet"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

type (
	pad struct {
		Stick int8
		Fire  bool
	}
	selection struct{ Units [256]ecs.Entity }
	march     struct {
		Speed uint8
		Units []ecs.Entity
	}
	score struct {
		Shots, Units [4]int32 // by seat less one
		Down, Fired  [4]bool
		Stick        [4]int8
	}
)

const fastFrame = time.Second / 144

// gallery counts presses as a game would. Its Fill lets go of the button.
var gallery = &isotick.Game{
	Rules: &sim.Rules{Name: "gallery", Seats: seats, Setup: func(s *sim.Simulation, _ sim.Config) error {
		pads, sum := sim.RegisterInputs[pad](s), ecs.RegisterResource(s.World, "score", score{})
		pads.Fill = func(last pad) pad { return pad{Stick: last.Stick} }
		sim.RegisterCommand(s, sim.CommandKind[selection]{Name: "select", Apply: func(_ *sim.Step, seat sim.Seat, _ selection) { sum.Get().Units[seat-1]++ }})
		sim.RegisterCommand(s, sim.CommandKind[march]{Name: "march", Apply: func(_ *sim.Step, seat sim.Seat, m march) {
			sum.Get().Units[seat-1] += int32(len(m.Units))
		}})
		s.AddSystem(sim.Func("shoot", 0, func(*sim.Step) {
			t := sum.Get()
			for i := range s.Seats() {
				in := pads.Of(sim.Seat(i + 1))
				if t.Fired[i] = in.Fire && !t.Down[i]; t.Fired[i] {
					t.Shots[i]++
				}
				t.Down[i], t.Stick[i] = in.Fire, in.Stick
			}
		}))
		return nil
	}},
	View: &view.View{New: func(r sim.Reader, _ view.Viewpoint) func(*view.Frame) {
		sum := ecs.ReadResource[score](r.World, "score")
		return func(f *view.Frame) {
			if f.HUD("Shots", sum.Get().Shots[0]); sum.Get().Fired[0] {
				f.Play(view.Sound{File: "shot.wav"})
			}
		}
	}},
}

func scoreOf(n *virtualnet.Node) score {
	return ecs.ReadResource[score](n.Run.Confirmed.World.Reader(), "score").Get()
}

// finalScore ends the match, and returns the score that its replay comes to.
func (m table) finalScore() score {
	m.t.Helper()
	m.check(errors.Join(m.Finish(), m.Err()))
	player := must(replay.NewPlayer(must(replay.NewReader(bytes.NewReader(m.Replay.Bytes()))), gallery.Reopen))
	m.check(player.Verify())
	return ecs.ReadResource[score](player.Sim.World.Reader(), "score").Get()
}

func allModes(t *testing.T, test func(*testing.T, virtualnet.Setup)) {
	eachMode(t, test)
	t.Run("authoritative", func(t *testing.T) { test(t, virtualnet.Setup{Mode: netplay.Authoritative}) })
}

func atGallery(t *testing.T, line virtualnet.Line, setup virtualnet.Setup) table {
	setup.Game = gallery
	m := seated(t, 2, line, setup)
	m.start()
	m.runTo(30)
	return m
}

func (m table) check(err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatal(err)
	}
}

// tap holds the button for some time, and then waits.
func (m table) tap(n *virtualnet.Node, down, up time.Duration) {
	m.t.Helper()
	m.check(n.Client.Input(pad{Fire: true}))
	m.RunFor(down)
	m.check(n.Client.Input(&pad{Stick: 5}))
	m.RunFor(up)
}

func TestEachPressCountsOnce(t *testing.T) {
	stream := virtualnet.Line{RoundTrip: 40 * time.Millisecond, Transport: netplay.Stream}
	for name, c := range map[string]struct {
		line     virtualnet.Line
		taps     int32
		down, up time.Duration
		mishap   func(*virtualnet.Node) // before every tenth tap
	}{
		"one frame at 144 a second":     {good, 100, fastFrame, 5 * fastFrame, nil},
		"every other frame":             {awful, 100, fastFrame, fastFrame, nil},
		"within a stall":                {stream, 30, 50 * time.Millisecond, time.Second, func(n *virtualnet.Node) { n.Cut(100 * time.Millisecond) }},
		"held through a stall":          {good, 30, time.Second, 50 * time.Millisecond, func(n *virtualnet.Node) { n.LoseNext = 80 }},
		"across connections":            {awful, 60, fastFrame, 200 * time.Millisecond, (*virtualnet.Node).Break},
		"more than a byte counts, lost": {good, 200, 2 * fastFrame, 3 * fastFrame, func(n *virtualnet.Node) { n.Cut(500 * time.Millisecond) }},
	} {
		t.Run(name, func(t *testing.T) {
			allModes(t, func(t *testing.T, setup virtualnet.Setup) {
				m := atGallery(t, c.line, setup)
				n := m.Nodes[0]
				n.FrameTime = fastFrame
				for i := range c.taps {
					if c.mishap != nil && i%10 == 0 {
						c.mishap(n)
					}
					m.tap(n, c.down, c.up)
				}
				m.RunFor(8 * time.Second)
				if got := m.finalScore(); got.Shots[0] != c.taps || got.Down[0] || got.Stick[0] != 5 {
					t.Errorf("%d presses became %+v", c.taps, got)
				}
			})
		})
	}
}

func TestInputAndCommandsAreHeldUntilTheStart(t *testing.T) {
	m := seated(t, 2, good, virtualnet.Setup{Game: gallery})
	m.RunFor(50 * time.Millisecond) // the clients run, but have not been welcomed
	early, wrong := m.Nodes[0], m.Nodes[1]
	m.check(errors.Join(early.Client.Input(pad{Stick: 7, Fire: true}), early.Client.Command(selection{}), wrong.Client.Input(push{})))
	m.RunFor(2 * time.Second)
	m.check(early.Client.Command(selection{}))
	m.start()
	m.runTo(30)
	if got := scoreOf(early); got.Shots[0] != 1 || got.Stick[0] != 7 || got.Units[0] != 2 {
		t.Errorf("the game has %+v", got)
	}
	if wrong.Err == nil || !strings.Contains(wrong.Err.Error(), "virtualnet_test.pad") {
		t.Errorf("an input of the wrong type gave %v", wrong.Err)
	}
}

func TestAMostlyEmptyCommandCostsWhatItHolds(t *testing.T) {
	m := atGallery(t, good, virtualnet.Setup{})
	n, unit := m.Nodes[0], ecs.NewWorld().Spawn()
	const orders = 5 * 45
	for i := range orders {
		if i%2 == 0 {
			m.check(n.Client.Command(selection{[256]ecs.Entity{unit}}))
		} else {
			m.check(n.Client.Command(march{Speed: 3, Units: []ecs.Entity{unit}}))
		}
		m.RunFor(200 * time.Millisecond)
	}
	m.check(m.Finish())
	must(m.Rerun())
	status := n.Client.Status()
	extra := status.BytesSent - m.Nodes[1].Client.Status().BytesSent
	if scoreOf(n).Units[0] != orders || status.CommandDelay > 150*time.Millisecond || extra > 25*orders || m.Replay.Len() > 50_000 {
		t.Errorf("%+v took up to %v, %d bytes, and a replay of %d", scoreOf(n), status.CommandDelay, extra, m.Replay.Len())
	}
}

func TestAClientIsToldOfTheRateLimit(t *testing.T) {
	m := atGallery(t, good, virtualnet.Setup{})
	n, world := m.Nodes[0], ecs.NewWorld()
	var army march
	for range 511 {
		army.Units = append(army.Units, world.Spawn())
	}
	for range 100 { // ten full orders a second are ordinary play
		m.check(n.Client.Command(army))
		m.RunFor(100 * time.Millisecond)
	}
	sent, err := int32(100), error(nil)
	for ; err == nil; sent++ {
		err = n.Client.Command(army)
	}
	m.RunFor(time.Second)
	status := n.Client.Status()
	if !errors.Is(err, netplay.ErrTooManyCommands) || scoreOf(n).Units[0] != 511*(sent-1) || status.RefusedCommands != 1 || status.CommandDelay > 200*time.Millisecond {
		t.Errorf("after %d commands: %v, %+v, %+v", sent, err, scoreOf(n), status)
	}
	army.Units = append(army.Units, world.Spawn())
	if err := n.Client.Command(army); err == nil || !strings.Contains(err.Error(), "limit of 511") {
		t.Errorf("a list that is too long gave %v", err)
	}
}

func TestAFrameLoopGetsEachSoundOnce(t *testing.T) {
	for _, frameTime := range []time.Duration{fastFrame, time.Second / 25} {
		allModes(t, func(t *testing.T, setup virtualnet.Setup) {
			setup.Game = gallery
			m := seated(t, 2, awful, setup)
			listener, heard := m.Nodes[1], 0
			listener.FrameTime = frameTime
			listener.OnFrame = func() {
				if scene := listener.Client.Scene(); scene != nil {
					heard += len(scene.Sounds)
				}
			}
			listener.Config.Begin = func(run *netplay.Run) error {
				stage := must(view.NewStage(gallery.View, run.Sim.Reader(), view.Viewpoint{Seat: run.Seat, Predicted: run.Predicted}))
				stage.Attach(&run.Layers)
				listener.OnFrame = func() { heard += min(len(stage.Scene().Sounds), len(stage.Scene().Sounds)) } // a second look changes nothing
				return nil
			}
			m.start()
			m.runTo(30)
			for range 80 {
				m.tap(m.Nodes[0], 30*time.Millisecond, 170*time.Millisecond)
			}
			if m.RunFor(2 * time.Second); heard != 80 {
				t.Errorf("with a frame every %v, it heard %d of 80 shots", frameTime, heard)
			}
		})
	}
}

func TestPlayersShareAConnection(t *testing.T) {
	eachMode(t, func(t *testing.T, setup virtualnet.Setup) {
		setup.Game = gallery
		m := newTable(t, 3, setup)
		couch, other := m.Join(3, awful), m.Join(2, good)
		couch.Guests = []sim.Seat{1}
		m.start()
		m.runTo(30)
		for i := range 40 {
			m.check(errors.Join(couch.Client.InputFor(1, pad{Stick: 1, Fire: i%2 == 0}), couch.Client.CommandFor(1, selection{})))
			if m.tap(couch, fastFrame, 100*time.Millisecond); i == 20 {
				couch.Break()
			}
		}
		m.RunFor(5 * time.Second)
		want := score{Shots: [4]int32{20, 0, 40}, Units: [4]int32{40}, Stick: [4]int8{1, 0, 5}}
		if got := scoreOf(other); got != want || couch.Client.InputFor(2, pad{}) == nil {
			t.Errorf("the game has %+v, or the client can play another's seat", got)
		}
	})
}
