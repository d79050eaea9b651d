package main

import (
	"encoding/json"
	"errors"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"stab/stages"
	"stab/stages/check"
)

func checkCommand() *cobra.Command {
	options := check.Options{Config: stages.DefaultConfig()}
	var asJSON, manyAnswers bool
	cmd := &cobra.Command{
		Use:   "check PROBLEM [PROGRAM...]",
		Short: "Find out which programs are wrong or too slow, and on what input",
		Long: "Test programs in Python, C++ or Java, or folders of them, on a statement file or a problem package.\n" +
			"With no program, test the package's submissions.\n" +
			"Exits with 0 if all pass or behave as their folder says, 1 if not, 2 for usage, and 3 if there is no test to judge by.",
		Example: "  stab check statement.txt fast.cpp slow.py\n  stab check my-package --search 30s",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if options.Progress = cmd.ErrOrStderr(); !cmd.Flags().Changed("out") {
				name, _, _ := strings.Cut(filepath.Base(args[0]), ".")
				options.Out = filepath.Join("runs", strings.TrimPrefix(name+"-check", "-"))
			}
			if cmd.Flags().Changed("many-answers") {
				options.ManyAnswers = &manyAnswers
			}
			report, err := check.Check(cmd.Context(), args[0], args[1:], options)
			if cmd.Context().Err() != nil {
				err = errors.New("interrupted")
			}
			if err != nil {
				return &exitError{exitUsage, err} // 1 would say that a program failed.
			}
			if asJSON {
				encoder := json.NewEncoder(cmd.OutOrStdout())
				encoder.SetIndent("", "  ")
				encoder.SetEscapeHTML(false)
				err = encoder.Encode(report)
			} else {
				cmd.PrintErrln()
				cmd.Print(report)
			}
			switch {
			case err != nil:
				return err
			case !report.Conclusive() && !report.Beaten():
				return &exitError{status: exitUnchecked}
			case !report.Behaves():
				return &exitError{status: exitFailed}
			}
			return nil
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	adoptRunFlags(flags, &options.Config, "search", "time-multiplier", "seed", "tests", "max-input-bytes", "validator", "checker", "catalog", "python", "sandbox", "cache-dir")
	flags.DurationVar(&options.TimeLimit, "time-limit", 0, "the CPU time allowed, such as 2s (default: the problem's)")
	flags.BoolVar(&manyAnswers, "many-answers", false, "whether several answers are right, so that outputs cannot be compared (default: as the problem says)")
	flags.Float64Var(&options.Tolerance, "tolerance", 0, "the absolute or relative `error` allowed in reals (default: the problem's)")
	flags.StringVar(&options.Out, "out", "", "the `folder` for the inputs that beat programs (default: runs/PROBLEM-check)")
	flags.StringVar(&options.Overrides, "overrides", "", overrideFileUsage)
	flags.BoolVar(&asJSON, "json", false, "print one JSON object")
	return cmd
}
