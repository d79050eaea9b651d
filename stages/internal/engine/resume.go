package engine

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

// Settings are values under the names of their flags.
type Settings map[string]string

// changesFrom says how s differs from what a stage ran with before.
func (s Settings) changesFrom(before Settings) []string {
	all := Settings{}
	maps.Copy(all, s)
	maps.Copy(all, before)
	var changes []string
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if s[name] != before[name] {
			changes = append(changes, fmt.Sprintf("%s was %q and is now %q", name, before[name], s[name]))
		}
	}
	return changes
}

// Digest is a short hash for a setting that is too long to show.
func Digest(parts ...string) string {
	return outputs.Hash([]byte(strings.Join(parts, "\x00")))[:12]
}

// CostlyAfter is how much work on any stage is kept unless the user says otherwise.
const CostlyAfter = 30 * time.Minute

// ErrCostly refuses to discard costly results.
var ErrCostly = errors.New("choose another --out, or pass --overwrite")

func (s Stage) isCostly(record outputs.StageRecord) bool {
	return len(record.Parts) > 0 && (record.WallSeconds >= CostlyAfter.Seconds() || s.Costly != nil && s.Costly(record.Settings))
}

// changes says why the stage's results in a directory cannot be kept under these settings. It is empty if they can.
func (s Stage) changes(dir *outputs.Dir, settings Settings) ([]string, error) {
	var causes []string
	switch record, begun := dir.Manifest.Stages[s.Name]; {
	case s.Switch != "" && (len(settings) == 0) != (len(record.Settings) == 0):
		// Listing the settings would blame flags that did not change. A stage with no record counts as off.
		causes = []string{fmt.Sprintf("%s changed whether the stage %s is needed", s.Switch, s.Name)}
	case begun:
		causes = settings.changesFrom(record.Settings)
	}
	lost, err := dir.LostTables(s.Name)
	for _, table := range lost {
		causes = append(causes, fmt.Sprintf("the table %s has lost rows or a damaged part", table))
	}
	return causes, err
}

// Stale names the begun stages whose results the plan outdates, with those that read them, and says why.
func (p Plan) Stale(dir *outputs.Dir) (stale []string, why string, err error) {
	var causes []string
	for i, work := range p.Work {
		name := p.Stages[i].Name
		own, err := p.Stages[i].changes(dir, work.Settings)
		if err != nil {
			return nil, "", err
		}
		if work.Retry != nil && len(own) == 0 {
			if own, err = work.Retry(dir); err != nil {
				return nil, "", err
			}
		}
		if len(own) == 0 && !work.Redo {
			continue
		}
		for _, s := range p.Stages[i:] {
			if _, begun := dir.Manifest.Stages[s.Name]; begun && (s.Name == name || slices.Contains(p.Stages.Sources(s.Name), name)) {
				stale, causes = append(stale, s.Name), append(causes, own...)
			}
		}
	}
	slices.Sort(causes)
	stale = slices.DeleteFunc(p.Stages.Names(), func(name string) bool { return !slices.Contains(stale, name) })
	return stale, strings.Join(slices.Compact(causes), "; "), nil
}

// RefuseCostly fails with ErrCostly if the user must agree before the stale stages are discarded.
func (p Plan) RefuseCostly(dir *outputs.Dir, stale []string, why string) error {
	for _, name := range stale {
		if p.Stages.Named(name).isCostly(dir.Manifest.Stages[name]) {
			return fmt.Errorf("%s: that would discard the results of %s in %s; %w", why, name, dir.Path, ErrCostly)
		}
	}
	return nil
}

// adopt makes the directory that of this plan. Shards note all their settings at once, so
// that one that disagrees is refused before it does any work.
func (r *Runner) adopt(plan Plan) error {
	if err := r.discardStale(plan); err != nil || r.Shard == (outputs.Shard{}) {
		return err
	}
	r.Dir.Manifest.ShardCount = cmp.Or(r.Shard.Count, r.Dir.Manifest.ShardCount)
	for i, work := range plan.Work {
		r.Dir.Manifest.Begin(plan.Stages[i].Name, work.Settings)
	}
	return nil
}

// discardStale removes the results of outdated stages, and of those that read them.
func (r *Runner) discardStale(plan Plan) error {
	stale, why, err := plan.Stale(r.Dir)
	switch {
	case err != nil || len(stale) == 0:
	case r.Shard.Shares():
		err = fmt.Errorf("%s: all the shards of %s must agree; to redo what that affects, first run this command with --shard %s", why, r.Dir.Path, outputs.Preparation)
	case !r.Overwrite:
		err = plan.RefuseCostly(r.Dir, stale, why)
	}
	if err != nil {
		return err
	}
	if why != "" {
		r.say("%s: redoing %s", why, strings.Join(stale, ", "))
	}
	// The manifest forgets a stage first, so that an interruption cannot leave half of it on record.
	manifest := &r.Dir.Manifest
	for _, name := range stale {
		delete(manifest.Stages, name)
		for _, key := range plan.Stages.Named(name).Splits {
			delete(manifest.Inputs, key)
		}
	}
	if manifest.Inputs == nil {
		manifest.Inputs = map[string]outputs.Input{}
	}
	for _, work := range plan.Work {
		maps.Copy(manifest.Inputs, work.Data)
	}
	if r.Problems != nil {
		manifest.Problems = r.Problems.Count
	}
	if err := r.Dir.SaveManifest(); err != nil {
		return err
	}
	return r.clearUnrecorded(plan.Stages)
}

func (r *Runner) clearUnrecorded(all Stages) error {
	for _, s := range all {
		if _, begun := r.Dir.Manifest.Stages[s.Name]; begun {
			continue
		}
		if s.Clear != nil {
			if err := s.Clear(r.Dir); err != nil {
				return err
			}
		}
		if err := r.Dir.Clear(s.Name); err != nil {
			return err
		}
	}
	return nil
}
