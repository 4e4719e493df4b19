package rules

import (
	"errors"
	"slices"

	"github.com/isotick/isotick/games/horde/internal/state"
	"github.com/isotick/isotick/games/horde/internal/tables"
	"github.com/isotick/isotick/sim"
)

// The reasons for refusing a command.
var (
	errNoPerks     = errors.New("this mode has no perks")
	errNotFighting = errors.New("the player is not in the arena")
	errOfferOpen   = errors.New("an offer is open already")
	errNoPicks     = errors.New("the player has no level to spend")
	errNoneLeft    = errors.New("the player has every perk")
	errNoOffer     = errors.New("no offer is open")
	errStaleOffer  = errors.New("that offer is not the open one")
	errNoChoice    = errors.New("the offer has no such choice")
)

func (g *game) registerOffers() {
	sim.RegisterCommand(g.sim, sim.CommandKind[state.OpenOffer]{
		Name: "open_offer", Validate: g.mayOpen, Apply: g.openOffer,
	})
	sim.RegisterCommand(g.sim, sim.CommandKind[state.PickPerk]{
		Name: "pick_perk", Validate: g.mayPick, Apply: g.pickPerk,
		React: func(step *sim.Step, seat sim.Seat, _ state.PickPerk) { g.soundFrom(step, seat, state.PerkSound) },
	})
}

// chooser returns a seat's player, if they may have to do with perks.
func (g *game) chooser(seat sim.Seat) (*state.Player, error) {
	switch p := g.player(seat); {
	case !g.mode.Perks:
		return nil, errNoPerks
	case p == nil || p.Status != state.Fighting:
		return nil, errNotFighting
	default:
		return p, nil
	}
}

func (g *game) mayOpen(_ *sim.Step, seat sim.Seat, _ state.OpenOffer) error {
	switch p, err := g.chooser(seat); {
	case err != nil:
		return err
	case p.Offer.Count > 0:
		return errOfferOpen
	case p.Picks == 0:
		return errNoPicks
	case !tables.PerksLeft(p):
		return errNoneLeft
	}
	return nil
}

// openOffer draws from the one random stream, so the tick on which a player
// opens an offer changes all that follows. That is why it is a command.
func (g *game) openOffer(step *sim.Step, seat sim.Seat, _ state.OpenOffer) {
	p := g.player(seat)
	offer := &p.Offer
	weight := func(perk int) int64 {
		if p.Ranks[perk] == tables.Perks[perk].Ranks || slices.Contains(offer.Choices(), state.Perk(perk)) {
			return 0
		}
		return int64(tables.Perks[perk].Weight)
	}
	for offer.Number++; offer.Count < state.OfferSize; offer.Count++ {
		perk := step.Rand.Weighted(state.Perks, weight)
		if perk < 0 {
			break
		}
		offer.Perks[offer.Count] = state.Perk(perk)
	}
}

func (g *game) mayPick(_ *sim.Step, seat sim.Seat, pick state.PickPerk) error {
	switch p, err := g.chooser(seat); {
	case err != nil:
		return err
	case p.Offer.Count == 0:
		return errNoOffer
	case pick.Offer != 0 && pick.Offer != p.Offer.Number:
		return errStaleOffer
	case pick.Choice < 1 || pick.Choice > p.Offer.Count:
		return errNoChoice
	}
	return nil
}

func (g *game) pickPerk(step *sim.Step, seat sim.Seat, pick state.PickPerk) {
	for f := range g.fighting() {
		if f.Seat != seat {
			continue
		}
		perk := f.Offer.Perks[pick.Choice-1]
		f.Offer.Count = 0
		f.Picks--
		f.Ranks[perk]++
		g.tally.PerksPicked++
		state.PerkPickKey.Emit(step, state.PerkPick{Player: seat, Perk: perk, Rank: f.Ranks[perk]})
		if hook := g.perks.onPick[perk]; hook != nil {
			hook(step, f)
		}
	}
}
