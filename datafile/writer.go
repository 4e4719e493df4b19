package datafile

import (
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/sim"
)

// A Type is what the cells of a column hold.
type Type uint8

// The types. A Float is a fixed.Num or a double.Num.
const (
	Text  = Type(plain.Text)
	Bool  = Type(plain.Bool)
	Int   = Type(plain.Signed)
	Uint  = Type(plain.Unsigned)
	Float = Type(plain.Fraction)
	// Hash is text in hex that programs compare, so every format has it as it is.
	Hash Type = 255
)

// A Column is a name and a type.
type Column struct {
	Name string
	Type Type
}

// A Writer writes a table in some format. Call Begin once, then Write for each row, and
// then Close.
type Writer interface {
	Begin(columns []Column) error
	// Write takes a cell for each column, as exact text. An empty cell is a missing
	// value. It does not keep the slice.
	Write(cells []string) error
	// Close completes the table. It does not close the file.
	Close() error
}

// Append adds columns to some others. One whose name is taken gets a prefix.
func Append(columns []Column, prefix string, more ...Column) []Column {
	taken := map[string]bool{}
	for _, column := range columns {
		taken[column.Name] = true
	}
	for _, column := range more {
		for taken[column.Name] {
			column.Name = prefix + column.Name
		}
		columns, taken[column.Name] = append(columns, column), true
	}
	return columns
}

// StatisticColumns returns a column for each of a simulation's statistics.
func StatisticColumns(s *sim.Simulation) (columns []Column) {
	for _, stat := range s.Schema().Statistics {
		columns = append(columns, columnsOf(fieldsOf(stat.Zero, stat.Name))...)
	}
	return columns
}

func fieldsOf(zero ecs.Value, name string) []plain.Column { return plain.TypeOf(zero).Columns(name) }

func columnsOf(fields []plain.Column) (columns []Column) {
	for _, field := range fields {
		columns = append(columns, Column{field.Name, Type(field.Sort)})
	}
	return columns
}
