package main

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"stab/stages"
	"stab/stages/grade"
)

func gradeCommand() *cobra.Command {
	c := grade.DefaultConfig()
	cmd := &cobra.Command{
		Use:   "grade",
		Short: "Grade programs for correctness, and optionally for efficiency",
		Long: "Run the programs of a codes file, or the dataset's own solutions, on the dataset's tests, and report pass@k.\n" +
			"The same command goes on from where an interrupted one stopped.",
		Example: "  stab grade --data apps --codes all_codes.json --out runs/graded\n" +
			"  stab grade --data apps --compare apps --out runs/human\n" +
			"  stab grade --data apps --codes all_codes.json --efficiency runs/apps --out runs/efficient",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if cmd.Flags().Changed("codes") && c.Codes == "" {
				return &stages.UsageError{Message: "--codes is empty; leave it out to grade the dataset's own solutions"}
			}
			completeConfig(cmd, &c.Config)
			summary, err := grade.Run(cmd.Context(), c)
			if summary != "" {
				cmd.Print("\n", summary)
			}
			return explainStop(cmd, err)
		},
	}
	gradeFlags(cmd.Flags(), &c)
	return cmd
}

func gradeFlags(f *pflag.FlagSet, c *grade.Config) {
	f.SortFlags = false
	f.StringVar(&c.Data, "data", "", "the `path` of a dataset, or hf:OWNER/NAME (default: the demo set)")
	f.StringVar(&c.Split, "split", "", "the split's `name` (default: test, or the only one)")
	f.StringVar(&c.Codes, "codes", "", "a `file` of programs, from APPS, HumanEval, LiveCodeBench, bigcode or an OpenAI batch (default: the dataset's own solutions)")
	f.StringVar(&c.Out, "out", "", "the `directory` for the results (default: one under runs/ named after the data)")
	f.StringVar(&c.Compare, "compare", c.Compare, "the `comparer`: default, which is each dataset's own, or apps for APPS' loose rules and wrapping")
	adoptRunFlags(f, &c.Config, "checker")
	f.StringVar(&c.Efficiency, "efficiency", "", "also run correct candidates on the valid tests in this `directory` of stab run")
	f.StringVar(&c.Language, "language", c.Language, "the `language` of --codes: python, cpp or java")
	f.IntSliceVar(&c.K, "k", c.K, "report pass@k for these `numbers`, where every graded problem has that many candidates")
	f.IntVar(&c.Candidates, "candidates", 0, "take the first `N` candidates of each problem")
	f.IntVar(&c.Limit, "limit", 0, "take the first `N` problems")
	f.StringSliceVar(&c.Only, "only", nil, "take the problems with these `ids`")
	f.DurationVar(&c.TimeLimit, "time-limit", 0, "the CPU `time` for each test (default: the problem's own limit, else 4s)")
	f.IntVar(&c.MaxTimeouts, "max-timeouts", c.MaxTimeouts, "fail a candidate's other tests after `N` timeouts in a row; 0 runs them all")
	f.IntVar(&c.Jobs, "jobs", c.Jobs, "`N` problems at a time")
	adoptRunFlags(f, &c.Config, "shard")
	f.BoolVar(&c.Overwrite, "overwrite", false, "discard grades that were made with other settings")
	f.StringVar(&c.Python, "python", c.Python, "the `interpreter` for candidates; many APPS solutions need one with numpy")
	f.StringVar(&c.Sandbox, "sandbox", c.Sandbox, "confine candidates: `on`, off (files and processes are open) or none")
	f.StringVar(&c.CacheDir, "cache-dir", c.CacheDir, "the `folder` for compiled programs and downloaded data")
}
