//go:build !js

package cli

import (
	"context"
	"fmt"
	"log/slog"
	"math"
	"net"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/internal/origin"
	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/server"
	"github.com/isotick/isotick/sim"
)

// shutdownTime is how long clients get to report their last hashes.
const shutdownTime = 5 * time.Second

func serveCommand() Command {
	return Command{
		Name: "serve", Args: "[GAME]", Task: &serve{},
		Summary: "Host matches",
		Help: `It prints the lobby's address, or with GAME opens a match and prints its invite
link. A browser opens either, and "join" takes the link. That match starts when
its seats are taken; the host link, which is yours alone, can start it sooner. The
log goes to standard error. Ctrl-C ends the matches and finishes their replays.
After a crash, start it again with the same --addr and --replays, and they go on.`,
		Examples: []string{
			"GAME --players 2 --addr :7420",
			"--resume campaign.isr --rules latest",
			"--acme play.example.com",
			"--addr :443 --url https://play.example.com --cert cert.pem --key key.pem",
		},
	}
}

type serve struct {
	flags     *Flags
	config    server.Config
	acme      server.ACME
	logFormat string
	nats      natsFlags
	wasm      wasmFlag
	noWasm    error // why browsers will get none

	match              matchFlags
	resume             resumeFlags
	first              server.MatchConfig
	once               bool
	snapshotMiB        int
	memoryMiB, diskMiB int64
}

// ofFirstMatch are the flags that open a match, and so need a GAME unless there is only one.
var ofFirstMatch = []string{"players", "seed", "set", "mode", "ticks", "start-with", "private", "once", "autopilot", "allow-spectators"}

func (c *serve) Flags(f *Flags) {
	c.flags, c.config.Addr, c.config.Folder, c.logFormat = f, server.DefaultAddr, "replays", "text"
	f.StringVar(&c.config.Addr, "addr", c.config.Addr, "listen on `HOST:PORT`, for TCP and UDP; :PORT lets other machines in")
	f.StringVar(&c.config.PublicURL, "url", c.config.PublicURL, "put this `URL` in links, if players reach the server by a name or through a proxy")
	f.Input(&c.config.CertFile, "cert", "use the certificate in `FILE`.pem, and its renewals, in place of a self-signed one")
	f.Input(&c.config.KeyFile, "key", "use the certificate's key in `FILE`.pem")
	f.StringVar(&c.acme.Name, "acme", "", "get and renew a certificate for `NAME`, accepting the authority's terms; --addr is then :443")
	f.StringVar(&c.acme.Directory, "acme-directory", "", "ask the ACME authority at `URL` (default Let's Encrypt)")
	f.StringVar(&c.acme.Folder, "acme-cache", "", "keep that certificate in the folder `DIR` (default isotick/acme in your configuration folder)")
	f.BoolVar(&c.config.PlainHTTP, "plain-http", false, "let browsers on other machines in without TLS, on a network that you trust")
	f.List(&c.config.Origins, "origin", "let pages of the site at `URL` use the lobby; may be repeated")
	f.StringVar(&c.config.Folder, "replays", c.config.Folder, "keep replays and the evidence of desyncs in the folder `DIR`, or nowhere if it is \"\"")
	f.BoolVar(&c.config.Referee, "referee", false, "simulate each match here from its start, and not only once hashes differ")
	f.Choice(&c.logFormat, "log", []string{"text", "json", "off"}, "log in this `FORM`: text, json or off")
	c.wasm.bind(f)
	c.nats.flags(f, "share the lobby with other servers, and store and verify matches, through the NATS server at `URL`")
	f.BoolVar(&c.nats.options.Failover, "failover", false, "keep unfinished matches on NATS, so that another server takes them over if this one stops")

	limits := &c.config.Limits
	Number(f, &limits.Matches, "max-matches", 1, math.MaxInt32, "host at most `N` matches at once (default 256)")
	Number(f, &limits.Connections, "max-connections", 1, math.MaxInt32, "take at most `N` connections (default 4096)")
	Number(f, &limits.PerAddress, "max-per-address", 1, math.MaxInt32, "take at most `N` connections from one address (default 300)")
	Number(f, &limits.Spectators, "max-spectators", 1, math.MaxInt32, "let at most `N` watch one match (default 64)")
	Number(f, &c.snapshotMiB, "max-snapshot", 1, 64, "take snapshots of at most `N` MiB, compressed (default 16)")
	Number(f, &c.memoryMiB, "max-memory", 1, math.MaxInt32, "refuse new matches once simulations here take about `N` MiB (default 1024)")
	Number(f, &c.diskMiB, "max-replays", 1, math.MaxInt32, "refuse new matches once the folder of replays has `N` MiB (default 10240)")
	f.duration(&limits.Silence, "timeout", "drop a client that is silent for `TIME` (default 10s)")

	c.match.bind(f)
	c.resume.bind(f, migrateHelp)
	Number(f, &c.match.config.Seed, "seed", 0, math.MaxUint64, "start the match from the seed `N` (default a random one)")
	f.Lookup("seed").DefValue = ""
	Number(f, &c.first.Ticks, "ticks", 1, maxTick, "end the match at tick `N`, if the game lasts so long")
	Number(f, &c.first.StartWith, "start-with", 1, sim.MaxSeats, "start the match once `N` players are there (default all)")
	f.BoolVar(&c.first.Private, "private", false, "keep the match out of the lobby's list")
	f.BoolVar(&c.first.Autopilot, "autopilot", false, "let the autopilot play each seat that nobody holds; see --start-with")
	f.BoolVar(&c.first.Spectators, "allow-spectators", false, "let anybody with the link watch an authoritative match")
	f.BoolVar(&c.once, "once", false, "stop when the match is finished")
}

type serveReport struct {
	URL   string           `json:"url"`
	Match server.MatchInfo `json:"match"`
	// Replay is the path of that match's recording.
	Replay string `json:"replay,omitempty"`
}

func (c *serve) Run(s *Shell, args []string) (Report, error) {
	if len(args) == 0 && len(s.Games) == 1 && slices.ContainsFunc(ofFirstMatch, c.flags.Changed) {
		args = []string{s.Games[0].Rules.Name}
	}
	if err := c.settle(s, args); err != nil {
		return nil, err
	}
	if err := c.addPage(s); err != nil {
		return nil, err
	}
	leave, err := c.joinFleet(s)
	if err != nil {
		return nil, err
	}
	defer leave()
	host, err := server.Listen(c.config)
	if err != nil {
		return nil, err
	}
	var first *server.Match
	if c.first.Game != "" {
		first, err = c.openFirst(s, host)
	}
	if err == nil {
		c.wait(s, host, first)
	}
	ctx, cancel := context.WithTimeout(context.Background(), shutdownTime)
	defer cancel()
	if err = join(err, host.Shutdown(ctx)); first == nil {
		return nil, err
	}
	report := &serveReport{URL: host.URL(), Match: first.Info()}
	if result := report.Match.Result; result != nil { // or it goes on elsewhere
		report.Replay = result.Replay
	}
	return report, err
}

// openFirst creates the match that the flags describe, unless an earlier run has left one.
func (c *serve) openFirst(s *Shell, host *server.Server) (*server.Match, error) {
	for _, m := range host.Resumed() {
		if info := m.Info(); info.Game == c.first.Game {
			s.Note("The unfinished match of an earlier run goes on from tick %d, with its own settings. End it to start a new one.", info.Tick)
			return m, nil
		}
	}
	return host.Create(c.first)
}

func (c *serve) settle(s *Shell, args []string) error {
	c.config.Games, c.config.Limits.Snapshot = s.Games, c.snapshotMiB<<20
	c.config.Limits.Memory, c.config.Limits.Disk = c.memoryMiB<<20, c.diskMiB<<20
	c.config.Log = newLog(s, c.logFormat)
	if err := c.checkAddresses(); err != nil {
		return err
	}
	if err := c.settleCertificate(); err != nil {
		return err
	}
	if info, err := os.Stat(c.config.Folder); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file, not a folder; give --replays another name", c.config.Folder)
	}
	if c.first.StartWith == 0 {
		c.first.StartWith = sim.MaxSeats
	}
	if c.first.Mode = netplay.Mode(c.match.mode); c.resume.path != "" {
		return c.settleResumed(s, args)
	}
	if err := c.resume.checkAlone(); err != nil {
		return err
	}
	if len(args) == 0 {
		for _, name := range ofFirstMatch {
			if c.flags.Changed(name) {
				return Usagef("--%s is for a match; name its GAME", name)
			}
		}
		return nil
	}
	game, err := s.Game(args[0])
	if err != nil {
		return err
	}
	if err := c.match.settle(game); err != nil {
		return WithStatus(BadUsage, err)
	}
	c.first.Game, c.first.Options = args[0], c.match.config.Options
	if c.flags.Changed("seed") {
		c.first.Seed = &c.match.config.Seed
	}
	return nil
}

// settleResumed makes the first match that of --resume, whose file names its game.
func (c *serve) settleResumed(s *Shell, args []string) (err error) {
	var game *isotick.Game
	if len(args) > 0 {
		if game, err = s.Game(args[0]); err != nil {
			return err
		}
	}
	if c.first.Resume, err = c.resume.openToPlay(s, game, c.match.config); err != nil {
		return err
	}
	c.first.Game = c.first.Resume.Sim.Game()
	if seats := c.first.Resume.Sim.Seats(); c.match.players > 0 && c.match.players != seats {
		return inFile(c.resume.path, Usagef("it has %d seats, which cannot change; leave --players out", seats))
	}
	return nil
}

func (c *serve) checkAddresses() error {
	_, port, err := net.SplitHostPort(c.config.Addr)
	if err == nil {
		_, err = net.LookupPort("tcp", port)
	}
	if err != nil {
		return Usagef("--addr %.64q is not HOST:PORT, such as 127.0.0.1:7420 or :7420", c.config.Addr)
	}
	if _, err := origin.Parse(c.config.PublicURL); err != nil && c.config.PublicURL != "" {
		return Usagef("--url %w", err)
	}
	for _, site := range c.config.Origins {
		if _, err := origin.Parse(site); err != nil {
			return Usagef("--origin %w", err)
		}
	}
	return nil
}

// newLog also takes what libraries print through package log.
func newLog(s *Shell, format string) *slog.Logger {
	log := slog.New(map[string]slog.Handler{
		"text": slog.NewTextHandler(s.stderr, nil), "json": slog.NewJSONHandler(s.stderr, nil), "off": slog.DiscardHandler,
	}[format])
	slog.SetDefault(log)
	return log
}

// wait says where to go, and serves until it is time to stop.
func (c *serve) wait(s *Shell, host *server.Server, first *server.Match) {
	lines, finished := []string{host.URL()}, make(<-chan struct{})
	if first != nil {
		if lines = invitation(first); c.once {
			finished = first.Done()
		}
	}
	for _, line := range lines {
		if s.format == "json" { // standard output is the report's
			s.Note("%s", line)
		} else {
			fmt.Fprintln(s.stdout, line)
		}
	}
	c.tellOfWasm(s)
	if c.showsOwnCertificate(host) {
		s.Note("%s", selfSignedAdvice)
	}
	select {
	case <-s.Context.Done():
	case <-finished:
	}
}

// invitation tells whoever runs the server how to get a match going.
func invitation(m *server.Match) []string {
	separator := "#" // a fragment reaches no server's log
	if strings.Contains(m.Link(), "#") {
		separator = "&"
	}
	return []string{
		m.Link(),
		"host link: " + m.Link() + separator + "host=" + m.HostToken(),
		"host token: " + m.HostToken(),
		fmt.Sprintf("The match starts with %s. Share the first link; the host link also has a button to start it.", Plural(m.Info().StartWith, "player")),
	}
}

func (r *serveReport) Print(p *Page) {
	if m := r.Match; m.Tick > 0 && m.Result != nil {
		p.Row("game", m.Game)
		p.Row("seed", m.Seed)
		p.Row("ticks", m.Tick)
		p.Row("hash", m.Result.Hash)
		p.Row("desyncs", m.Result.Desyncs)
	}
	if r.Replay != "" {
		p.Row("replay", r.Replay)
	}
}
