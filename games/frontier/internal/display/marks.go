package display

import (
	"math"

	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/view"
)

// arrow points along x, and is in pixels.
var arrow = outline(12, 0, 1, 10, 1, 4, -11, 4, -11, -4, 1, -4, 1, -10)

// friendBorder outlines the land of the viewer's allies and teammates.
const friendBorder view.Color = 0x3dff88ff

// bondWith returns "ally" or "teammate" for a friend of the viewer, and else "".
func (d *display) bondWith(s *side) string {
	switch viewer := &d.sides[d.viewer].Player; {
	case d.viewer == state.Nobody:
		return ""
	case viewer.IsTeammate(&s.Player):
		return "teammate"
	case !d.Tie(viewer, s.ID).Alliance.IsZero():
		return "ally"
	}
	return ""
}

func (d *display) markFriends() {
	for i := 1; i < len(d.sides) && d.viewer != state.Nobody; i++ {
		s := &d.sides[i]
		if s.bond = d.bondWith(s); s.bond != "" {
			d.territory.Edges[i] = friendBorder
		} else if s.ID != d.viewer {
			d.territory.Edges[i] = s.border
		}
	}
}

// showAttacks puts an arrow and the troops on the front of each attack by or on the
// viewer. A spectator sees those of all humans.
func (d *display) showAttacks() {
	for e, a := range state.AttackKey.In(d.World).All() {
		owner, target := &d.sides[a.Owner], &d.sides[a.Target]
		watched := d.viewer == state.Nobody && (owner.Kind == state.Human || target.Kind == state.Human)
		if !watched && !d.involved(a.Owner, a.Target) {
			continue
		}
		from, goal := owner.heart(), target.heart()
		if a.Target == state.Nobody {
			goal = from.Add(view.XY(0, -d.size.Y))
		}
		at, ok := d.frontNear(&a, goal)
		if !ok {
			continue
		}
		way, color := goal.Sub(from), white
		if a.Target == state.Nobody {
			way = at.Sub(from)
		}
		if a.RetreatAt != 0 {
			way = way.Scale(-1)
		}
		if a.Target == d.viewer && d.viewer != state.Nobody {
			color = danger.Mix(white, 0.25)
		}
		mark := view.Item{Entity: e, Layer: markLayer, Space: view.Marker, At: at, Fill: color, Stroke: ink, Width: 2}
		troops := mark
		mark.Shape, mark.Points, mark.Angle = view.Polygon, arrow, math.Atan2(way.Y, way.X)
		// The spaces move the number to the side of the arrow, by pixels at any zoom.
		troops.Shape, troops.Text, troops.Size, troops.Bold, troops.Align = view.Text, "    "+brief(a.Troops.Floor()), view.XY(0, 16), true, view.AlignLeft
		d.Show(mark, troops)
	}
}

// frontNear returns the tile that an attack has yet to take which is nearest to a place.
func (d *display) frontNear(a *state.Attack, goal view.Point) (best view.Point, found bool) {
	width, least := state.Tile(d.size.X), math.Inf(1)
	for _, queued := range state.FrontsKey.In(d.World).All(a.Front) {
		at := middle(state.Point{X: int16(queued.Tile % width), Y: int16(queued.Tile / width)})
		if off := at.Sub(goal); off.X*off.X+off.Y*off.Y < least && d.Holdings.Get(int(queued.Tile)).Owner() == a.Target {
			best, found, least = at, true, off.X*off.X+off.Y*off.Y
		}
	}
	return best, found
}
