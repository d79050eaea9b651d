package main

import (
	"github.com/spf13/cobra"

	"stab/stages/inspect"
)

func reportCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "report DIR",
		Short: "Write one HTML page on a run or an ablation",
		Long: "Write DIR/report.html, a page that works offline, and DIR/views.sql, a DuckDB view for every table.\n" +
			"The run may be unfinished, or still going. In an ablation, each variant gets both files too.",
		Example: "  stab report runs/demo",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			path, err := inspect.Report(args[0])
			if err == nil {
				cmd.Println("The report is", path)
			}
			return err
		},
	}
}
