package plain

import (
	"fmt"
	"strconv"
	"strings"
)

// The limits of a layout that comes from a file.
const (
	MaxLayoutText  = 1 << 20
	maxLayoutDepth = 100
)

var scalars = [...]Layout{
	{kind: kindBool, Size: 1}, {kind: kindNum, Size: 8}, {kind: kindDouble, Size: 8},
	{kind: kindEntity, Size: 8}, {kind: kindList, Size: 8}, {kind: kindText, Size: TextSize},
	{kind: kindInt, Size: 1}, {kind: kindInt, Size: 2}, {kind: kindInt, Size: 4}, {kind: kindInt, Size: 8},
	{kind: kindUint, Size: 1}, {kind: kindUint, Size: 2}, {kind: kindUint, Size: 4}, {kind: kindUint, Size: 8},
}

// ParseLayout reads what [Layout.String] writes, from any origin.
func ParseLayout(text string) (*Layout, error) {
	p := layoutParser{rest: text, bad: len(text) > MaxLayoutText}
	if l := p.value(0); !p.bad && l.String() == text {
		return l, nil
	}
	return nil, fmt.Errorf("%.64q is not a layout", text)
}

// ParseSignature reads what [Type.Signature] writes, from any origin. The result has
// no names, so it gives a size but cannot be converted.
func ParseSignature(text string) (*Layout, error) {
	p := layoutParser{rest: text, bad: len(text) > MaxLayoutText, unnamed: true}
	if l := p.members("", 0); !p.bad && l.Signature() == text {
		return l, nil
	}
	return nil, fmt.Errorf("%.64q is not a signature", text)
}

// A layoutParser is lenient about spelling, which its callers check by printing
// the result.
type layoutParser struct {
	rest    string
	unnamed bool
	bad     bool
}

func (p *layoutParser) skip(prefix string) (found bool) {
	p.rest, found = strings.CutPrefix(p.rest, prefix)
	return found
}

func (p *layoutParser) expect(prefix string) { p.bad = p.bad || !p.skip(prefix) }

func (p *layoutParser) word() (word string) {
	end := strings.IndexAny(p.rest, ` :*(){}<>="`)
	if end < 0 {
		end = len(p.rest)
	}
	word, p.rest = p.rest[:end], p.rest[end:]
	p.bad = p.bad || word == ""
	return word
}

func (p *layoutParser) value(depth int) *Layout {
	if p.bad = p.bad || depth > maxLayoutDepth; p.bad {
		return &Layout{}
	}
	if !p.unnamed && p.skip("{") {
		return p.members("}", depth)
	}
	word := p.word()
	if p.skip("*(") {
		return p.array(word, depth)
	}
	for _, l := range scalars {
		if word != scalarWord(l.kind, l.Size) {
			continue
		}
		if l.isInteger() && p.skip("<") {
			l.names = p.names()
		}
		return &l
	}
	p.bad = true
	return &Layout{}
}

func (p *layoutParser) members(end string, depth int) *Layout {
	l, seen := &Layout{kind: kindStruct}, map[string]bool{}
	for !p.bad && p.rest != "" && (end == "" || !strings.HasPrefix(p.rest, end)) {
		m := member{at: l.Size}
		if !p.unnamed {
			m.name = p.word()
			p.expect(":")
			p.bad = p.bad || seen[m.name] || strings.ContainsFunc(m.name, func(r rune) bool { return r < '0' || r >= 0x7f && r < 0xa0 })
			seen[m.name] = true
		}
		m.Layout = p.value(depth + 1)
		l.members, l.Size = append(l.members, m), l.Size+m.Size
		p.bad = p.bad || m.Size == 0 && !p.unnamed || l.Size > MaxSize
		p.skip(" ")
	}
	p.expect(end)
	return l
}

func (p *layoutParser) array(length string, depth int) *Layout {
	n, err := strconv.ParseUint(length, 10, 31)
	l := &Layout{kind: kindArray, length: int(n)}
	if p.unnamed {
		l.elem = p.members(")", depth)
	} else {
		l.elem = p.value(depth + 1)
		p.expect(")")
	}
	if p.bad = p.bad || err != nil || n*uint64(l.elem.Size) > MaxSize; !p.bad {
		l.Size = l.length * l.elem.Size
	}
	return l
}

func (p *layoutParser) names() (names []named) {
	for !p.bad && !p.skip(">") {
		value, err := strconv.ParseInt(p.word(), 10, 64)
		p.expect(`="`)
		inOrder := len(names) == 0 || names[len(names)-1].value < value
		p.bad = p.bad || err != nil || !inOrder || value < lowestNamed || value > highestNamed
		names = append(names, named{value, p.quoted()})
		p.skip(" ")
	}
	return names
}

// quoted reads up to and including a closing quote.
func (p *layoutParser) quoted() string {
	var name []byte
	for !p.bad && !p.skip(`"`) {
		p.skip(`\`)
		if p.bad = p.rest == "" || len(name) == MaxName; !p.bad {
			name, p.rest = append(name, p.rest[0]), p.rest[1:]
		}
	}
	return string(name)
}
