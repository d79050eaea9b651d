package stages

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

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

// staleness says why the stage's results in a directory cannot be kept. It is empty if they can, or if there are none.
func (s stage) staleness(dir *outputs.Dir) ([]string, error) {
	record, started := dir.Manifest.Stages[s.name]
	if !started {
		return nil, nil
	}
	causes := s.settings.changesFrom(record.Settings)
	if s.name == Centroids && (len(s.settings) == 0) != (len(record.Settings) == 0) {
		causes = []string{"--match changed whether centroids are needed"} // Listing their settings would blame flags that did not change.
	}
	lost, err := dir.LostTables(s.name)
	for _, table := range lost {
		causes = append(causes, fmt.Sprintf("the table %s has lost rows", table))
	}
	return causes, err
}

// outdated names the planned stages whose settings have changed or whose rows were deleted, and says why.
func outdated(dir *outputs.Dir, plan []stage) (names []string, why string, err error) {
	var causes []string
	for _, s := range plan {
		own, err := s.staleness(dir)
		if err != nil {
			return nil, "", err
		}
		if len(own) > 0 {
			names, causes = append(names, s.name), append(causes, own...)
		}
	}
	slices.Sort(causes)
	return names, strings.Join(slices.Compact(causes), "; "), nil
}

// adopt makes the directory that of this plan. Shards note all their settings at once, so
// that one that disagrees is refused before it does any work.
func (r *runner) adopt(plan []stage) error {
	if err := r.discardStale(plan); err != nil || !r.IsShard() {
		return err
	}
	r.dir.Manifest.ShardCount = cmp.Or(r.Shard.Count, r.dir.Manifest.ShardCount)
	for _, s := range plan {
		r.dir.Manifest.Begin(s.name, s.settings)
	}
	return nil
}

// discardStale removes the results of outdated stages, and of those that read them.
func (r *runner) discardStale(plan []stage) error {
	changed, why, err := outdated(r.dir, plan)
	if err != nil {
		return err
	}
	if len(changed) > 0 && r.Shard.Shares() {
		return fmt.Errorf("%s: all the shards of %s must agree; to redo what that affects, first run this command with --shard %s", why, r.dir.Path, outputs.Preparation)
	}
	stale, err := r.mayDiscard(r.dir, changed, why)
	if err != nil {
		return err
	}
	manifest := &r.dir.Manifest
	if len(stale) > 0 {
		r.say("%s: redoing %s", why, strings.Join(stale, ", "))
	}
	// The manifest forgets a stage first, so that an interruption cannot leave half of it on record.
	maps.DeleteFunc(manifest.Stages, func(name string, _ outputs.StageRecord) bool { return slices.Contains(stale, name) })
	if manifest.Inputs == nil {
		manifest.Inputs = map[string]outputs.Input{}
	}
	if slices.Contains(stale, Centroids) {
		delete(manifest.Inputs, "train")
	}
	maps.Copy(manifest.Inputs, r.inputs)
	manifest.Problems = r.problems.count
	if err := r.dir.SaveManifest(); err != nil {
		return err
	}
	return r.clearUnrecorded()
}

// costlyAfter is how much work on any stage is kept unless the user says otherwise.
const costlyAfter = 30 * time.Minute

// isCostly reports whether a stage holds timings, a model's replies or the results of long work.
func isCostly(name string, record outputs.StageRecord) bool {
	fromModel := name == Synthesize && record.Settings["--model"] != ""
	return len(record.Parts) > 0 && (name == Measure || fromModel || record.WallSeconds >= costlyAfter.Seconds())
}

// errCostly refuses to discard costly results.
var errCostly = errors.New("choose another --out, or pass --overwrite")

// mayDiscard names the begun stages that have changed or that read those. It fails with errCostly if the user must agree first.
func (c Config) mayDiscard(dir *outputs.Dir, changed []string, why string) (stale []string, err error) {
	for _, name := range Names() {
		record, started := dir.Manifest.Stages[name]
		affects := func(other string) bool { return other == name || slices.Contains(inputsOf[name], other) }
		if !started || !slices.ContainsFunc(changed, affects) {
			continue
		}
		if isCostly(name, record) && !c.Overwrite {
			return nil, fmt.Errorf("%s: that would discard the results of %s in %s; %w", why, name, dir.Path, errCostly)
		}
		stale = append(stale, name)
	}
	return stale, nil
}

// checkWhole keeps a command that only reads a run from taking deleted rows for absent ones.
func checkWhole(dir *outputs.Dir) error {
	for _, name := range slices.Sorted(maps.Keys(dir.Manifest.Stages)) {
		lost, err := dir.LostTables(name)
		if err != nil {
			return err
		}
		if len(lost) > 0 {
			return fmt.Errorf("the table %s of %s has lost rows; the command that made it will make them again", lost[0], dir.Path)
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
