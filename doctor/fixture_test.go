package doctor_test

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/doctor"
	"github.com/isotick/isotick/games/frontier"
	"github.com/isotick/isotick/games/horde"
	"github.com/isotick/isotick/games/kickoff"
	"github.com/isotick/isotick/internal/tests/faulty"
	"github.com/isotick/isotick/internal/tests/testgames"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/replay/checkpoint"
	"github.com/isotick/isotick/sim"
)

// roleVariable makes the test binary a probe, or something that poses as one.
const roleVariable = "DOCTOR_TEST_ROLE"

func games(role string) []*isotick.Game {
	all := []*isotick.Game{
		faulty.Foundry(role == "changed"), testgames.Orchard(testgames.Edition{}),
		withFault(horde.Game, role), withFault(frontier.Game, role), kickoff.Game, faulty.Realm(faulty.None, nil),
	}
	for _, fault := range faulty.RealmFaults {
		all = append(all, faulty.Realm(fault, nil))
	}
	return all
}

func TestMain(m *testing.M) {
	const greeting = "\x1eisotick-doctor 1 16 0\n{\"platform\":\"x\"}"
	switch role := os.Getenv(roleVariable); role {
	case "":
		os.Exit(m.Run())
	case "stranger":
		fmt.Println("usage: stranger [-x]")
		os.Exit(2)
	case "mute":
		time.Sleep(time.Minute)
	case "hanging":
		fmt.Print(greeting)
		time.Sleep(time.Minute)
	case "crashing":
		fmt.Print(greeting)
		panic("out of \x1b[31mluck")
	case "future":
		fmt.Print("\x1eisotick-doctor 2 something else\n")
	case "greedy":
		fmt.Print("\x1eisotick-doctor 1 2 99999999999\n{}")
	case "verify":
		_ = must(replay.NewPlayer(must(replay.NewReader(os.Stdin)), gameNamed(os.Args[1], os.Args[2]).Reopen)).Verify() // it is only timed
	default:
		must(0, doctor.Serve(os.Stdin, os.Stdout, games(role)...))
	}
}

func gameNamed(name, role string) *isotick.Game {
	for _, game := range games(role) {
		if game.Rules.Name == name {
			return game
		}
	}
	panic(name)
}

// build is this test binary in a role.
func build(t testing.TB, role string) *doctor.Build {
	if runtime.GOOS == "js" || testing.Short() && !strings.Contains(t.Name(), "Planted") {
		t.Skip("it starts many processes")
	}
	return doctor.Program(role, []string{must(os.Executable())}, "", roleVariable+"="+role, "GORACE=atexit_sleep_ms=0")
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

const foundryTicks = 60

func planting(fault string) sim.Config {
	return sim.Config{Seed: 1, Options: sim.Options{"fault": fault}}
}

// record plays a game by its autopilot. Checkpoints may be nil.
func record(game *isotick.Game, config sim.Config, ticks sim.Tick, checkpoints io.Writer) []byte {
	faulty.Serial = 0
	s := must(game.New(config))
	var file bytes.Buffer
	recorder := must(replay.NewRecorder(&file, s, must(replay.NewHeader(s, nil))))
	runner := sim.Runner{Sim: s, Provider: game.Autopilots(s), Layers: sim.Layers{Record: []sim.Layer{recorder.Record}}}
	if checkpoints != nil {
		beside := must(checkpoint.NewRecorder(checkpoints, s, 10))
		runner.Layers.Metadata = []sim.Layer{beside.Record}
		defer func() { must(0, beside.Close()) }()
	}
	for s.Tick() < ticks && !s.Over() && s.State() != sim.Failed {
		_, _ = runner.Step() // a failure is recorded
	}
	must(0, recorder.Close())
	return file.Bytes()
}

func recordFault(fault string, changed bool) []byte {
	return record(faulty.Foundry(changed), planting(fault), foundryTicks, nil)
}

// edit rewrites a replay's ticks.
func edit(file []byte, change func(*replay.Tick)) []byte {
	var out bytes.Buffer
	reader := must(replay.NewReader(bytes.NewReader(file)))
	writer := must(replay.NewWriter(&out, reader.Header))
	for tick, err := reader.Next(); err == nil; tick, err = reader.Next() {
		copied := *tick
		change(&copied)
		must(0, writer.Write(&copied))
	}
	must(0, writer.Finish(nil))
	return out.Bytes()
}

type inquiry struct {
	Games                    []*isotick.Game
	File, Other, Checkpoints []byte
	Self, Against            *doctor.Build
	InProcess, Quick         bool
	Timeout                  time.Duration
}

func (c inquiry) diagnose(t testing.TB) (*doctor.Report, error) {
	if c.Games == nil {
		c.Games = games("")
	}
	if c.Self == nil && !c.InProcess {
		c.Self = build(t, "usual")
	}
	return doctor.Diagnose(t.Context(), must(doctor.GameOf(c.Games, c.File)), c.File,
		doctor.Options{Other: c.Other, Checkpoints: c.Checkpoints, Self: c.Self, Against: c.Against, Timeout: c.Timeout, Quick: c.Quick})
}

func diagnose(t testing.TB, c inquiry) *doctor.Report {
	t.Helper()
	report, err := c.diagnose(t)
	if err != nil {
		t.Fatal(err)
	}
	t.Log(report)
	return report
}

// summary is tick, system, field and cause, as the manual's table has them.
func summary(r *doctor.Report) string {
	cells := []string{"", r.System, r.Component, string(r.Cause)}
	if r.Tick != nil {
		cells[0] = fmt.Sprint(*r.Tick)
	}
	if len(r.Differences) > 0 {
		cells[2] = r.Differences[0].Place
	}
	return strings.Join(cells, " | ")
}

func want(t *testing.T, got, expected string) {
	t.Helper()
	if got != expected {
		t.Errorf("got %q, want %q", got, expected)
	}
}

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(strings.Join(strings.Fields(text), " "), part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}
