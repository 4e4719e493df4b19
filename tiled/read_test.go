package tiled_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"

	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/tiled"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

const tmx, tmj = "maps/all.tmx", "maps/all.tmj"

// edited returns the test's files, with one of them changed.
func edited(name string, edit func(string) string) fstest.MapFS {
	files := fstest.MapFS{}
	for _, each := range must(fs.Glob(os.DirFS("testdata"), "[am]*/*")) {
		files[each] = &fstest.MapFile{Data: must(os.ReadFile("testdata/" + each))}
	}
	files[name] = &fstest.MapFile{Data: []byte(edit(string(files[name].Data)))}
	return files
}

func replacing(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }

func sample() *tiled.Level { return must(tiled.Read(edited(tmx, replacing()), tmx)) }

var csvData = regexp.MustCompile(`(?s)<data encoding="csv">(.*?)</data>`)

// recoded writes each layer's cells anew.
func recoded(write func(gids []uint32) string) func(string) string {
	return func(text string) string {
		return csvData.ReplaceAllStringFunc(text, func(data string) string {
			var gids []uint32
			for field := range strings.SplitSeq(csvData.FindStringSubmatch(data)[1], ",") {
				gids = append(gids, uint32(must(strconv.ParseUint(strings.TrimSpace(field), 10, 32))))
			}
			return write(gids)
		})
	}
}

func compressed(name string, compressor func(io.Writer) io.WriteCloser) func(string) string {
	return recoded(func(gids []uint32) string {
		data := must(binary.Append(nil, binary.LittleEndian, gids))
		if compressor != nil {
			var out bytes.Buffer
			w := compressor(&out)
			must(w.Write(data))
			must(0, w.Close())
			data = out.Bytes()
		}
		return fmt.Sprintf("<data encoding=\"base64\" compression=%q>\n   %s\n  </data>", name, base64.StdEncoding.EncodeToString(data))
	})
}

// infinite puts the cells into chunks of one row, from the bottom up, with an empty column on the left.
func infinite(left, top int) func(string) string {
	chunks := recoded(func(gids []uint32) (text string) {
		for y := 5; y >= 0; y-- {
			row := strings.ReplaceAll(strings.Trim(fmt.Sprint(gids[8*y:8*y+8]), "[]"), " ", ",")
			text += fmt.Sprintf(`<chunk x="%d" y="%d" width="9" height="1">0,%s</chunk>`, left-1, top+y, row)
		}
		return `<data encoding="csv">` + text + "</data>"
	})
	return func(text string) string { return strings.Replace(chunks(text), `infinite="0"`, `infinite="1"`, 1) }
}

func TestEveryFormOfALevelHasOneDigest(t *testing.T) {
	want := must(tiled.Pack(edited(tmx, replacing()), tmx))
	for name, edit := range map[string]func(string) string{
		"base64": compressed("", nil),
		"zlib":   compressed("zlib", func(w io.Writer) io.WriteCloser { return zlib.NewWriter(w) }),
		"gzip":   compressed("gzip", func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) }),
		"zstd":   compressed("zstd", func(w io.Writer) io.WriteCloser { return must(zstd.NewWriter(w)) }),
		"elements": recoded(func(gids []uint32) (text string) {
			for _, gid := range gids {
				text += strings.Replace(fmt.Sprintf(`<tile gid="%d"/>`, gid), ` gid="0"`, "", 1)
			}
			return "<data>" + text + "</data>"
		}),
		"line ends": replacing("\n", "\r\n"),
		"UTF-16": func(text string) string {
			return must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.Replace(text, "UTF-8", "UTF-16", 1)))
		},
		"spelling":       replacing(`"0.25"`, `"2.50e-1"`, `x="8.1"`, `x="8.10"`, ` type="spawn"`, ` class="spawn"`, "#80ff2010", "#80FF2010", "../art", `..\art`),
		"unused tileset": replacing(` <imagelayer`, `<tileset firstgid="99" source="gone.tsx"/><imagelayer`),
		"no image size":  replacing(` width="24" height="20"`, ""),
	} {
		if got, err := tiled.Pack(edited(tmx, edit), tmx); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s gives another level: %v", name, err)
		}
	}
	if got, err := tiled.Pack(edited(tmx, replacing()), tmj); err != nil || !bytes.Equal(got, want) {
		t.Errorf("the JSON that Tiled wrote gives another level: %v", err)
	}
	if got := must(tiled.Pack(edited("art/oak.tx", replacing("0.1", "0.2")), tmx)); bytes.Equal(got, want) {
		t.Error("a changed template gives the same level")
	}
}

// Replays hold this digest, so it may never change.
func TestPinnedDigest(t *testing.T) {
	packed := must(tiled.Pack(os.DirFS("testdata"), tmx))
	if got := fmt.Sprintf("%x", sha256.Sum256(packed))[:16]; got != "24af9764cd72c50c" || len(must(tiled.Parse(packed)).Layers) != 6 {
		t.Errorf("the digest is %s", got)
	}
}

func TestAnInfiniteMapIsCutToItsTiles(t *testing.T) {
	finite, level := sample(), must(tiled.Read(edited(tmx, infinite(-20, 3)), tmx))
	if got := fmt.Sprint(level.Left, level.Top, level.Width, level.Height); got != "-20 4 8 5" {
		t.Fatalf("its corner and size are %s", got)
	}
	for i := range 40 {
		got, want := level.Layers[1].At(i%8, i/8), finite.Layers[1].At(i%8, i/8+1)
		if (got.Tile == nil) != (want.Tile == nil) || got.Tile != nil && (got.ID != want.ID || got.Flip != want.Flip) {
			t.Errorf("cell %d is %v, want %v", i, got, want)
		}
	}
	if got := level.Object(3).At.Sub(finite.Object(3).At).String(); got != "(20, -4)" {
		t.Errorf("an object moved by %s", got)
	}
}

func TestObjectsAndProperties(t *testing.T) {
	level := sample()
	type loot struct {
		Gold   int16
		Chance fixed.Num
	}
	type settings struct {
		Loot      loot
		Story     string
		TeamColor tiled.Color
		Lives     uint8
	}
	got, want := settings{Lives: 3}, settings{loot{12, fixed.Ratio(1, 4)}, "Über the hills,\nand far away", 0xff201080, 3}
	if err := level.Properties.Decode(&got); err != nil || got != want {
		t.Errorf("got %v, %v", got, err)
	}
	oak := level.Object(1)
	if got := fmt.Sprint(oak.Properties); got != "map[age:0.1 burns:false friend:3 sound:../art/rustle.wav wood:7]" || oak.Properties.Bool("burns") {
		t.Errorf("the oak has %s", got)
	}
	if start := level.Objects("spawn")[0]; start.At.X != fixed.MustParse("8.1").DivInt(16) || start.Layer.Visible {
		t.Errorf("the start is %+v", *start)
	}
	for i, want := range [][2]int{{16, 16}, {16, 48}, {24, 48}} {
		if got := level.Objects("patrol")[0].Outline()[i]; fixed.Ratio(1, 1e6).Less(got.Distance(level.Units(want[0], want[1]))) {
			t.Errorf("point %d of the patrol is %v", i, got)
		}
	}
	if got := level.Object(7).Label; got != (tiled.Label{Text: "Hello & welcome", Pixels: 8, Color: 0xff0000ff, Across: 1}) {
		t.Errorf("the text is %+v", got)
	}
	for want, err := range map[string]error{
		`object 1 "oak": property "age": `:                  oak.Decode(&struct{ Age int32 }{}),
		`property "wood" is unknown; did you mean "woods"?`: oak.Decode(&struct{ Woods int32 }{}),
		"float64":                              oak.Decode(&struct{ Age float64 }{}),
		"needs a pointer":                      oak.Decode(struct{}{}),
		`property "team_color" is given twice`: tiled.Properties{"TeamColor": "1", "team_color": "2", "x": ""}.Decode(&struct{ Teamcolor uint32 }{}),
		`the level has no layer "zone"; did you mean "zones"?`: second(level.Layer("zone")),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if must(level.Layer("ground")).Group != nil || must(level.Layer("front/ground")).Tint != 0xffc080bf || must(level.Layer("things")).Path() != "front/things" {
		t.Error("a layer in a group is wrong")
	}
}

func second[T any](_ T, err error) error { return err }

func TestMistakesAreNamed(t *testing.T) {
	huge := compressed("zlib", func(w io.Writer) io.WriteCloser { return zlib.NewWriter(w) })
	for _, c := range []struct {
		file string
		edit func(string) string
		want string
	}{
		{tmx, replacing("orthogonal", "isometric"), `maps/all.tmx: line 2: map: the orientation "isometric" is not supported`},
		{tmj, replacing("orthogonal", "hexagonal"), `the orientation "hexagonal" is not supported`},
		{tmx, replacing(`x="8.1"`, `x="8,1"`), `object 3 "start": x is "8,1"`},
		{tmx, replacing("0,3,3,3", "0,3,3"), `layer "ground": its cells: there are 47, but its size needs 48`},
		{tmx, replacing("0,3,3,3", "0,3,9,3"), `the cell 2, 2: the tileset "trees" has no tile 2`},
		{tmx, replacing("ground.tsx", "gone.tsx"), "../art/gone.tsx: file does not exist"},
		{tmx, replacing("../art/oak", "../../oak"), "../../oak.tx: it lies outside"},
		{tmx, replacing("../art/oak", "D:/oak"), "absolute"},
		{tmx, replacing("oak.tx", "trees.tsx"), "it is a tileset, where a template is needed"},
		{tmx, compressed("lz4", nil), `the compression "lz4" is not supported`},
		{tmx, func(s string) string { return strings.ReplaceAll(huge(s), `height="6"`, `height="5"`) }, "not the 40 that its size needs"},
		{tmx, replacing(`width="8" height="6" tilewidth`, `width="8000" height="8000" tilewidth`), "limit of 16777216 cells"},
		{tmx, func(s string) string { return strings.Replace(infinite(0, 0)(s), `x="-1"`, `x="-9000"`, 1) }, "spread over 9007 by 5"},
		{tmx, replacing("</map>", strings.Repeat("<group>", 99)), "nested more than 64 deep"},
		{tmx, replacing("</map>", ""), "unexpected EOF"},
		{tmx, replacing("Ü", "\xdc"), "not UTF-8"},
		{tmj, replacing(`"infinite":false`, `"infinite":no`), "line 3 is not JSON"},
		{tmj, func(s string) string { return "// the first level\n" + s }, "line 1 has a comment, which JSON does not allow"},
		{tmj, func(s string) string { return "\n/* a <b> */" + s }, "line 2 has a comment"},
		{tmj, replacing(`"infinite":false`, `"infinite":false /* for now */`), "line 3 has a comment"},
		{"art/ground.tsx", replacing(`value="9"`, `value="many"`), `../art/ground.tsx: line 26: property "cost": "many" is no whole number`},
	} {
		name := c.file
		if name != tmj {
			name = tmx
		}
		if _, err := tiled.Read(edited(c.file, c.edit), name); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestATemplateCannotMultiplyMemory(t *testing.T) {
	files := edited(tmx, replacing(`<object id="2"`, strings.Repeat(`<object template="../art/oak.tx"/>`, 500)+`<object id="2"`))
	files["art/oak.tx"].Data = bytes.Replace(files["art/oak.tx"].Data, []byte("oak"), bytes.Repeat([]byte("a"), 1<<20), 1)
	if _, err := tiled.Read(files, tmx); err == nil || !strings.Contains(err.Error(), "bytes of memory") {
		t.Errorf("got %v", err)
	}
}

// use calls all that a game may call on a level.
func use(level *tiled.Level) {
	if level.Width*level.Height > 1<<14 {
		return
	}
	_, _ = level.Routes("cost")
	for _, layer := range level.Layers {
		_, _ = layer.Shapes(nil)
	}
	for _, o := range level.Objects("") {
		_, _ = o.Shapes()
		_ = o.Decode(&struct{ Age fixed.Num }{})
	}
}

func FuzzRead(f *testing.F) {
	names, files := []string{tmx, tmj, "art/ground.tsx", "art/ground.tsj", "art/oak.tx", "art/oak.tj", "art/trees.tsx"}, edited(tmx, replacing())
	for i, name := range names {
		f.Add(uint8(i), files[name].Data)
	}
	f.Add(uint8(0), []byte(infinite(-3, 2)(string(files[tmx].Data))))
	f.Fuzz(func(t *testing.T, which uint8, data []byte) {
		file := files[names[int(which)%len(names)]]
		defer func(old []byte) { file.Data = old }(file.Data)
		file.Data = data
		if packed, err := tiled.Pack(files, names[int(which)%len(names)%2]); err == nil {
			level, err := tiled.Parse(packed)
			if err != nil {
				t.Fatal(err)
			}
			use(level)
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add(must(tiled.Pack(os.DirFS("testdata"), tmx)))
	f.Fuzz(func(_ *testing.T, packed []byte) {
		if level, err := tiled.Parse(slices.Clip(packed)); err == nil {
			use(level)
		}
	})
}

// Arithmetic that leaves its range panics, and a fuzzer seldom finds several extreme numbers at once.
func TestExtremeNumbersGiveALevelOrAnError(t *testing.T) {
	random, read := rand.New(rand.NewPCG(7, 8)), 0
	number := regexp.MustCompile(`(\w*[xy]|\w*width|\w*height|rotation|opacity|margin|spacing)="[-\d.]+"|-?\d+,-?\d+[ "]`)
	extremes := []string{"0", "1", "1", "65536", "16777216", "-16777216", "1e-9"}
	for range 250 {
		files := edited(tmx, replacing())
		files["art/trees.tsx"].Data = bytes.Replace(files["art/trees.tsx"].Data, []byte("objectalignment"),
			[]byte([]string{"", `fillmode="preserve-aspect-fit" `, `tilerendersize="grid" `}[random.IntN(3)]+"objectalignment"), 1)
		for _, name := range []string{tmx, "art/ground.tsx", "art/trees.tsx", "art/oak.tx"} {
			files[name].Data = []byte(number.ReplaceAllStringFunc(string(files[name].Data), func(old string) string {
				extreme := extremes[random.IntN(len(extremes))]
				if attribute, _, ok := strings.Cut(old, "="); ok && random.IntN(map[bool]int{true: 3, false: 15}[strings.ContainsAny(attribute, "xy")]) == 0 {
					return fmt.Sprintf("%s=%q", attribute, extreme)
				} else if !ok && random.IntN(4) == 0 {
					return extreme + old[strings.Index(old, ","):]
				}
				return old
			}))
		}
		if packed, err := tiled.Pack(files, tmx); err == nil {
			use(must(tiled.Parse(packed)))
			read++
		}
	}
	if read < 25 {
		t.Errorf("only %d levels could be read", read)
	}
}
