// Package slurm submits chains of jobs through Slurm's own commands.
package slurm

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Job is a batch job, or an array of them.
type Job struct {
	// Role tells the job from the others of its chain. It is a word in lower case.
	Role string
	// Tasks are the indices of an array, in order. A single job has none.
	Tasks []int
	// Script is a line for sh.
	Script string
}

// TaskIndex stands for a task's index in a Script.
const TaskIndex = `"$SLURM_ARRAY_TASK_ID"`

// Chain is jobs of which each starts when the one before it has succeeded, and is cancelled if that fails.
type Chain struct {
	// Name begins the names of the jobs.
	Name string
	// Logs is the absolute path of the folder for their output. Slurm cannot take one with a backslash.
	Logs string
	// Options are further arguments of sbatch, for every job.
	Options []string
	// AtOnce is the most tasks of an array that run together; 0 for no limit.
	AtOnce int
	Jobs   []Job
}

// JobName is what squeue calls the job with that role.
func (c Chain) JobName(role string) string { return c.Name + "-" + role }

// log is the pattern of the paths of a job's output.
func (c Chain) log(j Job) string {
	name := j.Role + "-%j.log"
	if len(j.Tasks) > 0 {
		name = j.Role + "-%A_%a.log"
	}
	return filepath.Join(strings.ReplaceAll(c.Logs, "%", "%%"), name)
}

// arguments are those of sbatch, but for the dependency.
func (c Chain) arguments(j Job) []string {
	args := []string{
		"--parsable", "--job-name=" + c.JobName(j.Role), "--output=" + c.log(j),
		"--open-mode=append", "--requeue", "--kill-on-invalid-dep=yes", "--export=ALL",
	}
	if len(j.Tasks) > 0 {
		array := "--array=" + Ranges(j.Tasks)
		if c.AtOnce > 0 {
			array += "%" + strconv.Itoa(c.AtOnce)
		}
		args = append(args, array)
	}
	return append(append(args, c.Options...), "--wrap="+j.Script)
}

const afterOK = "--dependency=afterok:"

// String gives a script for sh that does what Submit does.
func (c Chain) String() string {
	var b strings.Builder
	fmt.Fprintln(&b, Quote("mkdir", "-p", c.Logs)) // Slurm fails a job whose log has no folder.
	for i, j := range c.Jobs {
		after := ""
		if i > 0 {
			after = afterOK + "${" + c.Jobs[i-1].Role + "%%;*} " // The cluster's name may follow the id.
		}
		fmt.Fprintf(&b, "%s=$(sbatch %s%s)\n", j.Role, after, Quote(c.arguments(j)...))
	}
	return b.String()
}

// Submit returns the ids of the jobs. If Slurm refuses one, those before it are cancelled.
func (c Chain) Submit(ctx context.Context) ([]string, error) {
	ctx = context.WithoutCancel(ctx) // Half a chain is of no use.
	var ids []string
	where := c.clusters()
	for i, j := range c.Jobs {
		args := c.arguments(j)
		if i > 0 {
			args = slices.Insert(slices.Insert(args, len(args)-1, where...), 0, afterOK+ids[i-1])
		}
		reply, err := call(ctx, "sbatch", args...)
		id := jobID.FindStringSubmatch(reply)
		if err == nil && id == nil {
			err = fmt.Errorf("sbatch answered %q instead of a job's id", reply)
		}
		if err != nil {
			return nil, errors.Join(fmt.Errorf("submitting the %s job: %w", j.Role, err), cancel(ctx, where, ids))
		}
		if ids = append(ids, id[1]); id[2] != "" { // Of several clusters, the rest must follow to the one that was chosen.
			where = []string{"--clusters=" + id[2][1:]}
		}
	}
	return ids, nil
}

// jobID finds the line ID or ID;CLUSTER among whatever a site's wrapper of sbatch prints.
var jobID = regexp.MustCompile(`(?m)^(\d+)(;\S+)?$`)

// Queued lists the ids of the waiting or running jobs that have one of those roles in a chain of this name.
// Jobs that wait for one that has failed are left out, since Slurm is about to cancel them.
func (c Chain) Queued(ctx context.Context, roles ...string) ([]string, error) {
	var names []string
	for _, role := range roles {
		names = append(names, c.JobName(role))
	}
	reply, err := call(ctx, "squeue", append(c.clusters(), "--noheader", "--all", "--name="+strings.Join(names, ","), "--format=%F %r")...)
	var ids []string
	for line := range strings.Lines(reply) {
		if id, reason, _ := strings.Cut(strings.TrimSpace(line), " "); reason != "DependencyNeverSatisfied" && id != "CLUSTER:" && id != "" {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids), err
}

func cancel(ctx context.Context, where, ids []string) error {
	if len(ids) == 0 {
		return nil
	}
	_, err := call(ctx, "scancel", append(where, ids...)...)
	return err
}

func call(ctx context.Context, program string, args ...string) (string, error) {
	var complaint bytes.Buffer
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stderr = &complaint
	reply, err := cmd.Output()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", fmt.Errorf("%s is not installed; submit from a Slurm cluster's login node, or pass --dry-run", program)
	case err != nil:
		return "", fmt.Errorf("%s: %w: %s", program, err, bytes.TrimSpace(complaint.Bytes()))
	}
	return strings.TrimSpace(string(reply)), nil
}

// Ranges writes ascending indices as --array takes them: 0-3,7.
func Ranges(indices []int) string {
	var ranges []string
	for i := 0; i < len(indices); i++ {
		text := strconv.Itoa(indices[i])
		first := i
		for i+1 < len(indices) && indices[i+1] == indices[i]+1 {
			i++
		}
		if i > first {
			text += "-" + strconv.Itoa(indices[i])
		}
		ranges = append(ranges, text)
	}
	return strings.Join(ranges, ",")
}

var plainWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

// Quote joins words so that sh reads each back as it is.
func Quote(words ...string) string {
	quoted := slices.Clone(words)
	for i, word := range words {
		if !plainWord.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
