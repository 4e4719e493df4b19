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
	allTilesParts = 1<<iota - 1
)

// sentTiles is what an encoder knows that its decoder has of a layer.
type sentTiles struct {
	source         *Tiles
	stamp          uint64
	place          placement
	palette, edges []Color
}

type placement struct {
	layer    int16
	origin   Point
	cellSize float64
}

// writeTiles writes the layers, unless nothing changed.
func (e *Encoder) writeTiles(w *writer, layers []*Tiles) bool {
	start, changed := len(*w), len(layers) != len(e.tiles)
	e.tiles = resized(e.tiles, len(layers))
	w.count(len(layers))
	for i, t := range layers {
		changed = e.writeLayer(w, &e.tiles[i], t) || changed
	}
	if !changed {
		*w = (*w)[:start]
	}
	return changed
}

func (e *Encoder) writeLayer(w *writer, sent *sentTiles, t *Tiles) bool {
	if sent.source != t {
		sent.source, sent.stamp = t, 0
	}
	var known bool
	e.cells, known = t.ChangedSince(sent.stamp, e.cells[:0])
	place := placement{t.Layer, t.Origin, t.CellSize}
	mask := bit(tilesAll, !known) | bit(tilesChanges, len(e.cells) > 0) | bit(tilesPlace, place != sent.place) |
		bit(tilesPalette, !slices.Equal(sent.palette, t.Palette)) | bit(tilesEdges, !slices.Equal(sent.edges, t.Edges))
	w.uint(mask)
	if mask&tilesAll != 0 {
		w.allCells(t)
	}
	if mask&tilesChanges != 0 {
		slices.Sort(e.cells)
		w.changedCells(t, slices.Compact(e.cells))
	}
	if mask&tilesPlace != 0 {
		w.int(int64(t.Layer))
		w.move(Point{}, t.Origin)
		w.step(0, t.CellSize)
	}
	if mask&tilesPalette != 0 {
		sent.palette = w.colors(sent.palette, t.Palette)
	}
	if mask&tilesEdges != 0 {
		sent.edges = w.colors(sent.edges, t.Edges)
	}
	sent.stamp, sent.place = t.Stamp(), place
	return mask != 0
}

func (r *reader) tiles(old []*Tiles) []*Tiles {
	layers := make([]*Tiles, r.count("layers of tiles", maxTileLayers))
	room := maxCells
	for i := range layers {
		t := &Tiles{}
		if i < len(old) {
			t = old[i]
		}
		r.tileLayer(t, room)
		if len(t.cells) == 0 || len(t.cells) > room || t.CellSize <= 0 {
			r.Failf("layer %d of tiles has no size or too many cells", i)
			return nil
		}
		layers[i], room = t, room-len(t.cells)
	}
	return layers
}

func (r *reader) tileLayer(t *Tiles, room int) {
	mask := r.Uint("the parts of a layer", allTilesParts)
	if mask&tilesAll != 0 {
		r.allCells(t, room)
	}
	if mask&tilesChanges != 0 {
		r.changedCells(t)
	}
	if mask&tilesPlace != 0 {
		t.Layer, t.Origin, t.CellSize = r.layer(), r.move(Point{}), r.step(0)
	}
	if mask&tilesPalette != 0 {
		t.Palette = r.colors(t.Palette)
	}
	if mask&tilesEdges != 0 {
		t.Edges = r.colors(t.Edges)
	}
}

// allCells writes runs of equal cells. A cell alone needs no length.
func (w *writer) allCells(t *Tiles) {
	w.count(t.width)
	w.count(t.height)
	for rest := t.cells; len(rest) > 0; {
		run := 1
		for run < len(rest) && rest[run] == rest[0] {
			run++
		}
		w.uint(uint64(rest[0])<<1 | bit(1, run > 1))
		if run > 1 {
			w.count(run - 2)
		}
		rest = rest[run:]
	}
}

func (r *reader) allCells(t *Tiles, room int) {
	width := int(r.Uint("the width of tiles", uint64(room)))
	height := int(r.Uint("the height of tiles", uint64(room/max(width, 1))))
	// The runs are read twice, so that a damaged update allocates nothing.
	start := *r
	r.runs(width*height, func(int, int, uint16) {})
	if r.Err() != nil {
		return
	}
	*r = start
	t.width, t.height, t.cells = width, height, make([]uint16, width*height)
	t.forget()
	r.runs(len(t.cells), func(from, to int, number uint16) {
		for i := from; i < to && number != 0; i++ {
			t.cells[i] = number
		}
	})
}

func (r *reader) runs(cells int, fill func(from, to int, number uint16)) {
	for at := 0; at < cells && r.Err() == nil; {
		head, run := r.Uint("a cell", math.MaxUint16<<1|1), 1
		if head&1 != 0 {
			run = 2 + int(r.Uint("a run of cells", maxCells))
		}
		if run > cells-at {
			r.Failf("a run of %d cells does not fit the layer", run)
			return
		}
		fill(at, at+run, uint16(head>>1))
		at += run
	}
}

// changedCells writes the gaps between sorted indices, and a cell's number
// only if it is not that of the one before.
func (w *writer) changedCells(t *Tiles, indices []int) {
	w.count(len(indices))
	next, number := 0, uint16(0)
	for _, i := range indices {
		w.uint(uint64(i-next)<<1 | bit(1, t.cells[i] != number))
		if t.cells[i] != number {
			number = t.cells[i]
			w.uint(uint64(number))
		}
		next = i + 1
	}
}

func (r *reader) changedCells(t *Tiles) {
	next, number := 0, uint16(0)
	for range r.count("changed cells", len(t.cells)) {
		head := r.Uint("a gap between cells", maxCells<<1)
		if head&1 != 0 {
			number = uint16(r.Uint("a cell", math.MaxUint16))
		}
		if next += int(head >> 1); next >= len(t.cells) {
			r.Failf("cell %d is outside its layer", next)
			return
		}
		t.Set(next, number)
		next++
	}
}

// colors writes the entries of a palette that differ from those sent, and
// returns what has then been sent.
func (w *writer) colors(sent, now []Color) []Color {
	sent = resized(sent, len(now))
	w.count(len(now))
	last := -1
	for i, c := range now {
		if c != sent[i] {
			w.count(i - last)
			w.color(c)
			sent[i], last = c, i
		}
	}
	w.count(0)
	return sent
}

func (r *reader) colors(old []Color) []Color {
	colors := resized(old, int(r.Uint("colours", maxColors)))
	for i := -1; ; {
		gap := int(r.Uint("a gap between colours", uint64(len(colors)-1-i)))
		if gap == 0 {
			return colors
		}
		i += gap
		colors[i] = r.color()
	}
}

// resized cuts a list or extends it with zeros.
func resized[T any](list []T, n int) []T {
	return append(list[:min(len(list), n)], make([]T, max(n-len(list), 0))...)
}
