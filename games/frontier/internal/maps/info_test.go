package maps

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/isotick/isotick/games/frontier/internal/terrain"
)

const fullInfo = `
{
  "id": {"name": 7}, "name": "Île",

  "nations": [
    {"coordinates": [5, 4], "name": " Türkiye ", "flag": "tr", "strength": 2},
    {"name": "Wanderers", "flag": null, "coordinates": null},
    {"name": "Margin", "coordinates": [21.5, 1.3e1]}
  ]
}
`

func TestInfoHoweverSaved(t *testing.T) {
	want := []terrain.Nation{
		{Name: "Türkiye", Flag: "tr", Placed: true, X: 5, Y: 4},
		{Name: "Wanderers"},
		{Name: "Margin", Placed: true, X: 19, Y: 11},
	}
	image := isle().encode()
	for _, enc := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
			save := func(text string) string {
				saved, _ := enc.NewEncoder().String(strings.ReplaceAll(text, "\n", lineEnd))
				return saved
			}
			m, err := loadFiles(image, save(fullInfo))
			if err != nil || m.Name != "Île" || !slices.Equal(m.Nations, want) {
				t.Errorf("%v, %q: got %v, %v", enc, lineEnd, m, err)
			}
			_, err = loadFiles(image, save(strings.Replace(fullInfo, "21.5", "47", 1)))
			wantError(t, err, "isle/info.json:8: Margin at [47,1.3e1] is far outside the image; x must be 0 to 21")
		}
	}
}

func TestANationJustBeyondAnyEdgeMovesOntoTheMap(t *testing.T) {
	image := isle().encode() // 22 pixels wide, and cropped to 20 by 12
	for place, want := range map[string][2]int{
		"[22, 4]": {19, 4}, "[23, 4]": {19, 4}, "[46, 4]": {19, 4}, "[5, 15]": {5, 11}, "[-1, 4]": {0, 4}, "[5, -0.5]": {5, 0}, "[-25, 30]": {0, 11},
	} {
		m, err := loadFiles(image, strings.Replace(fullInfo, "[5, 4]", place, 1))
		if err != nil {
			t.Errorf("%s: %v", place, err)
		} else if n := m.Nations[0]; !n.Placed || [2]int{n.X, n.Y} != want {
			t.Errorf("%s: got %+v, want it at %v", place, n, want)
		}
	}
}

func TestBrokenInfo(t *testing.T) {
	image := isle().encode()
	edit := func(old, replacement string) string { return strings.Replace(fullInfo, old, replacement, 1) }
	for _, c := range [][2]string{
		{" \n", ": the file is empty"},
		{strings.Repeat(" ", maxInfoBytes+1), ": the file is over the limit of 4 MB"},
		{"{\x00}\x00", ": the file has zero bytes in it; save it as UTF-8"},
		{"[]", ":1: expected an object"},
		{"{}", ":1: the map has no name"},
		{fullInfo + "{}", ":11: not valid JSON"},
		{edit("]\n}", "]"), ":9: not valid JSON: unexpected end"},
		{edit("2},", "2}"), ":7: not valid JSON"},
		{edit("ü", "\xfc"), ":6: byte 0xfc is not UTF-8"},
		{edit(`"Île"`, "12"), ":3: the name of the map must be text in quotes, not 12"},
		{edit(`"name": "Wanderers",`, ""), ":7: a nation has no name"},
		{edit("Wanderers", `a\u001b[2J`), `:7: the name of a nation "a\x1b[2J" has a control character`},
		{edit("Wanderers", strings.Repeat("w", 101)), ":7: the name of a nation is 101 bytes long"},
		{edit(`"tr"`, "[]"), ":6: the flag of Türkiye must be text"},
		{edit("[5, 4]", "[5]"), ":6: the coordinates of Türkiye must be two numbers, [x, y], not [5]"},
		{edit("[5, 4]", "[5, 4, 3]"), ":6: the coordinates"},
		{edit("[5, 4]", "[5, null]"), ":6: the coordinates"},
		{edit("[5, 4]", `["5", "4"]`), ":6: the coordinates"},
		{edit("[5, 4]", `{"x": 5, "y": 4}`), ":6: the coordinates"},
		{edit("[5, 4]", "[5, -26]"), ":6: Türkiye at [5,-26] is far outside"},
		{edit("[5, 4]", "[5, 1e30]"), ":6: Türkiye at [5,1e30] is far outside"},
		{`{"name": "a", "nations": 3}`, `:1: "nations" must be a list`},
		{`{"name": "a", "nations": ["b"]}`, ":1: a nation must be an object"},
		{edit("[\n", "["+strings.Repeat("{},", 998)), ":5: there are 1001 nations; the limit is 1000"},
	} {
		_, err := loadFiles(image, c[0])
		wantError(t, err, "isle/info.json"+c[1])
	}
}

func FuzzInfo(f *testing.F) {
	f.Add(fullInfo)
	f.Add("\xff\xfe{\x00}\x00")
	image := isle().encode()
	f.Fuzz(func(t *testing.T, info string) { checkDecodable(t, image, info) })
}
