package stages

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/grade"
	"stab/stages/internal/toolchains"
	"stab/stages/parse"
)

// The steps of stab grade. The first is resumed; the second is quick, and always done anew.
const (
	gradeStep = "grade"
	tallyStep = "tally"
)

// GradeConfig holds the settings of stab grade. Start from DefaultGradeConfig. Each field is the flag of the
// same name. Of Config, it uses those that select problems, Out, Jobs, Overwrite, CacheDir, Sandbox and Python.
type GradeConfig struct {
	Config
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

// DefaultGradeConfig grades the demo set's own solutions.
func DefaultGradeConfig() GradeConfig {
	return GradeConfig{
		Config: DefaultConfig(), Language: string(dataset.Python), Compare: string(grade.Default),
		K: []int{1, 2, 5, 10, 100}, MaxTimeouts: 3,
	}
}

var gradedLanguages = []dataset.Language{dataset.Python, dataset.CPP, dataset.Java}

func (c GradeConfig) check() error {
	switch {
	case c.Compare != string(grade.Default) && c.Compare != string(grade.APPS):
		return usagef("--compare is %q; it must be %s or %s", c.Compare, grade.Default, grade.APPS)
	case !slices.Contains(gradedLanguages, dataset.Language(c.Language)):
		return usagef("--language is %q; it must be python, cpp or java", c.Language)
	case c.Codes == "" && c.Language != string(dataset.Python):
		return usagef("--language describes --codes; the dataset's own solutions name their languages")
	case c.Candidates < 0 || c.MaxTimeouts < 0 || c.TimeLimit < 0:
		return usagef("--candidates, --max-timeouts and --time-limit must not be negative")
	case len(c.K) > 0 && slices.Min(c.K) < 1:
		return usagef("--k has %d; each must be at least 1", slices.Min(c.K))
	}
	return c.Config.check()
}

// grading is the state of one invocation of stab grade.
type grading struct {
	*runner
	config GradeConfig
	grader grade.Grader
	// codes is nil for the dataset's own solutions, and efficiency without --efficiency.
	codes      *codesFile
	efficiency *efficiencyRun
}

// Grade grades programs, or goes on from where the same command stopped, and returns a summary. A codes
// file that is cut short gives both: the summary of the rows that could be read, and an error.
func Grade(ctx context.Context, config GradeConfig) (summary string, err error) {
	if err := config.check(); err != nil {
		return "", err
	}
	config.K = slices.Compact(slices.Sorted(slices.Values(config.K)))
	g := &grading{config: config, runner: newRunner(config.Config)}
	defer func() { err = errors.Join(err, g.close()) }()
	step, err := g.setUp(ctx)
	if err != nil {
		return "", err
	}
	if g.dir, err = outputs.CreateFor(outputs.GradeJob, config.Out); err != nil {
		return "", err
	}
	g.onClose(g.dir.Close)
	if err := g.discardOutdated(step); err != nil {
		return "", err
	}
	if err := g.runStage(ctx, step); err != nil {
		return "", err
	}
	if summary, err = g.tally(); err == nil && g.codes != nil && g.codes.cut {
		err = fmt.Errorf("%s could not be read to its end, so the figures cover only a part of it", config.Codes)
	}
	return summary, err
}

// setUp opens everything, so that whatever is missing is named before work starts.
func (g *grading) setUp(ctx context.Context) (stage, error) {
	c := g.config
	load, err := g.loadStage(ctx)
	if err != nil {
		return stage{}, err
	}
	step := stage{name: gradeStep, settings: settings{
		"--language": c.Language, "--compare": c.Compare, "--candidates": fmt.Sprint(c.Candidates), "--python": c.Python,
		"--time-limit": c.TimeLimit.String(), "--max-timeouts": fmt.Sprint(c.MaxTimeouts), "--sandbox": c.Sandbox,
	}}
	maps.Copy(step.settings, load.settings)
	if c.Codes != "" {
		if g.codes, err = g.readCodes(ctx); err != nil {
			return stage{}, fmt.Errorf("--codes: %w", err)
		}
		step.settings["--codes"] = g.codes.digest
	}
	if c.Efficiency != "" {
		if g.efficiency, err = openEfficiencyRun(ctx, c.Efficiency, g.problems); err != nil {
			return stage{}, fmt.Errorf("--efficiency: %w", err)
		}
		step.settings["--efficiency"] = g.efficiency.digest
	}
	tools, err := g.openTools(ctx)
	if err != nil {
		return stage{}, err
	}
	step.tools = toolVersions(tools, gradedLanguages...)
	g.grader = grade.Grader{Tools: tools, Comparer: grade.Comparer(c.Compare), TimeLimit: c.TimeLimit, MaxTimeouts: c.MaxTimeouts}
	step.run = func(ctx context.Context) error {
		columns := dataset.PublicTests | dataset.HiddenTests | dataset.Solutions
		return g.forEach(ctx, fanOut{stage: gradeStep, columns: columns, task: g.gradeProblem})
	}
	return step, nil
}

func (g *grading) openTools(ctx context.Context) (*toolchains.Toolchains, error) {
	tools, err := g.toolchains(ctx)
	if err != nil {
		return nil, err
	}
	for _, tool := range tools.Tools() {
		switch {
		case tool.Missing == "":
		case string(tool.Language) == g.config.Language:
			return nil, fmt.Errorf("--language %s: %s", tool.Language, tool.Missing)
		case g.codes == nil && g.problems.split.MayHold(tool.Language):
			g.say("warning: %s solutions are skipped: %s", tool.Language, tool.Missing)
		}
	}
	return tools, nil
}

// discardOutdated removes the last tally and, with --overwrite, grades that were made with other settings.
func (g *grading) discardOutdated(step stage) error {
	changed, why, err := outdated(g.dir, []stage{step})
	if err != nil {
		return err
	}
	manifest := &g.dir.Manifest
	if len(changed) > 0 && len(manifest.Stages[gradeStep].Parts) > 0 && !g.Overwrite {
		return fmt.Errorf("%s: that would discard the grades in %s; choose another --out, or pass --overwrite", why, g.dir.Path)
	}
	if len(changed) > 0 {
		delete(manifest.Stages, gradeStep)
	}
	manifest.Inputs, manifest.Problems = g.inputs, g.problems.count
	if err := g.dir.SaveManifest(); err != nil {
		return err
	}
	if _, started := manifest.Stages[gradeStep]; !started {
		err = g.dir.Clear(gradeStep)
	}
	return errors.Join(err, g.clearTally())
}

func (g *grading) gradeProblem(ctx context.Context, p dataset.Problem, rows *outputs.Batch) error {
	problem := grade.Problem{Problem: p}
	skipped := 0
	if g.codes == nil {
		problem.Candidates, skipped = g.ownSolutions(p)
	} else {
		problem.Candidates, problem.References = g.codes.byProblem[p.ID], sourcesIn(dataset.Language(g.config.Language), p.Solutions)
	}
	if most := g.config.Candidates; most > 0 {
		problem.Candidates = problem.Candidates[:min(most, len(problem.Candidates))]
	}
	// A statement that is refused only leaves the tolerance and the flags at their defaults.
	if reading, err := parse.Parse(p.Statement, nil); err == nil {
		problem.Task = reading.Task
	}
	var err error
	if g.efficiency != nil {
		if problem.Efficiency, err = g.efficiency.testsFor(p); err != nil {
			return err
		}
	}
	result, err := g.grader.Grade(ctx, problem)
	// Slurm signals every process of a job, so a crash may come from being stopped.
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return err
	}
	result.Problem.Skipped = int64(skipped)
	outputs.GradedProblems.Add(rows, result.Problem)
	outputs.Grades.Add(rows, result.Grades...)
	outputs.GradedTests.Add(rows, result.Tests...)
	return damage(p)
}

// ownSolutions also counts those that cannot run here.
func (g *grading) ownSolutions(p dataset.Problem) (candidates []grade.Candidate, skipped int) {
	for _, s := range p.Solutions {
		if g.grader.Tools.Has(s.Language) {
			candidates = append(candidates, grade.Candidate{Index: s.Index, Language: s.Language, Source: s.Source})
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
