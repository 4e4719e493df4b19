package rules

import (
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/games/frontier/internal/territory"
)

// A battle is one tick of an attack.
type battle struct {
	*Match
	army               *state.Attack
	attacker, defender *state.Player
	front              front
	reached            int32 // the key of the tile that fell last
	terms              rulebook.Terms
	grounds            [territory.Reliefs]rulebook.Ground // with the modifiers that hold on every tile
}

// fight takes tiles from the front until this tick's budget is spent, and reports
// whether the attack goes on.
func (m *Match) fight(e ecs.Entity, a *state.Attack, attacker, defender *state.Player) bool {
	b := battle{Match: m, army: a, attacker: attacker, defender: defender, front: m.openFront(a, frontSpare)}
	b.prepare()
	if m.isTurnOf(e, rulebook.Effort.RecountInterval) {
		b.recount()
	}
	for budget := b.budget(); budget.Sign() > 0 && !isSpent(a); {
		tile, ok := b.next()
		if !ok {
			return false
		}
		budget = budget.Sub(b.take(tile))
	}
	b.front.close()
	return !isSpent(a)
}

func (b *battle) prepare() {
	r, modifier := &rulebook.Combat, rulebook.Ground{Loss: fixed.Int(1), Slowness: fixed.Int(1)}
	if b.defender.ID != state.Nobody {
		b.terms = rulebook.NewTerms(b.attacker.Tiles, b.defender.Tiles)
	}
	if b.defender.Kind == state.Bot && b.attacker.Kind != state.Bot {
		modifier = modifier.Times(r.Bot)
	}
	if b.defender.IsTraitor(b.Now()) {
		modifier = modifier.Times(r.Traitor)
	}
	if b.attacker.IsTeammate(b.defender) {
		modifier.Loss = fixed.Num{}
	}
	for relief := range b.grounds {
		b.grounds[relief] = rulebook.Grounds[relief].Times(modifier)
	}
	b.posts = b.appendPosts(b.posts[:0], b.defender)
}

func (b *battle) budget() fixed.Num {
	width := max(b.army.Width, 1) + int32(b.Rand.IntN(int(rulebook.Combat.WidthJitter)+1))
	if b.defender.ID == state.Nobody {
		return rulebook.FreeBudget(width)
	}
	return rulebook.Budget(width, b.army.Troops, b.defender.Troops)
}

// next returns the first tile of the front that can still be taken.
func (b *battle) next() (state.Tile, bool) {
	for !b.front.empty() {
		t := b.front.pop()
		if !b.front.empty() {
			b.warm(b.front.heap[0].Tile)
		}
		if b.isOnFront(t.Tile) {
			b.reached = t.Key
			return t.Tile, true
		}
	}
	return 0, false
}

func (b *battle) isOnFront(t state.Tile) bool {
	return b.Territory.Holder(t) == b.army.Target && b.Territory.Support(t, b.army.Owner) > 0
}

// take conquers a tile, and returns what that costs of the budget.
func (b *battle) take(t state.Tile) fixed.Num {
	a, toll := b.army, b.toll(t)
	a.Troops = a.Troops.Sub(toll.Attackers.Min(a.Troops))
	a.Wounded = a.Wounded.Add(toll.Defenders)
	b.defender.Troops, a.Wounded = max(b.defender.Troops-a.Wounded.Floor(), 0), a.Wounded.Frac()

	b.conquer(t, b.defender, b.attacker)
	a.Width--
	left, right, up, down := b.Territory.Around(t)
	for _, next := range [...]state.Tile{left, right, up, down} {
		if b.Territory.Holder(next) == a.Target {
			b.queue(next)
		}
	}
	b.finishOff(b.defender, b.attacker)
	return toll.Budget
}

// finishOff conquers a defender who has been pushed down to too few tiles.
func (m *Match) finishOff(defender, attacker *state.Player) {
	if defender.Tiles < rulebook.Combat.LastStand && defender.Alive() {
		m.conquerRuns(m.landOf(defender), defender, attacker)
	}
}

func (b *battle) queue(t state.Tile) {
	support := b.Territory.Support(t, b.army.Owner)
	if support == 1 {
		b.army.Width++
	}
	b.front.push(b.frontTile(b.army, t, support, b.reached))
}

func (b *battle) toll(t state.Tile) rulebook.Toll {
	ground := b.grounds[b.Territory.Relief(t)]
	if b.defender.ID == state.Nobody {
		if b.HasFallout(t) {
			ground = ground.Times(rulebook.Fallout(b.Fallout, b.Land))
		}
		return rulebook.FreeToll(ground, b.army.Troops, rulebook.ProfileOf(b.attacker))
	}
	if b.isDefended(t) {
		ground = ground.Times(rulebook.Combat.Post)
	}
	return b.terms.Toll(ground, b.army.Troops, b.defender.Troops, b.defender.Tiles)
}

func (b *battle) isDefended(t state.Tile) bool {
	if len(b.posts) == 0 {
		return false
	}
	at := b.Point(t)
	for _, post := range b.posts {
		if post.Within(at, rulebook.Combat.PostRange) {
			return true
		}
	}
	return false
}

// recount drops the tiles that are no longer on the front, and counts the rest.
func (b *battle) recount() {
	b.tiles = b.tiles[:0]
	kept := b.front.heap[:0]
	for _, queued := range b.front.heap {
		if b.isOnFront(queued.Tile) {
			kept, b.tiles = append(kept, queued), append(b.tiles, queued.Tile)
		}
	}
	b.front.rebuild(kept)
	b.army.Width = int32(len(b.Territory.Distinct(b.tiles)))
}
