//go:build unix

package cli_test

import (
	"encoding/json"
	"net/http"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/isotick/isotick/server"
)

const longMatch = "orchard --players 2 --set length=100000 "

// info returns what a server says of a match, if it answers.
func (r relay) info(match string) (info server.MatchInfo) {
	client := http.Client{Timeout: time.Second}
	if response, err := client.Get(r.url + "/api/matches/" + match); err == nil {
		_, _ = json.NewDecoder(response.Body).Decode(&info), response.Body.Close() // a failure leaves it empty
	}
	return info
}

// A game is a match with two players, one on each transport.
type game struct {
	*site
	match   string
	players []*exec.Cmd
	reports []*output
	tick    int64 // the latest that any server has shown
}

func (s *site) play(r relay) *game {
	g := &game{site: s, match: r.match}
	for _, transport := range []string{"webtransport", "websocket"} {
		cmd, out := s.start("join --format json --transport " + transport + " " + r.link)
		g.players, g.reports = append(g.players, cmd), append(g.reports, out)
	}
	g.awaitPlay(r)
	return g
}

// awaitPlay waits until a server runs the match with both players, and logs how long that took.
func (g *game) awaitPlay(r relay) {
	g.Helper()
	since, back := time.Now(), time.Duration(0)
	g.await("the match to go on", func() bool {
		info := r.info(g.match)
		playing := !info.Elsewhere && info.Phase == "playing" && info.Seats[0].Connected && info.Seats[1].Connected
		if playing && back == 0 {
			back, g.tick = time.Since(since), max(g.tick, int64(info.Tick))
		}
		if playing && int64(info.Tick) > g.tick+60 {
			g.tick = int64(info.Tick)
			return true
		}
		return false
	})
	g.Logf("both players were back after %v", back)
}

// agree stops the match on a server, and checks that the players end on the hash of
// its replay. They have loaded no snapshot, so no tick that they stepped was changed.
func (g *game) agree(r relay, hostToken, folder string) {
	g.Helper()
	request, _ := http.NewRequest("POST", r.url+"/api/matches/"+g.match+"/end", nil)
	request.Header.Set("Authorization", "Bearer "+hostToken)
	response, err := http.DefaultClient.Do(request)
	if err != nil || response.Body.Close() != nil || response.StatusCode != http.StatusOK {
		g.Fatalf("ending the match gave %v: %v", response, err)
	}
	g.await("the result", func() bool { return r.info(g.match).Result != nil })
	verified := g.run(0, "replay verify --format json "+folder+"/"+g.match+".isr")
	for i, player := range g.players {
		g.finish(player, 0)
		var report struct {
			Hash             string
			Ticks, Snapshots int64
		}
		if err := json.Unmarshal([]byte(g.reports[i].String()), &report); err != nil || report.Ticks < g.tick || report.Snapshots > 0 || !strings.Contains(verified, report.Hash) {
			g.Errorf("a player ends with %+v, and the replay with %s: %v", report, verified, err)
		}
	}
}

func (r relay) signal(t testing.TB, signal syscall.Signal) {
	if err := r.Process.Signal(signal); err != nil {
		t.Fatal(err)
	}
}

func TestAKilledServerResumesItsMatch(t *testing.T) {
	s := newSite(t)
	first := s.serveWith("--addr 127.0.0.1:0 " + longMatch)
	g, host := s.play(first), first
	for range 2 {
		host.signal(t, syscall.SIGKILL)
		s.finish(host.Cmd, -1)
		started := time.Now()
		host = s.serveWith("--addr " + strings.TrimPrefix(first.url, "http://") + " " + longMatch)
		if t.Logf("it served again after %v", time.Since(started)); host.link != first.link {
			t.Fatalf("the link was %s, and is %s", first.link, host.link)
		}
		g.awaitPlay(host)
	}
	g.agree(host, first.hostToken, "replays")
}

func TestAnotherRelayTakesAMatchOver(t *testing.T) {
	for name, signal := range map[string]syscall.Signal{"killed": syscall.SIGKILL, "stopped": syscall.SIGTERM, "frozen": syscall.SIGSTOP} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t)
			first, second := s.serve(longMatch+"--failover --replays a"), s.serve("--failover --replays b")
			s.await("the servers to meet", func() bool { return len(first.info(first.match).Fallbacks) == 2 })
			g := s.play(first)
			first.signal(t, signal)
			g.awaitPlay(second)
			switch signal {
			case syscall.SIGTERM:
				s.finish(first.Cmd, 0)
			case syscall.SIGSTOP: // it wakes, and must not go on
				first.signal(t, syscall.SIGCONT)
				s.await("the first to give up", func() bool { return first.info(g.match).Elsewhere })
				g.awaitPlay(second)
			}
			g.agree(second, first.hostToken, "b")
		})
	}
}

func TestWithFailoverAMatchPausesWhileNATSIsDown(t *testing.T) {
	s := newSite(t)
	host := s.serve(longMatch + "--failover")
	s.serve("--failover --replays b")
	g := s.play(host)
	s.nats.Stop()
	s.await("a pause", func() bool { return host.info(g.match).Phase == "paused" })
	paused := host.info(g.match).Tick
	if time.Sleep(3 * time.Second); host.info(g.match).Tick != paused { // which is longer than the lease
		t.Error("the match went on")
	}
	s.nats.Restart()
	g.awaitPlay(host)
	g.agree(host, host.hostToken, "replays")
}

func TestAKilledServerResumesAnAuthoritativeMatch(t *testing.T) {
	s := newSite(t)
	first := s.serveWith("--addr 127.0.0.1:0 --mode authoritative --seed 5 " + longMatch)
	g := s.play(first)
	first.signal(t, syscall.SIGKILL)
	s.finish(first.Cmd, -1)
	host := s.serveWith("--addr " + strings.TrimPrefix(first.url, "http://"))
	if g.awaitPlay(host); host.info(g.match).Seed != 0 {
		t.Error("the seed is public")
	}
	g.agree(host, first.hostToken, "replays")
}
