//go:build !js

package gpu

import (
	"image"
	"image/draw"

	"github.com/hajimehoshi/ebiten/v2"
)

const (
	pageSide = 2048
	// rim is how often a picture's edges are repeated, so that its neighbours do not bleed into it.
	rim = 2
	// maxTexels is when the atlas starts afresh, since zooming makes letters of ever new sizes.
	maxTexels = 16 * pageSide * pageSide
)

// An atlas keeps many pictures in few images, in rows.
type atlas struct {
	places map[image.Image]place
	pages  []*ebiten.Image
	texels int

	open   *ebiten.Image // the page that is being filled
	next   image.Point   // in its last row
	bottom int           // of that row
}

type place struct {
	page *ebiten.Image
	area image.Rectangle
}

// newImage returns an image that is a texture of its own, so that its pixels lie where they are put.
func newImage(size image.Point) *ebiten.Image {
	return ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
}

// find returns the place of a picture that never changes. A mask becomes white.
func (a *atlas) find(picture image.Image) place {
	found, ok := a.places[picture]
	if ok {
		return found
	}
	pixels := withRim(picture)
	found = a.allocate(pixels.Rect.Size())
	found.page.SubImage(found.area).(*ebiten.Image).WritePixels(pixels.Pix)
	if found.area = found.area.Inset(rim); a.places == nil {
		a.places = map[image.Image]place{}
	}
	a.places[picture] = found
	return found
}

func withRim(picture image.Image) *image.RGBA {
	inner := picture.Bounds()
	pixels := image.NewRGBA(inner.Inset(-rim))
	draw.Draw(pixels, inner, picture, inner.Min, draw.Src)
	for y := pixels.Rect.Min.Y; y < pixels.Rect.Max.Y; y++ {
		for x := pixels.Rect.Min.X; x < pixels.Rect.Max.X; x++ {
			if image.Pt(x, y).In(inner) {
				x = inner.Max.X - 1
			} else {
				pixels.SetRGBA(x, y, pixels.RGBAAt(min(max(x, inner.Min.X), inner.Max.X-1), min(max(y, inner.Min.Y), inner.Max.Y-1)))
			}
		}
	}
	return pixels
}

func (a *atlas) allocate(size image.Point) place {
	if max(size.X, size.Y) > pageSide/4 {
		return place{a.addPage(size), image.Rectangle{Max: size}}
	}
	if a.next.X+size.X > pageSide {
		a.next = image.Pt(0, a.bottom)
	}
	if a.open == nil || a.next.Y+size.Y > pageSide {
		a.open, a.next, a.bottom = a.addPage(image.Pt(pageSide, pageSide)), image.Point{}, 0
	}
	area := image.Rectangle{a.next, a.next.Add(size)}
	a.next.X, a.bottom = area.Max.X, max(a.bottom, area.Max.Y)
	return place{a.open, area}
}

func (a *atlas) addPage(size image.Point) *ebiten.Image {
	page := newImage(size)
	a.pages, a.texels = append(a.pages, page), a.texels+min(size.X*size.Y, pageSide*pageSide) // one large backdrop must not fill it
	return page
}

// trim empties an atlas that has grown too large. Call it between frames.
func (a *atlas) trim() {
	if a.texels > maxTexels {
		for _, page := range a.pages {
			page.Deallocate()
		}
		*a = atlas{}
	}
}
