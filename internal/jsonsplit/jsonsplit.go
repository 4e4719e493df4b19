// Package jsonsplit walks the members and elements of JSON that json.Valid has
// passed. It copies nothing, so a caller can count them and stop at a limit before
// taking memory for them, and it keeps the order of keys and their repeats.
//
//isotick:deterministic
package jsonsplit

import (
	"encoding/json"
	"iter"
	"strings"
)

// Members yields the keys of a valid object, still in quotes, with their values.
func Members(object string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for key, rest := next(object[1:]); key != ""; key, rest = next(rest) {
			var value string
			if value, rest = next(rest); !yield(key, value) {
				return
			}
		}
	}
}

// Elements yields those of a valid array, with their indices.
func Elements(array string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		value, rest := next(array[1:])
		for i := 0; value != "" && yield(i, value); i++ {
			value, rest = next(rest)
		}
	}
}

// Unquoted returns what a valid string holds, and any other value as it is written.
func Unquoted(value string) string {
	if value[0] != '"' {
		return value
	}
	if !strings.Contains(value, `\`) {
		return value[1 : len(value)-1]
	}
	var text string
	_ = json.Unmarshal([]byte(value), &text) // it is valid
	return text
}

func separates(c byte) bool { return c <= ' ' || c == ',' || c == ':' }

// next cuts off the next key or value, which is empty at the end of its container.
func next(text string) (value, rest string) {
	for separates(text[0]) {
		text = text[1:]
	}
	for i, depth := 0, 0; ; i++ {
		switch c := text[i]; {
		case c == '"':
			for i++; text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			if depth--; depth < 0 {
				return text[:i], text[i:]
			}
		case depth == 0 && separates(c):
			return text[:i], text[i:]
		}
	}
}
