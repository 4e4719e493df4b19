package render

import (
	"encoding/binary"
	"image"
)

// A texel is a pixel with each channel widened to 16 bits, so that one product
// scales all four. They are in the order red, blue, green, alpha.
type texel uint64

const texelLanes = 0x00ff00ff00ff00ff

func (p pixel) texel() texel { return texel(p&lanes) | texel(p>>8&lanes)<<32 }
func (t texel) pixel() pixel { return pixel(t | t>>24) }

// toward mixes in a share of 256 of another texel.
func (t texel) toward(other, share texel) texel {
	return (t*(256-share) + other*share) >> 8 & texelLanes
}

// tinted multiplies channel by channel.
func (t texel) tinted(tint texel) texel {
	channel := func(mask texel, shift int) texel { return t & mask * (tint>>shift&0xff + 1) }
	return (channel(0xff, 0) | channel(0xff<<16, 16) | channel(0xff<<32, 32) | channel(0xff<<48, 48)) >> 8 & texelLanes
}

// A texture is an image with its edges repeated once all round, so that
// sampling needs no special case for them.
type texture struct {
	width, height int // without the rim
	texels        []texel
}

func newTexture(source *image.RGBA) *texture {
	t := &texture{width: source.Rect.Dx(), height: source.Rect.Dy()}
	t.texels = make([]texel, 0, (t.width+2)*(t.height+2))
	for y := -1; y <= t.height; y++ {
		for x := -1; x <= t.width; x++ {
			at := source.PixOffset(min(max(x, 0), t.width-1), min(max(y, 0), t.height-1))
			t.texels = append(t.texels, pixel(binary.LittleEndian.Uint32(source.Pix[at:])).texel())
		}
	}
	return t
}

// sample interpolates at a place in the image, in 256ths of a texel.
func (t *texture) sample(x, y int) texel {
	x, y = min(max(x, 0), t.width<<8)+128, min(max(y, 0), t.height<<8)+128
	at := y>>8*(t.width+2) + x>>8
	above, below := t.texels[at:at+2], t.texels[at+t.width+2:at+t.width+4]
	share := texel(x & 0xff)
	return above[0].toward(above[1], share).toward(below[0].toward(below[1], share), texel(y&0xff))
}

// nearest is sample without interpolation.
func (t *texture) nearest(x, y int) texel {
	return t.texels[(min(max(y>>8, 0), t.height)+1)*(t.width+2)+min(max(x>>8, 0), t.width)+1]
}
