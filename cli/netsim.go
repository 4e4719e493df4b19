//go:build !js

package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"time"

	"github.com/isotick/isotick/cli/internal/filekind"
	"github.com/isotick/isotick/doctor"
	"github.com/isotick/isotick/internal/outfile"
	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/netsim"
	"github.com/isotick/isotick/replay/evidence"
	"github.com/isotick/isotick/replay/jsonl"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

const (
	defaultRoundTrip           = 100 * time.Millisecond
	maxSpectators, maxDropouts = 255, 10_000
)

func netsimCommand() Command {
	return Command{
		Name: "netsim", Args: "GAME", Task: &netSim{},
		Summary: "Play a match over a simulated network",
		Help: `Real clients, played by the autopilot, and the real relay run in virtual time, so
the same flags give the same match. At the end the relay's replay is verified.
Then a second match has late joiners, reconnects and uneven rollbacks, to expose
stale caches. A desync gives the doctor's diagnosis, and exit code 4.`,
		Examples: []string{
			"GAME --players 2 --rtt 200ms --jitter 30ms --loss 0.1",
			"GAME --mode lockstep --drops 3 --record match.isr --desyncs evidence",
		},
	}
}

type netSim struct {
	plan      netsim.Plan
	match     matchFlags
	transport string
	record    outfile.Output
	desyncs   string
	memoryMiB int64
}

func (n *netSim) Flags(f *Flags) {
	p := &n.plan
	n.match.config.Seed, p.Connection.RoundTrip, n.transport = defaultSeed, defaultRoundTrip, "datagrams"
	n.match.bind(f)
	Number(f, &n.match.config.Seed, "seed", 0, math.MaxUint64, "start the game and the network from `N`")
	Number(f, &p.Ticks, "ticks", 1, maxTick, "stop at tick `N`, if the game lasts so long (default a minute's worth)")
	f.duration(&p.Connection.RoundTrip, "rtt", "give each connection a round trip of `TIME`")
	f.duration(&p.Connection.Jitter, "jitter", "let each way take up to `TIME` more or less")
	f.share(&p.Connection.Loss, "loss", "lose this `SHARE` of the packets each way, such as 0.1")
	f.share(&p.Connection.Duplicate, "duplicate", "deliver this `SHARE` of the datagrams twice")
	f.share(&p.Connection.Reorder, "reorder", "hold this `SHARE` of the datagrams up by as much as 100ms")
	f.Choice(&n.transport, "transport", []string{"datagrams", "stream"}, "use this `KIND` of link: datagrams, like WebTransport, or stream, like WebSocket")
	Number(f, &p.Drops, "drops", 0, maxDropouts, "interrupt or reset a connection, or kill a client `N` times; it comes back")
	Number(f, &p.Restarts, "restarts", 0, maxDropouts, "kill the relay `N` times, and restore it from what it had stored")
	Number(f, &p.Spectators, "spectators", 0, maxSpectators, "add `N` spectators")
	bindPrediction(f, &p.Client)
	f.BoolVar(&p.Referee, "referee", false, "let the relay simulate from the start, and not only once hashes differ")
	f.BoolVar(&p.Calm, "calm", false, "leave out the second match, with its late joins and reconnects")
	Number(f, &n.memoryMiB, "max-memory", 1, math.MaxInt32, "refuse a match that would take over `N` MiB (default: what is free)")
	f.output(&n.record, "record", "keep the relay's replay in `FILE`.isr", filekind.Recording)
	f.StringVar(&n.desyncs, "desyncs", n.desyncs, "keep the evidence of each desync in the folder `DIR`")
}

type netSimReport struct {
	*netsim.Result
	DesyncCount   int            `json:"desyncs"`
	Stats         *jsonl.Object  `json:"stats"`
	Figures       []view.Figure  `json:"figures,omitempty"`
	DesyncReports []desync       `json:"desync_reports"`
	Findings      *doctor.Fields `json:"diagnosis"`
}

type desync struct {
	Tick      sim.Tick          `json:"tick"`
	Player    sim.Seat          `json:"player"`
	DecidedBy netplay.Authority `json:"decided_by"`
	Bundle    string            `json:"bundle,omitempty"`
	text      string
}

func (n *netSim) Run(s *Shell, args []string) (Report, error) {
	p := &n.plan
	game, err := s.Game(args[0])
	if err != nil {
		return nil, err
	}
	if err := errors.Join(n.match.settle(game), p.Connection.Check()); err != nil {
		return nil, WithStatus(BadUsage, err)
	}
	p.Game, p.Config, p.Mode = game, n.match.config, netplay.Mode(n.match.mode)
	if n.transport == "stream" {
		p.Connection.Transport = netplay.Stream
	}
	progress := s.Progress(args[0], -1)
	p.Progress = func(tick sim.Tick) { progress(int64(tick)) }
	p.Memory, p.Doctor = n.memoryMiB<<20, doctor.Options{Self: doctor.ThisProgram(), Progress: showStages(s)}
	result, err := netsim.Play(s.Context, *p)
	if result == nil {
		return nil, cmp.Or(s.Interrupted(), err)
	}
	if result.Diagnosis != nil {
		err = errors.Unwrap(err) // the report has the diagnosis
	}
	if errors.Is(err, netsim.ErrDesync) {
		err = WithStatus(Diverged, err)
	}
	report := &netSimReport{Result: result, DesyncCount: len(result.Desyncs), DesyncReports: []desync{}}
	for _, d := range result.Desyncs {
		report.DesyncReports = append(report.DesyncReports, desync{Tick: d.Tick, Player: d.Seat, DecidedBy: d.DecidedBy, text: d.String()})
	}
	if result.Diagnosis != nil {
		report.Findings = new(result.Diagnosis.Fields())
	}
	if result.Statistics != nil {
		report.Stats, report.Figures = new(jsonl.Statistics(result.Statistics)), figuresOf(game, result.Statistics)
	}
	return report, errors.Join(err, n.keep(s, report))
}

func (n *netSim) keep(s *Shell, r *netSimReport) (err error) {
	for i, d := range r.Desyncs {
		if n.desyncs != "" && d.Bundle != nil && err == nil {
			out := s.unasked(filepath.Join(n.desyncs, fmt.Sprintf("tick-%d-seat-%d%s", d.Tick, d.Seat, evidence.Extension)))
			err = out.Save(d.Bundle)
			r.DesyncReports[i].Bundle = out.Name
		}
	}
	if n.record.Name != "" {
		err = errors.Join(err, n.record.Save(r.Replay))
	}
	return err
}

func (r *netSimReport) Print(p *Page) {
	share := func(n, of int64) string { return fmt.Sprintf("%d (%.2f%%)", n, 100*float64(n)/float64(max(of, 1))) }
	agreeing := 0
	for _, hash := range r.Hashes {
		if hash == r.Hash {
			agreeing++
		}
	}
	p.Row("game", fmt.Sprintf("%s, %s, %s", r.Game, Plural(r.Players, "player"), r.Mode))
	p.Row("seed", r.Seed)
	p.Row("ticks", r.Ticks)
	if r.Mode == netplay.Authoritative {
		p.Row("hash", fmt.Sprintf("%s, on the server alone", r.Hash))
	} else {
		p.Row("hash", fmt.Sprintf("%s, on %d of %s", r.Hash, agreeing, Plural(len(r.Hashes), "client")))
	}
	if r.Restarts > 0 {
		p.Row("restarts", r.Restarts)
	}
	p.Row("desyncs", fmt.Sprintf("%d, with %s", r.DesyncCount, Plural(r.Repairs, "repair")))
	if r.LateJoins+r.Reconnects > 0 {
		p.Row("second match", fmt.Sprintf("%s and %s", Plural(r.LateJoins, "late join"), Plural(r.Reconnects, "reconnect")))
	}
	p.Row("rollbacks", r.Rollbacks)
	p.Row("stalled ticks", share(int64(r.StalledTicks), r.ClientTicks))
	p.Row("filled inputs", share(r.FilledInputs, r.Inputs))
	p.Row("input delay", fmt.Sprintf("%d ms", r.InputDelayMS))
	p.Row("presses", fmt.Sprintf("%d, with %d lost and %d doubled", r.Presses, r.LostPresses, r.DoubledPresses))
	p.Row("command delay", fmt.Sprintf("%d ms at worst, with %d over the rate limit", r.CommandDelayMS, r.RefusedCommands))
	p.Row("bytes a tick", fmt.Sprintf("%.1f up and %.1f down, for each client", r.BytesUp, r.BytesDown))
	(&result{Stats: r.Stats, Figures: r.Figures}).printStats(p)
	for _, d := range r.DesyncReports {
		p.Line("")
		if p.Line("Desync: %s", d.text); d.Bundle != "" {
			p.Line("  The evidence is in %s", d.Bundle)
		}
	}
	if r.Diagnosis != nil {
		p.Line("")
		(&diagnosis{text: "The doctor says: " + r.Diagnosis.String()}).Print(p)
	}
}
