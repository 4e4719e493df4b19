package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"

	"github.com/isotick/isotick/internal/chunk"
)

// A patch is a chunk of an infinite map's layer, or all of a finite one's.
type patch struct {
	x, y, width int
	gids        []uint32
}

func (r *reader) readChunks(layer *node) (patches []patch) {
	data := layer.child("data")
	for n := range data.each("chunk") {
		patches = append(patches, r.readPatch(layer, n, n.text))
	}
	if data != nil && patches == nil && strings.TrimSpace(data.text) != "" {
		patches = append(patches, r.readPatch(layer, layer, data.text))
	}
	return patches
}

func (r *reader) readPatch(layer, n *node, text string) (p patch) {
	if n != layer {
		p.x, p.y = n.whole("x", 0, -maxLength, maxLength), n.whole("y", 0, -maxLength, maxLength)
	}
	p.width = n.whole("width", 0, 1, MaxSide)
	cells, data := p.width*n.whole("height", 0, 1, MaxSide), layer.child("data")
	if !r.count(&r.cells, int64(cells), MaxCells, "cells") {
		return p
	}
	var err error
	if data.choice("encoding", "csv", "base64") == 0 {
		p.gids, err = parseCSV(text, cells)
	} else {
		p.gids, err = parseBase64(text, data.trimmed("compression"), cells)
	}
	if err != nil {
		layer.failf("its cells: %v", err)
	}
	return p
}

func parseCSV(text string, cells int) ([]uint32, error) {
	text = strings.TrimSuffix(strings.TrimSpace(text), ",")
	if n := strings.Count(text, ",") + 1; n != cells {
		return nil, fmt.Errorf("there are %d, but its size needs %d", n, cells)
	}
	gids := make([]uint32, 0, cells)
	for field := range strings.SplitSeq(text, ",") {
		gid, err := parseGID(field)
		if err != nil {
			return nil, err
		}
		gids = append(gids, gid)
	}
	return gids, nil
}

func parseGID(text string) (uint32, error) {
	text = strings.TrimSpace(text)
	gid, err := strconv.ParseUint(strings.TrimSuffix(text, ".0"), 10, 32)
	if err != nil {
		return 0, fmt.Errorf("%.20q is not the number of a tile", text)
	}
	return uint32(gid), nil
}

func parseBase64(text, compression string, cells int) ([]uint32, error) {
	data, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
	if err == nil {
		data, err = decompress(data, compression, 4*cells)
	}
	if err != nil {
		return nil, err
	}
	if len(data) != 4*cells {
		return nil, fmt.Errorf("they are not the %d that its size needs", cells)
	}
	gids := make([]uint32, cells)
	for i := range gids {
		gids[i] = binary.LittleEndian.Uint32(data[4*i:])
	}
	return gids, nil
}

func decompress(data []byte, compression string, size int) (_ []byte, err error) {
	var stream io.Reader
	switch compression {
	case "":
		return data, nil
	case "zstd":
		return chunk.Decompress(data, size) //isotick:allow with a concurrency of 1, the decoder starts no goroutine
	case "zlib":
		stream, err = zlib.NewReader(bytes.NewReader(data))
	case "gzip":
		stream, err = gzip.NewReader(bytes.NewReader(data))
	default:
		err = fmt.Errorf("the compression %.20q is not supported, only zlib, gzip, zstd", compression)
	}
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(stream, int64(size)+1))
}

type spot struct{ x, y int }

// tiles yields the cells that are not empty, with Tiled's columns and rows.
func (l *placedLayer) tiles() iter.Seq2[spot, uint32] {
	return func(yield func(spot, uint32) bool) {
		for _, p := range l.chunks {
			for i, gid := range p.gids {
				if gid&maxID != 0 && !yield(spot{p.x + i%p.width, p.y + i/p.width}, gid) {
					return
				}
			}
		}
	}
}

// cutToTiles gives an infinite map the least size that holds its tiles. One without any
// keeps the size that it was made with.
func (r *reader) cutToTiles(n *node) {
	l, low, high := r.level, spot{maxID, maxID}, spot{-maxID, -maxID}
	for _, layer := range r.placed {
		for at := range layer.tiles() {
			low, high = spot{min(low.x, at.x), min(low.y, at.y)}, spot{max(high.x, at.x+1), max(high.y, at.y+1)}
		}
	}
	if low.x > high.x {
		low, high = spot{}, spot{n.whole("width", 1, 1, MaxSide), n.whole("height", 1, 1, MaxSide)}
	}
	l.Left, l.Top, l.Width, l.Height = low.x, low.y, high.x-low.x, high.y-low.y
	if max(l.Width, l.Height) > MaxSide {
		n.failf("its tiles are spread over %d by %d cells, and the limit is %d each way", l.Width, l.Height, MaxSide)
	}
	if max(low.x, -low.x) > maxLength/l.TileWidth || max(low.y, -low.y) > maxLength/l.TileHeight {
		n.failf("its tiles are more than %d pixels from the origin", maxLength)
	}
}

func (r *reader) fillCells(l *placedLayer) {
	level, layers := r.level, int64(0)
	for _, other := range level.Layers {
		if other.Kind == TileLayer {
			layers++
		}
	}
	if !r.count(new(int64), layers*int64(level.Width*level.Height), MaxCells, "cells") {
		return
	}
	l.cells = make([]cellCode, level.Width*level.Height)
	for at, gid := range l.tiles() {
		if x, y := at.x-level.Left, at.y-level.Top; x >= 0 && y >= 0 && x < level.Width && y < level.Height {
			l.cells[y*level.Width+x] = cellCode(gid)
		}
	}
	// Tiles get their codes row by row, so that the size of the chunks leaves no trace.
	for i, gid := range l.cells {
		code, err := r.code(r.ranges, uint32(gid))
		if l.cells[i] = code; err != nil {
			l.node.failf("the cell %d, %d: %v", level.Left+i%level.Width, level.Top+i/level.Width, err)
		}
		if r.err != nil {
			return
		}
	}
}
