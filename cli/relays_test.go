//go:build unix

package cli_test

import (
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var invite = regexp.MustCompile(`(http://[^/\s]+)(?:/m/(\w+)#\S+)?\s`)

var hostToken = regexp.MustCompile(`host token: (\w+)\n`)

// A relay is a server's process, with the match that it opened, if any.
type relay struct {
	*exec.Cmd
	link, url, match, hostToken string
}

func (s *site) serve(args string) relay { return s.serveWith("--addr 127.0.0.1:0 NATS " + args) }

func (s *site) serveWith(args string) (r relay) {
	var out *output
	r.Cmd, out = s.start("serve --max-per-address 9999 " + args)
	s.await("a link", func() bool { return invite.MatchString(out.String()) })
	parts := invite.FindStringSubmatch(out.String())
	r.link, r.url, r.match = strings.TrimSpace(parts[0]), parts[1], parts[2]
	if r.match != "" {
		s.await("the host's token", func() bool { return hostToken.MatchString(out.String()) })
		r.hostToken = hostToken.FindStringSubmatch(out.String())[1]
	}
	return r
}

func (s *site) get(url string) string {
	response, err := http.Get(url)
	if err != nil {
		s.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	body, _ := io.ReadAll(response.Body) // a cut body fails the caller's check
	return response.Status + " " + string(body)
}

func (s *site) awaitPage(url, text string, there bool) {
	s.Helper()
	s.await(url+" to settle on "+text, func() bool { return strings.Contains(s.get(url), text) == there })
}

func TestRelaysShareALobbyAndHaveMatchesVerified(t *testing.T) {
	s := newSite(t)
	host, doomed, other := s.serve("orchard --players 1 --ticks 60 --replays a"), s.serve("orchard --replays b"), s.serve("--replays c")
	s.awaitPage(other.url+"/api/matches", host.match, true)
	s.awaitPage(other.url+"/api/matches", doomed.match, true)
	if err := doomed.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	s.awaitPage(other.url+"/api/matches", doomed.match, false)
	s.awaitPage(other.url+"/api/matches", host.match, true)

	var played struct{ Hash string }
	if err := json.Unmarshal([]byte(s.run(0, "join --format json "+other.url+"/m/"+host.match)), &played); err != nil || played.Hash == "" {
		t.Fatalf("the hash is %q: %v", played.Hash, err)
	}
	verdict := other.url + "/verdicts/" + host.match
	s.awaitPage(verdict, `202 Accepted {"schema_version":1,"status":"pending"}`, true)
	s.start("worker NATS")
	s.awaitPage(verdict, `"status":"ok"`, true)
	s.awaitPage(verdict, `"hash":"`+played.Hash+`"`, true)
	s.awaitPage(other.url+"/verdicts/"+doomed.match, "404", true)
}

func TestAMatchOutlastsNATSAndItsReplayWaitsOnDisk(t *testing.T) {
	s := newSite(t)
	host := s.serve("orchard --players 1 --ticks 60 --once")
	s.nats.Stop()
	s.run(0, "join "+host.link)
	s.finish(host.Cmd, 0)
	marker := filepath.Join(s.dir, "replays", host.match+".isr.unsent")
	if _, err := os.Stat(marker); err != nil {
		t.Fatal(err)
	}

	next := s.serve("")
	s.nats.Restart()
	s.start("worker NATS")
	s.awaitPage(next.url+"/verdicts/"+host.match, `"status":"ok"`, true)
	s.await("the marker to go", func() bool { _, err := os.Stat(marker); return err != nil })
}
