package table

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	encodings "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/internal/plain"
)

// The limits of a table.
const (
	MaxBytes   = 32 << 20
	MaxColumns = 1024
	MaxCells   = 1 << 22 // rows times columns, with those that are empty
)

// An Error says where in a file something is wrong.
type Error struct {
	File string
	// Row counts from 1, as a spreadsheet does, or counts the objects of a JSON file. It
	// is 0 if the error is about the whole file.
	Row    int
	Column string // as the header has it, or empty
	Err    error
}

func (e *Error) Error() string {
	where := e.File
	if e.Row > 0 {
		where += fmt.Sprintf(", row %d", e.Row)
	}
	if e.Column != "" {
		where += fmt.Sprintf(", column %.64q", e.Column)
	}
	return where + ": " + e.Err.Error()
}

func (e *Error) Unwrap() error { return e.Err }

// Cells are a table as text. Its methods count rows and columns from 0, and leave out the
// header, empty rows, and columns whose name begins with #.
type Cells struct {
	// Columns are the names in the header, as they are written.
	Columns []string

	file   string
	header int // its row in the file, or 0 in JSON
	rows   []record
	marks  marks
}

// A record is a row of a file. It may be shorter than the header.
type record struct {
	number int
	cells  []string
}

// ParseCells reads a table whose columns are not known in advance. The name is the file's,
// for errors. Likely lists any names that the header may have, which helps to tell it from
// a title.
func ParseCells(name string, data []byte, likely ...string) (*Cells, error) {
	c := &Cells{file: name}
	text, err := c.decode(data)
	switch {
	case err != nil:
	case isJSON(name, text):
		err = c.parseJSON(text)
	default:
		err = c.parseCSV(text, likely)
	}
	if err != nil {
		return nil, err
	}
	c.findMarks(func(int) bool { return true })
	return c, nil
}

func (c *Cells) decode(data []byte) (string, error) {
	if len(data) > MaxBytes {
		return "", c.errorAt(0, "", "it is over the limit of %d MiB for a table", MaxBytes>>20)
	}
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")) {
		return "", c.errorAt(0, "", "it is a workbook or an archive; save the sheet as CSV")
	}
	data, _, err := transform.Bytes(encodings.BOMOverride(transform.Nop), data)
	if err != nil {
		return "", c.errorAt(0, "", "%w", err)
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))
	if i := strings.IndexFunc(text, func(r rune) bool { return r == utf8.RuneError || r == 0 }); i >= 0 {
		return "", c.errorAt(0, "", `line %d is not UTF-8 text; save the file as "CSV UTF-8"`, 1+strings.Count(text[:i], "\n"))
	}
	return text, nil
}

func isJSON(name, text string) bool {
	kind := strings.ToLower(path.Ext(name))
	switch text = strings.TrimSpace(text); {
	case (kind == ".json" || kind == ".jsonl") && text != "":
		return true
	case !strings.HasPrefix(text, "[") && !strings.HasPrefix(text, "{"):
		return false
	case kind == ".csv" || kind == ".tsv":
		return json.Valid([]byte(text)) // and else it is a title in brackets
	}
	return true
}

// fold leaves what matters of a column's name: "Max HP", "max_hp" and "MaxHP" are the same.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || strings.ContainsRune("_-.", r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFC.String(name))
}

// tidy makes cells equal that look the same. It takes the spaces from around one, makes its
// no-break spaces plain, and joins each letter with the accents that follow it.
func tidy(cell string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if r == '\u00a0' || r == '\u2007' || r == '\u202f' {
			return ' '
		}
		return r
	}, strings.TrimSpace(cell)))
}

// Len returns the number of rows.
func (c *Cells) Len() int { return len(c.rows) }

// Column returns the place of a column, or -1. Letter case, spaces, dots, hyphens and
// underscores do not matter.
func (c *Cells) Column(name string) int {
	name = fold(name)
	return slices.IndexFunc(c.Columns, func(column string) bool { return fold(column) == name })
}

// Text returns a cell without the spaces around it, in Unicode's composed form (NFC), and
// with plain spaces for no-break ones.
func (c *Cells) Text(row, column int) string {
	if cells := c.rows[row].cells; column < len(cells) {
		return cells[column]
	}
	return ""
}

// Errorf returns an [*Error] about a cell. A row of -1 is the header, and a column of -1
// the whole row.
func (c *Cells) Errorf(row, column int, format string, args ...any) error {
	number, name := c.header, ""
	if row >= 0 {
		number = c.rows[row].number
	}
	if column >= 0 {
		name = c.Columns[column]
	}
	return c.errorAt(number, name, format, args...)
}

func (c *Cells) errorAt(number int, column, format string, args ...any) error {
	return &Error{File: c.file, Row: number, Column: column, Err: fmt.Errorf(format, args...)}
}

// Value reads a cell as [Parse] reads a field of the type.
func Value[T any](c *Cells, row, column int) (value T, err error) {
	f, err := newField(reflect.TypeFor[T]())
	if err != nil {
		return value, err
	}
	err = f.set(reflect.ValueOf(&value).Elem(), c, row, column)
	return value, err
}

var errEmpty = errors.New("the cell is empty, but it needs a value")

// parse reads a cell that is not empty.
func (c *Cells) parse(typ *plain.Type, row, column int) (v plain.Value, err error) {
	text := c.Text(row, column)
	if number, whole := typ.Given().IsNumber(); number {
		if whole && strings.HasSuffix(text, "%") {
			return v, c.Errorf(row, column, "%.40q is a percentage, but the column holds whole numbers; leave the %% out", text)
		}
		if text, err = c.Number(row, column); err != nil {
			return v, err
		}
	}
	if v, err = typ.ParseTyped(text); err != nil {
		return v, c.Errorf(row, column, "%w", err)
	}
	return v, nil
}

// cents reads a cell that holds an amount of money.
func (c *Cells) cents(row, column int) (int64, error) {
	text, err := c.Number(row, column)
	if err != nil {
		return 0, err
	}
	cents, err := fixed.ParseCents(text)
	if err != nil {
		return 0, c.Errorf(row, column, "%w", err)
	}
	return cents, nil
}
