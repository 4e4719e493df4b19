package render

import (
	"image"
	"math"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"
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

// index returns the letter's number in its font, which is that of an empty box
// if the font lacks it.
func (f *fonts) index(l letter) (*sfnt.Font, sfnt.GlyphIndex) {
	face := typefaces()[l.bold]
	index, _ := face.GlyphIndex(&f.buffer, l.char)
	return face, index
}

// advance returns a letter's width at size 1.
func (f *fonts) advance(l letter) float64 {
	width, ok := f.advances[l]
	if !ok {
		if f.advances == nil {
			f.advances = map[letter]float64{}
		}
		const size = 1 << 14
		face, index := f.index(l)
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

func (r *Renderer) drawText(it *view.Item) {
	width, size := r.fonts.measure(it.Text, it.Bold), min(it.Size.Y, largestText)
	if it.Size.X > 0 && width*size > it.Size.X {
		size = it.Size.X / width
	}
	if size < smallestText || math.Abs(it.At.Y-float64(r.height)/2) > float64(r.height)/2+size {
		return
	}
	size = math.Round(size*quarters) / quarters
	left := it.At.X - width*size*[...]float64{view.AlignCenter: 0.5, view.AlignRight: 1}[it.Align]
	baseline := int(math.Round(it.At.Y + size*capHeight/2))
	write := func(color view.Color, halo float64) {
		g, x := glyph{size: int(size * quarters), halo: int(math.Ceil(halo * quarters))}, left
		for _, char := range it.Text {
			g.letter = letter{char, it.Bold}
			if x > -2*size && x < float64(r.width)+size {
				g.shift = int((x - math.Floor(x)) * quarters)
				r.stamp(r.glyphMask(g), image.Pt(int(math.Floor(x)), baseline), premultiplied(color))
			}
			x += r.fonts.advance(g.letter) * size
		}
	}
	if it.Stroke != 0 && it.Width > 0 {
		write(it.Stroke, min(it.Width, widestHalo))
	}
	write(it.Fill, 0)
}

// glyphMask returns what a glyph covers, about the start of its baseline.
func (r *Renderer) glyphMask(g glyph) *image.Alpha {
	f := &r.fonts
	mask := f.masks[g]
	if mask != nil {
		return mask
	}
	if g.halo == 0 {
		mask = r.rasterizeGlyph(g)
	} else {
		mask = widen(r.glyphMask(glyph{g.letter, g.size, g.shift, 0}), float64(g.halo)/quarters)
	}
	if f.pixels += len(mask.Pix) + 128; f.masks == nil || f.pixels > maxCachedPixels {
		f.masks, f.pixels = map[glyph]*image.Alpha{}, 0
	}
	f.masks[g] = mask
	return mask
}

func (r *Renderer) rasterizeGlyph(g glyph) *image.Alpha {
	mask := &image.Alpha{}
	face, index := r.fonts.index(g.letter)
	outline, err := face.LoadGlyph(&r.fonts.buffer, index, fixed.Int26_6(g.size*64/quarters), nil)
	if err != nil || len(outline) == 0 {
		return mask
	}
	bounds := outline.Bounds()
	area := image.Rect(bounds.Min.X.Floor(), bounds.Min.Y.Floor(), bounds.Max.X.Ceil()+1, bounds.Max.Y.Ceil())
	at := func(p fixed.Point26_6) (x, y float32) {
		return float32(p.X)/64 + float32(g.shift)/quarters - float32(area.Min.X), float32(p.Y)/64 - float32(area.Min.Y)
	}
	r.raster.Reset(area.Dx(), area.Dy())
	for _, segment := range outline { // TrueType has no cubic curves
		x, y := at(segment.Args[0])
		switch segment.Op {
		case sfnt.SegmentOpMoveTo:
			r.raster.MoveTo(x, y)
		case sfnt.SegmentOpLineTo:
			r.raster.LineTo(x, y)
		case sfnt.SegmentOpQuadTo:
			endX, endY := at(segment.Args[1])
			r.raster.QuadTo(x, y, endX, endY)
		}
	}
	r.rasterize(mask)
	mask.Rect = area
	return mask
}
