// Package stages runs the pipeline: it orders the stages, fans problems out to workers,
// commits their rows, and resumes what was interrupted. Its subpackages are the stages.
package stages

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"stab/outputs"
)

// The stages' names.
const (
	Load       = "load"
	Parse      = "parse"
	Saturate   = "saturate"
	Centroids  = "centroids"
	Retrieve   = "retrieve"
	Synthesize = "synthesize"
	Generate   = "generate"
	Measure    = "measure"
	Score      = "score"
)

// Names lists the stages in the order that they run.
func Names() []string {
	return []string{Load, Parse, Saturate, Centroids, Retrieve, Synthesize, Generate, Measure, Score}
}

// inputsOf lists the stages whose results each stage reads, directly or not.
var inputsOf = map[string][]string{
	Parse:      {Load},
	Saturate:   {Load, Parse},
	Retrieve:   {Load, Centroids},
	Synthesize: {Load, Parse, Saturate, Centroids, Retrieve},
	Generate:   {Load, Parse, Saturate, Centroids, Retrieve, Synthesize},
	Measure:    {Load, Parse, Saturate, Centroids, Retrieve, Synthesize, Generate},
	Score:      {Load, Parse, Saturate, Centroids, Retrieve, Synthesize, Generate, Measure},
}

// stage is one step of a run, with everything that it needs from outside at hand.
type stage struct {
	name string
	// settings are all that its results depend on, besides earlier stages.
	settings settings
	// tools are the versions of the programs that it runs.
	tools map[string]string
	run   func(context.Context) error
	// mend makes again those files of a begun stage, other than tables, that have been deleted.
	mend func(context.Context) error
}

// runner is the state of one invocation.
type runner struct {
	*services
	problems *selection
	dir      *outputs.Dir
	inputs   map[string]outputs.Input
}

func newRunner(config Config) *runner {
	return &runner{services: &services{Config: config}, inputs: map[string]outputs.Input{}}
}

// Run runs the pipeline up to config.Until, or goes on from where the same run stopped.
// Problems that fail are rows of the failures table; an error means that the run could not finish.
func Run(ctx context.Context, config Config) error {
	if err := config.check(); err != nil {
		return err
	}
	return runThen(ctx, config, func(*runner) error { return nil })
}

// runThen runs the stages, and calls after while the run directory is still held.
func runThen(ctx context.Context, config Config, after func(*runner) error) (err error) {
	r := newRunner(config)
	defer func() { err = errors.Join(err, r.close()) }()
	plan, err := r.plan(ctx)
	if err != nil {
		return err
	}
	if r.dir, err = outputs.CreateShard(outputs.RunJob, config.Out, config.Shard); err != nil {
		return err
	}
	r.onClose(r.dir.Close)
	if r.Shard.Shares() {
		r.warnOfLocalLocks()
	}
	if err := r.dir.Update(func() error { return r.adopt(plan) }); err != nil {
		return err
	}
	for _, s := range plan {
		if !takesPart(r.Shard, s.name) {
			continue
		}
		if err := r.runStage(ctx, s); err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
	}
	return after(r)
}

// plan sets up every stage that is wanted, so that whatever is missing is named before work starts.
func (r *runner) plan(ctx context.Context) ([]stage, error) {
	setUps := map[string]func(context.Context) (stage, error){
		Load: r.loadStage, Parse: r.parseStage, Saturate: r.saturateStage,
		Centroids: r.centroidsStage, Retrieve: r.retrieveStage, Synthesize: r.synthesizeStage,
		Generate: r.generateStage, Measure: r.measureStage, Score: r.scoreStage,
	}
	menders := map[string]func(context.Context) error{Centroids: r.mendModel, Generate: r.mendInputs, Measure: r.warnOfLostAnswers}
	var plan []stage
	for _, name := range Names()[:slices.Index(Names(), r.Until)+1] {
		s, err := setUps[name](ctx)
		if err != nil {
			return nil, err
		}
		if s.name = name; s.mend == nil {
			s.mend = menders[name]
		}
		plan = append(plan, s)
	}
	return plan, nil
}

func (r *runner) runStage(ctx context.Context, s stage) error {
	if s.name == Centroids { // One shard fits them, and the others wait.
		return r.dir.Alone(ctx, "model", func() error { return r.advance(ctx, s, outputs.Shard{}) })
	}
	return r.advance(ctx, s, r.Shard)
}

// advance does what is left of a share of a stage, and keeps its record.
func (r *runner) advance(ctx context.Context, s stage, share outputs.Shard) error {
	if s.mend != nil && len(r.dir.Manifest.Stages[s.name].Parts) > 0 {
		if err := s.mend(ctx); err != nil {
			return err
		}
	}
	if r.dir.Manifest.Stages[s.name].DoneBy(share) {
		r.say("%-10s already done", s.name)
		return nil
	}
	tools := map[string]string{"stab": Version()}
	maps.Copy(tools, s.tools)
	if before := r.dir.Manifest.Stages[s.name].Tools; before != nil && !maps.Equal(before, tools) {
		r.say("warning: %s began with %v and goes on with %v", s.name, before, tools)
	}
	err := r.record(s, func(record *outputs.StageRecord) { record.Tools = tools })
	if err != nil {
		return err
	}
	start := time.Now()
	err = s.run(ctx)
	recordErr := r.record(s, func(record *outputs.StageRecord) {
		record.WallSeconds += time.Since(start).Seconds()
		if err == nil {
			record.Finish(share)
		}
	})
	return cmp.Or(err, recordErr)
}

func (r *runner) record(s stage, change func(*outputs.StageRecord)) error {
	return r.dir.Update(func() error {
		r.dir.Manifest.Begin(s.name, s.settings)
		record := r.dir.Manifest.Stages[s.name]
		change(&record)
		r.dir.Manifest.Stages[s.name] = record
		return nil
	})
}
