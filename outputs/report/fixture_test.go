package report_test

import (
	"fmt"
	"io"
	"path/filepath"
	"testing"

	"stab/outputs"
	"stab/outputs/report"
)

// markup is text that would run, or break the page, wherever it went unescaped.
const markup = `</script></pre>"'><img src=x onerror="document.title='ran'"><!--<script>&amp; #a=b%`

var stageNames = []string{"load", "parse", "saturate", "centroids", "retrieve", "synthesize", "generate", "measure", "score"}

// fixture gathers the rows of a run, by stage.
type fixture map[string]*outputs.Batch

func (f fixture) enter(stage, id string) *outputs.Batch {
	if f[stage] == nil {
		f[stage] = &outputs.Batch{}
	}
	outputs.Timings.Add(f[stage], outputs.Timing{Stage: stage, ProblemID: outputs.Nullable(id), WallMs: 20})
	return f[stage]
}

// addProblem adds a problem whose fate is set by its number: of each four, one has a confirmed slowdown,
// one an unknown format, one an invalid input and one no slowdown. All its free text is text.
func (f fixture) addProblem(number int, text string) {
	id, fate := fmt.Sprintf("%s-%d", text, number), number%4
	outputs.Problems.Add(f.enter("load", id), outputs.Problem{ProblemID: id, Name: id, Statement: "statement of " + id, Tags: []string{text}})
	if fate == 1 {
		outputs.Formats.Add(f.enter("parse", id), outputs.Format{ProblemID: id, Status: "unknown"})
		outputs.Failures.Add(f.enter("saturate", id), outputs.Failure{Stage: "saturate", ProblemID: id, Reason: text + ": " + id})
		return
	}
	outputs.Formats.Add(f.enter("parse", id), outputs.Format{ProblemID: id, Status: "confirmed", Spec: "format of " + id})
	outputs.Boundaries.Add(f.enter("saturate", id), outputs.Boundary{ProblemID: id, Name: "largest", Variable: "n", ValueText: "9007199254740993"})
	outputs.Matches.Add(f.enter("retrieve", id), outputs.Match{ProblemID: id, Scenario: "sorting", Method: "keyword", Evidence: text})
	outputs.Generators.Add(f.enter("synthesize", id), outputs.Generator{
		ProblemID: id, TestID: "t01", Kind: "generated", Source: "# " + id, Construction: new(text + "+tiny_cases"), Scenario: new("sorting"),
	})
	validity := map[int]string{0: "valid", 2: "invalid", 3: "valid"}[fate]
	outputs.Tests.Add(f.enter("generate", id), outputs.Test{ProblemID: id, TestID: "t01", Kind: "generated", Validity: validity, SHA256: new("00")})
	outputs.Solutions.Add(f.enter("measure", id), outputs.Solution{ProblemID: id, SolutionID: "s1", Language: "python", Role: outputs.RoleFastest})
	slot := outputs.Slot{ProblemID: id, SolutionID: "s1", Language: "python", TestID: new("t01"), Validity: &validity, BaselineMs: new(10.0)}
	switch fate {
	case 0:
		slot.MedianMs, slot.ControlMs, slot.Hit, slot.Confirmed = new(80.0+float64(number)), new(10.0+float64(number)/8), true, true
	case 3:
		slot.MedianMs, slot.ControlMs = new(5.0), new(10.0)
	}
	outputs.Slots.Add(f.enter("score", id), slot)
	if number < 4 && validity == "valid" {
		outputs.Kills.Add(f["score"], outputs.Kill{
			ProblemID: id, SolutionID: text, TimeLimitMs: 1000, Killed: fate == 0, TestID: new("t01"), Construction: &text, CPUMs: new(700.0),
		})
	}
}

func score(language, metric string, value float64) outputs.Score {
	return outputs.Score{Language: language, Metric: metric, Value: value, Low: new(value / 2), High: new(value * 1.5)}
}

// writeRun writes a run whose first stages are complete, and returns it open.
func writeRun(t *testing.T, path string, problems int, text string, stages int) *outputs.Dir {
	rows := fixture{}
	for number := range problems {
		rows.addProblem(number, text)
	}
	outputs.Scores.Add(rows.enter("score", ""), score("all", "kill_rate_valid", 0.5),
		score("python", "asr", 0.4), score("python", "asr_null", 0.02), score("all", "asr", 0.5), score("all", "asr_null", 0.04))
	dir, err := outputs.Create(outputs.RunJob, path, outputs.Shard{})
	check(t, err)
	t.Cleanup(func() { dir.Close() })
	for _, stage := range stageNames[:stages] {
		dir.Manifest.Stages[stage] = outputs.StageRecord{Complete: true, WallSeconds: 1.5, Settings: map[string]string{"--only": text}}
		if rows[stage] != nil {
			check(t, dir.Commit(stage, *rows[stage]))
		}
	}
	return dir
}

func writePage(t *testing.T, dir *outputs.Dir) (path string, outline report.Outline) {
	check(t, dir.WriteFile(report.Name, func(w io.Writer) (err error) {
		outline, err = report.WriteRun(w, dir, report.Origin{})
		return err
	}))
	return filepath.Join(dir.Path, report.Name), outline
}

// writeAblation writes the page of an ablation of full, the reference, and other.
func writeAblation(t *testing.T, other string) string {
	dir, err := outputs.Create(outputs.AblateJob, t.TempDir(), outputs.Shard{})
	check(t, err)
	defer dir.Close()
	rows := fixture{}.enter("compare", "")
	outputs.Variants.Add(rows, outputs.Variant{Variant: "full", Reference: true}, outputs.Variant{Variant: other, Changes: markup})
	outputs.Ablation.Add(rows,
		outputs.Comparison{Variant: "full", Score: score("all", "asr", 0.5)},
		outputs.Comparison{
			Variant: other, Score: score("all", "asr", 0.3),
			Difference: new(-0.2), DifferenceLow: new(-0.35), DifferenceHigh: new(-0.1), InputsDiffer: new(0.75),
		})
	outputs.Matchers.Add(rows,
		outputs.Matcher{Variant: "full", Metric: "coverage", Value: 0.75, Problems: 4},
		outputs.Matcher{Variant: "full", Metric: "overlap", Other: &other, Value: 0.25, Problems: 4})
	check(t, dir.Commit("compare", *rows))
	ablation := report.Ablation{Dir: dir, Outlines: map[string]report.Outline{}}
	for _, name := range []string{"full", other} {
		_, ablation.Outlines[name] = writePage(t, writeRun(t, outputs.VariantPath(dir.Path, name), 4, "p", len(stageNames)))
	}
	check(t, dir.WriteFile(report.Name, func(w io.Writer) error { return report.WriteAblation(w, ablation, report.Origin{}) }))
	return filepath.Join(dir.Path, report.Name)
}
