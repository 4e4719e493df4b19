package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/isotick/isotick/fixed"
)

// A small file may use a large template or tileset many times over, so the reader counts
// the bytes that it keeps and the steps that it takes.
const (
	maxMemory = 256 << 20
	maxWork   = 1 << 30
	maxFiles  = 1024
	maxID     = 1<<28 - 1 // of a tile or an object
)

// A reader makes a level of its files.
type reader struct {
	files  fs.FS
	folder string // the level's
	err    error

	bytes, memory, steps, cells, objects int64

	level     *Level
	opened    map[string]*node // by path
	tilesets  map[*node]*tileset
	classes   map[string]*node // the project's, by name
	ranges    []gidRange       // the map's
	placed    []placedLayer
	tileCodes map[tileKey]cellCode
}

func read(files fs.FS, name string) (*Level, error) {
	r := &reader{
		files: files, folder: path.Dir(name), level: &Level{},
		opened: map[string]*node{}, tilesets: map[*node]*tileset{}, tileCodes: map[tileKey]cellCode{},
	}
	if root := (&file{reader: r}).load(path.Base(name), "map"); r.err == nil {
		r.readClasses()
		r.readMap(root)
		r.fillInLevel()
	}
	if r.err != nil {
		return nil, fmt.Errorf("%s: %w", name, r.err)
	}
	return r.level, nil
}

// count adds to a total, and reports whether all is still well.
func (r *reader) count(total *int64, n, limit int64, what string) bool {
	if *total += n; *total > limit && r.err == nil {
		r.err = fmt.Errorf("the level is over the limit of %d %s", limit, what)
	}
	return r.err == nil
}

func (r *reader) spend(bytes int) { r.count(&r.memory, int64(bytes), maxMemory, "bytes of memory") }
func (r *reader) work(steps int)  { r.count(&r.steps, int64(steps), maxWork, "steps to read it") }

// resolve returns the path from the level's folder of a file that this one names.
func (f *file) resolve(name string) string {
	if name = strings.ReplaceAll(name, `\`, "/"); name == "" || isAbsolute(name) {
		return name
	}
	return path.Join(path.Dir(f.path), name)
}

func isAbsolute(name string) bool { return path.IsAbs(name) || strings.Contains(name, ":/") }

// open opens a file by its path from the level's folder.
func (r *reader) open(name string) (fs.File, error) {
	full := path.Join(r.folder, name)
	if isAbsolute(name) {
		return nil, errors.New("the path is absolute; keep the file on the same drive as the level")
	} else if !fs.ValidPath(full) {
		return nil, errors.New("it lies outside the files that were given; embed a folder that holds it and the level")
	}
	info, err := fs.Stat(r.files, full)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, failure.Err
	} else if err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is no ordinary file")
	}
	return r.files.Open(full)
}

// load returns the file's root element, which must have some name, or nil after an error.
func (f *file) load(name, want string) (root *node) {
	text, err := f.readText(name)
	switch {
	case err != nil:
		f.failf("%w", err)
	case !f.count(&f.bytes, int64(len(text)), MaxBytes, "bytes in its files"):
	case !utf8.ValidString(text):
		f.failf("it is not UTF-8 text; save it again with Tiled")
	case isJSON(text):
		root = f.parseJSON(text, want)
	default:
		root = f.parseXML(text)
	}
	if f.err == nil && root.name != want {
		f.failf("it is a %.40s, where a %s is needed", root.name, want)
	}
	if f.err != nil {
		return nil
	}
	return root
}

func (r *reader) readText(name string) (string, error) {
	opened, err := r.open(name)
	if err != nil {
		return "", err
	}
	defer func() { _ = opened.Close() }()
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(opened, unicode.BOMOverride(transform.Nop)), MaxBytes-r.bytes+1))
	return string(data), err
}

// external returns the root of the file that an attribute names, which is loaded only once.
func (n *node) external(attribute, want string) *node {
	r, name := n.file.reader, n.file.resolve(n.trimmed(attribute))
	root, ok := r.opened[want+name]
	if !ok && len(r.opened) >= maxFiles {
		n.failf("the level has more than %d files", maxFiles)
	} else if !ok {
		root = (&file{r, name}).load(name, want)
		r.opened[want+name] = root
	}
	return root
}

func (r *reader) readMap(n *node) {
	l := r.level
	n.choice("orientation", "orthogonal")
	l.TileWidth, l.TileHeight = n.whole("tilewidth", 0, 1, maxPixels), n.whole("tileheight", 0, 1, maxPixels)
	order := n.choice("renderorder", "right-down", "left-down", "right-up", "left-up")
	l.Leftward, l.Upward = order&1 != 0, order&2 != 0
	l.Class, l.Properties, l.Background = n.kept("class"), readProperties(n), n.color("backgroundcolor", 0)
	r.ranges = readRanges(n)
	r.readLayers(n, &placedLayer{Layer: &Layer{Visible: true, Parallax: pixels(1, 1)}, tint: white}, nil)
	if n.flag("infinite", false) {
		r.cutToTiles(n)
	} else {
		l.Width, l.Height = n.whole("width", 0, 1, MaxSide), n.whole("height", 0, 1, MaxSide)
	}
	if r.err != nil {
		return
	}
	corner := pixels(l.Left*l.TileWidth, l.Top*l.TileHeight)
	l.ParallaxOrigin = l.units(n.vector("parallaxoriginx", "parallaxoriginy", 0).Sub(corner))
	for i := 0; i < len(r.placed) && r.err == nil; i++ {
		r.fill(&r.placed[i], corner)
	}
}

// A placedLayer is a layer whose contents wait until the level's corner is known.
type placedLayer struct {
	*Layer
	node   *node
	offset fixed.Vec2 // in pixels
	tint   tint
	chunks []patch
}

// A tint has red, green, blue and opacity from 0 to 1, so that it is rounded only once.
type tint [4]fixed.Num

var white = tint{fixed.Int(1), fixed.Int(1), fixed.Int(1), fixed.Int(1)}

func (t tint) times(c Color, opacity fixed.Num) (product tint, rounded Color) {
	t[3] = t[3].Mul(opacity.Clamp(fixed.Num{}, fixed.Int(1)))
	for i := range t {
		t[i] = t[i].Mul(fixed.Ratio(int64(c>>(24-8*i)&255), 255))
		rounded = rounded<<8 | Color(t[i].MulInt(255).Round())
	}
	return t, rounded
}

var layerKinds = map[string]Kind{"layer": TileLayer, "objectgroup": ObjectLayer, "imagelayer": ImageLayer, "group": Group}

func (r *reader) readLayers(parent *node, outer *placedLayer, group *Layer) {
	for n := range parent.each("layer", "objectgroup", "imagelayer", "group") {
		if len(r.placed) == MaxLayers {
			n.failf("the level has more than %d layers", MaxLayers)
		}
		l := placedLayer{node: n, offset: bounded(outer.offset.Add(n.vector("offsetx", "offsety", 0))), Layer: &Layer{
			Name: n.kept("name"), Class: n.kept("class"), Kind: layerKinds[n.name], Group: group, Properties: readProperties(n),
			Visible:  n.flag("visible", true) && outer.Visible,
			Parallax: stretched(n.vector("parallaxx", "parallaxy", 1), pixels(1, 1), outer.Parallax),
			level:    r.level,
		}}
		l.tint, l.Tint = outer.tint.times(n.color("tintcolor", 0xffffffff), n.number("opacity", 1))
		if l.Kind == TileLayer {
			l.chunks = r.readChunks(n)
		}
		r.placed, r.level.Layers = append(r.placed, l), append(r.level.Layers, l.Layer)
		if l.Kind == Group {
			r.readLayers(n, &l, l.Layer)
		}
	}
}

// fill gives a layer its contents. The corner is the level's, in Tiled's pixels.
func (r *reader) fill(l *placedLayer, corner fixed.Vec2) {
	l.Offset = r.level.units(l.offset)
	switch n := l.node; l.Kind {
	case TileLayer:
		r.fillCells(l)
	case ObjectLayer:
		l.Objects = r.readObjects(n, l.offset.Sub(corner), n.choice("draworder", "topdown", "index") == 0)
	case ImageLayer:
		if image := n.child("image"); cmp.Or(image.get("source"), image.child("data").get("encoding")) != "" {
			l.Picture = readImage(image)
		}
		l.Offset = r.level.units(l.offset.Add(n.vector("x", "y", 0)).Sub(corner))
		l.RepeatX, l.RepeatY = n.flag("repeatx", false), n.flag("repeaty", false)
	}
}
