package main

import (
	"github.com/spf13/cobra"

	"stab/stages"
)

// completeChoices lets a shell offer the values of the flags that take one of a few words.
func completeChoices(root *cobra.Command) {
	choices := map[string][]string{
		"until":   stages.Names(),
		"preset":  {"paper"},
		"solver":  {"embedded", "cpsat"},
		"match":   {"hybrid", "paper", "keyword", "knn", "none"},
		"labels":  {"auto", "keywords", "tags"},
		"synth":   {"builtin", "llm", "hybrid"},
		"sandbox": {"on", "off"},
		"judge":   {"local", "domjudge"},
		"format":  {"codecontests", "package", "files"},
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
