package replay_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/rng"
	"github.com/isotick/isotick/sim"
)

func smallHeader() *replay.Header {
	return &replay.Header{Game: "g", Version: sim.Version{Rules: 1, Engine: 1}, Rate: sim.Rate{Ticks: 60, Seconds: 1}}
}

// readAll returns each tick as text, and the error that ended them.
func readAll(file []byte) (ticks []string, err error) {
	r, err := replay.NewReader(bytes.NewReader(file))
	for err == nil {
		var tick *replay.Tick
		if tick, err = r.Next(); err == nil {
			ticks = append(ticks, fmt.Sprint(*tick))
		}
	}
	return ticks, err
}

// everyKindOfChunk returns a short replay with a carried asset and a snapshot.
func everyKindOfChunk() []byte {
	carried := map[string][]byte{"soil": []byte("clay")}
	s := must(orchard.New(sim.Config{Assets: carried}))
	must(0, s.Advance(48))
	var file bytes.Buffer
	recordFrom(orchard, s, must(replay.NewHeader(s, carried)), &file).play(6).finish()
	return inChunksOf(2, file.Bytes())
}

func stride() int {
	if testing.Short() {
		return 13
	}
	return 1
}

func TestCutFileGivesAPrefixOrAnError(t *testing.T) {
	file := everyKindOfChunk()
	whole, _ := readAll(file)
	longest := 0
	for size := len(file) - 1; size >= 0; size -= stride() {
		ticks, err := readAll(file[:size])
		_, unopened := replay.NewReader(bytes.NewReader(file[:size]))
		if errors.Is(err, io.EOF) || errors.Is(err, replay.ErrIncomplete) != (unopened == nil) || !slices.Equal(ticks, whole[:len(ticks)]) {
			t.Fatalf("cut to %d of %d bytes, it gave %d ticks and %v", size, len(file), len(ticks), err)
		}
		longest = max(longest, len(ticks))
	}
	if longest != 6 {
		t.Errorf("the longest prefix has %d ticks", longest)
	}
}

func TestEveryFlippedBitIsAnError(t *testing.T) {
	file := everyKindOfChunk()
	for bit := 0; bit < 8*len(file); bit += stride() * stride() {
		flipped := slices.Clone(file)
		flipped[bit/8] ^= 1 << (bit % 8)
		if _, err := readAll(flipped); errors.Is(err, io.EOF) || errors.Is(err, replay.ErrIncomplete) {
			t.Fatalf("flipping bit %d of byte %d gave %v", bit%8, bit/8, err)
		}
	}
}

// A piece is a chunk without its checksums.
type piece struct {
	kind    byte
	payload []byte
}

// split and join are the container as the specification gives it.
func split(file []byte) (pieces []piece) {
	for rest := file[min(8, len(file)):]; len(rest) >= 13; {
		size := int(min(binary.LittleEndian.Uint32(rest[1:]), uint32(len(rest)-13)))
		pieces, rest = append(pieces, piece{rest[0], rest[9 : 9+size]}), rest[13+size:]
	}
	return pieces
}

func join(pieces ...piece) []byte {
	file := []byte("ISOR\x02\x00\x00\x00")
	for _, p := range pieces {
		file = slices.Concat(file, head(p.kind, uint32(len(p.payload))), withChecksum(p.payload))
	}
	return file
}

func head(kind byte, length uint32) []byte {
	return withChecksum(binary.LittleEndian.AppendUint32([]byte{kind}, length))
}

func withChecksum(data []byte) []byte {
	return binary.LittleEndian.AppendUint32(slices.Clone(data), crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli)))
}

func TestSoundChunksInTheWrongOrder(t *testing.T) {
	file := everyKindOfChunk()
	p := split(file) // header, asset, snapshot, three of ticks, end
	for want, wrong := range map[string][]byte{
		"tick 50 is next":       join(slices.Delete(slices.Clone(p), 4, 5)...),
		"index does not match":  join(slices.Delete(slices.Clone(p), 5, 6)...),
		"kind S where A":        join(p[0], p[2]),
		"does not belong":       join(p[0], p[1], p[2], p[0]),
		"bytes follow its end":  slices.Concat(file, file),
		"this is not a replay":  []byte(`{"type": "header"}`),
		"it is empty":           nil,
		"has format 3":          []byte("ISOR\x03\x00\x00\x00"),
		"decompress to the 4 b": join(p[0], piece{'A', p[2].payload}),
	} {
		_, err := readAll(wrong)
		wantError(t, err, want)
	}
}

func TestClaimedSizesAllocateNothing(t *testing.T) {
	p := split(everyKindOfChunk())
	for want, file := range map[string][]byte{
		"over the limit of 16777216": append(join(), head('H', 1<<32-1)...),
		"within its header":          append(join(p[0]), head('A', 200<<20)...),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := readAll(file)
		runtime.ReadMemStats(&after)
		if wantError(t, err, want); after.TotalAlloc-before.TotalAlloc > 1<<20 {
			t.Errorf("%d bytes made it allocate %d", len(file), after.TotalAlloc-before.TotalAlloc)
		}
	}
}

func TestWriterRefusesWhatCouldNotBeRead(t *testing.T) {
	for want, edit := range map[string]func(*replay.Header){
		"rules version is 0": func(h *replay.Header) { h.Version.Rules = 0 },
		"without a snapshot": func(h *replay.Header) { h.Start = 5 },
		"not a layout":       func(h *replay.Header) { h.Input = "9999*(9999*(u64))" },
		"at most 256 bytes":  func(h *replay.Header) { h.Names = []string{strings.Repeat("x", 257)} },
		"listed twice":       func(h *replay.Header) { h.Assets = []replay.Asset{{Name: "a"}, {Name: "a"}} },
	} {
		h := smallHeader()
		edit(h)
		_, err := replay.NewWriter(io.Discard, h)
		wantError(t, err, want)
	}
	w := must(replay.NewWriter(io.Discard, smallHeader()))
	wantError(t, w.Write(&replay.Tick{ResolvedTick: sim.ResolvedTick{Index: 1}}), "tick 0 is next")
	wantError(t, w.Write(&replay.Tick{ResolvedTick: sim.ResolvedTick{Inputs: []sim.Input{{Data: make([]byte, 5<<20)}}}}), "limit")
	wantError(t, w.Finish(&replay.Claims{Statistics: []sim.Statistic{{Name: "n", Value: "1.0"}}}), "not a number")
	must(0, w.Finish(nil))
	wantError(t, w.Write(&replay.Tick{}), "finished")
}

func randomTick(r *rng.Rand, index sim.Tick, inputSize int) *replay.Tick {
	data := func(size int) []byte {
		b := make([]byte, size)
		for i := range b {
			b[i] = []byte{0, 0, 0x7f, 0x80, 0xff, byte(r.Uint32())}[r.IntN(6)]
		}
		return b
	}
	tick := &replay.Tick{ResolvedTick: sim.ResolvedTick{Index: index}}
	if tick.Hashed = r.IntN(8) > 0; tick.Hashed {
		tick.Hash = ecs.Hash(r.Uint64())
	}
	for range r.IntN(3) {
		tick.Inputs = append(tick.Inputs, sim.Input{Seat: sim.Seat(255 * r.IntN(2)), Data: data(inputSize + r.IntN(10)/9)})
	}
	for range r.IntN(8) / 3 * r.IntN(2) {
		tick.Seats = append(tick.Seats, sim.SeatChange{Seat: sim.Seat(r.Uint32()), Present: r.IntN(2) == 0})
		tick.Commands = append(tick.Commands, sim.Command{Seat: 9, Kind: []string{"a", "b", ""}[r.IntN(3)], Data: data(r.IntN(4))})
	}
	return tick
}

func TestAnyTicksComeBackAsWritten(t *testing.T) {
	for layout, size := range map[string]int{
		"": 0, "bool": 1, "i8 u16 i32 u64": 15, "num entity list text": 56, "2*(u8 3*(i16)) 5*() bool": 15,
	} {
		h := smallHeader()
		h.Input, h.Commands = layout, []replay.CommandLayout{{Kind: "a"}}
		var file bytes.Buffer
		var want []string
		w, random := must(replay.NewWriter(&file, h)), rng.New(uint64(size))
		for i := range sim.Tick(600 / stride()) {
			tick := randomTick(random, i, size)
			must(0, w.Write(tick))
			want = append(want, fmt.Sprint(*tick))
		}
		must(0, w.Finish(nil))
		if got, err := readAll(file.Bytes()); !errors.Is(err, io.EOF) || !slices.Equal(got, want) {
			t.Errorf("layout %q: got %d ticks and %v", layout, len(got), err)
		}
	}
}

// FuzzReplay mends the checksums, so that changes reach what is behind them.
func FuzzReplay(f *testing.F) {
	plain, _ := record(sim.Options{"players": "2"}, 52)
	f.Add(plain)
	f.Add(everyKindOfChunk())
	f.Fuzz(func(t *testing.T, file []byte) {
		_, _ = readAll(file)
		file = join(split(file)...)
		ticks, err := readAll(file)
		if errors.Is(err, io.EOF) {
			if again, _ := readAll(inChunksOf(3, file)); !slices.Equal(again, ticks) {
				t.Error("the ticks changed in being copied")
			}
		}
		for _, rules := range []int{replay.SavedRules, replay.LatestRules} {
			_, _ = orchard.Resume(bytes.NewReader(file), rules)
		}
		if p, err := openPlayer(orchard, file); err == nil && p.KeepKeyframes(4, 1<<20) == nil {
			_, _, _ = p.Seek(50), p.Seek(49), p.Verify()
		}
	})
}
