package render

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"io"
)

// MaxGIFRate is the most frames a second that browsers play of a GIF.
const MaxGIFRate = 50

const (
	gifHeadSize = 13 // the signature and the screen, with no global palette
	gifLoop     = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	gifEnd      = "\x3b"
)

// A gifFilm has package gif, which wants a whole film at once, encode each
// frame as a film of its own, and joins them.
type gifFilm struct {
	out          io.Writer
	rate, frames int
	last         []uint8
	colors       quantizer
	encoded      bytes.Buffer
}

// NewGIF starts a GIF that loops. Each frame holds only the pixels that
// changed, with a palette chosen for them.
func NewGIF(out io.Writer, rate int) Film { return &gifFilm{out: out, rate: rate} }

func (f *gifFilm) Add(picture *image.RGBA) error {
	// Delays are whole hundredths of a second; their sum keeps to the rate.
	delay := (f.frames+1)*100/f.rate - f.frames*100/f.rate
	f.encoded.Reset()
	err := gif.EncodeAll(&f.encoded, &gif.GIF{
		Image: []*image.Paletted{f.changes(picture)}, Delay: []int{delay}, Disposal: []byte{gif.DisposalNone},
		Config: image.Config{Width: picture.Rect.Dx(), Height: picture.Rect.Dy()},
	})
	if err != nil {
		return err
	}
	data := f.encoded.Bytes()
	if f.frames++; f.frames == 1 {
		if _, err := io.WriteString(f.out, string(data[:gifHeadSize])+gifLoop); err != nil {
			return err
		}
	}
	_, err = f.out.Write(data[gifHeadSize : len(data)-len(gifEnd)])
	return err
}

// changes returns a frame that is transparent where the picture stayed.
func (f *gifFilm) changes(picture *image.RGBA) *image.Paletted {
	if f.last == nil {
		f.last = make([]uint8, len(picture.Pix))
	}
	frame := image.NewPaletted(picture.Rect, nil)
	for i := range frame.Pix {
		if now := picture.Pix[4*i:]; [4]uint8(now) != [4]uint8(f.last[4*i:]) {
			frame.Pix[i] = 1
			f.colors.add(now)
		}
	}
	frame.Palette = f.colors.extend(color.Palette{color.Transparent})
	for i, changed := range frame.Pix {
		if changed != 0 {
			frame.Pix[i] = f.colors.entry(picture.Pix[4*i:])
		}
	}
	copy(f.last, picture.Pix)
	return frame
}

func (f *gifFilm) Close() error {
	_, err := io.WriteString(f.out, gifEnd)
	return err
}
