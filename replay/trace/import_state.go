package trace

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/isotick/isotick/internal/jsonsplit"
	"github.com/isotick/isotick/internal/plain"
)

// maxPath bounds both the depth of a value and what its paths repeat.
const maxPath = 256

// eachPart calls read for each part of a row's state.
func eachPart(object string, read func(name, value string) error) error {
	if object[0] != '{' {
		return fmt.Errorf("expected an object with a key for each part, but found %.40s", object)
	}
	seen := map[string]bool{}
	for quoted, value := range jsonsplit.Members(object) {
		name := jsonsplit.Unquoted(quoted)
		if seen[name] {
			return fmt.Errorf("field %.60q is given twice", name)
		}
		if seen[name] = true; len(seen) > maxParts {
			return errTooLarge
		}
		err := plain.CheckName(name)
		if err == nil {
			err = read(name, value)
		}
		if err != nil {
			return fmt.Errorf("part %.64q: %w", name, err)
		}
	}
	return nil
}

// readState brings the state up to a row's, and notes what changed.
func (im *importer) readState(object string) error {
	// Measuring first keeps a state that is too large from taking any memory.
	measured := flattener{measuring: true}
	if err := eachPart(object, func(_, value string) error { return measured.flatten(value) }); err != nil {
		return err
	}
	err := eachPart(object, im.readPart)
	slices.SortFunc(im.changes, func(a, b textChange) int { return strings.Compare(a.name, b.name) })
	return err
}

func (im *importer) readPart(name, value string) error {
	p, change := im.state.text(name), textChange{name: name, whole: !im.inBlock[name]}
	given := map[key]bool{}
	f := flattener{take: func(k key, fields []byte) error {
		if given[k] {
			return fmt.Errorf("%q is given twice", k)
		}
		if given[k] = true; p[k] != string(fields) {
			im.state.setText(name, p, k, string(fields))
			change.keys = append(change.keys, k)
		}
		return nil
	}}
	if err := f.flatten(value); err != nil {
		return err
	}
	for k := range p {
		if !given[k] {
			im.state.setText(name, p, k, "")
			change.keys = append(change.keys, k)
		}
	}
	if im.changes, im.inBlock[name] = append(im.changes, change), true; im.state.tooLarge() {
		return errTooLarge
	}
	return nil
}

// A flattener turns a part's JSON into items. At the top, a key such as "5:1"
// is a handle; anywhere, a key of digits is an index.
type flattener struct {
	take      func(k key, fields []byte) error
	measuring bool // only count, and take nothing

	rest         string // of the JSON
	path         []byte // within the item
	open         bool   // whether an item has been begun
	key          key    // of that one
	fields       []byte
	items, bytes int
}

func (f *flattener) flatten(value string) error {
	f.rest = value
	if err := f.add(key{}, f.token()); err != nil {
		return err
	}
	return f.endItem()
}

func (f *flattener) token() (token string) {
	token, f.rest = jsonsplit.Token(f.rest)
	return token
}

// add takes the value that a token starts.
func (f *flattener) add(k key, token string) (err error) {
	switch {
	case len(f.path) > maxPath:
		return fmt.Errorf("the path %.40q... is over %d bytes long", f.path, maxPath)
	case token == "{":
		return f.addObject(k)
	case token == "[":
		for i := 0; err == nil; i++ {
			if token = f.token(); token == "]" {
				break
			}
			err = f.addAtIndex(k, i, token)
		}
		return err
	case token == "null":
		token = `"none"`
	}
	return f.addScalar(k, token)
}

// addAtIndex gives an index that would open the path to the item's key.
func (f *flattener) addAtIndex(k key, i int, token string) error {
	if len(f.path) == 0 && !k.indexed {
		k.index, k.indexed = int32(i), true
		return f.add(k, token)
	}
	return f.addBelow(append(strconv.AppendInt(append(f.path, '['), int64(i), 10), ']'), k, token)
}

func (f *flattener) addBelow(path []byte, k key, token string) error {
	above := len(f.path)
	f.path = path
	err := f.add(k, token)
	f.path = f.path[:above]
	return err
}

func (f *flattener) addObject(k key) error {
	token := f.token()
	if token == "}" && k.owned && !k.indexed && len(f.path) == 0 {
		return f.addScalar(k, "{}")
	}
	for seen := (map[string]bool{}); token != "}"; token = f.token() {
		name := jsonsplit.Unquoted(token)
		if seen[name] {
			return fmt.Errorf("field %.60q is given twice", name)
		}
		if !f.measuring {
			seen[name] = true
		}
		if err := f.addMember(k, name, f.token()); err != nil {
			return err
		}
	}
	return nil
}

func (f *flattener) addMember(k key, name, token string) error {
	if name != "" && strings.Trim(name, "0123456789") == "" {
		if index, err := strconv.ParseUint(name, 10, 31); err == nil {
			return f.addAtIndex(k, int(index), token)
		}
	}
	if k == (key{}) && len(f.path) == 0 && strings.Contains(name, ":") {
		index, generation, err := plain.ParseHandle(name)
		if err != nil {
			return err
		}
		return f.add(key{handle: handleOf(index, generation), owned: true}, token)
	}
	if name == "" || strings.ContainsFunc(name, unicode.IsControl) {
		return errors.New("a key is empty or has a control character")
	}
	path := f.path
	if len(path) > 0 {
		path = append(path, '.')
	}
	return f.addBelow(append(path, name...), k, token)
}

func (f *flattener) addScalar(k key, value string) error {
	if !f.open || k != f.key {
		if err := f.endItem(); err != nil {
			return err
		}
		const keySize = 11 // that of a long index, with the lengths of both texts
		f.open, f.key, f.items, f.bytes = true, k, f.items+1, f.bytes+keySize
	}
	if f.bytes += len(f.path) + len(value) + len("\t\n"); f.items > maxItems || f.bytes > maxTickSize {
		return errTooLarge
	}
	if !f.measuring {
		f.fields = append(append(append(append(f.fields, f.path...), '\t'), value...), '\n')
	}
	return nil
}

func (f *flattener) endItem() (err error) {
	if f.open && !f.measuring {
		err = f.take(f.key, f.fields)
	}
	f.open, f.fields = false, f.fields[:0]
	return err
}
