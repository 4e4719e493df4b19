package maps

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxInfoBytes = 4 << 20

// lineError is a fault at a line of a text file.
type lineError struct {
	line  int
	cause error
}

func (e *lineError) Error() string { return fmt.Sprintf("line %d: %v", e.line, e.cause) }

// value is a piece of valid JSON that knows where it stands in its file.
type value struct {
	text       []byte // the whole file
	start, end int
}

// readJSON reads a file in UTF-8 or UTF-16 and checks its syntax.
func readJSON(r io.Reader) (value, error) {
	text, err := readText(r)
	if err != nil {
		return value{}, err
	}
	const space = " \t\r\n"
	v := value{text, len(text) - len(bytes.TrimLeft(text, space)), len(bytes.TrimRight(text, space))}
	if v.start == len(text) {
		return value{}, errors.New(`the file is empty; it needs at least {"name": "My map"}`)
	}
	for i := 0; i < len(text); {
		char, size := utf8.DecodeRune(text[i:])
		if char == utf8.RuneError && size == 1 {
			return value{}, value{text: text, start: i}.errorf("byte %#x is not UTF-8; save the file as UTF-8", text[i])
		}
		i += size
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text[:v.end], new(json.RawMessage))); ok {
		return value{}, value{text: text, start: max(int(syntax.Offset)-1, 0)}.errorf(
			"not valid JSON: %w; check the commas, quotes and brackets here", syntax)
	}
	return v, nil
}

func readText(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxInfoBytes+1))
	if err != nil {
		return nil, withoutPath(err)
	}
	if len(data) > maxInfoBytes {
		return nil, fmt.Errorf("the file is over the limit of %d MB", maxInfoBytes>>20)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if bytes.IndexByte(text, 0) >= 0 {
		return nil, errors.New("the file has zero bytes in it; save it as UTF-8, or as UTF-16 with a byte order mark")
	}
	return text, err
}

func (v value) errorf(format string, args ...any) error {
	before := v.text[:v.start]
	breaks := max(bytes.Count(before, []byte("\n")), bytes.Count(before, []byte("\r")))
	return &lineError{1 + breaks, fmt.Errorf(format, args...)}
}

func (v value) raw() []byte { return v.text[v.start:v.end] }

// absent reports whether v is null, or the zero value of a missing key.
func (v value) absent() bool { return v.start == v.end || string(v.raw()) == "null" }

// decode reports whether v fits into the Go value that into points to.
func (v value) decode(into any) bool { return json.Unmarshal(v.raw(), into) == nil }

// String shows v on one line, shortened for an error message.
func (v value) String() string {
	const maxShown = 40
	var compact bytes.Buffer
	_ = json.Compact(&compact, v.raw()) // v is valid
	if chars := bytes.Runes(compact.Bytes()); len(chars) > maxShown {
		return string(chars[:maxShown]) + "…"
	}
	return compact.String()
}

// object returns the members of v by key, and whether v is an object.
func (v value) object() (map[string]value, bool) {
	members := map[string]value{}
	return members, v.walk('{', func(key string, member value) { members[key] = member })
}

// walk visits the members of the object or array that open begins, and reports
// whether v is one.
func (v value) walk(open json.Delim, visit func(key string, member value)) bool {
	dec := json.NewDecoder(bytes.NewReader(v.raw()))
	if token, _ := dec.Token(); token != open {
		return false
	}
	var raw json.RawMessage
	for dec.More() {
		var key string
		if open == '{' {
			token, _ := dec.Token()
			key, _ = token.(string)
		}
		if dec.Decode(&raw) != nil {
			return false
		}
		end := v.start + int(dec.InputOffset())
		visit(key, value{v.text, end - len(raw), end})
	}
	return true
}
