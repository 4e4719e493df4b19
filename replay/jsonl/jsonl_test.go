package jsonl_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/isotick/isotick/internal/chunk"
	"github.com/isotick/isotick/internal/tests/testgames"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/replay/jsonl"
	"github.com/isotick/isotick/rng"
	"github.com/isotick/isotick/sim"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newOrchard() *sim.Simulation {
	return must(testgames.Orchard(testgames.Edition{}).New(sim.Config{Options: sim.Options{"players": "3"}}))
}

var orchardTypes = jsonl.NewTypes(newOrchard())

func export(file []byte) (string, error) {
	var text strings.Builder
	r := must(replay.NewReader(bytes.NewReader(file)))
	err := jsonl.Export(r, orchardTypes.For(r.Header), func(row []byte, _ *replay.Tick) error {
		_, err := fmt.Fprintf(&text, "%s\n", row)
		return err
	})
	return text.String(), err
}

func importText(text string) ([]byte, error) {
	var file bytes.Buffer
	_, err := jsonl.Import("m.jsonl", strings.NewReader(text), &file, orchardTypes.For)
	return file.Bytes(), err
}

// unrulyReplay has all that a file can hold: absent, repeated and malformed
// inputs, unknown commands, ticks without hashes and one that failed.
func unrulyReplay(ticks sim.Tick, assetSize int) []byte {
	s, random := newOrchard(), rng.New(5)
	noise := func(n int, mask byte) []byte {
		b := make([]byte, n)
		for i := range b {
			b[i] = byte(random.Uint32()) & mask
		}
		return b
	}
	h := must(replay.NewHeader(s, map[string][]byte{"soil": make([]byte, assetSize), "points": {}}))
	h.Names, h.Reported, h.Snapshot = []string{"Zoë <3", ""}, true, noise(20, 0xff)
	var file bytes.Buffer
	w := must(replay.NewWriter(&file, h))
	for i := range ticks {
		tick := &replay.Tick{ResolvedTick: sim.ResolvedTick{Index: i}, Hashed: i%5 > 0 && i < ticks-1}
		for range random.IntN(4) {
			data := append(noise(8, 0xff), noise(2+random.IntN(8)/7, []byte{1, 1, 3}[random.IntN(3)])...)
			tick.Inputs = append(tick.Inputs, sim.Input{Seat: sim.Seat(random.IntN(4)), Data: data})
		}
		if random.IntN(3) == 0 {
			tick.Seats = []sim.SeatChange{{Seat: sim.Seat(random.IntN(4)), Present: i%2 == 0}}
			tick.Commands = []sim.Command{
				{Seat: 1, Kind: "plant", Data: noise(8, 0xff)}, {Seat: 2, Kind: "shout", Data: noise(32, 0x7f>>random.IntN(8))}, {Kind: "fly\n"},
			}
		}
		if i == ticks-1 {
			tick.Failure = "it \"broke\""
		}
		must(0, w.Write(tick))
	}
	must(0, w.Finish(replay.NewClaims(s)))
	return file.Bytes()
}

func TestImportUndoesExportByteForByte(t *testing.T) {
	file := unrulyReplay(150, 1<<20+1)
	text := must(export(file))
	if !bytes.Equal(must(importText(text)), file) {
		t.Errorf("the replay changed on its way through\n%s", text)
	}
	for _, reached := range []string{`"absent":true`, `"@bytes"`, `"move_x"`, `"words"`, `"size":0`, `"size":1,`, `"snapshot"`} {
		if !strings.Contains(text, reached) {
			t.Errorf("no row has %s", reached)
		}
	}
}

// reorder writes each object with its keys sorted, and with spaces.
func reorder(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		var row any
		decoder := json.NewDecoder(strings.NewReader(line))
		decoder.UseNumber()
		must(0, decoder.Decode(&row))
		out.WriteString(strings.ReplaceAll(string(must(json.MarshalIndent(row, "", " "))), "\n", "") + "\n")
	}
	return out.String()
}

func TestEditorsChangeNothing(t *testing.T) {
	file := unrulyReplay(10, 5)
	text := must(export(file))
	for name, saved := range map[string]string{
		"BOM":          "\ufeff" + text,
		"CRLF":         strings.ReplaceAll(text, "\n", "\r\n"),
		"CR":           strings.ReplaceAll(text, "\n", "\r"),
		"blank lines":  "\n" + strings.ReplaceAll(text, "\n", " \n\t\n"),
		"no last LF":   strings.TrimSpace(text),
		"UTF-16":       must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)),
		"key order":    reorder(text),
		"floats":       strings.ReplaceAll(text, `"tick":3,`, `"tick":3.0,`),
		"bare options": strings.ReplaceAll(text, `"players":"3"`, `"players":3`),
		"no end":       strings.ReplaceAll(text, `{"type":"end"}`, ""),
	} {
		if got, err := importText(saved); saved == text || err != nil || !bytes.Equal(got, file) {
			t.Errorf("%s gave another replay, or %v", name, err)
		}
	}
}

func TestImportNamesTheLineAtFault(t *testing.T) {
	// The lines are: header, two assets, snapshot, ticks 0 to 2, claim, end.
	text := must(export(unrulyReplay(3, 5)))
	for _, c := range [][3]string{
		{`"format":1`, `"format":2`, ":1: it has format 2"},
		{`"seed":0`, `"sed":0`, `:1: field "seed" is missing; is "sed" meant`},
		{`"rules":1`, `"rules":0`, ":1: the header is not valid: the rules version is 0"},
		{`"sha256":"`, `"sha256":"0`, ":1: assets[0]: field sha256"},
		{`"fields":"{`, `"fields":"{{`, ":1: the header is not valid"},
		{`"type":"header"`, `"type":"tick"`, ":1: an export starts with its header"},
		{`"size":5`, `"size":4`, ":3: it does not decompress"},
		{`"size":5`, `"size":1e9`, ":3: field size"},
		{`"asset","name":"soil"`, `"asset","name":"oil"`, `:3: the header lists no asset "oil"`},
		{`"tick":1`, `"tick":0`, ":6: got tick 0, but tick 1 is next"},
		{`"tick":1`, `"tick":1,"tick":1`, `:6: field "tick" is given twice`},
		{`"tick":1`, `"tick":1,"failure":"x"`, ":6: tick 1: it has both"},
		{`"score":0`, `"score":"lots"`, `:8: stats: field "score"`},
		{`"score":0`, `"high score":0`, `:8: the claims are not valid: statistic "high score"`},
		{`"type":"end"`, `"type":"tick"`, ":9: a row of type tick is out of place"},
		{`"type":"end"`, `"type":"ned"`, `:9: unknown type "ned"; did you mean "end"`},
	} {
		if _, err := importText(strings.Replace(text, c[0], c[1], 1)); !strings.Contains(fmt.Sprint(err), "m.jsonl"+c[2]) {
			t.Errorf("%s gave %v, want %s", c[1], err, c[2])
		}
	}
}

func readScript(text string) (*jsonl.Script, error) {
	script, err := jsonl.ReadScript("s.jsonl", strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	return script, script.Bind(newOrchard())
}

func TestScriptNamesTheLineAtFault(t *testing.T) {
	for line, want := range map[string]string{
		`[{"tick": 1}]`:                          "one JSON object on each line",
		`{`:                                      "cut short",
		`{"tick": 1},`:                           "column 12",
		"{\"tick\": 1, \"\xe9\": 2}":             "not UTF-8",
		`{"type": "tick"}`:                       `field "tick" is missing`,
		`{"tick": -1}`:                           "not a whole number",
		`{"tick": 1.5}`:                          "not a whole number",
		`{"tick": 1, "inputs": {}}`:              "expected an array",
		`{"tick": 1, "inputs": [1]}`:             "inputs[0]: expected an object",
		`{"tick": 1, "inputs": [{}]}`:            `field "player" is missing`,
		`{"tick": 1, "hash": "abc"}`:             "16 hex digits",
		`{"tick": 1, "comands": [{}]}`:           `did you mean "commands"`,
		`{"tick": 1, "inputs": [{"player": 0}]}`: "players count from 1",
		`{"tick": 1, "inputs": [{"player": 1, "fier": true}]}`:              `did you mean "fire"`,
		`{"tick": 1, "inputs": [{"player": 1, "aim_x": 40000}]}`:            "from -32768 to 32767",
		`{"tick": 1, "inputs": [{"player": 1, "absent": true, "fire": 1}]}`: "has no fields",
		`{"tick": 1, "commands": [{"player": 1, "kind": "plnt"}]}`:          `did you mean "plant"`,
	} {
		_, err := readScript("{\"tick\": 0}\r\n\r\n" + line)
		if text := fmt.Sprint(err); !strings.HasPrefix(text, "s.jsonl:3: ") || !strings.Contains(text, want) {
			t.Errorf("%s gave %v, want %s", line, err, want)
		}
	}
}

func TestLongScriptInAnyOrderStreams(t *testing.T) {
	const ticks = 100_000 // several batches of the sorter
	var text bytes.Buffer
	for _, tick := range rand.New(rand.NewPCG(1, 2)).Perm(ticks) {
		fmt.Fprintf(&text, `{"tick": %d, "inputs": [{"player": 1, "move_x": %d, "move_y": %[2]d, "aim_x": 1000, "aim_y": 1000, "fire": false, "reload": false}]}`+"\n", tick, tick%30_000)
	}
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before := heap()
	script := must(jsonl.ReadScript("s.jsonl", bytes.NewReader(text.Bytes())))
	defer script.Close()
	must(0, script.Bind(newOrchard()))
	if held := heap() - before; held > 6<<20 {
		t.Errorf("a script of %d bytes holds %d", text.Len(), held)
	}
	for tick := range sim.Tick(ticks) {
		next, _, err := script.Next(tick)
		if err != nil || len(next.Inputs) != 1 || sim.Tick(binary.LittleEndian.Uint16(next.Inputs[0].Data)) != tick%30_000 {
			t.Fatalf("tick %d has %+v, and %v", tick, next, err)
		}
	}
	runtime.KeepAlive(text)
}

// A hugeFile has a size, and must not be read.
type hugeFile struct {
	io.Reader
	fs.FileInfo
}

func (f hugeFile) Stat() (fs.FileInfo, error) { return f, nil }
func (hugeFile) Mode() fs.FileMode            { return 0 }
func (hugeFile) Size() int64                  { return 257 << 20 }

func TestWhatIsPastALimitIsRefusedBeforeMemoryIsTaken(t *testing.T) {
	if _, err := jsonl.ReadScript("s.jsonl", hugeFile{}); err == nil || !strings.Contains(err.Error(), "over 256 MiB") {
		t.Errorf("a script of 257 MiB gave %v", err)
	}
	header, _, _ := strings.Cut(must(export(unrulyReplay(1, 1))), "\n")
	asset := `{"type":"asset","name":"soil","size":1048576,"zstd":"` + base64.StdEncoding.EncodeToString(chunk.Compress(nil, make([]byte, 1<<20))) + "\"}\n"
	shout := `{"tick":0,"commands":[{"player":1,"kind":"shout"}]}` + "\n"
	script := func(text string) error { _, err := readScript(text); return err }
	imported := func(text string) error { _, err := importText(header + "\n" + text); return err }
	if err := script(strings.Repeat(shout, 70_000)); err == nil || !strings.Contains(err.Error(), "s.jsonl:65536: tick 0 is over the limit") {
		t.Errorf("too many rows of one tick gave %v", err)
	}
	cases := []struct {
		read       func(string) error
		text, want string
	}{
		{script, `{"tick":0,"commands":[` + strings.Repeat(`{"player":1,"kind":"a"},`, 100_000) + `0]}`, "over 65535 items"},
		{script, `{"tick":0,"inputs":[` + strings.Repeat(`0,`, 4<<20) + `0]}`, "expected an object"},
		{imported, strings.Repeat(asset, 257), ":258: a replay's assets have at most 256 MiB"},
	}
	for _, c := range cases {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		err := c.read(c.text)
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), c.want) || used > 64<<20+16*uint64(len(c.text)) {
			t.Errorf("want %q, but got %v after allocating %d bytes", c.want, err, used)
		}
	}
}

func TestInputHoldsUntilReplacedAbsentOrLeft(t *testing.T) {
	script := must(readScript(`
		{"tick": 1, "inputs": [{"player": 1, "move_x": 1}, {"player": 2, "move_x": 2}]}
		{"tick": 1, "inputs": [{"player": 3, "move_x": 3}]}
		{"tick": 3, "inputs": [{"player": 1, "move_x": 4}, {"player": 2, "absent": true}]}
		{"tick": 4, "seats": [{"player": 3, "present": false}]}`))
	for index, want := range []string{"", "1=1 2=2 3=3 ", "1=1 2=2 3=3 ", "3=3 1=4 ", "1=4 ", "1=4 "} {
		tick, _, _ := script.Next(sim.Tick(index))
		got := ""
		for _, in := range tick.Inputs {
			got += fmt.Sprintf("%d=%d ", in.Seat, in.Data[0])
		}
		if got != want {
			t.Errorf("tick %d has the inputs %q, want %q", index, got, want)
		}
	}
}

func FuzzImport(f *testing.F) {
	f.Add(must(export(unrulyReplay(4, 5))))
	f.Fuzz(func(t *testing.T, text string) {
		file, err := importText(text)
		if err != nil && !errors.Is(err, replay.ErrIncomplete) {
			return
		}
		exported, _ := export(file)
		if again, _ := importText(exported); !bytes.Equal(again, file) {
			t.Errorf("the replay changed on its way through\n%s", exported)
		}
	})
}

func FuzzScript(f *testing.F) {
	f.Add(`{"type": "tick", "tick": 1, "commands": [{"player": 1, "kind": "shout", "words": "hi"}], "seats": [{"player": 2, "present": false}]}
{"tick": 2, "inputs": [{"player": 1, "fire": true, "aim_x": 1e2}, {"player": 3, "@bytes": "00"}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		script, err := readScript(text)
		if err != nil {
			return
		}
		runner := sim.Runner{Sim: newOrchard(), Provider: script}
		for range 5 {
			if _, err := runner.Step(); err != nil {
				t.Fatal(err)
			}
		}
	})
}
