package maps

import (
	"io"
	"strings"

	"github.com/isotick/isotick/games/frontier/internal/terrain"
)

const nationExample = `{"name": "Atlantis", "coordinates": [120, 45]}`

// info is info.json, checked against the area of its image.
type info struct {
	area
	name    string
	nations []terrain.Nation
}

func (in *info) read(r io.Reader) error {
	root, err := readJSON(r)
	if err != nil {
		return err
	}
	keys, ok := root.object()
	if !ok {
		return root.errorf(`expected an object such as {"name": "My map"}, found %s`, root)
	}
	if in.name, err = readName(root, keys["name"], "the map"); err != nil {
		return err
	}
	if list := keys["nations"]; !list.absent() {
		return in.readNations(list)
	}
	return nil
}

func (in *info) readNations(list value) error {
	var entries []value
	count := 0
	isList := list.walk('[', func(_ string, entry value) {
		if count++; count <= terrain.MaxNations {
			entries = append(entries, entry)
		}
	})
	if !isList {
		return list.errorf(`"nations" must be a list such as [%s], not %s`, nationExample, list)
	}
	if count > terrain.MaxNations {
		return list.errorf("there are %d nations; the limit is %d", count, terrain.MaxNations)
	}
	for _, entry := range entries {
		nation, err := in.readNation(entry)
		if err != nil {
			return err
		}
		in.nations = append(in.nations, nation)
	}
	return nil
}

func (in *info) readNation(entry value) (n terrain.Nation, err error) {
	keys, ok := entry.object()
	if !ok {
		return n, entry.errorf("a nation must be an object such as %s, not %s", nationExample, entry)
	}
	if n.Name, err = readName(entry, keys["name"], "a nation"); err != nil {
		return n, err
	}
	if n.Flag, err = readLabel(keys["flag"], "the flag of "+n.Name); err != nil {
		return n, err
	}
	if place := keys["coordinates"]; !place.absent() {
		n.Placed = true
		n.X, n.Y, err = in.readPosition(place, n.Name)
	}
	return n, err
}

// overhang is how many pixels a nation may lie beyond the image's edge, as some do in
// published maps. It is as far as a nation looks for land to spawn on.
const overhang = 25

// readPosition accepts any point in or just beside the image. One that is not on the
// map, which is cropped, moves to the nearest tile.
func (a area) readPosition(place value, nation string) (x, y int, err error) {
	var xy []*float64 // pointers, or null would pass as 0
	if !place.decode(&xy) || len(xy) != 2 || xy[0] == nil || xy[1] == nil {
		return 0, 0, place.errorf("the coordinates of %s must be two numbers, [x, y], not %s", nation, place)
	}
	if px, py := *xy[0], *xy[1]; min(px, py) >= -overhang && px < float64(a.imageWidth+overhang) && py < float64(a.imageHeight+overhang) {
		return min(max(int(px), 0), a.width-1), min(max(int(py), 0), a.height-1), nil
	}
	return 0, 0, place.errorf("%s at %s is far outside the image; x must be 0 to %d and y 0 to %d, from the top left",
		nation, place, a.imageWidth-1, a.imageHeight-1)
}

// readName reads the name that the object owner must have.
func readName(owner, name value, whose string) (string, error) {
	text, err := readLabel(name, "the name of "+whose)
	if err == nil && text == "" {
		err = owner.errorf(`%s has no name; add "name": "..."`, whose)
	}
	return text, err
}

// readLabel reads a name or flag, which is empty if absent.
func readLabel(v value, what string) (text string, err error) {
	if !v.absent() && !v.decode(&text) {
		return "", v.errorf("%s must be text in quotes, not %s", what, v)
	}
	text = strings.TrimSpace(text)
	if err := terrain.CheckName(text); err != nil {
		return "", v.errorf("%s %w", what, err)
	}
	return text, nil
}
