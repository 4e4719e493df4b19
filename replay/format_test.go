package replay_test

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

// specifiedBytes returns the test vector: the hex before the bar on each line
// of the specification's hex block.
func specifiedBytes() []byte {
	_, block, _ := strings.Cut(string(must(os.ReadFile("../docs/spec/replay-format.md"))), "```hex\n")
	block, _, _ = strings.Cut(block, "```")
	var file []byte
	for line := range strings.Lines(block) {
		digits, _, _ := strings.Cut(line, "|")
		file = append(file, must(hex.DecodeString(strings.ReplaceAll(digits, " ", "")))...)
	}
	return file
}

func TestPinnedFileIsThatOfTheSpecification(t *testing.T) {
	header := &replay.Header{
		Game: "demo", Version: sim.Version{Rules: 2, Engine: 1}, Seed: 42, Rate: sim.Rate{Ticks: 60, Seconds: 1},
		Options: sim.Options{"mode": "rush"}, Names: []string{"Ada"},
		Input: "i16 bool", Commands: []replay.CommandLayout{{Kind: "buy", Layout: "u8"}},
		Assets: []replay.Asset{{Name: "map", Digest: [32]byte(bytes.Repeat([]byte{0xaa}, 32))}},
		Hash:   0x0123456789abcdef,
	}
	input := func(data ...byte) []sim.Input { return []sim.Input{{Seat: 1, Data: data}} }
	ticks := []replay.Tick{
		{ResolvedTick: sim.ResolvedTick{Index: 0, Inputs: input(0x2c, 1, 0)}, Hash: 0x1111111111111111, Hashed: true},
		{ResolvedTick: sim.ResolvedTick{Index: 1, Inputs: input(0x29, 1, 1)}, Hash: 0x2222222222222222, Hashed: true},
		{ResolvedTick: sim.ResolvedTick{
			Index: 2, Seats: []sim.SeatChange{{Seat: 2}}, Commands: []sim.Command{{Seat: 1, Kind: "buy", Data: []byte{7}}},
		}},
	}
	var file bytes.Buffer
	var want []string
	w := must(replay.NewWriter(&file, header))
	for _, tick := range ticks {
		must(0, w.Write(&tick))
		want = append(want, fmt.Sprint(tick))
	}
	must(0, w.Finish(&replay.Claims{Ticks: 3, Elapsed: fixed.Ratio(1, 16), Random: 0xfeed, Statistics: []sim.Statistic{{Name: "score", Value: "12"}}}))

	if !bytes.Equal(file.Bytes(), specifiedBytes()) {
		t.Errorf("the writer gives\n% x", file.Bytes())
	}
	if got, err := readAll(specifiedBytes()); !errors.Is(err, io.EOF) || !slices.Equal(got, want) {
		t.Errorf("the reader gives %q and %v", got, err)
	}

	// Format 2 adds to the end of the header.
	header.Layouts = []replay.NamedLayout{{Kind: "command", Name: "buy", Fields: "{Item:u8}"}}
	header.From = &replay.Origin{Version: sim.Version{Rules: 1, Engine: 1}, Hash: 7}
	file.Reset()
	must(replay.NewWriter(&file, header))
	added := "\x01\x07command\x03buy\x09{Item:u8}" + "\x01\x01\x01\x07\x00\x00\x00\x00\x00\x00\x00"
	if !bytes.Equal(file.Bytes(), join(piece{'H', slices.Concat(split(specifiedBytes())[0].payload, []byte(added))})) {
		t.Errorf("the writer gives\n% x", file.Bytes())
	}
}
