package terrain

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
)

const (
	magic         = "FMAP"
	formatVersion = 1
	unplaced      = 0xffff // both coordinates of a nation without a position
)

// Encode returns the map's binary form. Equal maps give equal bytes.
func (m *Map) Encode() []byte {
	b := appendNumbers([]byte(magic), formatVersion, m.Width, m.Height, len(m.Nations))
	b = appendText(b, m.Name)
	for _, n := range m.Nations {
		if n.Placed {
			b = appendNumbers(b, n.X, n.Y)
		} else {
			b = appendNumbers(b, unplaced, unplaced)
		}
		b = appendText(appendText(b, n.Name), n.Flag)
	}
	return append(b, m.Tiles...)
}

func appendNumbers(b []byte, numbers ...int) []byte {
	for _, n := range numbers {
		b = binary.LittleEndian.AppendUint16(b, uint16(n))
	}
	return b
}

func appendText(b []byte, text string) []byte {
	return append(appendNumbers(b, len(text)), text...)
}

// Decode reads and checks what [Map.Encode] wrote. The map's Tiles are part of
// data, which must not change afterwards.
func Decode(data []byte) (*Map, error) {
	m, err := DecodeOutline(data)
	if err == nil {
		err = m.checkTiles()
	}
	if err != nil {
		return nil, fmt.Errorf("map data: %w", err)
	}
	return m, nil
}

// DecodeOutline is Decode without the check of every tile, for data that has passed it.
func DecodeOutline(data []byte) (*Map, error) {
	rest, ok := bytes.CutPrefix(data, []byte(magic))
	if !ok {
		return nil, errors.New("not a Frontier map")
	}
	r, cut := bytes.NewBuffer(rest), false // once it is cut, every field is zero
	number := func() int {
		var n uint16
		cut = cut || binary.Read(r, binary.LittleEndian, &n) != nil
		return int(n)
	}
	text := func() string {
		n := number()
		cut = cut || n > r.Len()
		return string(r.Next(n))
	}
	if version := number(); !cut && version != formatVersion {
		return nil, fmt.Errorf("it has format %d, but this build reads format %d; update isotick", version, formatVersion)
	}
	m := &Map{Width: number(), Height: number()}
	nations := number()
	if err := checkNationCount(nations); err != nil {
		return nil, err
	}
	m.Name = text()
	for range nations {
		n := Nation{Placed: true, X: number(), Y: number(), Name: text(), Flag: text()}
		if n.X == unplaced && n.Y == unplaced {
			n.Placed, n.X, n.Y = false, 0, 0
		}
		m.Nations = append(m.Nations, n)
	}
	if cut {
		return nil, fmt.Errorf("cut short after %d bytes", len(data))
	}
	m.Tiles = slices.Clip(r.Bytes())
	return m, m.checkOutline()
}

// checkTiles checks what the rules rely on: that there is land, that the shore
// bits are true, and that a body of water is ocean throughout or not at all.
func (m *Map) checkTiles() error {
	var found kindSet
	kinds := make([]kindSet, m.Width)
	for y := range m.Height {
		m.kindsAround(y, kinds)
		for x, t := range m.row(y) {
			if fault := tileFault(Tile(t), kinds[x]); fault != "" {
				return fmt.Errorf("tile (%d, %d) is %#02x: %s", x, y, t, fault)
			}
			found |= kindOf[t]
		}
	}
	if found&kindLand == 0 {
		return ErrNoLand
	}
	return nil
}

func tileFault(t Tile, around kindSet) string {
	switch {
	case t.IsImpassable():
		return ""
	case t.IsShore() != around.isShore():
		return "its shore bit disagrees with its neighbours"
	case t.IsWater() && around&(kindOcean|kindLake) == kindOcean|kindLake:
		return "ocean and lake touch"
	case t.IsLand() && (t.IsOcean() || t.Elevation() > MaxElevation):
		return "no land has this value"
	}
	return ""
}
