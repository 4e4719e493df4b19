// Package scenery shows a level from Tiled in a view: its tile layers, its images, and the
// objects that show a tile or a text. docs/guide/levels.md is the manual.
package scenery

import (
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strings"

	"github.com/isotick/isotick/tiled"
	"github.com/isotick/isotick/view"
)

// A Config says how to show a level.
type Config struct {
	// Files are the view's. Each image of the level is the file among them whose path
	// ends most like the one that the level gives, so a level may lie anywhere.
	Files fs.FS
	// Folder is the level's among Files. It is needed only if two images could be meant,
	// or if Files is nil.
	Folder string
	// Spawned are the classes of objects that the game shows by itself.
	Spawned []string
}

// Scenery is a level, made ready to be shown.
type Scenery struct {
	// Bounds is the level's area, for a camera's Bounds.
	Bounds view.Area

	level      *tiled.Level
	images     images
	animations map[*tiled.Tile]*view.Animation
	tiles      []*view.Tiles
	items      []view.Item
}

// New readies a level. Call it once, in a view's New. It panics if an image is not among
// the files or cannot be drawn, and that becomes the view's error.
func New(level *tiled.Level, config Config) *Scenery {
	s := &Scenery{
		Bounds: view.Area{Max: view.At(level.Size())},
		level:  level, images: newImages(config), animations: map[*tiled.Tile]*view.Animation{},
	}
	for _, layer := range level.Layers {
		switch {
		case !layer.Visible || layer.Tint&0xff == 0:
		case layer.Kind == tiled.TileLayer:
			s.addCells(layer)
		case layer.Picture.Width > 0:
			s.addImage(layer)
		default:
			s.addObjects(layer, config.Spawned)
		}
	}
	return s
}

// Show adds the scenery to a frame, and sets the background if the level has a colour.
func (s *Scenery) Show(f *view.Frame) {
	if s.level.Background != 0 {
		f.Background = view.Color(s.level.Background)
	}
	f.ShowTiles(s.tiles...)
	f.Show(s.items...)
}

// Depth returns the view's layer for one of the level's, by its name or path. An item with
// that Layer lies above it and below the next. All are negative, so an item with none lies
// above the whole level. It panics if the level has no such layer.
func (s *Scenery) Depth(name string) int16 {
	layer, err := s.level.Layer(name)
	if err != nil {
		panic(err)
	}
	return s.depth(layer)
}

func (s *Scenery) depth(layer *tiled.Layer) int16 {
	return int16(slices.Index(s.level.Layers, layer) - len(s.level.Layers))
}

// Sprite returns the item that shows an object's tile as the editor does, so that the game
// can show a spawned object for as long as it exists. It panics if the object has no tile.
func (s *Scenery) Sprite(o *tiled.Object) view.Item {
	if o.Cell.Tile == nil {
		panic(fmt.Errorf("%v of the level shows no tile", o))
	}
	it := s.item(o.Layer, view.At(o.At))
	it.Size, it.Angle, it.Flip = view.At(o.Size), o.Angle.Float64(), view.Flip(o.Cell.Flip)
	it.Key, it.Animation, it.Since = uint32(o.ID), s.animation(o.Cell.Tile), 1
	return it
}

// item returns a sprite at a place in a layer. A view's parallax is zero at the world's origin.
func (s *Scenery) item(layer *tiled.Layer, at view.Point) view.Item {
	parallax, origin := view.XY(1, 1).Sub(view.At(layer.Parallax)), view.At(s.level.ParallaxOrigin)
	it := view.Item{Layer: s.depth(layer), Shape: view.Sprite, At: at.Sub(view.XY(parallax.X*origin.X, parallax.Y*origin.Y)), Parallax: parallax}
	if layer.Tint != 0xffffffff {
		it.Fill = view.Color(layer.Tint)
	}
	return it
}

func (s *Scenery) animation(t *tiled.Tile) *view.Animation {
	if s.animations[t] == nil {
		var cels []view.Cel
		for _, frame := range t.Frames {
			cel := s.images.cel(frame.Picture)
			cel.Duration = frame.Duration
			if frame.Width != t.Picture.Width || frame.Height != t.Picture.Height { // it stands on the same corner
				cel.Size, cel.Offset.Y = view.XY(float64(t.Picture.Width), float64(t.Picture.Height)), float64(t.Picture.Height-frame.Height)
			}
			cels = append(cels, cel)
		}
		if cels == nil {
			cels = append(cels, s.images.cel(t.Picture))
		}
		s.animations[t] = view.NewAnimation(cels...)
	}
	return s.animations[t]
}

// layOut returns a layer of tiles in the place of one of the level's.
func (s *Scenery) layOut(layer *tiled.Layer, width, height int, cell view.Point) *view.Tiles {
	t, it := view.NewTiles(width, height), s.item(layer, view.At(layer.Offset))
	t.Layer, t.Origin, t.Parallax, t.Tint = it.Layer, it.At, it.Parallax, it.Fill
	t.CellSize, t.CellHeight, t.Tileset = cell.X, cell.Y, []view.Tile{{}}
	s.tiles = append(s.tiles, t)
	return t
}

func (s *Scenery) addCells(layer *tiled.Layer) {
	l, size := s.level, view.At(s.level.CellSize())
	t, numbers := s.layOut(layer, l.Width, l.Height, size), map[tiled.Cell]uint16{{}: 0}
	t.Leftward, t.Upward = l.Leftward, l.Upward
	for i := range l.Width * l.Height {
		cell := layer.At(i%l.Width, i/l.Width)
		if _, ok := numbers[cell]; !ok {
			if len(t.Tileset) > math.MaxUint16 {
				panic(fmt.Errorf("layer %.64q has more than %d different tiles and flips", layer.Path(), math.MaxUint16))
			}
			center, extent := l.Box(cell)
			numbers[cell] = uint16(len(t.Tileset))
			t.Tileset = append(t.Tileset, view.Tile{
				Animation: s.animation(cell.Tile), Flip: view.Flip(cell.Flip), Size: view.At(extent), Offset: view.At(center).Sub(size.Scale(0.5)),
			})
		}
		t.Set(i, numbers[cell])
	}
}

func (s *Scenery) addImage(layer *tiled.Layer) {
	t := s.layOut(layer, 1, 1, view.At(s.level.Units(layer.Picture.Width, layer.Picture.Height)))
	t.RepeatX, t.RepeatY = layer.RepeatX, layer.RepeatY
	t.Tileset = append(t.Tileset, view.Tile{Animation: view.NewAnimation(s.images.cel(layer.Picture))})
	t.Set(0, 1)
}

func (s *Scenery) addObjects(layer *tiled.Layer, spawned []string) {
	for _, o := range layer.Objects {
		switch {
		case !o.Visible || slices.Contains(spawned, o.Class):
		case o.Cell.Tile != nil:
			it := s.Sprite(o)
			it.Key = 0 // so that they are drawn in the layer's order
			s.items = append(s.items, it)
		case o.Shape == tiled.Text:
			s.addText(o)
		}
	}
}

// lineHeight is that of a text, in sizes of its font.
const lineHeight = 1.2

func (s *Scenery) addText(o *tiled.Object) {
	label, box := o.Label, view.At(o.Size)
	lines, size := strings.Split(label.Text, "\n"), view.At(s.level.Units(0, label.Pixels)).Y
	top := (box.Y-lineHeight*size*float64(len(lines)))*float64(label.Down)/2 - box.Y/2
	for i, line := range lines {
		it := s.item(o.Layer, view.At(o.At).Add(view.XY(box.X*float64(label.Across-1)/2, top+lineHeight*size*(float64(i)+0.5))))
		it.Shape, it.Text, it.Size, it.Bold = view.Text, line, view.XY(box.X, size), label.Bold
		it.Align = []view.Align{view.AlignLeft, view.AlignCenter, view.AlignRight}[label.Across]
		it.Fill = view.Color(label.Color).Fade(float64(o.Layer.Tint&0xff) / 0xff)
		s.items = append(s.items, it)
	}
}
