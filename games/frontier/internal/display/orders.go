package display

import (
	"fmt"

	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/games/frontier/internal/state"
)

// emblemPaths are the emblems as SVG, so that a menu matches the map.
var emblemPaths = func() (paths [state.Items]string) {
	for item, points := range emblems {
		for _, p := range points {
			paths[item] += fmt.Sprintf(" %g %g", p.X, p.Y)
		}
	}
	return paths
}()

// recordChoices reports what the viewer needs to know to give orders.
func (d *display) recordChoices() {
	m := &d.match
	d.Record("match", 0, "", int64(m.Start), int64(m.Land-m.Fallout), depths, int64(m.ImmuneUntil), int64(nameLayer), int64(structureLayer))
	viewer := &d.sides[d.viewer].Player
	if d.viewer == state.Nobody || !viewer.Alive() {
		return
	}
	for item := state.City; item <= state.MIRV; item++ {
		var held, finished int32
		if item < state.LastingItems {
			held, finished = viewer.Held[item], viewer.Finished[item]
		}
		d.Record("item", uint32(item), emblemPaths[item], rulebook.Price(item, viewer, m.MIRVs), int64(held), int64(rulebook.Items[item].Outer), int64(finished))
	}
	for _, tie := range d.Ties.All(viewer.Ties) {
		asks, embargo := d.now < tie.OfferUntil, d.now < tie.EmbargoUntil
		if asks || embargo {
			d.Record("tie", uint32(tie.Other), "", int64(bit(asks)), int64(bit(embargo)))
		}
	}
}
