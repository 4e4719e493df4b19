package render

import (
	"image"
	"image/draw"
	"math"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/isotick/isotick/view"
)

const (
	smallestText = 5    // pixels; anything less is only noise
	largestText  = 1024 // pixels
	widestHalo   = 16   // pixels
	capHeight    = 0.72 // of the font's size
	// A letter is cached at quarters of a pixel in place, size and halo.
	quarters        = 4
	maxCachedPixels = 16 << 20
)

var typefaces = sync.OnceValue(func() map[bool]*sfnt.Font {
	parse := func(file []byte) *sfnt.Font {
		f, err := sfnt.Parse(file)
		if err != nil {
			panic(err) // the files are part of the program
		}
		return f
	}
	return map[bool]*sfnt.Font{false: parse(gomedium.TTF), true: parse(gobold.TTF)}
})

type letter struct {
	char rune
	bold bool
}

// A glyph is a letter as it is drawn. Its numbers count quarters of a pixel.
type glyph struct {
	letter
	size, shift, halo int
}

// fonts remembers the letters that were drawn.
type fonts struct {
	buffer   sfnt.Buffer
	advances map[letter]float64
	masks    map[glyph]*image.Alpha
	pixels   int // in all masks
}

// advance returns a letter's width at size 1.
func (f *fonts) advance(l letter) float64 {
	width, ok := f.advances[l]
	if !ok {
		if f.advances == nil {
			f.advances = map[letter]float64{}
		}
		const size = 1 << 14
		face := typefaces()[l.bold]
		index, _ := face.GlyphIndex(&f.buffer, l.char) // that of an empty box, if the font lacks it
		advance, _ := face.GlyphAdvance(&f.buffer, index, size, font.HintingNone)
		width = float64(advance) / size
		f.advances[l] = width
	}
	return width
}

// measure returns a text's width at size 1.
func (f *fonts) measure(text string, bold bool) (width float64) {
	for _, char := range text {
		width += f.advance(letter{char, bold})
	}
	return width
}

// Measure returns the width of a text whose size is 1.
func (p *Projector) Measure(text string, bold bool) float64 { return p.fonts.measure(text, bold) }

func (p *Projector) drawText(it *view.Item) {
	screen := p.painter.Size()
	width, size := p.fonts.measure(it.Text, it.Bold), min(it.Size.Y, largestText)
	if it.Size.X > 0 && width*size > it.Size.X {
		size = it.Size.X / width
	}
	if size < smallestText || math.Abs(it.At.Y-screen.Y/2) > screen.Y/2+size {
		return
	}
	size = math.Round(size*quarters) / quarters
	left := it.At.X - width*size*[...]float64{view.AlignCenter: 0.5, view.AlignRight: 1}[it.Align]
	baseline := int(math.Round(it.At.Y + size*capHeight/2))
	write := func(color view.Color, halo float64) {
		g, x := glyph{size: int(size * quarters), halo: int(math.Ceil(halo * quarters))}, left
		for _, char := range it.Text {
			g.letter = letter{char, it.Bold}
			if x > -2*size && x < screen.X+size {
				g.shift = int((x - math.Floor(x)) * quarters)
				p.painter.Stamp(p.glyphMask(g), image.Pt(int(math.Floor(x)), baseline), color)
			}
			x += p.fonts.advance(g.letter) * size
		}
	}
	if it.Stroke != 0 && it.Width > 0 {
		write(it.Stroke, min(it.Width, widestHalo))
	}
	write(it.Fill, 0)
}

// glyphMask returns what a glyph covers, about the start of its baseline.
func (p *Projector) glyphMask(g glyph) *image.Alpha {
	f := &p.fonts
	mask := f.masks[g]
	if mask != nil {
		return mask
	}
	if g.halo == 0 {
		mask = rasterizeGlyph(g)
	} else {
		mask = widen(p.glyphMask(glyph{g.letter, g.size, g.shift, 0}), float64(g.halo)/quarters)
	}
	if f.pixels += len(mask.Pix) + 128; f.masks == nil || f.pixels > maxCachedPixels {
		f.masks, f.pixels = map[glyph]*image.Alpha{}, 0
	}
	f.masks[g] = mask
	return mask
}

func rasterizeGlyph(g glyph) *image.Alpha {
	face, _ := opentype.NewFace(typefaces()[g.bold], &opentype.FaceOptions{Size: float64(g.size) / quarters, DPI: 72}) // it never fails
	area, covered, _, _, _ := face.Glyph(fixed.Point26_6{X: fixed.Int26_6(g.shift * 64 / quarters)}, g.char)
	mask := image.NewAlpha(area)
	if !area.Empty() {
		draw.Draw(mask, area, covered, image.Point{}, draw.Src)
	}
	return mask
}
