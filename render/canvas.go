package render

import (
	"encoding/binary"
	"image"
	"math"
	"math/bits"

	"golang.org/x/image/vector"

	"github.com/isotick/isotick/view"
)

// A canvas is the [Painter] of an opaque picture, with room to work out what a shape covers.
type canvas struct {
	picture       *image.RGBA
	width, height int

	raster  vector.Rasterizer
	mask    image.Alpha
	covered []uint8 // by the stroke being drawn, and else zero
	touched []int   // the pixels that it covers
	clipped [2][]view.Point

	tiles  []*tilePicture // of the scene's layers of colours, in order
	layers int            // that have been drawn since it was cleared
}

func newCanvas(width, height int) canvas {
	return canvas{
		picture: image.NewRGBA(image.Rect(0, 0, width, height)),
		width:   width, height: height,
		covered: make([]uint8, width*height),
	}
}

func (c *canvas) Size() view.Point { return view.XY(float64(c.width), float64(c.height)) }

// A pixel is red, green, blue and alpha from the lowest byte up, premultiplied.
type pixel uint32

// lanes picks every other channel, with room above each for a product.
const lanes = 0x00ff00ff

func premultiplied(c view.Color) pixel {
	return pixel(bits.ReverseBytes32(uint32(c | 0xff))).times(uint32(c & 0xff))
}

// times multiplies by a share of 255, two channels at once.
func (p pixel) times(share uint32) pixel {
	even, odd := uint32(p)&lanes*share+0x00800080, uint32(p)>>8&lanes*share+0x00800080
	return pixel((even+even>>8&lanes)>>8&lanes | (odd+odd>>8&lanes)&^lanes)
}

// put lays a colour over the pixel at an index.
func (c *canvas) put(index int, p pixel) {
	at := c.picture.Pix[4*index : 4*index+4]
	if alpha := uint32(p >> 24); alpha != 0xff {
		p += pixel(binary.LittleEndian.Uint32(at)).times(0xff - alpha)
	}
	binary.LittleEndian.PutUint32(at, uint32(p))
}

// cover is put for a colour that covers a share of the pixel.
func (c *canvas) cover(index int, p pixel, share float64) {
	if share >= 1 {
		c.put(index, p)
	} else if share > 0 {
		c.put(index, p.times(uint32(share*255+0.5)))
	}
}

func (c *canvas) Clear(background view.Color) {
	c.layers = 0
	pix := c.picture.Pix
	binary.LittleEndian.PutUint32(pix, uint32(premultiplied(background)|0xff<<24))
	for n := 4; n < len(pix); n *= 2 {
		copy(pix[n:], pix[:n])
	}
}

// Stamp lays a colour through a mask that is moved by an offset.
func (c *canvas) Stamp(mask *image.Alpha, offset image.Point, color view.Color) {
	p := premultiplied(color)
	area := mask.Rect.Add(offset).Intersect(c.picture.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := mask.Pix[mask.PixOffset(area.Min.X-offset.X, y-offset.Y):][:area.Dx()]
		for x, share := range row {
			if share != 0 {
				c.put(y*c.width+area.Min.X+x, p.times(uint32(share)))
			}
		}
	}
}

// span returns the pixels of a row or column that lie between two places.
func span(from, to float64, pixels int) (first, end int) {
	return int(clamp(from, 0, float64(pixels))), int(math.Ceil(clamp(to, 0, float64(pixels))))
}

// around returns the pixels within some reach of a point.
func (c *canvas) around(center, reach view.Point) (area image.Rectangle) {
	area.Min.X, area.Max.X = span(center.X-reach.X, center.X+reach.X, c.width)
	area.Min.Y, area.Max.Y = span(center.Y-reach.Y, center.Y+reach.Y, c.height)
	return area
}

// clamp is quicker than min and max, which must mind NaN.
func clamp(x, low, high float64) float64 {
	if x > high {
		return high
	}
	if x > low {
		return x
	}
	return low
}

// offset returns where the middle of a pixel lies from a point.
func offset(x, y int, from view.Point) view.Point {
	return view.XY(float64(x)+0.5-from.X, float64(y)+0.5-from.Y)
}

// pen returns half the width of a stroke and its colour. One thinner than a
// pixel is drawn fainter instead.
func pen(width float64, color view.Color) (half float64, ink pixel) {
	return max(width, 1) / 2, premultiplied(color.Fade(width))
}
