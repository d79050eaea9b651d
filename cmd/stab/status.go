package main

import (
	"github.com/spf13/cobra"

	"stab/stages/inspect"
)

func statusCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "status DIR",
		Short: "Show how far a run or an ablation has come, by stage and shard",
		Long: "Show how far a run or an ablation has come, by stage and shard.\n" +
			"It changes nothing, and is safe while the work goes on.",
		Example: "  stab status runs/demo",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			status, err := inspect.Status(args[0])
			cmd.Print(status)
			return err
		},
	}
}
