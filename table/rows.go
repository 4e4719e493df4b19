package table

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"reflect"
	"slices"
	"strings"

	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/internal/suggest"
)

// maxMemory is the most bytes that a table's rows may take.
const maxMemory = 256 << 20

// Parse reads a table into one struct for each row. The name is the file's, for errors.
//
// Each exported field is a column of the same name, or of the name in its tag, as in
// `table:"hp"`. A field is plain data or a string. A struct inside the row has columns such
// as "size.x", and an array is written in one cell, as "[1, 2]". Every column must be
// there, and every cell must be filled unless it is text. With `table:",optional"` either
// may be missing, and the field is then zero. An ecs.Maybe is always optional, and
// `table:"-"` leaves a field out. Other columns are ignored if every field has its own.
// With `table:",cents"` an int64 takes an amount of money such as 19.99, exactly, as 1999.
func Parse[T any](name string, data []byte) ([]T, error) {
	fields, err := fieldsOf(reflect.TypeFor[T]())
	if err != nil {
		return nil, err
	}
	var names []string
	for _, f := range fields {
		names = append(names, f.name)
	}
	c, err := ParseCells(name, data, names...)
	if err != nil {
		return nil, err
	}
	columns, err := c.columnsOf(fields, names)
	if err != nil {
		return nil, err
	}
	if c.Len() > maxMemory/max(int(reflect.TypeFor[T]().Size()), 1) {
		return nil, c.errorAt(0, "", "its %d rows would take more than %d MiB", c.Len(), maxMemory>>20)
	}
	rows := make([]T, c.Len())
	for row := range rows {
		for i, f := range fields {
			if columns[i] < 0 {
				continue
			}
			if err := f.set(reflect.ValueOf(&rows[row]).Elem().FieldByIndex(f.index), c, row, columns[i]); err != nil {
				return nil, err
			}
		}
	}
	return rows, nil
}

// Read is [Parse] for a file.
func Read[T any](files fs.FS, name string) ([]T, error) {
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, MaxBytes+1))
	if err != nil {
		return nil, err
	}
	return Parse[T](name, data)
}

// Pack reads a file, and returns its rows as JSON that depends only on their values. It is
// for the Read field of an isotick.Asset, and [Parse] gets the rows back from the asset.
// The order of the fields does not matter, and nor does an optional one that is zero.
func Pack[T any](files fs.FS, name string) ([]byte, error) {
	rows, err := Read[T](files, name)
	if err != nil {
		return nil, err
	}
	fields, _ := fieldsOf(reflect.TypeFor[T]()) // Read has checked them
	slices.SortStableFunc(fields, func(a, b field) int { return strings.Compare(fold(a.name), fold(b.name)) })
	packed := []byte("[")
	for row := range rows {
		packed = append(packed, '{')
		for _, f := range fields {
			if value := reflect.ValueOf(&rows[row]).Elem().FieldByIndex(f.index); !f.optional || !value.IsZero() {
				packed = fmt.Appendf(packed, "%s:%s,", quote(fold(f.name)), f.marshal(value))
			}
		}
		if packed = append(bytes.TrimSuffix(packed, []byte(",")), "},"...); len(packed) > MaxBytes {
			return nil, &Error{File: name, Err: fmt.Errorf("with the columns' names in each row, it is over the limit of %d MiB for a table", MaxBytes>>20)}
		}
	}
	return append(bytes.TrimSuffix(packed, []byte(",")), ']'), nil
}

// columnsOf returns the column of each field, or -1.
func (c *Cells) columnsOf(fields []field, names []string) (columns []int, err error) {
	for _, name := range names {
		columns = append(columns, c.Column(name))
	}
	var missing []string
	for i, name := range names {
		if columns[i] < 0 {
			missing = append(missing, name)
		}
	}
	for column, name := range c.Columns { // while a field has no column, any other may be meant for it
		if missing != nil && !slices.Contains(columns, column) {
			return nil, c.Errorf(-1, column, "there is no such column (put # in front of its name to ignore it); %s", suggest.Hint(strings.ToLower(name), missing))
		}
	}
	for i, f := range fields {
		if columns[i] < 0 && !f.optional && (c.header > 0 || c.Len() > 0) {
			return nil, c.Errorf(-1, -1, "the column %q is missing", f.name)
		}
	}
	c.findMarks(func(column int) bool {
		i := slices.Index(columns, column)
		return i >= 0 && fields[i].number
	})
	return columns, nil
}

// A field is the part of a row that one column fills.
type field struct {
	name                   string
	index                  []int
	typ                    *plain.Type // nil for a string
	optional, text, number bool
	cents                  bool
}

func newField(t reflect.Type) (f field, err error) {
	if t.Kind() == reflect.String {
		return field{text: true}, nil
	}
	if f.typ, err = plain.Of(t); err != nil {
		return f, err
	}
	if f.typ.Given().IsStruct() {
		return f, fmt.Errorf("%s does not fit in one cell", t)
	}
	f.number, _ = f.typ.Given().IsNumber()
	f.optional, f.text = f.typ.Given() != f.typ, f.typ.Signature() == "text"
	return f, nil
}

func fieldsOf(row reflect.Type) ([]field, error) {
	if !hasColumns(row) {
		return nil, fmt.Errorf("table: a row must be a struct, and %s is none", row)
	}
	fields, err := appendFields(nil, row, field{})
	if err != nil {
		return nil, fmt.Errorf("table: %s: %w", row, err)
	}
	return fields, nil
}

// hasColumns tells a struct of fields from one that is a single value, such as a fixed.Num.
func hasColumns(t reflect.Type) bool {
	typ, err := plain.Of(t)
	return t.Kind() == reflect.Struct && (err != nil || typ.IsStruct())
}

func appendFields(fields []field, t reflect.Type, outer field) (_ []field, err error) {
	for member := range t.Fields() {
		words := strings.Split(member.Tag.Get("table"), ",")
		name, settings := words[0], words[1:]
		nested := hasColumns(member.Type)
		if name == "-" || !member.IsExported() && (!member.Anonymous || !nested) {
			continue
		}
		if slices.ContainsFunc(settings, func(s string) bool { return s != "" && s != "optional" && s != "cents" }) {
			return nil, fmt.Errorf(`field %s has the tag table:%q; write "name", "name,optional" or "name,cents"`, member.Name, member.Tag.Get("table"))
		}
		var f field
		if !nested {
			if f, err = newField(member.Type); err != nil {
				return nil, fmt.Errorf("field %s: %w", member.Name, err)
			}
		}
		if f.cents = slices.Contains(settings, "cents"); f.cents && member.Type.Kind() != reflect.Int64 {
			return nil, fmt.Errorf("field %s holds cents, so it must be an int64", member.Name)
		}
		f.name = outer.name + cmp.Or(name, plain.JSONKey(member))
		f.index, f.optional = slices.Concat(outer.index, member.Index), f.optional || outer.optional || slices.Contains(settings, "optional")
		switch {
		case nested:
			if f.name += "."; member.Anonymous && name == "" {
				f.name = outer.name
			}
			if fields, err = appendFields(fields, member.Type, f); err != nil {
				return nil, err
			}
		case slices.ContainsFunc(fields, func(other field) bool { return fold(other.name) == fold(f.name) }):
			return nil, fmt.Errorf("two fields have the column %q", f.name)
		default:
			fields = append(fields, f)
		}
	}
	return fields, nil
}

func (f *field) set(to reflect.Value, c *Cells, row, column int) error {
	switch text := c.Text(row, column); {
	case text == "" && (f.optional || f.text):
	case text == "":
		return c.Errorf(row, column, "%w", errEmpty)
	case f.typ == nil:
		to.SetString(strings.Clone(text)) // or it would keep the whole file in memory
	case f.cents:
		cents, err := c.cents(row, column)
		to.SetInt(cents)
		return err
	default:
		value, err := c.parse(f.typ, row, column)
		if err != nil {
			return err
		}
		f.typ.Unpack(f.typ.Memory(to.Addr().UnsafePointer(), 1), plain.Bytes(value))
	}
	return nil
}

func (f *field) marshal(value reflect.Value) []byte {
	if f.typ == nil {
		return quote(value.String())
	}
	if f.cents {
		return []byte(fixed.FormatCents(value.Int()))
	}
	data, _ := f.typ.Trusted(f.typ.Append(nil, value.Addr().UnsafePointer(), 1)).MarshalJSON() // it never fails
	return data
}

func quote(text string) []byte {
	quoted, _ := json.Marshal(text) // a string always marshals
	return quoted
}
