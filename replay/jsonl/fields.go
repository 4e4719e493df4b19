package jsonl

import (
	"cmp"
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/isotick/isotick/internal/jsonsplit"
	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/internal/suggest"
	"github.com/isotick/isotick/sim"
)

// Limits of a row, beyond which no replay could hold it.
const (
	maxFields    = 2 * sim.MaxMessageSize // of one object
	maxItems     = 1<<16 - 1              // of one array
	maxTickBytes = 4 << 20                // of a tick's inputs and commands
)

// fields reads an object strictly. Each getter takes its key out, so what is
// left at the end is unknown. A null counts as left out.
type fields struct {
	members []member // those that are left, in the order written
	asked   []string
	err     error
}

type member struct{ key, quotedKey, value string }

// CheckLine says why a line, which is trimmed and not empty, is not one JSON object.
func CheckLine(line string) error {
	switch {
	case strings.HasPrefix(line, "ISOR"):
		return errors.New("this is a replay, not JSON Lines; make those with \"replay export\"")
	case !utf8.ValidString(line):
		return errors.New("the line is not UTF-8; save the file as UTF-8")
	case line[0] != '{':
		return fmt.Errorf("expected one JSON object on each line, but found %.40q", line)
	case json.Valid([]byte(line)):
		return nil
	}
	err := json.Unmarshal([]byte(line), new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok && !strings.Contains(err.Error(), "unexpected end") {
		return fmt.Errorf("column %d: %w", syntax.Offset, err)
	}
	return errors.New("the line is cut short; each object must be whole on one line")
}

// parseLine reads a line that should be one object.
func parseLine(line string) (*fields, error) {
	if err := CheckLine(line); err != nil {
		return nil, err
	}
	f := parseFields(line)
	return f, f.err
}

// parseFields takes valid JSON.
func parseFields(text string) *fields {
	const usual = 8
	f := &fields{members: make([]member, 0, usual), asked: make([]string, 0, usual)}
	if text[0] != '{' {
		f.fail(fmt.Errorf("expected an object, but found %.40s", text))
		return f
	}
	seen := map[string]bool{}
	for quoted, value := range jsonsplit.Members(text) {
		key := jsonsplit.Unquoted(quoted)
		if seen[key] {
			f.fail(fmt.Errorf("field %.60q is given twice", key))
			break
		}
		if len(seen) == maxFields {
			f.fail(fmt.Errorf("an object has over %d fields, which is the limit", maxFields))
			break
		}
		f.members, seen[key] = append(f.members, member{key, quoted, value}), true
	}
	return f
}

func (f *fields) fail(err error) { f.err = cmp.Or(f.err, err) }

func (f *fields) failAt(key string, err error) {
	if err != nil {
		f.fail(fmt.Errorf("field %s: %w", key, err))
	}
}

func (f *fields) expected(key, want, found string) {
	f.failAt(key, fmt.Errorf("expected %s, but found %.40s", want, found))
}

func (f *fields) index(key string) int {
	return slices.IndexFunc(f.members, func(m member) bool { return m.key == key })
}

func (f *fields) has(key string) bool {
	i := f.index(key)
	return i >= 0 && f.members[i].value != "null"
}

// take returns a key's value, or "".
func (f *fields) take(key string) (value string) {
	f.asked = append(f.asked, key)
	if i := f.index(key); i >= 0 {
		value = f.members[i].value
		f.members = slices.Delete(f.members, i, i+1)
	}
	if value == "null" {
		return ""
	}
	return value
}

// need fails unless the keys are there.
func (f *fields) need(keys ...string) {
	for _, key := range keys {
		if f.has(key) {
			continue
		}
		if near, ok := suggest.Nearest(key, f.left()); ok && near != key && !slices.Contains(keys, near) {
			f.fail(fmt.Errorf("field %q is missing; is %q meant to be it?", key, near))
		}
		f.fail(fmt.Errorf("field %q is missing", key))
	}
}

// left returns the keys that nothing has taken, in order.
func (f *fields) left() (keys []string) {
	for _, m := range f.members {
		keys = append(keys, m.key)
	}
	return keys
}

// finish fails if a key is left.
func (f *fields) finish() error {
	if len(f.members) > 0 {
		key := f.members[0].key
		f.fail(fmt.Errorf("unknown field %.60q; %s", key, suggest.Hint(key, f.asked)))
	}
	return f.err
}

func (f *fields) text(key string) string { return f.textOf(key, f.take(key)) }

func (f *fields) textOf(key, value string) string {
	if value == "" || value == "null" {
		return ""
	}
	if value[0] != '"' {
		f.expected(key, "a string", value)
		return ""
	}
	return jsonsplit.Unquoted(value)
}

func (f *fields) flag(key string) bool {
	value := f.take(key)
	if value != "" && value != "true" && value != "false" {
		f.expected(key, "true or false", value)
	}
	return value == "true"
}

// scalar returns a string without its quotes, and anything else as written.
func (f *fields) scalar(key string) (string, bool) {
	value := f.take(key)
	if value == "" {
		return "", false
	}
	return jsonsplit.Unquoted(value), true
}

func (f *fields) unmarshal(key string, into encoding.TextUnmarshaler) bool {
	text, given := f.scalar(key)
	if given {
		f.failAt(key, into.UnmarshalText([]byte(text)))
	}
	return given
}

// number reads a whole number, which may be quoted or written as a float.
func (f *fields) number(key string, limit uint64) uint64 {
	text, given := f.scalar(key)
	if !given {
		return 0
	}
	n, ok := plain.WholeNumber(text)
	if !ok || !n.IsUint64() || n.Uint64() > limit {
		f.failAt(key, fmt.Errorf("%.40q is not a whole number from 0 to %d", text, limit))
		return 0
	}
	return n.Uint64()
}

// object hands the value of a key to read, if there is one.
func (f *fields) object(key string, read func(*fields)) {
	if value := f.take(key); value != "" {
		if err := readObject(value, read); err != nil {
			f.fail(fmt.Errorf("%s: %w", key, err))
		}
	}
}

// elements yields those of an array, until something fails.
func (f *fields) elements(key string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		array := f.take(key)
		if array == "" {
			return
		}
		if array[0] != '[' {
			f.expected(key, "an array", array)
			return
		}
		for i, value := range jsonsplit.Elements(array) {
			if i == maxItems {
				f.failAt(key, fmt.Errorf("it has over %d items, which is the limit", maxItems))
			}
			if f.err != nil || !yield(i, value) {
				return
			}
		}
	}
}

// each hands the objects of an array to read.
func (f *fields) each(key string, read func(*fields)) {
	for i, value := range f.elements(key) {
		if err := readObject(value, read); err != nil {
			f.fail(fmt.Errorf("%s[%d]: %w", key, i, err))
		}
	}
}

func readObject(value string, read func(*fields)) error {
	inner := parseFields(value)
	if inner.err == nil {
		read(inner)
	}
	return inner.finish()
}

// rest takes all that is left, as an object.
func (f *fields) rest() []byte {
	rest := append(make([]byte, 0, 64), '{')
	for i, m := range f.members {
		if i > 0 {
			rest = append(rest, ',')
		}
		rest = append(append(append(rest, m.quotedKey...), ':'), m.value...)
	}
	f.members = nil
	return append(rest, '}')
}
