//go:build !js && !wasip1

package server

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/quic-go/webtransport-go"
)

func TestLobbyFromCreationToStart(t *testing.T) {
	s := newSite(t, Config{})
	if games := s.expect(200, "GET /api/games", "", "")["text"].(string); !strings.Contains(games, `"name":"weather"`) {
		t.Error(games)
	}
	s.expect(200, "POST /api/matches", "", `{"game": "orchard", "private": true}`)
	created := s.expect(200, "POST /api/matches", "", `{"game": "orchard", "title": "Friday", "seed": 7, "options": {"players": "2"}}`)
	host, id := created["host_token"].(string), created["match"].(map[string]any)["id"].(string)
	m, path := s.match(id), matchesPath+"/"+id
	if list := s.expect(200, "GET /api/matches", "", ""); len(list["matches"].([]any)) != 1 || strings.Contains(list["text"].(string), host) {
		t.Error(list["text"])
	}

	ada := s.expect(200, "POST "+path+"/seats", "", `{"name": " <b>Ada\u001b\u202e", "seat": 2}`)
	token := ada["token"].(string)
	s.expect(409, "POST "+path+"/seats", "", `{"seat": 2}`)
	other := s.expect(200, "POST "+path+"/seats", "", "")["token"].(string)
	s.expect(409, "POST "+path+"/seats", "", "")
	if again := s.expect(200, "GET "+path+"/seat", token, ""); again["seat"] != 2.0 || again["name"] != "<b>Ada" || len(again["certificate_hash"].(string)) != 64 {
		t.Error(again["text"])
	}

	for _, route := range []string{"POST %s/start", "POST %s/pause", "POST %s/resume", "POST %s/end", "DELETE %s/seats/1"} {
		s.expect(403, fmt.Sprintf(route, path), token, "")
		s.expect(403, fmt.Sprintf(route, path), "", "")
	}
	s.expect(200, "DELETE "+path+"/seat", other, "")
	s.expect(401, "POST "+path+"/chat", other, `{"text": "hello"}`)
	s.expect(200, "POST "+path+"/start", host, "")
	if info := m.Info(); !info.Started || !info.Seats[0].Free || info.Seats[1].Free || info.Seed != 7 {
		t.Errorf("%+v", info)
	}
	s.expect(200, "POST "+path+"/end", host, "")
	<-m.Done()
	s.expect(410, "POST "+path+"/seats", "", "")
}

func TestChatWakesThoseWhoWait(t *testing.T) {
	s := newSite(t, Config{})
	m := s.open("1", MatchConfig{})
	p := join(t, m.Link(), DialConfig{Name: "Ada"})
	await(t, m, func(i MatchInfo) bool { return i.Seats[0].Connected })
	heard, revision := make(chan MatchInfo), m.Info().Revision
	go func() { heard <- must(p.Info(t.Context(), revision)) }()
	time.Sleep(10 * time.Millisecond)
	if err := p.Say(t.Context(), "one\ntwo"); err != nil {
		t.Fatal(err)
	}
	if info := <-heard; len(info.Chat) != 1 || info.Chat[0] != (ChatLine{revision + 1, 1, "Ada", "one two"}) {
		t.Errorf("%+v", info.Chat)
	}
	var err error
	for i := 0; err == nil && i < 100; i++ {
		err = p.Say(t.Context(), "again")
	}
	if !strings.Contains(fmt.Sprint(err), "one message a second") {
		t.Error(err)
	}
}

func TestBadRequestsAreNamed(t *testing.T) {
	s := newSite(t, Config{Limits: Limits{PerAddress: 1000}})
	file := filepath.Join(t.TempDir(), "soil")
	if err := os.WriteFile(file, []byte("peat"), 0o666); err != nil {
		t.Fatal(err)
	}
	for body, want := range map[string]string{
		`{"game": "orchid"}`:                                              "orchard",
		`{"game": "orchard", "colour": 1}`:                                "colour",
		`{"game": "orchard", "mode": "fast"}`:                             "lockstep, rollback or authoritative",
		`{"game": "orchard", "ticks": -1}`:                                "negative",
		`{"game": "orchard", "options": {"players": "0"}}`:                "0 seats",
		`{"game": "orchard", "title": "` + strings.Repeat("é", 65) + `"}`: "limit of 64",
		fmt.Sprintf(`{"game": "orchard", "options": {"soil": %q}}`, file): "neither given nor built",
		"[":                                 "JSON",
		strings.Repeat(" ", maxBodyBytes+1): "limit",
	} {
		if status, answer := s.ask("POST /api/matches", "", body); status/100 != 4 || !strings.Contains(fmt.Sprint(answer["error"]), want) {
			t.Errorf("%.80s gave %d: %s", body, status, answer["text"])
		}
	}
	s.expect(404, "GET /api/matches/nothing", "", "")
	s.expect(404, "PUT /api/matches/nothing/at/all", "", "")
}

func TestOtherSitesAreKeptOut(t *testing.T) {
	const friend, stranger = "https://friend.example", "https://stranger.example"
	s := newSite(t, Config{Origins: []string{friend}, Page: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.URL.Path) })})
	m := s.open("1", MatchConfig{})
	for _, route := range []string{"GET /api/matches", "POST " + m.path() + "/seats", "OPTIONS /api/matches"} {
		s.expect(403, route, "", "", "Origin", stranger)
		s.expect(403, route, "", "", "Origin", "null")
	}
	s.expect(403, "GET /api/matches", "", "", "Host", "stranger.example")
	s.expect(200, "GET /api/matches", "", "", "Host", "localhost:1", "Origin", "http://localhost:1")
	if header := s.expect(200, "OPTIONS /api/matches", "", "", "Origin", friend)["header"].(http.Header); header.Get("Access-Control-Allow-Origin") != friend {
		t.Error(header)
	}
	if page := s.expect(200, "GET /m/"+m.id, "", "")["text"]; page != "/m/"+m.id {
		t.Error(page)
	}

	d := must(newDialer(m.Link(), DialConfig{}))
	for origin, let := range map[string]bool{s.URL(): true, friend: true, stranger: false} {
		header := http.Header{"Origin": {origin}}
		socket, _, socketErr := websocket.Dial(t.Context(), s.URL()+m.path()+linkPath, &websocket.DialOptions{HTTPHeader: header})
		_, session, sessionErr := (&webtransport.Transport{TLSClientConfig: d.TLS}).Dial(t.Context(), d.invite.route(linkPath), header)
		if (socketErr == nil) != let || (sessionErr == nil) != let {
			t.Errorf("from %s: %v, %v", origin, socketErr, sessionErr)
		} else if let {
			_, _ = socket.CloseNow(), session.CloseWithError(0, "")
		}
	}
}

func TestSignIn(t *testing.T) {
	s := newSite(t, Config{SignIn: func(r *http.Request) (User, error) {
		if name := r.Header.Get("X-User"); name != "" {
			return User{Name: name, MayHost: name == "Ada"}, nil
		}
		return User{}, errors.New("sign in first")
	}})
	m := s.open("1", MatchConfig{})
	for _, route := range []string{"GET /api/games", "GET /api/matches", "POST /api/matches", "POST " + m.path() + "/seats"} {
		s.expect(401, route, "", "")
	}
	s.expect(403, "POST /api/matches", "", `{"game": "orchard"}`, "X-User", "Bob")
	s.expect(200, "POST /api/matches", "", `{"game": "orchard"}`, "X-User", "Ada")
	join(t, m.Link(), DialConfig{Name: "Ada", Header: http.Header{"X-User": {"Bob"}}})
	await(t, m, func(i MatchInfo) bool { return i.Seats[0].Connected && i.Seats[0].Name == "Bob" })
}

func TestLimitsOfMatchesSpectatorsAndRequests(t *testing.T) {
	s := newSite(t, Config{Limits: Limits{Matches: 1, Spectators: 1, PerAddress: 50}})
	m := s.open("1", MatchConfig{})
	s.expect(503, "POST /api/matches", "", `{"game": "orchard"}`)
	absent := s.expect(200, "POST "+m.path()+"/seats", "", `{"spectate": true}`)["token"].(string)
	join(t, m.Link(), DialConfig{Spectate: true})
	await(t, m, func(i MatchInfo) bool { return i.Spectators == 1 })
	s.expect(401, "GET "+m.path()+"/seat", absent, "")
	s.expect(409, "POST "+m.path()+"/seats", "", `{"spectate": true}`)
	for status, tries := 0, 0; status != 429; tries++ {
		if status, _ = s.ask("POST /api/matches", "", `{"game": "orchard"}`); tries > 100 {
			t.Fatalf("it still answers %d", status)
		}
	}
	m.close()
	<-m.Done()
	s.open("1", MatchConfig{})
}

func TestLimitsOfConnections(t *testing.T) {
	for _, limits := range []Limits{{Connections: 2}, {PerAddress: 2}} {
		s := newSite(t, Config{Limits: limits})
		var conns []net.Conn
		for range 3 {
			conns = append(conns, must(net.Dial("tcp", s.tcp.Addr().String())))
		}
		if _, err := conns[2].Read(make([]byte, 1)); !errors.Is(err, io.EOF) {
			t.Errorf("with %+v the third connection gave %v", limits, err)
		}
		d := must(newDialer(s.open("1", MatchConfig{}).Link(), DialConfig{}))
		if _, err := d.dialWebTransport(t.Context(), time.Minute); !strings.Contains(fmt.Sprint(err), "CONNECTION_REFUSED") {
			t.Errorf("with %+v a QUIC connection gave %v", limits, err)
		}
		for _, conn := range conns {
			_ = conn.Close()
		}
		for deadline := time.Now().Add(time.Minute); s.gate.open() > 0; time.Sleep(time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatal("closed connections still count")
			}
		}
		s.expect(200, "GET /healthz", "", "")
	}
	if networkOf("[2001:db8::1]:5") != networkOf("[2001:db8::2:2]:6") || networkOf("[::ffff:192.0.2.1]:5") == networkOf("192.0.2.2:5") {
		t.Error("addresses are not told apart by IPv4 address and IPv6 /64")
	}
}

func TestIdleMatchIsClosed(t *testing.T) {
	s := newSite(t, Config{Limits: Limits{Idle: time.Millisecond}})
	own := s.open("1", MatchConfig{})
	<-must(s.create(MatchConfig{Game: "orchard"}, false)).Done()
	if own.finished() {
		t.Error("the operator's own match was closed too")
	}
}

func TestSharedLobbyLeadsToTheHostingServer(t *testing.T) {
	changes := make(chan MatchInfo, 100)
	hosting := newSite(t, Config{OnChange: func(info MatchInfo) { changes <- info }})
	m := hosting.open("1", MatchConfig{})
	published := <-changes
	front := newSite(t, Config{Elsewhere: func() []MatchInfo { return []MatchInfo{published} }})
	if list := front.expect(200, "GET /api/matches", "", "")["text"].(string); !strings.Contains(list, m.Link()) {
		t.Error(list)
	}
	if header := front.expect(307, "GET /m/"+m.id, "", "")["header"].(http.Header); header.Get("Location") != m.Link() {
		t.Error(header)
	}
	join(t, invite{front.site, m.id, front.pin}.String(), DialConfig{})
	for info := <-changes; !info.Seats[0].Connected; info = <-changes {
	}
	m.close()
	for info := <-changes; info.Result == nil; info = <-changes {
	}
}

func FuzzInvite(f *testing.F) {
	f.Add("http://192.0.2.1:7420/m/abcdefghijklmnop#pin=" + strings.Repeat("A", 43))
	f.Add(" https://[2001:db8::1]/m/abcdefghijklmnop/\r\n")
	f.Fuzz(func(t *testing.T, link string) {
		if first, err := parseInvite(link); err == nil {
			if again, err := parseInvite(first.String()); err != nil || again != first {
				t.Errorf("%+v came back as %+v: %v", first, again, err)
			}
		}
	})
}

func FuzzFrame(f *testing.F) {
	f.Add([]byte{2, 0, 0, 0, 'h', 'i'})
	f.Add([]byte{255, 255, 255, 255})
	f.Fuzz(func(t *testing.T, stream []byte) {
		if packet, err := readFrame(bytes.NewReader(stream), 16); len(packet) > 16 || err == nil && !bytes.HasPrefix(stream[4:], packet) {
			t.Errorf("it read %x", packet)
		}
	})
}

func FuzzSeatRequest(f *testing.F) {
	f.Add([]byte("\ufeff{\"name\": \"A\\u0000da\", \"seat\": 2}"))
	f.Fuzz(func(t *testing.T, body []byte) {
		var request seatRequest
		if readBody(bytes.NewReader(body), &request) == nil {
			if name, _ := cleanText("", request.Name, maxNameRunes); len(name) > 4*maxNameRunes || strings.ContainsAny(name, "\x00\n\x1b\u202e") {
				t.Errorf("the name is %q", name)
			}
		}
	})
}
