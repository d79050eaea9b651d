package main

import (
	"github.com/spf13/cobra"

	"stab/stages"
	"stab/stages/inspect"
)

func catalogCommand() *cobra.Command {
	var path string
	cmd := &cobra.Command{
		Use:   "catalog [SCENARIO...]",
		Short: "List the adversarial scenarios, or describe some in full",
		RunE: func(cmd *cobra.Command, ids []string) error {
			text, err := inspect.DescribeCatalog(path, ids)
			cmd.Print(text)
			return err
		},
	}
	cmd.Flags().StringVar(&path, "catalog", "", "a `file` of scenarios to add to the catalog")
	return cmd
}

func doctorCommand() *cobra.Command {
	config := stages.DefaultConfig()
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Show what is installed, what is missing, and how to get it",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			config.Progress = cmd.ErrOrStderr()
			for _, f := range inspect.Doctor(cmd.Context(), config) {
				state := "ok"
				switch {
				case !f.OK && f.Required:
					state, err = "MISSING", &exitError{status: exitFailed}
				case !f.OK:
					state = "optional"
				}
				cmd.Printf("%-9s %-8s %s\n", state, f.Name, f.Detail)
			}
			return err
		},
	}
	interpreterFlags(cmd.Flags(), &config)
	return cmd
}
