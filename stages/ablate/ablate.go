// Package ablate runs variants of the method on the same problems, and compares them. Each variant writes
// its own generators; one shared run then makes and times them all, against the same solutions and baselines.
package ablate

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"stab/outputs"
	"stab/stages"
	"stab/stages/inspect"
	"stab/stages/internal/engine"
)

// ablationState is one invocation of Run. Its runs go one at a time.
type ablationState struct {
	// Pipeline lends its settings, its catalog and its centroids. Its own stages never run.
	*stages.Pipeline
	variants []variant
	// spent counts the tokens used so far.
	spent int64
}

// Run does an ablation, or goes on from where the same one stopped. It writes the report and returns a summary.
func Run(ctx context.Context, config stages.Config, variants []string) (_ string, err error) {
	a, err := newAblation(config, variants)
	if err != nil {
		return "", err
	}
	if err := a.checkSetUp(ctx); err != nil {
		return "", err
	}
	// The ablation's own tables are made from those of its runs, so they are redone without a word.
	r, err := engine.Open(engine.Options{
		Job: outputs.AblateJob, Out: a.Out, Shard: a.Shard, Overwrite: true, Version: stages.Version(), Progress: io.Discard,
	})
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, r.Close()) }()
	if err := a.recordVariants(ctx, r); err != nil {
		return "", err
	}
	if err := a.runAll(ctx); err != nil {
		return "", err
	}
	if !a.IsShard() {
		if err := a.compare(ctx, r); err != nil {
			return "", err
		}
	}
	return inspect.Finish(r.Dir, a.Shard, summarize)
}

func newAblation(config stages.Config, variants []string) (*ablationState, error) {
	a := &ablationState{Pipeline: stages.New(config)}
	err := config.Check()
	if config.Search != 0 {
		err = stages.Usagef("an ablation compares tests from the statement alone; leave out --search, or use stab run")
	}
	if err == nil {
		a.variants, err = parseVariants(config, variants)
	}
	return a, err
}

// writing is a variant's run as far as its generators.
func (v variant) writing() *stages.Pipeline {
	return stages.New(v.config.UntilAtMost(outputs.StageSynthesize))
}

// sharedRun makes and times the generators of all the variants.
func (a *ablationState) sharedRun() *stages.Pipeline {
	c := a.UntilAtMost(outputs.StageMeasure)
	c.Out, c.Match, c.Synth, c.Model, c.TimeAll = outputs.SharedPath(a.Out), "none", "", "", true
	p := stages.New(c)
	p.Stages.Substitute(outputs.StageSynthesize, a.pool)
	return p
}

// borrowingRun is a variant's whole run, which takes its tests and timings from the shared one.
func (a *ablationState) borrowingRun(v variant) *stages.Pipeline {
	p := stages.New(v.config)
	p.Stages.Substitute(outputs.StageGenerate, func(context.Context) (engine.Work, error) {
		return a.borrow(outputs.StageGenerate, borrowTests, p.RepairInputs)
	})
	p.Stages.Substitute(outputs.StageMeasure, func(context.Context) (engine.Work, error) {
		return a.borrow(outputs.StageMeasure, borrowRuns, p.WarnOfLostAnswers)
	})
	return p
}

// checkSetUp names a wrong path or a missing tool before anything is written.
func (a *ablationState) checkSetUp(ctx context.Context) error {
	runs := []*stages.Pipeline{a.sharedRun()}
	for _, v := range a.variants {
		runs = append(runs, v.writing())
	}
	for _, p := range runs {
		p.Progress = io.Discard
		_, err := p.Stages.SetUp(ctx, p.Until)
		if err = errors.Join(err, p.Close()); err != nil {
			return err
		}
	}
	return nil
}

// Runs gives the pipeline of each run directory of an ablation, as it is last run. It refuses what Run would.
func Runs(config stages.Config, variants []string) ([]*stages.Pipeline, error) {
	a, err := newAblation(config, variants)
	if err != nil {
		return nil, err
	}
	if _, err := a.mayDrop(); err != nil {
		return nil, err
	}
	var runs []*stages.Pipeline
	for i, v := range a.variants {
		if dir, err := outputs.Open(v.config.Out); err == nil {
			a.variants[i].key = settingsKey(dir, outputs.StageSynthesize)
		}
		runs = append(runs, a.borrowingRun(v))
	}
	if a.Reaches(outputs.StageGenerate) {
		runs = append(runs, a.sharedRun())
	}
	return runs, nil
}

func (a *ablationState) reference() variant {
	return a.variants[max(0, slices.IndexFunc(a.variants, func(v variant) bool { return v.name == reference }))]
}

func (a *ablationState) runAll(ctx context.Context) (err error) {
	for i, v := range a.variants {
		if a.variants[i].key, err = a.runPart(ctx, "variant "+v.name, v.writing()); err != nil {
			return err
		}
	}
	if !a.Reaches(outputs.StageGenerate) {
		return nil
	}
	if _, err = a.runPart(ctx, "all variants", a.sharedRun()); err != nil {
		return err
	}
	for _, v := range a.variants {
		if _, err := a.runPart(ctx, "variant "+v.name, a.borrowingRun(v)); err != nil {
			return err
		}
	}
	return nil
}

// runPart runs one run directory, and returns a digest of the settings that its generators depend on.
func (a *ablationState) runPart(ctx context.Context, title string, p *stages.Pipeline) (key string, err error) {
	a.Say("== %s, until %s", title, p.Until)
	if p.Fitted = a.Fitted; p.TokenBudget > 0 {
		p.TokenBudget = max(1, p.TokenBudget-a.spent)
	}
	err = p.Run(ctx, func(dir *outputs.Dir) error {
		key = settingsKey(dir, outputs.StageSynthesize)
		return nil
	})
	if a.spent += p.TokensSpent(); err != nil {
		return "", fmt.Errorf("%s: %w", title, err)
	}
	return key, nil
}

// settingsKey digests the settings of a stage and of all that it reads.
func settingsKey(dir *outputs.Dir, stage string) string {
	var all []string
	for _, name := range append(stages.List().Sources(stage), stage) {
		all = append(all, fmt.Sprint(dir.Manifest.Stages[name].Settings))
	}
	return engine.Digest(all...)
}

// Estimate is stages.Estimate for each variant that asks a model.
func Estimate(ctx context.Context, config stages.Config, texts []string) (string, error) {
	a, err := newAblation(config, texts)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	for _, v := range a.variants {
		if v.config.UsesModel() {
			estimate, err := stages.Estimate(ctx, v.config)
			if err != nil {
				return "", err
			}
			fmt.Fprintf(&text, "== variant %s\n%s", v.name, estimate)
		}
	}
	if text.Len() == 0 {
		return stages.Estimate(ctx, config)
	}
	return text.String(), nil
}
