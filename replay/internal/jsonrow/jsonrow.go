// Package jsonrow reads a line of JSON Lines strictly, with errors that name the field.
package jsonrow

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
	maxFields = 2 * sim.MaxMessageSize // of one object
	MaxItems  = 1<<16 - 1              // of one array
)

// Fields reads an object strictly. Each getter takes its key out, so what is
// Left at the end is unknown. A null counts as left out.
type Fields struct {
	members []member // those that are left, in the order written
	asked   []string
	err     error
}

type member struct{ key, quotedKey, value string }

// checkLine says why a line, which is trimmed and not empty, is not one JSON object.
func checkLine(line string) error {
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

// Parse reads a line that should be one object.
func Parse(line string) (*Fields, error) {
	if err := checkLine(line); err != nil {
		return nil, err
	}
	f := parseFields(line)
	return f, f.err
}

// parseFields takes valid JSON.
func parseFields(text string) *Fields {
	const usual = 8
	f := &Fields{members: make([]member, 0, usual), asked: make([]string, 0, usual)}
	if text[0] != '{' {
		f.Fail(fmt.Errorf("expected an object, but found %.40s", text))
		return f
	}
	seen := map[string]bool{}
	for quoted, value := range jsonsplit.Members(text) {
		key := jsonsplit.Unquoted(quoted)
		if seen[key] {
			f.Fail(fmt.Errorf("field %.60q is given twice", key))
			break
		}
		if len(seen) == maxFields {
			f.Fail(fmt.Errorf("an object has over %d fields, which is the limit", maxFields))
			break
		}
		f.members, seen[key] = append(f.members, member{key, quoted, value}), true
	}
	return f
}

// Err returns the first failure.
func (f *Fields) Err() error { return f.err }

// Fail notes an error, unless it is nil or there was one before.
func (f *Fields) Fail(err error) { f.err = cmp.Or(f.err, err) }

// FailAt is Fail for the value of a key.
func (f *Fields) FailAt(key string, err error) {
	if err != nil {
		f.Fail(fmt.Errorf("field %s: %w", key, err))
	}
}

// Expected fails at a value of the wrong kind.
func (f *Fields) Expected(key, want, found string) {
	f.FailAt(key, fmt.Errorf("expected %s, but found %.40s", want, found))
}

func (f *Fields) index(key string) int {
	return slices.IndexFunc(f.members, func(m member) bool { return m.key == key })
}

// Has reports whether a key is left.
func (f *Fields) Has(key string) bool {
	i := f.index(key)
	return i >= 0 && f.members[i].value != "null"
}

// Take returns a key's value, or "".
func (f *Fields) Take(key string) (value string) {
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

// Need fails unless the keys are there.
func (f *Fields) Need(keys ...string) {
	for _, key := range keys {
		if f.Has(key) {
			continue
		}
		if near, ok := suggest.Nearest(key, f.Left()); ok && near != key && !slices.Contains(keys, near) {
			f.Fail(fmt.Errorf("field %q is missing; is %q meant to be it?", key, near))
		}
		f.Fail(fmt.Errorf("field %q is missing", key))
	}
}

// Left returns the keys that nothing has taken, in order.
func (f *Fields) Left() (keys []string) {
	for _, m := range f.members {
		keys = append(keys, m.key)
	}
	return keys
}

// Finish fails if a key is left.
func (f *Fields) Finish() error {
	if len(f.members) > 0 {
		key := f.members[0].key
		f.Fail(fmt.Errorf("unknown field %.60q; %s", key, suggest.Hint(key, f.asked)))
	}
	return f.err
}

// Text reads a string.
func (f *Fields) Text(key string) string { return f.TextOf(key, f.Take(key)) }

// TextOf is Text for a value that has been taken.
func (f *Fields) TextOf(key, value string) string {
	if value == "" || value == "null" {
		return ""
	}
	if value[0] != '"' {
		f.Expected(key, "a string", value)
		return ""
	}
	return jsonsplit.Unquoted(value)
}

// Flag reads true or false.
func (f *Fields) Flag(key string) bool {
	value := f.Take(key)
	if value != "" && value != "true" && value != "false" {
		f.Expected(key, "true or false", value)
	}
	return value == "true"
}

// Scalar returns a string without its quotes, and anything else as written.
func (f *Fields) Scalar(key string) (string, bool) {
	value := f.Take(key)
	if value == "" {
		return "", false
	}
	return jsonsplit.Unquoted(value), true
}

// Unmarshal reads a scalar, and reports whether there was one.
func (f *Fields) Unmarshal(key string, into encoding.TextUnmarshaler) bool {
	text, given := f.Scalar(key)
	if given {
		f.FailAt(key, into.UnmarshalText([]byte(text)))
	}
	return given
}

// Number reads a whole number, which may be quoted or written as a float.
func (f *Fields) Number(key string, limit uint64) uint64 {
	text, given := f.Scalar(key)
	if !given {
		return 0
	}
	n, ok := plain.WholeNumber(text)
	if !ok || !n.IsUint64() || n.Uint64() > limit {
		f.FailAt(key, fmt.Errorf("%.40q is not a whole number from 0 to %d", text, limit))
		return 0
	}
	return n.Uint64()
}

// With hands the value of a key to read as it is written, if there is one.
func (f *Fields) With(key string, read func(value string) error) {
	if value := f.Take(key); value != "" {
		f.FailAt(key, read(value))
	}
}

// Object hands the value of a key to read, if there is one.
func (f *Fields) Object(key string, read func(*Fields)) {
	if value := f.Take(key); value != "" {
		if err := ReadObject(value, read); err != nil {
			f.Fail(fmt.Errorf("%s: %w", key, err))
		}
	}
}

// Elements yields those of an array, until something fails.
func (f *Fields) Elements(key string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		array := f.Take(key)
		if array == "" {
			return
		}
		if array[0] != '[' {
			f.Expected(key, "an array", array)
			return
		}
		for i, value := range jsonsplit.Elements(array) {
			if i == MaxItems {
				f.FailAt(key, fmt.Errorf("it has over %d items, which is the limit", MaxItems))
			}
			if f.err != nil || !yield(i, value) {
				return
			}
		}
	}
}

// Each hands the objects of an array to read.
func (f *Fields) Each(key string, read func(*Fields)) {
	for i, value := range f.Elements(key) {
		if err := ReadObject(value, read); err != nil {
			f.Fail(fmt.Errorf("%s[%d]: %w", key, i, err))
		}
	}
}

// ReadObject hands valid JSON that should be an object to read, which must take all its keys.
func ReadObject(value string, read func(*Fields)) error {
	inner := parseFields(value)
	if inner.err == nil {
		read(inner)
	}
	return inner.Finish()
}

// Rest takes all that is left, as an object.
func (f *Fields) Rest() []byte {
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
