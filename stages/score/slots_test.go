package score_test

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"stab/outputs"
	"stab/stages/score"
	"stab/stages/spec"
)

// runs reads times such as "12 1003:time_limit".
func runs(kind, test, times string) (rows []outputs.Run) {
	for repeat, field := range strings.Fields(times) {
		number, verdict, failed := strings.Cut(field, ":")
		if !failed {
			verdict = outputs.VerdictOK
		}
		ms, _ := strconv.ParseFloat(number, 64)
		run := outputs.Run{SolutionID: "s", TestID: test, Kind: kind, Repeat: int64(repeat), Verdict: verdict, CPUMs: ms}
		if kind == outputs.RunNull || kind == outputs.RunControlNull {
			run.Slot = new(int64(0))
		}
		// Tables promise no order.
		rows = append([]outputs.Run{run}, rows...)
	}
	return rows
}

func problem(tests []score.Test, series ...[]outputs.Run) score.Problem {
	p := score.Problem{ID: "p", TimeLimit: time.Second, Asked: 3, Tests: tests, Solutions: []outputs.Solution{
		{SolutionID: "spare", Role: outputs.RoleSpare},
		{SolutionID: "s", Language: "cpp", Role: outputs.RoleFastest},
	}}
	for _, s := range series {
		p.Runs = append(p.Runs, s...)
	}
	return p
}

func marks(s outputs.Slot) string {
	var set []string
	names := strings.Fields("hit confirmed gain find null_hit null_confirmed gain_null")
	for i, on := range []bool{s.Hit, s.Confirmed, s.StructureGain, s.TimeLimitFind, s.NullHit, s.NullConfirmed, s.StructureGainNull} {
		if on {
			set = append(set, names[i])
		}
	}
	return strings.Join(set, " ")
}

func TestRules(t *testing.T) {
	for name, c := range map[string]struct {
		validity                                   spec.Validity
		official, test, control, null, controlNull string
		want                                       string
	}{
		"equal is not slower":       {official: "8 10", test: "10"},
		"the first run alone":       {official: "10", test: "10.1 9 9", want: "hit"},
		"the median alone":          {official: "10", test: "9 12 12", want: "confirmed"},
		"under a fifth":             {official: "10", test: "11.9 11.9 50", want: "hit"},
		"under a millisecond":       {official: "2", test: "2.9 2.9 2.9", want: "hit"},
		"unchecked":                 {validity: spec.Unchecked, official: "10", test: "1001:time_limit", control: "9", want: "hit"},
		"invalid":                   {validity: spec.Invalid, official: "10", test: "500"},
		"crash":                     {official: "10", test: "500:runtime_error", control: "9"},
		"out of memory":             {official: "10", test: "500:memory_limit"},
		"crash in a repeat":         {official: "10", test: "500 500:runtime_error", want: "hit"},
		"gain":                      {official: "10", test: "60", control: "30 30 90", want: "hit confirmed gain"},
		"twice, but under 20 ms":    {official: "2", test: "25", control: "6", want: "hit confirmed"},
		"crashed control":           {official: "10", test: "90", control: "1:runtime_error", want: "hit confirmed"},
		"find":                      {official: "10", test: "1001:time_limit", control: "500", want: "hit confirmed gain find"},
		"control over half":         {official: "10", test: "1001:time_limit", control: "501", want: "hit confirmed"},
		"timeout by the clock only": {official: "10", test: "30:time_limit", control: "3"},
		"nulls": {
			official: "10", test: "5", control: "5", null: "11 12 13", controlNull: "25", want: "null_hit null_confirmed gain_null",
		},
	} {
		if c.validity == "" {
			c.validity = spec.Valid
		}
		slots, finds := score.Slots(problem(
			[]score.Test{{ID: "t", Validity: c.validity, Construction: "bamboo"}, {ID: "c", Control: true, Validity: spec.Valid}},
			runs(outputs.RunScreening, "o", "900"), runs(outputs.RunOfficial, "o", c.official),
			runs(outputs.RunGenerated, "t", c.test), runs(outputs.RunControl, "c", c.control),
			runs(outputs.RunNull, "o", c.null), runs(outputs.RunControlNull, "c", c.controlNull),
		))
		if got := marks(slots[0]); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
		if found := len(finds) == 1 && finds[0].Construction == "bamboo"; found != strings.Contains(c.want, "find") {
			t.Errorf("%s: finds = %v", name, finds)
		}
		if len(slots) != 3 || slots[2].TestID != nil || marks(slots[2]) != "" {
			t.Errorf("%s: slots without a test must be misses: %v", name, slots)
		}
	}
}

func TestControlsAndIdenticalInputs(t *testing.T) {
	slots, _ := score.Slots(problem(
		[]score.Test{
			{ID: "t3", SHA256: "a", Validity: spec.Valid},
			{ID: "t1", SHA256: "a", Validity: spec.Valid},
			{ID: "t2", SHA256: "b", Validity: spec.Valid, Boundary: 1},
			{ID: "c0", SHA256: "a", Control: true},
			{ID: "c1", SHA256: "c", Control: true, Boundary: 1},
		},
		runs(outputs.RunOfficial, "o", "1"), runs(outputs.RunGenerated, "t1", "100"),
		runs(outputs.RunGenerated, "t2", "300"), runs(outputs.RunControl, "c1", "250"),
	))
	var got [][]*float64
	for _, s := range slots {
		got = append(got, []*float64{s.MedianMs, s.ControlMs, s.SlowdownVsControl})
	}
	want := [][]*float64{{new(100.0), new(100.0), nil}, {new(300.0), new(250.0), new(1.2)}, {new(100.0), new(100.0), nil}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestTimesCutToZeroHaveARatio(t *testing.T) {
	slots, _ := score.Slots(problem([]score.Test{{ID: "t", Validity: spec.Valid}, {ID: "c", Control: true}},
		runs(outputs.RunGenerated, "t", "0"), runs(outputs.RunControl, "c", "0")))
	if diff := cmp.Diff(new(1.0), slots[0].SlowdownVsControl); diff != "" {
		t.Error(diff)
	}
}

func TestMoreLinesAreNoGain(t *testing.T) {
	tests := []score.Test{{ID: "t", Validity: spec.Valid, Lines: 20000}, {ID: "c0", Control: true, Lines: 3}, {ID: "c0-1", Control: true, Lines: 20001}}
	for controls, want := range map[int]*float64{1: nil, 2: new(90.0)} {
		slots, _ := score.Slots(problem(tests[:1+controls],
			runs(outputs.RunGenerated, "t", "100"), runs(outputs.RunControl, "c0", "10"), runs(outputs.RunControl, "c0-1", "90")))
		if slots[0].StructureGain || !cmp.Equal(slots[0].ControlMs, want) {
			t.Errorf("with %d controls: %+v", controls, slots[0])
		}
	}
}
