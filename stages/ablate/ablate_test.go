package ablate

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stab/catalog"
	"stab/outputs"
	"stab/stages"
	"stab/stages/internal/runtest"
)

func ablate(t *testing.T, c stages.Config, variants []string) error {
	t.Helper()
	_, err := Run(t.Context(), c, variants)
	return err
}

func TestVariantsShareTheirRuns(t *testing.T) {
	c := runtest.Config(t, outputs.StageScore)
	c.Data, c.Tests, c.MaxInputBytes = runtest.PythonProblems(t), 2, 2<<10
	variants := []string{"full", "full+name=twin", "random"}
	for _, shard := range []outputs.Shard{outputs.Preparation, {Index: 1, Count: 2}, {}} {
		c.Shard = shard
		runtest.Must(t, ablate(t, c, variants))
	}

	timed := map[string]int{}
	for _, run := range runtest.Rows(t, outputs.Runs, outputs.SharedPath(c.Out)) {
		timed[fmt.Sprint(run.ProblemID, run.Sequence, run.CPUMs)]++
	}
	for _, name := range []string{"full", "twin", "random"} {
		path := outputs.VariantPath(c.Out, name)
		for _, run := range runtest.Rows(t, outputs.Runs, path) {
			if timed[fmt.Sprint(run.ProblemID, run.Sequence, run.CPUMs)] != 1 {
				t.Fatalf("%s has a run that the shared directory lacks: %+v", name, run)
			}
		}
		slots := runtest.Rows(t, outputs.Slots, path)
		for _, slot := range slots {
			if slot.FirstMs == nil || slot.ControlMs == nil || slot.NullFirstMs == nil || slot.BaselineMs == nil {
				t.Errorf("%s lacks a time: %+v", name, slot)
			}
		}
		dir, err := outputs.Open(path)
		runtest.Must(t, err)
		answers := runtest.Rows(t, outputs.Answers, path)
		for _, answer := range answers {
			_, err := dir.ExpectedOutputs().Get(*answer.SHA256)
			runtest.Must(t, err)
		}
		if len(slots) != 4 || len(answers) != 4 {
			t.Errorf("%s has %d slots and %d answers, want 2 for each of 2 problems", name, len(slots), len(answers))
		}
	}
	for _, g := range runtest.Rows(t, outputs.Generators, outputs.SharedPath(c.Out)) {
		if strings.HasPrefix(g.TestID, "twin/") {
			t.Errorf("%s repeats the work of full", g.TestID)
		}
	}

	rows := runtest.Rows(t, outputs.Ablation, c.Out)
	seen := map[string]int{}
	for _, row := range rows {
		switch seen[row.Variant]++; row.Variant {
		case "full":
			if row.Difference != nil {
				t.Errorf("the reference differs from itself: %+v", row)
			}
		case "twin":
			if *row.Difference != 0 || *row.DifferenceLow != 0 || *row.DifferenceHigh != 0 || *row.InputsDiffer != 0 {
				t.Errorf("the same inputs show a gap in %s", row.Metric)
			}
		case "random":
			if *row.InputsDiffer == 0 {
				t.Error("random has the inputs of full")
			}
		}
	}
	if diff := cmp.Diff(map[string]int{"full": 18, "twin": 18, "random": 18}, seen); diff != "" {
		t.Errorf("rows by variant:\n%s", diff)
	}

	runtest.Must(t, ablate(t, c, variants))
	if diff := cmp.Diff(rows, runtest.Rows(t, outputs.Ablation, c.Out)); diff != "" {
		t.Errorf("a rerun changed the table:\n%s", diff)
	}
	for _, other := range [][]string{variants[:2], append(slices.Clone(variants), "base")} {
		if err := ablate(t, c, other); err == nil || !strings.Contains(err.Error(), "compared") {
			t.Errorf("%v on the same directory gave %v", other, err)
		}
	}
	if c.Seed++; !strings.Contains(fmt.Sprint(ablate(t, c, variants)), "--overwrite") {
		t.Error("another seed discarded the timings")
	}

	c.Seed, c.Until, c.Overwrite = c.Seed-1, outputs.StageRetrieve, true
	runtest.Must(t, ablate(t, c, []string{"base", "random"}))
	if rows = runtest.Rows(t, outputs.Ablation, c.Out); len(rows) == 0 {
		t.Error("random lost its scores")
	}
	for _, row := range rows {
		if row.Difference != nil || row.InputsDiffer != nil {
			t.Fatalf("%s is compared with a reference that was never timed", row.Variant)
		}
	}
}

func TestVariantsNeverHoldTimingsOfDifferentRuns(t *testing.T) {
	c := runtest.Config(t, outputs.StageScore)
	c.Data, c.Limit, c.Tests, c.MaxInputBytes, c.Match = runtest.PythonProblems(t), 1, 1, 1<<10, "keyword"
	variants, shared := []string{"full", "full+name=twin"}, outputs.SharedPath(c.Out)
	runsOf := func(name string) []outputs.Run {
		return runtest.Rows(t, outputs.Runs, outputs.VariantPath(c.Out, name))
	}
	runtest.Must(t, ablate(t, c, variants))
	before := runsOf("full")

	runtest.Must(t, errors.Join(os.RemoveAll(shared), os.RemoveAll(outputs.VariantPath(c.Out, "twin"))))
	if err := ablate(t, c, variants); !strings.Contains(fmt.Sprint(err), "no longer has the timings that full took") {
		t.Fatalf("without shared/ the ablation gave %v", err)
	}
	if _, err := os.Stat(shared); err == nil || !cmp.Equal(before, runsOf("full")) {
		t.Error("the refusal came after work had begun")
	}

	c.Overwrite = true
	runtest.Must(t, ablate(t, c, variants))
	if diff := cmp.Diff(runsOf("full"), runsOf("twin")); diff != "" || len(before) == 0 {
		t.Errorf("twins have different timings:\n%s", diff)
	}
}

func TestRewrittenGeneratorsAreNotTakenForMisses(t *testing.T) {
	pooled := addToPool(nil, "full", []outputs.Generator{{TestID: "t01", Kind: outputs.KindGenerated, Source: "print(1)"}})
	own := []outputs.Generator{{TestID: "t02", Kind: outputs.KindGenerated, Source: "print(1)"}}
	runtest.Must(t, checkPooled(own, pooled))
	if own[0].Source = "print(2)"; !strings.Contains(fmt.Sprint(checkPooled(own, pooled)), "cannot be compared") {
		t.Error("a generator that the shared run lacks was accepted")
	}
}

func TestBuiltinVariantsUseOnlyWhatTheyAreGiven(t *testing.T) {
	c := runtest.Config(t, outputs.StageSynthesize)
	runtest.Must(t, ablate(t, c, DefaultVariants()))
	known, err := catalog.Load("")
	runtest.Must(t, err)
	for _, name := range DefaultVariants() {
		path := outputs.VariantPath(c.Out, name)
		allowed := map[string][]string{}
		for _, match := range runtest.Rows(t, outputs.Matches, path) {
			scenario, _ := known.Scenario(match.Scenario)
			for _, claimed := range scenario.Claims {
				allowed[match.ProblemID] = append(allowed[match.ProblemID], claimed...)
			}
			for _, implementation := range scenario.Implementations {
				allowed[match.ProblemID] = append(allowed[match.ProblemID], implementation.Constructions...)
			}
		}
		var bounded, shaped, unretrieved bool
		for _, g := range runtest.Rows(t, outputs.Generators, path) {
			if g.Kind == outputs.KindGenerated {
				bounded, shaped = bounded || strings.Contains(g.Source, "Boundary"), shaped || *g.Construction != "uniform"
				for id := range strings.SplitSeq(*g.Construction, "+") {
					_, listed := known.Construction(id)
					unretrieved = unretrieved || listed && !slices.Contains(allowed[g.ProblemID], id)
				}
			}
		}
		among := func(names ...string) bool { return slices.Contains(names, name) }
		if bounded == among("no-saturator", "base") || shaped == among("no-injector", "base", "random") || unretrieved != among("full", "no-saturator") {
			t.Errorf("%s: boundaries %v, constructions %v, beyond those retrieved %v", name, bounded, shaped, unretrieved)
		}
	}
	if len(runtest.Rows(t, outputs.Matchers, c.Out)) == 0 || len(runtest.Rows(t, outputs.Ablation, c.Out)) > 0 {
		t.Error("without judging there should be matchers and no scores")
	}
}

func TestVariantNames(t *testing.T) {
	for text, want := range map[string]string{
		"knn+top-k=3":         "knn-top-k-3",
		"full+model=org/m:8b": "full-model-org-m-8b",
		"full+model=m+base-url=http://user:secret@localhost/v1": "full-model-m",
		"base+name=../plain": "..-plain",
	} {
		if got, err := parseVariants(stages.DefaultConfig(), []string{text}); err != nil || got[0].name != want || strings.Contains(got[0].changes, "secret") {
			t.Errorf("%s gave %+v, %v; want %s", text, got, err, want)
		}
	}
	for texts, want := range map[string]string{
		"fulll": "unknown variant", "knn,KNN": "unknown variant", "knn,knn": "two are called", "full+seed=1": "must share",
		"knn+top-k=many": "whole number", "knn+top-k=0": "at least 1", "full+model": "needs a value", "random+model=m": "no model",
	} {
		_, err := parseVariants(stages.DefaultConfig(), strings.Split(texts, ","))
		if !errors.As(err, new(*stages.UsageError)) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", texts, err, want)
		}
	}
}
