package ecs

import (
	"bytes"
	"fmt"

	"github.com/isotick/isotick/internal/plain"
)

// Text is a string of up to 32 bytes as plain data. The zero Text is empty.
type Text struct {
	textBytes [plain.TextSize]byte `plain:"text"`
}

// NewText returns s as a Text, or an error if s is too long, is not UTF-8 or
// has a zero byte.
func NewText(s string) (Text, error) {
	var t Text
	if err := plain.CheckText(s); err != nil {
		return t, fmt.Errorf("ecs: %w", err)
	}
	copy(t.textBytes[:], s)
	return t, nil
}

func (t Text) String() string { return string(bytes.TrimRight(t.textBytes[:], "\x00")) }

// MarshalText returns the text.
func (t Text) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText is [NewText].
func (t *Text) UnmarshalText(text []byte) (err error) {
	*t, err = NewText(string(text))
	return err
}
