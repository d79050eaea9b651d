package measure_test

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/measure"
	"stab/stages/spec"
)

func TestFiveAreSelectedInEachLanguage(t *testing.T) {
	judge, p := scripted{}, echoProblem(3)
	for i, ms := range []float64{5, 9, 1, 3, 4, 6, 7, 50} {
		source := strconv.Itoa(i)
		judge[source] = func(n int) measure.Outcome { return prints(n, ms) }
		p.Solutions = append(p.Solutions, dataset.Solution{Index: i, Language: dataset.CPP, Source: source})
	}
	p.Solutions[7].Language = dataset.Java
	result := mustMeasure(t, judge, p, options())
	got := fates(result)
	if diff := cmp.Diff(map[string]int{"fastest": 2, "slowest": 1, "random": 3, "spare": 2}, counts(got)); diff != "" {
		t.Error(diff)
	}
	if got[1] != "slowest" || got[2] != "fastest" || *result.Solutions[1].ScreeningMs != 9 || *result.Solutions[1].CompileCPUMs != 7 {
		t.Errorf("roles = %v, the slowest = %+v", got, result.Solutions[1])
	}
	if slots := slotsOf(p, options(), result); len(slots) != 30 || slots[0].Hit || slots[0].BaselineMs == nil {
		t.Errorf("without tests, want 30 misses with baselines; got %d, the first %+v", len(slots), slots[0])
	}
	if diff := cmp.Diff(result, mustMeasure(t, judge, p, options())); diff != "" {
		t.Errorf("the same seed gave other rows: %s", diff)
	}
}

func TestCandidatesAreCappedAndReplaced(t *testing.T) {
	opts := options()
	opts.MaxCandidates = 3
	measured := func(sources ...[]string) measure.Result {
		return mustMeasure(t, scripted{"echo": echo}, echoProblem(1, slices.Concat(sources...)...), opts)
	}
	good, broken := slices.Repeat([]string{"echo"}, 9), slices.Repeat([]string{measure.CauseCompileError}, 20)

	got := counts(fates(measured(good, broken[:9])))
	if got["fastest"]+got["slowest"]+got["random"] != 3 || got[measure.CauseCompileError] == 0 || got[measure.CauseNotACandidate] < 6 {
		t.Errorf("fates = %v", got)
	}
	hopeless := measured(broken)
	if want := "no usable solution: 12 compile_error, 8 not_a_candidate"; hopeless.Skipped != want {
		t.Errorf("Skipped = %q, want %q", hopeless.Skipped, want)
	}
	if i := slices.IndexFunc(hopeless.Solutions, func(s outputs.Solution) bool { return !utf8.ValidString(*s.Reason) }); i >= 0 {
		t.Errorf("reason %q is not UTF-8", *hopeless.Solutions[i].Reason)
	}
	if got := counts(fates(measured(slices.Repeat([]string{measure.CauseNotInstalled}, 20)))); got[measure.CauseNotInstalled] != 20 {
		t.Errorf("fates = %v", got)
	}
	opts.MaxCandidates = 0
	if got := counts(fates(measured(good, broken))); got["spare"] != 4 || got[measure.CauseCompileError] != 20 {
		t.Errorf("uncapped fates = %v", got)
	}
}

func TestOfficialTestsUnderTheCap(t *testing.T) {
	p := echoProblem(60, "echo")
	for i := 40; i < 45; i++ {
		p.Tests[i].Kind = dataset.Private
	}
	p.Tests[20].Input += strings.Repeat(" ", 100)
	p.Tests[21].Input += strings.Repeat(" ", 200)
	p.Audit["o22"], p.Audit["o45"] = spec.Invalid, spec.Invalid
	p.Tests = append(p.Tests, dataset.Test{ID: "again", Kind: dataset.Private, Input: "1", Output: "1"})
	timed := func(opts measure.Options) []string {
		opts.Store = options().Store
		return slices.Collect(maps.Keys(runsByTest(mustMeasure(t, scripted{"echo": echo}, p, opts), outputs.RunOfficial)))
	}

	opts := options()
	opts.MaxOfficialTests = 8
	got := timed(opts)
	for id, want := range map[string]bool{"o1": true, "o21": true, "o41": true, "o44": true, "o22": false, "o45": false, "again": false} {
		if slices.Contains(got, id) != want || len(got) != 8 {
			t.Errorf("timed %v; want 8, and %s among them: %v", got, id, want)
		}
	}
	uncapped := measure.DefaultOptions()
	uncapped.MaxCandidates, uncapped.MaxOfficialTests, uncapped.InvalidOfficialTests = 0, 0, true
	if got := timed(uncapped); len(got) != 60 {
		t.Errorf("the paper's options timed %d tests, want 60", len(got))
	}
}

func TestSkippedProblems(t *testing.T) {
	for want, spoil := range map[string]func(*measure.Problem){
		"excluded: the problem is interactive":  func(p *measure.Problem) { p.Task.Interactive = true },
		"excluded: programs use named files":    func(p *measure.Problem) { p.InputFile = "input.txt" },
		"excluded: programs use named files, n": func(p *measure.Problem) { p.Task.FileIO = true },
		"no baseline: the problem has no":       func(p *measure.Problem) { p.Tests = nil },
		"no baseline: every official test":      func(p *measure.Problem) { p.Audit["o1"] = spec.Invalid },
		"no solutions":                          func(p *measure.Problem) { p.Solutions = nil },
		"no usable solution: 1 python2":         func(p *measure.Problem) { p.Solutions[0].Language = dataset.Python2 },
		"no usable solution: 1 unknown":         func(p *measure.Problem) { p.Solutions[0].Language = dataset.UnknownLanguage },
	} {
		p := echoProblem(1, "echo")
		spoil(&p)
		if result := mustMeasure(t, scripted{"echo": echo}, p, options()); !strings.HasPrefix(result.Skipped, want) || len(result.Runs) > 0 {
			t.Errorf("Skipped = %q with %d runs, want %q", result.Skipped, len(result.Runs), want)
		}
	}
}

func TestManyAnswers(t *testing.T) {
	judge := scripted{
		"echo":   echo,
		"other":  func(n int) measure.Outcome { return prints(-n, 1) },
		"late":   func(n int) measure.Outcome { return prints(min(n, 2), 1) },
		"real":   func(n int) measure.Outcome { return prints(strconv.Itoa(n)+".000", 1) },
		"silent": func(int) measure.Outcome { return prints("", 1) },
	}
	for name, c := range map[string]struct {
		stated  bool
		sources string
		many    bool
		wrong   int
	}{
		"stated":                          {stated: true, sources: "echo other silent", many: true, wrong: 1},
		"two differ on an example":        {sources: "echo other other", many: true},
		"one differs":                     {sources: "echo echo other", wrong: 1},
		"one prints more digits":          {sources: "echo echo real", many: true},
		"the only one prints more digits": {sources: "real", many: true},
		"two print nothing":               {sources: "echo silent silent", wrong: 2},
		"two differ on an unchecked test": {sources: "echo late late", wrong: 2},
	} {
		p := echoProblem(3, strings.Fields(c.sources)...)
		p.Task.ManyAnswers, p.Made = c.stated, []measure.Test{made("t", 50)}
		result := mustMeasure(t, judge, p, options())
		if wrong := counts(fates(result))[outputs.VerdictWrongAnswer]; wrong != c.wrong || (result.ManyAnswers != "") != c.many {
			t.Errorf("%s: %d wrong, evidence %q", name, wrong, result.ManyAnswers)
		}
		wrongRuns := slices.DeleteFunc(result.Runs, func(r outputs.Run) bool { return r.Verdict == outputs.VerdictOK })
		if status := result.Answers[0].Status; c.many && (status != outputs.AnswerMany || len(wrongRuns) != c.wrong) {
			t.Errorf("%s: the answer is %s; wrong runs: %v", name, status, wrongRuns)
		}
	}
}

func TestBadOptions(t *testing.T) {
	for want, spoil := range map[string]func(*measure.Options){
		"number of tests": func(o *measure.Options) { o.Tests = 0 },
		"negative":        func(o *measure.Options) { o.MaxCandidates = -1 },
		"multiplier":      func(o *measure.Options) { o.TimeMultiplier = 0 },
		"store":           func(o *measure.Options) { o.Store = nil },
	} {
		opts := options()
		spoil(&opts)
		if _, err := measure.Measure(t.Context(), scripted{}, echoProblem(1), opts); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error = %v, want one about %s", err, want)
		}
	}
}
