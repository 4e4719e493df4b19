package tiled

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/isotick/isotick/double"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/internal/plain"
)

// readObjects returns those of a layer, moved by some pixels. From top down, they are
// sorted by the y that Tiled shows.
func (r *reader) readObjects(layer *node, shift fixed.Vec2, topDown bool) (objects []*Object) {
	var instances []instance
	for n := range layer.each("object") {
		if instances = append(instances, withTemplate(n)); len(instances) > MaxObjects {
			layer.failf("it has more than %d objects", MaxObjects)
		}
	}
	if topDown {
		slices.SortStableFunc(instances, func(a, b instance) int { return a.y.Cmp(b.y) })
	}
	for i := 0; i < len(instances) && r.err == nil; i++ {
		objects = append(objects, r.readObject(instances[i], r.cellOf(instances[i]), shift))
	}
	return objects
}

// An instance is an object with that of its template, if it has one.
type instance struct {
	own, base *node
	template  *node
	y         fixed.Num
}

func withTemplate(n *node) instance {
	i := instance{own: n, y: n.number("y", 0)}
	if n.get("template") != "" {
		i.template = n.external("template", "template")
		if i.base = i.template.child("object"); i.base == nil {
			n.failf("its template has no object")
		}
	}
	return i
}

// with returns whichever of the two gives an attribute.
func (i instance) with(names ...string) *node {
	for _, name := range names {
		if _, ok := i.own.lookUp(name); ok {
			return i.own
		}
	}
	return i.base
}

func (r *reader) cellOf(i instance) Cell {
	n, ranges := i.with("gid"), r.ranges
	if n.get("gid") == "" {
		return Cell{}
	}
	if n == i.base {
		ranges = readRanges(i.template)
	}
	gid, err := parseGID(n.trimmed("gid"))
	var code cellCode
	if err == nil {
		code, err = r.code(ranges, gid)
	}
	if err != nil {
		n.failf("%v", err)
	}
	return r.level.cell(code)
}

// shapeElements are in the order of the shapes.
var shapeElements = []string{"rectangle", "ellipse", "capsule", "point", "polygon", "polyline", "text"}

func (r *reader) readObject(i instance, cell Cell, shift fixed.Vec2) *Object {
	r.count(&r.objects, 1, MaxObjects, "objects")
	o := &Object{
		ID: i.own.whole("id", 0, 0, maxID), Name: i.with("name").kept("name"), Class: cmp.Or(i.own.class(), i.base.class()),
		Properties: readProperties(i.base, i.own), Visible: i.with("visible").flag("visible", true), Cell: cell,
		Angle: i.with("rotation").number("rotation", 0).Mod(fixed.Int(360)).MulDiv(fixed.Pi(), fixed.Int(180)),
	}
	if cell.Tile != nil {
		r.inherit(o, cell.Tile)
	} else if shape := cmp.Or(i.own.child(shapeElements...), i.base.child(shapeElements...)); shape != nil {
		r.readShape(o, shape)
	}
	size := fixed.Vec2{X: i.with("width").number("width", 0), Y: i.with("height").number("height", 0)}
	if size.X.Sign() < 0 || size.Y.Sign() < 0 {
		i.own.failf("its size is negative")
	}
	center, size := o.box(size)
	o.At = i.own.vector("x", "y", 0).Add(shift)
	o.At, o.Size = r.level.units(o.place(center)), r.level.units(size)
	return o
}

// box returns an object's centre from the place that Tiled gives, and its size, in pixels.
func (o *Object) box(given fixed.Vec2) (center, size fixed.Vec2) {
	if o.Shape == Point || o.Shape == Polygon || o.Shape == Polyline {
		return center, size
	}
	t := o.Cell.Tile
	if t == nil {
		return half(given), given
	}
	given = fixed.Vec2{X: cmp.Or(given.X, fixed.Int(t.Picture.Width)), Y: cmp.Or(given.Y, fixed.Int(t.Picture.Height))}
	size, offset := t.fit(given)
	return stretched(pixels(1-int(t.anchor%3), 1-int(t.anchor/3)), pixels(2, 2), given).Add(offset), size
}

func (r *reader) inherit(o *Object, t *Tile) {
	r.spend(len(t.Class))
	o.Class = cmp.Or(o.Class, t.Class)
	all := Properties{}
	for _, name := range slices.Sorted(maps.Keys(t.Properties)) {
		r.spend(attributeCost + len(name) + len(t.Properties[name]))
		all[name] = t.Properties[name]
	}
	maps.Copy(all, o.Properties)
	if o.Properties = all; len(all) > maxProperties {
		r.count(new(int64), int64(len(all)), maxProperties, "properties of one object")
	}
}

func (r *reader) readShape(o *Object, n *node) {
	switch o.Shape = Shape(slices.Index(shapeElements, n.name)); o.Shape {
	case Polygon, Polyline:
		for pair := range strings.FieldsSeq(n.trimmed("points")) {
			if r.spend(attributeCost); len(o.Points) == maxPoints {
				n.failf("it has more than %d points", maxPoints)
				break
			}
			x, y, _ := strings.Cut(pair, ",")
			o.Points = append(o.Points, r.level.units(fixed.Vec2{X: n.parseNumber("a point's x", x), Y: n.parseNumber("a point's y", y)}))
		}
	case Text:
		r.spend(len(n.text))
		o.Label = Label{
			Text: n.text, Pixels: n.whole("pixelsize", 16, 1, maxPixels), Color: n.color("color", 0x000000ff), Bold: n.flag("bold", false),
			Across: n.choice("halign", "left", "center", "right", "justify") % 3, Down: n.choice("valign", "top", "center", "bottom"),
		}
	}
}

const maxProperties = 4096 // of one thing

// readProperties returns the properties of some elements, of which later ones override earlier ones.
func readProperties(owners ...*node) Properties {
	all := Properties{}
	for _, owner := range owners {
		all.addFrom(owner.child("properties"), "")
	}
	return all
}

// addFrom takes the properties in an element, or the items of a list.
func (p Properties) addFrom(parent *node, prefix string) {
	index := 0
	for n := range parent.each("property", "item") {
		name := prefix + cmp.Or(n.get("name"), strconv.Itoa(index))
		index++
		n.file.spend(attributeCost + len(name))
		if kind := n.get("type"); kind == "class" || kind == "list" || n.child("properties", "property") != nil {
			p.addFrom(n.child("properties"), name+".")
			p.addFrom(n, name+".")
			n.file.fillIn(p, n.propertyClass(), name+".")
			continue
		}
		p[name] = propertyValue(n)
		if n.file.spend(len(p[name])); len(p) > maxProperties {
			n.failf("there are more than %d properties", maxProperties)
		}
	}
}

// propertyValue gives a value one spelling. Tiled writes text of several lines as the element's content.
func propertyValue(n *node) string {
	kind, text := n.get("type"), n.trimmed("value")
	switch {
	case kind == "bool":
		return strconv.FormatBool(n.flag("value", false))
	case kind == "color" && text != "":
		color := n.color("value", 0)
		return fmt.Sprintf("#%02x%06x", color&255, color>>8)
	case kind == "file":
		return n.file.resolve(text)
	case kind == "int" || kind == "object":
		whole, ok := plain.WholeNumber(cmp.Or(text, "0"))
		if !ok {
			n.failf("%.40q is no whole number", text)
		}
		return whole.String()
	case kind == "float" || kind == "" && n.get("number") != "":
		number, err := double.Parse(cmp.Or(text, "0")) // which is what Tiled holds
		if err != nil {
			n.failf("%.40q must be a number such as 1.5", text)
		}
		return number.String()
	}
	if value, ok := n.lookUp("value"); ok {
		return value
	}
	return n.text
}
