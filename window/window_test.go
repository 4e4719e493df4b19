//go:build linux

package window

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/server"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

type pad struct {
	X, Y int8
	Jump bool
}

type mark struct{ Left, Top, Right, Bottom, Group int16 }

// A player of the game "echo" has the same that it was last given.
type echoed struct {
	Pad   pad
	Jumps int32
	Mark  mark
}

const echoes ecs.ResourceKey[[2]echoed] = "echoes"

// echo shows the world from (0, 0) to (48, 27), which is ten pixels a unit. Group 9 ends it.
var echo = &isotick.Game{
	Rules: &sim.Rules{Name: "echo", Rate: sim.Rate{Ticks: 10, Seconds: 1}, Setup: func(s *sim.Simulation, _ sim.Config) error {
		s.SetSeats(2)
		state, inputs := echoes.Register(s.World, [2]echoed{}).Get(), sim.RegisterInputs[pad](s)
		sim.RegisterCommand(s, sim.CommandKind[mark]{Name: "mark", Apply: func(step *sim.Step, seat sim.Seat, m mark) {
			if state[seat-1].Mark = m; m.Group == 9 {
				step.End()
			}
		}})
		s.AddSystem(sim.Func("echo", 0, func(*sim.Step) {
			for i := range state {
				now := inputs.Of(sim.Seat(i + 1))
				if now.Jump && !state[i].Pad.Jump {
					state[i].Jumps++
				}
				state[i].Pad = now
			}
		}))
		return nil
	}},
	Keys: view.KeyMap{
		Sticks:  []view.Stick{{Label: "Move", X: "x", Y: "y", Reach: 100}},
		Buttons: []view.Button{{Label: "Jump", Field: "jump", Keys: []string{"Space"}}},
		Commands: []view.Command{
			{Label: "Select", Kind: "mark", Box: view.Box{Left: "left", Top: "top", Right: "right", Bottom: "bottom"}, Keys: []string{"MouseLeft"}},
			{Label: "Point", Kind: "mark", X: "left", Y: "top", Keys: []string{"MouseRight"}},
			{Label: "Group", Kind: "mark", Fields: map[string]any{"group": 1}, Keys: []string{"Ctrl+Digit1"}},
			{Label: "End", Kind: "mark", Fields: map[string]any{"group": 9}, Keys: []string{"KeyE"}},
		},
	},
	View: &view.View{New: func(r sim.Reader, viewpoint view.Viewpoint) func(*view.Frame) {
		state := echoes.In(r.World)
		return func(f *view.Frame) {
			f.Camera = view.Camera{Center: view.XY(24, 13.5), Size: view.XY(48, 27)}
			if f.HUD("Echo", state.Get()); state.Get()[1].Jumps > 2 {
				f.Camera.Center.X += float64(viewpoint.Seat)
			}
			if r.Over() {
				f.Verdict("Well done", true)
			}
		}
	}},
}

// telling draws on top of the view, by telling standard error what the window shows.
func telling(describe func(*Window) string) Config {
	told := ""
	return Config{Draw: func(w *Window, screen *ebiten.Image) {
		w.Draw(screen)
		if now := describe(w); now != told && ebiten.IsFocused() {
			told = now
			fmt.Fprintln(os.Stderr, now)
		}
	}}
}

func init() {
	programs["echo"] = func() {
		telling(func(w *Window) string {
			if w.Scene() == nil {
				return "waiting"
			}
			return fmt.Sprintf("%s paused=%v menu=%v split=%v result=%v", w.Scene().HUD[0].Text, w.paused, w.menu, w.match.split, w.match.showsResult())
		}).Main(echo)
	}
}

// at moves the mouse to a pixel of the window.
func at(x, y int) string {
	return fmt.Sprintf("search --onlyvisible --name . mousemove --window %%1 %d %d ", x, y)
}

// playAlone has the first player try each kind of control.
func playAlone(r *running) {
	r.t.Helper()
	r.await("[{{0 0 false} 0 ")
	r.do(at(5, 5) + "keydown d keydown w")
	r.await("[{{71 -71 false} 0 ")
	r.do("keyup d keyup w key --delay 0 space") // it is up again long before a tick
	r.await("[{{0 0 false} 1 ")
	r.do("key ctrl+1")
	r.await("1 {0 0 0 0 1}}")
	r.do(at(305, 45) + "click 3")
	r.await("1 {30 4 0 0 0}}")
	r.do("mousedown 1 key space")
	r.await("[{{0 0 false} 2 ")
	r.do(at(105, 205) + "mouseup 1")
	r.await("2 {10 4 30 20 0}}")
}

func TestKeysAndMousePlayALocalMatch(t *testing.T) {
	d := newDesktop(t)
	r := d.open("echo", "--local=2")
	playAlone(r)
	r.do("keydown Left keydown s")
	r.await("[{{0 100 false} 2 {10 4 30 20 0}} {{-100 0 false} 0 ")
	r.do("keyup Left keyup s")
	for jumps := 1; jumps <= 3; jumps++ {
		r.do("key 62") // the right shift key
		r.await(fmt.Sprintf("{{0 0 false} %d {0 0 0 0 0}}] paused=false menu=false split=%v", jumps, jumps == 3))
	}
	r.do("key p")
	r.await("paused=true")
	r.do("key e key p")
	r.await("result=true")
	r.do("key Return")
	r.await("[{{0 0 false} 0 {0 0 0 0 0}} {{0 0 false} 0 ")
	r.do("key Escape")
	r.await("menu=true")
	r.do("key q")
	results := r.results()
	if len(results) != 2 || !results[0].Finished || results[0].Player.Heading != "Well done" || results[1].Finished {
		t.Fatalf("the results are %+v", results)
	}
	replays, _ := filepath.Glob(filepath.Join(d.folder, "replays", "*.isr"))
	hashes := ""
	for _, replay := range replays {
		verify := d.start("echo", "replay", "verify", replay)
		verify.wait()
		hashes += verify.output.String()
	}
	if len(replays) != 2 || !strings.Contains(hashes, results[0].Hash.String()) {
		t.Errorf("the window ended on %s, and the replays %q say:\n%s", results[0].Hash, replays, hashes)
	}
}

func TestAWindowPlaysOnlineInEachModeAndComesBackToItsSeats(t *testing.T) {
	d := newDesktop(t)
	host, err := server.Listen(server.Config{Games: []*isotick.Game{echo}, Addr: "127.0.0.1:0"})
	must(t, err)
	defer func() { _ = host.Shutdown(t.Context()) }()
	for _, mode := range []netplay.Mode{netplay.Rollback, netplay.Authoritative} {
		match, err := host.Create(server.MatchConfig{Game: "echo", Mode: mode, StartWith: 2})
		must(t, err)
		args := []string{"--join", match.Link(), "--name=Ada", "--name=Bob"}
		r := d.open("echo", args...)
		playAlone(r)
		r.do("key Escape")
		r.await("menu=true")
		r.do("key q")
		r.wait()

		r = d.open("echo", args...)
		r.await("2 {10 4 30 20 0}}")
		r.do("key 62")
		r.await("{{0 0 false} 1 {0 0 0 0 0}}]")
		r.do("key e")
		r.await("the match has ended")
		must(t, r.command.Process.Signal(os.Interrupt))
		got, info := r.results()[0], awaitResult(t, match)
		if !got.Finished || got.Hash != info.Result.Hash || info.Seats[1].Name != "Bob" {
			t.Errorf("in the mode %v the window has %+v, and the server %+v", mode, got, info)
		}
	}
}

func awaitResult(t *testing.T, match *server.Match) server.MatchInfo {
	t.Helper()
	select {
	case <-match.Done():
	case <-t.Context().Done():
	}
	return match.Info()
}

func TestTheHelpSaysToDragForABox(t *testing.T) {
	if tips := fmt.Sprint(tipsOf(echo.Keys)); !strings.Contains(tips, "{Select [Drag]} {Point [MouseRight]}") {
		t.Errorf("the tips are %s", tips)
	}
}

func TestGamepadsGoToThePlayersWithoutAKeyboardFirst(t *testing.T) {
	for _, c := range []struct{ pads, players, want string }{{"a", "1", "[1]"}, {"ab", "1", "[1 1]"}, {"a", "12", "[2]"}, {"ab", "12", "[1 2]"}, {"ab", "1234", "[3 4]"}} {
		var owners []int
		for pad := range c.pads {
			owners = append(owners, 1+padOwner(pad, len(c.pads), len(c.players)))
		}
		if fmt.Sprint(owners) != c.want {
			t.Errorf("%d pads go to the players %v of %d", len(c.pads), owners, len(c.players))
		}
	}
	for name, button := range map[string]ebiten.StandardGamepadButton{
		"PadA": ebiten.StandardGamepadButtonRightBottom, "PadY": ebiten.StandardGamepadButtonRightTop, "PadRT": ebiten.StandardGamepadButtonFrontBottomRight,
		"PadStart": ebiten.StandardGamepadButtonCenterRight, "PadRS": ebiten.StandardGamepadButtonRightStick, "PadLeft": ebiten.StandardGamepadButtonLeftLeft,
	} {
		if padButtons[button] != name {
			t.Errorf("%s is taken for %s", name, padButtons[button])
		}
	}
}
