// Package parquet writes tables as Apache Parquet. It is apart from package datafile,
// because its library is heavy.
package parquet

import (
	"encoding/json"
	"fmt"
	"io"
	"strconv"

	"github.com/parquet-go/parquet-go"

	"github.com/isotick/isotick/datafile"
)

// ProvenanceKey is the key under which a file's metadata has its provenance, as JSON.
const ProvenanceKey = "isotick"

const (
	// groupCells bounds a row group, which is held in memory until it is full.
	groupCells = 1 << 20
	// pageBytes is the buffer that each column has.
	pageBytes = 32 << 10
)

type writer struct {
	to         io.Writer
	provenance datafile.Provenance
	columns    []datafile.Column
	file       *parquet.GenericWriter[any]
	row        parquet.Row
}

// NewWriter returns a writer of one file, compressed with Snappy. Every column can hold
// nulls. A Float becomes the double that is nearest to its text, so it has the value that
// a reader gets from the CSV.
func NewWriter(to io.Writer, provenance datafile.Provenance) datafile.Writer {
	return &writer{to: to, provenance: provenance}
}

// ordered is a group that keeps its fields in order, where the library's sorts them by name.
type ordered struct {
	parquet.Group
	fields []parquet.Field
}

func (o ordered) Fields() []parquet.Field { return o.fields }

func (w *writer) Begin(columns []datafile.Column) error {
	root := ordered{Group: parquet.Group{}}
	for _, column := range columns {
		root.Group[column.Name] = parquet.Optional(nodeOf(column.Type))
		root.fields = append(root.fields, parquet.Group{column.Name: root.Group[column.Name]}.Fields()...)
	}
	provenance, err := json.Marshal(w.provenance)
	if err != nil {
		return err
	}
	w.columns = columns
	w.file = parquet.NewGenericWriter[any](w.to, parquet.NewSchema("isotick", root),
		parquet.Compression(&parquet.Snappy), parquet.KeyValueMetadata(ProvenanceKey, string(provenance)),
		parquet.PageBufferSize(pageBytes), parquet.MaxRowsPerRowGroup(int64(1+groupCells/max(len(columns), 1))))
	return nil
}

func nodeOf(t datafile.Type) parquet.Node {
	switch t {
	case datafile.Bool:
		return parquet.Leaf(parquet.BooleanType)
	case datafile.Int:
		return parquet.Int(64)
	case datafile.Uint:
		return parquet.Uint(64)
	case datafile.Float:
		return parquet.Leaf(parquet.DoubleType)
	}
	return parquet.Encoded(parquet.String(), &parquet.RLEDictionary)
}

func (w *writer) Write(cells []string) error {
	w.row = w.row[:0]
	for i, column := range w.columns {
		if cells[i] == "" {
			w.row = append(w.row, parquet.NullValue().Level(0, 0, i))
			continue
		}
		value, err := valueOf(column.Type, cells[i])
		if err != nil {
			return fmt.Errorf("column %s: %w", column.Name, err)
		}
		w.row = append(w.row, value.Level(0, 1, i))
	}
	_, err := w.file.WriteRows([]parquet.Row{w.row})
	return err
}

func valueOf(t datafile.Type, cell string) (parquet.Value, error) {
	switch t {
	case datafile.Bool:
		on, err := strconv.ParseBool(cell)
		return parquet.BooleanValue(on), err
	case datafile.Int:
		n, err := strconv.ParseInt(cell, 10, 64)
		return parquet.Int64Value(n), err
	case datafile.Uint:
		n, err := strconv.ParseUint(cell, 10, 64)
		return parquet.Int64Value(int64(n)), err
	case datafile.Float:
		n, err := strconv.ParseFloat(cell, 64)
		return parquet.DoubleValue(n), err
	}
	return parquet.ByteArrayValue([]byte(cell)), nil
}

func (w *writer) Close() error {
	if w.file == nil {
		return nil
	}
	return w.file.Close()
}
