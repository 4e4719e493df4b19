//go:build !js

package gpu

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/isotick/isotick/view"
)

const (
	// A layer is cut into chunks, since a texture's size is limited. Each also has some
	// of its neighbours' cells, for the pixels on the border.
	chunkSide, apron = 1024, 8
	// blockSide is that of the squares in which changed cells are sent to the GPU.
	blockSide = 32
)

// A layer is the colours of some tiles, with a texel for each cell.
type layer struct {
	tiles          *view.Tiles
	palette, edges []view.Color
	stamp          uint64
	chunks         []chunk
	used           bool // in this frame

	changed []int
	stale   map[image.Point]bool // blocks
	pixels  []byte
}

type chunk struct {
	own, held image.Rectangle // cells
	image     *ebiten.Image
}

func newLayer(tiles *view.Tiles) *layer {
	l := &layer{tiles: tiles, stale: map[image.Point]bool{}}
	all := image.Rectangle{Max: image.Pt(tiles.Size())}
	for y := 0; y < all.Max.Y; y += chunkSide {
		for x := 0; x < all.Max.X; x += chunkSide {
			own := image.Rect(x, y, x+chunkSide, y+chunkSide).Intersect(all)
			held := own.Inset(-apron).Intersect(all)
			l.chunks = append(l.chunks, chunk{own, held, newImage(held.Size())})
		}
	}
	return l
}

func (l *layer) free() {
	for _, c := range l.chunks {
		c.image.Deallocate()
	}
}

// update sends the cells that have changed, and their neighbours, whose edges depend on them.
func (l *layer) update() {
	t, known := l.tiles, false
	l.changed, known = t.ChangedSince(l.stamp, l.changed[:0])
	width, height := t.Size()
	if l.stamp = t.Stamp(); !known || !slices.Equal(l.palette, t.Palette) || !slices.Equal(l.edges, t.Edges) {
		l.palette, l.edges = append(l.palette[:0], t.Palette...), append(l.edges[:0], t.Edges...)
		l.send(image.Rect(0, 0, width, height))
		return
	}
	for _, i := range l.changed {
		for _, way := range [...]image.Point{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
			l.stale[image.Pt(i%width, i/width).Add(way).Div(blockSide)] = true
		}
	}
	for block := range l.stale {
		l.send(image.Rectangle{block.Mul(blockSide), block.Add(image.Pt(1, 1)).Mul(blockSide)})
	}
	clear(l.stale)
}

func (l *layer) send(cells image.Rectangle) {
	for _, c := range l.chunks {
		part := cells.Intersect(c.held)
		if part.Empty() {
			continue
		}
		l.pixels = l.pixels[:0]
		for y := part.Min.Y; y < part.Max.Y; y++ {
			for x := part.Min.X; x < part.Max.X; x++ {
				color := premultiplied(l.tiles.Color(x, y))
				l.pixels = append(l.pixels, color.R, color.G, color.B, color.A)
			}
		}
		c.image.SubImage(part.Sub(c.held.Min)).(*ebiten.Image).WritePixels(l.pixels)
	}
}

// Tiles draws a layer of colours.
func (p *Painter) Tiles(tiles *view.Tiles, origin view.Point, cellSize float64) {
	l := p.layers[tiles]
	if l == nil {
		l = newLayer(tiles)
		p.layers[tiles] = l
	}
	p.flush()
	l.update()
	l.used = true
	for _, c := range l.chunks {
		// At the layer's border, a pixel that is only partly covered is drawn too.
		outward := func(own, held int) float64 {
			if own == held {
				return 1
			}
			return 0
		}
		area := view.Area{
			Min: origin.Add(point(c.own.Min).Scale(cellSize)).Sub(view.XY(outward(c.own.Min.X, c.held.Min.X), outward(c.own.Min.Y, c.held.Min.Y))),
			Max: origin.Add(point(c.own.Max).Scale(cellSize)).Add(view.XY(outward(c.own.Max.X, c.held.Max.X), outward(c.own.Max.Y, c.held.Max.Y))),
		}
		p.use(c.image)
		p.upright(area, &brush{custom: [4]float64{1 / cellSize}}, func(at view.Point) view.Point {
			return at.Sub(origin).Scale(1 / cellSize).Sub(point(c.held.Min))
		})
		p.draw(p.target, p.cells, ebiten.BlendSourceOver)
	}
}
