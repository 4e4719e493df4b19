package ecs_test

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/zeebo/xxh3"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
)

// le writes values as docs/spec/hash.md does: packed and little-endian.
func le(values ...any) (out []byte) {
	for _, v := range values {
		if p, ok := v.(padded); ok {
			out = append(out, le(p.Small, p.hidden, p.On)...)
			continue
		}
		var err error
		if out, err = binary.Append(out, binary.LittleEndian, v); err != nil {
			panic(err)
		}
	}
	return out
}

func specMix(x uint64) uint64 {
	x ^= x >> 30
	x *= 0xbf58476d1ce4e5b9
	x ^= x >> 27
	x *= 0x94d049bb133111eb
	return x ^ x>>31
}

// specArray is A(values) of docs/spec/hash.md, for values of some size.
func specArray(revision int, values []byte, size int) uint64 {
	if revision == 1 || len(values) == 0 {
		return xxh3.Hash(values)
	}
	block := size
	for 2*block <= 4096 {
		block *= 2
	}
	var sum uint64
	for i, values := range slices.Collect(slices.Chunk(values, block)) {
		weight := specMix(uint64(i)+0x9e3779b97f4a7c15) | 1
		if i == 0 {
			weight = 1
		}
		sum += weight * xxh3.Hash(values)
	}
	return sum
}

// hash follows docs/spec/hash.md, and shares no code with the world.
func (m *model) hash(revision int) ecs.Hash {
	array := func(values []byte, size int) uint64 { return specArray(revision, values, size) }
	var structure []byte
	columns := map[string][]byte{}
	for _, names := range slices.Sorted(maps.Keys(m.tables)) {
		rows := m.tables[names]
		if len(rows) == 0 {
			continue
		}
		var handles []byte
		cells := map[string][]byte{}
		for _, e := range rows {
			handles = append(handles, le(numbersOf(e))...)
			cells["a"], cells["p"] = append(cells["a"], le(m.of[e].amount)...), append(cells["p"], le(m.of[e].padded)...)
		}
		structure = append(structure, le(uint32(len(names)))...)
		for _, name := range strings.Split(names, "") {
			structure = append(structure, le(xxh3.HashString(name))...)
			columns[name] = append(columns[name], le(array(cells[name], map[string]int{"a": 8, "p": 10}[name]))...)
		}
		structure = append(structure, le(uint32(len(rows)), array(handles, 8))...)
	}
	parts := map[string]uint64{"counter": xxh3.Hash(le(m.counter)), "rules": xxh3.Hash(le(ruleTable))}
	for name, hashes := range columns {
		parts[name] = xxh3.Hash(hashes)
	}
	for i := range gridCells {
		key := specMix(uint64(i)+0x9e3779b97f4a7c15) | 1
		parts["cells"] += key * specMix(uint64(m.cells[i]))
		parts["wide"] += key * specMix(uint64(m.wide[i]))
	}
	if m.handles.used > 0 {
		heads := make([]byte, 24*m.handles.used)
		for l, list := range m.lists {
			var items uint64
			if len(list.items) > 0 {
				items = array(le(list.items), 2)
			}
			copy(heads[24*numbersOf(l)[0]:], le(items, numbersOf(l)[1], uint32(len(list.items)), numbersOf(list.owner)))
		}
		parts["lists"] = xxh3.Hash(le(array(heads, 24), array(le(m.handles.free), 8)))
	}
	root := le(xxh3.HashString("entities"), xxh3.Hash(append(structure, le(array(le(m.entities.free), 8))...)))
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		root = append(root, le(xxh3.HashString(name), parts[name])...)
	}
	return ecs.Hash(xxh3.Hash(root))
}

// vectorWorld is the world of the test vectors in the docs.
func vectorWorld() *ecs.World {
	type health struct {
		Alive  bool
		Points int32
	}
	w := ecs.NewWorld()
	position := ecs.Register[fixed.Vec2](w, "position")
	hp := ecs.Register[health](w, "health")
	paths := ecs.RegisterLists[uint16](w, "path")
	owner := ecs.RegisterGrid[uint16](w, "owner", 2, 2)
	ecs.RegisterResource(w, "score", int64(-2))
	ecs.RegisterAsset(w, "costs", []uint8{1, 2, 3})
	a, b, c := w.Spawn(), w.Spawn(), w.Spawn()
	position.Add(a, fixed.Vec2{X: fixed.MustParse("1.5"), Y: fixed.Int(-1)})
	position.Add(c, fixed.Vec2{})
	hp.Add(c, health{true, 100})
	w.Destroy(b)
	paths.Append(paths.New(a), 7, 8)
	owner.Set(3, 258)
	return w
}

func readDoc(t testing.TB, name string) string {
	t.Helper()
	doc, err := os.ReadFile("../docs/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(doc)
}

func TestPinnedHashVectors(t *testing.T) {
	doc, w := readDoc(t, "spec/hash.md"), vectorWorld()
	rows := []string{fmt.Sprintf("| root | `%s` |", w.Hash()), fmt.Sprintf("empty world is `%s`", ecs.NewWorld().Hash())}
	for _, part := range w.Reader().Parts() {
		rows = append(rows, fmt.Sprintf("| `%s` | `%s` |", part.Name, part.Hash))
	}
	for _, row := range rows {
		if !strings.Contains(doc, row) {
			t.Errorf("docs/spec/hash.md lacks %s", row)
		}
	}
}

// documentedSnapshots returns the vectors of docs/spec/snapshot.md, newest format first.
func documentedSnapshots(t testing.TB) (vectors [][]byte) {
	for _, block := range strings.Split(readDoc(t, "spec/snapshot.md"), "```hex\n")[1:] {
		block, _, _ = strings.Cut(block, "```")
		var digits string
		for line := range strings.Lines(block) {
			line, _, _ = strings.Cut(line, "#")
			digits += strings.Join(strings.Fields(line), "")
		}
		vector, _ := hex.DecodeString(digits)
		vectors = append(vectors, vector)
	}
	return vectors
}

func TestPinnedSnapshotVectors(t *testing.T) {
	vectors := documentedSnapshots(t)
	got, _ := vectorWorld().MarshalBinary()
	if len(vectors) != 2 || !slices.Equal(vectors[0], got) {
		t.Fatalf("docs/spec/snapshot.md has\n%x\nbut the world gives\n%x", vectors, got)
	}
	for _, vector := range vectors {
		w := vectorWorld()
		w.Spawn()
		if err := w.UnmarshalBinary(vector); err != nil || w.Hash() != vectorWorld().Hash() {
			t.Errorf("format %d gave %v and the hash %s", vector[4], err, w.Hash())
		}
	}
}

func TestPaddingIsNeverHashed(t *testing.T) {
	var hashes []ecs.Hash
	var snapshots [][]byte
	for _, garbage := range []byte{0, 0xff} {
		f := newFixture(false)
		soil := func(p *padded) {
			memory := unsafe.Slice((*byte)(unsafe.Pointer(p)), unsafe.Sizeof(*p))
			copy(memory, bytes.Repeat([]byte{garbage}, len(memory)))
			p.Small, p.hidden, p.On = 1, 2, true
		}
		for range 20 {
			soil(f.padded.Get(f.spawner.Spawn(0, padded{})))
		}
		soil(f.counter.Get())
		hashes, snapshots = append(hashes, f.Hash()), append(snapshots, f.bytes(t))
	}
	if hashes[0] != hashes[1] || !bytes.Equal(snapshots[0], snapshots[1]) {
		t.Error("padding reached the hash or the snapshot")
	}
}

func TestEveryBitOfEveryKindOfStateCounts(t *testing.T) {
	type flip struct {
		place string
		bits  int
		do    func(f *fixture, e ecs.Entity, l ecs.List[int16], mask uint64)
	}
	for _, c := range []flip{
		{"entity 1:1 a", 64, func(f *fixture, e ecs.Entity, _ ecs.List[int16], m uint64) { *f.amount.Get(e) ^= int64(m) }},
		{"entity 1:1 p.Small", 8, func(f *fixture, e ecs.Entity, _ ecs.List[int16], m uint64) { f.padded.Get(e).Small ^= uint8(m) }},
		{"entity 1:1 p.hidden", 64, func(f *fixture, e ecs.Entity, _ ecs.List[int16], m uint64) { f.padded.Get(e).hidden ^= int64(m) }},
		{"entity 1:1 p.On", 1, func(f *fixture, e ecs.Entity, _ ecs.List[int16], _ uint64) { f.padded.Get(e).On = false }},
		{"entity 1:1 t", 1, func(f *fixture, e ecs.Entity, _ ecs.List[int16], _ uint64) { f.tag.Add(e, struct{}{}) }},
		{"counter.hidden", 64, func(f *fixture, _ ecs.Entity, _ ecs.List[int16], m uint64) { f.counter.Get().hidden ^= int64(m) }},
		{"entity 1:1 lists 1:1[2]", 16, func(f *fixture, _ ecs.Entity, l ecs.List[int16], m uint64) { f.lists.Items(l)[2] ^= int16(m) }},
		{"cells[41]", 16, func(f *fixture, _ ecs.Entity, _ ecs.List[int16], m uint64) {
			f.cells.Set(41, f.cells.Get(41)^uint16(m))
		}},
		{"wide[5]", 64, func(f *fixture, _ ecs.Entity, _ ecs.List[int16], m uint64) { f.wide.Set(5, int64(m)) }},
		{"entities (free handle 0)", 1, func(f *fixture, _ ecs.Entity, _ ecs.List[int16], _ uint64) { f.Destroy(f.Spawn()) }},
		{"lists (free handle 0)", 1, func(f *fixture, e ecs.Entity, _ ecs.List[int16], _ uint64) { f.lists.Free(f.lists.New(e)) }},
	} {
		base, _, _ := populated()
		before := base.bytes(t)
		for bit := 0; bit < c.bits; bit += stride() {
			f, e, l := populated()
			f.Hash() // so that nothing remembered from a hash may hide the change
			c.do(f, e, l, 1<<bit)
			if f.Hash() == base.Hash() || bytes.Equal(f.bytes(t), before) {
				t.Errorf("bit %d of %s changes nothing", bit, c.place)
			}
			if places := placesOf(base.World, f.World); !slices.Contains(places, c.place) {
				t.Errorf("bit %d of %s: the diff has %q", bit, c.place, places)
			}
		}
	}
}

// stride thins out an exhaustive loop for slow platforms.
func stride() int {
	if testing.Short() {
		return 21
	}
	return 1
}

func placesOf(a, b *ecs.World) (places []string) {
	for d := range ecs.Diff(a.Reader(), b.Reader()) {
		places = append(places, d.Place())
	}
	return places
}

func TestGoNamesAndUnusedPartsChangeNoHash(t *testing.T) {
	type renamed struct {
		Inner struct{ A uint8 }
		B     int64
		C     bool
	}
	a, b := ecs.NewWorld(), ecs.NewWorld()
	ecs.Register[padded](a, "p").Add(a.Spawn(), padded{1, 2, true})
	ecs.Register[int8](b, "added-later")
	ecs.RegisterLists[int8](b, "also-later")
	ecs.Register[renamed](b, "p").Add(b.Spawn(), renamed{struct{ A uint8 }{1}, 2, true})
	hash := b.Hash()
	data, _ := a.MarshalBinary()
	if err := b.UnmarshalBinary(data); err != nil || hash != a.Hash() || b.Hash() != hash {
		t.Errorf("hashes %s, %s and %s after loading: %v", a.Hash(), hash, b.Hash(), err)
	}
}

func TestPinnedVectorsOfLongArrays(t *testing.T) {
	rows := map[string]string{}
	for revision := 1; revision <= ecs.LatestRevision; revision++ {
		w := ecs.NewWorldOn(revision)
		number, digits := ecs.Register[int32](w, "number"), ecs.RegisterLists[uint16](w, "digits")
		ecs.NewSpawner1(number).SpawnMany(3000, func(i int) int32 { return int32(i) })
		digits.Resize(digits.New(ecs.Entity{}), 5000)[4999] = 7
		rows["root"] += fmt.Sprintf(" `%s` |", w.Hash())
		for _, part := range w.Reader().Parts() {
			rows["`"+part.Name+"`"] += fmt.Sprintf(" `%s` |", part.Hash)
		}
	}
	for name, hashes := range rows {
		if row := "| " + name + " |" + hashes; !strings.Contains(readDoc(t, "spec/hash.md"), row) {
			t.Errorf("docs/spec/hash.md lacks %s", row)
		}
	}
}
