package jsonl

import (
	"fmt"
	"io"
	"slices"

	"github.com/isotick/isotick/internal/lines"
	"github.com/isotick/isotick/internal/suggest"
	"github.com/isotick/isotick/replay/internal/jsonrow"
)

// maxLine is the longest line, in bytes.
const maxLine = 64 << 20

// The types of row, in the order they come.
const (
	typeHeader   = "header"
	typeAsset    = "asset"
	typeSnapshot = "snapshot"
	typeTick     = "tick"
	typeClaim    = "claim"
	typeEnd      = "end"
)

var rowTypes = []string{typeHeader, typeAsset, typeSnapshot, typeTick, typeClaim, typeEnd}

// A row is one line, with its type taken out.
type row struct {
	*jsonrow.Fields
	typ string
}

type rowReader struct{ *lines.Reader }

func newRowReader(name string, r io.Reader) rowReader {
	return rowReader{lines.NewReader(name, "JSON Lines", r, maxLine)}
}

// next returns the next row, or one of no type at the end of the file.
func (r rowReader) next() (row, error) {
	line, err := r.Next()
	if line == "" {
		return row{}, err
	}
	next, err := parseRow(line)
	return next, r.blame(err)
}

func (r rowReader) blame(err error) error {
	if err == nil {
		return nil
	}
	return r.Errorf("%w", err)
}

func parseRow(line string) (row, error) {
	f, err := jsonrow.Parse(line)
	if err != nil {
		return row{}, err
	}
	if !f.Has("tick") { // a tick's row may leave its type out
		f.Need("type")
	}
	typ := typeTick
	if given := f.Text("type"); given != "" {
		typ = given
	}
	if !slices.Contains(rowTypes, typ) {
		f.Fail(fmt.Errorf("unknown type %.40q; %s", typ, suggest.Hint(typ, rowTypes)))
	}
	return row{f, typ}, f.Err()
}
