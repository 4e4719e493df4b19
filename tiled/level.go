package tiled

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/internal/suggest"
)

// The limits of a level.
const (
	MaxBytes   = 64 << 20 // of all its files together
	MaxSide    = 8192     // cells
	MaxCells   = 1 << 24  // in all layers together
	MaxLayers  = 1024
	MaxObjects = 1 << 16 // with the collision shapes of tiles
	MaxTiles   = 1 << 16 // that the level uses
)

const (
	maxPixels = 1 << 16 // along a side of an image or a tile
	maxLength = 1 << 24 // any coordinate or size, which keeps sums and rotations in range
	maxPoints = 4096    // of an object, and frames of a tile
	maxDepth  = 64      // of elements inside each other
)

// A Level is an orthogonal map. Read it, and do not change it.
type Level struct {
	Width, Height         int // in cells
	TileWidth, TileHeight int // in pixels
	// Left and Top are the column and row that Tiled shows for the cell (0, 0). They are
	// zero unless the map is infinite; such a map is cut to the tiles that it has.
	Left, Top  int
	Class      string
	Properties Properties
	// Layers are in the order of drawing. A group comes before the layers in it.
	Layers []*Layer
	// Tiles are those that the level uses.
	Tiles []*Tile

	Background Color
	// ParallaxOrigin is the camera's centre at which every layer lies in its own place.
	ParallaxOrigin fixed.Vec2
	// Leftward and Upward reverse the order in which tiles are drawn.
	Leftward, Upward bool
}

// A Color is 0xRRGGBBAA, as in a view.
type Color uint32

// A Kind says what a layer holds.
type Kind uint8

// The kinds of layer.
const (
	TileLayer Kind = iota
	ObjectLayer
	ImageLayer
	Group
)

// A Layer is one layer of a level. Its Visible, Tint, Offset and Parallax include
// those of the groups around it.
type Layer struct {
	Name, Class string
	Kind        Kind
	Group       *Layer // that it lies in, if any
	Properties  Properties

	Visible  bool
	Tint     Color      // with the opacity; opaque white changes nothing
	Offset   fixed.Vec2 // of its cells or its image; its objects include it already
	Parallax fixed.Vec2 // as in Tiled: 1 moves with the world, and 0 stays on the screen

	// Objects are those of an object layer, in the order of drawing.
	Objects []*Object
	// Picture is that of an image layer, if it has one.
	Picture          Picture
	RepeatX, RepeatY bool

	level *Level
	cells []cellCode
}

// A Picture is a part of an image file, in pixels.
type Picture struct {
	Image               string // the file's path from the level's folder
	X, Y, Width, Height int
	Keyed               bool // the file has a colour that stands for transparency
}

// A Frame is one step of a tile's animation.
type Frame struct {
	Picture
	Duration time.Duration
}

// A Tile is one tile of a tileset.
type Tile struct {
	Tileset    string
	ID         int // in its tileset
	Class      string
	Properties Properties // over those of its tileset
	Picture    Picture
	Frames     []Frame // if it is animated
	// Collision has the shapes of Tiled's collision editor, from the picture's top left corner.
	Collision []*Object

	offset       fixed.Vec2 // the tileset's, in pixels
	anchor       uint8      // of an object: 0 to 8, from top left to bottom right
	onGrid, fits bool       // it takes the size of a cell, and keeps its proportions in that
}

// A Flip mirrors a tile. It has the bits of a view's Flip.
type Flip uint8

// The flips. The diagonal one comes first.
const (
	FlipX Flip = 1 << iota
	FlipY
	FlipDiagonal
	allFlips = 1<<iota - 1
	flipBits = 3
)

// A Cell is a tile as it was placed. Its Tile is nil if it is empty.
type Cell struct {
	*Tile
	Flip Flip
}

// A cellCode is a flip, below the place of a tile in [Level.Tiles] counted from 1.
type cellCode uint32

func (l *Level) cell(code cellCode) Cell {
	if code>>flipBits == 0 {
		return Cell{}
	}
	return Cell{l.Tiles[code>>flipBits-1], Flip(code & allFlips)}
}

// At returns a cell of a tile layer. Those outside the level, or of other layers, are empty.
func (l *Layer) At(x, y int) Cell {
	if x < 0 || y < 0 || x >= l.level.Width || y >= l.level.Height || l.Kind != TileLayer {
		return Cell{}
	}
	return l.level.cell(l.cells[y*l.level.Width+x])
}

// Path returns the layer's name after those of its groups, as in "castle/walls".
func (l *Layer) Path() string {
	var names []string
	for ; l != nil; l = l.Group {
		names = append(names, l.Name)
	}
	slices.Reverse(names)
	return strings.Join(names, "/")
}

// hasPath does not build the path, since a group's long name would be copied for each layer in it.
func (l *Layer) hasPath(path string) bool {
	if l.Group == nil {
		return path == l.Name
	}
	groups, named := strings.CutSuffix(path, l.Name)
	groups, within := strings.CutSuffix(groups, "/")
	return named && within && l.Group.hasPath(groups)
}

// CellSize returns the size of a cell, which is 1 by 1 if tiles are square.
func (l *Level) CellSize() fixed.Vec2 { return l.Units(l.TileWidth, l.TileHeight) }

// Size returns the level's width and height.
func (l *Level) Size() fixed.Vec2 { return l.Units(l.Width*l.TileWidth, l.Height*l.TileHeight) }

// Units turns pixels into the level's units.
func (l *Level) Units(x, y int) fixed.Vec2 { return l.units(pixels(x, y)) }

func (l *Level) units(pixels fixed.Vec2) fixed.Vec2 {
	return bounded(fixed.Vec2{X: pixels.X.DivInt(int64(l.TileWidth)), Y: pixels.Y.DivInt(int64(l.TileWidth))})
}

// Box returns where a tile is drawn in a cell: its centre, from the cell's top left
// corner, and its size. A tile that is larger than a cell reaches up and to the right.
func (l *Level) Box(c Cell) (center, size fixed.Vec2) {
	room := pixels(c.Picture.Width, c.Picture.Height)
	if c.onGrid {
		room = pixels(l.TileWidth, l.TileHeight)
	}
	size, offset := c.fit(room)
	if c.Flip&FlipDiagonal != 0 {
		room, size = transposed(room), transposed(size)
	}
	center = fixed.Vec2{X: room.X.DivInt(2), Y: fixed.Int(l.TileHeight).Sub(room.Y.DivInt(2))}
	return l.units(center.Add(offset)), l.units(size)
}

// fit returns the size at which a tile is drawn into some room, and its offset at that size.
func (t *Tile) fit(room fixed.Vec2) (size, offset fixed.Vec2) {
	own, size := pixels(t.Picture.Width, t.Picture.Height), room
	if t.fits {
		size = fixed.Vec2{X: room.X.Min(room.Y.SaturatingMulDiv(own.X, own.Y)), Y: room.Y.Min(room.X.SaturatingMulDiv(own.Y, own.X))}
	}
	return size, stretched(t.offset, own, size)
}

// Layer returns the layer with a name or a [Layer.Path]. It is an error if there is not exactly one.
func (l *Level) Layer(name string) (*Layer, error) {
	var byPath, byName []*Layer
	for _, layer := range l.Layers {
		if layer.hasPath(name) {
			byPath = append(byPath, layer)
		} else if layer.Name == name {
			byName = append(byName, layer)
		}
	}
	if byPath == nil {
		byPath = byName
	}
	switch len(byPath) {
	case 0:
		var names []string
		for _, layer := range l.Layers {
			names = append(names, layer.Name)
		}
		return nil, fmt.Errorf("the level has no layer %q; %s", name, suggest.Hint(path.Base(name), names))
	case 1:
		return byPath[0], nil
	}
	return nil, fmt.Errorf("the level has several layers %q, such as %.200q and %.200q; rename one, or name its group too", name, byPath[0].Path(), byPath[1].Path())
}

// Objects returns the objects of a class from all layers, hidden ones included, in the
// order of their IDs. The class "" gives all objects.
func (l *Level) Objects(class string) (objects []*Object) {
	for _, layer := range l.Layers {
		for _, o := range layer.Objects {
			if class == "" || o.Class == class {
				objects = append(objects, o)
			}
		}
	}
	slices.SortStableFunc(objects, func(a, b *Object) int { return cmp.Compare(a.ID, b.ID) })
	return objects
}

// Object returns the object with an ID, as a property refers to it, or nil.
func (l *Level) Object(id int) *Object {
	for _, layer := range l.Layers {
		if i := slices.IndexFunc(layer.Objects, func(o *Object) bool { return o.ID == id }); i >= 0 && id != 0 {
			return layer.Objects[i]
		}
	}
	return nil
}
