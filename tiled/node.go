package tiled

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/internal/plain"
)

// A node is an element of TMX. JSON is turned into the same elements, so that one reader
// serves both. Its methods take nil for an element that is not there. After a mistake they
// return a value that is in range, and the reader keeps the first error.
type node struct {
	name       string
	attributes []attribute
	children   []*node
	text       string

	file *file
	line int // 0 in JSON
}

type attribute struct{ name, value string }

// A file is one of those that make up a level.
type file struct {
	*reader
	path string // from the level's folder; empty for the level itself
}

// What a node or an attribute counts as, against the reader's memory.
const nodeCost, attributeCost = 128, 32

func (f *file) newNode(name string, line int) *node {
	f.spend(nodeCost)
	return &node{name: name, file: f, line: line}
}

func (n *node) add(child *node) *node {
	n.children = append(n.children, child)
	return child
}

func (n *node) set(name, value string) {
	n.file.spend(attributeCost)
	n.attributes = append(n.attributes, attribute{name, value})
}

func (n *node) failf(format string, args ...any) {
	if n.file.err != nil {
		return
	}
	place := n.name
	if id := n.get("id"); id != "" && (n.name == "object" || n.name == "tile") {
		place += fmt.Sprintf(" %.20s", id)
	}
	if name := n.get("name"); name != "" {
		place += fmt.Sprintf(" %.64q", name)
	}
	if n.line > 0 {
		place = fmt.Sprintf("line %d: %s", n.line, place)
	}
	n.file.failf("%s: %s", place, fmt.Sprintf(format, args...))
}

func (f *file) failf(format string, args ...any) {
	if f.path != "" {
		format, args = "%.200s: "+format, append([]any{f.path}, args...)
	}
	f.err = cmp.Or(f.err, fmt.Errorf(format, args...))
}

// each yields the children with some names, until the reader has an error.
func (n *node) each(names ...string) iter.Seq[*node] {
	return func(yield func(*node) bool) {
		if n == nil {
			return
		}
		n.file.work(len(n.children))
		for _, child := range n.children {
			if n.file.err != nil || slices.Contains(names, child.name) && !yield(child) {
				return
			}
		}
	}
}

func (n *node) child(names ...string) *node {
	for child := range n.each(names...) {
		return child
	}
	return nil
}

func (n *node) lookUp(name string) (value string, ok bool) {
	if n == nil {
		return "", false
	}
	n.file.work(len(n.attributes))
	for _, a := range n.attributes {
		if a.name == name {
			return a.value, true
		}
	}
	return "", false
}

func (n *node) get(name string) string {
	value, _ := n.lookUp(name)
	return value
}

// trimmed is for a value that is parsed, and counts that work.
func (n *node) trimmed(name string) string {
	text := n.get(name)
	if text != "" {
		n.file.work(len(text))
	}
	return strings.TrimSpace(text)
}

// kept is for text that becomes a part of the level, perhaps once for each use of a template.
func (n *node) kept(name string) string {
	text := n.get(name)
	if text != "" {
		n.file.spend(len(text))
	}
	return text
}

// class is called "type" by all versions of Tiled but 1.9.
func (n *node) class() string { return cmp.Or(n.kept("class"), n.kept("type")) }

// whole returns a whole number. If the default is out of range, the attribute must be there.
func (n *node) whole(name string, byDefault, low, high int) int {
	text := n.trimmed(name)
	value, ok := plain.WholeNumber(cmp.Or(text, strconv.Itoa(byDefault)))
	switch {
	case ok && value.IsInt64() && value.Int64() >= int64(low) && value.Int64() <= int64(high):
		return int(value.Int64())
	case text == "":
		n.failf("it has no %s", name)
	default:
		n.failf("%s is %.40q, and must be a whole number from %d to %d", name, text, low, high)
	}
	return low
}

func (n *node) number(name string, byDefault int) fixed.Num {
	if text := n.trimmed(name); text != "" {
		return n.parseNumber(name, text)
	}
	return fixed.Int(byDefault)
}

func (n *node) parseNumber(name, text string) fixed.Num {
	value, err := fixed.Parse(text)
	if err != nil || fixed.Int(maxLength).Less(value.SaturatingAbs()) {
		n.failf("%s is %.40q, and must be a number such as 1.5, within ±%d", name, text, maxLength)
		return fixed.Num{}
	}
	return value
}

func (n *node) vector(x, y string, byDefault int) fixed.Vec2 {
	return fixed.Vec2{X: n.number(x, byDefault), Y: n.number(y, byDefault)}
}

func (n *node) flag(name string, byDefault bool) bool {
	text := n.trimmed(name)
	value, ok := plain.ParseBool(cmp.Or(text, strconv.FormatBool(byDefault)))
	if !ok {
		n.failf("%s is %.40q, and must be true or false", name, text)
	}
	return value
}

func (n *node) color(name string, byDefault Color) Color {
	text := n.trimmed(name)
	if text == "" {
		return byDefault
	}
	color, ok := parseColor(text)
	if !ok {
		n.failf("%s is %.40q, and must be a colour such as #ff8800", name, text)
	}
	return color
}

// choice returns the place of the value among some, of which the first is the default.
func (n *node) choice(name string, choices ...string) int {
	text := n.trimmed(name)
	i := slices.Index(choices, cmp.Or(text, choices[0]))
	if i < 0 {
		n.failf("the %s %.40q is not supported, only %s", name, text, strings.Join(choices, ", "))
	}
	return max(i, 0)
}
