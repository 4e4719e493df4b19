//go:build !js

package server

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/time/rate"

	"github.com/isotick/isotick/sim"
)

const (
	maxNameRunes  = 32
	maxTitleRunes = 64
	maxChatRunes  = 280
	chatLinesKept = 50
	chatBurst     = 5
	chatInterval  = time.Second
)

// A member is whoever holds a token: a player or a spectator, over all their links.
type member struct {
	key   tokenKey
	id    int // what others know them by
	trace trace
	seat  sim.Seat // 0 for a spectator
	name  string
	link  *link // nil while they are not connected
	chat  *rate.Limiter
}

type seat struct {
	member *member
	closed bool // its player has played, and then left or been kicked
}

func (s seat) free() bool { return s.member == nil && !s.closed }

// A tokenKey stands for a token, so that looking one up takes the same time
// however much of it is right.
type tokenKey [sha256.Size]byte

func keyOf(token string) tokenKey { return sha256.Sum256([]byte(token)) }

// A seatRequest asks to enter a match.
type seatRequest struct {
	Name     string   `json:"name"`
	Seat     sim.Seat `json:"seat"` // 0 for any that is free
	Spectate bool     `json:"spectate"`
	// Choices are values of the game's seat options.
	Choices sim.Options `json:"choices,omitempty"`
	// Device is a random name that a browser keeps, so that a kick keeps it out.
	Device string `json:"device,omitempty"`
}

// A ticket is what a member needs to connect.
type ticket struct {
	Seat  sim.Seat `json:"seat"`
	Name  string   `json:"name"`
	Token string   `json:"token"`
	Game  string   `json:"game"`
	// Path is that of both transports.
	Path            string `json:"path"`
	CertificateHash string `json:"certificate_hash,omitempty"`
	Generation      int    `json:"generation"`
	Member          int    `json:"member"`
}

var (
	errFinished = problem{http.StatusGone, "the match is finished"}
	errNoToken  = problem{http.StatusUnauthorized, "the token is not one of this match, or its holder has left or been kicked"}
	errNotHost  = problem{http.StatusForbidden, "only the host can do that"}
)

// try calls a function under the lock, unless the match is finished.
func (m *Match) try(f func() error) error {
	err := error(errFinished)
	m.with(func() { err = f() })
	return err
}

func (m *Match) enter(request seatRequest, from trace) (t ticket, err error) {
	if request.Name, err = cleanText("the name", request.Name, maxNameRunes); err != nil {
		return t, err
	}
	if from.Name = request.Name; len(from.Device) > maxDeviceBytes {
		return t, fmt.Errorf("the device has %d bytes, over the limit of %d", len(from.Device), maxDeviceBytes)
	}
	err = m.try(func() error {
		if slices.ContainsFunc(m.bans, from.matches) {
			return errBanned
		}
		token := rand.Text()
		who := &member{key: keyOf(token), name: cmp.Or(request.Name, "Spectator"), chat: rate.NewLimiter(rate.Every(chatInterval), chatBurst)}
		m.lastID++
		who.id, who.trace = m.lastID, from
		if request.Spectate {
			err = m.makeRoomForSpectator()
		} else if who.seat, err = m.freeSeat(request.Seat); err == nil {
			who.name, m.seats[who.seat-1].member = cmp.Or(request.Name, fmt.Sprintf("Player %d", who.seat)), who
		}
		if err == nil {
			m.members[who.key], t = who, m.ticket(who, token)
			m.touch()
		}
		return err
	})
	return t, err
}

func (m *Match) ticket(who *member, token string) ticket {
	return ticket{who.seat, who.name, token, m.config.Game, matchesPath + "/" + m.id + linkPath, m.server.signer.hash(), m.generation, who.id}
}

func (m *Match) freeSeat(wanted sim.Seat) (sim.Seat, error) {
	switch first := slices.IndexFunc(m.seats, seat.free); {
	case int(wanted) > len(m.seats):
		return 0, fmt.Errorf("there is no seat %d: the match has %d", wanted, len(m.seats))
	case wanted != 0 && !m.seats[wanted-1].free():
		return 0, problem{http.StatusConflict, fmt.Sprintf("seat %d is taken; only its token leads back to it", wanted)}
	case first < 0 && m.watchable():
		return 0, problem{http.StatusConflict, "every seat is taken; you can still watch"}
	case first < 0:
		return 0, problem{http.StatusConflict, "every seat is taken"}
	default:
		return cmp.Or(wanted, sim.Seat(first+1)), nil
	}
}

// makeRoomForSpectator takes the token of one who is not connected, if it must.
func (m *Match) makeRoomForSpectator() error {
	var count int
	var absent *member
	for _, who := range m.members {
		if who.seat == 0 {
			if count++; who.link == nil {
				absent = who
			}
		}
	}
	switch {
	case !m.watchable():
		return problem{http.StatusForbidden, "this match keeps secrets, and so takes no spectators"}
	case count < m.server.config.Limits.Spectators:
	case absent != nil:
		delete(m.members, absent.key)
	default:
		return problem{http.StatusConflict, fmt.Sprintf("the match has %d spectators, which is the limit", count)}
	}
	return nil
}

// as calls a function with a token's holder, under the lock.
func (m *Match) as(token string, f func(*member) error) error {
	return m.try(func() error {
		if who := m.members[keyOf(token)]; who != nil {
			return f(who)
		}
		return errNoToken
	})
}

// asEvenAfterwards is as for what goes on when the match is finished. The function
// must not use the relay.
func (m *Match) asEvenAfterwards(token string, f func(*member) error) error {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if who := m.members[keyOf(token)]; who != nil {
		return f(who)
	}
	return errNoToken
}

// Kick sends a seat's player away, voids their token and keeps them out. If they
// have played, the seat stays empty, so that nobody inherits their game.
func (m *Match) Kick(seat sim.Seat) error {
	return m.try(func() error {
		if seat < 1 || int(seat) > len(m.seats) || m.seats[seat-1].member == nil {
			return problem{http.StatusNotFound, fmt.Sprintf("nobody has seat %d", seat)}
		}
		m.ban(m.seats[seat-1].member)
		return nil
	})
}

func (m *Match) expel(who *member, reason string) {
	if l := who.link; l != nil {
		l.peer.Refuse(reason)
		m.flush(l)
	}
	if delete(m.members, who.key); who.seat != 0 {
		m.seats[who.seat-1] = seat{closed: m.relay.Vacate(who.seat, reason)}
		m.forgetChoices(who.seat)
	}
	m.touch()
}

func (m *Match) connectedPlayers() (n int) {
	for _, s := range m.seats {
		if s.member != nil && s.member.link != nil {
			n++
		}
	}
	return n
}

// A ChatLine is something that was said in a match. It is no part of the game.
type ChatLine struct {
	Revision int64    `json:"revision"` // that first had it
	Seat     sim.Seat `json:"seat"`     // 0 for a spectator
	Name     string   `json:"name"`
	Text     string   `json:"text"`
}

func (m *Match) say(who *member, text string) (err error) {
	switch text, err = cleanText("the text", text, maxChatRunes); {
	case err != nil || text == "":
		return err
	case !who.chat.Allow():
		return problem{http.StatusTooManyRequests, "that is more than one message a second"}
	}
	m.touch()
	m.chat = append(m.chat[max(len(m.chat)+1-chatLinesKept, 0):], ChatLine{m.revision, who.seat, who.name, text})
	return nil
}

// cleanText checks a line that others will see. What would steer a terminal or
// the direction of the text around it becomes a space.
func cleanText(what, text string, limit int) (string, error) {
	text = strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			return ' '
		}
		return r
	}, text))
	if n := utf8.RuneCountInString(text); n > limit {
		return "", fmt.Errorf("%s has %d characters, over the limit of %d", what, n, limit)
	}
	return text, nil
}
