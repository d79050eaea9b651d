package main

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"stab/outputs"
	"stab/stages"
)

func dataFlags(f *pflag.FlagSet, c *stages.Config) {
	f.StringVar(&c.Data, "data", "", "a dataset `path`: a folder of splits, a Parquet or JSON Lines file, a problem package or a folder of them, or hf:OWNER/NAME (default: the demo set)")
	f.StringVar(&c.Split, "split", "", "the split's `name` (default: test, or the only one)")
	f.StringVar(&c.Out, "out", "", "the run `directory` (default: runs/demo, or one named after the data)")
	f.StringVar(&c.Until, "until", c.Until, "the last `stage`: "+strings.Join(stages.List().Names(), ", "))
	f.IntVar(&c.Limit, "limit", 0, "take the first `N` problems")
	f.StringSliceVar(&c.Only, "only", nil, "take the problems with these `ids`")
	f.IntVar(&c.Jobs, "jobs", c.Jobs, "`N` problems at a time")
	f.Var((*shardFlag)(&c.Shard), "shard", "do share `I/N` of the problems, from 0/N, beside other processes; the same command without it finishes")
	f.BoolVar(&c.Overwrite, "overwrite", false, "discard timings, model replies or long work made with other settings")
	f.StringVar(&c.Overrides, "overrides", "", "a `folder` of PROBLEM_ID.txt files that correct formats or constraints")
	f.StringVar(&c.Generators, "generators", "", "score the generators at this `path` instead of writing any")
}

// synthesisFlags are those that run and gen share.
func synthesisFlags(f *pflag.FlagSet, c *stages.Config) {
	f.Uint64Var(&c.Seed, "seed", c.Seed, "the `number` that every random choice comes from")
	f.IntVar(&c.Tests, "tests", c.Tests, "`N` generators for each problem")
	f.Var((*byteSize)(&c.MaxInputBytes), "max-input-bytes", "the largest input, in bytes or as 500KB, 64MB or 1GB")
	f.StringVar(&c.Validator, "validator", "", "the `path` of an input validator, which has the last word; for a run, also a folder of PROBLEM_ID.cpp, .py or .ctd")
	f.StringVar(&c.Solver, "solver", c.Solver, "the `engine` for coupled bounds: embedded or cpsat")

	f.StringVar(&c.Catalog, "catalog", "", "a `file` of scenarios to add to the catalog")
	f.StringVar(&c.Match, "match", c.Match, "the retrieval `method`: hybrid, paper, keyword, knn or none")
	f.IntVar(&c.TopK, "top-k", c.TopK, "take the `N` nearest scenarios")
	f.StringVar(&c.Train, "train", "", "a dataset `path` to fit centroids on (default: the train split of --data, else the catalog's text)")
	f.StringVar(&c.Labels, "labels", c.Labels, "the `source` of train labels: auto, keywords or tags")
	f.StringVar(&c.Centroids, "centroids", "", "reuse this `file`, an earlier run's centroids.model, instead of fitting")
	f.StringVar(&c.EmbedModel, "embed-model", "", "an embedding `model` on an OpenAI-compatible server (default: embedded tf-idf and SVD)")
	f.StringVar(&c.EmbedURL, "embed-url", "", "that server's `URL` (default: --base-url)")
	f.IntVar(&c.EmbedMaxBytes, "embed-max-bytes", 0, "cut statements to `N` bytes for that server (default: 8000, and less if it refuses)")

	f.StringVar(&c.Synth, "synth", "", "the `synthesizer`: builtin, llm or hybrid (default: builtin, or llm with --model)")
	f.StringVar(&c.Model, "model", "", "a chat `model` on an OpenAI-compatible server; the key is read from OPENAI_API_KEY")
	f.StringVar(&c.BaseURL, "base-url", "", "that server's `URL` (default: OPENAI_BASE_URL, else OpenAI's)")
	f.IntVar(&c.Resamples, "resamples", c.Resamples, "ask the same again at most `N` times, while too few generators run")
	f.IntVar(&c.Repairs, "repairs", c.Repairs, "send faults back to the model at most `N` times")
	f.IntVar(&c.LLMConcurrency, "llm-concurrency", c.LLMConcurrency, "at most `N` requests in flight")
	f.DurationVar(&c.LLMTimeout, "llm-timeout", c.LLMTimeout, "the time allowed for one request")
	f.Int64Var(&c.MaxTokens, "max-tokens", 0, "at most `N` tokens in a reply (default: 8192, and more for reasoning models)")
	f.Float64Var(&c.Temperature, "temperature", c.Temperature, "the sampling `temperature`; negative for the server's own")
	f.Int64Var(&c.TokenBudget, "token-budget", 0, "stop before this invocation spends more than `N` tokens")

	f.StringVar(&c.Sandbox, "sandbox", c.Sandbox, "confine generators and solutions: `on`, off (files and processes are open) or none")
	f.StringVar(&c.CacheDir, "cache-dir", c.CacheDir, "the `folder` for compiled programs, model replies and outlines of datasets")
	interpreterFlags(f, c)
}

func interpreterFlags(f *pflag.FlagSet, c *stages.Config) {
	f.StringVar(&c.Python, "python", c.Python, "the `interpreter` for solutions, such as pypy3")
	f.StringVar(&c.SolverPython, "solver-python", c.SolverPython, "the `interpreter` that has ortools, for --solver cpsat")
}

func judgeFlags(f *pflag.FlagSet, c *stages.Config) {
	f.DurationVar(&c.Search, "search", 0, "search each problem for this long, such as 30s, for inputs that slow its programs (default: off)")
	f.IntVar(&c.SearchPrograms, "search-programs", c.SearchPrograms, "let the search see at most `N` programs of a problem")
	f.StringVar(&c.CheckerPath, "checker", "", "the `path` of a program that judges outputs: ICPC, testlib or Python; for a run, also a folder of PROBLEM_ID.cpp or .py")
	f.StringVar(&c.Judge, "judge", c.Judge, "`where` solutions run: local or domjudge")
	f.IntVar(&c.MaxCandidates, "max-candidates", c.MaxCandidates, "choose each language's five solutions among `N`; 0 for all")
	f.IntVar(&c.MaxOfficialTests, "max-official-tests", c.MaxOfficialTests, "time `N` official tests; 0 for all")
	f.BoolVar(&c.InvalidOfficialTests, "invalid-official-tests", false, "also time official tests that break their statement")
	f.Float64Var(&c.TimeMultiplier, "time-multiplier", c.TimeMultiplier, "scale every time limit by this `factor`")
}

var presets = map[string]map[string]string{
	"paper": {
		"solver": "cpsat", "match": "paper", "labels": "keywords", "synth": "llm", "repairs": "0", "resamples": "9", "temperature": "1",
		"max-candidates": "0", "max-official-tests": "0", "invalid-official-tests": "true",
	},
}

func presetFlag(f *pflag.FlagSet) *string {
	return f.String("preset", "", "`paper`: CP-SAT, the paper's matching, a model with no repairs, all solutions and all official tests")
}

// applyPreset sets the preset's flags, except those that the user has set.
func applyPreset(f *pflag.FlagSet, name string) error {
	values, ok := presets[name]
	if !ok && name != "" {
		return &stages.UsageError{Message: fmt.Sprintf("--preset is %q; the only preset is paper", name)}
	}
	for flag, value := range values {
		if f.Changed(flag) || flag == "synth" && f.Changed("generators") {
			continue
		}
		if err := f.Set(flag, value); err != nil {
			return err
		}
	}
	return nil
}

// shardFlag is a flag that takes I/N.
type shardFlag outputs.Shard

func (f *shardFlag) Type() string { return "shard" }

func (f *shardFlag) String() string { return outputs.Shard(*f).String() }

func (f *shardFlag) Set(text string) error {
	shard, err := outputs.ParseShard(text)
	*f = shardFlag(shard)
	return err
}

// byteSize is a flag that takes bytes, or a number with a binary unit.
type byteSize int64

var sizeUnits = []struct {
	name  string
	shift int
}{{"GB", 30}, {"MB", 20}, {"KB", 10}, {"", 0}}

func (b *byteSize) Type() string { return "size" }

func (b *byteSize) String() string {
	for _, unit := range sizeUnits {
		if *b > 0 && *b%(1<<unit.shift) == 0 {
			return fmt.Sprint(int64(*b)>>unit.shift) + unit.name
		}
	}
	return "0"
}

func (b *byteSize) Set(text string) error {
	text = strings.Replace(strings.ToUpper(text), "IB", "B", 1)
	for _, unit := range sizeUnits {
		digits, found := strings.CutSuffix(text, unit.name)
		n, err := strconv.ParseInt(strings.TrimSpace(digits), 10, 64)
		if found && err == nil && n > 0 && n <= math.MaxInt64>>unit.shift {
			*b = byteSize(n << unit.shift)
			return nil
		}
	}
	return errors.New("expected a positive size such as 500000, 500KB or 64MB")
}
