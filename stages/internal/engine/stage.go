// Package engine runs stages over the problems of a dataset. It fans problems out to workers, commits
// their rows, shares them among shards, and resumes what was interrupted. It knows no stage by name.
package engine

import (
	"context"
	"slices"

	"stab/outputs"
)

// Sharing says which processes of a sharded run do a stage.
type Sharing int

const (
	// ByProblem gives each shard its own problems.
	ByProblem Sharing = iota
	// BeforeShards is work on the whole run, which one process does while the others wait.
	BeforeShards
	// AfterShards is left to the process that finishes the run.
	AfterShards
)

// Stage declares a step of a job.
type Stage struct {
	Name string
	// Reads names the earlier stages whose results it uses. What those read need not be repeated.
	Reads []string
	// Splits are the keys under which the manifest describes the data that it reads.
	Splits  []string
	Sharing Sharing
	// Switch is the flag that can turn it off, if any. It has no settings while it is off.
	Switch string
	// Costly reports whether results made with these settings may be discarded only under --overwrite. It may be nil.
	Costly func(Settings) bool
	// Clear removes the files, other than tables, that it writes. It may be nil.
	Clear func(*outputs.Dir) error
	// SetUp opens what it needs from outside. It must not touch the run directory.
	SetUp func(context.Context) (Work, error)
}

// Always is the Costly of a stage whose results are never cheap to make again.
func Always(Settings) bool { return true }

// Work is a stage that is ready to run.
type Work struct {
	// Settings are all that its results depend on, besides earlier stages.
	Settings Settings
	// Tools are the versions of the programs that it runs.
	Tools map[string]string
	// Data describes the stage's Splits.
	Data map[string]outputs.Input
	// Redo discards its earlier results, whatever their settings.
	Redo bool
	// Retry says why its earlier results, though of the same settings, are to be made again. It may be nil.
	Retry func(*outputs.Dir) ([]string, error)
	Run   func(context.Context, *Runner) error
	// Repair makes again those files of a begun stage, other than tables, that were deleted. It may be nil.
	Repair func(context.Context, *Runner) error
}

// DoneIn reports whether a shard has a share in the stage.
func (s Stage) DoneIn(shard outputs.Shard) bool {
	if shard == outputs.Preparation {
		return s.Sharing == BeforeShards
	}
	return !shard.Shares() || s.Sharing != AfterShards
}

// Stages are the steps of a job, in the order that they run.
type Stages []Stage

// Names lists them.
func (all Stages) Names() []string {
	names := make([]string, len(all))
	for i, s := range all {
		names[i] = s.Name
	}
	return names
}

// Index is -1 for a name that is not among them.
func (all Stages) Index(name string) int {
	return slices.IndexFunc(all, func(s Stage) bool { return s.Name == name })
}

// Named gives a stage that declares nothing for a name that is not among them.
func (all Stages) Named(name string) Stage {
	if i := all.Index(name); i >= 0 {
		return all[i]
	}
	return Stage{Name: name}
}

// Substitute gives a stage another set-up. What it declares stays.
func (all Stages) Substitute(name string, setUp func(context.Context) (Work, error)) {
	all[all.Index(name)].SetUp = setUp
}

// Sources names, in order, the stages whose results a stage uses, directly or not.
func (all Stages) Sources(name string) []string {
	read := all.Named(name).Reads
	for _, s := range slices.Backward(all) {
		if slices.Contains(read, s.Name) {
			read = slices.Concat(read, s.Reads)
		}
	}
	return slices.DeleteFunc(all.Names(), func(other string) bool { return !slices.Contains(read, other) })
}

// Plan is the stages of a job, of which the first are set up to run.
type Plan struct {
	Stages Stages
	// Work has an entry for each stage that is to run.
	Work []Work
}

// SetUp prepares the stages up to the last one wanted, so that whatever is missing is named before work starts.
func (all Stages) SetUp(ctx context.Context, last string) (Plan, error) {
	plan := Plan{Stages: all}
	for _, s := range all[:all.Index(last)+1] {
		work, err := s.SetUp(ctx)
		if err != nil {
			return Plan{}, err
		}
		plan.Work = append(plan.Work, work)
	}
	return plan, nil
}
