package slurm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"stab/outputs"
	"stab/stages"
	"stab/stages/ablate"
	"stab/stages/inspect"
	"stab/stages/internal/engine"
)

const (
	// DefaultShards is the size of the job array in a directory that has had none.
	DefaultShards = 16

	centroidsRole = "centroids"
	prepareRole   = "prepare"
	shardsRole    = "shards"
	finishRole    = "finish"
)

// Submission is a run, an ablation or a Single job to be done on Slurm. Each job gets Config.Jobs cores.
type Submission struct {
	stages.Config
	// Variants is nil for a plain run.
	Variants []string
	// Single is nil for a run or an ablation.
	Single *Single
	// Command is the program and the arguments that say the same as Config and Variants, but for --out, --jobs and --overwrite.
	Command []string

	// Shards is 0 for as many as the directory last had, or else DefaultShards.
	Shards int
	// AtOnce is the most shards that run together; 0 for no limit.
	AtOnce int
	// Options are further arguments of sbatch.
	Options []string
	DryRun  bool
}

// Single is a job of one stage, such as grading.
type Single struct {
	Job outputs.Job
	// Result is the file that the last job writes.
	Result string
	Planner
}

// Planner is the settings of a job, which can describe its work.
type Planner interface {
	Plan(context.Context) (engine.Plan, error)
}

// Submit queues the jobs that the directory still needs, and says what it did.
func Submit(ctx context.Context, s Submission) (string, error) {
	if err := s.check(); err != nil {
		return "", err
	}
	out, err := filepath.Abs(s.Out)
	if err != nil {
		return "", err
	}
	if strings.Contains(out, `\`) {
		return "", stages.Usagef("Slurm cannot write logs in %s, since the path has a backslash; choose another --out", out)
	}
	chain := Chain{
		Name: "stab-" + outputs.SafeName(filepath.Base(out)) + "-" + engine.Digest(out)[:6],
		Logs: filepath.Join(out, outputs.LogsDir), AtOnce: s.AtOnce,
		Options: append([]string{"--nodes=1", "--ntasks=1", fmt.Sprint("--cpus-per-task=", s.Jobs), "--hint=nomultithread"}, s.Options...),
	}
	if !s.DryRun {
		queued, err := chain.Queued(ctx, centroidsRole, prepareRole, shardsRole, finishRole)
		if err != nil {
			return "", err
		}
		if len(queued) > 0 {
			return "", fmt.Errorf("jobs for %s are still queued or running; wait for them, or end them with: scancel %s", s.Out, Quote(append(chain.clusters(), queued...)...))
		}
	}
	left, err := s.workLeft(ctx)
	if err != nil {
		return "", err
	}
	if most := chain.maxArraySize(ctx); left.count > most {
		return "", stages.Usagef("--shards is %d, but Slurm's MaxArraySize allows at most %d", left.count, most)
	}
	if chain.Jobs, err = s.jobs(left); err != nil {
		return "", err
	}
	switch {
	case len(chain.Jobs) == 0:
		return fmt.Sprintf("Nothing to submit: %s is finished\n", s.Out), nil
	case s.DryRun:
		return chain.String(), nil
	}
	return s.queue(ctx, chain, left.count)
}

// passwordInURL matches the start of a URL that has a user's name or password.
var passwordInURL = regexp.MustCompile(`://[^/\s]*@`)

func (s Submission) check() error {
	switch {
	case s.IsShard():
		return stages.Usagef("submit numbers the shards itself; pass --shards N instead of --shard")
	case s.Shards < 0 || s.Shards > outputs.MostShards:
		return stages.Usagef("--shards is %d; it must be from 1 to %d", s.Shards, outputs.MostShards)
	case s.AtOnce < 0:
		return stages.Usagef("--at-once is %d; it must be at least 0", s.AtOnce)
	case slices.ContainsFunc(s.Command, passwordInURL.MatchString):
		return stages.Usagef("a URL holds a password, which Slurm would store and show to other users; put it in OPENAI_BASE_URL instead")
	}
	return s.Check()
}

func (s Submission) job() outputs.Job {
	if s.Single != nil {
		return s.Single.Job
	}
	if s.Variants != nil {
		return outputs.AblateJob
	}
	return outputs.RunJob
}

// work is what a directory still needs.
type work struct {
	prepare, finish bool
	// shards marks those of the count that have something to do.
	shards map[int]bool
	count  int
}

func (w *work) addAll() {
	w.prepare, w.finish = true, true
	for i := range w.count {
		w.shards[i] = true
	}
}

// workLeft errs towards too much: a job skips what it finds done.
func (s Submission) workLeft(ctx context.Context) (*work, error) {
	runs := []*stages.Pipeline{stages.New(s.Config)}
	if s.Variants != nil {
		var err error
		if runs, err = ablate.Runs(s.Config, s.Variants); err != nil {
			return nil, err
		}
	}
	left := &work{shards: map[int]bool{}, count: s.Shards}
	if dir, err := outputs.Open(runs[0].Out); err == nil && left.count == 0 {
		left.count = dir.Manifest.ShardCount
	}
	left.count = cmp.Or(left.count, DefaultShards)
	if s.Single != nil {
		return left, left.addSingle(ctx, s)
	}
	for _, run := range runs {
		dir, err := outputs.Open(run.Out)
		switch {
		case errors.Is(err, fs.ErrNotExist), err == nil && len(dir.Manifest.Stages) == 0:
			left.addAll()
			return left, ctx.Err()
		case err != nil:
			return nil, err
		}
		if err := left.add(ctx, run, dir); errors.Is(err, engine.ErrCostly) {
			return nil, err // The first job would say the same, after its wait in the queue.
		} else if err != nil {
			s.Say("%s: %v; submitting every job", run.Out, err)
			left.addAll()
			return left, ctx.Err()
		}
	}
	left.finish = left.finish || !inspect.IsReported(s.Out)
	return left, nil
}

// addSingle sets the job up here, which names a wrong path before the wait in the queue, and fetches from the hub.
func (w *work) addSingle(ctx context.Context, s Submission) error {
	plan, err := s.Single.Plan(ctx)
	if err != nil {
		return err
	}
	dir, err := outputs.Open(s.Out)
	if errors.Is(err, fs.ErrNotExist) || err == nil && (len(dir.Manifest.Stages) == 0 || plan.Work[0].Redo) {
		w.addAll()
		return nil
	} else if err != nil {
		return err
	}
	if err := w.addPlan(plan, dir, s.Overwrite); errors.Is(err, engine.ErrCostly) {
		return err
	} else if err != nil {
		s.Say("%s: %v; submitting every job", s.Out, err)
		w.addAll()
	}
	_, err = os.Stat(filepath.Join(s.Out, s.Single.Result))
	w.finish = w.finish || err != nil
	return nil
}

// add notes what one run directory lacks. An error says why its records cannot be trusted for these settings.
func (w *work) add(ctx context.Context, run *stages.Pipeline, dir *outputs.Dir) (err error) {
	run.Progress = io.Discard
	defer func() { err = errors.Join(err, run.Close()) }()
	plan, err := run.Stages.SetUp(ctx, run.Until)
	if err != nil {
		return err
	}
	for i, work := range plan.Work {
		if _, has := work.Settings[stages.LanguagesSetting]; has { // A login node's compilers say nothing of the other nodes'.
			work.Settings[stages.LanguagesSetting] = dir.Manifest.Stages[plan.Stages[i].Name].Settings[stages.LanguagesSetting]
		}
	}
	return w.addPlan(plan, dir, run.Overwrite)
}

func (w *work) addPlan(plan engine.Plan, dir *outputs.Dir, overwrite bool) error {
	stale, why, err := plan.Stale(dir)
	if err == nil && !overwrite {
		err = plan.RefuseCostly(dir, stale, why)
	}
	if err != nil || len(stale) > 0 {
		return cmp.Or(err, errors.New(why))
	}
	for _, s := range plan.Stages[:len(plan.Work)] {
		record := dir.Manifest.Stages[s.Name]
		w.finish = w.finish || !record.Complete
		if s.Sharing == engine.BeforeShards {
			w.prepare = w.prepare || !record.Complete
			continue
		}
		for i := range w.count {
			if shard := (outputs.Shard{Index: i, Count: w.count}); s.DoneIn(shard) && !record.DoneBy(shard) {
				w.shards[i] = true
			}
		}
	}
	return nil
}

func (s Submission) jobs(left *work) ([]Job, error) {
	here, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	script := "cd " + Quote(here) + " && exec " + Quote(append(slices.Clone(s.Command), "--out="+s.Out)...)
	if s.job() != outputs.SolveJob { // That one only waits for its server.
		script += fmt.Sprint(" --jobs=", s.Jobs)
	}
	var jobs []Job
	if left.prepare {
		prepare := script + " --shard=" + outputs.Preparation.String()
		if s.Overwrite { // No later job may discard, whatever it finds on its node.
			prepare += " --overwrite"
		}
		role := centroidsRole
		if s.Single != nil {
			role = prepareRole
		}
		jobs = append(jobs, Job{Role: role, Script: prepare})
	}
	var tasks []int
	for i := range left.count {
		if left.shards[i] {
			tasks = append(tasks, i)
		}
	}
	if len(tasks) > 0 {
		jobs = append(jobs, Job{Role: shardsRole, Tasks: tasks, Script: fmt.Sprintf("%s --shard=%s/%d", script, TaskIndex, left.count)})
	}
	if left.finish {
		jobs = append(jobs, Job{Role: finishRole, Script: script})
	}
	return jobs, nil
}

func (s Submission) queue(ctx context.Context, chain Chain, count int) (string, error) {
	if err := s.checkData(ctx); err != nil {
		return "", err
	}
	dir, err := outputs.Create(s.job(), s.Out, outputs.Shard{})
	if err != nil {
		return "", err
	}
	if err := errors.Join(os.MkdirAll(chain.Logs, 0o777), dir.Close()); err != nil {
		return "", err
	}
	ids, err := chain.Submit(ctx)
	if err != nil {
		return "", err
	}
	var b strings.Builder
	for i, job := range chain.Jobs {
		fmt.Fprintf(&b, "%-10s job %s", job.Role, ids[i])
		if len(job.Tasks) > 0 {
			fmt.Fprintf(&b, ": %s of %d", Ranges(job.Tasks), count)
		}
		b.WriteString("\n")
	}
	fmt.Fprintf(&b, "\nThe logs go to %s\nFollow the work with: stab status %s\n", filepath.Join(s.Out, outputs.LogsDir), Quote(s.Out))
	return b.String(), nil
}

// checkData names a wrong path before the wait in the queue. It also fetches from the hub
// here, since compute nodes often have no network. Tools are left for those nodes to check.
func (s Submission) checkData(ctx context.Context) (err error) {
	if s.Single != nil { // Its plan has done both.
		return nil
	}
	p := stages.New(s.Config)
	defer func() { err = errors.Join(err, p.Close()) }()
	needsTools := func(stage engine.Stage) bool { return len(stage.Splits) == 0 && stage.Name != outputs.StageParse }
	for _, stage := range slices.DeleteFunc(p.Stages[:p.Stages.Index(s.Until)+1], needsTools) {
		if _, err := stage.SetUp(ctx); err != nil {
			return err
		}
	}
	return nil
}
