//go:build !js && !wasip1

package server

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"io"
	"log/slog"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/tests/testgames"
	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

var (
	orchard    = testgames.Orchard(testgames.Edition{})
	transports = []Transport{WebTransport, WebSocket}
)

// TestMain lets more tests run at once than there are cores, since they wait.
func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", "16")
	os.Exit(m.Run())
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// slow marks a test that plays in real time, and so mostly waits.
func slow(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays in real time")
	}
	t.Parallel()
}

type logBuffer struct {
	sync.Mutex
	text strings.Builder
}

func (l *logBuffer) Write(b []byte) (int, error) {
	l.Lock()
	defer l.Unlock()
	return l.text.Write(b)
}

func (l *logBuffer) String() string {
	l.Lock()
	defer l.Unlock()
	return l.text.String()
}

// A site is a server on loopback that ends with its test.
type site struct {
	*Server
	t   *testing.T
	log *logBuffer
}

func newSite(t *testing.T, config Config) site {
	log := new(logBuffer)
	config.Addr, config.Folder, config.Log = "127.0.0.1:0", t.TempDir(), slog.New(slog.NewJSONHandler(log, nil))
	config.Games, config.Limits.Silence = append(config.Games, orchard), time.Minute
	s := must(Listen(config))
	t.Cleanup(func() {
		_ = s.Shutdown(t.Context()) // which has ended, so nobody is waited for
		if t.Failed() {
			t.Log(log)
		}
	})
	return site{s, t, log}
}

func (s site) open(players string, config MatchConfig) *Match {
	config.Game, config.Options = "orchard", sim.Options{"players": players, "length": "100000"}
	return must(s.Create(config))
}

// ask makes a request, and returns its status and its answer. Headers are pairs.
func (s site) ask(route, token, body string, headers ...string) (int, map[string]any) {
	method, path, _ := strings.Cut(route, " ")
	request := must(http.NewRequest(method, "http://"+s.tcp.Addr().String()+path, strings.NewReader(body)))
	request.Header.Set("Authorization", "Bearer "+token)
	for i := 0; i < len(headers); i += 2 {
		if request.Header.Set(headers[i], headers[i+1]); headers[i] == "Host" {
			request.Host = headers[i+1]
		}
	}
	request.Close = true
	response := must(http.DefaultTransport.RoundTrip(request))
	defer func() { _ = response.Body.Close() }()
	text := must(io.ReadAll(response.Body))
	answer := map[string]any{"text": string(text), "header": response.Header}
	_ = json.Unmarshal(text, &answer)
	return response.StatusCode, answer
}

func (s site) expect(status int, route, token, body string, headers ...string) map[string]any {
	s.t.Helper()
	got, answer := s.ask(route, token, body, headers...)
	if got != status {
		s.t.Errorf("%s gave %d, not %d: %s", route, got, status, answer["text"])
	}
	return answer
}

func (m *Match) path() string { return matchesPath + "/" + m.id }

// await waits until the match is as wanted.
func await(t *testing.T, m *Match, wanted func(MatchInfo) bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !wanted(m.Info()); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("the match stays at %+v", m.Info())
		}
	}
}

// awaitPlay waits until some more inputs of each seat have come in time.
func awaitPlay(t *testing.T, m *Match) {
	t.Helper()
	onTime := func() (n int64) {
		m.with(func() { n = m.status.Inputs - m.status.Filled })
		return n
	}
	goal := onTime() + 25*int64(len(m.seats))
	await(t, m, func(MatchInfo) bool { return onTime() >= goal })
}

// playOut lets the players play for a while, ends the match, and checks that they agree.
func playOut(t *testing.T, m *Match, players ...*player) {
	t.Helper()
	awaitPlay(t, m)
	m.End()
	agree(t, m, players...)
}

// A player is a connection that the autopilot plays in the background.
type player struct {
	*Conn
	stop func()
	done chan struct{}
	err  error
}

func join(t *testing.T, link string, config DialConfig) *player {
	t.Helper()
	if config.Games == nil {
		config.Games = []*isotick.Game{orchard}
	}
	config.Client.Timeout = time.Minute
	config.Client.Begin = func(run *netplay.Run) error {
		run.Pilot = orchard.Autopilots(run.Sim, run.Seats...)
		return nil
	}
	conn, err := Dial(t.Context(), link, config)
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	p := &player{Conn: conn, stop: stop, done: make(chan struct{})}
	go func() {
		defer close(p.done)
		p.err = conn.Play(ctx)
		_ = conn.Close()
	}()
	return p
}

func (p *player) wait() error {
	<-p.done
	return p.err
}

// agree checks that players end on the hash of a re-run of the server's replay.
func agree(t *testing.T, m *Match, players ...*player) {
	t.Helper()
	<-m.Done()
	info := m.Info()
	if hash := rerun(t, info.Result.Replay); hash != info.Result.Hash || strings.Trim(info.Result.Stats["walked"], "0") == "" {
		t.Errorf("the re-run ends on %v, and the match with %+v", hash, info.Result)
	}
	for _, p := range players {
		if err := p.wait(); err != nil || p.Status().Hash != info.Result.Hash {
			t.Errorf("a player ends with %+v: %v", p.Status(), err)
		}
	}
}

func rerun(t *testing.T, path string) ecs.Hash {
	t.Helper()
	p := must(replay.NewPlayer(must(replay.NewReader(bytes.NewReader(must(os.ReadFile(path))))), orchard.Reopen))
	if err := p.Verify(); err != nil {
		t.Error(err)
	}
	return p.Sim.Hash()
}
