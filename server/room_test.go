//go:build !js && !wasip1

package server

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/sim"
)

// seatIn takes a place in a match, and returns its token.
func (s site) seatIn(m *Match, body string) string {
	s.t.Helper()
	token, _ := s.expect(200, "POST "+m.path()+"/seats", "", body)["token"].(string)
	return token
}

func TestAnotherPlayerBecomesHost(t *testing.T) {
	slow(t)
	s := newSite(t, Config{})
	m := s.open("4", MatchConfig{})
	ada, program := s.seatIn(m, `{"device": "a"}`), s.seatIn(m, "")
	bob, cy := s.seatIn(m, `{"device": "b"}`), s.seatIn(m, `{"device": "c"}`)
	players := map[string]*player{}
	for _, token := range []string{ada, program, bob} {
		players[token] = join(t, m.Link(), DialConfig{Token: token})
	}
	s.expect(403, "POST "+m.path()+"/host", bob, `{"host_token": "guess"}`)
	s.expect(403, "POST "+m.path()+"/pause", ada, "")
	claim := fmt.Sprintf(`{"host_token": %q}`, m.HostToken())
	s.expect(200, "POST "+m.path()+"/host", ada, claim)
	s.expect(200, "POST "+m.path()+"/pause", ada, "")
	s.expect(403, "POST "+m.path()+"/resume", bob, "")

	players[ada].stop()
	await(t, m, func(i MatchInfo) bool { return !i.Seats[0].Connected })
	if !m.Info().Seats[0].Host {
		t.Error("a host who reloads is host no longer")
	}
	await(t, m, func(i MatchInfo) bool { return i.Seats[2].Host && !i.Seats[0].Host })
	s.expect(403, "POST "+m.path()+"/resume", ada, "")
	s.expect(200, "POST "+m.path()+"/resume", bob, "")

	s.expect(200, "DELETE "+m.path()+"/seat", bob, "")
	s.expect(403, "POST "+m.path()+"/pause", bob, "")
	await(t, m, func(i MatchInfo) bool { return i.Seats[1].Host })
	join(t, m.Link(), DialConfig{Token: cy})
	await(t, m, func(i MatchInfo) bool { return i.Seats[3].Host })
	s.expect(200, "POST "+m.path()+"/host", ada, claim)
	s.expect(403, "POST "+m.path()+"/start", cy, "")
}

func TestKickedPeopleStayOut(t *testing.T) {
	s := newSite(t, Config{})
	m := s.open("8", MatchConfig{})
	enter := func(want int, address, body string) (got ticket) {
		t.Helper()
		answer := s.from(address+":5000", "POST", "https://192.0.2.1"+m.path()+"/seats", body)
		if _ = json.Unmarshal(answer.Body.Bytes(), &got); answer.Code != want {
			t.Errorf("%s from %s gave %d: %s", body, address, answer.Code, answer.Body)
		}
		return got
	}
	remove := func(want int, who ticket) {
		t.Helper()
		s.expect(want, fmt.Sprintf("DELETE %s/members/%d", m.path(), who.Member), m.HostToken(), "")
	}
	watcher := enter(200, "192.0.2.7", `{"name": "Mal", "device": "m", "spectate": true}`)
	watching := join(t, m.Link(), DialConfig{Token: watcher.Token})
	await(t, m, func(i MatchInfo) bool {
		return len(i.Watchers) == 1 && i.Watchers[0] == WatcherInfo{watcher.Member, "Mal", false}
	})
	remove(200, watcher)
	if err := watching.wait(); !strings.Contains(fmt.Sprint(err), "kicked") {
		t.Errorf("the spectator ends with %v", err)
	}
	enter(403, "192.0.2.7", `{}`)
	enter(403, "192.0.2.8", `{"device": "m"}`)
	enter(403, "192.0.2.8", `{"name": " mal", "spectate": true}`)

	// One of a household is removed, twice over, while another takes the seat.
	enter(200, "192.0.2.9", `{"device": "sister"}`)
	brother := enter(200, "192.0.2.9", `{"device": "brother"}`)
	remove(200, brother)
	cousin := enter(200, "192.0.2.9", `{"device": "cousin"}`)
	if remove(404, brother); cousin.Seat != brother.Seat || m.Info().Seats[cousin.Seat-1].Free {
		t.Errorf("the seats are %+v", m.Info().Seats)
	}
	enter(403, "192.0.2.9", `{"device": "brother"}`)
	enter(400, "192.0.2.9", `{"device": "`+strings.Repeat("x", maxDeviceBytes+1)+`"}`)
	s.expect(403, "POST "+m.path()+"/readmit", cousin.Token, "")
	s.expect(200, "POST "+m.path()+"/readmit", m.HostToken(), "")
	enter(200, "192.0.2.7", `{"name": "Mal", "device": "m"}`)
}

func TestAfterAMatchComeChatReplayAndRematch(t *testing.T) {
	slow(t)
	s := newSite(t, Config{})
	soil := filepath.Join(t.TempDir(), "soil")
	if err := os.WriteFile(soil, []byte("peat"), 0o666); err != nil {
		t.Fatal(err)
	}
	m := must(s.Create(MatchConfig{Game: "orchard", Title: "Friday", StartWith: 3, Options: sim.Options{"players": "3", "length": "100000", "soil": soil}}))
	ada, bob, cy := join(t, m.Link(), DialConfig{Name: "Ada"}), join(t, m.Link(), DialConfig{Name: "Bob"}), join(t, m.Link(), DialConfig{Name: "Cy"})
	watcher := s.seatIn(m, `{"spectate": true}`)
	awaitPlay(t, m)
	s.expect(409, "GET "+m.path()+"/replay", "", "")
	s.expect(409, "POST "+m.path()+"/rematch", ada.Token(), "")
	playOut(t, m, ada, bob, cy)

	end, heard := m.Info(), make(chan MatchInfo)
	go func() { heard <- must(bob.Info(t.Context(), end.Revision)) }()
	if err := ada.Say(t.Context(), "Again?"); err != nil || len((<-heard).Chat) != 1 || end.Result.EndedBy != "host" {
		t.Errorf("saying gave %v after %+v", err, end.Result)
	}
	whole := string(must(os.ReadFile(end.Result.Replay)))
	if s.expect(200, "GET "+m.path()+"/replay", "", "")["text"] != whole {
		t.Error("the download is not the server's replay")
	}

	s.expect(200, "DELETE "+m.path()+"/seat", cy.Token(), "")
	s.expect(401, "POST "+m.path()+"/rematch", "", "")
	s.expect(403, "POST "+m.path()+"/rematch", watcher, "")
	link := must(bob.Rematch(t.Context()))
	next := s.match(m.Info().Rematch)
	again := next.Info()
	if link != next.Link() || must(ada.Rematch(t.Context())) != link || again.Title != "Friday" || again.Seed == end.Seed ||
		fmt.Sprint(again.Options) != fmt.Sprint(end.Options) || again.Seats[1].Name != "Bob" || !again.Seats[2].Free || len(again.Chat) != 1 {
		t.Errorf("%s is %+v", link, again)
	}
	bob, ada = join(t, link, DialConfig{Token: bob.Token()}), join(t, link, DialConfig{Token: ada.Token()})
	if playOut(t, next, ada, bob); ada.Status().Seat != 1 || bob.Status().Seat != 2 {
		t.Errorf("the seats are %d and %d", ada.Status().Seat, bob.Status().Seat)
	}

	s.remove(m)
	var kept MatchInfo
	if err := json.Unmarshal([]byte(s.expect(200, "GET "+m.path(), "", "")["text"].(string)), &kept); err != nil || !kept.Archived ||
		kept.Tick != end.Tick || kept.Result.Hash != end.Result.Hash || kept.Result.Stats["walked"] != end.Result.Stats["walked"] || kept.Seats[2].Name != "Cy" {
		t.Errorf("the forgotten match is %+v with %+v: %v", kept, kept.Result, err)
	}
	if s.expect(200, "GET "+m.path()+"/replay", "", "")["text"] != whole {
		t.Error("the forgotten match has no replay")
	}
	if err := os.WriteFile(end.Result.Replay, []byte(whole[:len(whole)-20]), 0o666); err != nil {
		t.Fatal(err)
	}
	s.expect(404, "GET "+m.path()+"/replay", "", "")
	s.expect(404, "GET "+matchesPath+"/..%2Fsoil/replay", "", "")
}

// FuzzRoom sends any body to any route of a match, as its host and its only player.
func FuzzRoom(f *testing.F) {
	for _, route := range []string{"POST /host", "POST /choices", "POST /seats", "POST /rematch", "POST /readmit", "DELETE /members/1", "GET /replay"} {
		method, path, _ := strings.Cut(route, " ")
		f.Add(method, path, `{"host_token": ""}`)
		f.Add(method, path, `{"choices": {"hero": "witch"}}`)
		f.Add(method, path, `{"device": "d", "name": "Ada"}`)
	}
	f.Fuzz(func(t *testing.T, method, path, body string) {
		request, err := http.NewRequestWithContext(t.Context(), method, "http://localhost/"+strings.TrimPrefix(path, "/"), nil)
		if err != nil || method == "" {
			return
		}
		s := newSite(t, Config{Games: []*isotick.Game{duel}})
		m := must(s.Create(MatchConfig{Game: "duel"}))
		player := must(m.enter(seatRequest{}, trace{}))
		m.with(func() { m.setHost(m.members[keyOf(player.Token)]) })
		answer := s.from("127.0.0.1:5000", method, "http://localhost"+m.path()+request.URL.EscapedPath(), body, "Authorization", "Bearer "+player.Token)
		if strings.Contains(s.log.String(), "panic") || strings.Contains(answer.Body.String(), m.HostToken()) || answer.Code == http.StatusInternalServerError {
			t.Errorf("it gave %d: %s", answer.Code, answer.Body)
		}
	})
}
