package main

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"stab/stages"
	"stab/stages/solve"
)

func solveCommand() *cobra.Command {
	config := solve.Config{Config: stages.DefaultConfig()}
	cmd := &cobra.Command{
		Use:   "solve --model NAME",
		Short: "Ask a model for candidate programs, with APPS' prompt",
		Long: "Ask a model for candidate programs, with APPS' prompt, and write them to all_codes.json for stab grade.\n" +
			"The same command goes on from where an interrupted one stopped.",
		Example: "  stab solve --data APPS --model my-model --base-url http://localhost:8080/v1 --candidates 5 --out runs/solve",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			completeConfig(cmd, &config.Config)
			summary, err := solve.Run(cmd.Context(), config)
			cmd.Print(summary)
			return explainStop(cmd, err)
		},
	}
	solveFlags(cmd.Flags(), &config)
	cmd.Flags().BoolVar(&config.DryRun, "dry-run", false, "estimate the tokens, and ask nothing")
	return cmd
}

func solveFlags(flags *pflag.FlagSet, config *solve.Config) {
	flags.SortFlags = false
	adoptRunFlags(flags, &config.Config, "data", "split", "limit", "only")
	flags.StringVar(&config.Out, "out", "", "the `directory` for the results (default: one in runs, named after the data)")
	flags.IntVar(&config.Candidates, "candidates", 1, "`N` programs for each problem")
	adoptRunFlags(flags, &config.Config,
		"model", "base-url", "temperature", "max-tokens", "token-budget", "llm-concurrency", "llm-timeout", "seed", "cache-dir", "shard")
	flags.BoolVar(&config.Overwrite, "overwrite", false, "start again; replies that are in the cache are not asked for twice")
}

// adoptRunFlags gives a command some of run's flags, with the same meanings and defaults.
func adoptRunFlags(flags *pflag.FlagSet, config *stages.Config, names ...string) {
	all := pflag.NewFlagSet("run", pflag.ContinueOnError)
	dataFlags(all, config)
	synthesisFlags(all, config)
	judgeFlags(all, config)
	for _, name := range names {
		flags.AddFlag(all.Lookup(name))
	}
}
