package main

import (
	"github.com/spf13/cobra"

	"stab/stages"
	"stab/stages/dedup"
)

func dedupCommand() *cobra.Command {
	config := dedup.Config{Config: stages.DefaultConfig()}
	cmd := &cobra.Command{
		Use:   "dedup",
		Short: "Find copied and reworded statements, within a dataset or against another",
		Example: "  stab dedup --data APPS --split train --out runs/train-copies\n" +
			"  stab dedup --data APPS --split test --against-split train --out runs/leaks\n" +
			"  stab dedup --data APPS --against code_contests --against-split train --out runs/overlap",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			completeConfig(cmd, &config.Config)
			summary, err := dedup.Run(cmd.Context(), config)
			cmd.Print(summary)
			return err
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	adoptRunFlags(flags, &config.Config, "data", "split", "seed", "cache-dir")
	flags.StringVar(&config.Against, "against", "", "compare with the dataset at this `path` (default: within --data)")
	flags.StringVar(&config.AgainstSplit, "against-split", "", "that dataset's split; without --against, the `name` of another split of --data")
	flags.Float64Var(&config.Threshold, "threshold", dedup.DefaultThreshold, "the least `similarity` to report, from 0 to 1")
	flags.StringVar(&config.Out, "out", "", "the `directory` for the results (default: one in runs, named after the data)")
	return cmd
}
