package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/guard"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/replay/jsonl"
	"github.com/isotick/isotick/replay/tasktime"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

// A result is where a simulation has come to, live or replayed.
type result struct {
	Game      string   `json:"game"`
	Rules     int      `json:"rules"`
	Seed      uint64   `json:"seed"`
	Ticks     sim.Tick `json:"ticks"`
	ElapsedMS int64    `json:"elapsed_ms"`
	Over      bool     `json:"over"`
	// A step that failed leaves half a state, so these three are null then.
	Hash     *ecs.Hash        `json:"hash"`
	RNGState *string          `json:"rng_state"`
	Stats    *jsonl.Object    `json:"stats"`
	Timing   *tasktime.Timing `json:"timing,omitempty"`
	// Figures are Stats in words, if the game has terms for them.
	Figures []view.Figure `json:"figures,omitempty"`
	// Results say how it went for each player, if the game's view tells.
	Results []playerResult `json:"results,omitempty"`
}

type playerResult struct {
	Seat sim.Seat `json:"seat"`
	Name string   `json:"name"`
	view.Result
}

// resultOf leaves out a statistic that panics, and returns that error too.
func resultOf(game *isotick.Game, s *sim.Simulation, names []string, watch *tasktime.Stopwatch) (r *result, err error) {
	r = &result{
		Game: s.Game(), Rules: s.Version().Rules, Seed: s.Seed(),
		Ticks: s.Tick(), ElapsedMS: s.Time().Milliseconds(), Over: s.Over(),
	}
	if s.State() != sim.Failed {
		_, err = s.ReadStatistics()
		r.Hash, r.RNGState = new(s.Hash()), new(s.Rand.State().String())
		r.setStats(game, replay.NewClaims(s).Statistics)
		results, unknown := game.View.Results(s.Reader(), names)
		for i, one := range results {
			seat := sim.Seat(i + 1)
			r.Results = append(r.Results, playerResult{seat, view.Viewpoint{Names: names}.Name(seat), *one})
		}
		err = cmp.Or(err, unknown)
	}
	if watch != nil {
		r.Timing = new(watch.Timing())
	}
	return r, err
}

func (r *result) setStats(game *isotick.Game, stats []sim.Statistic) {
	r.Stats, r.Figures = new(jsonl.Statistics(stats)), figuresOf(game, stats)
}

// figuresOf is nil for a game without terms, whose statistics are printed exactly.
func figuresOf(game *isotick.Game, stats []sim.Statistic) []view.Figure {
	if game == nil || len(game.Terms.Statistics) == 0 {
		return nil
	}
	return game.Terms.Figures(stats)
}

func printOrigin(p *Page, game string, rules int, seed uint64) {
	if rules > 0 { // a client without state is not told
		game = fmt.Sprintf("%s, rules %d", game, rules)
	}
	p.Row("game", game)
	p.Row("seed", seed)
}

func (r *result) Print(p *Page) {
	printOrigin(p, r.Game, r.Rules, r.Seed)
	over := ""
	if r.Over {
		over = ", game over"
	}
	p.Row("ticks", fmt.Sprintf("%d (%s%s)", r.Ticks, clockTime(r.ElapsedMS), over))
	if r.Hash != nil {
		p.Row("hash", r.Hash)
	}
	if r.RNGState != nil {
		p.Row("rng state", *r.RNGState)
	}
	if t := r.Timing; t != nil && t.Max > 0 {
		p.Row("tick time", fmt.Sprintf("mean %.1f µs, p99 %.1f µs, max %.1f µs", t.Mean, t.P99, t.Max))
	}
}

func (r *result) printStats(p *Page) {
	if r.Stats != nil && len(*r.Stats) > 0 {
		p.Line("")
	}
	for _, figure := range r.Figures {
		p.Row(figure.Label, figure.Value)
	}
	if r.Stats != nil && r.Figures == nil {
		for _, stat := range *r.Stats {
			p.Row(stat.Key, stat.Value)
		}
	}
	known := slices.DeleteFunc(slices.Clone(r.Results), func(one playerResult) bool { return !r.Over && one.Outcome == view.Undecided })
	for i, player := range known {
		if i == 0 {
			p.Line("")
		}
		p.Row(player.Name, player.String())
	}
}

// clockTime prints minutes and seconds, as in 12:03.250.
func clockTime(ms int64) string {
	const hour, day = 60 * 60000, 24 * 60 * 60000
	if ms >= day {
		return fmt.Sprintf("%dd %02d:%02d:%02d.%03d", ms/day, ms%day/hour, ms%hour/60000, ms/1000%60, ms%1000)
	}
	return fmt.Sprintf("%d:%02d.%03d", ms/60000, ms/1000%60, ms%1000)
}

// A failure is a step that failed, or a panic in the game's other code.
type failure struct {
	Tick  sim.Tick `json:"tick"`
	Task  string   `json:"task"`
	Error string   `json:"error"`
	Stack string   `json:"stack,omitempty"`
}

// failureIn returns the failure behind an error, or nil.
func failureIn(err error) *failure {
	f, _ := errors.AsType[*sim.Failure](err)
	if d, ok := errors.AsType[*replay.Divergence](err); ok {
		f = d.Failure
	}
	if f != nil {
		return &failure{f.Tick, f.Task.Name, f.Err.Error(), f.Stack}
	}
	if p, ok := errors.AsType[*guard.Panic](err); ok && p.Tick != guard.NoTick {
		return &failure{sim.Tick(p.Tick), p.Source, p.Err.Error(), p.Stack}
	}
	return nil
}

func (f *failure) print(p *Page) {
	if f != nil && f.Stack != "" {
		p.Line("")
		p.Line("Tick %d failed in %s:", f.Tick, f.Task)
		for _, line := range ownFrames(f.Stack) {
			p.Line("  %s", line)
		}
	}
}

// ownFrames returns the places in a stack from the panic up to the runtime's
// call of the game's code.
func ownFrames(stack string) (places []string) {
	callers := []string{"/isotick/sim.(*Simulation)", "/isotick/sim.(*schedule)", "/isotick/sim.newScheduled", "/isotick/sim.RegisterStatistic", "/isotick.(*pilots)"}
	if i := strings.LastIndex(stack, "\npanic("); i >= 0 {
		stack = stack[i+1:]
	}
	lines := strings.Split(stack, "\n")
	for i := 2; i+1 < len(lines); i += 2 {
		if len(places) > 0 && slices.ContainsFunc(callers, func(c string) bool { return strings.Contains(lines[i], c) }) {
			break
		}
		place, _, _ := strings.Cut(strings.TrimSpace(lines[i+1]), " +0x")
		places = append(places, place)
	}
	return places
}
