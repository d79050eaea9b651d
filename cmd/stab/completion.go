package main

import (
	"github.com/spf13/cobra"

	"stab/stages"
)

// completeChoices lets a shell offer the values of the flags that take one of a few words.
func completeChoices(root *cobra.Command) {
	choices := map[string][]string{"preset": {"paper"}, "format": {"codecontests", "package", "files"}}
	for _, choice := range stages.DefaultConfig().Choices() {
		choices[choice.Flag] = choice.Allowed
	}
	for _, cmd := range root.Commands() {
		completeChoices(cmd)
		for flag, values := range choices {
			if cmd.Flags().Lookup(flag) != nil {
				// It fails only for a flag that already has a completion of its own.
				_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
			}
		}
	}
}
