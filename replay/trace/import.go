package trace

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/jsonsplit"
	"github.com/isotick/isotick/internal/lines"
	"github.com/isotick/isotick/internal/suggest"
	"github.com/isotick/isotick/replay/internal/jsonrow"
	"github.com/isotick/isotick/sim"
)

const maxLine = 64 << 20

// An importer turns rows of JSON into a trace.
type importer struct {
	to     io.Writer
	header Header
	writer *writer // nil before the first tick
	next   sim.Tick
	rows   int

	state   *state
	changes []textChange    // in the present row
	inBlock map[string]bool // parts that the block has given whole
}

// Import converts JSON Lines that another implementation wrote, and returns
// how many ticks they hold. An error names the file and the line.
func Import(to io.Writer, name string, from io.Reader) (ticks sim.Tick, err error) {
	im := &importer{to: to, header: Header{Source: name, Foreign: true}, state: newState(), inBlock: map[string]bool{}}
	source := lines.NewReader(name, "a trace in JSON Lines", from, maxLine)
	for {
		line, err := source.Next()
		switch {
		case err != nil:
			return 0, err
		case line == "" && im.writer == nil:
			return 0, source.Errorf("there is no tick row")
		case line == "":
			return im.writer.ticks, im.writer.finish()
		}
		if err := im.row(line); err != nil {
			return 0, source.Errorf("%w", err)
		}
	}
}

func (im *importer) row(line string) error {
	if strings.HasPrefix(line, format.Magic) {
		return errors.New("this is a trace already, not JSON Lines")
	}
	f, err := jsonrow.Parse(line)
	if err != nil {
		return err
	}
	kind := cmp.Or(f.Text("type"), "tick")
	switch im.rows++; {
	case kind == "tick":
		return im.tickRow(f)
	case kind != "header":
		return fmt.Errorf("unknown type %.40q; %s", kind, suggest.Hint(kind, []string{"header", "tick"}))
	case im.rows > 1:
		return errors.New("the header must be the first row")
	}
	im.header.Source, im.header.Sampled = cmp.Or(f.Text("source"), im.header.Source), f.Flag("sampled")
	return f.Finish()
}

func (im *importer) tickRow(f *jsonrow.Fields) (err error) {
	if im.writer == nil {
		if im.writer, err = newWriter(im.to, im.header, nil); err != nil {
			return err
		}
	}
	f.Need("tick")
	t, hash := &tick{index: sim.Tick(f.Number("tick", 1<<48-1))}, ecs.Hash(0)
	if f.Unmarshal("hash", &hash) {
		t.hash = hash.String()
	}
	im.changes = nil
	f.With("draws", t.importDraws)
	f.With("state", im.readState)
	switch {
	case f.Finish() != nil:
		return f.Err()
	case t.index < im.next:
		return fmt.Errorf("tick %d follows tick %d; ticks must rise, with one row each", t.index, im.next-1)
	}
	im.next = t.index + 1
	encodeTextTick(&im.writer.block, t, im.changes, im.state)
	ended, err := im.writer.endTick(t.index)
	if ended {
		clear(im.inBlock)
	}
	return err
}

func (t *tick) importDraws(array string) error {
	if array[0] != '[' {
		return fmt.Errorf("expected an array, but found %.40s", array)
	}
	count := 0
	for range jsonsplit.Elements(array) {
		if count++; count > maxDraws {
			return errTooLarge
		}
	}
	t.hasDraws, t.draws = true, make([]Draw, count)
	for i, value := range jsonsplit.Elements(array) {
		if err := readDraw(&t.draws[i], value); err != nil {
			return fmt.Errorf("draw %d: %w", i, err)
		}
	}
	return nil
}

// readDraw takes an object, or a bare result.
func readDraw(d *Draw, value string) error {
	if value[0] != '{' {
		return readResult(d, value)
	}
	return jsonrow.ReadObject(value, func(f *jsonrow.Fields) {
		*d = Draw{Kind: f.Text("kind"), State: f.Text("state"), Site: f.Text("site"), System: f.Text("system")}
		f.With("result", func(value string) error { return readResult(d, value) })
	})
}

func readResult(d *Draw, value string) error {
	if d.Result = jsonsplit.Unquoted(value); value[0] == '[' || value[0] == '{' {
		return fmt.Errorf("expected a number, but found %.40s", value)
	}
	return nil
}
