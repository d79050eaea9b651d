// Package inspect tells what a run directory holds, what the catalog has and what is installed. It runs no stage.
package inspect

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"stab/outputs"
	"stab/stages"
	"stab/stages/internal/engine"
	"stab/stages/internal/summary"
)

// pipeline declares the stages of a run.
var pipeline = stages.List()

// snapshot is how far one directory has come.
type snapshot struct {
	*outputs.Dir
	writers []outputs.Shard
	// started are the shards that have ever opened it.
	started []outputs.Shard
}

func takeSnapshot(path string) (s snapshot, err error) {
	// Writers come first: a process that ends in between must not look stopped with its work undone.
	writers, writersErr := (&outputs.Dir{Path: path}).Writers()
	if s.Dir, err = outputs.Open(path); err != nil {
		return s, err
	}
	s.writers = writers
	s.started, err = s.Shards()
	return s, errors.Join(writersErr, err)
}

// Status describes the progress of a directory by stage and shard. It only reads, so it is safe while stab writes there.
func Status(path string) (string, error) {
	top, err := takeSnapshot(path)
	if err != nil {
		return "", err
	}
	runs, describe := []snapshot{top}, top.stageTable
	if top.Manifest.Job == outputs.AblateJob {
		if runs, err = innerSnapshots(path); err != nil {
			return "", err
		}
		describe = func() (string, error) { return runTable(runs) }
	}
	progress, err := describe()
	if err != nil {
		return "", err
	}
	shards, err := shardTable(top, runs)
	if err != nil {
		return "", err
	}
	var b strings.Builder
	fmt.Fprintf(&b, "%s (stab %s): %s\n", path, top.Manifest.Job, verdict(top, runs))
	for _, text := range []string{progress, shards} {
		if text != "" {
			b.WriteString("\n" + summary.Align(text, 2))
		}
	}
	if _, err := os.Stat(filepath.Join(path, outputs.LogsDir)); err == nil {
		fmt.Fprintf(&b, "\nThe logs of Slurm's jobs are in %s\n", filepath.Join(path, outputs.LogsDir))
	}
	return b.String(), nil
}

// innerSnapshots covers the run directories of an ablation.
func innerSnapshots(path string) ([]snapshot, error) {
	names, err := outputs.VariantNames(path)
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, name := range names {
		paths = append(paths, outputs.VariantPath(path, name))
	}
	var runs []snapshot
	for _, inner := range append(paths, outputs.SharedPath(path)) {
		s, err := takeSnapshot(inner)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return nil, err
		}
		runs = append(runs, s)
	}
	return runs, nil
}

// stages lists those on record, in the order of the pipeline if they are of it.
func (s snapshot) stages() []string {
	names := slices.Sorted(maps.Keys(s.Manifest.Stages))
	slices.SortStableFunc(names, func(a, b string) int { return pipeline.Index(a) - pipeline.Index(b) })
	return names
}

// next is the first stage on record in which the shard has work left, if any.
func (s snapshot) next(shard outputs.Shard) string {
	for _, name := range s.stages() {
		if pipeline.Named(name).DoneIn(shard) && !s.Manifest.Stages[name].DoneBy(shard) {
			return name
		}
	}
	return ""
}

func (s snapshot) isOff(stage string) bool {
	return pipeline.Named(stage).Switch != "" && len(s.Manifest.Stages[stage].Settings) == 0
}

// state is one word for a stage.
func (s snapshot) state(stage string) (string, error) {
	lost, err := s.LostTables(stage)
	record := s.Manifest.Stages[stage]
	switch {
	case len(lost) > 0 && len(s.writers) == 0:
		return "damaged", err
	case record.Complete && s.isOff(stage):
		return "off", err
	case record.Complete:
		return "complete", err
	case slices.ContainsFunc(s.writers, func(w outputs.Shard) bool { return s.next(w) == stage }):
		return "running", err
	case record.Tools == nil:
		return "waiting", err
	}
	return "unfinished", err
}

func verdict(top snapshot, runs []snapshot) string {
	switch {
	case len(top.writers) > 0 && top.writers[0].Shares():
		return fmt.Sprintf("running, in %d of %d shards", len(top.writers), top.writers[0].Count)
	case len(top.writers) > 0:
		return "running"
	case len(runs) == 0 || len(runs[0].Manifest.Stages) == 0:
		return "not started"
	}
	unfinished := func(s snapshot) bool {
		return slices.ContainsFunc(s.stages(), func(stage string) bool {
			state, err := s.state(stage)
			return err != nil || state != "complete" && state != "off"
		})
	}
	last := runs[0].stages()[len(runs[0].stages())-1]
	switch {
	case slices.ContainsFunc(runs, unfinished) || top.lacksLastStep():
		return "not finished, and no process is working on it"
	case last != outputs.StageScore && slices.Contains(pipeline.Names(), last) && slices.Contains([]outputs.Job{outputs.RunJob, outputs.AblateJob}, top.Manifest.Job):
		return "done as far as " + last
	}
	return "finished"
}

// lacksLastStep reports whether a job was stopped after its stages, and before it summed them up.
func (s snapshot) lacksLastStep() bool {
	if s.Manifest.Job == outputs.GradeJob {
		_, err := os.Stat(filepath.Join(s.Path, outputs.ResultsFile))
		return err != nil
	}
	return s.Manifest.Job == outputs.AblateJob && !s.Manifest.Stages[outputs.StageCompare].Complete
}

// count says how many problems a stage has committed. A complete stage has skipped the rest.
func (s snapshot) count(stage string) (string, error) {
	ledger, err := s.Ledger(stage)
	if errors.Is(err, fs.ErrNotExist) {
		err = nil // The stage's state tells of it.
	}
	done := ledger.Len()
	if ledger.Has("") {
		done--
	}
	switch total := s.Manifest.Problems; {
	case pipeline.Named(stage).Sharing == engine.BeforeShards, s.isOff(stage):
		return "-", err
	case total == 0:
		return fmt.Sprint(done), err
	case s.Manifest.Stages[stage].Complete:
		return fmt.Sprintf("%d/%d", total, total), err
	default:
		return fmt.Sprintf("%d/%d", done, total), err
	}
}

func (s snapshot) stageTable() (string, error) {
	if len(s.Manifest.Stages) == 0 {
		return "", nil
	}
	failed := map[string]int{}
	err := outputs.Failures.Each(s.Dir, func(f outputs.Failure) { failed[f.Stage]++ })
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	text := "stage\tstate\tproblems\tfailed\n"
	for _, stage := range s.stages() {
		state, stateErr := s.state(stage)
		count, countErr := s.count(stage)
		if err := errors.Join(stateErr, countErr); err != nil {
			return "", err
		}
		text += fmt.Sprintf("%s\t%s\t%s\t%d\n", stage, state, count, failed[stage])
	}
	return text, nil
}

// runTable has a run directory a row, and a stage a column.
func runTable(runs []snapshot) (string, error) {
	if len(runs) == 0 {
		return "", nil
	}
	text := "\t" + strings.Join(pipeline.Names(), "\t") + "\n"
	for _, run := range runs {
		text += filepath.Base(run.Path)
		for _, stage := range pipeline.Names() {
			cell, err := run.state(stage)
			switch cell {
			case "waiting":
				cell = "-"
			case "running", "unfinished":
				cell, err = run.count(stage)
			}
			if err != nil {
				return "", err
			}
			text += "\t" + cell
		}
		text += "\n"
	}
	return text, nil
}

// shardTable is empty once no shard has anything left to do and a plain run has taken over.
func shardTable(top snapshot, runs []snapshot) (string, error) {
	if len(runs) == 0 || runs[0].Manifest.Stages[outputs.StageScore].Complete {
		return "", nil
	}
	count := runs[0].Manifest.ShardCount
	text := ""
	counts := map[[2]string]map[outputs.Shard]int{}
	for index := range count {
		shard := outputs.Shard{Index: index, Count: count}
		run, stage := whereIs(shard, runs)
		state := "not started"
		switch {
		case slices.Contains(top.writers, shard):
			state = "running"
		case stage == "":
			state = "finished"
		case slices.Contains(top.started, shard):
			state = "stopped"
		}
		first, end := shard.Range(runs[0].Manifest.Problems)
		done := end - first
		if key := [2]string{run.Path, stage}; stage != "" {
			if counts[key] == nil {
				ledger, err := run.Ledger(stage)
				if err != nil && !errors.Is(err, fs.ErrNotExist) {
					return "", err
				}
				counts[key] = ledger.ByShard()
			}
			if done = counts[key][shard]; run.Path != top.Path {
				stage += " in " + filepath.Base(run.Path)
			}
		}
		text += fmt.Sprintf("%s\t%s\t%s\t%d/%d\n", shard, state, cmp.Or(stage, "-"), done, end-first)
	}
	if text != "" {
		text = "shard\tstate\tstage\tproblems\n" + text
	}
	return text, nil
}

// whereIs finds the stage that a shard is at, or else the earliest that it has left. That is empty if it has none.
func whereIs(shard outputs.Shard, runs []snapshot) (at snapshot, stage string) {
	at = runs[0]
	for _, run := range slices.Backward(runs) { // The shared run is last, and its stages come before those that borrow from it.
		next := run.next(shard)
		if next != "" && slices.Contains(run.writers, shard) {
			return run, next
		}
		if next != "" && (stage == "" || pipeline.Index(next) < pipeline.Index(stage)) {
			at, stage = run, next
		}
	}
	return at, stage
}
