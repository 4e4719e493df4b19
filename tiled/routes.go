package tiled

import (
	"errors"
	"fmt"
	"slices"

	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/pathfind"
)

// Routes returns a grid for pathfinding, with the level's [Level.Weights].
func (l *Level) Routes(property string) (*pathfind.Grid, error) {
	weights, err := l.Weights(property)
	if err != nil {
		return nil, err
	}
	grid, err := pathfind.NewGrid(l.Width, l.Height)
	if err != nil {
		return nil, err
	}
	for i, weight := range weights {
		grid.Set(pathfind.Point{X: int32(i % l.Width), Y: int32(i / l.Width)}, weight)
	}
	return grid, nil
}

// Weights returns the cost of entering each cell, row by row, from a property with whole
// numbers: 0 blocks a cell, and the others go up to 255. A cell has 1 unless something on it
// has the property, and then the topmost such thing counts, so a bridge can lie over water.
//
// A tile or an object that lacks the property has that of its layer or group. An object
// covers the cells whose centres lie inside it, or a point the cell that it is in. It does
// not matter what is hidden.
func (l *Level) Weights(property string) ([]uint8, error) {
	p := painter{level: l, property: property, weights: slices.Repeat([]uint8{1}, l.Width*l.Height)}
	for _, layer := range l.Layers {
		if err := p.paintLayer(layer); err != nil {
			return nil, fmt.Errorf("layer %.64q: %w", layer.Path(), err)
		}
	}
	return p.weights, nil
}

// A painter lays weights over each other.
type painter struct {
	level    *Level
	property string
	weights  []uint8
	work     int
}

const (
	noWeight = -1
	maxPaint = 1 << 28 // cells and edges that objects may take together
)

func (p *painter) weight(properties Properties, otherwise int) (int, error) {
	key, ok := properties.find(p.property)
	if !ok {
		return otherwise, nil
	}
	n, ok := plain.WholeNumber(properties[key])
	if !ok || n.Sign() < 0 || n.BitLen() > 8 {
		return 0, fmt.Errorf("property %.64q is %.40q, and must be a whole number from 0, which blocks, to 255", key, properties[key])
	}
	return int(n.Int64()), nil
}

func (p *painter) paintLayer(l *Layer) (err error) {
	usual := noWeight
	for group := l; group != nil && usual == noWeight; group = group.Group {
		if usual, err = p.weight(group.Properties, noWeight); err != nil {
			return err
		}
	}
	for _, o := range l.Objects {
		weight, err := p.weight(o.Properties, usual)
		if err != nil {
			return fmt.Errorf("%v: %w", o, err)
		}
		if weight != noWeight && !p.paintObject(o, uint8(weight)) {
			return errors.New("its objects cover too many cells, too many times")
		}
	}
	return p.paintCells(l, usual)
}

func (p *painter) paintCells(l *Layer, usual int) error {
	weights, shift := map[cellCode]int{0: noWeight}, p.inCells(l.Offset)
	for i, code := range l.cells {
		weight, known := weights[code]
		if tile := p.level.cell(code).Tile; !known && tile != nil {
			var err error
			if weight, err = p.weight(tile.Properties, usual); err != nil {
				return fmt.Errorf("tile %d of %.64q: %w", tile.ID, tile.Tileset, err)
			}
			weights[code] = weight
		}
		if x := int64(i%p.level.Width) + shift.X.Round(); weight != noWeight && code > allFlips {
			p.paintRow(x, x+1, int64(i/p.level.Width)+shift.Y.Round(), uint8(weight))
		}
	}
	return nil
}

func (p *painter) inCells(at fixed.Vec2) fixed.Vec2 {
	return snapped(stretched(at, p.level.CellSize(), pixels(1, 1)))
}

func (p *painter) paintRow(from, to, y int64, weight uint8) {
	for x := max(from, 0); x < min(to, int64(p.level.Width)) && y >= 0 && y < int64(p.level.Height); x++ {
		p.weights[y*int64(p.level.Width)+x] = weight
	}
}

// paintObject fills an outline row by row. It returns false if that is too much work.
func (p *painter) paintObject(o *Object, weight uint8) bool {
	outline, top, bottom := o.Outline(), int64(p.level.Height), int64(0)
	for i := range outline {
		outline[i] = p.inCells(outline[i])
		top, bottom = min(top, outline[i].Y.Floor()), max(bottom, outline[i].Y.Ceil())
	}
	if o.Shape == Point {
		p.paintRow(outline[0].X.Floor(), outline[0].X.Floor()+1, outline[0].Y.Floor(), weight)
	}
	if o.Shape == Polyline || o.Shape == Text {
		return true
	}
	middle := fixed.Ratio(1, 2)
	for y := max(top, 0); y < min(bottom, int64(p.level.Height)) && p.work <= maxPaint; y++ {
		var crossings []int64 // the first column after each
		line := fixed.Int(y).Add(middle)
		for i, a := range outline {
			if b := outline[(i+1)%len(outline)]; line.Less(a.Y) != line.Less(b.Y) {
				crossings = append(crossings, a.X.Add(b.X.Sub(a.X).MulDiv(line.Sub(a.Y), b.Y.Sub(a.Y))).Sub(middle).Ceil())
			}
		}
		slices.Sort(crossings)
		for pair := range slices.Chunk(crossings, 2) {
			p.paintRow(pair[0], pair[1], y, weight)
			p.work += int(min(pair[1]-pair[0], MaxSide))
		}
		p.work += len(outline)
	}
	return p.work <= maxPaint
}
