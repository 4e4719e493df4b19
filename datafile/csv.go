package datafile

import (
	"encoding/csv"
	"io"
	"strings"

	"github.com/isotick/isotick/internal/decimal"
)

type csvWriter struct {
	table   *csv.Writer
	columns []Column // nil for the header
	cells   []string
}

// NewCSV returns a writer of UTF-8 with commas and a header. Text that a spreadsheet
// would run as a formula, or change into a number or a date, gets an apostrophe in front.
func NewCSV(to io.Writer) Writer { return &csvWriter{table: csv.NewWriter(to)} }

func (w *csvWriter) Begin(columns []Column) error {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = column.Name
	}
	err := w.Write(names)
	w.columns = columns
	return err
}

func (w *csvWriter) Write(cells []string) error {
	w.cells = w.cells[:0]
	for i, cell := range cells {
		if i < len(w.columns) && w.columns[i].Type == Text && looksNumeric(cell) {
			cell = "'" + cell
		}
		w.cells = append(w.cells, inert(cell))
	}
	return w.table.Write(w.cells)
}

func (w *csvWriter) Close() error {
	w.table.Flush()
	return w.table.Error()
}

// inert keeps a spreadsheet from taking text for a formula. In many countries it splits a
// row at semicolons, so the text after each is guarded too.
func inert(cell string) string {
	if !strings.Contains(cell, ";") {
		return inertPart(cell)
	}
	parts := strings.Split(cell, ";")
	for i, part := range parts {
		parts[i] = inertPart(part)
	}
	return strings.Join(parts, ";")
}

func inertPart(cell string) string {
	if start := strings.TrimLeft(cell, " "); start == "" || !strings.Contains("=+-@\t\r\n", start[:1]) {
		return cell
	}
	if _, isNumber := decimal.Scan(cell); isNumber && cell[0] == '-' {
		return cell
	}
	return "'" + cell
}

// looksNumeric reports whether a spreadsheet would read text as a number, a date or a time,
// as it does 007, 1E5 and 03-04. A plain whole number comes to no harm from that.
func looksNumeric(text string) bool {
	const digits, digitsKept = "0123456789", 15
	if strings.Trim(text, digits) == "" && len(text) <= digitsKept {
		return len(text) > 1 && text[0] == '0'
	}
	return strings.Trim(text, digits+" .,:/-+%$()eE") == "" && strings.ContainsAny(text, digits)
}
