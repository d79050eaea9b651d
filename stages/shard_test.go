package stages_test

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
	"stab/stages"
	"stab/stages/inspect"
	"stab/stages/internal/runtest"
)

func asShard(c stages.Config, index, count int) stages.Config {
	c.Shard = outputs.Shard{Index: index, Count: count}
	return c
}

func sortedGenerators(t *testing.T, path string) []outputs.Generator {
	t.Helper()
	return slices.SortedFunc(slices.Values(runtest.Rows(t, outputs.Generators, path)), func(a, b outputs.Generator) int {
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
	status, err := inspect.Status(path)
	runtest.Must(t, err)
	for _, line := range lines {
		if !regexp.MustCompile("(?m)" + strings.ReplaceAll(line, " ", " +") + "$").MatchString(status) {
			t.Errorf("the status lacks %q:\n%s", line, status)
		}
	}
}

func TestShardsAtOnceWriteWhatOneProcessDoes(t *testing.T) {
	alone, shared := runtest.Config(t, outputs.StageSynthesize), runtest.Config(t, outputs.StageSynthesize)
	runtest.Must(t, stages.Run(t.Context(), alone))
	const count = 12 // More than there are problems.
	shards := pool.New().WithErrors()
	for i := range count {
		shards.Go(func() error { return stages.Run(t.Context(), asShard(shared, i, count)) })
	}
	runtest.Must(t, shards.Wait())
	if diff := gocmp.Diff(sortedGenerators(t, alone.Out), sortedGenerators(t, shared.Out)); diff != "" {
		t.Error(diff)
	}
	if want, got := len(runtest.Rows(t, outputs.Timings, alone.Out)), len(runtest.Rows(t, outputs.Timings, shared.Out)); got != want {
		t.Errorf("%d pieces of work, the centroids among them; want %d", got, want)
	}
	a, aErr := outputs.Open(shared.Out)
	parts, err := filepath.Glob(filepath.Join(shared.Out, "formats", "*"))
	runtest.Must(t, errors.Join(aErr, err))
	if record := a.Manifest.Stages[outputs.StageParse]; !record.Complete || record.Parts["formats"] != len(parts) {
		t.Errorf("for %d parts the manifest has %+v", len(parts), record)
	}
}

func TestShardsMustAgree(t *testing.T) {
	c := runtest.Config(t, outputs.StageParse)
	runtest.Must(t, stages.New(asShard(c, 0, 2)).Run(t.Context(), func(*outputs.Dir) error {
		wantError(t, stages.Run(t.Context(), asShard(c, 0, 2)), "as shard 0/2")
		wantError(t, stages.Run(t.Context(), asShard(c, 2, 3)), "only when all have stopped")
		wantError(t, stages.Run(t.Context(), c), "as shard 0/2")
		wantStatus(t, c.Out, "running, in 1 of 2 shards", "^parse unfinished 5/10 0", "^0/2 running - 5/5", "^1/2 not started load 0/5")
		return nil
	}))
	wantStatus(t, c.Out, "no process is working on it", "^0/2 finished - 5/5")

	changed := c
	changed.Limit, changed.Overwrite = 4, true
	wantError(t, stages.Run(t.Context(), asShard(changed, 1, 2)), `--limit was "0" and is now "4"`)
	if got := len(runtest.Rows(t, outputs.Problems, c.Out)); got != 5 {
		t.Errorf("the refused shard left %d problems, want 5", got)
	}
	changed.Shard = outputs.Preparation
	runtest.Must(t, stages.Run(t.Context(), changed))
	wantError(t, stages.Run(t.Context(), asShard(c, 0, 2)), "must agree")
	runtest.Must(t, stages.Run(t.Context(), asShard(changed, 1, 2)))
	wantStatus(t, c.Out, "^load unfinished 2/4 0", "^0/2 stopped load 0/2")
	changed.Shard = outputs.Shard{}
	runtest.Must(t, stages.New(changed).Run(t.Context(), func(*outputs.Dir) error {
		wantError(t, stages.Run(t.Context(), asShard(changed, 0, 2)), "another stab process")
		return nil
	}))
	wantStatus(t, c.Out, "done as far as parse", "^parse complete 4/4 0")
	runtest.Must(t, os.RemoveAll(filepath.Join(c.Out, "timings")))
	wantStatus(t, c.Out, "not finished.*", "^parse damaged 4/4 0")
}

func TestAShardReadsItsOwnTestsFromLaterFiles(t *testing.T) {
	c := asShard(runtest.Config(t, outputs.StageParse), 1, 2)
	c.Data = t.TempDir()
	const row = `{"name": "twin", "description": "Story %d.", "public_tests": {"input": ["%[1]d"], "output": ["0"]}}` + "\n"
	for i, numbers := range [][]int{{0}, {1, 2}, {3}} {
		var rows []byte
		for _, n := range numbers {
			rows = fmt.Appendf(rows, row, n)
		}
		runtest.Must(t, os.WriteFile(filepath.Join(c.Data, fmt.Sprintf("test-%05d-of-00003.jsonl", i)), rows, 0o666))
	}
	runtest.Must(t, stages.Run(t.Context(), c))
	alone := c
	alone.Out, alone.Shard = t.TempDir(), outputs.Shard{}
	runtest.Must(t, stages.Run(t.Context(), alone))
	if diff := gocmp.Diff(runtest.Rows(t, outputs.Examples, alone.Out)[2:4], runtest.Rows(t, outputs.Examples, c.Out)); diff != "" {
		t.Error(diff)
	}
}
