package tiled

import (
	"cmp"
	"fmt"
	"image/png"
	"slices"
	"time"

	"github.com/isotick/isotick/fixed"
)

// A gidRange is the global tile IDs that a map or a template gives to a tileset.
type gidRange struct {
	first     int
	reference *node
	*tileset  // once a tile of it is used, so that an unused file may be missing
}

func readRanges(parent *node) (ranges []gidRange) {
	for n := range parent.each("tileset") {
		ranges = append(ranges, gidRange{first: n.whole("firstgid", 0, 1, maxID), reference: n})
	}
	slices.SortStableFunc(ranges, func(a, b gidRange) int { return cmp.Compare(a.first, b.first) })
	return ranges
}

type tileset struct {
	*node
	tiles         map[int]*node
	sheet         Picture // unless it is a collection of images
	columns, rows int
	// In pixels.
	width, height, margin, spacing int
}

type tileKey struct {
	set *tileset
	id  int
}

// code returns the cell for a global ID with its flips, and adds its tile to the level.
func (r *reader) code(ranges []gidRange, gid uint32) (cellCode, error) {
	id, flip := int(gid&maxID), cellCode(gid>>31|gid>>29&2|gid>>27&4)
	if id == 0 {
		return 0, nil
	}
	i, _ := slices.BinarySearchFunc(ranges, id+1, func(g gidRange, id int) int { return cmp.Compare(g.first, id) })
	if i == 0 {
		return 0, fmt.Errorf("no tileset has the tile %d", id)
	}
	owner := &ranges[i-1]
	if owner.tileset == nil {
		if owner.tileset = r.tileset(owner.reference); r.err != nil {
			return 0, r.err
		}
	}
	key := tileKey{owner.tileset, id - owner.first}
	if _, ok := r.tileCodes[key]; !ok {
		if len(r.level.Tiles) == MaxTiles {
			return 0, fmt.Errorf("the level uses more than %d different tiles", MaxTiles)
		}
		tile, err := r.readTile(key.set, key.id)
		if err != nil {
			return 0, err
		}
		r.level.Tiles = append(r.level.Tiles, tile)
		r.tileCodes[key] = cellCode(len(r.level.Tiles) << flipBits)
	}
	return r.tileCodes[key] | flip, nil
}

func (r *reader) tileset(n *node) *tileset {
	if n.get("source") != "" {
		n = n.external("source", "tileset")
	}
	if n == nil || r.tilesets[n] != nil {
		return r.tilesets[n]
	}
	set := &tileset{node: n, tiles: map[int]*node{}}
	for tile := range n.each("tile") {
		set.tiles[tile.whole("id", -1, 0, maxID)] = tile
	}
	if image := n.child("image"); image != nil {
		set.sheet = readImage(image)
		set.width, set.height = n.whole("tilewidth", 0, 1, maxPixels), n.whole("tileheight", 0, 1, maxPixels)
		set.margin, set.spacing = n.whole("margin", 0, 0, maxPixels), n.whole("spacing", 0, 0, maxPixels)
		set.columns = max(set.sheet.Width-set.margin+set.spacing, 0) / (set.width + set.spacing)
		set.rows = max(set.sheet.Height-set.margin+set.spacing, 0) / (set.height + set.spacing)
	}
	r.tilesets[n] = set
	return set
}

// readImage returns a whole image. It opens the file only if Tiled did not note its size.
func readImage(n *node) Picture {
	p := Picture{Image: n.file.resolve(n.kept("source")), Keyed: n.get("trans") != ""}
	if p.Image == "" {
		n.failf("images that are embedded in the file are not supported; save it as a PNG file")
	}
	if p.Width, p.Height = n.whole("width", 0, 0, maxPixels), n.whole("height", 0, 0, maxPixels); p.Width > 0 && p.Height > 0 {
		return p
	}
	p.Width, p.Height = 1, 1
	n.file.work(maxWork / MaxTiles)
	opened, err := n.file.open(p.Image)
	if err != nil {
		n.failf("it has no size, and its file %.200q cannot give one: %v", p.Image, err)
		return p
	}
	defer func() { _ = opened.Close() }()
	config, err := png.DecodeConfig(opened)
	if err != nil || max(config.Width, config.Height) > maxPixels {
		n.failf("it has no size, and its file %.200q is no PNG of up to %d pixels each way", p.Image, maxPixels)
		return p
	}
	p.Width, p.Height = config.Width, config.Height
	return p
}

func (s *tileset) picture(id int) (Picture, error) {
	if tile := s.tiles[id]; tile.child("image") != nil {
		p := readImage(tile.child("image"))
		p.X, p.Y = tile.whole("x", 0, 0, maxPixels), tile.whole("y", 0, 0, maxPixels)
		p.Width, p.Height = tile.whole("width", p.Width, 1, maxPixels), tile.whole("height", p.Height, 1, maxPixels)
		return p, nil
	}
	if s.columns == 0 || id/s.columns >= s.rows {
		return Picture{}, fmt.Errorf("the tileset %.64q has no tile %d", s.get("name"), id)
	}
	s.file.spend(len(s.sheet.Image))
	x, y := s.margin+id%s.columns*(s.width+s.spacing), s.margin+id/s.columns*(s.height+s.spacing)
	return Picture{s.sheet.Image, x, y, s.width, s.height, s.sheet.Keyed}, nil
}

var anchors = []string{"unspecified", "topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"}

const bottomLeft = 6

func (r *reader) readTile(s *tileset, id int) (_ *Tile, err error) {
	n := s.tiles[id]
	t := &Tile{
		Tileset: s.kept("name"), ID: id, Class: n.class(), Properties: readProperties(s.node, n),
		offset: s.child("tileoffset").vector("x", "y", 0),
		anchor: uint8(cmp.Or(s.choice("objectalignment", anchors...), 1+bottomLeft) - 1),
		onGrid: s.choice("tilerendersize", "tile", "grid") == 1,
		fits:   s.choice("fillmode", "stretch", "preserve-aspect-fit") == 1,
	}
	if t.Picture, err = s.picture(id); err != nil {
		return nil, err
	}
	for frame := range n.child("animation").each("frame") {
		picture, err := s.picture(frame.whole("tileid", -1, 0, maxID))
		if err != nil {
			frame.failf("%v", err)
		} else if len(t.Frames) == maxPoints {
			n.failf("it has more than %d frames", maxPoints)
		}
		r.spend(nodeCost)
		t.Frames = append(t.Frames, Frame{picture, time.Duration(frame.whole("duration", 0, 0, maxID)) * time.Millisecond})
	}
	for object := range n.child("objectgroup").each("object") {
		t.Collision = append(t.Collision, r.readObject(withTemplate(object), Cell{}, fixed.Vec2{}))
	}
	return t, nil
}
