package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"stab/outputs"
	"stab/stages"
	"stab/stages/inspect"
)

func runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run",
		Short: "Run the pipeline on a dataset, or on the demo set",
		Long: "Run the pipeline on a dataset, or with no flags on the embedded demo set.\n" +
			"The same command goes on from where an interrupted run stopped.",
		Example: "  stab run\n  stab run --data code_contests --split valid --out runs/valid",
	}
	wirePipeline(cmd, runAndReport, stages.Estimate)
	return cmd
}

func runAndReport(ctx context.Context, config stages.Config) (text string, err error) {
	err = stages.New(config).Run(ctx, func(dir *outputs.Dir) (err error) {
		text, err = inspect.Finish(dir, config.Shard, inspect.Summary)
		return err
	})
	return text, err
}

// pipelineJob returns what to tell the user at its end.
type pipelineJob func(context.Context, stages.Config) (string, error)

// wirePipeline gives a command the flags of the pipeline, and has it do the work or, under --dry-run, the estimate.
func wirePipeline(cmd *cobra.Command, work, estimate pipelineJob) {
	config := stages.DefaultConfig()
	flags := cmd.Flags()
	flags.SortFlags = false
	dataFlags(flags, &config)
	preset := presetFlag(flags)
	dryRun := flags.Bool("dry-run", false, "stop before the model is asked, and estimate its tokens")
	synthesisFlags(flags, &config)
	judgeFlags(flags, &config)

	cmd.Args = cobra.NoArgs
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := applyPreset(flags, *preset); err != nil {
			return err
		}
		completeConfig(cmd, &config)
		if *dryRun {
			text, err := estimate(cmd.Context(), config)
			cmd.Print(text)
			return err
		}
		summary, err := work(cmd.Context(), config)
		if err == nil {
			cmd.Print("\n", summary)
		}
		return explainStop(cmd, err)
	}
}

// outSuffixes keep the default directories of the commands apart.
var outSuffixes = map[string]string{"ablate": "-ablation", "solve": "-solve", "grade": "-grade", "dedup": "-dedup"}

// completeConfig fills in what no flag has set.
func completeConfig(cmd *cobra.Command, config *stages.Config) {
	if !cmd.Flags().Changed("out") {
		config.Out = defaultOut(*config) + outSuffixes[cmd.Name()]
	}
	config.Progress = cmd.ErrOrStderr()
}

// explainStop says how to resume a job that can be resumed.
func explainStop(cmd *cobra.Command, err error) error {
	switch {
	case err == nil:
	case cmd.Context().Err() != nil:
		return errors.New("interrupted; the same command goes on from here")
	case errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT):
		return fmt.Errorf("%w; make room, and the same command goes on from here", err)
	case errors.Is(err, syscall.EFBIG):
		return fmt.Errorf("%w; raise ulimit -f, and the same command goes on from here", err)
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
