package jsonsplit

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// BeginsWithComment reports whether a text begins as a comment of JSON's dialects does.
func BeginsWithComment(text string) bool {
	return strings.HasPrefix(text, "//") || strings.HasPrefix(text, "/*") || strings.HasPrefix(text, "#")
}

// Explain adds the line to the error that decoding a text gave, and names a comment as such.
func Explain(text string, err error) error {
	at := len(text)
	syntax, malformed := errors.AsType[*json.SyntaxError](err)
	if malformed {
		at = min(at, int(syntax.Offset))
	}
	at = max(at-1, 0)
	line := 1 + strings.Count(text[:at], "\n")
	if malformed && BeginsWithComment(text[at:]) {
		return fmt.Errorf("line %d has a comment, which JSON does not allow; remove it", line)
	}
	return fmt.Errorf("line %d is not JSON: %w", line, err)
}
