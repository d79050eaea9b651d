package grade

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"stab/dataset"
	"stab/outputs"
	"stab/stages"
	"stab/stages/inspect"
	"stab/stages/internal/checkers"
	"stab/stages/internal/engine"
	"stab/stages/internal/toolchains"
	"stab/stages/spec"
)

// The steps of stab grade. The first is resumed; the second is quick, so it is kept off the record and always done anew.
const (
	gradeStep = "grade"
	tallyStep = "tally"
)

// Config holds the settings of stab grade. Start from DefaultConfig. Each field is the flag of the
// same name. Of Config, it uses those that select problems, Out, Jobs, Shard, Overwrite, CheckerPath, CacheDir, Sandbox and Python.
type Config struct {
	stages.Config
	// Codes is empty for the dataset's own solutions.
	Codes    string
	Language string
	Compare  string
	// Candidates is 0 for all of a problem's.
	Candidates int
	K          []int
	// TimeLimit is 0 for each problem's own.
	TimeLimit   time.Duration
	MaxTimeouts int
	// Efficiency is a run directory, or empty.
	Efficiency string
}

// DefaultConfig grades the demo set's own solutions.
func DefaultConfig() Config {
	return Config{
		Config: stages.DefaultConfig(), Language: string(dataset.Python), Compare: string(Default),
		K: []int{1, 2, 5, 10, 100}, MaxTimeouts: 3,
	}
}

var gradedLanguages = []dataset.Language{dataset.Python, dataset.CPP, dataset.Java}

func (c Config) check() error {
	switch {
	case c.Compare != string(Default) && c.Compare != string(APPS):
		return stages.Usagef("--compare is %q; it must be %s or %s", c.Compare, Default, APPS)
	case !slices.Contains(gradedLanguages, dataset.Language(c.Language)):
		return stages.Usagef("--language is %q; it must be python, cpp or java", c.Language)
	case c.Codes == "" && c.Language != string(dataset.Python):
		return stages.Usagef("--language describes --codes; the dataset's own solutions name their languages")
	case c.CheckerPath != "" && c.Compare == string(APPS):
		return stages.Usagef("--compare apps has APPS' own rules, and so takes no --checker")
	case c.Candidates < 0 || c.MaxTimeouts < 0 || c.TimeLimit < 0:
		return stages.Usagef("--candidates, --max-timeouts and --time-limit must not be negative")
	case len(c.K) > 0 && slices.Min(c.K) < 1:
		return stages.Usagef("--k has %d; each must be at least 1", slices.Min(c.K))
	}
	return c.Check()
}

// grading is the state of one invocation of stab grade.
type grading struct {
	*stages.Pipeline
	runner *engine.Runner
	config Config
	grader Grader
	// codes is nil for the dataset's own solutions, and efficiency without --efficiency.
	codes      *codesFile
	efficiency *efficiencyRun
}

func planOf(work engine.Work) engine.Plan {
	steps := engine.Stages{{Name: gradeStep, Costly: engine.Always}, {Name: tallyStep, Sharing: engine.AfterShards, Clear: removeResults}}
	return engine.Plan{Stages: steps, Work: []engine.Work{work}}
}

// Plan checks the settings and the files that they name, and describes the work without doing any.
func (c Config) Plan(ctx context.Context) (engine.Plan, error) {
	if err := c.check(); err != nil {
		return engine.Plan{}, err
	}
	g := &grading{config: c, Pipeline: stages.New(c.Config)}
	work, err := g.setUp(ctx)
	return planOf(work), errors.Join(err, g.Close())
}

// Run grades programs, or goes on from where the same command stopped, and returns a summary. A codes
// file that is cut short gives both: the summary of the rows that could be read, and an error.
func Run(ctx context.Context, config Config) (text string, err error) {
	if err := config.check(); err != nil {
		return "", err
	}
	config.K = slices.Compact(slices.Sorted(slices.Values(config.K)))
	g := &grading{config: config, Pipeline: stages.New(config.Config)}
	defer func() { err = errors.Join(err, g.Close()) }()
	work, err := g.setUp(ctx)
	if err != nil {
		return "", err
	}
	if g.runner, err = g.Open(outputs.GradeJob); err != nil {
		return "", err
	}
	if err := g.runner.Run(ctx, planOf(work)); err != nil {
		return "", err
	}
	if config.IsShard() {
		return inspect.Finish(g.runner.Dir, config.Shard, nil)
	}
	if text, err = g.tally(); err == nil && g.codes != nil && g.codes.cut {
		err = fmt.Errorf("%s could not be read to its end, so the figures cover only a part of it", config.Codes)
	}
	return text, err
}

// setUp opens everything, so that whatever is missing is named before work starts.
func (g *grading) setUp(ctx context.Context) (engine.Work, error) {
	c := g.config
	work, err := g.SetUpLoad(ctx)
	if err != nil {
		return engine.Work{}, err
	}
	maps.Copy(work.Settings, engine.Settings{
		"--language": c.Language, "--compare": c.Compare, "--candidates": fmt.Sprint(c.Candidates), "--python": c.Python,
		"--time-limit": c.TimeLimit.String(), "--max-timeouts": fmt.Sprint(c.MaxTimeouts), "--sandbox": c.Sandbox,
	})
	if c.Codes != "" {
		if g.codes, err = g.readCodes(ctx); err != nil {
			return engine.Work{}, fmt.Errorf("--codes: %w", err)
		}
		work.Settings["--codes"] = g.codes.digest
	}
	if c.CheckerPath != "" {
		if work.Settings["--checker"], err = g.ReadCheckers(ctx); err != nil {
			return engine.Work{}, err
		}
	}
	if c.Efficiency != "" {
		if g.efficiency, err = openEfficiencyRun(ctx, c.Efficiency, g.Problems); err != nil {
			return engine.Work{}, fmt.Errorf("--efficiency: %w", err)
		}
		work.Settings["--efficiency"] = g.efficiency.digest
	}
	tools, err := g.openTools(ctx)
	if err != nil {
		return engine.Work{}, err
	}
	work.Tools = stages.ToolVersions(tools, gradedLanguages...)
	g.grader = Grader{Tools: tools, Comparer: Comparer(c.Compare), TimeLimit: c.TimeLimit, MaxTimeouts: c.MaxTimeouts}
	work.Run = func(ctx context.Context, r *engine.Runner) error {
		columns := dataset.PublicTests | dataset.HiddenTests | dataset.Solutions | dataset.Validators
		return r.ForEach(ctx, engine.FanOut{Stage: gradeStep, Columns: columns, RunsPrograms: true, Task: g.gradeProblem})
	}
	return work, nil
}

func (g *grading) openTools(ctx context.Context) (*toolchains.Toolchains, error) {
	tools, err := g.Toolchains(ctx)
	if err != nil {
		return nil, err
	}
	for _, tool := range tools.Tools() {
		switch {
		case tool.Missing == "":
		case string(tool.Language) == g.config.Language:
			return nil, fmt.Errorf("--language %s: %s", tool.Language, tool.Missing)
		case g.codes == nil && g.Problems.Split.MayHold(tool.Language):
			g.Say("warning: %s solutions are skipped: %s", tool.Language, tool.Missing)
		}
	}
	return tools, nil
}

func (g *grading) gradeProblem(ctx context.Context, p dataset.Problem, rows *outputs.Batch) error {
	problem := Problem{Problem: p}
	skipped := 0
	if g.codes == nil {
		problem.Candidates, skipped = g.ownSolutions(p)
	} else {
		problem.Candidates, problem.References = g.codes.byProblem[p.ID], sourcesIn(dataset.Language(g.config.Language), p.Solutions)
	}
	if most := g.config.Candidates; most > 0 {
		problem.Candidates = problem.Candidates[:min(most, len(problem.Candidates))]
	}
	err := g.readStatement(ctx, &problem)
	if err != nil {
		return err
	}
	if g.efficiency != nil {
		if problem.Efficiency, err = g.efficiency.testsFor(p); err != nil {
			return err
		}
	}
	result, err := g.grader.Grade(ctx, problem)
	if err != nil {
		return err
	}
	result.Problem.Skipped = int64(skipped)
	outputs.GradedProblems.Add(rows, result.Problem)
	outputs.Grades.Add(rows, result.Grades...)
	outputs.GradedTests.Add(rows, result.Tests...)
	return stages.Damage(p)
}

// readStatement finds how answers are judged. A statement that is refused only leaves the defaults.
func (g *grading) readStatement(ctx context.Context, p *Problem) (err error) {
	reading, _ := stages.Parse(p.Problem, nil)
	if p.Task = reading.Task; g.grader.Comparer == APPS {
		return nil
	}
	if len(p.Tests) == 0 && len(p.Faults) == 0 {
		for i, e := range reading.Examples {
			p.Tests = append(p.Tests, dataset.Test{ID: fmt.Sprintf("example-%03d", i), Kind: dataset.Public, Input: e.Input, Output: e.Output, Unanswered: e.Output == ""})
		}
	}
	if len(p.Candidates) == 0 {
		return nil
	}
	if reading.Spec.Status == spec.Confirmed {
		p.Inputs, _ = spec.NewValidator(reading.Spec) // Without one, every test counts.
	}
	var fault *checkers.Fault
	if p.Answers, fault, err = g.AnswerChecker(ctx, p.Problem, checkers.Comparer{Task: p.Task, Call: p.CallBased()}, reading.Examples); fault != nil {
		g.Say("warning: %s: %s", p.ID, fault.Reason)
	}
	return err
}

// ownSolutions also counts those that cannot run here.
func (g *grading) ownSolutions(p dataset.Problem) (candidates []Candidate, skipped int) {
	for _, s := range p.Solutions {
		if g.grader.Tools.Has(s.Language) {
			candidates = append(candidates, Candidate{Index: s.Index, Language: s.Language, Source: s.Source})
		}
	}
	return candidates, len(p.Solutions) - len(candidates)
}

func sourcesIn(language dataset.Language, solutions []dataset.Solution) (sources []string) {
	for _, s := range solutions {
		if s.Language == language {
			sources = append(sources, s.Source)
		}
	}
	return sources
}
