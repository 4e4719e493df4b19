package rules

import (
	"cmp"
	"errors"

	"github.com/isotick/isotick/games/frontier/internal/event"
	"github.com/isotick/isotick/games/frontier/internal/intent"
	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/games/frontier/internal/state"
)

var (
	errNotFriend     = errors.New("only allies and teammates can be given gifts")
	errNoGold        = errors.New("a gift must be of at least 1 gold")
	errRecipientFull = errors.New("the recipient has as many troops as they can keep")
	errMarkFriend    = errors.New("allies and teammates cannot be marked")
	errNoSuchEmoji   = errors.New("there is no such emoji")
	errNoSuchPhrase  = errors.New("there is no such phrase")
	errEmbargoed     = errors.New("you already have an embargo on the target")
	errNoEmbargo     = errors.New("you have no embargo on the target")
)

// setUpDealings registers the intents that take effect at once: marks, messages,
// gifts and embargoes.
func (m *Match) setUpDealings() {
	newIntent(m, &m.Intents.TargetPlayer, "target_player", m.checkMark, m.mark)
	newIntent(m, &m.Intents.Emoji, "emoji", m.checkEmoji, m.showEmoji)
	newIntent(m, &m.Intents.QuickChat, "quick_chat", m.checkChat, m.chat)
	newIntent(m, &m.Intents.DonateGold, "donate_gold", m.checkGoldGift, m.giveGold)
	newIntent(m, &m.Intents.DonateTroops, "donate_troops", m.checkTroopGift, m.giveTroops)
	newIntent(m, &m.Intents.Embargo, "embargo", m.checkEmbargo, m.embargo)
	newIntent(m, &m.Intents.EmbargoAll, "embargo_all", m.checkEmbargoAll, m.embargoAll)
}

func (m *Match) checkMark(p *state.Player, mark intent.TargetPlayer) error {
	if err := m.checkOther(p, mark.Target); err != nil {
		return err
	}
	return cmp.Or(refuseIf(m.AreFriends(p, m.Player(mark.Target)), errMarkFriend), m.checkCooldown(p.MarkAfter))
}

func (m *Match) mark(p *state.Player, mark intent.TargetPlayer) {
	r := &rulebook.Diplomacy
	p.Marked, p.MarkedUntil, p.MarkAfter = mark.Target, m.Now()+r.MarkTime, m.Now()+r.MarkCooldown
	event.TargetKey.Emit(m.step, event.Target{Player: p.ID, Target: mark.Target})
}

func (m *Match) checkEmoji(p *state.Player, sign intent.Emoji) (err error) {
	if sign.Target != state.Nobody {
		err = m.checkOther(p, sign.Target)
	}
	return cmp.Or(err, refuseIf(!sign.Emoji.Valid(), errNoSuchEmoji), m.checkCooldown(p.EmojiAfter))
}

func (m *Match) showEmoji(p *state.Player, sign intent.Emoji) {
	r := &rulebook.Diplomacy
	p.Emoji, p.EmojiUntil, p.EmojiAfter = sign.Emoji, m.Now()+r.EmojiTime, m.Now()+r.EmojiCooldown
	event.EmojiKey.Emit(m.step, event.Emoji{Player: p.ID, Target: sign.Target, Emoji: sign.Emoji})
}

func (m *Match) checkChat(p *state.Player, message intent.QuickChat) error {
	return cmp.Or(
		m.checkOther(p, message.Target),
		refuseIf(!message.Phrase.Valid(), errNoSuchPhrase),
		m.checkCooldown(m.Tie(p, message.Target).ChatAfter),
	)
}

func (m *Match) chat(p *state.Player, message intent.QuickChat) {
	m.editTie(p, message.Target).ChatAfter = m.Now() + rulebook.Diplomacy.ChatCooldown
	event.MessageKey.Emit(m.step, event.Message{Player: p.ID, Target: message.Target, Phrase: message.Phrase})
}

func (m *Match) checkRecipient(p *state.Player, recipient state.PlayerID) error {
	if err := m.checkOther(p, recipient); err != nil {
		return err
	}
	return cmp.Or(refuseIf(!m.AreFriends(p, m.Player(recipient)), errNotFriend), m.checkCooldown(m.Tie(p, recipient).DonateAfter))
}

func (m *Match) checkGoldGift(p *state.Player, gift intent.DonateGold) error {
	return cmp.Or(m.checkRecipient(p, gift.Target), refuseIf(gift.Gold < 1, errNoGold), refuseIf(gift.Gold > p.Gold, errTooLittleGold))
}

func (m *Match) giveGold(p *state.Player, gift intent.DonateGold) {
	m.donate(p, event.Donation{Player: p.ID, Target: gift.Target, Gold: gift.Gold})
}

func (m *Match) checkTroopGift(p *state.Player, gift intent.DonateTroops) error {
	if err := cmp.Or(m.checkRecipient(p, gift.Target), checkMuster(p, gift.Troops, rulebook.Diplomacy.DonationOneIn)); err != nil {
		return err
	}
	recipient := m.Player(gift.Target)
	return refuseIf(recipient.Troops >= rulebook.Cap(recipient), errRecipientFull)
}

func (m *Match) giveTroops(p *state.Player, gift intent.DonateTroops) {
	r, recipient := &rulebook.Diplomacy, m.Player(gift.Target)
	troops := min(muster(p, gift.Troops, r.DonationOneIn), rulebook.Cap(recipient)-recipient.Troops)
	if troops >= rulebook.Cap(recipient)/r.SizeableOneIn {
		m.changeRelation(recipient, p.ID, r.Gift)
	}
	m.donate(p, event.Donation{Player: p.ID, Target: gift.Target, Troops: troops})
}

func (m *Match) donate(p *state.Player, gift event.Donation) {
	recipient := m.Player(gift.Target)
	p.Gold, recipient.Gold = p.Gold-gift.Gold, recipient.Gold+gift.Gold
	p.Troops, recipient.Troops = p.Troops-gift.Troops, recipient.Troops+gift.Troops
	m.editTie(p, gift.Target).DonateAfter = m.Now() + rulebook.Diplomacy.DonationCooldown
	event.DonationKey.Emit(m.step, gift)
}

func (m *Match) checkEmbargo(p *state.Player, order intent.Embargo) error {
	until := m.Tie(p, order.Target).EmbargoUntil
	return cmp.Or(
		m.checkOther(p, order.Target),
		refuseIf(order.Stop && until <= m.Now(), errNoEmbargo),
		refuseIf(!order.Stop && until == state.Forever, errEmbargoed),
	)
}

func (m *Match) embargo(p *state.Player, order intent.Embargo) {
	m.setEmbargo(p, order.Target, order.Stop)
	event.EmbargoKey.Emit(m.step, event.Embargo{Player: p.ID, Target: order.Target, Stop: order.Stop})
}

func (m *Match) setEmbargo(p *state.Player, target state.PlayerID, stop bool) {
	tie := m.editTie(p, target)
	if tie.EmbargoUntil = state.Forever; stop {
		tie.EmbargoUntil = 0
	}
}

func (m *Match) checkEmbargoAll(p *state.Player, _ intent.EmbargoAll) error {
	return m.checkCooldown(p.EmbargoAllAfter)
}

func (m *Match) embargoAll(p *state.Player, order intent.EmbargoAll) {
	players := m.Everyone()
	for i := range players {
		if q := &players[i]; q.Alive() && q.Kind != state.Bot && q != p && !p.IsTeammate(q) {
			m.setEmbargo(p, q.ID, order.Stop)
		}
	}
	p.EmbargoAllAfter = m.Now() + rulebook.Diplomacy.EmbargoAllCooldown
	event.EmbargoKey.Emit(m.step, event.Embargo{Player: p.ID, Stop: order.Stop})
}
