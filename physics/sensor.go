package physics

//isotick:allow-floats see package geom

import (
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/physics/internal/bvh"
	"github.com/isotick/isotick/physics/internal/geom"
)

// sensing is the stepper's room for what sensors overlap.
type sensing struct{ sensed []contact }

// sense finds what overlaps a sensor at the end of the step, or passed through one
// during it. Between two bodies that are still, nothing changes.
func (t *stepper) sense() {
	x, rest := &t.index, t.rest.Get()
	old := t.contacts.View(rest.sensed)
	if len(old)+x.sensors.moving.Len()+x.sensors.still.Len() == 0 {
		return
	}
	x.mend()
	t.sensed = t.sensed[:0]
	t.tasks = bvh.Tasks(t.tasks[:0], &x.sensors.moving, &x.solids.moving, 1)
	t.tasks = bvh.Tasks(t.tasks, &x.sensors.moving, &x.solids.still, 1)
	t.tasks = bvh.Tasks(t.tasks, &x.sensors.still, &x.solids.moving, 1)
	t.workers[0].pairs.Run(t.tasks, func(ids [][2]int32) bool {
		for _, id := range ids {
			if p, q := x.proxies[id[0]], x.proxies[id[1]]; p.swept.Overlaps(&q.swept) && mayMeet(p, q) {
				if c := newContact(p, q); geom.Near(&p.hull, &q.hull, 0) || !includes(old, &c) && t.crossed(p, q) {
					t.sensed = append(t.sensed, c)
				}
			}
		}
		return true
	})
	t.sensed = sortContacts(t.sensed)
	t.lateContacts = t.lateContacts[:0]
	for i := range old {
		if t.isStill(old[i].a) && t.isStill(old[i].b) {
			t.lateContacts = append(t.lateContacts, old[i])
		}
	}
	if t.sensed = merge(t.sensed, t.lateContacts, contactBefore); t.reportChanges(old, t.sensed) {
		t.storeSensed(t.sensed)
	}
}

func (s *Space) storeSensed(sensed []contact) {
	rest := s.rest.Get()
	if rest.sensed.IsZero() {
		rest.sensed = s.contacts.New(ecs.Entity{})
	}
	copy(s.contacts.Resize(rest.sensed, len(sensed)), sensed)
}

// isStill reports whether a body exists, is switched on and is not awake.
func (t *stepper) isStill(e ecs.Entity) bool {
	slot := t.index.find(e)
	return slot != nil && !slot.awake && slot.seen.island != switchedOff
}

// crossed reports whether two shapes overlapped at any time in the step.
func (t *stepper) crossed(p, q *proxy) bool {
	m := &t.workers[0].meeting
	for from := 0.0; from < float64(t.subSteps); {
		if from = t.lookAlong(m, &lateImpact{shape: p, obstacle: q}, from); m.Reach(-closed, closed) {
			return true
		}
	}
	return false
}
