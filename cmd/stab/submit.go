package main

import (
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"stab/outputs"
	"stab/stages"
	"stab/stages/ablate"
	"stab/stages/grade"
	"stab/stages/slurm"
	"stab/stages/solve"
)

func submitCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "submit run|ablate|grade|solve",
		Short: "Do a run, an ablation, a grading or a solving on a Slurm cluster",
		Long: "Queue a job that fits the centroids, an array of shards, and a job that scores and reports.\n" +
			"The same command later queues only what is still missing. See 'stab submit run --help' for the flags.",
		Example: "  stab submit run --data code_contests --split train --shards 64 --jobs 4 --partition cpu --time 12:00:00\n" +
			"  stab submit ablate --data code_contests --variants full,base --account lab --dry-run",
		Args:               cobra.ArbitraryArgs,
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
		RunE: func(*cobra.Command, []string) error {
			return &stages.UsageError{Message: "say what to submit: stab submit run [flags], or likewise ablate, grade or solve"}
		},
	}
	cmd.AddCommand(submitJobCommand("run"), submitJobCommand("ablate"), submitJobCommand("grade"), submitJobCommand("solve"))
	return cmd
}

// sbatchFlags go to sbatch under their own names.
var sbatchFlags = []struct{ name, usage string }{
	{"partition", "the `partition` of every job"},
	{"account", "the `account` to charge"},
	{"time", "each job's time `limit`, in Slurm's form, such as 4:00:00"},
	{"mem", "each job's `memory`, such as 8G"},
}

func submitJobCommand(job string) *cobra.Command {
	s := slurm.Submission{Config: stages.DefaultConfig()}
	s.Jobs = 1
	cmd := &cobra.Command{
		Use:   job,
		Short: fmt.Sprintf("Queue stab %s; it takes that command's flags too", job),
		Args:  cobra.NoArgs,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.IntVar(&s.Shards, "shards", 0, fmt.Sprintf("`N` tasks in the job array (default: as many as last time, or %d)", slurm.DefaultShards))
	flags.IntVar(&s.AtOnce, "at-once", 0, "at most `N` of them run together")
	for _, f := range sbatchFlags {
		flags.String(f.name, "", f.usage)
	}
	flags.StringArrayVar(&s.Options, "sbatch", nil, "a further `option` for sbatch, such as --sbatch=--exclusive; it can be repeated")
	flags.BoolVar(&s.DryRun, "dry-run", false, "print the sbatch commands, and submit nothing")

	own := pflag.NewFlagSet(job, pflag.ContinueOnError)
	own.SortFlags = false
	config, preset := submittedFlags(own, job, &s)
	own.Lookup("jobs").Usage = "`N` dedicated cores for each job"
	own.Lookup("shard").Hidden = true
	flags.AddFlagSet(own)

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		program, err := os.Executable()
		if err != nil {
			return err
		}
		s.Command = append([]string{program, job}, givenFlags(own, "out", "jobs", "overwrite")...)
		if err := applyPreset(own, *preset); err != nil {
			return err
		}
		completeConfig(cmd, config)
		s.Config = *config
		for _, f := range slices.Backward(sbatchFlags) {
			if flags.Changed(f.name) {
				s.Options = slices.Insert(s.Options, 0, "--"+f.name+"="+flags.Lookup(f.name).Value.String())
			}
		}
		text, err := slurm.Submit(cmd.Context(), s)
		cmd.Print(text)
		return err
	}
	return cmd
}

// submittedFlags declares the flags of the job itself, and returns what they set.
func submittedFlags(flags *pflag.FlagSet, job string, s *slurm.Submission) (config *stages.Config, preset *string) {
	switch job {
	case "grade":
		c := new(grade.DefaultConfig())
		c.Config = s.Config
		gradeFlags(flags, c)
		s.Single = &slurm.Single{Job: outputs.GradeJob, Result: outputs.ResultsFile, Planner: c}
		return &c.Config, new("")
	case "solve":
		c := &solve.Config{Config: s.Config}
		solveFlags(flags, c)
		adoptRunFlags(flags, &c.Config, "jobs")
		s.Single = &slurm.Single{Job: outputs.SolveJob, Result: outputs.CodesFile, Planner: c}
		return &c.Config, new("")
	case "ablate":
		flags.StringSliceVar(&s.Variants, "variants", ablate.DefaultVariants(), "the `variants` to compare")
	}
	dataFlags(flags, &s.Config)
	preset = presetFlag(flags)
	synthesisFlags(flags, &s.Config)
	judgeFlags(flags, &s.Config)
	return &s.Config, preset
}

// givenFlags writes the flags that the user set as arguments again.
func givenFlags(flags *pflag.FlagSet, except ...string) (args []string) {
	flags.VisitAll(func(f *pflag.Flag) {
		if !f.Changed || slices.Contains(except, f.Name) {
			return
		}
		value := f.Value.String()
		if _, isList := f.Value.(pflag.SliceValue); isList {
			value = value[1 : len(value)-1] // A list prints as a line of CSV in brackets, and is read without them.
		}
		args = append(args, "--"+f.Name+"="+value)
	})
	return args
}
