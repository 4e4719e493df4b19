package pathfind

// NoRegion is the region of a cell that is blocked or off the grid.
const NoRegion = -1

// Region returns a label that two cells share exactly when there is a route
// between them. It is y×width+x of the region's first cell in reading order.
func (h *Hierarchy) Region(p Point) int32 {
	if h.grid.Get(p) == Blocked {
		return NoRegion
	}
	h.refresh()
	return h.part(p).region
}

func (h *Hierarchy) part(p Point) *part { return h.sector(p).part(p) }

// labelRegions joins the parts of all sectors through their gates.
func (h *Hierarchy) labelRegions() {
	for i := range h.sectors {
		for j := range h.sectors[i].parts {
			h.sectors[i].parts[j].region = NoRegion
		}
	}
	for i := range h.sectors {
		for j := range h.sectors[i].parts {
			if p := &h.sectors[i].parts[j]; p.region == NoRegion {
				h.labelRegion(p)
			}
		}
	}
}

func (h *Hierarchy) labelRegion(seed *part) {
	const pending = 0 // anything but NoRegion
	seed.region = pending
	h.members = append(h.members[:0], seed)
	first := seed.first.key()
	for i := 0; i < len(h.members); i++ {
		member := h.members[i]
		first = min(first, member.first.key())
		s := h.sector(member.first)
		for _, g := range s.gates {
			if next := h.part(g.outside); next.region == NoRegion && s.part(g.inside) == member {
				next.region = pending
				h.members = append(h.members, next)
			}
		}
	}
	p := pointOf(first)
	for _, member := range h.members {
		member.region = p.Y*h.grid.width + p.X
	}
}
