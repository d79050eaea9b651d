package stages

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"stab/outputs"
	"stab/stages/centroids"
)

// common is what the runs of one ablation hand on to each other. They run one at a time.
type common struct {
	// models holds the fitted centroids under their settings.
	models map[string]*centroids.Model
	// spent counts the tokens used so far.
	spent int64
}

// model fits centroids only once for all the variants that agree on them. c may be nil.
func (c *common) model(ctx context.Context, source modelSource) (_ *centroids.Model, err error) {
	if c == nil {
		return source.get(ctx)
	}
	key := fmt.Sprint(source.settings)
	if c.models[key] == nil {
		c.models[key], err = source.get(ctx)
	}
	return c.models[key], err
}

// ablation is the state of one invocation of Ablate.
type ablation struct {
	*services
	variants []variant
	common   common
}

// Ablate runs variants of the method on the same problems, compares them, writes the report and returns
// a summary. Each variant writes its own generators; one shared run then makes and times them all,
// against the same solutions and baselines.
func Ablate(ctx context.Context, config Config, variants []string) (summary string, err error) {
	a, err := newAblation(config, variants)
	if err != nil {
		return "", err
	}
	if err := a.checkSetUp(ctx); err != nil {
		return "", err
	}
	dir, err := outputs.CreateShard(outputs.AblateJob, config.Out, config.Shard)
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, dir.Close()) }()
	if err := a.recordVariants(dir); err != nil {
		return "", err
	}
	if err := a.runAll(ctx); err != nil {
		return "", err
	}
	if !a.IsShard() {
		if err := a.compare(dir); err != nil {
			return "", err
		}
	}
	return a.finish(dir, ablationSummary)
}

func newAblation(config Config, variants []string) (*ablation, error) {
	a := &ablation{services: &services{Config: config}, common: common{models: map[string]*centroids.Model{}}}
	err := config.check()
	if err == nil {
		a.variants, err = parseVariants(config, variants)
	}
	return a, err
}

func (c Config) reaches(stage string) bool {
	return slices.Index(Names(), c.Until) >= slices.Index(Names(), stage)
}

func (c Config) untilAtMost(stage string) Config {
	if c.reaches(stage) {
		c.Until = stage
	}
	return c
}

// checkSetUp names a wrong path or a missing tool before anything is written.
func (a *ablation) checkSetUp(ctx context.Context) error {
	configs := []Config{a.sharedConfig()}
	for _, v := range a.variants {
		configs = append(configs, v.config.untilAtMost(Synthesize))
	}
	for _, config := range configs {
		config.Progress = io.Discard
		r := newRunner(config)
		_, err := r.plan(ctx)
		if err = errors.Join(err, r.close()); err != nil {
			return err
		}
	}
	return nil
}

// ablationRuns gives the settings of each run directory of an ablation, as it is last run. It refuses what Ablate would.
func ablationRuns(config Config, variants []string) ([]Config, error) {
	a, err := newAblation(config, variants)
	if err != nil {
		return nil, err
	}
	if _, err := a.mayDrop(); err != nil {
		return nil, err
	}
	var configs []Config
	for i, v := range a.variants {
		if dir, err := outputs.Open(v.config.Out); err == nil {
			a.variants[i].key = settingsKey(dir, Synthesize)
		}
		configs = append(configs, a.borrowingConfig(v))
	}
	if a.reaches(Generate) {
		configs = append(configs, a.sharedConfig())
	}
	return configs, nil
}

func (a *ablation) reference() variant {
	return a.variants[max(0, slices.IndexFunc(a.variants, func(v variant) bool { return v.name == reference }))]
}

func (a *ablation) runAll(ctx context.Context) (err error) {
	for i := range a.variants {
		v := &a.variants[i]
		if v.key, err = a.runPart(ctx, "variant "+v.name, v.config.untilAtMost(Synthesize)); err != nil {
			return err
		}
	}
	if !a.reaches(Generate) {
		return nil
	}
	if _, err = a.runPart(ctx, "all variants", a.sharedConfig()); err != nil {
		return err
	}
	for _, v := range a.variants {
		if _, err := a.runPart(ctx, "variant "+v.name, a.borrowingConfig(v)); err != nil {
			return err
		}
	}
	return nil
}

func (a *ablation) borrowingConfig(v variant) Config {
	v.config.variation.shared = outputs.SharedPath(a.Out)
	return v.config
}

func (a *ablation) sharedConfig() Config {
	c := a.untilAtMost(Measure)
	c.Out, c.Match, c.Synth, c.Model, c.variation.pooled = outputs.SharedPath(a.Out), "none", "", "", a.variants
	return c
}

// runPart runs one run directory, and returns a digest of the settings that its generators depend on.
func (a *ablation) runPart(ctx context.Context, title string, config Config) (key string, err error) {
	a.say("== %s, until %s", title, config.Until)
	if config.variation.common = &a.common; config.TokenBudget > 0 {
		config.TokenBudget = max(1, config.TokenBudget-a.common.spent)
	}
	err = runThen(ctx, config, func(r *runner) error {
		key = settingsKey(r.dir, Synthesize)
		return nil
	})
	if err != nil {
		return "", fmt.Errorf("%s: %w", title, err)
	}
	return key, nil
}

// settingsKey digests the settings of a stage and of all that it reads.
func settingsKey(dir *outputs.Dir, stage string) string {
	var all []string
	for _, name := range append(slices.Clone(inputsOf[stage]), stage) {
		all = append(all, fmt.Sprint(dir.Manifest.Stages[name].Settings))
	}
	return digest(all...)
}

// EstimateAblation is Estimate for each variant that asks a model.
func EstimateAblation(ctx context.Context, config Config, texts []string) (string, error) {
	a, err := newAblation(config, texts)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	for _, v := range a.variants {
		if v.config.usesModel() {
			estimate, err := Estimate(ctx, v.config)
			if err != nil {
				return "", err
			}
			fmt.Fprintf(&text, "== variant %s\n%s", v.name, estimate)
		}
	}
	if text.Len() == 0 {
		return Estimate(ctx, config)
	}
	return text.String(), nil
}
