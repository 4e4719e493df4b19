package ecs

// A Shuffler is a source of random orders, such as a system's step.Rand.
type Shuffler interface {
	Shuffle(n int, swap func(i, j int))
}

// A deck is the place of a loop in random order.
type deck struct {
	query    *query
	order    []Entity
	swap     func(i, j int) // of order
	dealt    int
	entity   Entity
	admitted *table  // that of the last entity
	at       *cursor // which holds the loop open, and hands out the entity's row
	own      cursor
}

// deal opens a loop. The order comes from that of a plain loop, so it depends on the
// state and the draws alone.
func (q *query) deal(r Shuffler) *deck {
	d := q.spareDeck
	if d == nil || q.world.shared {
		d = &deck{query: q}
		d.swap = func(i, j int) { d.order[i], d.order[j] = d.order[j], d.order[i] }
	} else {
		q.spareDeck = nil
	}
	d.order, d.dealt, d.admitted = d.order[:0], 0, nil
	d.at = q.begin(&d.own, firstReach)
	d.at.match = nil
	for _, m := range q.matches {
		if t := m.table; !t.disturbed {
			d.order = append(d.order, t.entities...)
		} else {
			for row := range t.count() {
				d.order = append(d.order, t.entityNow(row))
			}
		}
	}
	r.Shuffle(len(d.order), d.swap)
	return d
}

// next moves to the next entity that still matches.
func (d *deck) next() bool {
	if d.at.abandoned {
		panic(errAbandoned)
	}
	for w := d.query.world; d.dealt < len(d.order); {
		one := d.order[d.dealt:][:1]
		d.dealt++
		if s := w.locate(one[0]); s != nil && (w.tables[s.place] == d.admitted || d.query.admits(w.tables[s.place])) {
			d.entity, d.admitted = one[0], w.tables[s.place]
			d.at.enter(s.place, int(s.row), one)
			return true
		}
	}
	return false
}

func (d *deck) close() {
	d.at.close()
	if !d.query.world.shared {
		d.query.spareDeck = d
	}
}
