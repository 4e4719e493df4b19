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

// Token cuts a bracket, a key or a scalar off the start of valid JSON, or of what an
// earlier call left. Unlike Members and Elements, it lets a caller walk values of
// any depth in one pass.
func Token(text string) (token, rest string) {
	for classes[text[0]] == separator {
		text = text[1:]
	}
	end := 1
	switch classes[text[0]] {
	case quote:
		end = endOfString(text, 0) + 1
	case other:
		for end < len(text) && classes[text[end]] == other {
			end++
		}
	}
	return text[:end], text[end:]
}

const (
	other = iota
	separator
	quote
	opening
	closing
)

var classes = [256]byte{
	' ': separator, '\t': separator, '\r': separator, '\n': separator, ',': separator, ':': separator,
	'"': quote, '{': opening, '[': opening, '}': closing, ']': closing,
}

// endOfString returns the index of the quote that closes the one at i.
func endOfString(text string, i int) int {
	for i++; text[i] != '"'; i++ {
		if text[i] == '\\' {
			i++
		}
	}
	return i
}

// next cuts off the next key or value, which is empty at the end of its container.
func next(text string) (value, rest string) {
	token, rest := Token(text)
	switch classes[token[0]] {
	case closing:
		return "", rest
	case opening:
		i := 0
		for depth := 1; depth > 0; i++ {
			for classes[rest[i]] <= separator {
				i++
			}
			switch classes[rest[i]] {
			case quote:
				i = endOfString(rest, i)
			case opening:
				depth++
			case closing:
				depth--
			}
		}
		start := len(text) - len(rest) - 1
		return text[start : start+1+i], rest[i:]
	}
	return token, rest
}
