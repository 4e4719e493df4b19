package host_test

import (
	"encoding/json"
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/internal/tests/testgames"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
	"github.com/isotick/isotick/web/internal/host"
)

// A page keeps what a host sends, and a clock of its own.
type page struct {
	*host.Host
	now      time.Time
	decoder  view.Decoder
	scene    *view.Scene
	updates  int
	messages []string
}

func orchard() *isotick.Game {
	game := testgames.Orchard(testgames.Edition{Rate: sim.Rate{Ticks: 100, Seconds: 1}})
	game.View = &view.View{New: func(r sim.Reader, _ view.Viewpoint) func(*view.Frame) {
		return func(f *view.Frame) { f.HUD("Hash", r.Hash()) }
	}}
	return game
}

func open(t *testing.T, config host.Config, options string) *page {
	if config.Games == nil {
		config.Games = []*isotick.Game{orchard()}
	}
	p := &page{now: time.Unix(1, 0)}
	p.Host = host.New(config, func(data []byte, binary bool) {
		var err error
		if !binary {
			p.messages = append(p.messages, string(data))
		} else if p.scene, err = p.decoder.Apply(data[1:]); err != nil {
			t.Fatal(err)
		} else {
			p.updates++
		}
	})
	t.Cleanup(p.Close)
	p.say("start", `{"game": "orchard", "seed": "1", "options": {`+options+`}}`)
	p.Advance(p.now)
	return p
}

func (p *page) say(kind, body string) {
	p.Receive([]byte(`{"type": "` + kind + `", "body": ` + body + `}`))
}

// wait lets a number of ticks' time pass.
func (p *page) wait(ticks int) {
	for range ticks {
		p.now = p.now.Add(10 * time.Millisecond)
		p.Advance(p.now)
	}
}

func (p *page) expect(t *testing.T, words string) {
	t.Helper()
	if all := strings.Join(p.messages, "\n"); !strings.Contains(all, words) {
		t.Errorf("no message has %q:\n%.2000s", words, all)
	}
}

func TestPaceDecidesHowManyTicksRun(t *testing.T) {
	p := open(t, host.Config{}, "")
	for _, c := range []struct {
		pace string
		want sim.Tick
	}{{`{"speed": 1}`, 20}, {`{"speed": 1, "paused": true}`, 20}, {`{"speed": 0.5}`, 30}, {`{"speed": 0}`, 40}} {
		p.say("pace", c.pace)
		if p.wait(20); p.Match().Sim.Tick() != c.want {
			t.Errorf("after %s it is at tick %d, not %d", c.pace, p.Match().Sim.Tick(), c.want)
		}
	}
	p.expect(t, "a speed is from")
}

func TestAPageThatDrawsNothingGetsOneUpdateLater(t *testing.T) {
	p := open(t, host.Config{}, "")
	p.wait(100)
	before := p.updates
	p.say("seen", "1")
	p.wait(1)
	if s := p.Match().Sim; before != 6 || p.updates != 7 || p.scene.HUD[0].Text != s.Hash().String() {
		t.Errorf("%d and then %d updates show tick %d of %d", before, p.updates, p.scene.Tick, s.Tick())
	}
}

func TestCatchingUpShowsItsLastTick(t *testing.T) {
	p := open(t, host.Config{}, `"length": "30"`)
	for s := p.Match().Sim; !s.Over(); {
		p.now = p.now.Add(200 * time.Millisecond)
		p.say("seen", "1")
		if p.Advance(p.now); s.Tick() < 2 || p.scene.HUD[0].Text != s.Hash().String() {
			t.Fatalf("at tick %d the page shows %v", s.Tick(), p.scene.HUD)
		}
	}
}

type fullDisk struct{ io.Closer }

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestAMatchThatGoesWrongStillGivesItsReplay(t *testing.T) {
	record := func(string) (io.WriteCloser, string, error) { return fullDisk{io.NopCloser(nil)}, "a.isr", nil }
	p := open(t, host.Config{Record: record}, `"crash": "7"`)
	p.wait(10)
	p.expect(t, "a.isr is incomplete")
	var end struct {
		Body struct {
			Recording struct{ Data json.RawMessage }
		}
	}
	if err := json.Unmarshal([]byte(p.messages[len(p.messages)-1]), &end); err != nil {
		t.Fatal(err)
	}
	p.messages = nil
	p.say("verify", string(end.Body.Recording.Data))
	p.expect(t, "tick 7")
}

func TestVerifyingStopsWhenThePageHasGone(t *testing.T) {
	gone := make(chan struct{})
	p := open(t, host.Config{Gone: gone}, "")
	p.wait(10)
	file, _ := json.Marshal(p.Match().Driver.(*host.Local).Recorded())
	close(gone)
	p.say("verify", string(file))
	p.expect(t, "the page has gone")
}

func TestAKeyMapThatDoesNotFitIsNamed(t *testing.T) {
	for want, keys := range map[string]view.KeyMap{
		"move_z":                    {Sticks: []view.Stick{{X: "move_z"}}},
		"move_x":                    {Sticks: []view.Stick{{X: "move_x", Reach: 1e6}}},
		"aim_x":                     {Buttons: []view.Button{{Field: "aim_x"}}},
		`did you mean \"plant\"`:    {Commands: []view.Command{{Kind: "plan"}}},
		`\"Shout\": `:               {Commands: []view.Command{{Label: "Shout", Kind: "shout", Fields: map[string]any{"words": 1}}}},
		`there is no key \"Shift\"`: {Buttons: []view.Button{{Field: "fire", Keys: []string{"Shift"}}}},
	} {
		game := orchard()
		game.Keys = keys
		open(t, host.Config{Games: []*isotick.Game{game}}, "").expect(t, want)
	}
}

func FuzzReceive(f *testing.F) {
	for _, seed := range []string{
		`{"type": "input", "body": {"fields": {"move_x": 3}, "press": true}}`,
		`{"type": "command", "id": 1, "body": {"kind": "plant", "fields": {"x": 1e99}}}`,
		`{"type": "start", "body": {"game": "orchard", "seed": "-1", "options": {"players": "0"}}}`,
		`{"type": "rerun", "body": {"replay": "AAAA", "seat": 255, "skip": true}}`,
		`{"type": "verify", "body": "AAAA"}`, `{"type": "seen", "body": -5}`, `{"type": 1}`, `[`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, message []byte) {
		p := open(t, host.Config{}, "")
		p.Receive(message)
		p.wait(2)
		for _, m := range p.messages {
			if !json.Valid([]byte(m)) || strings.Contains(m, "panic: runtime") {
				t.Errorf("the host sent %.200s", m)
			}
		}
	})
}
