package main

import (
	"github.com/spf13/cobra"

	"stab/stages"
)

func ablateCommand() *cobra.Command {
	config := stages.DefaultConfig()
	var (
		variants []string
		preset   string
		dryRun   bool
	)
	cmd := &cobra.Command{
		Use:   "ablate",
		Short: "Compare variants of the method on the same problems, solutions and baselines",
		Long: "Compare variants of the method on the same problems, solutions and baselines.\n" +
			"A variant can change a setting too: knn+top-k=3, full+model=NAME, knn+embed-model=NAME.",
		Example: "  stab ablate --data code_contests --split valid --variants keyword,knn --until retrieve --out runs/matchers\n" +
			"  stab ablate --data code_contests --split valid --variants full,no-saturator,no-injector,base",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := applyPreset(cmd.Flags(), preset); err != nil {
				return err
			}
			if !cmd.Flags().Changed("out") {
				config.Out = defaultOut(config) + "-ablation"
			}
			config.Progress = cmd.ErrOrStderr()
			if dryRun {
				estimate, err := stages.EstimateAblation(cmd.Context(), config, variants)
				cmd.Print(estimate)
				return err
			}
			summary, err := stages.Ablate(cmd.Context(), config, variants)
			return conclude(cmd, summary, err)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringSliceVar(&variants, "variants", stages.DefaultVariants(), "the `variants` to compare")
	dataFlags(flags, &config)
	flags.StringVar(&preset, "preset", "", "`paper`, as for run")
	flags.BoolVar(&dryRun, "dry-run", false, "stop before the model is asked, and estimate its tokens")
	synthesisFlags(flags, &config)
	judgeFlags(flags, &config)
	return cmd
}
