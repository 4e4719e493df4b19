package trace

import (
	"bytes"
	"errors"
	"io"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/internal/chunk"
	"github.com/isotick/isotick/internal/wire"
	"github.com/isotick/isotick/rng"
	"github.com/isotick/isotick/sim"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A mood has names for some of its values.
type mood int8

var moods = []string{"calm", "cross", "glad"}

func (m mood) MarshalText() ([]byte, error) {
	if m < 0 || int(m) >= len(moods) {
		return nil, errors.New("no such mood")
	}
	return []byte(moods[m]), nil
}

func (m *mood) UnmarshalText(text []byte) error {
	*m = mood(slices.Index(moods, string(text)))
	return nil
}

type beast struct {
	Mood   mood
	At     fixed.Vec2
	Friend ecs.Entity
	Legs   [2]uint16
	Goal   ecs.Maybe[int32]
	Awake  bool
}

// zoo changes every kind of part at random.
func zoo(seed uint64) *sim.Simulation {
	s, random := sim.New(seed), rand.New(rand.NewPCG(seed, 0))
	beasts, tags := ecs.Register[beast](s.World, "beast"), ecs.Register[struct{}](s.World, "tag")
	pairs, trails := ecs.Register[[2]fixed.Vec2](s.World, "pair"), ecs.RegisterLists[[2]mood](s.World, "trails")
	ground, score := ecs.RegisterGrid[int16](s.World, "ground", 50, 3), ecs.RegisterResource(s.World, "score", [3]int64{})
	var living []ecs.Entity
	lists := map[ecs.Entity]ecs.List[[2]mood]{}
	change := func(step *sim.Step) {
		if len(living) == 0 || random.IntN(8) == 0 {
			e := s.World.Spawn()
			living, lists[e] = append(living, e), trails.New(e)
			return
		}
		i, some := random.IntN(len(living)), mood(random.IntN(5)-1)
		switch e := living[i]; random.IntN(8) {
		case 0:
			s.World.Destroy(e)
			living = slices.Delete(living, i, i+1)
		case 1:
			beasts.Remove(e)
			beasts.Add(e, beast{Mood: some, At: fixed.Vec2{Y: fixed.Raw(int64(some))}, Friend: living[0], Legs: [2]uint16{1: uint16(i)}, Awake: i%2 == 0})
		case 2:
			if !tags.Remove(e) {
				tags.Add(e, struct{}{})
			}
		case 3:
			pairs.Remove(e)
			pairs.Add(e, [2]fixed.Vec2{1: {X: fixed.Int(step.Rand.IntN(3))}})
		case 4:
			trails.Append(lists[e], [2]mood{0, some}, [2]mood{})
		case 5:
			trails.Resize(lists[e], trails.Len(lists[e])/2)
		case 6:
			for range []int{1, 3, 600}[random.IntN(3)] { // more than the grid remembers
				ground.Set(random.IntN(150), int16(some)*int16(random.IntN(2))*int16(step.Tick/50%2))
			}
		case 7:
			score.Get()[i%3] = step.Rand.Range(-5, 5)
			step.Rand.Shuffle(i, func(int, int) {})
		}
	}
	s.AddSystem(sim.Func("change", 1, func(step *sim.Step) {
		for range random.IntN(6) {
			change(step)
		}
	}))
	return s
}

// plainItems is what a trace should hold of a part, read field by field.
func plainItems(world ecs.Reader, p ecs.Part) map[string]string {
	items := map[string]string{}
	for k, value := range must(world.Values(p.Name)) {
		handle := map[ecs.Kind]string{ecs.KindComponent: k.Entity.String(), ecs.KindLists: k.List.String()}[p.Kind]
		index := key{index: int32(k.Index), indexed: p.Kind == ecs.KindLists || p.Kind == ecs.KindGrid}.indexText()
		if p.Kind == ecs.KindGrid && value.String() == p.Zero.String() {
			continue
		}
		if value.String() == "{}" {
			items[handle] = tagFields
		}
		for path, scalar := range value.Fields() {
			name := handle
			if path = index + path; strings.HasPrefix(path, "[") {
				end := strings.Index(path, "]") + 1
				name, path = handle+path[:end], strings.TrimPrefix(path[end:], ".")
			}
			items[name] += path + "\t" + string(must(scalar.MarshalJSON())) + "\n"
		}
	}
	return items
}

type plainTick struct {
	draws []Draw
	parts map[string]map[string]string
}

// recordZoo ends a block at every 37th tick.
func recordZoo(seed uint64, ticks int, every sim.Tick) ([]byte, []plainTick) {
	var file bytes.Buffer
	s, want := zoo(seed), make([]plainTick, ticks)
	must(0, s.Start())
	r := must(NewRecorder(&file, s, "zoo", Selection{Every: every}))
	s.Observe(sim.Observer{Draw: func(task sim.Task, d rng.Draw) {
		want[s.Tick()].draws = append(want[s.Tick()].draws, Draw{Kind: d.Kind, Result: d.Result, State: d.State.String(), Site: d.Site, System: task.Name})
	}})
	runner := sim.Runner{Sim: s, Layers: sim.Layers{Record: []sim.Layer{r.Record}}}
	for i := range want {
		must(runner.Step())
		want[i].parts = map[string]map[string]string{}
		for _, p := range s.World.Reader().Parts() {
			if p.Kind != ecs.KindEntities && sim.Tick(i)%every == 0 {
				want[i].parts[p.Name] = plainItems(s.World.Reader(), p)
			}
		}
		if i%37 == 36 {
			must(0, r.writer.endBlock())
			r.startBlock()
		}
	}
	must(r.Close())
	return file.Bytes(), want
}

func TestTraceHoldsWhatTheWorldHeld(t *testing.T) {
	for seed := range uint64(6) {
		file, want := recordZoo(seed, 250, sim.Tick(1+seed%3))
		r := must(NewReader("zoo", bytes.NewReader(file)))
		noted, before := map[string]bool{}, map[string]map[string]string{}
		r.state.changed = func(name string, k key) { noted[name+k.String()] = true }
		for i, want := range want {
			got := must(r.read())
			if !slices.Equal(got.draws, want.draws) || len(got.parts) != len(want.parts) {
				t.Fatalf("seed %d, tick %d: got %v, want %v", seed, i, got, want)
			}
			for _, name := range got.parts {
				items := map[string]string{}
				for k := range r.state.parts[name].keys() {
					items[k.String()] = r.state.parts[name].fields(k)
				}
				if !maps.Equal(items, want.parts[name]) {
					t.Fatalf("seed %d, tick %d, %s: got %q, want %q", seed, i, name, items, want.parts[name])
				}
				for _, k := range slices.AppendSeq(slices.Collect(maps.Keys(items)), maps.Keys(before[name])) {
					if items[k] != before[name][k] && !noted[name+k] {
						t.Fatalf("seed %d, tick %d: %s %s changed, and would not be compared", seed, i, name, k)
					}
				}
				before[name] = items
			}
			clear(noted)
		}
		if _, err := r.read(); !errors.Is(err, io.EOF) {
			t.Fatal(err)
		}
	}
}

func TestEqualBytesWithOtherNamesDiffer(t *testing.T) {
	a, _ := recordZoo(1, 100, 1)
	slices.Reverse(moods)
	defer slices.Reverse(moods)
	b, _ := recordZoo(1, 100, 1)
	report := must(Diff(must(NewReader("a", bytes.NewReader(a))), must(NewReader("b", bytes.NewReader(b))), DiffOptions{}))
	if d := report.State; d == nil || d.A+d.B != "calmglad" && d.A+d.B != "gladcalm" {
		t.Errorf("got %+v", d)
	}
}

func TestImportPastALimitIsRefusedBeforeMemoryIsTaken(t *testing.T) {
	long := strings.Repeat("x", 200)
	for _, text := range []string{
		`{"tick":0,"draws":[` + strings.Repeat("0,", maxDraws) + `0]}`,
		`{"tick":0,"state":{"a":{"` + long + `":[` + strings.Repeat("0,", 1<<20) + `0]}}}`,
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Import(io.Discard, "in", strings.NewReader(text))
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, errTooLarge) || used > 8*uint64(len(text)) {
			t.Errorf("%.30s: got %v after allocating %d bytes", text, err, used)
		}
	}
}

// unpack returns the payload of a trace's header, and the bytes of its first block.
func unpack(file []byte) (header, block []byte) {
	chunks := must(format.NewReader(bytes.NewReader(file)))
	header = bytes.Clone(must(chunks.Next()).Payload)
	d := wire.NewDecoder(must(chunks.Next()).Payload)
	size := d.Count("bytes", maxBlockSize)
	return header, must(chunk.Decompress(d.Rest(), size))
}

// FuzzBlock puts any bytes behind good checksums, where the decoders meet them.
func FuzzBlock(f *testing.F) {
	var text bytes.Buffer
	must(Import(&text, "in", strings.NewReader(`{"tick":0,"draws":[1],"state":{"ground":[0,2],"beast":{"0:1":{"mood":"calm"}}}}`)))
	binary, _ := recordZoo(1, 20, 1)
	for _, file := range [][]byte{text.Bytes(), binary} {
		header, block := unpack(file)
		f.Add(file[4] == binaryFormat, header, block)
	}
	f.Fuzz(func(t *testing.T, isBinary bool, header, block []byte) {
		var file bytes.Buffer
		written := format
		if !isBinary {
			written.Version = textFormat
		}
		w := &writer{chunks: written.NewWriter(&file), block: block}
		must(0, errors.Join(w.chunks.Write(headerChunk, header), w.finish()))
		open := func(data []byte) *Reader {
			r, _ := NewReader("fuzz", bytes.NewReader(data))
			return r
		}
		if open(file.Bytes()) == nil {
			return
		}
		for _, other := range [][]byte{text.Bytes(), binary} {
			_, _ = Diff(open(file.Bytes()), open(other), DiffOptions{Tolerance: Tolerance{number("0.5")}}) // must not panic
		}
		if report, err := Diff(open(file.Bytes()), open(file.Bytes()), DiffOptions{}); err == nil {
			if tick, differs := report.FirstTick(); differs {
				t.Fatalf("a trace differs from itself at tick %d", tick)
			}
		}
	})
}
