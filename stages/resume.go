package stages

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"stab/outputs"
)

// settings are values under the names of their flags.
type settings map[string]string

// changesFrom says how s differs from what a stage ran with before.
func (s settings) changesFrom(before settings) []string {
	all := maps.Clone(s)
	if all == nil {
		all = settings{}
	}
	maps.Copy(all, before)
	var changes []string
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if s[name] != before[name] {
			changes = append(changes, fmt.Sprintf("%s was %q and is now %q", name, before[name], s[name]))
		}
	}
	return changes
}

// discardStale removes the results of stages whose settings have changed, and of those that read them.
func (r *runner) discardStale(plan []stage) error {
	manifest := &r.dir.Manifest
	var changed, changes, stale []string
	for _, s := range plan {
		if record, started := manifest.Stages[s.name]; started {
			if own := s.settings.changesFrom(record.Settings); len(own) > 0 {
				changed, changes = append(changed, s.name), append(changes, own...)
			}
		}
	}
	for _, name := range Names() {
		_, started := manifest.Stages[name]
		affects := func(other string) bool { return other == name || slices.Contains(inputsOf[name], other) }
		if started && slices.ContainsFunc(changed, affects) {
			stale = append(stale, name)
		}
	}
	if len(stale) > 0 {
		slices.Sort(changes)
		why := strings.Join(slices.Compact(changes), "; ")
		if err := r.protectCostly(stale, why); err != nil {
			return err
		}
		r.say("%s: redoing %s", why, strings.Join(stale, ", "))
	}
	// The manifest forgets a stage first, so that an interruption cannot leave half of it on record.
	maps.DeleteFunc(manifest.Stages, func(name string, _ outputs.StageRecord) bool { return slices.Contains(stale, name) })
	if manifest.Inputs == nil {
		manifest.Inputs = map[string]outputs.Input{}
	}
	maps.Copy(manifest.Inputs, r.inputs)
	if err := r.dir.SaveManifest(); err != nil {
		return err
	}
	return r.clearUnrecorded()
}

// protectCostly refuses to discard timings or a model's replies without --overwrite.
func (r *runner) protectCostly(stale []string, why string) error {
	for _, name := range stale {
		costly := name == Measure || name == Synthesize && r.dir.Manifest.Stages[name].Settings["--model"] != ""
		if !costly || r.Overwrite {
			continue
		}
		done, err := r.dir.Ledger(name)
		if err != nil {
			return err
		}
		if done.Len() > 0 {
			return fmt.Errorf("%s holds results of %s that were made with other settings: %s; choose another --out, or pass --overwrite to discard them",
				r.dir.Path, name, why)
		}
	}
	return nil
}

func (r *runner) clearUnrecorded() error {
	stores := map[string]outputs.Store{Generate: r.dir.Inputs(), Measure: r.dir.ExpectedOutputs()}
	for _, name := range Names() {
		if _, started := r.dir.Manifest.Stages[name]; started {
			continue
		}
		if err := r.dir.Clear(name); err != nil {
			return err
		}
		if store, has := stores[name]; has {
			if err := store.Clear(); err != nil {
				return err
			}
		}
	}
	return nil
}
