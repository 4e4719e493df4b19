package doctor

import (
	"bytes"
	"strings"
	"sync"
	"unicode"
)

const (
	keptNoiseBytes   = 64 << 10
	quotedNoiseLines = 8
)

// noise is the end of what a probe printed, beside its replies.
type noise struct {
	mutex sync.Mutex
	text  []byte
}

func (n *noise) Write(text []byte) (int, error) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	n.text = append(n.text, text...)
	n.text = n.text[max(len(n.text)-keptNoiseBytes, 0):]
	return len(text), nil
}

// quote returns the lines that best explain an error: the first of a Go
// program's crash, or else the last.
func (n *noise) quote() string {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	text := bytes.TrimSpace(n.text)
	if len(text) == 0 {
		return ""
	}
	lines := strings.Split(string(text), "\n")
	first := max(len(lines)-quotedNoiseLines, 0)
	for i, line := range lines {
		if strings.HasPrefix(line, "fatal error: ") || strings.HasPrefix(line, "panic: ") {
			first = i
			break
		}
	}
	quoted := "\nit printed:"
	for _, line := range lines[first:min(first+quotedNoiseLines, len(lines))] {
		quoted += "\n  " + printable(strings.TrimSpace(line))
	}
	return quoted
}

// printable keeps text from a file or another program to one short, inert line.
func printable(text string) string {
	const longest = 600
	if len(text) > longest {
		text = text[:longest] + "…"
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, text)
}
