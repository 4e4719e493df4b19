package trace

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/jsonsplit"
	"github.com/isotick/isotick/internal/lines"
	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/internal/suggest"
	"github.com/isotick/isotick/replay/jsonl"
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
func Import(to io.Writer, name string, from io.Reader) (ticks int, err error) {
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

// eachMember calls read for each member of an object, whose keys must be distinct.
func eachMember(object string, read func(name, value string) error) error {
	seen := map[string]bool{}
	for quoted, value := range jsonsplit.Members(object) {
		name := jsonsplit.Unquoted(quoted)
		if seen[name] {
			return fmt.Errorf("field %.60q is given twice", name)
		}
		seen[name] = true
		if err := read(name, value); err != nil {
			return err
		}
	}
	return nil
}

// readMembers calls the reader that each key has. A null counts as left out.
func readMembers(object string, readers map[string]func(string) error) error {
	return eachMember(object, func(name, value string) error {
		read := readers[name]
		if read == nil {
			return fmt.Errorf("unknown field %.60q; %s", name, suggest.Hint(name, slices.Sorted(maps.Keys(readers))))
		}
		if value == "null" {
			return nil
		}
		if err := read(value); err != nil {
			return fmt.Errorf("field %s: %w", name, err)
		}
		return nil
	})
}

func into[T string | bool](to *T, want string) func(string) error {
	return func(value string) error {
		if json.Unmarshal([]byte(value), to) != nil {
			return fmt.Errorf("expected %s, but found %.40s", want, value)
		}
		return nil
	}
}

func ignore(string) error { return nil }

func (im *importer) row(line string) error {
	if strings.HasPrefix(line, format.Magic) {
		return errors.New("this is a trace already, not JSON Lines")
	}
	if err := jsonl.CheckLine(line); err != nil {
		return err
	}
	kind := "tick"
	for name, value := range jsonsplit.Members(line) {
		if jsonsplit.Unquoted(name) == "type" {
			kind = jsonsplit.Unquoted(value)
			break
		}
	}
	switch im.rows++; {
	case kind == "tick":
		return im.tickRow(line)
	case kind != "header":
		return fmt.Errorf("unknown type %.40q; %s", kind, suggest.Hint(kind, []string{"header", "tick"}))
	case im.rows > 1:
		return errors.New("the header must be the first row")
	}
	return readMembers(line, map[string]func(string) error{
		"type": ignore, "source": into(&im.header.Source, "a string"), "sampled": into(&im.header.Sampled, "true or false"),
	})
}

func (im *importer) tickRow(object string) (err error) {
	if im.writer == nil {
		if im.writer, err = newWriter(im.to, im.header, nil); err != nil {
			return err
		}
	}
	t := &tick{index: -1}
	im.changes = nil
	err = readMembers(object, map[string]func(string) error{
		"type": ignore, "tick": t.importIndex, "hash": t.importHash, "draws": t.importDraws, "state": im.readState,
	})
	switch {
	case err != nil:
		return err
	case t.index < 0:
		return errors.New(`field "tick" is missing`)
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

func (t *tick) importIndex(value string) error {
	const maxBits = 48
	n, ok := plain.WholeNumber(jsonsplit.Unquoted(value))
	if !ok || n.Sign() < 0 || n.BitLen() > maxBits {
		return fmt.Errorf("%.40s is not a whole number from 0 to 2^%d", value, maxBits)
	}
	t.index = sim.Tick(n.Int64())
	return nil
}

func (t *tick) importHash(value string) error {
	var hash ecs.Hash
	err := hash.UnmarshalText([]byte(jsonsplit.Unquoted(value)))
	t.hash = hash.String()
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
	return readMembers(value, map[string]func(string) error{
		"kind": into(&d.Kind, "a string"), "result": func(value string) error { return readResult(d, value) },
		"state": into(&d.State, "a string of hex digits"),
		"site":  into(&d.Site, "a string"), "system": into(&d.System, "a string"),
	})
}

func readResult(d *Draw, value string) error {
	if d.Result = jsonsplit.Unquoted(value); value[0] == '[' || value[0] == '{' {
		return fmt.Errorf("expected a number, but found %.40s", value)
	}
	return nil
}
