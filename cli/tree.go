//go:build !isotick_page

package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/isotick/isotick/internal/suggest"
)

// groups sums up the first words that several commands can share.
var groups = map[string]string{
	"replay": "Prove, read and convert recordings",
	"trace":  "Compare a run with another implementation",
	"web":    "Publish games for the browser",
	"map":    "Read maps",
	"path":   "Measure route finding",
}

func (s *Shell) refuseGames(err error) Status { return s.conclude(nil, err) }

func (s *Shell) dispatch(args []string, more []Command) Status {
	ctx, stop := untilInterrupted(s.Context)
	defer stop()
	s.Context = ctx

	status, root := OK, s.newRoot()
	for _, c := range append(commands(), more...) {
		s.addCommand(root, c, &status)
	}
	root.SetArgs(args)
	reached, err := root.ExecuteC()
	if err != nil {
		return s.refuseUsage(strings.TrimPrefix(reached.CommandPath(), root.Name()), args, err)
	}
	return status
}

func (s *Shell) newRoot() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := newGroup(s.Program, "Run, record and prove deterministic simulations")
	root.Long = root.Short + `.

Exit codes: 0 ok, 1 error, 2 bad usage, 3 false claims, 4 diverged, 5 incomplete.`
	root.SilenceErrors, root.SilenceUsage = true, true
	// Cobra's own flag would need a template, and with text/template the linker keeps
	// every method of every type.
	asked, orElse := root.Flags().BoolP("version", "v", false, "version for "+s.Program), root.RunE
	root.RunE = func(c *cobra.Command, args []string) error {
		if !*asked {
			return orElse(c, args)
		}
		_, err := fmt.Fprintf(s.stdout, "%s: %s\n", s.Program, version())
		return err
	}
	root.SetOut(s.stdout)
	root.SetErr(s.stderr)
	root.SetFlagErrorFunc(suggestFlag)
	return root
}

// newGroup returns a command that only holds others.
func newGroup(name, summary string) *cobra.Command {
	return &cobra.Command{
		Use: name, Short: summary, Args: cobra.ArbitraryArgs,
		// Whose flags they are is unknown while the command is.
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
		RunE: func(group *cobra.Command, args []string) error {
			if len(args) > 0 {
				return fmt.Errorf("there is no command %q; %s", args[0], suggestCommand(group, args[0]))
			}
			group.SetOut(group.ErrOrStderr())
			return cmp.Or(group.Help(), Usagef("a command is missing"))
		},
	}
}

func (s *Shell) addCommand(parent *cobra.Command, c Command, status *Status) {
	name := c.Name
	if group, rest, grouped := strings.Cut(c.Name, " "); grouped {
		if !slices.ContainsFunc(parent.Commands(), func(c *cobra.Command) bool { return c.Name() == group }) {
			parent.AddCommand(newGroup(group, groups[group]))
		}
		parent, _, _ = parent.Find([]string{group})
		name = rest
	}
	args, game := c.Args, "GAME"
	if len(s.Games) == 1 {
		if game = s.Games[0].Rules.Name; args == "GAME" {
			args = "[GAME]"
		}
	}
	added := &cobra.Command{Use: name + " " + args, Short: c.Summary, Long: strings.TrimSpace(c.Summary + ".\n\n" + c.Help)}
	var examples []string
	for _, example := range c.Examples {
		examples = append(examples, fmt.Sprintf("  %s %s %s", s.Program, c.Name, strings.Replace(example, "GAME", game, 1)))
	}
	added.Example, added.Flags().SortFlags = strings.Join(examples, "\n"), false
	if strings.Contains(c.Args, "GAME") {
		added.ValidArgsFunction = s.completeGame
	}
	flags, run := s.bind(&c, added.Flags())
	s.completeFlags(added, flags)
	added.Run = func(_ *cobra.Command, args []string) { *status = run(args) }
	parent.AddCommand(added)
}

// suggestCommand also knows a command that was typed without its group or with
// one, and those that only the isotick program has.
func suggestCommand(group *cobra.Command, typed string) string {
	if !group.HasParent() && slices.Contains([]string{"new", "vet", "map", "path"}, typed) {
		return fmt.Sprintf("only isotick itself has it: try \"go tool isotick %s\"", typed)
	}
	if c, _, _ := group.Root().Find([]string{typed}); c != nil && c.HasParent() && !c.HasSubCommands() {
		return fmt.Sprintf("did you mean \"%s\"?", c.CommandPath())
	}
	var names []string
	for _, c := range group.Commands() {
		for _, inner := range c.Commands() {
			if inner.Name() == typed {
				return fmt.Sprintf("did you mean \"%s %s\"?", c.Name(), typed)
			}
		}
		names = append(names, c.Name())
	}
	return suggest.Hint(typed, names)
}

func suggestFlag(c *cobra.Command, err error) error {
	typed, unknown := strings.CutPrefix(err.Error(), "unknown flag: ")
	if !unknown {
		return err
	}
	var names []string
	c.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
	return fmt.Errorf("there is no flag %s; %s", typed, suggest.Hint(typed, names))
}
