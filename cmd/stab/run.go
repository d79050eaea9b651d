package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"stab/stages"
)

func runCommand() *cobra.Command {
	config := stages.DefaultConfig()
	var (
		preset string
		dryRun bool
	)
	cmd := &cobra.Command{
		Use:   "run",
		Short: "Run the pipeline on a dataset, or on the demo set",
		Long: "Run the pipeline on a dataset, or with no flags on the embedded demo set.\n" +
			"The same command goes on from where an interrupted run stopped.",
		Example: "  stab run\n  stab run --data code_contests --split valid --out runs/valid",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := applyPreset(cmd.Flags(), preset); err != nil {
				return err
			}
			if !cmd.Flags().Changed("out") {
				config.Out = defaultOut(config)
			}
			config.Progress = cmd.ErrOrStderr()
			if dryRun {
				estimate, err := stages.Estimate(cmd.Context(), config)
				cmd.Print(estimate)
				return err
			}
			summary, err := stages.RunAndReport(cmd.Context(), config)
			return conclude(cmd, summary, err)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	dataFlags(flags, &config)
	flags.StringVar(&preset, "preset", "", "`paper`: CP-SAT, the paper's matching, a model with no repairs, all solutions and all official tests")
	flags.BoolVar(&dryRun, "dry-run", false, "stop before the model is asked, and estimate its tokens")
	synthesisFlags(flags, &config)
	judgeFlags(flags, &config)
	return cmd
}

// conclude prints the summary of a job that can be resumed, or says how to resume it.
func conclude(cmd *cobra.Command, summary string, err error) error {
	switch {
	case err == nil:
		cmd.Print("\n", summary)
	case cmd.Context().Err() != nil:
		return errors.New("interrupted; the same command goes on from here")
	case errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT):
		return fmt.Errorf("%w; make room, and the same command goes on from here", err)
	}
	return err
}

func defaultOut(c stages.Config) string {
	name := "demo"
	if c.Data != "" {
		name, _, _ = strings.Cut(filepath.Base(c.Data), ".")
	}
	if name = strings.Trim(name+"-"+c.Split, "-/"); name == "" {
		name = "data"
	}
	return filepath.Join("runs", name)
}
