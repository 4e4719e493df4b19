package faulty

import (
	"maps"
	"slices"
	"sync"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/sim"
)

// QuietTie is a fault that leaves no sign of its rare path, so only luck finds it.
const QuietTie = "quiet-tie"

// RealmFaults are the faults that Realm can have. Each strikes in a few ticks of a match.
var RealmFaults = []string{
	"shrine-tie", "famine-cooldown", "fallen-bridge", "age-price", "int-width",
	"kept-pointer", "tax-cache", "hero-serial", "siege-table", "omen-view", "plague-count", "muster-buffer", QuietTie,
}

// outside is what a faulty realm keeps beside its world.
type outside struct {
	notBefore [realmSeats + 1]int32
	closed    [bridgeCount]bool
	patient   *unit
	taxes     map[sim.Tick]int64
	harm      []int64
	mustered  []int32
}

// These outlast a match.
var (
	agePrices  sync.Map
	heroSerial int64
	siegeOnce  sync.Once
	siegeTable []int64
)

// ForgetRealms empties the package variables, as a new process has them.
func ForgetRealms() {
	agePrices.Clear()
	heroSerial, siegeOnce = 0, sync.Once{}
}

func (g *realm) prepareOutside() {
	g.taxes, g.harm = map[sim.Tick]int64{}, []int64{g.siege / 2, g.siege}
	if g.fault == "siege-table" {
		siegeOnce.Do(func() { siegeTable = g.harm })
		g.harm = siegeTable
	}
}

// has reports whether a fault is planted, and notes that it strikes now if it matters.
func (g *realm) has(fault string, step *sim.Step, matters bool) bool {
	if g.fault == fault && matters && g.strike != nil {
		g.strike(step.Tick)
	}
	return g.fault == fault
}

func (g *realm) claimShrines(step *sim.Step) {
	if step.Tick%50 != 0 {
		return
	}
	for _, row := range g.shrines.All() {
		s := row.Get()
		if s.Owner != 0 || sim.Tick(s.Wakes) > step.Tick {
			continue
		}
		present := map[int32]int{}
		for _, row := range g.roll.All() {
			if u := row.Get(); distance(u.Tile, s.Tile) <= 1 {
				present[u.Owner]++
			}
		}
		counts, seats := slices.Sorted(maps.Values(present)), slices.Sorted(maps.Keys(present))
		if n := len(counts); g.has("shrine-tie", step, n > 1 && counts[n-1] == counts[n-2]) {
			seats = slices.Collect(maps.Keys(present))
		}
		most := 0
		for _, seat := range seats {
			if present[seat] > most {
				most, s.Owner = present[seat], seat
			}
		}
	}
}

func (g *realm) famineRelief(step *sim.Step) {
	for seat := 1; seat <= realmSeats; seat++ {
		p := &g.eco.Players[seat]
		notBefore := &p.Relief
		if g.has("famine-cooldown", step, p.Food < 0) {
			notBefore = &g.notBefore[seat]
		}
		if p.Food < 0 && step.Tick >= sim.Tick(*notBefore) {
			*notBefore = int32(step.Tick) + 3000
			p.Food, p.Relief = p.Food+500, *notBefore
		}
	}
}

func (g *realm) dispatchCaravans(step *sim.Step) {
	for _, fell := range g.bridgeFell.All() {
		g.closed[fell.ID] = true
	}
	for _, o := range g.caravanOrdered.All() {
		length := int64(20 + o.Target)
		for _, row := range g.bridges.All() {
			b := row.Get()
			closed := b.HP == 0
			// One road in twelve crosses each bridge.
			if g.has("fallen-bridge", step, b.ID == o.Target && b.HP == 0) {
				closed = g.closed[b.ID]
			}
			if b.ID == o.Target && closed {
				length += 35 // by the ford
			}
		}
		g.newCaravan.Spawn(caravan{int64(step.Tick) + 4*length, 300, int64(o.Seat)})
	}
}

func agePrice(age int32, techCost int64) int64 {
	price := int64(400)
	for range age {
		price = price * 5 / 2
	}
	if age == lastAge {
		price = price * techCost / 100
	}
	return price
}

func (g *realm) advanceAge(step *sim.Step) {
	for _, o := range g.ageOrdered.All() {
		p := &g.eco.Players[o.Seat]
		if p.Age == lastAge {
			continue
		}
		price := agePrice(p.Age+1, g.techCost)
		if g.has("age-price", step, p.Age+1 == lastAge) {
			known, _ := agePrices.LoadOrStore(p.Age+1, price)
			price = known.(int64)
		}
		if p.Gold >= price {
			p.Gold, p.Age = p.Gold-price, p.Age+1
		}
	}
}

func (g *realm) plunder(step *sim.Step) {
	for _, s := range g.townSacked.All() {
		loser, winner := &g.eco.Players[s.Loser], &g.eco.Players[s.Winner]
		share := 1500 + 500*int(winner.Age) // in ten-thousandths
		loot := loser.Gold * int64(share) / 10000
		if g.has("int-width", step, loser.Gold*int64(share) >= 1<<31) {
			loot = int64(int(loser.Gold) * share / 10000)
		}
		loser.Gold, winner.Gold = loser.Gold-loot, winner.Gold+loot
	}
}

// heal picks a unit in one tick and cures it in the next, in a block that march writes anyway.
func (g *realm) heal(step *sim.Step) {
	switch step.Tick % 3000 {
	case 2836:
		for e, row := range g.units.All() {
			g.eco.Patient, g.patient = e, row.Get()
		}
	case 2837:
		if !g.has("kept-pointer", step, true) {
			g.patient = g.unit.Get(g.eco.Patient)
		}
		if g.patient != nil {
			g.patient.HP += fullHealth
		}
	}
}

// levyTax works the tax out once a tick, though a rollback may change that tick's decrees.
func (g *realm) levyTax(step *sim.Step) {
	tax := g.eco.Tax
	for _, o := range g.decreed.All() {
		tax = int64(o.Target)
	}
	if g.has("tax-cache", step, tax != g.eco.Tax) {
		if _, known := g.taxes[step.Tick]; !known {
			g.taxes[step.Tick] = tax
		}
		tax = g.taxes[step.Tick]
	}
	g.eco.Tax = tax
}

func (g *realm) nameHeroes(step *sim.Step) {
	if step.Rand.IntN(4000) != 0 {
		return
	}
	serial := &g.eco.Heroes
	if g.has("hero-serial", step, true) {
		serial = &heroSerial
	}
	*serial++
	g.newHero.Spawn(hero{*serial})
}

func (g *realm) besiege(step *sim.Step) {
	if step.Rand.IntN(3000) == 0 {
		g.has("siege-table", step, true)
		g.eco.Players[1].Gold -= g.harm[step.Rand.IntN(len(g.harm))]
	}
}

func (g *realm) omen(step *sim.Step) {
	if step.Rand.IntN(3000) != 0 {
		return
	}
	if g.eco.Players[3].Gold += 10; g.has("omen-view", step, true) && *g.seen != 0 {
		g.eco.Players[3].Gold += 10
	}
}

// plague should harm the first hundred units.
func (g *realm) plague(step *sim.Step) {
	if step.Rand.IntN(3000) != 0 {
		return
	}
	counting, harmed := g.has("plague-count", step, true), 0
	g.units.Split(func(_ *ecs.Buffer, entities []ecs.Entity, columns ecs.Columns1[unit]) {
		units := columns.Get()
		for i, e := range entities {
			if counting && harmed < 100 {
				harmed++
				units[i].HP -= 5
			} else if !counting && e.Index() < 100 {
				units[i].HP -= 5
			}
		}
	})
}

// muster reuses a buffer, and should empty it first.
func (g *realm) muster(step *sim.Step) {
	if step.Rand.IntN(3000) != 0 {
		return
	}
	if !g.has("muster-buffer", step, true) {
		g.mustered = g.mustered[:0]
	}
	for _, row := range g.roll.All() {
		if u := row.Get(); u.Owner == 4 && u.HP > fullHealth/4 && !slices.Contains(g.mustered, u.Tile) {
			g.mustered = append(g.mustered, u.Tile)
		}
	}
	g.eco.Players[4].Gold -= int64(len(g.mustered))
}

// payWages takes a coin from a seat in every tick. Once in a match, two seats could pay.
func (g *realm) payWages(step *sim.Step) {
	payer := 1
	if step.Tick == 7321 && g.has(QuietTie, step, true) {
		for payer = range map[int]bool{1: true, 2: true} {
			break
		}
	}
	g.eco.Players[payer].Gold--
}
