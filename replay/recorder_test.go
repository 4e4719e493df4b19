package replay_test

import (
	"bytes"
	"errors"
	"reflect"
	"runtime"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/games/horde"
	"github.com/isotick/isotick/internal/tests/testgames"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

// A disk takes bytes from any goroutine, until it is full.
type disk struct {
	sync.Mutex
	data []byte
	room int
}

var errFull = errors.New("no space left")

func (d *disk) Write(b []byte) (int, error) {
	d.Lock()
	defer d.Unlock()
	n := min(len(b), d.room-len(d.data))
	if d.data = append(d.data, b[:n]...); n < len(b) {
		return n, errFull
	}
	return n, nil
}

func (d *disk) playableTicks(t *testing.T) sim.Tick {
	t.Helper()
	d.Lock()
	defer d.Unlock()
	s, err := verify(orchard, d.data)
	if !errors.Is(err, replay.ErrIncomplete) {
		t.Fatalf("an unfinished recording gave %v", err)
	}
	return s.Tick()
}

// A slowDisk takes 0.4 s to sync the bytes that it had when it began.
type slowDisk struct {
	disk
	synced disk
}

func (d *slowDisk) Sync() error {
	d.Lock()
	data := bytes.Clone(d.data)
	d.Unlock()
	time.Sleep(400 * time.Millisecond)
	d.synced.Lock()
	defer d.synced.Unlock()
	d.synced.data = data
	return nil
}

func TestRecordingIsSyncedWithoutStallingATick(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const period, ticks, mayLose = 20 * time.Millisecond, 500, 120
		file, start := &slowDisk{disk: disk{room: 1 << 20}}, time.Now()
		run := startLive(orchard, sim.Config{}, file)
		for tick := range sim.Tick(ticks) {
			run.play(1)
			time.Sleep(period)
			if tick > mayLose && tick%10 == 0 && file.synced.playableTicks(t) < tick-mayLose {
				t.Fatalf("a power cut at tick %d would leave %d ticks", tick, file.synced.playableTicks(t))
			}
		}
		if took := time.Since(start); took != ticks*period {
			t.Errorf("ticks waited for %v", took-ticks*period)
		}
		run.finish()
		if !bytes.Equal(file.synced.data, file.data) {
			t.Error("the end was not synced")
		}
	})
}

func TestKilledRecorderLosesUnderASecond(t *testing.T) {
	for _, period := range []time.Duration{time.Second / 60, 400 * time.Millisecond, time.Minute} {
		synctest.Test(t, func(t *testing.T) {
			file := &disk{room: 1 << 20}
			run := startLive(orchard, sim.Config{}, file)
			defer run.finish()
			var safeBy []time.Time
			for range 70 {
				run.play(1)
				safeBy = append(safeBy, time.Now().Add(time.Second))
				time.Sleep(period)
				if n := int(file.playableTicks(t)); n < len(safeBy) && !time.Now().Before(safeBy[n]) {
					t.Fatalf("at %v a tick, tick %d is over a second old and not in the file", period, n)
				}
			}
		})
	}
}

func TestFullDiskStopsOnlyTheRecording(t *testing.T) {
	file := &disk{room: 5000}
	run := startLive(orchard, sim.Config{Options: sim.Options{"length": "2000"}}, file)
	var heard []error
	run.recorder.OnError = func(err error) { heard = append(heard, err) }
	run.play(600)
	file.room *= 100 // room that comes back must not leave a hole in the file
	run.play(600)
	if err := run.recorder.Close(); !errors.Is(err, errFull) || len(heard) != 1 || run.Sim.Tick() != 1200 {
		t.Errorf("Close gave %v after %d ticks, and OnError heard %v", err, run.Sim.Tick(), heard)
	}
	if file.playableTicks(t) == 0 {
		t.Error("nothing of the prefix plays")
	}
}

func TestRecorderRefusesChangesBetweenTicks(t *testing.T) {
	run := startLive(orchard, sim.Config{}, new(bytes.Buffer)).play(3)
	defer run.finish()
	run.Sim.Rand.Uint32()
	_, err := run.Step()
	wantError(t, err, "outside any step")
}

func TestEveryStartInputSurvives(t *testing.T) {
	game := testgames.Orchard(testgames.Edition{Versions: []sim.Version{{Rules: 2, Engine: 1}, {Rules: 5, Engine: 1}}})
	options := sim.Options{
		"players": "3", "length": "90", "weather": "windy", "pace": "0.5", "wild": "false", "soil": "gone.txt", "crash": "1000",
	}
	for _, option := range game.Rules.AllOptions() {
		if about := option.Describe(); options[about.Name] == "" || options[about.Name] == about.Default {
			t.Fatalf("the test leaves %s at its default", about.Name)
		}
	}
	carried := map[string][]byte{"soil": bytes.Repeat([]byte("clay "), 1000)}
	s := must(game.New(sim.Config{Version: 2, Seed: 1<<64 - 1, Options: options, Assets: carried}))
	header := must(replay.NewHeader(s, carried))
	header.Names, header.Reported = []string{"Ada", "", "Zoë"}, true
	var file bytes.Buffer
	recordFrom(game, s, header, &file).play(100).finish()

	if got := must(replay.NewReader(bytes.NewReader(file.Bytes()))).Header; !reflect.DeepEqual(got, header) {
		t.Errorf("got the header %+v, want %+v", got, header)
	}
	again := must(verify(game, file.Bytes()))
	if again.Hash() != s.Hash() || again.Tick() != 90 || again.Version().Rules != 2 || !reflect.DeepEqual(again.Reader().Options(), options) {
		t.Errorf("it played to tick %d with %v and %v", again.Tick(), again.Version(), again.Reader().Options())
	}
	if file.Len() > len(carried["soil"]) && runtime.GOOS != "js" { // which has no encoder
		t.Errorf("the asset was not compressed: the file has %d bytes", file.Len())
	}
}

func TestDisplayNamesChangeNoHash(t *testing.T) {
	file, s := record(nil, 100)
	renamed := rewrite(file, func(piece any, _ *replay.Writer) {
		if h, ok := piece.(*replay.Header); ok {
			h.Names = []string{"somebody else"}
		}
	})
	if must(verify(orchard, renamed)).Hash() != s.Hash() || bytes.Equal(file, renamed) {
		t.Error("the names reached the state, or not the file")
	}
}

func TestRecordingFromASnapshotGoesOnAsTheUnbrokenRun(t *testing.T) {
	_, whole := record(nil, 300)
	_, half := record(nil, 123)
	var saved, rest bytes.Buffer
	recordFrom(orchard, half, must(replay.NewHeader(half, nil)), &saved).finish()

	resumed := must(verify(orchard, saved.Bytes()))
	recordFrom(orchard, resumed, must(replay.NewHeader(resumed, nil)), &rest).play(177).finish()
	if got := must(verify(orchard, rest.Bytes())); got.Hash() != whole.Hash() || got.Hash() == half.Hash() {
		t.Errorf("the second part ends at tick %d on %s, and the whole on %s", got.Tick(), got.Hash(), whole.Hash())
	}
}

func TestLiveRecordingTakesSixteenBytesATick(t *testing.T) {
	const ticksAChunk = 54 // as the timer makes them at 60 a second
	for _, game := range []*isotick.Game{orchard, horde.Game} {
		var file bytes.Buffer
		ticks := int(startLive(game, sim.Config{}, &file).play(1200).finish().Tick())
		size := len(inChunksOf(ticksAChunk, file.Bytes()))
		t.Logf("%s: %.2f bytes a tick", game.Rules.Name, float64(size)/float64(ticks))
		if size > 16*ticks {
			t.Errorf("%s: %d ticks take %d bytes", game.Rules.Name, ticks, size)
		}
	}
}
