package trace_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/replay/trace"
	"github.com/isotick/isotick/sim"
)

type drop struct {
	Height, Speed fixed.Num
	Column        int64
}

// rain is the model that testdata/rain.mjs implements too. Meddle, if not nil,
// runs last in each tick.
func rain(meddle func(*sim.Step, *ecs.Grid[uint16])) *sim.Simulation {
	s := sim.New(9)
	drops, puddles := ecs.Register[drop](s.World, "drop"), ecs.RegisterGrid[uint16](s.World, "puddles", 8, 1)
	landed := ecs.RegisterResource(s.World, "landed", int32(0)).Get()
	falling, clouds := ecs.NewQuery1(drops), ecs.NewSpawner1(drops)
	s.AddSystem(sim.Func("fall", 1, func(*sim.Step) {
		for e, row := range falling.All() {
			d := row.Get()
			d.Speed = d.Speed.Sub(fixed.Ratio(1, 4)).Mul(fixed.Ratio(7, 8))
			if d.Height = d.Height.Add(d.Speed); d.Height.Sign() < 0 {
				puddles.Set(int(d.Column), puddles.Get(int(d.Column))+1)
				*landed++
				s.World.Destroy(e)
			}
		}
	}))
	s.AddSystem(sim.Func("cloud", 2, func(step *sim.Step) {
		column := step.Rand.IntN(8)
		clouds.Spawn(drop{Column: int64(column), Height: fixed.Int(20 + step.Rand.IntN(10))})
		if meddle != nil {
			meddle(step, puddles)
		}
	}))
	return s
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func record(t testing.TB, s *sim.Simulation, ticks int, keep trace.Selection) []byte {
	var file bytes.Buffer
	must(t, s.Start())
	recorder, err := trace.NewRecorder(&file, s, "test", keep)
	must(t, err)
	runner := sim.Runner{Sim: s, Layers: sim.Layers{Record: []sim.Layer{recorder.Record}}}
	for range ticks {
		_, err := runner.Step()
		must(t, err)
	}
	_, err = recorder.Close()
	must(t, err)
	return file.Bytes()
}

func imported(t testing.TB, text string) []byte {
	t.Helper()
	var file bytes.Buffer
	_, err := trace.Import(&file, "in.jsonl", strings.NewReader(text))
	must(t, err)
	return file.Bytes()
}

func tryDiff(a, b []byte, options trace.DiffOptions) (*trace.Report, error) {
	x, err := trace.NewReader("a", bytes.NewReader(a))
	if err != nil {
		return nil, err
	}
	y, err := trace.NewReader("b", bytes.NewReader(b))
	if err != nil {
		return nil, err
	}
	return trace.Diff(x, y, options)
}

func diff(t *testing.T, a, b []byte, options trace.DiffOptions) *trace.Report {
	t.Helper()
	report, err := tryDiff(a, b, options)
	must(t, err)
	return report
}

func contains(t *testing.T, value any, parts ...string) {
	t.Helper()
	got, _ := json.Marshal(value)
	for _, part := range parts {
		if !strings.Contains(string(got), part) {
			t.Errorf("%s\nlacks %s", got, part)
		}
	}
}

func TestAgainstAModelInJavaScript(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil && os.Getenv("CI") == "" {
		t.Skip("Node.js is not installed")
	}
	ours := record(t, rain(nil), 80, trace.Selection{})
	against := func(fault string, options trace.DiffOptions) *trace.Report {
		text, err := exec.Command("node", "testdata/rain.mjs", "9", "80", fault).Output()
		must(t, err)
		return diff(t, ours, imported(t, string(text)), options)
	}
	faithful := against("", trace.DiffOptions{})
	contains(t, faithful, `"ticks_compared":80`, `"draws_compared":160`, `"state":null,"draw":null,"hash":null,"unmatched":[]`)
	if faithful.Values < 1000 {
		t.Errorf("only %d values were compared", faithful.Values)
	}
	// The speed's denominator is 32·8ⁿ⁻¹ after n ticks, so the 11th is the first to round.
	contains(t, against("rounding", trace.DiffOptions{}), `"state":{"tick":11,"part":"drop","entity":"0:1","field":"Height"`, `"draw":null`)
	var loose trace.DiffOptions
	must(t, loose.Tolerance.Set("1e-6"))
	contains(t, against("rounding", loose), `"state":null`)
	contains(t, against("leak", trace.DiffOptions{}), `"part":"drop"`, `"a":"absent","b":"present"`)
	contains(t, against("draws", trace.DiffOptions{}), `"state":{"tick":25`, `"draw":{"tick":25`, `"site":"trace/trace_test.go:`, `"site":"rain.mjs:`)
}

func TestTwoRunsOfOurOwn(t *testing.T) {
	splash := func(step *sim.Step, puddles *ecs.Grid[uint16]) {
		if step.Tick == 7 {
			puddles.Set(3, 2)
		}
	}
	plain := record(t, rain(nil), 40, trace.Selection{})
	contains(t, diff(t, plain, record(t, rain(nil), 30, trace.Selection{}), trace.DiffOptions{}), `"ticks_compared":30`, `"state":null,"draw":null,"hash":null`)
	contains(t, diff(t, plain, record(t, rain(splash), 40, trace.Selection{}), trace.DiffOptions{}),
		`"state":{"tick":7,"part":"puddles","entity":"","field":"[3]","a":"0","b":"2","other_items":0}`)
	contains(t, diff(t, plain, record(t, rain(splash), 40, trace.Selection{Every: 5, Parts: []string{"puddles"}}), trace.DiffOptions{}),
		`"state":{"tick":10`, `"hash":{"tick":7`, "drop is only in a")
}

func TestSwappedDrawsShowThoughTheStateIsEqual(t *testing.T) {
	run := func(swapAt sim.Tick) []byte {
		return record(t, rain(func(step *sim.Step, _ *ecs.Grid[uint16]) {
			draws := []func(){
				func() { step.Rand.IntN(6) },
				func() { step.Rand.IntN(6) },
			}
			if step.Tick == swapAt {
				slices.Reverse(draws)
			}
			draws[0]()
			draws[1]()
		}), 10, trace.Selection{})
	}
	contains(t, diff(t, run(-1), run(4), trace.DiffOptions{}), `"state":null,"draw":{"tick":4,"index":2`, `"hash":null`)
}

func TestEveryKindOfPartHasAForeignForm(t *testing.T) {
	type ship struct {
		fixed.Vec2
		TargetID ecs.Entity
		Guns     [2]bool
	}
	s := sim.New(1)
	e, paths := s.World.Spawn(), ecs.RegisterLists[fixed.Vec2](s.World, "paths")
	ecs.Register[ship](s.World, "ship").Add(e, ship{Vec2: fixed.Vec2{X: fixed.Ratio(1, 3)}, Guns: [2]bool{true}})
	ecs.Register[struct{}](s.World, "tag").Add(e, struct{}{})
	ecs.RegisterResource(s.World, "big", [2]uint64{1<<64 - 1})
	paths.Append(paths.New(e), fixed.Vec2{}, fixed.Vec2{Y: fixed.Int(2)})
	ours := record(t, s, 1, trace.Selection{})
	const good = `{"tick":0,"state":{"ship":{"0:1":{"x":0.33333333325572312,"target_id":null,"guns":[true,false]}},` +
		`"tag":{"0:1":{}},"big":["18446744073709551615",0],"paths":{"0:1":[{"x":0},{"y":2.0}]}}}`
	contains(t, diff(t, ours, imported(t, good), trace.DiffOptions{}), `"values_compared":9`, `"state":null`, `"unmatched":[]`)
	for change, want := range map[[2]string]string{
		{"true,false", "true,true"}:      `"entity":"0:1","field":"Guns[1]","a":"false","b":"true"`,
		{"551615", "551614"}:             `"part":"big","entity":"","field":"[0]"`,
		{`,{"y":2.0}`, ""}:               `"part":"paths","entity":"0:1","field":"[1]","a":"present","b":"absent"`,
		{`"tag":{"0:1":{}}`, `"tag":{}`}: `"part":"tag","entity":"0:1"`,
		{"target_id", "taget_id"}:        `"unmatched":["ship.taget_id is only in b"]`,
	} {
		contains(t, diff(t, ours, imported(t, strings.Replace(good, change[0], change[1], 1)), trace.DiffOptions{}), want)
	}
	sampled := `{"type":"header","sampled":true}` + "\n" + strings.Replace(good, `"tag":{"0:1":{}}`, `"tag":{}`, 1)
	contains(t, diff(t, ours, imported(t, sampled), trace.DiffOptions{}), `"state":null`)
	for text, want := range map[string]string{`{"tick":5,"state":{"big":[1]}}`: "they share no tick", `{"tick":0,"state":{"bgi":1}}`: "bgi is only in b"} {
		_, err := tryDiff(ours, imported(t, text), trace.DiffOptions{})
		contains(t, fmt.Sprint(err), "nothing in common", want)
	}
}

func TestStartingLateReadsOnlyTheBlocksNeeded(t *testing.T) {
	const ticks = 12_000 // several blocks
	late := func(step *sim.Step, puddles *ecs.Grid[uint16]) {
		if step.Tick == ticks-5 {
			puddles.Set(0, 0)
		}
	}
	a, b := record(t, rain(nil), ticks, trace.Selection{}), record(t, rain(late), ticks, trace.Selection{})
	a[2000] ^= 1 // in the first block
	contains(t, diff(t, a, b, trace.DiffOptions{From: ticks - 10}), `"ticks_compared":10`, `"state":{"tick":11995,"part":"puddles"`)
	if _, err := tryDiff(a, b, trace.DiffOptions{}); err == nil {
		t.Error("the damage went unseen from the start")
	}
}

func TestDamageIsNeverPassedAsEqual(t *testing.T) {
	good := record(t, rain(nil), 3, trace.Selection{})
	for i := range good {
		flipped := slices.Clone(good)
		flipped[i] ^= 4
		for _, bad := range [][]byte{flipped, good[:i]} {
			if report, err := tryDiff(good, bad, trace.DiffOptions{}); err == nil && report.Cut != "b" {
				t.Fatalf("damage at byte %d of %d went unseen", i, len(bad))
			}
		}
	}
}

func TestImportNamesTheLineAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                        "in.jsonl:1: there is no tick row",
		"\ufeff{\"tick\":1}\r\n\r\n{\"tick\":1}":  "in.jsonl:3: tick 1 follows tick 1",
		`{"tick":1,"stat":{}}`:                    `unknown field "stat"; did you mean "state"?`,
		`{"state":{}}`:                            `field "tick" is missing`,
		`{"tick":-1}`:                             "not a whole number",
		`{"tick":1,"state":{"a":`:                 "cut short",
		`{"tick":1,"state":[]}`:                   "a key for each part",
		`{"tick":1,"state":{"a":{"x:1":2}}}`:      `part "a": "x:1" is not an index and a generation`,
		`{"tick":1,"draws":[1,{"reslt":2}]}`:      `draw 1: unknown field "reslt"`,
		`{"tick":1,"hash":"12"}`:                  "16 hex digits",
		`{"tick":1}` + "\n" + `{"type":"header"}`: "in.jsonl:2: the header must be the first row",
		`{"tick":1,"state":{"a":{"x":1,"x":2}}}`:  `field "x" is given twice`,
		`{"type":"tic"}`:                          `did you mean "tick"?`,
	} {
		if _, err := trace.Import(new(bytes.Buffer), "in.jsonl", strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error %v lacks %q", text, err, want)
		}
	}
}

func FuzzImport(f *testing.F) {
	f.Add(`{"type":"header","sampled":true}` + "\n" + `{"tick":0,"draws":[1,{"kind":"IntN"}],"state":{"a":{"0:1":[{"x":1}]},"g":{"4":2}}}`)
	f.Fuzz(func(t *testing.T, text string) {
		var file bytes.Buffer
		if _, err := trace.Import(&file, "in", strings.NewReader(text)); err != nil {
			return
		}
		report, err := tryDiff(file.Bytes(), file.Bytes(), trace.DiffOptions{})
		if err != nil && !strings.Contains(err.Error(), "nothing in common") {
			t.Fatal(err)
		}
		if err == nil {
			contains(t, report, `"state":null,"draw":null,"hash":null`)
		}
	})
}
