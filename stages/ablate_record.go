package stages

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"stab/outputs"
)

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
	if sharing := a.Shard.Shares(); sharing || !a.Overwrite {
		if err := cmp.Or(a.checkComparable(dir, present), a.checkBorrowed(dir)); err != nil || sharing {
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
	shared := recordsAt(outputs.SharedPath(dir.Path))
	for _, v := range a.variants {
		if len(shared[Measure].Parts) > 0 && shared[Synthesize].Settings[v.setting()] == "" {
			return fmt.Errorf("%s was timed without %s, and only variants timed together can be compared; %s", dir.Path, v.name, remedy)
		}
	}
	return nil
}

// checkBorrowed spares the hours of timing anew what a variant, which holds the old timings, would then refuse.
func (a *ablation) checkBorrowed(dir *outputs.Dir) error {
	if !a.reaches(Generate) {
		return nil
	}
	path := outputs.SharedPath(dir.Path)
	for _, v := range a.variants {
		taken := recordsAt(v.config.Out)[Measure] // It is read first, since another shard may be at work.
		source, exists := recordsAt(path)[Measure]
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
