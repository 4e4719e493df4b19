package corpus

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/games/frontier"
	"github.com/isotick/isotick/games/horde"
	"github.com/isotick/isotick/games/kickoff"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/replay/checkpoint"
	"github.com/isotick/isotick/replay/jsonl"
	"github.com/isotick/isotick/replay/trace"
	"github.com/isotick/isotick/sim"
)

var games = map[string]*isotick.Game{"frontier": frontier.Game, "horde": horde.Game, "kickoff": kickoff.Game}

// each runs a check on every file with an ending. A file that is no replay is of
// the one whose name it has before that ending.
func each(t *testing.T, ending string, check func(t *testing.T, data []byte, p *replay.Player)) {
	files, _ := filepath.Glob("testdata/*" + ending) // the pattern is well formed
	if len(files) == 0 {
		t.Fatalf("the corpus has no %s file", ending)
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			name, _, _ := strings.Cut(file, ".")
			check(t, read(t, file), play(t, read(t, name+".isr")))
		})
	}
}

func read(t *testing.T, file string) []byte {
	t.Helper()
	data, err := os.ReadFile(file)
	must(t, err)
	return data
}

func play(t *testing.T, recording []byte) *replay.Player {
	t.Helper()
	reader, err := replay.NewReader(bytes.NewReader(recording))
	must(t, err)
	player, err := replay.NewPlayer(reader, games[reader.Header.Game].Reopen)
	must(t, err)
	return player
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestPinnedReplaysVerify(t *testing.T) {
	each(t, ".isr", func(t *testing.T, _ []byte, p *replay.Player) {
		must(t, p.Verify())
		happened := func(s sim.Statistic) bool { return s.Value != "0" }
		if p.Sim.Tick() == 0 || !slices.ContainsFunc(p.Sim.Statistics(), happened) {
			t.Errorf("nothing happened: %v at tick %d", p.Sim.Statistics(), p.Sim.Tick())
		}
	})
}

func TestPinnedSnapshotsPlayOnAsTheirReplays(t *testing.T) {
	each(t, ".iss", func(t *testing.T, data []byte, p *replay.Player) {
		loaded, err := games[p.Sim.Game()].Reopen(sim.Config{Version: p.Sim.Version().Rules, Engine: p.Sim.Version().Engine, Seed: p.Sim.Seed(), Options: p.Sim.Reader().Options()})
		must(t, err)
		must(t, loaded.UnmarshalBinary(data))
		from := loaded.Tick()
		must(t, p.Seek(from))
		p.Layers.Metadata = []sim.Layer{func(r *sim.TickResult) error {
			_, err := loaded.Step(r.Source)
			return err
		}}
		if must(t, p.Verify()); loaded.Hash() != p.Sim.Hash() || from == 0 || from == loaded.Tick() {
			t.Errorf("from tick %d to %d it led to %s, and the replay to %s", from, loaded.Tick(), loaded.Hash(), p.Sim.Hash())
		}
	})
}

func TestPinnedCheckpointsAgreeWithTheirReplays(t *testing.T) {
	each(t, ".chk", func(t *testing.T, data []byte, p *replay.Player) {
		reader, err := checkpoint.NewReader(bytes.NewReader(data))
		must(t, err)
		collector := checkpoint.NewCollector(p.Sim)
		p.Layers.Metadata = []sim.Layer{collector.Count}
		for expected, err := reader.Next(); !errors.Is(err, io.EOF); expected, err = reader.Next() {
			for must(t, err); p.Sim.Tick() < expected.Tick; {
				if status, err := p.Step(); status != sim.Ready || err != nil {
					t.Fatalf("before tick %d the replay is %s: %v", expected.Tick, status, err)
				}
			}
			// Code that draws may move to another file, which changes only its site.
			actual := collector.Take()
			if mismatch := checkpoint.Compare(expected, actual); mismatch != nil && (!mismatch.OnlyDraws || expected.Draws.Results != actual.Draws.Results) {
				t.Fatalf("%+v", mismatch)
			}
		}
		if status, err := p.Step(); status != sim.Ended || err != nil {
			t.Errorf("the checkpoints end at tick %d, before the replay: %v", p.Sim.Tick(), err)
		}
	})
}

func TestPinnedTracesAgreeWithTheirReplays(t *testing.T) {
	each(t, ".ist", func(t *testing.T, data []byte, p *replay.Player) {
		var fresh bytes.Buffer
		recorder, err := trace.NewRecorder(&fresh, p.Sim, "now", trace.Selection{})
		must(t, err)
		p.Layers.Record = []sim.Layer{recorder.Record}
		must(t, p.Verify())
		ticks, err := recorder.Close()
		must(t, err)

		then, errThen := trace.NewReader("then", bytes.NewReader(data))
		now, errNow := trace.NewReader("now", &fresh)
		must(t, errors.Join(errThen, errNow))
		report, err := trace.Diff(then, now, trace.DiffOptions{})
		must(t, err)
		if _, differs := report.FirstTick(); differs || report.Ticks != int(ticks) || report.Draws == 0 || len(report.Unmatched) > 0 {
			t.Errorf("%+v", report)
		}
	})
}

func TestPinnedExportsImportAsTheirReplays(t *testing.T) {
	each(t, ".jsonl", func(t *testing.T, data []byte, p *replay.Player) {
		var recording bytes.Buffer
		_, err := jsonl.Import("export", bytes.NewReader(data), &recording, jsonl.NewTypes(p.Sim).For)
		must(t, err)
		imported := play(t, recording.Bytes())
		if must(t, errors.Join(imported.Verify(), p.Verify())); imported.Sim.Hash() != p.Sim.Hash() {
			t.Errorf("it led to %s, and the replay to %s", imported.Sim.Hash(), p.Sim.Hash())
		}
	})
}
