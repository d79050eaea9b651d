package main

import (
	"github.com/spf13/cobra"

	"stab/stages/export"
)

func exportCommand() *cobra.Command {
	var config export.Config
	cmd := &cobra.Command{
		Use:     "export DIR --format codecontests|package|files|source --to PATH",
		Short:   "Write a run's valid tests with their expected outputs",
		Example: "  stab export runs/demo --format files --to demo-tests",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			config.Dir, config.Notes = args[0], cmd.ErrOrStderr()
			tests, problems, err := export.Run(cmd.Context(), config)
			if err == nil {
				cmd.Printf("Wrote %d tests of %d problems to %s\n", tests, problems, config.To)
			}
			return err
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&config.Format, "format", "", "the `layout`: codecontests, package, files, or source for the dataset's own schema")
	flags.StringVar(&config.To, "to", "", "the `path` to write, which must be new or an empty folder")
	flags.BoolVar(&config.Unchecked, "unchecked", false, "take unchecked tests as well as valid ones")
	flags.BoolVar(&config.Killing, "killing", false, "take only the tests that killed a slow program")
	flags.StringVar(&config.Checker, "checker", "", "the `path` of a checker to put in the packages, or of a folder of PROBLEM_ID.cpp or .py")
	flags.StringVar(&config.Data, "data", "", "the `path` of the run's dataset, if it has moved")
	cobra.CheckErr(cmd.MarkFlagRequired("format"))
	cobra.CheckErr(cmd.MarkFlagRequired("to"))
	return cmd
}
