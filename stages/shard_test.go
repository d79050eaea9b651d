package stages

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/sourcegraph/conc/pool"

	"stab/outputs"
)

func asShard(c Config, index, count int) Config {
	c.Shard = outputs.Shard{Index: index, Count: count}
	return c
}

func sortedGenerators(t *testing.T, path string) []outputs.Generator {
	t.Helper()
	return slices.SortedFunc(slices.Values(allRows(t, outputs.Generators, path)), func(a, b outputs.Generator) int {
		return cmp.Or(cmp.Compare(a.ProblemID, b.ProblemID), cmp.Compare(a.TestID, b.TestID))
	})
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got %v, want an error with %q", err, text)
	}
}

func wantStatus(t *testing.T, path string, lines ...string) {
	t.Helper()
	status, err := Status(path)
	must(t, err)
	for _, line := range lines {
		if !regexp.MustCompile("(?m)" + strings.ReplaceAll(line, " ", " +") + "$").MatchString(status) {
			t.Errorf("the status lacks %q:\n%s", line, status)
		}
	}
}

func TestShardsAtOnceWriteWhatOneProcessDoes(t *testing.T) {
	alone, shared := testConfig(t, Synthesize), testConfig(t, Synthesize)
	must(t, Run(t.Context(), alone))
	const count = 12 // More than there are problems.
	shards := pool.New().WithErrors()
	for i := range count {
		shards.Go(func() error { return Run(t.Context(), asShard(shared, i, count)) })
	}
	must(t, shards.Wait())
	if diff := gocmp.Diff(sortedGenerators(t, alone.Out), sortedGenerators(t, shared.Out)); diff != "" {
		t.Error(diff)
	}
	if want, got := len(allRows(t, outputs.Timings, alone.Out)), len(allRows(t, outputs.Timings, shared.Out)); got != want {
		t.Errorf("%d pieces of work, the centroids among them; want %d", got, want)
	}
	a, aErr := outputs.Open(shared.Out)
	parts, err := filepath.Glob(filepath.Join(shared.Out, "formats", "*"))
	must(t, errors.Join(aErr, err))
	if record := a.Manifest.Stages[Parse]; !record.Complete || record.Parts["formats"] != len(parts) {
		t.Errorf("for %d parts the manifest has %+v", len(parts), record)
	}
}

func TestShardsMustAgree(t *testing.T) {
	c := testConfig(t, Parse)
	must(t, runThen(t.Context(), asShard(c, 0, 2), func(*runner) error {
		wantError(t, Run(t.Context(), asShard(c, 0, 2)), "as shard 0/2")
		wantError(t, Run(t.Context(), asShard(c, 2, 3)), "only when all have stopped")
		wantError(t, Run(t.Context(), c), "as shard 0/2")
		wantStatus(t, c.Out, "running, in 1 of 2 shards", "^parse unfinished 5/10 0", "^0/2 running - 5/5", "^1/2 not started load 0/5")
		return nil
	}))
	wantStatus(t, c.Out, "no process is working on it", "^0/2 finished - 5/5")

	changed := c
	changed.Limit, changed.Overwrite = 4, true
	wantError(t, Run(t.Context(), asShard(changed, 1, 2)), `--limit was "0" and is now "4"`)
	if got := len(allRows(t, outputs.Problems, c.Out)); got != 5 {
		t.Errorf("the refused shard left %d problems, want 5", got)
	}
	changed.Shard = outputs.Preparation
	must(t, Run(t.Context(), changed))
	wantError(t, Run(t.Context(), asShard(c, 0, 2)), "must agree")
	must(t, Run(t.Context(), asShard(changed, 1, 2)))
	wantStatus(t, c.Out, "^load unfinished 2/4 0", "^0/2 stopped load 0/2")
	changed.Shard = outputs.Shard{}
	must(t, runThen(t.Context(), changed, func(*runner) error {
		wantError(t, Run(t.Context(), asShard(changed, 0, 2)), "another stab process")
		return nil
	}))
	wantStatus(t, c.Out, "done as far as parse", "^parse complete 4/4 0")
	must(t, os.RemoveAll(filepath.Join(c.Out, "timings")))
	wantStatus(t, c.Out, "not finished.*", "^parse damaged 4/4 0")
}

func TestSubmitAsksOnlyForWhatIsMissing(t *testing.T) {
	c := testConfig(t, Retrieve)
	jobs := regexp.MustCompile(`(?m)^\w+=|--array=[\d,-]+|Nothing`)
	expect := func(c Config, want string) {
		t.Helper()
		text, err := Submit(t.Context(), Submission{Config: c, Command: []string{"stab", "run"}, DryRun: true})
		must(t, err)
		if got := strings.Join(jobs.FindAllString(text, -1), " "); got != want {
			t.Errorf("got %q, want %q, in:\n%s", got, want, text)
		}
	}
	expect(c, "centroids= shards= --array=0-15 finish=")
	must(t, Run(t.Context(), asShard(c, 1, 4)))
	expect(c, "shards= --array=0,2-3 finish=")
	changed := c
	changed.TopK++
	expect(changed, "centroids= shards= --array=0-3 finish=")
	must(t, Run(t.Context(), c))
	expect(c, "finish=")
	_, err := RunAndReport(t.Context(), c)
	must(t, err)
	expect(c, "Nothing")
	c.Until = Synthesize
	expect(c, "shards= --array=0-3 finish=")
}

func TestSubmitRefusesAtOnceToDiscardTimings(t *testing.T) {
	c := testConfig(t, Measure)
	c.Data, c.Tests, c.MaxInputBytes, c.Match = pythonProblems(t), 1, 1<<10, "none"
	must(t, Run(t.Context(), asShard(c, 0, 2)))
	submit := func() (string, error) { return Submit(t.Context(), Submission{Config: c, DryRun: true}) }

	dir, err := outputs.Create(c.Out)
	must(t, err)
	dir.Manifest.Stages[Measure].Settings[languagesSetting] = "those of a compute node"
	must(t, dir.SaveManifest())
	must(t, dir.Close())
	if text, err := submit(); err != nil || !strings.Contains(text, " --array=1 ") {
		t.Errorf("from a node with other languages: %v\n%s", err, text)
	}

	c.Tests++
	if _, err := submit(); !strings.Contains(fmt.Sprint(err), "would discard the results of measure") {
		t.Errorf("another --tests gave %v", err)
	}
	c.Overwrite = true
	if text, err := submit(); err != nil || !strings.Contains(text, " --array=0-1 ") {
		t.Errorf("with --overwrite: %v\n%s", err, text)
	}
}

func TestLocalLocksAreNoticed(t *testing.T) {
	const mounts = `/dev/sda1 / ext4 rw,relatime 0 0
mds@tcp:/fs /scratch lustre rw,localflock,lazystatfs 0 0
nas:/home /scratch/good nfs4 rw,local_lock=none 0 0
nas:/old /my\040data nfs rw,nolock,local_lock=all 0 0
`
	for path, want := range map[string]string{
		"/home/run": "", "/scratch": "localflock", "/scratch/run": "localflock", "/scratchy": "", "/scratch/good/run": "", "/my data/run": "nolock",
	} {
		if got := localLockOption(mounts, path); got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}

func TestAShardReadsItsOwnTestsFromLaterFiles(t *testing.T) {
	c := asShard(testConfig(t, Parse), 1, 2)
	c.Data = t.TempDir()
	const row = `{"name": "twin", "description": "Story %d.", "public_tests": {"input": ["%[1]d"], "output": ["0"]}}` + "\n"
	for i, numbers := range [][]int{{0}, {1, 2}, {3}} {
		var rows []byte
		for _, n := range numbers {
			rows = fmt.Appendf(rows, row, n)
		}
		must(t, os.WriteFile(filepath.Join(c.Data, fmt.Sprintf("test-%05d-of-00003.jsonl", i)), rows, 0o666))
	}
	must(t, Run(t.Context(), c))
	alone := c
	alone.Out, alone.Shard = t.TempDir(), outputs.Shard{}
	must(t, Run(t.Context(), alone))
	if diff := gocmp.Diff(allRows(t, outputs.Examples, alone.Out)[2:4], allRows(t, outputs.Examples, c.Out)); diff != "" {
		t.Error(diff)
	}
}
