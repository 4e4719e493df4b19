//go:build !js

package cli_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/isotick/isotick/cli"
	"github.com/isotick/isotick/internal/tests/browsertest"
	"github.com/isotick/isotick/internal/tests/testgames"
)

// blindMain is Orchard without its view.
func blindMain() {
	game := testgames.Orchard(testgames.Edition{})
	game.View = nil
	cli.Main(game)
}

// A desk is a folder to run commands in.
type desk struct {
	t      *testing.T
	folder string
}

func newDesk(t *testing.T) desk {
	browsertest.Need(t)
	t.Parallel()
	return desk{t, t.TempDir()}
}

// run returns what a command prints, which must end with a status.
func (d desk) run(status int, line ...string) string {
	d.t.Helper()
	command := exec.Command(line[0], line[1:]...)
	command.Dir = d.folder
	output, err := command.Output()
	if command.ProcessState.ExitCode() != status {
		d.t.Fatalf("%q: %v\n%s", line, err, output)
	}
	return string(output)
}

// serve starts a command that serves the page until the test ends, and returns its address.
func (d desk) serve(line ...string) string {
	d.t.Helper()
	command := exec.CommandContext(d.t.Context(), line[0], append(line[1:], "--no-open")...)
	command.Dir, command.Stderr = d.folder, d.t.Output()
	output, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		d.t.Fatal(err)
	}
	d.t.Cleanup(func() { _ = command.Wait() }) // it is killed
	address, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		d.t.Fatalf("%q printed no address: %v", line, err)
	}
	return strings.TrimSpace(address)
}

type inspected struct {
	Tick      int
	Hash      string
	Resources struct {
		Tally struct{ Score, Walked json.Number }
	}
	Entities []struct {
		Entity     string
		Components struct {
			Fruit struct{ Ripeness json.Number }
		}
	}
}

func (d desk) inspect(file string, flags ...string) (state inspected) {
	d.t.Helper()
	if err := json.Unmarshal([]byte(d.run(0, append([]string{"game", "inspect", file, "--format", "json"}, flags...)...)), &state); err != nil {
		d.t.Fatal(err)
	}
	return state
}

// onlyRecording verifies the one new recording, and returns its path.
func (d desk) onlyRecording(hash string) string {
	d.t.Helper()
	names, _ := filepath.Glob(filepath.Join(d.folder, "replays", "*"))
	if len(names) != 1 {
		d.t.Fatalf("the recordings are %q", names)
	}
	if report := d.run(0, "game", "replay", "verify", names[0], "--format", "json"); !strings.Contains(report, hash) {
		d.t.Errorf("the page ended with the hash %s, and the recording with:\n%s", hash, report)
	}
	return names[0]
}

// rest waits until the page has come to rest, and returns its tick.
func rest(p *browsertest.Page) int {
	p.Wait(`app.session.traced && document.querySelector("#state").dataset.tick == app.session.tick`)
	return browsertest.Eval[int](p, "app.session.tick")
}

func restAt(p *browsertest.Page, tick int) {
	p.Wait("app.session.tick === %d", tick)
	rest(p)
}

func fieldRow(place string) string { return fmt.Sprintf("#state [data-key=%q]", place) }

func onTimeline(p *browsertest.Page, share float64) browsertest.Point {
	return browsertest.Eval[browsertest.Point](p, fmt.Sprintf(
		`((box) => ({x: box.x + %v * box.width, y: box.y + 9}))(document.querySelector("#timeline").getBoundingClientRect())`, share))
}

func TestScrubbingShowsWhatInspectShows(t *testing.T) {
	d := newDesk(t)
	d.run(0, "game", "run", "orchard", "--ticks", "400", "--record", "m.isr")
	p := browsertest.Open(t, d.serve("game", "replay", "play", "m.isr")+"#tick=123&at=tally")
	compare := func(tick int) inspected {
		t.Helper()
		restAt(p, tick)
		want := d.inspect("m.isr", "--tick", fmt.Sprint(tick))
		if hash, walked := p.Text("#state-hash"), p.Text(fieldRow("tally.Walked")+" .value"); hash != want.Hash || walked != want.Resources.Tally.Walked.String() {
			t.Errorf("at tick %d the page has %s and %s, and inspect %+v", tick, hash, walked, want)
		}
		return want
	}
	compare(123)
	p.Mouse("mousePressed", onTimeline(p, 0.9), "left")
	compare(360)
	p.Mouse("mouseMoved", onTimeline(p, 0.5), "left")
	p.Mouse("mouseMoved", onTimeline(p, 0.14), "left")
	p.Mouse("mouseReleased", onTimeline(p, 0.14), "left")
	compare(56)
	p.Press("ArrowLeft")
	p.Click("#back")
	compare(54)
	p.Run("app.session.step(1), app.session.step(-1), app.link.ask('debug.status')") // quicker than the host answers
	compare(54)
	p.Press("ArrowRight")
	fruit := compare(55).Entities[0]
	p.Wait(`location.hash === "#tick=55&at=tally"`)

	p.ClickAt(browsertest.Eval[browsertest.Point](p, fmt.Sprintf(
		"app.match.camera.toScreen(app.match.scene.items.find((it) => `${it.index}:${it.generation}` === %q))", fruit.Entity)), "left")
	ripeness := fieldRow("entity " + fruit.Entity + " fruit.Ripeness")
	if got, by := p.Text(ripeness+" .value"), p.Text(ripeness+" .write small"); got != fruit.Components.Fruit.Ripeness.String() || by != "grow" {
		t.Errorf("the fruit's ripeness is %s, changed by %q; inspect has %+v", got, by, fruit)
	}

	// The autopilot picks in the first three of every 30 ticks, and plants in tick 50.
	p.Type("#search", "score=")
	p.Click(fieldRow("tally"))
	p.Click(fieldRow("tally.Score"))
	p.Click("#next")
	restAt(p, 60)
	p.Press("KeyN")
	restAt(p, 61)
	p.Click("#tab-changes")
	p.Wait(`document.querySelector("#changes").dataset.tick === "61"`)
	before, after := d.inspect("m.isr", "--tick", "61").Resources.Tally.Score, d.inspect("m.isr", "--tick", "62").Resources.Tally.Score
	if got := p.Text(`#changes [data-key="pick tally.Score"] .value`); got != fmt.Sprint(before, " ", after) {
		t.Errorf("pick changes the score as %q, want from %s to %s", got, before, after)
	}
	p.Press("KeyB")
	p.Wait("app.session.tick === 60")
	p.Press("PageUp")
	p.Click("#tab-events")
	p.Wait(`app.session.tick === 50 && document.querySelector("#events .current").innerText.includes("plant")`)
	p.Click("#show-plot")
	p.Wait(`document.querySelector("#plot .note").textContent === "from 0 to %s"`, d.inspect("m.isr").Resources.Tally.Score)
	p.Click("#tab-systems")
	p.Find(`#systems [data-key="grow"]`)

	for range 5 {
		p.Press("BracketRight")
	}
	p.Press("Space")
	p.Wait(`app.session.tick === 400 && app.match.pace.paused && document.querySelector("#rate").value === "32"`)
	p.Click("#tab-state")
	compare(400)

	p.ClickAt(onTimeline(p, 0.25), "left")
	start := compare(100)
	p.Click("#take")
	p.Click("#play-on")
	p.Wait(`app.match.info.playing && app.match.scene.tick > 105 && !document.querySelector(".debugger")`)
	p.Click("#menu")
	p.Click("#stop")
	if got := d.inspect(d.onlyRecording(p.Text("#hash")), "--tick", "100"); got.Hash != start.Hash {
		t.Errorf("the new recording starts with %s, and not with %s", got.Hash, start.Hash)
	}
	p.Click("#home")
	compare(100)
}

func TestADoctorsReportOpensAtItsTickWithoutAView(t *testing.T) {
	if _, err := exec.LookPath("env"); err != nil {
		t.Skip("it takes env to start another build")
	}
	d := newDesk(t)
	const other = `env 'EDITION={"DriftAt": 25}' game`
	d.run(0, "env", `EDITION={"DriftAt": 25}`, "game", "run", "orchard", "--ticks", "60", "--record", "drift.isr")
	_, advice, _ := strings.Cut(d.run(4, "blind", "doctor", "drift.isr", "--against", other), "look at it: ")
	report, err := os.ReadFile(filepath.Join(d.folder, "repro-25.json"))
	if err == nil {
		err = os.WriteFile(filepath.Join(d.folder, "repro-25.json"), []byte(strings.Replace(string(report), "The two", "<img src=x>", 1)), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	p := browsertest.Open(t, d.serve(strings.Fields(advice)...))
	restAt(p, 25)
	for selector, want := range map[string]string{
		"#report summary": "Diverged at tick 25 in faults", "#report .expected": "11", "#report .actual": "10", "#report .note": "<img src=x>",
		"#sides": "Expected is from env", "#try-next": "Compare the system",
		fieldRow("tally.Score") + ".current .value": "10", "#fault": "diverged at tick 25", "#changes .problem": "diverged at tick 25",
	} {
		p.Wait("document.querySelector(%q).innerText.includes(%q)", selector, want)
	}
	p.Press("ArrowLeft")
	restAt(p, 24)
	p.Click("#take")
	p.Click("#play-on")
	p.Wait("app.session.about.live && app.match.pace.paused")
	p.Click("#toggle")
	p.Wait(`document.querySelector("#state").dataset.tick > 30`)
	p.Click("#finish")
	d.onlyRecording(p.Text("#hash"))
}

func TestTheDebuggerOpensOnALiveMatch(t *testing.T) {
	d := newDesk(t)
	p := browsertest.Open(t, d.serve("game", "play", "orchard", "--set", "length=1000000"))
	p.Click("#play")
	p.Wait("app.match.scene.tick > 20")
	p.Click("#debug")
	present := rest(p)
	p.Press("ArrowRight")
	restAt(p, present+1)
	p.Press("ArrowLeft")
	p.Press("ArrowLeft")
	restAt(p, present-1)
	past := p.Text("#state-hash")
	p.Click("#present")
	p.Wait(`app.match.info.playing && document.querySelector("#state").dataset.tick > %d`, present+5)
	p.Press("Backquote")
	p.Wait(`!document.querySelector(".debugger")`)
	p.Click("#menu")
	p.Click("#stop")
	if want := d.inspect(d.onlyRecording(p.Text("#hash")), "--tick", fmt.Sprint(present-1)); past != want.Hash {
		t.Errorf("tick %d was shown with %s, and recorded with %s", present-1, past, want.Hash)
	}
	p.Click("#look-back")
	p.Wait("!app.session.about.live")
	restAt(p, 0)
}
