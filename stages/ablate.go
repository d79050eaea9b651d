package stages

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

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

// Ablate runs variants of the method on the same problems, and compares them. Each writes its own
// generators; one shared run then makes and times them all, against the same solutions and baselines.
func Ablate(ctx context.Context, config Config, variants []string) (err error) {
	if err := config.check(); err != nil {
		return err
	}
	a := &ablation{services: &services{Config: config}, common: common{models: map[string]*centroids.Model{}}}
	if a.variants, err = parseVariants(config, variants); err != nil {
		return err
	}
	if err := a.checkSetUp(ctx); err != nil {
		return err
	}
	dir, err := outputs.CreateFor(outputs.AblateJob, config.Out)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, dir.Close()) }()
	if err := a.recordVariants(dir); err != nil {
		return err
	}
	if err := a.runAll(ctx); err != nil {
		return err
	}
	return a.compare(dir)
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
		r := &runner{services: &services{Config: config}, inputs: map[string]outputs.Input{}}
		_, err := r.plan(ctx)
		if err = errors.Join(err, r.close()); err != nil {
			return err
		}
	}
	return nil
}

// ablationRuns gives the settings of each run directory of an ablation, as it is last run.
func ablationRuns(config Config, texts []string) ([]Config, error) {
	variants, err := parseVariants(config, texts)
	if err != nil {
		return nil, err
	}
	var configs []Config
	for _, v := range variants {
		configs = append(configs, v.config)
	}
	if a := (ablation{services: &services{Config: config}, variants: variants}); a.reaches(Generate) {
		configs = append(configs, a.sharedConfig())
	}
	return configs, nil
}

// recordVariants keeps the directory to one set of variants, since only those timed together can be compared.
func (a *ablation) recordVariants(dir *outputs.Dir) error {
	present, err := outputs.VariantNames(dir.Path)
	if err != nil {
		return err
	}
	var rows outputs.Batch
	var listing []string
	for _, v := range a.variants {
		present = slices.DeleteFunc(present, func(name string) bool { return name == v.name })
		listing = append(listing, v.name, v.changes)
		outputs.Variants.Add(&rows, outputs.Variant{Variant: v.name, Changes: v.changes, Reference: v.name == a.reference().name})
	}
	if !a.Overwrite {
		if err := a.checkComparable(dir, present); err != nil {
			return err
		}
	}
	for _, name := range present {
		if err := os.RemoveAll(outputs.VariantPath(dir.Path, name)); err != nil {
			return err
		}
	}
	return replaceRows(dir, "variants", digest(listing...), func() (outputs.Batch, error) { return rows, nil })
}

func (a *ablation) checkComparable(dir *outputs.Dir, leftOut []string) error {
	const remedy = "name the same --variants as before, choose another --out, or pass --overwrite"
	if len(leftOut) > 0 {
		return fmt.Errorf("%s also holds %s, which could not be compared with these variants; %s", dir.Path, strings.Join(leftOut, ", "), remedy)
	}
	shared, err := outputs.Open(outputs.SharedPath(dir.Path))
	if err != nil || len(shared.Manifest.Stages[Measure].Parts) == 0 {
		return nil //nolint:nilerr // Nothing is timed yet, or the shared run will name the damage.
	}
	for _, v := range a.variants {
		if shared.Manifest.Stages[Synthesize].Settings[v.setting()] == "" {
			return fmt.Errorf("%s was timed without %s, and only variants timed together can be compared; %s", dir.Path, v.name, remedy)
		}
	}
	return nil
}

// replaceRows makes the rows of a step anew, unless it has already made them from the same key.
func replaceRows(dir *outputs.Dir, step, key string, work func() (outputs.Batch, error)) error {
	lost, err := dir.LostTables(step)
	if record := dir.Manifest.Stages[step]; err != nil || record.Complete && record.Settings["key"] == key && len(lost) == 0 {
		return err
	}
	start := time.Now()
	rows, err := work()
	if err != nil {
		return err
	}
	outputs.Timings.Add(&rows, outputs.Timing{Stage: step, WallMs: milliseconds(time.Since(start))})
	dir.Manifest.Stages[step] = outputs.StageRecord{Settings: settings{"key": key}, Tools: map[string]string{"stab": Version()}}
	if err := errors.Join(dir.SaveManifest(), dir.Clear(step)); err != nil {
		return err
	}
	if err := dir.Commit(step, rows); err != nil {
		return err
	}
	record := dir.Manifest.Stages[step]
	record.Complete, record.WallSeconds = true, time.Since(start).Seconds()
	dir.Manifest.Stages[step] = record
	return dir.SaveManifest()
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
	shared := &sharedRun{path: outputs.SharedPath(a.Out)}
	if _, err = a.runPart(ctx, "all variants", a.sharedConfig()); err != nil {
		return err
	}
	for _, v := range a.variants {
		v.config.variation.shared = shared
		if _, err := a.runPart(ctx, "variant "+v.name, v.config); err != nil {
			return err
		}
	}
	return nil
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
	variants, err := parseVariants(config, texts)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	for _, v := range variants {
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
