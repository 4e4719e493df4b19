//go:build !js

package window

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/cli"
	"github.com/isotick/isotick/internal/outfile"
	"github.com/isotick/isotick/render"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

const maxPlayers = 8

// Main is cli.Main with one more command, "window". A program with one game runs that
// command if it is started without arguments.
func Main(games ...*isotick.Game) { Config{}.Main(games...) }

// Main is the package's [Main], with settings that the command's flags add to.
func (c Config) Main(games ...*isotick.Game) {
	if len(os.Args) == 1 && len(games) == 1 {
		os.Args = append(os.Args, "window")
		cobra.MousetrapHelpText = "" // or Windows would refuse a double click on the program
	}
	cli.App{Games: games, Commands: []cli.Command{c.Command()}}.Main()
}

// Command returns the command "window", for a cli.App.
func (c Config) Command() cli.Command {
	return cli.Command{
		Name: "window", Args: "GAME", Task: &command{config: c},
		Summary:  "Play in a desktop window",
		Help:     "The autopilot takes the other seats, unless you join an online match. Each match is\nrecorded. Esc shows the keys.",
		Examples: []string{"GAME", "GAME --local 2 --fullscreen", "GAME --join LINK --name Ada"},
	}
}

type command struct {
	config           Config
	options, choices sim.Options
	names            []string
	players          int
	resume, replays  string
}

func (c *command) Flags(f *cli.Flags) {
	config := &c.config
	c.choices, c.players, c.replays = sim.Options{}, max(len(config.Names), 1), "replays"
	config.Width, config.Height = cmp.Or(config.Width, defaultWidth), cmp.Or(config.Height, defaultHeight)
	cli.Number(f, &config.Match.Seed, "seed", 0, math.MaxUint64, "start the random stream from `N`; 0 is a new one each match")
	f.Options(&c.options)
	f.Input(&c.resume, "resume", "go on from the save or the replay in `FILE`")
	f.StringVar(&config.Link, "join", config.Link, "play in the online match with this invite `LINK`")
	f.Func("choose", "make one of the game's choices for a player, as `KEY=VALUE`; may be repeated", func(text string) error {
		key, value, ok := strings.Cut(text, "=")
		if c.choices[strings.TrimSpace(key)] = value; !ok {
			return errors.New("write it as KEY=VALUE")
		}
		return nil
	})
	cli.Number(f, &c.players, "local", 1, maxPlayers, "seat `N` players at this machine")
	f.List(&c.names, "name", "show this `NAME`; repeat it for each player at this machine")
	f.BoolVar(&config.Spectate, "spectate", config.Spectate, "watch, without a seat")
	cli.Number(f, &config.Width, "width", render.MinSide, render.MaxSide, "open the window `N` pixels wide")
	cli.Number(f, &config.Height, "height", render.MinSide, render.MaxSide, "open the window `N` pixels high")
	f.BoolVar(&config.Fullscreen, "fullscreen", config.Fullscreen, "fill the screen")
	f.BoolVar(&config.Mute, "mute", config.Mute, "start with the sound off")
	f.StringVar(&c.replays, "replays", c.replays, "record the matches in the folder `DIR`, or nowhere if it is empty")
}

type report struct {
	Matches []Result `json:"matches"`
}

func (r *report) Print(p *cli.Page) {
	for _, m := range r.Matches {
		p.Row("ticks", m.Tick)
		p.Row("hash", m.Hash)
		if m.Player != nil {
			p.Row("result", m.Player)
		}
	}
}

func (c *command) Run(s *cli.Shell, args []string) (cli.Report, error) {
	// A client's few packets need no large buffer, so QUIC's advice on that is noise.
	_ = os.Setenv("QUIC_GO_DISABLE_RECEIVE_BUFFER_WARNING", "true")
	game, err := s.Game(args[0])
	if err != nil {
		return nil, err
	}
	config, err := c.settle(game)
	if err != nil {
		return nil, err
	}
	if config.Record == nil && c.replays != "" {
		config.Record = func(game string) (io.WriteCloser, error) { return c.record(s, game), nil }
	}
	seatFile, r := seatFile(config), &report{}
	if token, err := os.ReadFile(seatFile); err == nil && config.Dial.Token == "" && os.Remove(seatFile) == nil {
		config.Dial.Token = string(token)
	}
	config.OnEnd = func(result Result) {
		r.Matches = append(r.Matches, result)
		s.Note("the match has ended at tick %d", result.Tick)
		if !result.Finished && result.Token != "" && len(r.Matches) == 1 && os.MkdirAll(filepath.Dir(seatFile), 0o700) == nil {
			_ = os.WriteFile(seatFile, []byte(result.Token), 0o600) // it is only a convenience
		}
		if c.config.OnEnd != nil {
			c.config.OnEnd(result)
		}
	}
	if err = Run(s.Context, game, config); r.Matches == nil {
		return nil, err
	}
	return r, err
}

// settle adds the flags to the config.
func (c *command) settle(game *isotick.Game) (_ Config, err error) {
	config := c.config
	switch isSetUp := len(c.options) > 0 || config.Match.Seed != 0; {
	case config.Link != "" && (len(c.options) > 0 || c.resume != ""):
		return config, cli.Usagef("the server sets an online match up, so --join takes no --set or --resume")
	case c.resume != "" && isSetUp:
		return config, cli.Usagef("a saved match has its own seed and options, so --resume takes no --seed or --set")
	}
	if len(c.names) > 0 {
		config.Names = c.names
	}
	config.Names = slices.Concat(config.Names, make([]string, max(c.players-len(config.Names), 0)))
	config.Match.Options, config.Dial.Choices = merged(config.Match.Options, c.options), merged(config.Dial.Choices, c.choices)
	if config.Link != "" {
		return config, nil
	}
	for name, value := range c.choices {
		config.Match.Options[sim.SeatOptionName(name, 1)] = value
	}
	if seats := game.Rules.SeatsOption(); seats.Name != "" && config.Match.Options[seats.Name] == "" && !config.Spectate {
		var usual int
		if _, err := fmt.Sscan(seats.Default, &usual); err == nil && usual < len(config.Names) {
			config.Match.Options[seats.Name] = fmt.Sprint(len(config.Names))
		}
	}
	if _, err := game.Rules.Resolve(config.Match.Options); err != nil || c.resume == "" {
		return config, usage(err)
	}
	file, err := os.Open(c.resume)
	if err != nil {
		return config, err
	}
	defer func() { _ = file.Close() }() // it was only read
	if config.Resume, err = game.Resume(file, replay.SavedRules); err != nil {
		return config, fmt.Errorf("%s: %w", c.resume, err)
	}
	return config, nil
}

func usage(err error) error {
	if err == nil {
		return nil
	}
	return cli.WithStatus(cli.BadUsage, err)
}

func merged(base, more sim.Options) sim.Options {
	all := sim.Options{}
	maps.Copy(all, base)
	maps.Copy(all, more)
	return all
}

// record creates a replay's file. A game in a folder that cannot be written still plays.
func (c *command) record(s *cli.Shell, game string) io.WriteCloser {
	out := &outfile.Output{Name: filepath.Join(c.replays, game+time.Now().Format("-2006-01-02-150405")+".isr"), Numbered: true}
	file, err := out.Start()
	if err != nil {
		s.Note("this match is not recorded: %v", err)
		return discard{io.Discard}
	}
	s.Note("recording %s", out.Name)
	return file
}

type discard struct{ io.Writer }

func (discard) Close() error { return nil }

// seatFile names where the token of a match that was left is kept, so that the same
// command leads back to its seats. It is empty if there is no such place.
func seatFile(config Config) string {
	folder, err := os.UserCacheDir()
	if err != nil || config.Link == "" || config.Spectate {
		return ""
	}
	match, _, _ := strings.Cut(strings.TrimSpace(config.Link), "#")
	return filepath.Join(folder, "isotick", "seats", fmt.Sprintf("%.16x", sha256.Sum256(fmt.Appendf(nil, "%q %q", match, config.Names))))
}
