//go:build !js

package debugger

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/tests/testgames"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/rng"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
	"github.com/isotick/isotick/web/internal/host"
)

var orchard = testgames.Orchard(testgames.Edition{})

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// record has the autopilot play. A run that breaks off is recorded so far.
func record(t testing.TB, game *isotick.Game, config sim.Config, ticks int) []byte {
	t.Helper()
	s, err := game.New(config)
	must(t, err)
	header, err := replay.NewHeader(s, nil)
	must(t, err)
	var file bytes.Buffer
	recorder, err := replay.NewRecorder(&file, s, header)
	must(t, err)
	runner := sim.Runner{Sim: s, Provider: game.Autopilots(s), Layers: sim.Layers{Record: []sim.Layer{recorder.Record}}}
	for i := 0; i < ticks && err == nil; i++ {
		if _, err = runner.Step(); i%50 == 49 {
			recorder.Flush()
		}
	}
	if must(t, recorder.Close()); err == nil && s.Tick() != sim.Tick(ticks) {
		t.Fatalf("the game ended at tick %d of %d", s.Tick(), ticks)
	}
	return file.Bytes()
}

func studied(t testing.TB, game *isotick.Game, file []byte) *History {
	t.Helper()
	h, err := Open(game, file)
	must(t, err)
	t.Cleanup(h.Close)
	for !h.progress().Done {
		time.Sleep(time.Millisecond)
	}
	return h
}

// A rerun is a replay played once from its start: each tick's hash, and every scalar by its place.
type rerun struct {
	hashes []ecs.Hash
	states []map[string]string
}

func rerunOf(t *testing.T, file []byte) (r rerun) {
	reader, err := replay.NewReader(bytes.NewReader(file))
	must(t, err)
	player, err := replay.NewPlayer(reader, orchard.Reopen)
	must(t, err)
	for status := sim.Ready; status == sim.Ready; {
		state, world := map[string]string{}, player.Sim.World.Reader()
		for _, part := range world.Parts()[1:] {
			values, _ := world.Values(part.Name)
			for key, value := range values {
				for path, scalar := range value.Fields() {
					state[ecs.Difference{Part: part.Name, Kind: part.Kind, Key: key, Field: path}.Place()] = scalar.String()
				}
			}
		}
		r.hashes, r.states = append(r.hashes, player.Sim.Hash()), append(r.states, state)
		status, err = player.Step()
		must(t, err)
	}
	return r
}

// A visitor stands in for a page.
type visitor struct {
	t     *testing.T
	host  *host.Host
	now   time.Time
	heard []heard
	jobs  int
}

type heard struct {
	Type, Error string
	Body        json.RawMessage
}

func newVisitor(t *testing.T, game *isotick.Game, config Config) *visitor {
	v := &visitor{t: t, now: time.Now()}
	v.host = host.New(host.Config{Games: []*isotick.Game{game}, Features: []func(*host.Host){config.Feature}}, func(data []byte, binary bool) {
		var m heard
		if !binary {
			must(t, json.Unmarshal(data, &m))
			v.heard = append(v.heard, m)
		}
	})
	t.Cleanup(v.host.Close)
	return v
}

func visit(t *testing.T, game *isotick.Game, file []byte) *visitor {
	v := newVisitor(t, game, Config{Replay: studied(t, game, file)})
	ask[any](v, "debug.replay", nil)
	return v
}

func (v *visitor) send(kind string, body any) heard {
	data, err := json.Marshal(map[string]any{"type": kind, "id": 1, "body": body})
	must(v.t, err)
	v.host.Receive(data)
	return v.heard[len(v.heard)-1]
}

func ask[T any](v *visitor, kind string, body any) (answer T) {
	v.t.Helper()
	if reply := v.send(kind, body); reply.Error != "" {
		v.t.Fatalf("%s: %s", kind, reply.Error)
	} else if reply.Body != nil {
		must(v.t, json.Unmarshal(reply.Body, &answer))
	}
	return answer
}

// pass lets the host's time pass, in hundredths of a second.
func (v *visitor) pass(d time.Duration) {
	for end := v.now.Add(d); !v.now.After(end); v.now = v.now.Add(10 * time.Millisecond) {
		v.host.Advance(v.now)
	}
	v.now = v.now.Add(-10 * time.Millisecond)
}

func (v *visitor) until(done func() bool) {
	v.t.Helper()
	for began := time.Now(); !done(); time.Sleep(100 * time.Microsecond) {
		if v.host.Advance(v.now); time.Since(began) > time.Minute {
			v.t.Fatalf("it never happened; the last message was %+v", v.heard[len(v.heard)-1])
		}
	}
}

func (v *visitor) tick() sim.Tick { return v.host.Match().Sim.Tick() }

// work runs a job to its end.
func work[T any](v *visitor, kind string, body map[string]any) T {
	v.t.Helper()
	v.jobs++
	body["job"] = v.jobs
	ask[any](v, kind, body)
	var last struct {
		news
		Result T `json:"result"`
	}
	v.until(func() bool {
		m := v.heard[len(v.heard)-1]
		return m.Type == "debug.job" && json.Unmarshal(m.Body, &last) == nil && last.Done && last.Job == v.jobs
	})
	if last.Error != "" {
		v.t.Fatalf("%s: %s", kind, last.Error)
	}
	return last.Result
}

func (v *visitor) traceOf(tick int, filter string) trace {
	work[any](v, "debug.trace", map[string]any{"tick": tick})
	return ask[trace](v, "debug.changes", changesRequest{Filter: filter, All: true})
}

func TestSeeksShowTheStatesOfARerun(t *testing.T) {
	file := record(t, orchard, sim.Config{Seed: 3}, 200)
	v, want, random := visit(t, orchard, file), rerunOf(t, file), rng.New(1)
	for range 12 {
		tick := random.IntN(201)
		ask[any](v, "debug.seek", tick)
		for at, value := range want.states[tick] {
			if strings.HasPrefix(at, "trodden") && value == "0" {
				continue
			}
			s := ask[sheet](v, "debug.read", readRequest{Query: at})
			i := slices.IndexFunc(s.Rows, func(r row) bool { return r.Field == at })
			if s.Hash != want.hashes[tick] || s.Field != at || i < 0 || s.Rows[i].Value != value {
				t.Fatalf("at tick %d, %s should be %s; got %+v", tick, at, value, s)
			}
		}
	}
	if shown := ask[sim.Tick](v, "debug.seek", 1_000_000); shown != 200 {
		t.Errorf("a seek past the end shows tick %d", shown)
	}
}

func TestSheetsLeadToEachOther(t *testing.T) {
	v := visit(t, orchard, record(t, orchard, sim.Config{}, 100))
	ask[any](v, "debug.seek", 100)
	follow := func(query, label string) row {
		t.Helper()
		rows := ask[sheet](v, "debug.read", readRequest{Query: query}).Rows
		i := slices.IndexFunc(rows, func(r row) bool { return r.Label == label })
		if i < 0 {
			t.Fatalf("%q has no row %q: %+v", query, label, rows)
		}
		return rows[i]
	}
	basket := follow(follow("", "tally").Link, "Basket").Link
	if item := follow(follow(basket, "[0]").Link, "value"); basket != "baskets 0:1" || item.Link != "entity "+item.Value {
		t.Errorf("the basket is %q, and holds %+v", basket, item)
	}
	if got := follow("baskets", "0:1").Value; got != "length 1, owner none" {
		t.Errorf("the list is summed up as %q", got)
	}
	if got := follow("trodden", "3, 2").Link; got != "trodden[35]" || follow("trodden 3,2", "value").Field != got {
		t.Errorf("the cell leads to %q", got)
	}
	if page := ask[sheet](v, "debug.read", readRequest{Query: "trodden", From: 200}); page.Total != 256 || len(page.Rows) != 56 {
		t.Errorf("the second sheet has %d rows of %d", len(page.Rows), page.Total)
	}
	score := follow("tally", "Score").Value
	if found := ask[sheet](v, "debug.read", readRequest{Query: "TALLY score=" + score}); found.Total != 1 || found.Rows[0].Link != "tally" {
		t.Errorf("a search found %+v", found.Rows)
	}
	if found := ask[sheet](v, "debug.read", readRequest{Query: "score=" + score[:1]}); found.Total != 0 {
		t.Errorf("the start of a number found %+v", found.Rows)
	}
}

func TestChangesLeadFromOneStateToTheNext(t *testing.T) {
	file := record(t, orchard, sim.Config{Seed: 3}, 100)
	v, want := visit(t, orchard, file), rerunOf(t, file)
	owners := map[string]string{"Ripeness": "grow", "tally.": "pick", "trodden": "pick", "sim.clock": "sim.clock", "sim.inputs": "sim.inputs"}
	seen := map[string]bool{}
	for _, tick := range []int{90, 50, 51, 0, 64, 63, 99} {
		before, after, written := want.states[tick], want.states[tick+1], map[string]string{}
		for _, task := range v.traceOf(tick, "").Tasks {
			for _, c := range task.Changes {
				written[c.Place], seen[task.Name] = c.After, true
				for part, owner := range owners {
					if strings.Contains(c.Place, part) && task.Name != owner {
						t.Errorf("tick %d: %s is blamed for %+v", tick, task.Name, c)
					}
				}
			}
		}
		for at, old := range before {
			if now, kept := after[at]; kept && now != old && written[at] != now || now == old && written[at] != "" {
				t.Errorf("tick %d: %s goes from %s to %s, but the last write is %q", tick, at, old, now, written[at])
			}
		}
	}
	if !seen["command:plant"] || !seen["grow"] || !seen["pick"] || seen["end"] {
		t.Errorf("the tasks that changed something are %v", seen)
	}
}

func TestFindingAndPlottingAgreeWithARerun(t *testing.T) {
	file := record(t, orchard, sim.Config{Seed: 3}, 300)
	v, want := visit(t, orchard, file), rerunOf(t, file)
	for _, field := range []string{"tally.Score", "entity 1:2 position.X", "sim.random.Seed", "baskets 0:1[0]"} {
		var changes []int
		for tick := range 300 {
			if want.states[tick][field] != want.states[tick+1][field] {
				changes = append(changes, tick)
			}
		}
		if (len(changes) == 0) != (field == "sim.random.Seed") {
			t.Fatalf("%s changes in the ticks %v", field, changes)
		}
		for _, tick := range []int{0, 30, 64, 299, 300} {
			var previous, next *int
			if i, _ := slices.BinarySearch(changes, tick); i > 0 {
				previous = &changes[i-1]
			}
			if i, _ := slices.BinarySearch(changes, tick+1); i < len(changes) {
				next = &changes[i]
			}
			for back, want := range map[bool]*int{true: previous, false: next} {
				got := work[*int](v, "debug.find", map[string]any{"field": field, "tick": tick, "back": back})
				if (got == nil) != (want == nil) || got != nil && *got != *want {
					t.Errorf("%s from tick %d, back %v: got %v, but it changes in %v", field, tick, back, got, changes)
				}
			}
		}
	}
	columns := work[[]column](v, "debug.plot", map[string]any{"field": "tally.Walked", "from": 100, "to": 250})
	for i, c := range columns {
		var walked float64
		if _, err := fmt.Sscan(want.states[100+i]["tally.Walked"], &walked); err != nil || c.Last != walked || len(columns) != 151 {
			t.Fatalf("column %d of %d is %+v, want %v", i, len(columns), c, walked)
		}
	}
}

func TestAWidePlotKeepsItsPeaks(t *testing.T) {
	v := visit(t, orchard, record(t, orchard, sim.Config{Options: sim.Options{"length": "9999"}}, 1700))
	columns, shots := work[[]column](v, "debug.plot", map[string]any{"field": "sim.inputs 0:1[0].Reload", "to": 1700}), 0
	for _, c := range columns {
		shots += int(c.High)
	}
	if len(columns) > plotColumns || shots != 1700/90+1 {
		t.Errorf("%d columns have %d peaks", len(columns), shots)
	}
}

func TestAnAbandonedSearchStopsAndSaysNothing(t *testing.T) {
	game, rules := *orchard, *orchard.Rules
	var gate chan struct{} // while there is one, each step takes a pass from it
	game.Rules, rules.Setup = &rules, func(s *sim.Simulation, config sim.Config) error {
		if gate := gate; gate != nil {
			s.Observe(sim.Observer{Before: func(sim.Task) { <-gate }})
		}
		return orchard.Rules.Setup(s, config)
	}
	d := &debugger{}
	v := newVisitor(t, &game, Config{})
	d.host, d.Replay = v.host, studied(t, &game, record(t, orchard, sim.Config{}, 300))
	_, err := d.openReplay(struct{}{})
	must(t, err)
	gate = make(chan struct{})
	_, err = d.session.startFind(findRequest{Job: 1, Field: "sim.random.Seed"})
	must(t, err)
	gate <- struct{}{}
	if _, err = d.session.seek(100); err != nil || v.tick() != 100 {
		t.Fatalf("during the search, a seek led to tick %d and %v", v.tick(), err)
	}
	_, _ = d.session.abandon("find")
	close(gate)
	search := d.session.lanes["find"]
	<-search.done
	if v.pass(0); search.cursor.Sim.Tick() > 1 || v.heard[len(v.heard)-1].Type == "debug.job" {
		t.Errorf("it went on to tick %d, and the page last heard %s", search.cursor.Sim.Tick(), v.heard[len(v.heard)-1].Type)
	}
}

func TestPlaybackKeepsItsSpeedAndPausesAtTheEnd(t *testing.T) {
	v := visit(t, orchard, record(t, orchard, sim.Config{}, 100))
	v.pass(0)
	ask[any](v, "pace", host.Pace{Speed: 0.25})
	if v.pass(1010 * time.Millisecond); v.tick() != 15 {
		t.Errorf("a second at a quarter of the speed led to tick %d", v.tick())
	}
	ask[any](v, "pace", host.Pace{Speed: 32})
	if v.pass(time.Second); v.tick() != 100 || v.host.Match().Stage.Scene().Tick != 100 || !v.host.Pace().Paused || v.host.Ended() {
		t.Errorf("it is at tick %d with the pace %+v", v.tick(), v.host.Pace())
	}
}

func TestEventsAndSystemsAreThoseOfTheRun(t *testing.T) {
	file := record(t, orchard, sim.Config{}, 300)
	v, want := visit(t, orchard, file), rerunOf(t, file)
	var picks []sim.Tick
	for tick := range 300 {
		if want.states[tick]["tally.Picked"] != want.states[tick+1]["tally.Picked"] {
			picks = append(picks, sim.Tick(tick))
		}
	}
	marks := ask[map[string]marksOfKind](v, "debug.marks", marksRequest{To: 300, Buckets: 1000})
	if !slices.Equal(marks["picked"].Ticks, picks) || !slices.Equal(marks["plant"].Ticks, []sim.Tick{50, 250}) {
		t.Errorf("the marks are %v, and fruit is picked in %v", marks, picks)
	}
	near := ask[struct{ Before, During, After []event }](v, "debug.events", eventsRequest{Tick: 60, Hidden: []string{"picked", "joined"}})
	if len(near.Before) != 1 || near.Before[0].Tick != 50 || len(near.During) != 0 || near.After[0].Tick != 250 {
		t.Errorf("the events around tick 60 are %+v", near)
	}
	calls := map[string]int{}
	for _, system := range ask[struct{ Systems []map[string]any }](v, "debug.systems", nil).Systems {
		calls[system["name"].(string)] = int(system["calls"].(float64))
	}
	if calls["grow"] != 300 || calls["command:plant"] != 2 {
		t.Errorf("the calls are %v", calls)
	}
}

func TestABadReplayPlaysAsFarAsItIsGood(t *testing.T) {
	good := record(t, orchard, sim.Config{}, 200)
	flipped := bytes.Clone(good)
	flipped[len(good)*7/10] ^= 1
	otherStart, rules := *orchard, *orchard.Rules
	otherStart.Rules, rules.Setup = &rules, func(s *sim.Simulation, config sim.Config) error {
		s.Rand.Uint32()
		return orchard.Rules.Setup(s, config)
	}
	for name, c := range map[string]struct {
		file []byte
		end  sim.Tick
		says string
	}{
		"good":        {good, 200, ""},
		"cut":         {good[:len(good)*7/10], 100, "cut short"},
		"damaged":     {flipped, 100, "is faulty"},
		"diverging":   {record(t, testgames.Orchard(testgames.Edition{DriftAt: 70}), sim.Config{}, 200), 70, "diverged at tick 70"},
		"broken off":  {record(t, orchard, sim.Config{Options: sim.Options{"crash": "70"}}, 200), 70, "the ladder broke"},
		"other start": {record(t, &otherStart, sim.Config{}, 200), 0, "diverged before tick 0"},
	} {
		v := visit(t, orchard, c.file)
		status, shown := ask[progress](v, "debug.status", nil), ask[sim.Tick](v, "debug.seek", 200)
		if shown != c.end || status.End != c.end || !strings.Contains(status.Problem, c.says) || (c.says == "") != (status.Problem == "") {
			t.Errorf("%s: it shows tick %d, with %+v", name, shown, status)
		}
		if last := v.traceOf(int(c.end), "tally.Walked pick"); c.end == 70 && (last.Problem != status.Problem || last.Tasks[3].Total != 1) {
			t.Errorf("%s: its last tick is traced as %+v", name, last)
		}
		if next := work[*int](v, "debug.find", map[string]any{"field": "sim.random.Seed"}); next != nil {
			t.Errorf("%s: the seed changes in tick %d", name, *next)
		}
	}
}

func TestAFaultOfOneCursorEndsTheHistory(t *testing.T) {
	h := studied(t, orchard, record(t, orchard, sim.Config{}, 200))
	h.game = testgames.Orchard(testgames.Edition{DriftAt: 2*keyframeInterval + 1}) // as if it kept state outside its world
	v := newVisitor(t, orchard, Config{Replay: h})
	ask[any](v, "debug.replay", nil)
	if shown := ask[sim.Tick](v, "debug.seek", 2*keyframeInterval+9); shown != 2*keyframeInterval+1 || !strings.Contains(h.progress().Problem, "diverged") {
		t.Errorf("it shows tick %d, with %+v", shown, h.progress())
	}
}

func TestTheStateOutlastsAViewThatFails(t *testing.T) {
	game := *orchard
	game.View = &view.View{New: func(r sim.Reader, _ view.Viewpoint) func(*view.Frame) {
		return func(*view.Frame) { _ = 1 / (r.Tick() - 20) }
	}}
	v := visit(t, &game, record(t, orchard, sim.Config{}, 50))
	ask[any](v, "debug.seek", 20)
	told := slices.ContainsFunc(v.heard, func(m heard) bool { return m.Type == "problem" && bytes.Contains(m.Body, []byte("view of tick 20")) })
	if ask[any](v, "debug.seek", 30); !told || v.host.Match().Stage.Scene().Tick != 30 {
		t.Errorf("the scene is of tick %d, and the page was told: %v", v.host.Match().Stage.Scene().Tick, told)
	}
}

// finish ends the match, and verifies its recording.
func (v *visitor) finish() *replay.Header {
	v.t.Helper()
	ask[any](v, "stop", nil)
	var end struct {
		Hash      ecs.Hash
		Recording host.Recording
	}
	must(v.t, json.Unmarshal(v.heard[len(v.heard)-2].Body, &end))
	reader, err := replay.NewReader(bytes.NewReader(end.Recording.Data))
	must(v.t, err)
	player, err := replay.NewPlayer(reader, orchard.Reopen)
	must(v.t, err)
	if must(v.t, player.Verify()); player.Sim.Hash() != end.Hash || player.Sim.Tick() == reader.Header.Start {
		v.t.Errorf("the recording ends at tick %d with %s, and the match with %s", player.Sim.Tick(), player.Sim.Hash(), end.Hash)
	}
	return reader.Header
}

func TestTakingOverMakesARecordingThatVerifies(t *testing.T) {
	file := record(t, orchard, sim.Config{Options: sim.Options{"players": "2", "length": "100"}}, 100)
	blind, want := *orchard, rerunOf(t, file)
	blind.View = nil
	for tick, game := range map[sim.Tick]*isotick.Game{0: orchard, 70: &blind} {
		v := visit(t, game, file)
		ask[any](v, "debug.seek", 100)
		if reply := v.send("debug.take", 2); !strings.Contains(reply.Error, "the game is over") {
			t.Errorf("taking over at the end gave %+v", reply)
		}
		ask[any](v, "debug.seek", tick)
		ask[any](v, "debug.take", 2)
		v.pass(200 * time.Millisecond)
		if header := v.finish(); header.Start != tick || header.Hash != want.hashes[tick] {
			t.Errorf("from tick %d, the recording starts at tick %d with %s", tick, header.Start, header.Hash)
		}
	}
}

func TestALiveMatchGoesOnAfterALookAtItsPast(t *testing.T) {
	v := newVisitor(t, orchard, Config{})
	ask[any](v, "start", host.Setup{Game: "orchard", Seed: "1"})
	live := v.host.Match()
	for range 3 {
		v.pass(300 * time.Millisecond)
		earlier, hash := v.tick(), live.Sim.Hash()
		v.pass(300 * time.Millisecond)
		present := v.tick()
		ask[any](v, "debug.match", nil)
		ask[any](v, "debug.seek", earlier)
		v.until(func() bool { return v.tick() == earlier })
		if v.pass(time.Second); v.host.Match().Sim.Hash() != hash || live.Sim.Tick() != present {
			t.Fatalf("tick %d is not as it was, or the match ran on to tick %d from %d", earlier, live.Sim.Tick(), present)
		}
		if traced := v.traceOf(int(present), ""); traced.Tick != present-1 || len(traced.Tasks) == 0 {
			t.Errorf("at the present, tick %d, the trace is %+v", present, traced)
		}
		if ask[any](v, "debug.advance", nil); v.host.Match() != live || v.tick() != present+1 {
			t.Errorf("a step from tick %d led to %d", present, v.tick())
		}
		ask[any](v, "debug.seek", earlier)
		ask[any](v, "pace", host.Pace{Speed: 4})
		v.until(func() bool { v.pass(10 * time.Millisecond); return v.host.Match() == live })
	}
	if header := v.finish(); header.Start != 0 {
		t.Errorf("the recording starts at tick %d", header.Start)
	}
}

func orchardAt(t testing.TB, ticks int) *sim.Simulation {
	s, err := orchard.New(sim.Config{})
	must(t, err)
	must(t, s.Advance(ticks))
	return s
}

func FuzzPlace(f *testing.F) {
	for _, seed := range []string{"", "0:1", "entity 0:1 position.x", "sim.clock.Tick", "sim.inputs 0:1[0].Fire", "trodden (3, 2)", "points[0]", "x=1"} {
		f.Add(seed, 0)
	}
	s := orchardAt(f, 30)
	parts := s.World.Reader().Parts()
	f.Fuzz(func(t *testing.T, text string, from int) {
		if rows := readSheet(s, isotick.Labels{}, &isotick.Game{}, nil, nil, readRequest{text, from}).Rows; len(rows) > sheetRows {
			t.Errorf("a sheet has %d rows", len(rows))
		}
		if p, ok := parsePlace(parts, text); ok {
			if again, ok := parsePlace(parts, p.String()); !ok || again.String() != p.String() || again.key != p.key {
				t.Errorf("%q is %q, which reads back as %q", text, p, again)
			}
		}
	})
}

func FuzzReport(f *testing.F) {
	f.Add([]byte(`{"game": "orchard", "tick": 5, "differences": []}`))
	f.Add([]byte("\xef\xbb\xbf{\r\n\"game\": \"orchard\", \"tick\": null, \"differences\": []}"))
	h := studied(f, orchard, record(f, orchard, sim.Config{}, 10))
	f.Fuzz(func(t *testing.T, data []byte) {
		report, err := ReadReport("r.json", bytes.NewReader(data))
		if err != nil && !strings.HasPrefix(err.Error(), "r.json") {
			t.Errorf("the error does not name the file: %v", err)
		}
		if err == nil && h.Covers(report) == nil && (*report.Tick < 0 || *report.Tick > 10) {
			t.Errorf("a replay of 10 ticks covers tick %d", *report.Tick)
		}
	})
}

func FuzzMessages(f *testing.F) {
	kinds := []string{"seek", "clock", "read", "marks", "events", "trace", "changes", "find", "plot", "take", "advance", "abandon"}
	for i, body := range []string{"5", `{"query": "fruit"}`, `{"from": 9, "to": 3}`, `{"tick": -1}`, `{"tick": 99}`, "{}", `{"field": "tally"}`} {
		f.Add(uint8(i), body)
	}
	history := studied(f, orchard, record(f, orchard, sim.Config{}, 10))
	f.Fuzz(func(t *testing.T, kind uint8, body string) {
		if !json.Valid([]byte(body)) {
			return
		}
		v := newVisitor(t, orchard, Config{Replay: history})
		ask[any](v, "debug.replay", nil)
		if reply := v.send("debug."+kinds[int(kind)%len(kinds)], json.RawMessage(body)); strings.HasPrefix(reply.Error, "panic") {
			t.Error(reply.Error)
		}
		if status := history.progress(); status.Problem != "" {
			t.Errorf("a message spoilt the history: %+v", status)
		}
	})
}
