package rules

import (
	"cmp"
	"errors"
	"iter"
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/games/frontier/internal/event"
	"github.com/isotick/isotick/games/frontier/internal/intent"
	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/sim"
)

var (
	errNotYourStructure = errors.New("you have no such structure")
	errUnfinished       = errors.New("the structure is still being built")
	errDemolishing      = errors.New("the structure is being demolished")
	errNoLevels         = errors.New("a defence post cannot be upgraded")
)

type estate struct {
	structures    *ecs.Component[state.Structure]
	allStructures *ecs.Query1[state.Structure] // read-only
	newStructure  *ecs.Spawner1[state.Structure]
	sites
	due []ecs.Entity
}

func (m *Match) setUpStructures() {
	m.structures = state.StructureKey.Register(m.sim.World)
	m.allStructures, m.newStructure = ecs.NewQuery1(m.structures, ecs.ReadOnly(m.structures)), ecs.NewSpawner1(m.structures)
	m.setUpSites()
	newIntent(m, &m.Intents.Upgrade, "upgrade", m.checkUpgrade, m.upgrade)
	newIntent(m, &m.Intents.Delete, "delete", m.checkDemolition, m.orderDemolition)
	m.AddSystem("structures", structurePriority, m.updateStructures)
}

// Structure returns a structure, or nil if it is gone.
func (m *Match) Structure(e ecs.Entity) *state.Structure { return m.structures.Get(e) }

// StructuresOf yields a player's structures.
func (m *Match) StructuresOf(p *state.Player) iter.Seq2[ecs.Entity, *state.Structure] {
	return func(yield func(ecs.Entity, *state.Structure) bool) {
		for _, e := range m.units.All(p.Structures) {
			if !yield(e, m.Structure(e)) {
				return
			}
		}
	}
}

// nearestOwn returns the finished structure of a player that is closest to a
// point, among those accepted. It returns the zero entity if there is none.
func (m *Match) nearestOwn(p *state.Player, item state.Item, to state.Point, accept func(*state.Structure) bool) (best ecs.Entity) {
	if p.Finished[item] == 0 {
		return best
	}
	var least int64
	for e, s := range m.StructuresOf(p) {
		if distance := s.At.DistanceSquared(to); s.Item == item && s.Finished && (best.IsZero() || distance < least) && accept(s) {
			best, least = e, distance
		}
	}
	return best
}

func (m *Match) appendPosts(posts []state.Point, p *state.Player) []state.Point {
	if p.Finished[state.DefencePost] == 0 {
		return posts
	}
	for _, s := range m.StructuresOf(p) {
		if s.Item == state.DefencePost && s.Finished {
			posts = append(posts, s.At)
		}
	}
	return posts
}

// found starts to build a structure.
func (m *Match) found(p *state.Player, item state.Item, at state.Point) {
	e := m.newStructure.Spawn(state.Structure{
		Item: item, Owner: p.ID, At: at, Level: 1, ReadyAt: m.Now() + rulebook.Items[item].BuildTime,
	})
	switch s := m.Structure(e); item {
	case state.Port:
		s.Berth = m.berth(at)
		s.Water = m.Water(s.Berth)
	case state.Silo, state.SAM:
		s.Reloads = m.reloads.New(e)
	}
	m.units.Append(p.Structures, e)
	m.acquire(p, item, 1, at)
	m.tally.StructuresBuilt++
}

func (m *Match) checkOwnStructure(p *state.Player, e ecs.Entity) error {
	s := m.Structure(e)
	if s == nil || s.Owner != p.ID {
		return errNotYourStructure
	}
	return refuseIf(s.DemolishAt != 0, errDemolishing)
}

func (m *Match) checkUpgrade(p *state.Player, order intent.Upgrade) error {
	if err := m.checkOwnStructure(p, order.Unit); err != nil {
		return err
	}
	s := m.Structure(order.Unit)
	return cmp.Or(refuseIf(s.Item == state.DefencePost, errNoLevels), refuseIf(!s.Finished, errUnfinished), m.checkPrice(p, s.Item))
}

func (m *Match) upgrade(p *state.Player, order intent.Upgrade) {
	s := m.Structure(order.Unit)
	p.Gold -= m.Price(p, s.Item)
	s.Level++
	p.Finished[s.Item]++
	m.acquire(p, s.Item, s.Level, s.At)
	m.tally.StructuresBuilt++
}

func (m *Match) checkDemolition(p *state.Player, order intent.Delete) error {
	return cmp.Or(m.checkOwnStructure(p, order.Unit), m.checkCooldown(p.DemolishAfter))
}

func (m *Match) orderDemolition(p *state.Player, order intent.Delete) {
	r := &rulebook.Construction
	m.Structure(order.Unit).DemolishAt, p.DemolishAfter = m.Now()+r.DemolitionTime, m.Now()+r.DemolitionCooldown
}

// updateStructures changes structures after its loop, since that lays track.
func (m *Match) updateStructures() {
	m.due = m.due[:0]
	for e, row := range m.allStructures.All() {
		if s := row.Get(); m.HolderAt(s.At) != s.Owner || !s.Finished && m.isDue(s.ReadyAt) || m.isDue(s.DemolishAt) {
			m.due = append(m.due, e)
		}
	}
	for _, e := range m.due {
		m.updateStructure(e)
	}
}

func (m *Match) isDue(tick sim.Tick) bool { return tick != 0 && m.Now() >= tick }

func (m *Match) updateStructure(e ecs.Entity) {
	s := m.Structure(e)
	holder := m.HolderAt(s.At)
	if holder != s.Owner && holder != state.Nobody && !m.isDue(s.DemolishAt) {
		event.CaptureKey.Emit(m.step, event.Capture{Player: holder, Victim: s.Owner, Item: s.Item, At: s.At})
	}
	if m.isDue(s.DemolishAt) || holder == state.Nobody || holder != s.Owner && s.Item == state.DefencePost {
		m.raze(e)
		return
	}
	if holder != s.Owner {
		m.disown(e, s)
		s.Owner, s.DemolishAt = holder, 0
		m.units.Append(m.Player(holder).Structures, e)
		m.countLevels(s, s.Level)
	}
	if !s.Finished && m.isDue(s.ReadyAt) {
		s.Finished = true
		m.Player(s.Owner).Finished[s.Item] += s.Level
		m.joinRailway(e)
	}
}

func (m *Match) countLevels(s *state.Structure, levels int32) {
	owner := m.Player(s.Owner)
	owner.Held[s.Item] += levels
	if s.Finished {
		owner.Finished[s.Item] += levels
	}
}

func (m *Match) disown(e ecs.Entity, s *state.Structure) {
	m.countLevels(s, -s.Level)
	m.unlist(m.Player(s.Owner).Structures, e)
}

// unlist removes an entity from a list, keeping the order of the rest.
func (m *Match) unlist(list ecs.List[ecs.Entity], e ecs.Entity) {
	kept := slices.DeleteFunc(m.units.Items(list), func(other ecs.Entity) bool { return other == e })
	m.units.Resize(list, len(kept))
}

func (m *Match) raze(e ecs.Entity) {
	s := *m.Structure(e)
	m.disown(e, &s)
	m.closeStation(s.Station)
	m.sim.World.Destroy(e)
}
