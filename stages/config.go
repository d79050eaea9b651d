package stages

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"stab/outputs"
	"stab/stages/internal/llm"
	"stab/stages/measure"
	"stab/stages/saturate"
	"stab/stages/synthesize"
)

// Config holds the settings of a run. Start from DefaultConfig. Each field is the flag
// of the same name, which docs/commands.md describes.
type Config struct {
	// Data is empty for the demo set.
	Data, Split, Train string
	Out                string
	Until              string
	Limit              int
	Only               []string
	Seed               uint64
	Jobs               int
	Shard              outputs.Shard
	Overwrite          bool
	CacheDir           string

	Overrides     string
	Validator     string
	Solver        string
	SolverPython  string
	MaxInputBytes int64

	Catalog       string
	Match         string
	TopK          int
	Labels        string
	Centroids     string
	EmbedModel    string
	EmbedURL      string
	EmbedMaxBytes int

	Tests int
	// Synth is empty for builtin, or for llm when there is a Model.
	Synth          string
	Generators     string
	Model          string
	BaseURL        string
	Repairs        int
	Resamples      int
	LLMConcurrency int
	LLMTimeout     time.Duration
	MaxTokens      int64
	TokenBudget    int64
	// Temperature is negative for the server's own.
	Temperature float64

	Search         time.Duration
	SearchPrograms int

	// CheckerPath is --checker.
	CheckerPath          string
	Sandbox              string
	Python               string
	Judge                string
	MaxCandidates        int
	MaxOfficialTests     int
	InvalidOfficialTests bool
	TimeMultiplier       float64

	// Progress receives progress and warnings.
	Progress io.Writer

	// Ablation withholds parts of the method, and TimeAll times every generated test however many there are.
	// No flag sets them: an ablation does.
	Ablation synthesize.Ablation
	TimeAll  bool
}

// DefaultConfig runs the demo set, offline and quietly.
func DefaultConfig() Config {
	judging := measure.DefaultOptions()
	c := Config{
		Out: filepath.Join("runs", "demo"), Until: outputs.StageScore, Jobs: runtime.GOMAXPROCS(0),
		Solver: "embedded", SolverPython: "python3", MaxInputBytes: saturate.DefaultMaxInputBytes,
		Match: "hybrid", TopK: 2, Labels: "auto",
		Tests:   synthesize.DefaultTests,
		Repairs: synthesize.DefaultRepairs, LLMConcurrency: llm.DefaultConcurrency, LLMTimeout: llm.DefaultTimeout, Temperature: -1,
		SearchPrograms: 8,
		Sandbox:        "on", Python: "python3", Judge: "local", TimeMultiplier: 1,
		MaxCandidates: judging.MaxCandidates, MaxOfficialTests: judging.MaxOfficialTests,
		Progress: io.Discard,
	}
	if cache, err := os.UserCacheDir(); err == nil { // Without one, nothing is cached between runs.
		c.CacheDir = filepath.Join(cache, "stab")
	}
	return c
}

// UsageError is a setting that can never work, as opposed to a run that went wrong.
type UsageError struct {
	Message string
}

func (e *UsageError) Error() string { return e.Message }

// Usagef formats a UsageError.
func Usagef(format string, args ...any) error {
	return &UsageError{Message: fmt.Sprintf(format, args...)}
}

// synth resolves the default synthesizer.
func (c Config) synth() string {
	switch {
	case c.Synth != "":
		return c.Synth
	case c.Model != "":
		return "llm"
	}
	return "builtin"
}

// UsesModel reports whether a chat model writes generators.
func (c Config) UsesModel() bool { return c.synth() != "builtin" }

// cachePath is empty when there is no cache.
func (c Config) cachePath(name string) string {
	if c.CacheDir == "" {
		return ""
	}
	return filepath.Join(c.CacheDir, name)
}

// Say tells the user something. A failure to do so is no reason to stop.
func (c Config) Say(format string, args ...any) { _, _ = fmt.Fprintf(c.Progress, format+"\n", args...) }

// IsShard reports whether the process does only a share of the run, and leaves it to a plain one to finish.
func (c Config) IsShard() bool { return c.Shard != outputs.Shard{} }

// Reaches reports whether Until is that stage or a later one.
func (c Config) Reaches(stage string) bool { return List().Index(c.Until) >= List().Index(stage) }

// UntilAtMost returns the settings of a run that goes no further than that stage.
func (c Config) UntilAtMost(stage string) Config {
	if c.Reaches(stage) {
		c.Until = stage
	}
	return c
}

// Choice is a flag that takes one of a few words.
type Choice struct {
	Flag, Value string
	Allowed     []string
}

// Choices lists them.
func (c Config) Choices() []Choice {
	return []Choice{
		{"until", c.Until, List().Names()},
		{"solver", c.Solver, []string{"embedded", "cpsat"}},
		{"match", c.Match, []string{"hybrid", "paper", "keyword", "knn", "none"}},
		{"labels", c.Labels, []string{"auto", "keywords", "tags"}},
		{"synth", c.synth(), []string{"builtin", "llm", "hybrid"}},
		{"sandbox", c.Sandbox, []string{"on", "off", "none"}},
		{"judge", c.Judge, []string{"local", "domjudge"}},
	}
}

// CheckChoices returns a *UsageError for a setting that is none of its choices.
func (c Config) CheckChoices() error {
	for _, choice := range c.Choices() {
		if !slices.Contains(choice.Allowed, choice.Value) {
			return Usagef("--%s is %q; it must be one of %s", choice.Flag, choice.Value, strings.Join(choice.Allowed, ", "))
		}
	}
	return nil
}

// Check returns a *UsageError for settings that can never work.
func (c Config) Check() error {
	if err := cmp.Or(c.CheckChoices(), c.checkNumbers()); err != nil {
		return err
	}
	switch {
	case c.Out == "":
		return Usagef("--out must name a folder")
	case c.Generators != "" && (c.Synth != "" || c.Model != ""):
		return Usagef("--generators takes the synthesizer's place; leave out --synth and --model")
	case c.UsesModel() && c.Model == "":
		return Usagef("--synth %s needs --model", c.Synth)
	case c.EmbedURL != "" && c.EmbedModel == "":
		return Usagef("--embed-url needs --embed-model")
	}
	return nil
}

func (c Config) checkNumbers() error {
	const mostTests = 99 // Test ids have two digits, so that they sort.
	for _, n := range []struct {
		flag         string
		value, least int64
	}{
		{"jobs", int64(c.Jobs), 1}, {"tests", int64(c.Tests), 1}, {"top-k", int64(c.TopK), 1},
		{"llm-concurrency", int64(c.LLMConcurrency), 1}, {"max-input-bytes", c.MaxInputBytes, 1}, {"search-programs", int64(c.SearchPrograms), 1},
		{"limit", int64(c.Limit), 0}, {"repairs", int64(c.Repairs), 0}, {"resamples", int64(c.Resamples), 0}, {"max-tokens", c.MaxTokens, 0},
		{"token-budget", c.TokenBudget, 0}, {"max-candidates", int64(c.MaxCandidates), 0},
		{"max-official-tests", int64(c.MaxOfficialTests), 0}, {"embed-max-bytes", int64(c.EmbedMaxBytes), 0},
	} {
		if n.value < n.least {
			return Usagef("--%s is %d; it must be at least %d", n.flag, n.value, n.least)
		}
	}
	switch {
	case c.Tests > mostTests:
		return Usagef("--tests is %d; it must be at most %d", c.Tests, mostTests)
	case !(c.TimeMultiplier > 0) || math.IsInf(c.TimeMultiplier, 0):
		return Usagef("--time-multiplier is %v; it must be a positive number", c.TimeMultiplier)
	case c.Search < 0:
		return Usagef("--search is %v; it must not be negative", c.Search)
	case c.LLMTimeout <= 0:
		return Usagef("--llm-timeout is %v; it must be positive", c.LLMTimeout)
	}
	return nil
}
