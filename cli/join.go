//go:build !js

package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/isotick/isotick/cli/internal/filekind"
	"github.com/isotick/isotick/internal/outfile"
	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/server"
	"github.com/isotick/isotick/sim"
)

const (
	joinInterval   = 8 * time.Millisecond // between two updates
	maxTokenLength = 256
)

func joinCommand() Command {
	return Command{
		Name: "join", Args: "LINK", Task: &joining{},
		Summary: "Play in a hosted match, with the autopilot",
		Help: `It takes a free seat and plays to the match's end, and connects again whenever the
connection is lost. With --token-file it also gets its seat back after a restart.
Ctrl-C leaves the match and finishes the recording.`,
		Examples: []string{
			"'https://192.168.1.5:7420/m/ID#pin=PIN' --name Ada --token-file ada.token",
			"LINK --spectate --record match.isr",
		},
	}
}

type joining struct {
	config            server.DialConfig
	seat              int
	transport         string
	tokenFile, record outfile.Output
	ticks             sim.Tick

	shell       *Shell
	run         *netplay.Run
	replays     []string
	toldOfViews bool
}

func (j *joining) Flags(f *Flags) {
	j.transport, j.config.Header, j.config.Choices = "auto", http.Header{}, sim.Options{}
	f.StringVar(&j.config.Name, "name", j.config.Name, "show this `NAME` to the others")
	Number(f, &j.seat, "seat", 1, sim.MaxSeats, "take seat `N` (default any that is free)")
	f.List(&j.config.Guests, "guest", "also take a seat for the player `NAME`, on the same connection; may be repeated")
	f.Func("choose", "make one of the game's choices for a player, as `KEY=VALUE`; may be repeated", func(text string) error {
		key, value, ok := strings.Cut(text, "=")
		if j.config.Choices[strings.TrimSpace(key)] = value; !ok {
			return errors.New("write it as KEY=VALUE")
		}
		return nil
	})
	f.BoolVar(&j.config.Spectate, "spectate", false, "watch, without a seat")
	f.output(&j.tokenFile, "token-file", "keep the seat's token in `FILE`, and use the one that is there for this match", filekind.Token)
	f.Choice(&j.transport, "transport", []string{"auto", string(server.WebTransport), string(server.WebSocket)},
		"connect by this `KIND`: webtransport, websocket, or auto for the first that works")
	f.output(&j.record, "record", "record a replay in `FILE`.isr; after a repair or a restart it goes on in FILE-2.isr", filekind.Recording)
	f.tick(&j.ticks, "ticks", "leave at tick `N` of the match, or just after")
	bindPrediction(f, &j.config.Client)
	f.duration(&j.config.Patience, "patience", "try to connect again for `TIME` (default 1m)")
	f.Func("header", "send this `\"KEY: VALUE\"` to the server's sign-in; may be repeated", func(text string) error {
		key, value, ok := strings.Cut(text, ":")
		if j.config.Header.Add(strings.TrimSpace(key), strings.TrimSpace(value)); !ok {
			return errors.New("write it as \"KEY: VALUE\"")
		}
		return nil
	})
}

type joinReport struct {
	*result
	Seat         sim.Seat         `json:"seat"`
	Transport    server.Transport `json:"transport"`
	Finished     bool             `json:"finished"` // it stayed to the match's end
	RoundTripMS  int64            `json:"round_trip_ms"`
	Rollbacks    int              `json:"rollbacks"`
	StalledTicks int              `json:"stalled_ticks"`
	Snapshots    int              `json:"snapshots"`
	Replays      []string         `json:"replays"`
}

func (j *joining) Run(s *Shell, args []string) (Report, error) {
	if j.config.Spectate && (j.seat != 0 || len(j.config.Guests) > 0) {
		return nil, Usagef("a spectator has no seat; give --spectate or --seat")
	}
	conn, err := j.dial(s, args[0])
	if err != nil {
		return nil, err
	}
	finished, err := j.play(conn)
	status, end := conn.Status(), conn.Close
	var result *result
	var unread error
	if conn.Scene() != nil {
		result, unread = j.resultFromLobby(conn, finished)
	} else if j.run == nil && j.tokenFile.Name == "" { // nobody could take the seat again
		end = conn.Leave
	}
	if err = join(err, end()); j.run != nil {
		game, _ := j.shell.Game(j.run.Confirmed.Game()) // it has been played
		result, unread = resultOf(game, j.run.Confirmed, j.run.Names, nil)
	}
	if result == nil {
		return nil, err
	}
	return &joinReport{
		result, status.Seat, conn.Transport(), finished,
		status.RoundTrip.Milliseconds(), status.Rollbacks, status.Stalls, status.Snapshots, append([]string{}, j.replays...),
	}, join(err, unread)
}

// resultFromLobby reports on an authoritative match, whose client has no state of its own.
func (j *joining) resultFromLobby(conn *server.Conn, finished bool) (*result, error) {
	info, err := conn.Info(j.shell.Context, 0)
	for finished && err == nil && info.Result == nil { // its replay is still being closed
		info, err = conn.Info(j.shell.Context, info.Revision)
	}
	scene := conn.Scene()
	r := &result{Game: info.Game, Seed: info.Seed, Ticks: scene.Tick, ElapsedMS: scene.Rate.Duration(scene.Tick).Milliseconds()}
	if own, seat := scene.Result(), conn.Status().Seat; own != nil && seat > 0 && int(seat) <= len(info.Seats) {
		r.Results = []playerResult{{seat, info.Seats[seat-1].Name, *own}}
	}
	for _, record := range scene.Records {
		if record.Kind == "isotick.result" && len(record.Numbers) > 2 {
			r.Over, r.ElapsedMS = true, record.Numbers[2] // the game's own time, which follows slow motion
		}
	}
	if info.Result != nil {
		var figures []sim.Statistic
		for _, name := range slices.Sorted(maps.Keys(info.Result.Stats)) {
			figures = append(figures, sim.Statistic{Name: name, Value: info.Result.Stats[name]})
		}
		game, _ := j.shell.Game(info.Game) // which this program need not have
		r.Hash = &info.Result.Hash
		r.setStats(game, figures)
	}
	if !finished { // it may have been interrupted
		err = nil
	}
	return r, err
}

func (j *joining) dial(s *Shell, link string) (_ *server.Conn, err error) {
	// A client's few packets need no large buffer, so QUIC's advice on that is noise.
	_ = os.Setenv("QUIC_GO_DISABLE_RECEIVE_BUFFER_WARNING", "true")
	j.shell, j.config.Games, j.config.Seat, j.config.Client.Begin = s, s.Games, sim.Seat(j.seat), j.begin
	if j.transport != "auto" {
		j.config.Transport = server.Transport(j.transport)
	}
	match, _, _ := strings.Cut(strings.TrimSpace(link), "#")
	if j.config.Token, err = readToken(j.tokenFile.Name, match); err != nil {
		return nil, inFile(j.tokenFile.Name, err)
	}
	conn, err := server.Dial(s.Context, link, j.config)
	if err != nil || j.tokenFile.Name == "" {
		return conn, err
	}
	if conn.Token() == j.config.Token {
		return conn, nil
	}
	if err := writeToken(j.tokenFile.Name, match, conn.Token()); err != nil {
		return nil, join(err, conn.Leave())
	}
	return conn, nil
}

// writeToken keeps a token from the machine's other users, also in a file that
// was open to them.
func writeToken(path, match, token string) error {
	const ownerOnly = 0o600
	if isRegularFile(path) {
		_ = os.Chmod(path, ownerOnly) // some file systems have no modes
	}
	return os.WriteFile(path, []byte(match+" "+token+"\n"), ownerOnly)
}

// readToken returns the token that a file has for a match. It has none if the
// file is missing, or is from another match.
func readToken(path, match string) (string, error) {
	info, err := os.Stat(path)
	if path == "" || errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		return "", nil
	}
	var words []string
	if err == nil && info.Size() <= int64(len(match))+4*maxTokenLength {
		text, failed := os.ReadFile(path)
		words, err = strings.Fields(strings.TrimPrefix(string(text), "\ufeff")), failed
	}
	switch {
	case err != nil:
		return "", err
	case len(words) < 2 || words[0] != match:
		return "", nil
	}
	return strings.Join(words[1:], " "), nil
}

func (j *joining) begin(run *netplay.Run) error {
	game, err := j.shell.Game(run.Sim.Game())
	if j.run = run; err != nil {
		return err
	}
	if run.Seat != 0 {
		run.Pilot = game.Autopilots(run.Sim, run.Seats...)
	}
	if j.record.Name == "" {
		return nil
	}
	return j.beginRecording(run)
}

// nextReplay returns where the next run's recording goes. Only the first may replace
// a file, and not if the player has come back by their token.
func (j *joining) nextReplay() *outfile.Output {
	out, returned := j.record, j.config.Token != ""
	out.Numbered = len(j.replays) > 0 || returned && isRegularFile(out.Name)
	return &out
}

func (j *joining) beginRecording(run *netplay.Run) error {
	out := j.nextReplay()
	header, err := run.Header()
	if err != nil {
		return err
	}
	o := &outputs{}
	err = o.addRecording(j.shell, out, func(to io.Writer) (*replay.Recorder, error) {
		recorder, err := replay.NewRecorder(to, run.Confirmed, header)
		if err == nil {
			run.Layers.Record = []sim.Layer{recorder.Record}
		}
		return recorder, err
	})
	if err == nil {
		err = o.files[0].Publish()
	}
	if err != nil {
		o.discard()
		return err
	}
	run.End, j.replays = o.finish, append(j.replays, out.Name)
	return nil
}

// play reports whether it stayed until the match was finished.
func (j *joining) play(conn *server.Conn) (bool, error) {
	progress, phase := j.shell.Progress("ticks", -1), netplay.Joining
	ticker := time.NewTicker(joinInterval)
	defer ticker.Stop()
	for j.shell.Interrupted() == nil && conn.Status().Tick < j.ticks {
		frame, err := conn.Update()
		if frame.Status == sim.Ended {
			return err == nil, err
		}
		if conn.Scene() != nil && !j.toldOfViews {
			j.toldOfViews = true
			j.shell.Note("this match is authoritative, so there is no state here for the autopilot to read or for --record to keep")
		}
		status := conn.Status()
		if progress(int64(status.Tick)); status.Phase != phase {
			phase = status.Phase
			j.tell(conn, status)
		}
		if frame.Behind == 0 {
			<-ticker.C
		}
	}
	return false, nil
}

func (j *joining) tell(conn *server.Conn, status netplay.ClientStatus) {
	who := fmt.Sprintf("seat %d", status.Seat)
	if status.Seat == 0 {
		who = "spectator"
	}
	switch status.Phase {
	case netplay.Waiting:
		j.shell.Note("%s, by %s: waiting for the start", who, conn.Transport())
	case netplay.Playing, netplay.Paused:
		j.shell.Note("%s, by %s: %s at tick %d", who, conn.Transport(), status.Phase, status.Tick)
	case netplay.Lost:
		j.shell.Note("the connection is lost (%v); trying again", status.Lost)
	}
}

func (r *joinReport) Print(p *Page) {
	r.result.Print(p)
	p.Row("seat", r.Seat)
	p.Row("connection", fmt.Sprintf("%s, %d ms round trip", r.Transport, r.RoundTripMS))
	p.Row("rollbacks", r.Rollbacks)
	p.Row("stalled ticks", r.StalledTicks)
	for _, path := range r.Replays {
		p.Row("replay", path)
	}
	r.printStats(p)
}
