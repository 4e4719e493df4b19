package tiled

import (
	"encoding/json"
	"strings"

	"github.com/isotick/isotick/internal/jsonsplit"
)

// isJSON also takes a comment for the start of JSON, since one in XML begins with "<".
func isJSON(text string) bool {
	text = strings.TrimSpace(text)
	return strings.HasPrefix(text, "{") || jsonsplit.BeginsWithComment(text) && !strings.HasSuffix(text, ">")
}

// parseJSON returns the element that TMX would have for the file, or nil after an error.
func (f *file) parseJSON(text, name string) *node {
	var valid json.RawMessage
	if err := json.Unmarshal([]byte(text), &valid); err != nil {
		f.failf("%w", jsonsplit.Explain(text, err))
		return nil
	}
	return f.object(name, string(valid), 0)
}

// kinds has the element for each "type" of a file or a layer.
var kinds = map[string]string{
	"map": "map", "tileset": "tileset", "template": "template", "world": "world",
	"tilelayer": "layer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group",
}

// lists has the element for the items of each array.
var lists = map[string]string{
	"layers": "layer", "tilesets": "tileset", "tiles": "tile", "objects": "object", "animation": "frame",
	"propertyTypes": "class", "members": "property",
}

// object makes an element of a JSON object.
func (f *file) object(name, text string, depth int) *node {
	n := f.newNode(name, 0)
	if text[0] != '{' || depth > maxDepth {
		n.failf("it must be an object, nested at most %d deep, but is %.40s", maxDepth, text)
		return n
	}
	f.work(len(text) / 8)
	for key, value := range jsonsplit.Members(text) {
		if f.err == nil && value != "null" {
			n.member(jsonsplit.Unquoted(key), value, depth)
		}
	}
	return n
}

// imageAttributes and dataAttributes are members that TMX has in an element of their own.
var (
	imageAttributes = map[string]string{"image": "source", "imagewidth": "width", "imageheight": "height", "transparentcolor": "trans"}
	dataAttributes  = map[string]bool{"encoding": true, "compression": true}
)

func (n *node) member(key, value string, depth int) {
	f, text := n.file, jsonsplit.Unquoted(value)
	switch isList, isObject := value[0] == '[', value[0] == '{'; {
	case key == "type" && (depth == 0 || n.name == "layer"):
		if n.name = kinds[text]; n.name == "" {
			f.failf("the type %.40q is that of no file or layer of Tiled", text)
		}
	case key == "properties":
		n.addProperties(value, depth)
	case key == "value" && n.name == "property":
		n.setValue(value, depth)
	case key == "text" && n.name == "text", key == "data" && n.name == "chunk":
		n.text = cellsOrText(text, isList)
	case key == "data":
		n.part("data").text = cellsOrText(text, isList)
	case dataAttributes[key]:
		n.part("data").set(key, text)
	case imageAttributes[key] != "":
		n.part("image").set(imageAttributes[key], text)
	case key == "ellipse" || key == "capsule" || key == "point":
		if value == "true" {
			n.part(key)
		}
	case isList && (key == "polygon" || key == "polyline"):
		n.part(key).set("points", f.points(value, depth))
	case isList && key == "chunks":
		n.part("data").addEach("chunk", value, depth)
	case isList && key == "animation":
		n.part(key).addEach(lists[key], value, depth)
	case isList && lists[key] != "":
		n.addEach(lists[key], value, depth)
	case lists[key] != "" || key == "tileproperties":
		f.failf("%q is not an array; save the file with Tiled 1.2 or later", key)
	case isObject:
		n.add(f.object(key, value, depth+1))
	case !isList:
		n.set(key, text)
	}
}

func cellsOrText(text string, isList bool) string {
	if isList {
		return text[1 : len(text)-1]
	}
	return text
}

// part returns the child with a name, and adds it if it is not there.
func (n *node) part(name string) *node {
	if child := n.child(name); child != nil {
		return child
	}
	return n.add(n.file.newNode(name, 0))
}

func (n *node) addEach(name, array string, depth int) {
	for _, item := range jsonsplit.Elements(array) {
		if n.file.err == nil {
			n.add(n.file.object(name, item, depth+1))
		}
	}
}

func (f *file) points(array string, depth int) string {
	points := f.newNode("points", 0)
	points.addEach("point", array, depth)
	var pairs []string
	for p := range points.each("point") {
		pairs = append(pairs, p.get("x")+","+p.get("y"))
	}
	return strings.Join(pairs, " ")
}

// addProperties takes an array of properties, or the members of a class, which have no types.
func (n *node) addProperties(value string, depth int) {
	all := n.part("properties")
	switch n.file.work(len(value) / 8); {
	case depth > maxDepth:
		n.failf("it is nested more than %d deep", maxDepth)
	case value[0] == '[':
		all.addEach("property", value, depth)
	case value[0] == '{':
		for name, member := range jsonsplit.Members(value) {
			if n.file.err == nil {
				property := all.add(n.file.newNode("property", 0))
				property.set("name", jsonsplit.Unquoted(name))
				property.setValue(member, depth+1)
			}
		}
	}
}

func (n *node) setValue(value string, depth int) {
	switch value[0] {
	case '{':
		n.addProperties(value, depth)
	case '[':
		n.addEach("property", value, depth)
	case '"', 't', 'f', 'n':
		n.set("value", jsonsplit.Unquoted(value))
	default:
		n.set("value", value)
		n.set("number", "true")
	}
}
