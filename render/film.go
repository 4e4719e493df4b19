package render

import (
	"image"
	"image/png"
	"io"
)

// A Film takes pictures of one size, and holds only the latest in memory.
type Film interface {
	Add(*image.RGBA) error
	// Close finishes the film. It must be called, also after an error.
	Close() error
}

type still struct{ out io.Writer }

// NewPNG starts a film of one picture.
func NewPNG(out io.Writer) Film { return still{out} }

func (s still) Add(picture *image.RGBA) error { return png.Encode(s.out, picture) }
func (s still) Close() error                  { return nil }
