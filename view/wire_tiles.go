package view

import (
	"math"
	"slices"
)

// The parts of a layer of tiles, as bits of its mask.
const (
	tilesAll = 1 << iota // its size and every cell
	tilesChanges
	tilesPlace
	tilesPalette
	tilesEdges
	tilesTileset
	tilesTiling
	tilesParallax
	allTilesParts = 1<<iota - 1
)

// sentTiles is what an encoder knows that its decoder has of a layer.
type sentTiles struct {
	source         *Tiles
	stamp          uint64
	place          placement
	palette, edges []Color
	tileset        []Tile
	tiling         Tiling
	parallax       Point
}

type placement struct {
	layer    int16
	origin   Point
	cellSize float64
}

func (c *coder) placement(t *Tiles) {
	c.layer(&t.Layer)
	c.move(Point{}, &t.Origin)
	c.step(0, &t.CellSize)
}

// writeTiles writes the layers, unless nothing changed.
func (e *Encoder) writeTiles(w *coder, layers []*Tiles) bool {
	start, changed := len(w.Out), len(layers) != len(e.tiles)
	e.tiles = resized(e.tiles, len(layers))
	w.Out.Count(len(layers))
	for i, t := range layers {
		changed = e.writeLayer(w, &e.tiles[i], t) || changed
	}
	if !changed {
		w.Out = w.Out[:start]
	}
	return changed
}

func (e *Encoder) writeLayer(w *coder, sent *sentTiles, t *Tiles) bool {
	if sent.source != t {
		sent.source, sent.stamp = t, 0
	}
	var known bool
	e.cells, known = t.ChangedSince(sent.stamp, e.cells[:0])
	place := placement{t.Layer, t.Origin, t.CellSize}
	mask := bit(tilesAll, !known) | bit(tilesChanges, len(e.cells) > 0) | bit(tilesPlace, place != sent.place) |
		bit(tilesPalette, !slices.Equal(sent.palette, t.Palette)) | bit(tilesEdges, !slices.Equal(sent.edges, t.Edges)) |
		bit(tilesTileset, !slices.EqualFunc(sent.tileset, t.Tileset, Tile.equal)) | bit(tilesTiling, t.Tiling != sent.tiling) |
		bit(tilesParallax, t.Parallax != sent.parallax)
	w.Out.Uint(mask)
	if mask&tilesAll != 0 {
		w.writeAllCells(t)
	}
	if mask&tilesChanges != 0 {
		slices.Sort(e.cells)
		w.writeChangedCells(t, slices.Compact(e.cells))
	}
	if mask&tilesPlace != 0 {
		w.placement(t)
	}
	if mask&tilesPalette != 0 {
		sent.palette = w.writeColors(sent.palette, t.Palette)
	}
	if mask&tilesEdges != 0 {
		sent.edges = w.writeColors(sent.edges, t.Edges)
	}
	if mask&tilesTileset != 0 {
		sent.tileset = w.writeTileset(t.Tileset)
	}
	w.layout(t, mask)
	sent.stamp, sent.place, sent.tiling, sent.parallax = t.Stamp(), place, t.Tiling, t.Parallax
	return mask != 0
}

func (c *coder) tiles(old []*Tiles) []*Tiles {
	layers := make([]*Tiles, c.In.Count("layers of tiles", maxTileLayers))
	room := maxCells
	for i := range layers {
		t := &Tiles{}
		if i < len(old) {
			t = old[i]
		}
		c.tileLayer(t, room)
		if len(t.cells) == 0 || len(t.cells) > room || t.CellSize <= 0 {
			c.In.Failf("layer %d of tiles has no size or too many cells", i)
			return nil
		}
		layers[i], room = t, room-len(t.cells)
	}
	return layers
}

func (c *coder) tileLayer(t *Tiles, room int) {
	mask := c.In.Uint("the parts of a layer", allTilesParts)
	if mask&tilesAll != 0 {
		c.readAllCells(t, room)
	}
	if mask&tilesChanges != 0 {
		c.readChangedCells(t)
	}
	if mask&tilesPlace != 0 {
		c.placement(t)
	}
	if mask&tilesPalette != 0 {
		t.Palette = c.readColors(t.Palette)
	}
	if mask&tilesEdges != 0 {
		t.Edges = c.readColors(t.Edges)
	}
	if mask&tilesTileset != 0 {
		c.tileset(&t.Tileset)
	}
	c.layout(t, mask)
}

func (c *coder) layout(t *Tiles, mask uint64) {
	if mask&tilesTiling != 0 {
		c.tiling(&t.Tiling)
	}
	if mask&tilesParallax != 0 {
		c.parallax(&t.Parallax)
	}
}

// writeAllCells writes runs of equal cells. A cell alone needs no length.
func (c *coder) writeAllCells(t *Tiles) {
	c.Out.Count(t.width)
	c.Out.Count(t.height)
	for rest := t.cells; len(rest) > 0; {
		run := 1
		for run < len(rest) && rest[run] == rest[0] {
			run++
		}
		c.Out.Uint(uint64(rest[0])<<1 | bit(1, run > 1))
		if run > 1 {
			c.Out.Count(run - 2)
		}
		rest = rest[run:]
	}
}

func (c *coder) readAllCells(t *Tiles, room int) {
	width := int(c.In.Uint("the width of tiles", uint64(room)))
	height := int(c.In.Uint("the height of tiles", uint64(room/max(width, 1))))
	// The runs are read twice, so that a damaged update allocates nothing.
	start := *c
	c.runs(width*height, func(int, int, uint16) {})
	if c.In.Err() != nil {
		return
	}
	*c = start
	t.width, t.height, t.cells = width, height, make([]uint16, width*height)
	t.forget()
	c.runs(len(t.cells), func(from, to int, number uint16) {
		for i := from; i < to && number != 0; i++ {
			t.cells[i] = number
		}
	})
}

func (c *coder) runs(cells int, fill func(from, to int, number uint16)) {
	for at := 0; at < cells && c.In.Err() == nil; {
		head, run := c.In.Uint("a cell", math.MaxUint16<<1|1), 1
		if head&1 != 0 {
			run = 2 + int(c.In.Uint("a run of cells", maxCells))
		}
		if run > cells-at {
			c.In.Failf("a run of %d cells does not fit the layer", run)
			return
		}
		fill(at, at+run, uint16(head>>1))
		at += run
	}
}

// writeChangedCells writes the gaps between sorted indices, and a cell's number
// only if it is not that of the one before.
func (c *coder) writeChangedCells(t *Tiles, indices []int) {
	c.Out.Count(len(indices))
	next, number := 0, uint16(0)
	for _, i := range indices {
		c.Out.Uint(uint64(i-next)<<1 | bit(1, t.cells[i] != number))
		if t.cells[i] != number {
			number = t.cells[i]
			c.Out.Uint(uint64(number))
		}
		next = i + 1
	}
}

func (c *coder) readChangedCells(t *Tiles) {
	next, number := 0, uint16(0)
	for n := c.In.Count("changed cells", len(t.cells)); n > 0 && c.In.Err() == nil; n-- {
		head := c.In.Uint("a gap between cells", maxCells<<1)
		if head&1 != 0 {
			number = uint16(c.In.Uint("a cell", math.MaxUint16))
		}
		if next += int(head >> 1); next >= len(t.cells) {
			c.In.Failf("cell %d is outside its layer", next)
			return
		}
		t.Set(next, number)
		next++
	}
}

// writeColors writes the entries of a palette that differ from those sent, and
// returns what has then been sent.
func (c *coder) writeColors(sent, now []Color) []Color {
	sent = resized(sent, len(now))
	c.Out.Count(len(now))
	last := -1
	for i, color := range now {
		if color != sent[i] {
			c.Out.Count(i - last)
			c.color(&color)
			sent[i], last = color, i
		}
	}
	c.Out.Count(0)
	return sent
}

func (c *coder) readColors(old []Color) []Color {
	colors := resized(old, int(c.In.Uint("colours", maxColors)))
	for i := -1; ; {
		gap := int(c.In.Uint("a gap between colours", uint64(len(colors)-1-i)))
		if gap == 0 {
			return colors
		}
		i += gap
		c.color(&colors[i])
	}
}

// resized cuts a list or extends it with zeros.
func resized[T any](list []T, n int) []T {
	return append(list[:min(len(list), n)], make([]T, max(n-len(list), 0))...)
}
