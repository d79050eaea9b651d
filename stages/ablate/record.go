package ablate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"stab/outputs"
	"stab/stages/internal/engine"
)

// recordVariants keeps the directory to one set of variants, since only those timed together can be compared.
func (a *ablationState) recordVariants(ctx context.Context, r *engine.Runner) error {
	leftOut, err := a.mayDrop()
	if err != nil || a.Shard.Shares() {
		return err
	}
	var rows outputs.Batch
	var listing []string
	for _, v := range a.variants {
		listing = append(listing, v.name, v.changes)
		outputs.Variants.Add(&rows, outputs.Variant{Variant: v.name, Changes: v.changes, Reference: v.name == a.reference().name})
	}
	for _, name := range leftOut {
		if err := os.RemoveAll(outputs.VariantPath(a.Out, name)); err != nil {
			return err
		}
	}
	return replaceRows(ctx, r, "variants", engine.Digest(listing...), func() (outputs.Batch, error) { return rows, nil })
}

// mayDrop names the directory's variants that are not asked for. It fails if going on would cost results, and the user has not agreed.
func (a *ablationState) mayDrop() ([]string, error) {
	present, err := outputs.VariantNames(a.Out)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, v := range a.variants {
		present = slices.DeleteFunc(present, func(name string) bool { return name == v.name })
	}
	if a.Overwrite && !a.Shard.Shares() {
		return present, nil
	}
	return nil, cmp.Or(a.checkComparable(present), a.checkBorrowed())
}

func (a *ablationState) checkComparable(leftOut []string) error {
	const remedy = "name the same --variants as before, choose another --out, or pass --overwrite"
	if len(leftOut) > 0 {
		return fmt.Errorf("%s also holds %s, which could not be compared with these variants; %s", a.Out, strings.Join(leftOut, ", "), remedy)
	}
	shared := recordsAt(outputs.SharedPath(a.Out))
	for _, v := range a.variants {
		if len(shared[outputs.StageMeasure].Parts) > 0 && shared[outputs.StageSynthesize].Settings[v.setting()] == "" {
			return fmt.Errorf("%s was timed without %s, and only variants timed together can be compared; %s", a.Out, v.name, remedy)
		}
	}
	return nil
}

// checkBorrowed spares the hours of timing anew what a variant, which holds the old timings, would then refuse.
func (a *ablationState) checkBorrowed() error {
	if !a.Reaches(outputs.StageGenerate) {
		return nil
	}
	path := outputs.SharedPath(a.Out)
	for _, v := range a.variants {
		taken := recordsAt(v.config.Out)[outputs.StageMeasure] // It is read first, since another shard may be at work.
		source, exists := recordsAt(path)[outputs.StageMeasure]
		if len(taken.Parts) > 0 && (!exists || source.Began != taken.Settings[sharedStart]) {
			return fmt.Errorf("%s no longer has the timings that %s took from it, and new ones could not be compared with those; "+
				"restore it, choose another --out, or pass --overwrite", path, v.name)
		}
	}
	return nil
}

// recordsAt is empty for a run that has not begun, and for a damaged one, which is named when its turn comes.
func recordsAt(path string) map[string]outputs.StageRecord {
	dir, err := outputs.Open(path)
	if err != nil {
		return nil
	}
	return dir.Manifest.Stages
}

// replaceRows makes the rows of a step anew, unless it has already made them from the same key.
func replaceRows(ctx context.Context, r *engine.Runner, step, key string, makeRows func() (outputs.Batch, error)) error {
	run := func(context.Context, *engine.Runner) error {
		return r.Once(step, func(rows *outputs.Batch) (err error) {
			*rows, err = makeRows()
			return err
		})
	}
	return r.Run(ctx, engine.Plan{
		Stages: engine.Stages{{Name: step, Sharing: engine.BeforeShards}},
		Work:   []engine.Work{{Settings: engine.Settings{"key": key}, Run: run}},
	})
}
