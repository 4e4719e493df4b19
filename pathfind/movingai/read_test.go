package movingai

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/isotick/isotick/pathfind"
)

const (
	sampleMap      = "type octile\nheight 3\nwidth 4\nmap\n.GS@\n...T\nOWT.\n"
	sampleScenario = "version 1\n" +
		"0\told/place/a.map\t4\t3\t0\t0\t2\t1\t2.41421\n" +
		"0 my maps/a.map 4 3 2 1 0 0 2.41\n" +
		"0\ta.map\t4\t3\t0\t0\t3\t2\t0\n" +
		"0\ta.map\t4\t3\t1\t1\t1\t1\t0\n"
)

func read(mapText, scenarioText string) (Benchmark, error) {
	grid, err := ReadMap("a.map", strings.NewReader(mapText))
	if err != nil {
		return Benchmark{}, err
	}
	queries, err := ReadScenario("a.scen", strings.NewReader(scenarioText), grid)
	return Benchmark{grid, queries}, err
}

func TestFilesWorkHoweverSaved(t *testing.T) {
	replace := func(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(s string) string {
			encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(s)
			if err != nil {
				t.Fatal(err)
			}
			return encoded
		}
	}
	for name, save := range map[string]func(string) string{
		"plain":            replace(),
		"CRLF":             replace("\n", "\r\n"),
		"CR":               replace("\n", "\r"),
		"blank lines":      replace("\n", " \n\n"),
		"version 1.0":      replace("version 1", "Version  1.0"),
		"width first":      replace("height 3\nwidth 4", "width 4\nheight 3"),
		"no final newline": strings.TrimSpace,
		"BOM":              func(s string) string { return "\uFEFF" + s },
		"UTF-16LE":         utf16(unicode.LittleEndian),
		"UTF-16BE":         utf16(unicode.BigEndian),
	} {
		b, err := read(save(sampleMap), save(sampleScenario))
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		var weights []uint8
		for i := range int32(12) {
			weights = append(weights, b.Grid.Get(pathfind.Point{X: i % 4, Y: i / 4}))
		}
		report := b.Solve(pathfind.NewJumpPoint(b.Grid))
		if !slices.Equal(weights, []uint8{1, 1, 1, 0, 1, 1, 1, 0, 0, 0, 0, 1}) || report.Queries != 4 || report.Mismatches != 0 {
			t.Errorf("%s: cells %v, %+v", name, weights, report)
		}
	}
}

func TestWrongLengthsAreMismatches(t *testing.T) {
	b, err := read(sampleMap, `version 1
		0 too-long     4 3 0 0 2 1 2.43
		0 too-short    4 3 0 0 2 1 2.40
		0 has-a-route  4 3 0 0 2 1 0
		0 has-no-route 4 3 0 0 3 2 3.83
		0 blocked      4 3 3 0 3 0 0
		0 right        4 3 0 0 2 1 2.42`)
	if err != nil {
		t.Fatal(err)
	}
	if report := b.Solve(pathfind.NewJumpPoint(b.Grid)); report.Queries != 6 || report.Mismatches != 5 {
		t.Errorf("got %+v, want 5 mismatches in 6", report)
	}
}

func TestErrorsNameThePlaceAndCause(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{sampleMap, "", `a.map:1: found the end of the file, but a .map file begins`},
		{sampleMap, sampleScenario, `a.map:1: found "version 1", but a .map file begins`},
		{"octile", "hex", `a.map:1: found "type hex"`},
		{"width 4\n", "", `a.map:3: found "map"`},
		{"width 4", "height 4", `a.map:3: found "height 4"`},
		{"height 3", "height 99999999999", `a.map:2: the height is "99999999999"; use a whole number from 1 to 16384`},
		{"height 3", "height 16384", "a.map:7: the map ends after 3 of its 16384 rows"},
		{"height 3", "height 2", "a.map:7: the map has more than its 2 rows"},
		{"...T", "...", "a.map:6: the row has 3 cells, but the width is 4"},
		{"...T", "..é", `a.map:6: column 3 holds "é"`},
		{"...T", strings.Repeat(".", maxLine), "a.map:6: the line is over 65536 bytes"},
		{sampleScenario, "version 1\n", "a.scen:1: there are no queries"},
		{"version 1", "version 2", `a.scen:1: found "version 2"`},
		{"0 my maps/a.map 4", "4", "a.scen:3: the row has 7 of 9 columns"},
		{"4 3 2 1", "4 3 -2 1", `a.scen:3: the start x is "-2"`},
		{"4 3 2 1", "4 3 2 3", "a.scen:3: cell (2, 3) is off the 4×3 map"},
		{"4 3 2 1", "5 3 2 1", "a.scen:3: the query is for a map of 5×3 cells, but this map has 4×3"},
		{"2.41421", "NaN", `a.scen:2: the length is "NaN"`},
		{"2.41421", "2,41", `a.scen:2: the length is "2,41"`},
	} {
		_, err := read(strings.Replace(sampleMap, c.old, c.new, 1), strings.Replace(sampleScenario, c.old, c.new, 1))
		if err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("got error %v, want %s", err, c.want)
		}
	}
}

func TestTooManyQueries(t *testing.T) {
	if testing.Short() {
		t.Skip("reads a million rows")
	}
	_, err := read(sampleMap, "version 1\n"+strings.Repeat("0 a 4 3 0 0 0 0 0\n", MaxQueries+1))
	if err == nil || !strings.Contains(err.Error(), "over 1000000 queries") {
		t.Errorf("got error %v", err)
	}
}

func TestLoadNamesAMissingFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.map")
	if err := os.WriteFile(path, []byte(sampleMap), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := Load(path, path+".scen"); err == nil || !strings.Contains(err.Error(), "a.map.scen") {
		t.Errorf("got error %v", err)
	}
}

// Whatever is read without error, both optimal finders must solve alike.
func FuzzRead(f *testing.F) {
	f.Add(sampleMap, sampleScenario)
	f.Fuzz(func(t *testing.T, mapText, scenarioText string) {
		b, err := read(mapText, scenarioText)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "a.") {
				t.Fatalf("error %q names no file", err)
			}
			return
		}
		jump, astar := b.Solve(pathfind.NewJumpPoint(b.Grid)), b.Solve(pathfind.NewAStar(b.Grid, pathfind.EightWay))
		if jump.Mismatches != astar.Mismatches {
			t.Fatalf("jump point search: %+v; A*: %+v", jump, astar)
		}
	})
}
