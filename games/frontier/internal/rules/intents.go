package rules

import (
	"errors"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/games/frontier/internal/intent"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/sim"
)

// Intents are all that a player can do. A human's command and a computer player's
// decision pass the same checks.
type Intents struct {
	Spawn        Intent[intent.Spawn]
	Attack       Intent[intent.Attack]
	CancelAttack Intent[intent.CancelAttack]

	Boat         Intent[intent.Boat]
	CancelBoat   Intent[intent.CancelBoat]
	MoveWarships Intent[intent.MoveWarships]

	Build   Intent[intent.Build]
	Upgrade Intent[intent.Upgrade]
	Delete  Intent[intent.Delete]

	RequestAlliance Intent[intent.RequestAlliance]
	RejectAlliance  Intent[intent.RejectAlliance]
	ExtendAlliance  Intent[intent.ExtendAlliance]
	BreakAlliance   Intent[intent.BreakAlliance]

	TargetPlayer Intent[intent.TargetPlayer]
	Emoji        Intent[intent.Emoji]
	QuickChat    Intent[intent.QuickChat]
	DonateGold   Intent[intent.DonateGold]
	DonateTroops Intent[intent.DonateTroops]
	Embargo      Intent[intent.Embargo]
	EmbargoAll   Intent[intent.EmbargoAll]
}

// An Intent is one kind of request, with its checks and its effect.
type Intent[T any] struct {
	admit func(*state.Player) error
	check func(*state.Player, T) error
	apply func(*state.Player, T)
}

// Check returns why the request would be refused, if it would. It changes nothing.
func (i *Intent[T]) Check(p *state.Player, request T) error {
	if err := i.admit(p); err != nil {
		return err
	}
	return i.check(p, request)
}

// Try carries the request out, and reports whether it could.
func (i *Intent[T]) Try(p *state.Player, request T) bool {
	if i.Check(p, request) != nil {
		return false
	}
	i.apply(p, request)
	return true
}

// newIntent registers an intent that living players may send once the match has
// started.
func newIntent[T any](m *Match, i *Intent[T], kind string, check func(*state.Player, T) error, apply func(*state.Player, T)) {
	*i = Intent[T]{m.checkPlaying, check, apply}
	sim.RegisterCommand(m.sim, sim.CommandKind[T]{
		Name: kind,
		Validate: func(step *sim.Step, seat sim.Seat, request T) error {
			m.enter(step)
			return i.Check(m.Player(state.PlayerID(seat)), request)
		},
		Apply: func(_ *sim.Step, seat sim.Seat, request T) { apply(m.Player(state.PlayerID(seat)), request) },
	})
}

// The reasons that many intents share. Every reason is made once, since computer
// players are refused in every tick.
var (
	errNotStarted     = errors.New("the match is still in its spawn phase")
	errEliminated     = errors.New("you own no land, and are out of the match")
	errOffMap         = errors.New("the tile is off the map")
	errNoSuchPlayer   = errors.New("there is no such player")
	errSelf           = errors.New("the target is yourself")
	errTargetDead     = errors.New("the target is out of the match")
	errNegativeAmount = errors.New("the amount is negative")
	errZeroAmount     = errors.New("the amount is zero")
	errNoTroops       = errors.New("you have no troops to send")
	errTooManyTroops  = errors.New("you do not have that many troops at home")
	errTooLittleGold  = errors.New("you do not have enough gold")
	errCooldown       = errors.New("you did that a moment ago; wait for the cooldown")
)

func (m *Match) checkPlaying(p *state.Player) error {
	switch {
	case !m.Started():
		return errNotStarted
	case !p.Alive():
		return errEliminated
	}
	return nil
}

// checkOther accepts a living player other than p.
func (m *Match) checkOther(p *state.Player, other state.PlayerID) error {
	switch {
	case other == state.Nobody || other > m.LastPlayer():
		return errNoSuchPlayer
	case other == p.ID:
		return errSelf
	case !m.Player(other).Alive():
		return errTargetDead
	}
	return nil
}

func (m *Match) checkCooldown(after sim.Tick) error {
	if m.Now() < after {
		return errCooldown
	}
	return nil
}

// muster returns the troops that a request means: those asked for, or by default
// one in so many.
func muster(p *state.Player, asked ecs.Maybe[int64], oneIn int64) int64 {
	return asked.Or(p.Troops / oneIn)
}

func checkMuster(p *state.Player, asked ecs.Maybe[int64], oneIn int64) error {
	switch troops := muster(p, asked, oneIn); {
	case troops < 0:
		return errNegativeAmount
	case troops == 0 && asked.Given:
		return errZeroAmount
	case troops == 0:
		return errNoTroops
	case troops > p.Troops:
		return errTooManyTroops
	}
	return nil
}

// refuseIf returns the reason if the condition holds, for use with cmp.Or.
func refuseIf(condition bool, reason error) error {
	if condition {
		return reason
	}
	return nil
}
