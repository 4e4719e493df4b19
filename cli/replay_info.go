package cli

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/suggest"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/replay/timeline"
	"github.com/isotick/isotick/sim"
)

func infoCommand() Command {
	return Command{
		Name: "replay info", Args: "FILE", Task: &info{player: -1, limit: 1_000_000},
		Summary: "Summarise a replay, and list what happened in it",
		Help: `The timeline has the game's events, its players' commands, and the kinds joined,
left, reconnected, refused and game_over. The replay is verified on the way.`,
		Examples: []string{"match.isr --player 1 --kind level_up,player_death"},
	}
}

type info struct {
	player   int64
	kinds    []string
	from, to sim.Tick
	limit    int
}

func (i *info) Flags(f *Flags) {
	Number(f, &i.player, "player", 0, math.MaxInt64, "list only what concerns player `N`")
	f.List(&i.kinds, "kind", "list only these `KINDS`, with commas between")
	Number(f, &i.from, "from", 0, maxTick, "list from tick `N`")
	f.tick(&i.to, "to", "list up to tick `N`, included")
	Number(f, &i.limit, "limit", 0, math.MaxInt32, "list at most `N` rows")
}

type infoReport struct {
	Summary  summary          `json:"summary"`
	Timeline []timeline.Entry `json:"timeline"`
	Omitted  int              `json:"omitted"` // rows past the limit
}

type summary struct {
	// The result's own game, rules and seed give way to these, which a replay
	// that cannot be played has too.
	Game     string         `json:"game"`
	Rules    int            `json:"rules"`
	Engine   int            `json:"engine"`
	Seed     uint64         `json:"seed"`
	Rate     string         `json:"rate"`
	Options  sim.Options    `json:"options"`
	Names    []string       `json:"names"`
	Assets   []assetInfo    `json:"assets"`
	Start    sim.Tick       `json:"start"`
	Reported bool           `json:"reported_by_clients"`
	From     *migratedFrom  `json:"migrated_from,omitempty"`
	Parent   *replay.Parent `json:"branched_from,omitempty"`
	*result
	Counts map[string]int `json:"counts"` // of each kind, before any filter
}

type migratedFrom struct {
	Rules  int      `json:"rules"`
	Engine int      `json:"engine"`
	Hash   ecs.Hash `json:"hash"`
}

type assetInfo struct {
	Name    string `json:"name"`
	SHA256  string `json:"sha256"`
	Carried bool   `json:"carried"`
}

func (i *info) Run(s *Shell, args []string) (Report, error) {
	p, err := s.openReplay(args[0])
	if err != nil {
		return nil, inFile(args[0], err)
	}
	defer p.close()
	report := &infoReport{Summary: summarize(p.Header), Timeline: []timeline.Entry{}}
	if err := p.start(); err != nil {
		return report, inFile(p.path, err)
	}
	events := timeline.New(p.player.Sim, func(e timeline.Entry) { i.add(report, e) })
	for _, kind := range i.kinds {
		if !slices.Contains(events.Kinds(), kind) {
			return nil, Usagef("%s has no kind %.64q; %s", p.Header.Game, kind, suggest.Hint(kind, events.Kinds()))
		}
	}
	p.player.Layers.Metadata = []sim.Layer{events.Add}
	err = p.verify(nil)
	result, unread := p.result(nil)
	report.Summary.result = result
	return report, inFile(p.path, cmp.Or(err, unread))
}

func summarize(h *replay.Header) summary {
	s := summary{
		Game: h.Game, Rules: h.Version.Rules, Engine: h.Version.Engine, Seed: h.Seed, Rate: h.Rate.String(), Options: h.Options,
		Names: append([]string{}, h.Names...), Assets: []assetInfo{}, Start: h.Start, Reported: h.Reported, Parent: h.Parent,
		Counts: map[string]int{},
	}
	if from := h.From; from != nil {
		s.From = &migratedFrom{from.Version.Rules, from.Version.Engine, from.Hash}
	}
	for _, asset := range h.Assets {
		s.Assets = append(s.Assets, assetInfo{asset.Name, fmt.Sprintf("%x", asset.Digest), asset.Data != nil})
	}
	return s
}

func (i *info) add(report *infoReport, e timeline.Entry) {
	report.Summary.Counts[e.Kind]++
	switch {
	case e.Tick < i.from || e.Tick > i.to:
	case i.kinds != nil && !slices.Contains(i.kinds, e.Kind):
	case i.player >= 0 && (e.Player == nil || *e.Player != i.player):
	case len(report.Timeline) < i.limit:
		report.Timeline = append(report.Timeline, e)
	default:
		report.Omitted++
	}
}

func (r *infoReport) Print(p *Page) {
	s := &r.Summary
	s.printAll(p)
	if len(r.Timeline) > 0 {
		p.Line("")
		p.Row("TICK", "TIME", "PLAYER", "KIND", "DETAIL")
	}
	for _, e := range r.Timeline {
		p.Row(e.Tick, clockTime(e.ElapsedMS), s.playerName(e.Player), e.Kind, e.Detail)
	}
	if r.Omitted > 0 {
		p.Line("and %d more; raise --limit to see them", r.Omitted)
	}
}

func (s *summary) printAll(p *Page) {
	if s.result == nil {
		printOrigin(p, s.Game, s.Rules, s.Seed)
	} else {
		s.Print(p)
	}
	if s.Start > 0 {
		p.Row("starts at", fmt.Sprintf("tick %d", s.Start))
	}
	if from := s.From; from != nil {
		p.Row("migrated from", fmt.Sprintf("%s, hash %s", versionText(sim.Version{Rules: from.Rules, Engine: from.Engine}), from.Hash))
	}
	if from := s.Parent; from != nil {
		p.Row("branched from", fmt.Sprintf("tick %d, hash %s, seed %d, options %s", from.Tick, from.Hash, from.Seed, cmp.Or(pairs(from.Options), "none")))
	}
	p.Row("options", cmp.Or(pairs(s.Options), "none"))
	for i := range s.Names {
		p.Row("player", s.playerName(new(int64(i+1))))
	}
	if s.Reported {
		p.Row("hashes", "reported by clients")
	}
	if s.result != nil {
		p.Row("timeline", cmp.Or(pairs(s.Counts), "empty"))
		s.printStats(p)
	}
}

func (s *summary) playerName(player *int64) string {
	switch {
	case player == nil:
		return "-"
	case *player < 1 || *player > int64(len(s.Names)):
		return fmt.Sprint(*player)
	}
	return fmt.Sprintf("%d %s", *player, s.Names[*player-1])
}

func pairs[T any](values map[string]T) string {
	var all []string
	for _, name := range slices.Sorted(maps.Keys(values)) {
		all = append(all, fmt.Sprintf("%s=%v", name, values[name]))
	}
	return strings.Join(all, " ")
}
