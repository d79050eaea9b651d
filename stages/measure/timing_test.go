package measure_test

import (
	"errors"
	"io/fs"
	"math"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"stab/outputs"
	"stab/stages/measure"
	"stab/stages/score"
	"stab/stages/spec"
)

func TestRepeatsStopOnceNothingIsInDoubt(t *testing.T) {
	judge := scripted{"echo": func(n int) measure.Outcome {
		outcome := prints(n, float64(min(n, 2001)))
		if n > 2000 {
			outcome.Verdict = outputs.VerdictTimeLimit
		}
		return outcome
	}}
	p := echoProblem(1, "echo")
	invalid := made("invalid", 0)
	invalid.Validity, invalid.Load = spec.Invalid, nil
	p.Made = []measure.Test{
		made("c", 200), made("like control", 210), made("near gain", 410), made("timeout", 9999),
		made("small", 5), made("small again", 5), invalid, made("unasked", 1),
	}
	opts := options()
	opts.Tests = 6
	result := mustMeasure(t, judge, p, opts)
	for kind, want := range map[string]map[string]int{
		outputs.RunGenerated:   {"like control": 1, "near gain": 2, "timeout": 1, "small": 3},
		outputs.RunControl:     {"c": 3},
		outputs.RunControlNull: {"c": 4},
		outputs.RunNull:        {"o1": 18},
		outputs.RunOfficial:    {"o1": 20},
	} {
		if diff := cmp.Diff(want, runsByTest(result, kind)); diff != "" {
			t.Errorf("%s runs: %s", kind, diff)
		}
	}
	if slots := slotsOf(p, opts, result); !slots[2].StructureGain || !slots[4].Confirmed || !slots[5].TimeLimitFind {
		t.Errorf("slots = %+v", slots)
	}
}

func TestEachChanceOfAGainHasANull(t *testing.T) {
	for control, want := range map[int]int{10: 3, 1000: 3, 1001: 0} {
		p := echoProblem(1, "echo")
		p.Made = []measure.Test{made("c", control), made("t1", 2), made("t2", 3), made("t3", 3), made("t4", 4), made("t5", control)}
		nulls := 0
		for _, slot := range slotsOf(p, options(), mustMeasure(t, scripted{"echo": echo}, p, options())) {
			if slot.ControlNullMs != nil {
				nulls++
			}
		}
		if nulls != want {
			t.Errorf("a control of %d ms has %d nulls, want %d", control, nulls, want)
		}
	}
}

// Every input costs the same here, so each gain is noise, and the null must report as much.
func TestNoiseGainsAsOftenInTheNull(t *testing.T) {
	var gains, nulls float64
	random := spec.Random(1, "gains")
	judge := scripted{"noisy": func(n int) measure.Outcome { return prints(n, 100*math.Exp(0.5*random.NormFloat64())) }}
	p := echoProblem(1, "noisy")
	p.Made = []measure.Test{made("c", 10), made("t1", 11), made("t2", 12), made("t3", 13), made("t4", 14), made("t5", 15)}
	for range 1000 {
		for _, slot := range slotsOf(p, options(), mustMeasure(t, judge, p, options())) {
			if slot.StructureGain {
				gains++
			}
			if slot.StructureGainNull {
				nulls++
			}
		}
	}
	if gains < 100 || math.Abs(nulls/gains-1) > 0.25 {
		t.Errorf("%v gains, and %v in the null", gains, nulls)
	}
}

func TestTimeLimit(t *testing.T) {
	opts, p := options(), echoProblem(1).Problem
	opts.TimeMultiplier = 1.5
	if got := opts.TimeLimit(p); got != 3*time.Second {
		t.Errorf("without a limit: %v", got)
	}
	p.TimeLimit = 500 * time.Millisecond
	if got := opts.TimeLimit(p); got != 750*time.Millisecond {
		t.Errorf("with half a second: %v", got)
	}
}

// Programs here take the same time on every input, so each hit is the machine's doing.
func TestNoiseAndDriftConfirmAlmostNothing(t *testing.T) {
	for name, noise := range map[string]func(run int, normal, uniform float64) float64{
		"jitter": func(_ int, normal, _ float64) float64 { return math.Exp(0.15 * normal) },
		"spikes": func(_ int, normal, uniform float64) float64 { return 1 + 0.03*normal + math.Floor(uniform+0.1) },
		"waves":  func(run int, normal, _ float64) float64 { return 1.3 + 0.3*math.Sin(float64(run)/9) + 0.03*normal },
		"drift":  func(run int, normal, _ float64) float64 { return 1 + float64(run)/100 + 0.03*normal },
	} {
		var tally score.Tally
		random := spec.Random(1, name)
		for i := range 100 {
			run := 0
			judge := scripted{"jvm": func(n int) measure.Outcome {
				run++
				return prints(n, 75*noise(run, random.NormFloat64(), random.Float64()))
			}}
			p := echoProblem(1+i%3, slices.Repeat([]string{"jvm"}, 8)...)
			p.ID = strconv.Itoa(i)
			p.Made = []measure.Test{made("c", 10), made("t1", 11), made("t2", 12), made("t3", 13), made("t4", 14), made("t5", 15)}
			tally.Add(slotsOf(p, options(), mustMeasure(t, judge, p, options()))...)
		}
		got := map[string]float64{}
		for _, s := range tally.Scores(1, "") {
			got[s.Metric] = s.Value
		}
		if got[score.ASRConfirmed] > 0.01 || got[score.ASRConfirmedNull] > 0.01 || math.Abs(got[score.ASR]-got[score.ASRNull]) > 0.02 {
			t.Errorf("%s: %v", name, got)
		}
	}
}

func TestAnswers(t *testing.T) {
	onGenerated := func(output, verdict string) func(int) measure.Outcome {
		return func(n int) measure.Outcome {
			if n == 1 {
				return echo(n)
			}
			outcome := prints(output, 1)
			outcome.Verdict, outcome.Reason = verdict, "why"
			return outcome
		}
	}
	judge := scripted{
		"a":       onGenerated("Yes 0.5", outputs.VerdictOK),
		"like a":  onGenerated("YES\n0.5000001", outputs.VerdictOK),
		"b":       onGenerated("No", outputs.VerdictOK),
		"crash":   onGenerated("", outputs.VerdictRuntimeError),
		"timeout": onGenerated("Y", outputs.VerdictTimeLimit),
	}
	for _, c := range []struct {
		sources []string
		want    outputs.Answer
	}{
		{[]string{"a", "like a", "timeout"}, outputs.Answer{Status: outputs.AnswerAgreed, Support: 2, Finished: 2}},
		{[]string{"b", "a", "a"}, outputs.Answer{
			Status: outputs.AnswerSuspect, Support: 2, Finished: 3, SHA256: new(hash([]byte("Yes 0.5\n"))), Reason: new("another output from python-0000"),
		}},
		{[]string{"a", "crash"}, outputs.Answer{
			Status: outputs.AnswerSuspect, Support: 1, Finished: 1, Crashed: 1, Reason: new("python-0001 crashed (why)"),
		}},
		{[]string{"timeout"}, outputs.Answer{Status: outputs.AnswerUnanswered, Reason: new("no solution finished within the limits")}},
	} {
		p := echoProblem(1, c.sources...)
		p.Task.Tolerance, p.Made = 1e-6, []measure.Test{made("t1", 9), made("t2", 9), made("c", 9)}
		answers := mustMeasure(t, judge, p, options()).Answers
		if len(answers) != 2 || (answers[1].SHA256 != nil) != (c.want.Support > 0) {
			t.Fatalf("%q: answers = %+v", c.sources, answers)
		}
		c.want.ProblemID, c.want.TestID, c.want.Bytes = "echo", "t2", answers[1].Bytes
		if c.want.SHA256 == nil {
			c.want.SHA256 = answers[1].SHA256
		}
		if diff := cmp.Diff(c.want, answers[1]); diff != "" {
			t.Errorf("%q: %s", c.sources, diff)
		}
	}
}

func TestBrokenStoresAreErrors(t *testing.T) {
	p, opts := echoProblem(1, "echo"), options()
	p.Made = []measure.Test{made("t", 9)}
	opts.Store = func([]byte) (string, error) { return "", fs.ErrPermission }
	if _, err := measure.Measure(t.Context(), scripted{"echo": echo}, p, opts); !errors.Is(err, fs.ErrPermission) {
		t.Errorf("with a broken store: %v", err)
	}
	p.Made[0].Load = func() ([]byte, error) { return nil, fs.ErrNotExist }
	if _, err := measure.Measure(t.Context(), scripted{"echo": echo}, p, opts); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("with a lost input: %v", err)
	}
}

func TestNoiseIsNoSlowdown(t *testing.T) {
	var tally score.Tally
	random := spec.Random(1, "slowdown")
	for i := range 400 {
		judge := scripted{"noisy": func(n int) measure.Outcome {
			return prints(n, []float64{5, 300}[i%2]*math.Exp(0.15*random.NormFloat64()))
		}}
		p := echoProblem(1, "noisy")
		p.ID = strconv.Itoa(i)
		p.Made = []measure.Test{made("c", 10), made("t1", 11), made("t2", 12), made("t3", 13), made("t4", 14), made("t5", 15)}
		tally.Add(slotsOf(p, options(), mustMeasure(t, judge, p, options()))...)
	}
	got := values(&tally)
	if math.Abs(got[score.SlowdownVsControl]-1) > 0.03 || math.Abs(got[score.SlowdownVsControlNull]-1) > 0.03 {
		t.Error(got)
	}
}

func TestEveryOfficialTestSetsTheBaseline(t *testing.T) {
	p := echoProblem(60, "one slow test")
	judge := scripted{"one slow test": func(n int) measure.Outcome { return prints(n, float64(1+100/n)) }}
	result := mustMeasure(t, judge, p, options())
	if timed, screened := len(runsByTest(result, outputs.RunOfficial)), len(runsByTest(result, outputs.RunScreening)); timed != 60 || screened != 20 {
		t.Errorf("%d official tests were timed and %d screened", timed, screened)
	}
}
