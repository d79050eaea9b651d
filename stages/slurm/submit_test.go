package slurm

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"stab/outputs"
	"stab/stages"
	"stab/stages/inspect"
	"stab/stages/internal/runtest"
)

func asShard(c stages.Config, index, count int) stages.Config {
	c.Shard = outputs.Shard{Index: index, Count: count}
	return c
}

func TestSubmitAsksOnlyForWhatIsMissing(t *testing.T) {
	c := runtest.Config(t, outputs.StageRetrieve)
	jobs := regexp.MustCompile(`(?m)^\w+=|--array=[\d,-]+|Nothing`)
	expect := func(c stages.Config, want string) {
		t.Helper()
		text, err := Submit(t.Context(), Submission{Config: c, Command: []string{"stab", "run"}, DryRun: true})
		runtest.Must(t, err)
		if got := strings.Join(jobs.FindAllString(text, -1), " "); got != want {
			t.Errorf("got %q, want %q, in:\n%s", got, want, text)
		}
	}
	expect(c, "centroids= shards= --array=0-15 finish=")
	runtest.Must(t, stages.Run(t.Context(), asShard(c, 1, 4)))
	expect(c, "shards= --array=0,2-3 finish=")
	changed := c
	changed.TopK++
	expect(changed, "centroids= shards= --array=0-3 finish=")
	runtest.Must(t, stages.Run(t.Context(), c))
	expect(c, "finish=")
	_, err := inspect.Report(c.Out)
	runtest.Must(t, err)
	expect(c, "Nothing")
	c.Until = outputs.StageSynthesize
	expect(c, "shards= --array=0-3 finish=")
}

func TestSubmitRefusesAtOnceToDiscardTimings(t *testing.T) {
	c := runtest.Config(t, outputs.StageMeasure)
	c.Data, c.Tests, c.MaxInputBytes, c.Match = runtest.PythonProblems(t), 1, 1<<10, "none"
	runtest.Must(t, stages.Run(t.Context(), asShard(c, 0, 2)))
	submit := func() (string, error) { return Submit(t.Context(), Submission{Config: c, DryRun: true}) }

	dir, err := outputs.Create(outputs.RunJob, c.Out, outputs.Shard{})
	runtest.Must(t, err)
	dir.Manifest.Stages[outputs.StageMeasure].Settings[stages.LanguagesSetting] = "those of a compute node"
	runtest.Must(t, dir.SaveManifest())
	runtest.Must(t, dir.Close())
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
