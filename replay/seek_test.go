package replay_test

import (
	"bytes"
	"errors"
	"io"
	"sync"
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/rng"
	"github.com/isotick/isotick/sim"
)

func hashesOf(file []byte) []ecs.Hash {
	r := must(replay.NewReader(bytes.NewReader(file)))
	hashes := []ecs.Hash{r.Header.Hash}
	for tick, err := r.Next(); err == nil; tick, err = r.Next() {
		hashes = append(hashes, tick.Hash)
	}
	return hashes
}

func TestSeekCostsUnderOneInterval(t *testing.T) {
	finished, _ := record(nil, 600)
	finished, hashes := inChunksOf(37, finished), hashesOf(finished)
	for name, c := range map[string]struct {
		file         []byte
		budget       int
		wantInterval sim.Tick
	}{
		"roomy":      {finished, 1 << 30, 20},
		"tight":      {finished, 14_000, 80},
		"unfinished": {finished[:len(finished)-1], 1 << 30, 20},
	} {
		p := must(openPlayer(orchard, c.file))
		must(0, p.KeepKeyframes(20, c.budget))
		var steps sim.Tick
		p.Sim.Observe(sim.Observer{After: func(task sim.Task) {
			if task.Phase == sim.PhaseClock {
				steps++
			}
		}})
		p.Layers.Record = []sim.Layer{func(*sim.TickResult) error { return errors.New("a layer got a skipped tick") }}
		must(0, p.Seek(600))
		if p.KeyframeInterval() != c.wantInterval {
			t.Errorf("%s: the interval is %d, want %d", name, p.KeyframeInterval(), c.wantInterval)
		}
		random := rng.New(1)
		for range 40 {
			target := sim.Tick(random.IntN(601))
			steps = 0
			must(0, p.Seek(target))
			if p.Sim.Hash() != hashes[target] || steps >= p.KeyframeInterval() {
				t.Fatalf("%s: seeking to %d took %d steps to tick %d", name, target, steps, p.Sim.Tick())
			}
		}
		p.Layers = sim.Layers{}
		if err := p.Verify(); (name == "unfinished") != (err != nil) {
			t.Errorf("%s: verifying after seeks gave %v", name, err)
		}
	}
}

func TestPlayersShareKeyframes(t *testing.T) {
	file, _ := record(nil, 200)
	hashes, first := hashesOf(file), must(openPlayer(orchard, file))
	must(0, first.KeepKeyframes(20, 1<<20))
	must(0, first.Seek(100))
	var group sync.WaitGroup
	for range 2 {
		p := must(openPlayer(orchard, file))
		p.ShareKeyframes(first)
		group.Go(func() {
			for _, target := range []sim.Tick{99, 5, 200, 130} {
				if err := p.Seek(target); err != nil || p.Sim.Hash() != hashes[target] {
					t.Errorf("seeking to %d gave %v and the hash %s", target, err, p.Sim.Hash())
				}
			}
		})
	}
	group.Wait()
	first.Sim.Observe(sim.Observer{Before: func(sim.Task) { t.Fatal("it stepped to a keyframe that another player made") }})
	must(0, first.Seek(180))
}

func TestSeekWhilePausedAndOutOfRange(t *testing.T) {
	file, _ := record(nil, 100)
	p := must(openPlayer(orchard, file))
	must(0, p.Sim.Pause())
	if must(0, p.Seek(50)); p.Sim.State() != sim.Paused || p.Sim.Tick() != 50 {
		t.Errorf("it is %s at tick %d", p.Sim.State(), p.Sim.Tick())
	}
	wantError(t, p.Verify(), "paused")
	wantError(t, p.Seek(10), "KeepKeyframes")
	wantError(t, p.Seek(-1), "starts at tick 0")
	wantError(t, p.Seek(101), "ends at tick 100")
}

func TestSeekLeavesAFailedTick(t *testing.T) {
	var file bytes.Buffer
	run := startLive(orchard, sim.Config{Options: sim.Options{"crash": "30"}}, &file).play(30)
	_, happened := run.Step()
	run.finish()
	p := must(openPlayer(orchard, file.Bytes()))
	must(0, p.KeepKeyframes(8, 1<<20))
	wantError(t, p.Verify(), happened.Error())
	must(0, p.Seek(30))
	wantError(t, p.Verify(), happened.Error())
}

// countedFile counts the bytes that are read.
type countedFile struct {
	io.ReadSeeker
	read int
}

func (c *countedFile) Read(b []byte) (int, error) {
	n, err := c.ReadSeeker.Read(b)
	c.read += n
	return n, err
}

func TestIndexLeadsToAnyTickOfALongFile(t *testing.T) {
	const ticks = 5000 // a chunk each, so the index is thinned three times
	var out bytes.Buffer
	w := must(replay.NewWriter(&out, smallHeader()))
	for i := range sim.Tick(ticks) {
		must(0, w.Write(&replay.Tick{ResolvedTick: sim.ResolvedTick{Index: i}, Hash: ecs.Hash(i), Hashed: true}))
		must(0, w.Flush())
	}
	must(0, w.Finish(nil))
	if got := len(hashesOf(out.Bytes())); got != ticks+1 {
		t.Fatalf("read %d hashes", got)
	}
	file := &countedFile{ReadSeeker: bytes.NewReader(out.Bytes())}
	r := must(replay.NewReader(file))
	for _, target := range []sim.Tick{4001, 0, ticks - 1} {
		must(0, r.Seek(target))
		if tick := must(r.Next()); tick.Hash != ecs.Hash(target) {
			t.Errorf("seeking to %d gave %+v", target, tick)
		}
	}
	end, _ := r.End()
	if _, err := r.Next(); !errors.Is(err, io.EOF) || end != ticks || file.read > out.Len()/4 {
		t.Errorf("got %v and the end %d, after reading %d of %d bytes", err, end, file.read, out.Len())
	}
}
