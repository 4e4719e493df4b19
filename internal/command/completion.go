//go:build !js

package command

import (
	"strings"

	"github.com/spf13/cobra"
)

// addCompletions tells the shell of the words that a command takes. For all else
// it offers files.
func (s *Session) addCompletions(to *cobra.Command, c *Command, flags []*flagValue) {
	if strings.Contains(c.Args, "GAME") {
		to.ValidArgsFunction = s.completeGame
	}
	for _, v := range flags { // registering fails only for a flag that is missing or done
		switch {
		case v.name == "set":
			_ = to.RegisterFlagCompletionFunc(v.name, s.completeOption)
		case v.choices != nil:
			_ = to.RegisterFlagCompletionFunc(v.name, cobra.FixedCompletions(v.choices, cobra.ShellCompDirectiveNoFileComp))
		}
	}
}

func (s *Session) completeGame(_ *cobra.Command, args []string, _ string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
	for _, game := range s.Games {
		if len(args) == 0 {
			names = append(names, cobra.CompletionWithDesc(game.Rules.Name, game.Summary))
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

// completeOption offers the keys of KEY=VALUE, and then a key's words.
func (s *Session) completeOption(_ *cobra.Command, args []string, typed string) (words []cobra.Completion, next cobra.ShellCompDirective) {
	key, _, hasKey := strings.Cut(typed, "=")
	if next = cobra.ShellCompDirectiveNoFileComp; !hasKey {
		next |= cobra.ShellCompDirectiveNoSpace
	}
	for _, game := range s.Games {
		if len(args) > 0 && args[0] != game.Rules.Name {
			continue
		}
		for _, option := range game.Rules.AllOptions() {
			info := option.Describe()
			if !hasKey {
				words = append(words, cobra.CompletionWithDesc(info.Name+"=", info.Help))
			} else if info.Name == key {
				for _, choice := range info.Choices {
					words = append(words, key+"="+choice)
				}
			}
		}
	}
	return words, next
}
