package measure_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/measure"
	"stab/stages/score"
	"stab/stages/spec"
)

// slowFrom runs out of time on inputs from n on.
func slowFrom(first int) func(int) measure.Outcome {
	return func(n int) measure.Outcome {
		if n >= first {
			return stopped(2001)
		}
		return echo(n)
	}
}

func stopped(ms float64) measure.Outcome {
	outcome := prints("", ms)
	outcome.Verdict = outputs.VerdictTimeLimit
	return outcome
}

func withSlow(p measure.Problem, kind string, sources ...string) measure.Problem {
	for _, source := range sources {
		p.IncorrectSolutions = append(p.IncorrectSolutions, dataset.Solution{
			Index: len(p.IncorrectSolutions), Name: source, Expected: kind, Language: dataset.Python, Source: source,
		})
	}
	return p
}

func values(tally *score.Tally) map[string]float64 {
	got := map[string]float64{}
	for _, s := range tally.Scores(1, "") {
		got[s.Metric] = s.Value
	}
	return got
}

func killsOf(t *testing.T, judge scripted, p measure.Problem) ([]outputs.Kill, map[string]float64) {
	t.Helper()
	var tally score.Tally
	kills := score.Kills(toScore(p, options(), mustMeasure(t, judge, p, options())))
	for _, kill := range kills {
		tally.AddKill(kill)
	}
	return kills, values(&tally)
}

func TestKills(t *testing.T) {
	judge := scripted{
		"right": slowFrom(900), "10": slowFrom(10), "20": slowFrom(20), "30": slowFrom(30), "40": slowFrom(40), "50": slowFrom(50),
		"sleeps": func(n int) measure.Outcome {
			if n > 1 {
				return stopped(3)
			}
			return echo(n)
		},
	}
	p := withSlow(echoProblem(1, "right"), dataset.TooSlow, "10", "20", "30", "40", "50", "sleeps", "does not compile")
	p.Made = []measure.Test{made("c", 10), made("t1", 30), made("t2", 20), made("t3", 60), made("t4", 900), made("s01", 40)}
	p.Made[1].Validity, p.Made[3].Validity = spec.Unchecked, spec.Invalid
	p.Searched = []string{"10", "20", "30", "50"}
	kills, rates := killsOf(t, judge, p)
	got := map[string]string{}
	for _, k := range kills {
		got[k.SolutionID] = map[bool]string{true: "killed by ", false: "survives "}[k.Killed] + outputs.OrZero(k.TestID)
	}
	want := map[string]string{
		"10": "killed by t2", "20": "killed by t2", "30": "killed by t1", "40": "survives t1", "50": "survives t1", "sleeps": "survives ",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff(map[string]float64{
		score.KillRateValid: 2. / 6, score.KillRate: 3. / 6, score.KillRateControl: 1. / 6, score.KillRateSearched: 4. / 6, score.KillRateSearchedUnseen: 1. / 2,
	}, rates); diff != "" {
		t.Error(diff)
	}
}

func TestAProblemWithNoTestKeepsItsPrograms(t *testing.T) {
	_, rates := killsOf(t, scripted{"echo": echo}, withSlow(echoProblem(1, "echo"), dataset.TooSlow, "echo"))
	if diff := cmp.Diff(map[string]float64{score.KillRateValid: 0, score.KillRate: 0, score.KillRateControl: 0}, rates); diff != "" {
		t.Error(diff)
	}
}

func TestAPartialSolutionMustShowThatItIsSlow(t *testing.T) {
	judge := scripted{"echo": echo, "slow": slowFrom(3), "wrong": func(int) measure.Outcome { return prints(0, 1) }}
	p := withSlow(withSlow(echoProblem(3, "echo"), "partially_accepted", "echo", "slow", "wrong"), "wrong_answer", "unrun")
	want := []string{outputs.RoleFastest, measure.CauseNotShownSlow, "partially_accepted", outputs.VerdictWrongAnswer, "wrong_answer"}
	if diff := cmp.Diff(want, fates(mustMeasure(t, judge, p, options()))); diff != "" {
		t.Error(diff)
	}
	if kills, _ := killsOf(t, judge, p); len(kills) != 1 || kills[0].SolutionID != "slow" {
		t.Errorf("kills = %+v", kills)
	}
}

func TestSearchedTestsGetAnswersButNoSlot(t *testing.T) {
	p := echoProblem(1, "echo")
	p.Made = []measure.Test{made("s01", 50)}
	result := mustMeasure(t, scripted{"echo": echo}, p, options())
	if len(result.Answers) != 1 || result.Answers[0].Status != outputs.AnswerAgreed {
		t.Errorf("answers = %+v", result.Answers)
	}
	if slot := slotsOf(p, options(), result)[0]; slot.TestID != nil || slot.Hit {
		t.Errorf("slot = %+v", slot)
	}
}
