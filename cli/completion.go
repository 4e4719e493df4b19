//go:build !isotick_page

package cli

import (
	"strings"

	"github.com/spf13/cobra"
)

// completeFlags offers the values of a command's flags. Registering one fails only
// for a flag that is missing or has been registered.
func (s *Shell) completeFlags(c *cobra.Command, f *Flags) {
	for name, choices := range f.choices {
		_ = c.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
	}
	if f.hasSet {
		_ = c.RegisterFlagCompletionFunc("set", s.completeOption)
	}
}

func (s *Shell) completeGame(_ *cobra.Command, args []string, _ string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
	for _, game := range s.Games {
		if len(args) == 0 {
			names = append(names, cobra.CompletionWithDesc(game.Rules.Name, game.Summary))
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

// completeOption offers the keys of KEY=VALUE, and then a key's words.
func (s *Shell) completeOption(_ *cobra.Command, args []string, typed string) (words []cobra.Completion, next cobra.ShellCompDirective) {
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
