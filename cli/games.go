package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

func gamesCommand() Command {
	return Command{
		Name: "games", Args: "[GAME]", Task: listGames{},
		Summary: "List the games, with their options, commands and statistics",
		Help:    "Inputs and commands are shown as a script writes them, with every field at zero.",
	}
}

type listGames struct{}

func (listGames) Flags(*Flags) {}

type gameList struct {
	Games []*gameInfo `json:"games"`
}

type gameInfo struct {
	Name       string          `json:"name"`
	Summary    string          `json:"summary"`
	Rules      int             `json:"rules"` // the latest
	Rate       string          `json:"rate,omitempty"`
	Options    []optionInfo    `json:"options"`
	Input      ecs.Value       `json:"input"`
	Commands   []messageInfo   `json:"commands"`
	Events     []messageInfo   `json:"events"`
	Statistics []statisticInfo `json:"statistics"`
	// Problem says why it cannot be set up with its defaults, which leaves all
	// after the options unknown.
	Problem string `json:"problem,omitempty"`
}

type optionInfo struct {
	Name    string `json:"name"`
	Help    string `json:"help"`
	Default string `json:"default"`
	Accepts string `json:"accepts"`
	wording
}

// A wording is a term, less the help that only a form shows.
type wording struct {
	Label string            `json:"label,omitempty"`
	Unit  string            `json:"unit,omitempty"`
	Names map[string]string `json:"names,omitempty"`
}

func wordingOf(term view.Term) wording { return wording{term.Label, term.Unit, term.Names} }

// describe puts the label before some help, and the unit and the names of values after it.
func (w wording) describe(help string) string {
	if w.Label != "" {
		help = strings.TrimSuffix(w.Label+": "+help, ": ")
	}
	if w.Unit != "" && !strings.Contains(help, w.Unit) {
		help += ", in " + w.Unit
	}
	if len(w.Names) > 0 {
		help += " [" + pairs(w.Names) + "]"
	}
	return help
}

type messageInfo struct {
	Kind   string    `json:"kind"`
	Fields ecs.Value `json:"fields"`
}

type statisticInfo struct {
	Name string `json:"name"`
	Help string `json:"help"`
	wording
}

func (listGames) Run(s *Shell, args []string) (Report, error) {
	games := s.Games
	if len(args) > 0 {
		game, err := s.Game(args[0])
		if err != nil {
			return nil, err
		}
		games = []*isotick.Game{game}
	}
	list := gameList{[]*gameInfo{}}
	for _, game := range games {
		list.Games = append(list.Games, describeGame(game))
	}
	return list, nil
}

func describeGame(game *isotick.Game) *gameInfo {
	latest, _ := game.Rules.FindVersion(0) // there always is one
	info := &gameInfo{Name: game.Rules.Name, Summary: game.Summary, Rules: latest.Rules, Options: []optionInfo{}, Statistics: []statisticInfo{}}
	for _, option := range game.Rules.AllOptions() {
		o := option.Describe()
		info.Options = append(info.Options, optionInfo{o.Name, o.Help, o.Default, o.Accepts, wordingOf(game.Terms.Options[o.Name])})
	}
	for _, option := range game.Rules.SeatOptions {
		o := option.Describe()
		info.Options = append(info.Options, optionInfo{o.Name + ".SEAT", o.Help, o.Default, o.Accepts, wordingOf(game.Terms.Options[o.Name])})
	}
	s, err := game.New(sim.Config{Seed: defaultSeed})
	if err != nil {
		info.Problem = err.Error()
		return info
	}
	schema := s.Schema()
	info.Rate, info.Commands, info.Events = s.Rate().String(), describeMessages(schema.Commands), describeMessages(schema.Events)
	for _, input := range schema.Input {
		info.Input = input.Zero
	}
	for _, stat := range schema.Statistics {
		info.Statistics = append(info.Statistics, statisticInfo{stat.Name, stat.Help, wordingOf(game.Terms.Statistics[stat.Name])})
	}
	return info
}

func describeMessages(declarations []sim.Declaration) []messageInfo {
	infos := []messageInfo{}
	for _, d := range declarations {
		infos = append(infos, messageInfo{d.Name, d.Zero})
	}
	return infos
}

func (list gameList) Print(p *Page) {
	for i, game := range list.Games {
		if i > 0 {
			p.Line("")
		}
		game.print(p)
	}
}

func (g *gameInfo) print(p *Page) {
	p.Line("%s", strings.TrimSuffix(g.Name+": "+g.Summary, ": "))
	p.Line("  %s", cmp.Or(g.Problem, fmt.Sprintf("Rules %d, %s ticks a second", g.Rules, strings.TrimSuffix(g.Rate, "/1"))))
	section(p, "Options", g.Options, func(o optionInfo) (string, string) {
		return o.Name + "=" + o.Default, fmt.Sprintf("%s (%s)", o.describe(o.Help), o.Accepts)
	})
	if plain.TypeOf(g.Input) != nil {
		p.Line("  Input")
		p.Line("    %s", asJSON(g.Input))
	}
	message := func(m messageInfo) (string, string) { return m.Kind, asJSON(m.Fields) }
	section(p, "Commands", g.Commands, message)
	section(p, "Events", g.Events, message)
	section(p, "Statistics", g.Statistics, func(s statisticInfo) (string, string) { return s.Name, s.describe(s.Help) })
}

func section[T any](p *Page, title string, items []T, row func(T) (name, about string)) {
	if len(items) > 0 {
		p.Line("  %s", title)
	}
	for _, item := range items {
		name, about := row(item)
		p.Row("    "+name, about)
	}
}

func asJSON(v ecs.Value) string {
	text, _ := v.MarshalJSON() // a value always marshals
	return string(text)
}
