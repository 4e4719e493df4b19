//go:build !js

package server

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/coder/websocket"
	"github.com/quic-go/webtransport-go"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/sim"
)

const (
	defaultPatience = time.Minute
	// quicPatience is how long WebTransport gets before WebSocket is tried.
	quicPatience   = 2 * time.Second
	maxAnswerBytes = 1 << 20
)

// A DialConfig says how to join a match. Only Games is needed.
type DialConfig struct {
	Games []*isotick.Game
	// Client is how to play. Its Open is set from Games.
	Client netplay.ClientConfig

	Name     string
	Seat     sim.Seat // 0 takes any that is free
	Spectate bool
	// Choices are the player's values of the game's [sim.Rules.SeatOptions], by their plain names.
	Choices sim.Options
	// Guests are the names of further players at this machine, who share the connection.
	// Each takes a free seat, which [Conn.InputFor] and [Conn.CommandFor] play.
	Guests []string
	// Token, from [Conn.Token], leads back to the seats. It overrules the five above.
	Token string

	// Transport, if not empty, is the only one to try. Otherwise WebSocket is the
	// fallback for WebTransport.
	Transport Transport
	// Patience is how long to try to connect again. The default is a minute.
	Patience time.Duration
	// Header goes with the request for a seat, for the operator's sign-in.
	Header http.Header
	// TLS, if not nil, says which authorities to trust for a link without a pin.
	TLS *tls.Config
}

// Dial enters the match of an invite link. The context is for dialling alone.
func Dial(ctx context.Context, link string, config DialConfig) (*Conn, error) {
	if t := config.Transport; t != "" && t != WebTransport && t != WebSocket {
		return nil, fmt.Errorf("the transport is %q; use %s or %s", t, WebTransport, WebSocket)
	}
	if config.Spectate && len(config.Guests) > 0 {
		return nil, errors.New("a spectator cannot bring guests")
	}
	config.Client.Open = func(name string, start sim.Config) (*sim.Simulation, error) {
		game, err := isotick.FindGame(config.Games, name)
		if err != nil {
			return nil, err
		}
		return game.Reopen(start)
	}
	client, err := netplay.NewClient(config.Client)
	if err != nil {
		return nil, err
	}
	d, err := findMatch(ctx, link, config)
	if err != nil {
		return nil, err
	}
	s, err := d.enter(ctx)
	if err != nil {
		d.http.CloseIdleConnections()
		return nil, err
	}
	return newConn(client, d, s), nil
}

// A dialer speaks to one match's server.
type dialer struct {
	DialConfig
	invite  invite
	http    *http.Client
	newSeat bool // the token is one that it asked for itself
	noQUIC  bool // WebTransport has failed where WebSocket did not

	generation  int         // of the match, when it last connected
	authorities *tls.Config // as given, for links without a pin
}

// findMatch checks that this program has the match's game, before it takes a seat.
func findMatch(ctx context.Context, link string, config DialConfig) (*dialer, error) {
	for range 2 { // a server that shares its lobby may name another
		d, err := newDialer(link, config)
		if err != nil {
			return nil, err
		}
		var info MatchInfo
		if err = d.call(ctx, "GET", "", nil, &info); err == nil && !info.Elsewhere {
			if _, err = isotick.FindGame(config.Games, info.Game); err == nil {
				return d, nil
			}
		}
		if d.http.CloseIdleConnections(); err != nil {
			return nil, err
		}
		link = info.Link
	}
	return nil, errNoMatch
}

func newDialer(link string, config DialConfig) (*dialer, error) {
	invite, err := parseInvite(link)
	if err != nil {
		return nil, err
	}
	authorities := config.TLS
	if invite.pin != "" {
		config.TLS = pinned(invite.pin)
	}
	config.Patience = cmp.Or(config.Patience, defaultPatience)
	return &dialer{DialConfig: config, invite: invite, authorities: authorities, http: &http.Client{
		Transport:     &http.Transport{TLSClientConfig: config.TLS.Clone(), IdleConnTimeout: lingerTime},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}, nil
}

// call makes one request of the lobby.
func (d *dialer) call(ctx context.Context, method, path string, body, into any) error {
	patience := handshakeTimeout
	if path != "" && path[0] == '?' {
		patience += longestWait
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	var sent bytes.Buffer
	if body != nil {
		_ = json.NewEncoder(&sent).Encode(body) // the types are the package's own
	}
	request, err := http.NewRequestWithContext(ctx, method, d.invite.route(path), &sent)
	if err != nil {
		return err
	}
	if maps.Copy(request.Header, d.Header); d.Token != "" {
		request.Header.Set("Authorization", "Bearer "+strings.Split(d.Token, " ")[0])
	}
	response, err := d.http.Do(request)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return fmt.Errorf("cannot reach %s: %w", d.invite.site.Host, failed.Err)
	}
	defer func() { _ = response.Body.Close() }()
	answer := json.NewDecoder(io.LimitReader(response.Body, maxAnswerBytes))
	if response.StatusCode != http.StatusOK {
		refusal := errorBody{response.Status}
		_ = answer.Decode(&refusal) // a proxy's answer is no JSON
		return problem{response.StatusCode, refusal.Error}
	}
	if err := answer.Decode(into); err != nil {
		return fmt.Errorf("%s does not answer as a lobby does: %w", d.invite.site.Host, err)
	}
	return nil
}

// enter connects, with a new seat if there is no token.
func (d *dialer) enter(ctx context.Context) (socket, error) {
	if d.Token != "" {
		return d.reconnect(ctx)
	}
	err := d.takeSeats(ctx)
	var s socket
	if err == nil {
		s, err = d.connect(ctx)
	}
	if err != nil { // nobody has the tokens, so the seats would be lost
		d.giveSeatsUp(context.WithoutCancel(ctx))
	}
	return s, err
}

// takeSeats leaves the tokens in Token, with spaces between them.
func (d *dialer) takeSeats(ctx context.Context) error {
	requests, anonymous := []seatRequest{{Name: d.Name, Seat: d.Seat, Spectate: d.Spectate, Choices: d.Choices}}, *d
	for _, name := range d.Guests {
		requests = append(requests, seatRequest{Name: name})
	}
	for _, request := range requests {
		var t ticket
		if err := anonymous.call(ctx, "POST", "/seats", request, &t); err != nil {
			return err
		}
		d.Token, d.newSeat, d.generation = strings.TrimSpace(d.Token+" "+t.Token), true, t.Generation
	}
	return nil
}

// each makes a request with each of the tokens, until one fails.
func (d *dialer) each(ctx context.Context, method, path string, into any) error {
	for token := range strings.FieldsSeq(d.Token) {
		one := *d
		one.Token = token
		if err := one.call(ctx, method, path, nil, into); err != nil {
			return err
		}
	}
	return nil
}

func (d *dialer) giveSeatsUp(ctx context.Context) {
	_ = d.each(ctx, "DELETE", "/seat", new(struct{})) // or the host can kick them
}

// reconnect asks the lobby first, since only that says why a token is refused.
func (d *dialer) reconnect(ctx context.Context) (socket, error) {
	var t ticket
	if err := d.each(ctx, "GET", "/seat", &t); err != nil {
		return nil, err
	}
	d.generation = t.Generation
	return d.connect(ctx)
}

func (d *dialer) connect(ctx context.Context) (s socket, err error) {
	switch {
	case d.Transport == WebTransport:
		s, err = d.dialWebTransport(ctx, handshakeTimeout)
	case d.Transport == WebSocket || d.noQUIC || !d.invite.encrypted():
		s, err = d.dialWebSocket(ctx)
	default:
		if s, err = d.dialWebTransport(ctx, quicPatience); err != nil {
			s, err = d.dialWebSocket(ctx)
			d.noQUIC = err == nil
		}
	}
	if err != nil {
		return nil, fmt.Errorf("cannot connect to %s: %w", d.invite.site.Host, err)
	}
	if err := s.write([]byte(d.Token)); err != nil {
		s.abort()
		return nil, err
	}
	return s, nil
}

func (d *dialer) dialWebSocket(ctx context.Context) (socket, error) {
	ctx, cancel := context.WithTimeout(ctx, handshakeTimeout)
	defer cancel()
	conn, _, err := websocket.Dial(ctx, d.invite.route(linkPath), &websocket.DialOptions{HTTPClient: d.http})
	if err != nil {
		return nil, err
	}
	return newWebSocket(conn, netplay.MaxRelayPacket), nil
}

func (d *dialer) dialWebTransport(ctx context.Context, patience time.Duration) (socket, error) {
	if !d.invite.encrypted() {
		return nil, errors.New("WebTransport needs a link with https or a pin")
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	transport := &webtransport.Transport{TLSClientConfig: d.TLS, QUICConfig: quicConfig()}
	_, session, err := transport.Dial(ctx, d.invite.route(linkPath), nil)
	if err != nil {
		return nil, err
	}
	stream, err := session.OpenStreamSync(ctx)
	if err != nil {
		return nil, errors.Join(err, session.CloseWithError(0, ""))
	}
	return newSession(session, stream, netplay.MaxRelayPacket), nil
}
