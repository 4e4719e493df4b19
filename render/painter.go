package render

import (
	"image"

	"github.com/isotick/isotick/view"
)

// A Painter puts shapes on a picture. A [Renderer] has one that needs no display, and
// the desktop window has one that uses the GPU. All numbers count the picture's pixels,
// and a painter must keep no item or points.
type Painter interface {
	Size() view.Point
	Clear(background view.Color)
	// Box draws a rectangle with round corners, of which a circle is one.
	Box(*view.Item)
	Glow(*view.Item)
	// Fill fills a polygon.
	Fill(points []view.Point, color view.Color)
	// Stroke draws a line with round ends, and paints no pixel twice.
	Stroke(points []view.Point, closed bool, width float64, color view.Color)
	// Sprite stretches an image to the item's size, and tints it with its Fill.
	Sprite(it *view.Item, image *Image, sharp bool)
	// Stamp lays a colour through a mask that is moved by an offset. Masks never
	// change, and the same letter comes with the same mask.
	Stamp(mask *image.Alpha, offset image.Point, color view.Color)
	// Tiles draws a layer of colours. Each pixel is the mean of the cells under it.
	Tiles(layer *view.Tiles, origin view.Point, cellSize float64)
}

// An Image is a sprite's picture: cut from its sheet, flipped, and no more than twice
// as large as it is drawn. It never changes, and comes again for the same sprite.
type Image struct {
	*image.RGBA
	texture *texture // made when a Renderer first draws it
}
