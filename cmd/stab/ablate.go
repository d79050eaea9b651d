package main

import (
	"context"

	"github.com/spf13/cobra"

	"stab/stages"
	"stab/stages/ablate"
)

func ablateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "ablate",
		Short: "Compare variants of the method on the same problems, solutions and baselines",
		Long: "Compare variants of the method on the same problems, solutions and baselines.\n" +
			"A variant can change a setting too: knn+top-k=3, full+model=NAME, knn+embed-model=NAME.",
		Example: "  stab ablate --data code_contests --split valid --variants keyword,knn --until retrieve --out runs/matchers\n" +
			"  stab ablate --data code_contests --split valid --variants full,no-saturator,no-injector,base",
	}
	variants := cmd.Flags().StringSlice("variants", ablate.DefaultVariants(), "the `variants` to compare")
	wirePipeline(cmd,
		func(ctx context.Context, c stages.Config) (string, error) { return ablate.Run(ctx, c, *variants) },
		func(ctx context.Context, c stages.Config) (string, error) {
			return ablate.Estimate(ctx, c, *variants)
		},
	)
	return cmd
}
