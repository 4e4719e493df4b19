package geom

//isotick:allow-floats see the package's comment

import "math"

// A Sweep is a hull that moves and turns evenly, as a share goes from 0 to 1.
type Sweep struct {
	Local        *Hull
	From, Shift  Vec
	Facing       Vec // the direction of its +X at first
	Turn         float64
	Reach, Bulge float64 // of its local hull
}

// Still returns a sweep of a hull in the world's coordinates that goes nowhere.
func Still(h *Hull) Sweep { return Sweep{Local: h, Facing: Vec{X: 1}} }

// Center returns where the point that it turns about is.
func (w *Sweep) Center(share float64) Vec { return w.From.Add(w.Shift.Scale(share)) }

// Pose makes h the hull at some share of the way.
func (w *Sweep) Pose(h *Hull, share float64) {
	facing := w.Facing
	if w.Reach != 0 {
		facing = facing.Turned(Direction(Mul(w.Turn, share)))
	}
	h.Pose(w.Local, w.Center(share), facing)
}

// Swing returns the most that turning moves any point of the core.
func (w *Sweep) Swing() float64 { return Mul(w.Reach, math.Abs(w.Turn)) }

// An Outcome is how a search for a meeting ended.
type Outcome uint8

// The outcomes.
const (
	Missed    Outcome = iota
	Met               // the gap is within the tolerance above the target
	Undecided         // it has not met so far, and the search ran out of steps
)

// maxAdvances bounds a search.
const maxAdvances = 24

// A Meeting is two sweeps, and how they lie at one share of the way.
type Meeting struct {
	A, B  Sweep
	Share float64
	Manifold
	HullA, HullB Hull
}

// Look poses the hulls at a share of the way, and collides them.
func (m *Meeting) Look(share, margin float64) {
	m.Share = share
	m.A.Pose(&m.HullA, share)
	m.B.Pose(&m.HullB, share)
	m.Collide(&m.HullA, &m.HullB, margin)
}

// Closing returns the most by which the gap along the normal can shrink over the whole way.
func (m *Meeting) Closing() float64 {
	return m.A.Swing() + m.B.Swing() - m.B.Shift.Sub(m.A.Shift).Dot(m.Normal)
}

// Advance goes on from the present share and manifold to where the gap falls to a
// target. This is conservative advancement: each step is as long as the present gap
// proves to be safe, so it never steps over anything.
func (m *Meeting) Advance(target, tolerance float64) Outcome {
	for range maxAdvances {
		room := m.Gap - target
		if room <= tolerance {
			return Met
		}
		step := m.safeStep(room - Mul(tolerance, 0.5))
		if step >= 1-m.Share {
			return Missed
		}
		m.Look(m.Share+step, target+tolerance)
	}
	return Undecided
}

// Reach is a longer search, which reports whether the gap is known to fall to the target.
func (m *Meeting) Reach(target, tolerance float64) bool {
	const searches = 4
	outcome := Undecided
	for n := 0; n < searches && outcome == Undecided; n++ {
		outcome = m.Advance(target, tolerance)
	}
	return outcome == Met
}

// safeStep returns a share of the way in which the gap along the normal cannot shrink by
// more than some room. Each corner of the hull that turns more is followed by itself, since
// the nearest one may be swinging away.
func (m *Meeting) safeStep(room float64) float64 {
	closing, left := m.Closing(), 1-m.Share
	if Mul(closing, left) <= room {
		return 1
	}
	bulge := min(Mul(m.A.Swing(), left), m.A.Bulge) + min(Mul(m.B.Swing(), left), m.B.Bulge)
	if bulge+Max(Mul(m.A.Shift.Sub(m.B.Shift).Dot(m.Normal), left), 0) <= room {
		return 1
	}
	w, h, toward := &m.B, &m.HullB, m.Normal.Neg()
	if m.A.Swing() > w.Swing() {
		w, h, toward = &m.A, &m.HullA, m.Normal
	}
	swing := w.Swing()
	if swing <= Mul(closing, 0.1) {
		return room / closing
	}
	center, front, step := w.Center(m.Share), h.Extent(toward)-h.Radius, 1.0
	curve := Mul(Mul(swing, math.Abs(w.Turn)), 0.5)
	for _, c := range h.Corners {
		// The corner gains at most speed × s + curve × s² in a share s.
		speed, gap := closing-swing+Mul(w.Turn, c.At.Sub(center).Cross(toward)), room+front-c.At.Dot(toward)
		root := math.Sqrt(Mul(speed, speed) + Mul(Mul(curve, gap), 4))
		if speed+root > 0 {
			step = Min(step, Mul(gap, 2)/(speed+root))
		}
	}
	return Max(step, room/closing)
}

// Approach reports whether a point that moves from outside a hull comes nearer to it than
// some gap, or than it is already. It returns the plane and the gap that the point must keep.
func (h *Hull) Approach(from, to Vec, gap float64) (wall Separation, ok bool) {
	if h.Link && h.Corners[0].Height(from) < 0 {
		return wall, false
	}
	const nearEnough = 1.05
	for range maxAdvances {
		wall = h.ToPoint(from)
		closing := from.Sub(to).Dot(wall.Normal)
		if wall.Gap <= 0 || closing <= Max(wall.Gap-gap, 0) {
			return wall, false
		}
		if wall.Gap <= Mul(gap, nearEnough) {
			break
		}
		from = from.Add(to.Sub(from).Scale((wall.Gap - gap) / closing))
	}
	wall.Gap = Min(wall.Gap, gap)
	return wall, true
}
