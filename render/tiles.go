package render

import (
	"math"
	"slices"

	"github.com/isotick/isotick/view"
)

// A tilePicture is a layer of tiles as it appears on the screen. While the
// camera and the colours stay, only the pixels of changed cells are redone.
type tilePicture struct {
	source         *view.Tiles
	stamp          uint64
	lens           lens // from cells to pixels
	palette, edges []view.Color

	pixels        []pixel
	columns, rows []footprint
	changed       []int
}

// A footprint is the cells under one column or row of pixels.
type footprint struct {
	first   int
	weights []uint32 // in 256ths of the pixel
}

func (c *canvas) Tiles(t *view.Tiles, origin view.Point, cellSize float64) {
	if c.layers == len(c.tiles) {
		c.tiles = append(c.tiles, &tilePicture{
			pixels: make([]pixel, c.width*c.height), columns: make([]footprint, c.width), rows: make([]footprint, c.height),
		})
	}
	picture := c.tiles[c.layers]
	c.layers++
	picture.update(t, lens{cellSize, origin})
	for i, p := range picture.pixels {
		if p != 0 {
			c.put(i, p)
		}
	}
}

func (p *tilePicture) update(t *view.Tiles, l lens) {
	known := p.source == t && p.lens == l && slices.Equal(p.palette, t.Palette) && slices.Equal(p.edges, t.Edges)
	if known {
		p.changed, known = t.ChangedSince(p.stamp, p.changed[:0])
	}
	p.stamp = t.Stamp()
	width, height := t.Size()
	if known && worthPatching(len(p.changed), width*height, l.zoom) {
		for _, i := range p.changed {
			p.redoCell(i%width, i/width)
		}
		return
	}
	p.source, p.lens = t, l
	p.palette, p.edges = append(p.palette[:0], t.Palette...), append(p.edges[:0], t.Edges...)
	findFootprints(p.columns, l.origin.X, l.zoom, width)
	findFootprints(p.rows, l.origin.Y, l.zoom, height)
	p.redo(0, len(p.columns), 0, len(p.rows))
}

// worthPatching reports whether redoing some cells reads fewer than redoing all.
// Each takes its neighbours with it, and all else that shares their pixels.
func worthPatching(changed, cells int, cellSize float64) bool {
	across := 3 + max(1/cellSize, 1)
	return float64(changed)*across*across < float64(cells)
}

func findFootprints(all []footprint, origin, cellSize float64, cells int) {
	for i := range all {
		from := (float64(i) - origin) / cellSize
		first, end := span(from, from+1/cellSize, cells)
		upTo := func(cell int) uint32 { return uint32(math.Round(256 * clamp((float64(cell)-from)*cellSize, 0, 1))) }
		all[i] = footprint{first, all[i].weights[:0]}
		for cell := first; cell < end; cell++ {
			all[i].weights = append(all[i].weights, upTo(cell+1)-upTo(cell))
		}
	}
}

// redoCell redoes a cell and its neighbours, whose edges depend on it.
func (p *tilePicture) redoCell(x, y int) {
	low, high := p.lens.project(view.XY(float64(x-1), float64(y-1))), p.lens.project(view.XY(float64(x+2), float64(y+2)))
	left, right := span(low.X, high.X, len(p.columns))
	top, bottom := span(low.Y, high.Y, len(p.rows))
	p.redo(left, right, top, bottom)
}

// redo works out a block of pixels. Inside a large cell, they repeat the one
// above or to the left.
func (p *tilePicture) redo(left, right, top, bottom int) {
	width := len(p.columns)
	for y := top; y < bottom; y++ {
		row := p.pixels[y*width:][:width]
		if y > top && p.rows[y].repeats(&p.rows[y-1]) {
			copy(row[left:right], p.pixels[(y-1)*width+left:])
			continue
		}
		for x := left; x < right; x++ {
			if x > left && p.columns[x].repeats(&p.columns[x-1]) {
				row[x] = row[x-1]
			} else {
				row[x] = p.mean(&p.columns[x], &p.rows[y])
			}
		}
	}
}

func (f *footprint) repeats(before *footprint) bool {
	return f.first == before.first && slices.Equal(f.weights, before.weights)
}

// mean weighs the cells under a pixel by how much of it they cover.
func (p *tilePicture) mean(column, row *footprint) pixel {
	const wideLanes, half = 0xff<<32 | 0xff, 1<<47 | 1<<15
	var even, odd uint64 = half, half
	for y, rowWeight := range row.weights {
		for x, columnWeight := range column.weights {
			if color := p.source.Color(column.first+x, row.first+y); color != 0 {
				c, weight := uint64(premultiplied(color)), uint64(rowWeight*columnWeight)
				c |= c >> 16 << 32
				even, odd = even+c&wideLanes*weight, odd+c>>8&wideLanes*weight
			}
		}
	}
	both := even>>16&wideLanes | odd>>16&wideLanes<<8
	return pixel(both | both>>16)
}
