package main

import (
	"os"
	"os/signal"

	"github.com/spf13/cobra"

	"stab/stages"
	"stab/stages/spec"
	"stab/stages/statement"
)

const overrideFileUsage = "a `file` that corrects the format or constraints"

func genCommand() *cobra.Command {
	config := stages.DefaultConfig()
	cmd := &cobra.Command{
		Use:     "gen STATEMENT --out DIR",
		Short:   "Show how one statement or package is understood, and write its generators and inputs",
		Example: "  stab gen statement.txt --out tests",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			config.Progress = cmd.OutOrStdout()
			return statement.Gen(cmd.Context(), args[0], config)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&config.Out, "out", "", "the `folder` to write to")
	flags.StringVar(&config.Overrides, "overrides", "", overrideFileUsage)
	flags.BoolVar(&config.Overwrite, "overwrite", false, "replace files of the same names in --out")
	synthesisFlags(flags, &config)
	cobra.CheckErr(cmd.MarkFlagRequired("out"))
	return cmd
}

func validateCommand() *cobra.Command {
	config := stages.DefaultConfig()
	cmd := &cobra.Command{
		Use:   "validate STATEMENT INPUT",
		Short: "Check an input against a statement or a package",
		Long: "Check an input, or - for the standard input, against a statement file or a problem package.\n" +
			"Prints valid, invalid or unchecked with the reason, and exits with 0, 1 or 3.\n" +
			"A file that cannot be read gives 2.",
		Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			signal.Reset() // There is nothing to save, so Ctrl-C need not wait for the input to end.
			verdict, notes, err := validate(cmd, args[0], args[1], config)
			if err != nil {
				return &exitError{exitUsage, err} // 1 would say that the input is invalid.
			}
			for _, note := range notes {
				cmd.PrintErrln("note:", note)
			}
			if verdict.Validity == spec.Valid {
				cmd.Println(verdict.Validity)
				return nil
			}
			cmd.Printf("%s: %s\n", verdict.Validity, verdict.Reason)
			if verdict.Validity == spec.Invalid {
				return &exitError{status: exitFailed}
			}
			return &exitError{status: exitUnchecked}
		},
	}
	cmd.Flags().StringVar(&config.Overrides, "overrides", "", overrideFileUsage)
	adoptRunFlags(cmd.Flags(), &config, "validator", "sandbox", "cache-dir")
	return cmd
}

func validate(cmd *cobra.Command, path, input string, config stages.Config) (spec.Verdict, []string, error) {
	if input == "-" {
		return statement.Validate(cmd.Context(), path, cmd.InOrStdin(), config)
	}
	f, err := os.Open(input)
	if err != nil {
		return spec.Verdict{}, nil, err
	}
	defer f.Close()
	return statement.Validate(cmd.Context(), path, f, config)
}
