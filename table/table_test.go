package table_test

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/table"
)

type class uint8

var classes = []string{"foot", "tracked"}

func (c class) MarshalText() ([]byte, error) { return []byte(classes[c]), nil }

func (c *class) UnmarshalText(text []byte) error {
	i := slices.Index(classes, string(text))
	if i < 0 {
		return errors.New("no such class")
	}
	*c = class(i)
	return nil
}

type unit struct {
	Name  string
	MaxHP int32
	Speed fixed.Num
	Class class
	Flies bool
}

var units = []unit{{"scout", 40, fixed.MustParse("2.5"), 0, true}, {"tänk", 1200, fixed.MustParse("1.125"), 1, false}}

const clean = "name,max_hp,speed,class,flies\nscout,40,2.5,foot,true\ntänk,1200,1.125,tracked,false\n"

func utf16(text string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

var saved = map[string]string{
	"clean":           clean,
	"mark and CRLF":   "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
	"CR":              strings.ReplaceAll(clean, "\n", "\r"),
	"UTF-16 and tabs": utf16(strings.ReplaceAll(clean, ",", "\t")),
	"decomposed":      strings.ReplaceAll(clean, "ä", "a\u0308"),
	"JSON decomposed": `[{"name":"scout","max_hp":40,"speed":2.5,"class":"foot","flies":true},{"flies":false,"name":"ta\u0308nk","max_hp":1200,"speed":1.125,"class":"tracked"}]`,
	"extra column":    strings.ReplaceAll(clean, "\n", ",remarks\n"),
	"sep":             "sep=;\n" + strings.ReplaceAll(clean, ",", ";"),
	"decimal commas":  "Name;Max HP;SPEED;Class;Flies\nscout;40;2,5;Foot;YES\ntänk;1.200;1,125;TRACKED;no",
	"quoted commas":   "name,max_hp,speed,class,flies\nscout,40,\"2,5\",foot,1\ntänk,1 200,\"1,125\",tracked,0\n",
	"grouped":         "name,max_hp,speed,class,flies\nscout,40.0,250%,foot,true\ntänk,\"1,200.00\",1.125,tracked,false\n",
	"title":           "[draft] Units, spring,,,,\nName\n,,,,\n\n" + strings.ReplaceAll(clean, "\n", ",,\n , ,\n"),
	"moved":           ",flies, speed ,#notes,class,name,MaxHP\n,true, 2.5,\"two\nlines\",foot, \"scout\",40\n# heavy ones\n,false,1.125,,1,tänk,1.2E+03\n",
	"JSON":            `[{"name":"scout","max_hp":40,"speed":2.5,"class":"foot","flies":true},{"Flies":false,"name":"tänk","maxHP":"1200","speed":1.125,"class":"tracked"}]`,
	"JSON in a key":   `{"units":[{"name":"scout","max_hp":40,"speed":2.5,"class":"foot","flies":true},{"flies":false,"name":"tänk","max_hp":1200,"speed":1.125,"class":"tracked"}]}`,
	"JSON lines":      `{"name":"scout","max_hp":40,"speed":2.5,"class":"foot","flies":true}` + "\n" + `{"flies":false,"name":"tänk","max_hp":1200,"speed":1.125,"class":"tracked"}`,
}

func pack[T any](name, text string) ([]byte, error) {
	return table.Pack[T](fstest.MapFS{name: {Data: []byte(text)}}, name)
}

func TestFilesAsTheyAreSavedGiveTheSameRowsAndAsset(t *testing.T) {
	// A replay holds the digest of these bytes, so they must never change.
	const want = `[{"class":"foot","flies":true,"maxhp":40,"name":"scout","speed":2.5},{"class":"tracked","flies":false,"maxhp":1200,"name":"tänk","speed":1.125}]`
	for how, text := range saved {
		name := "units.csv"
		if strings.HasPrefix(how, "JSON") {
			name = "units.json"
		}
		if rows, err := table.Parse[unit](name, []byte(text)); err != nil || !slices.Equal(rows, units) {
			t.Errorf("%s: %v, %v", how, rows, err)
		}
		if packed, err := pack[unit](name, text); err != nil || string(packed) != want {
			t.Errorf("%s: packed as %s, %v", how, packed, err)
		}
	}
}

func TestADecomposedHeaderNamesItsColumn(t *testing.T) {
	type row struct{ Größe int32 }
	if rows, err := table.Parse[row]("t.csv", []byte("Gro\u0308ße\n7\n")); err != nil || !slices.Equal(rows, []row{{7}}) {
		t.Error(rows, err)
	}
}

func TestNoBreakSpacesArePlainOnes(t *testing.T) {
	type town struct {
		Name   string
		People int32
	}
	rows, err := table.Parse[town]("t.csv", []byte("name,people\nLe\u00a0Havre,166\u202f000\n"))
	if err != nil || !slices.Equal(rows, []town{{"Le Havre", 166000}}) {
		t.Error(rows, err)
	}
}

func TestErrorsNameTheFileTheRowAndTheColumn(t *testing.T) {
	const header = "name,max_hp,speed,class,flies\n"
	semicolons := strings.ReplaceAll(header, ",", ";")
	for text, want := range map[string]string{
		semicolons + "a;1;1,250;foot;no":                    `u.csv, row 2, column "speed": "1,250" may mean 1250 or a fraction`,
		semicolons + "a;1;1.250;foot;no":                    `row 2, column "speed": "1.250" may mean 1250 or a fraction`,
		semicolons + "a;1.000;1,5;foot;no\nb;1;1.5;foot;no": `row 2, column "max_hp": "1.000" may mean 1000`,
		header + `a,"1,000",2,foot,no`:                      `row 2, column "max_hp": "1,000" may mean 1000`,
		header + "\n\"a\nb\",1,2,foot,no\nc,,2,foot,no":     `row 4, column "max_hp": the cell is empty`,
		header + "a,1,2,foot":                               `row 2, column "flies": the cell is empty`,
		header + "a,1,2,5,foot,no":                          `row 2: "no" is in column 6, which has no name`,
		header + "a,1.5,2,foot,no":                          `column "max_hp": "1.5" is not a whole number`,
		header + "a,100%,2,foot,no":                         `column "max_hp": "100%" is a percentage`,
		header + "a,1,02-Mar,foot,no":                       `column "speed": number "02-Mar"`,
		header + "a,1,1 2,foot,no":                          `column "speed": number "1 2"`,
		header + "a,1,2,traked,no":                          `column "class": "traked" is not a choice; did you mean`,
		header + "a,1,2,7,no":                               `column "class": "7" is not a choice`,
		header + "a,1,2,foot,maybe":                         `column "flies": "maybe" is neither`,
		header + "\"a,1,2,foot,no\nb,1,2,foot,no":           `line 2 has a stray quote`,
		header + "t\xe4nk,1,2,foot,no":                      `line 2 is not UTF-8`,
		"name,max_hp,sped,class,flies\n":                    `row 1, column "sped": there is no such column`,
		"a,1,2,foot,no\n" + header + "z,1,2,foot,no":        `row 1: it looks like data, but the header is in row 2`,
		"Title\nname,max_hp,class,flies\n":                  `row 2: the column "speed" is missing`,
		"name,max_hp,speed,class,flies,Max HP\n":            `column "Max HP": there is a column "max_hp" already`,
		"1,2\n3,4":                                          `a table needs a header`,
		"\n":                                                `u.csv: it is empty`,
		"PK\x03\x04":                                        `save the sheet as CSV`,
		`[{"name":"a","Name":"b"}]`:                         `row 1, column "Name": it is given twice`,
		`[3]`:                                               `row 1: it is 3, but a row is an object`,
		header + strings.Repeat(",", table.MaxCells):        `more than 4194304 cells`,
		strings.Repeat("a,", table.MaxColumns+1):            `more than 1024 columns`,
		header + strings.Repeat("x", table.MaxBytes):        `over the limit of 32 MiB`,
	} {
		_, err := table.Parse[unit]("u.csv", []byte(text))
		if _, ok := errors.AsType[*table.Error](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q: got %v, want %s", text, err, want)
		}
	}
	if _, err := table.Parse[unit]("u.json", []byte("[\n{\"name\": 1,}\n]")); err == nil || !strings.Contains(err.Error(), "u.json: line 2 is not JSON") {
		t.Error(err)
	}
	for name, text := range map[string]string{"u.json": "\n// units\n[]", "inside.json": "[\n// none\n]", "u.jsonl": "\n# units\n{}"} {
		if _, err := table.Parse[unit](name, []byte(text)); err == nil || !strings.Contains(err.Error(), name+": line 2 has a comment") {
			t.Error(name, err)
		}
	}
	const second = "{\"name\": \"a\"}\n{\"name\": \"b\"}\n// c\n"
	if _, err := table.Parse[unit]("u.jsonl", []byte(second)); err == nil || !strings.Contains(err.Error(), "line 3 has a comment") {
		t.Error(err)
	}
}

type base struct{ Title ecs.Text }

type building struct {
	base
	Size   fixed.Vec2
	Cost   [2]uint16 `table:"price"`
	Limit  ecs.Maybe[int8]
	Armour int32   `table:",optional"`
	Cache  float64 `table:"-"`
}

func TestFieldsOfEveryKind(t *testing.T) {
	rows, err := table.Parse[building]("b.csv", []byte("title,Size X,size.y,price,limit\nmill,2,−0.5,\"[3, 4]\",0\n,1,1,[],\n"))
	if err != nil {
		t.Fatal(err)
	}
	if rows[0].Title.String() != "mill" || rows[0].Size.Y != fixed.MustParse("-0.5") || rows[0].Cost != [2]uint16{3, 4} ||
		rows[0].Limit == rows[1].Limit || rows[1].Limit != (ecs.Maybe[int8]{}) {
		t.Errorf("got %v", rows)
	}
	nested, err := table.Parse[building]("b.json", []byte(`[{"title":"mill","size":{"x":2,"y":-0.5},"price":[3,4],"limit":0}]`))
	if err != nil || nested[0] != rows[0] {
		t.Errorf("from JSON: %v, %v", nested, err)
	}
	if _, err := table.Parse[struct{ Speed float64 }]("b.csv", nil); err == nil || !strings.Contains(err.Error(), "field Speed") {
		t.Error(err)
	}
}

func TestAnOptionalFieldAndTheOrderOfFieldsLeaveAnAssetAlone(t *testing.T) {
	before, _ := pack[struct{ A, B int32 }]("t.csv", "a,b\n1,2")
	after, err := pack[struct {
		B, A int64
		C    bool `table:",optional"`
	}]("t.csv", "a,b\n1,2")
	if err != nil || !bytes.Equal(before, after) {
		t.Errorf("%s became %s, %v", before, after, err)
	}
}

func TestASingleColumnMayHaveDecimalCommas(t *testing.T) {
	rows, err := table.Parse[struct{ Rate fixed.Num }]("r.csv", []byte("rate\n0,5\n2\n"))
	if got := fmt.Sprint(rows, err); got != "[{0.5} {2}] <nil>" {
		t.Errorf("got %s", got)
	}
}

func TestColumnsThatAreNotKnownInAdvance(t *testing.T) {
	for _, text := range []string{
		"rate,days,map\n0.25,1000,a b\n", "Runs of March\n\nrate;days;map\n0,25;1.000;a b\n", "Runs, March;;\nrate;days;map\n25%;1'000;a b\n",
		"rate\tdays\tmap\n0,25\t1000\ta b", `[{"rate":0.25,"days":1e3,"map":"a b"}]`,
	} {
		c, err := table.ParseCells("design", []byte(text))
		if err != nil || !slices.Equal(c.Columns, []string{"rate", "days", "map"}) || c.Len() != 1 {
			t.Fatalf("%q: %v, %v", text, c, err)
		}
		rate, errRate := table.Value[fixed.Num](c, 0, c.Column("Rate"))
		days, errDays := table.Value[int32](c, 0, 1)
		word, errWord := c.Number(0, 2)
		if got := fmt.Sprint(rate, days, " ", word, errors.Join(errRate, errDays, errWord)); got != "0.25 1000 a b<nil>" {
			t.Errorf("%q: %s", text, got)
		}
	}
}

// Whatever is read can be packed, and reads back the same.
func FuzzParse(f *testing.F) {
	for _, text := range saved {
		f.Add([]byte(text))
	}
	f.Add([]byte(`[{"title":"mill","size":{"x":2,"y":-0.5},"price":[3,4],"limit":0}]`))
	f.Fuzz(func(t *testing.T, data []byte) {
		_, _ = table.ParseCells("t", data)
		roundTrip[unit](t, data)
		roundTrip[building](t, data)
	})
}

func roundTrip[T any](t *testing.T, data []byte) {
	rows, err := table.Parse[T]("t", data)
	if err != nil {
		return
	}
	packed, err := pack[T]("t", string(data))
	if again, errAgain := table.Parse[T]("t", packed); err != nil || errAgain != nil || !reflect.DeepEqual(rows, again) {
		t.Fatalf("%v was packed as %s and became %v: %v, %v", rows, packed, again, err, errAgain)
	}
}

func ExampleParse() {
	type Unit struct {
		Name  string
		HP    int32
		Speed fixed.Num
	}
	units, err := table.Parse[Unit]("units.csv", []byte("Units\n\nName;Speed;HP\nscout;2,5;40\ntank;0,75;1.200\n"))
	fmt.Println(units, err)
	// Output: [{scout 40 2.5} {tank 1200 0.75}] <nil>
}
