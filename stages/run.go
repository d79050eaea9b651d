// Package stages runs the pipeline: it orders the stages, fans problems out to workers,
// commits their rows, and resumes what was interrupted. Its subpackages are the stages.
package stages

import (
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
}

// runner is the state of one invocation.
type runner struct {
	*services
	problems *selection
	dir      *outputs.Dir
	inputs   map[string]outputs.Input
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
	r := &runner{services: &services{Config: config}, inputs: map[string]outputs.Input{}}
	defer func() { err = errors.Join(err, r.close()) }()
	plan, err := r.plan(ctx)
	if err != nil {
		return err
	}
	if r.dir, err = outputs.Create(config.Out); err != nil {
		return err
	}
	r.onClose(r.dir.Close)
	if err := r.discardStale(plan); err != nil {
		return err
	}
	for _, s := range plan {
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
	var plan []stage
	for _, name := range Names()[:slices.Index(Names(), r.Until)+1] {
		s, err := setUps[name](ctx)
		if err != nil {
			return nil, err
		}
		s.name = name
		plan = append(plan, s)
	}
	return plan, nil
}

func (r *runner) runStage(ctx context.Context, s stage) error {
	manifest := &r.dir.Manifest
	record, started := manifest.Stages[s.name]
	if record.Complete {
		r.say("%-10s already done", s.name)
		return nil
	}
	tools := map[string]string{"stab": Version()}
	maps.Copy(tools, s.tools)
	if started && !maps.Equal(record.Tools, tools) {
		r.say("warning: %s began with %v and goes on with %v", s.name, record.Tools, tools)
	}
	record.Settings, record.Tools = s.settings, tools
	manifest.Stages[s.name] = record
	if err := r.dir.SaveManifest(); err != nil {
		return err
	}
	start := time.Now()
	err := s.run(ctx)
	record = manifest.Stages[s.name] // Commits have added to it.
	record.Complete = err == nil
	record.WallSeconds += time.Since(start).Seconds()
	manifest.Stages[s.name] = record
	return errors.Join(err, r.dir.SaveManifest())
}
