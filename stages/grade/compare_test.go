package grade

import (
	"strings"
	"testing"

	"stab/dataset"
)

func TestTextRules(t *testing.T) {
	for _, c := range []struct{ statement, want, got, byDefault, byAPPS string }{
		{"", "1 2\n", " 1 2", "exact", "exact"},
		{"", "1\n2\n", "1 \n2 \n", "tokens", "trimmed_lines"},
		{"", "1 \n\n2\n", "1\n2\n", "tokens", "expected_lines"},
		{"", "a\nb\n", "a\n\nb\n", "tokens", "nonempty_lines"},
		{"", "1 2\n", "1\n2\n", "tokens", ""},
		{"", "1000000007\n", "1000000006\n", "", "close_numbers"},
		{"", "1000000007\n", "1000000006.0\n", "", "close_numbers"},
		{"", "9007199254740993 0.5\n", "9007199254740992 0.5\n", "", "rounded_sets"},
		{"", "1 2 3\n", "3 2 1\n", "", "token_sets"},
		{"", "NO\nYES\nYES\n", "YES\nNO\nNO\n", "", "token_sets"},
		{"", "0.333333333333\n", "0.3333333\n", "tolerance", "close_numbers"},
		{"", "0.3333 1.5\n", "0.333 1.5\n", "", "rounded_sets"},
		{"", "0.5\n", "0.6\n", "", ""},
		{"", "0.5\n", "nan\n", "", ""},
		{"", "YES\n", "Yes\n", "letter_case", ""},
		{"", "ABC\n", "abc\n", "", ""},
		{"Print each letter in any case (upper or lower).", "FIRST\n", "First\n", "letter_case", ""},
		{"", "1\n", "", "", ""},
		{"", "1\n", "1\n2\n", "", ""},
	} {
		p := dataset.Problem{Statement: c.statement, Tests: []dataset.Test{{Output: c.want}}}
		expectRule(t, Default, textRulesOf(p, 0).checkText, c.want, c.got, c.byDefault)
		expectRule(t, APPS, checkTextAsAPPS, c.want, c.got, c.byAPPS)
	}
}

func TestTheStatementSetsTheTolerance(t *testing.T) {
	p := dataset.Problem{Tests: []dataset.Test{{Output: "0.5"}}}
	expectRule(t, Default, textRulesOf(p, 1e-2).checkText, "0.5", "0.501", "tolerance")
	expectRule(t, Default, textRulesOf(p, 1e-9).checkText, "0.5", "0.5000001", "")
}

func TestCallRules(t *testing.T) {
	huge := strings.Repeat("9", 9131)
	for _, c := range []struct{ want, got, byDefault, byAPPS string }{
		{`3`, `3.0`, "equal", "equal"},
		{`true`, `1`, "equal", "equal"},
		{`null`, `null`, "equal", "equal"},
		{`null`, `0`, "", ""},
		{`"3"`, `3`, "", ""},
		{`[3]`, `3`, "unwrapped", "first_element"},
		{`[1, 2, 3]`, `1`, "", "first_element"},
		{`[]`, `null`, "", ""},
		{`[1, 2]`, `[2, 1]`, "", ""},
		{`[1, 2]`, `{"tuple": [1, 2]}`, "equal", "equal"},
		{`[[[1, 2]]]`, `[{"tuple": [1, 2]}]`, "unwrapped", "tuples_as_lists"},
		{`[[1], [2]]`, `[{"tuple": [1]}, {"tuple": [2]}]`, "equal", ""},
		{`[{"1": "a"}]`, `{"dict": [[1, "a"]]}`, "unwrapped", "first_element"},
		{`{"a": 1}`, `{"dict": [["a", 1], ["b", 2]]}`, "", ""},
		{`[1]`, `{"other": "set"}`, "", ""},
		{`0.3`, `0.30000000000000004`, "tolerance", ""},
		{`1000000007`, `1000000006.0`, "", ""},
		{`9007199254740993`, `9007199254740992.0`, "", ""},
		{huge, huge, "equal", "equal"},
		{huge, huge[1:] + "8", "", ""},
		{`[-Infinity]`, `-Infinity`, "unwrapped", "first_element"},
		{`{"a": Infinity, "b": []}`, `{"dict": [["a", Infinity], ["b", {"tuple": []}]]}`, "equal", ""},
		{`Infinity`, `5`, "", ""},
		{`[NaN]`, `NaN`, "unwrapped", ""},
	} {
		expectRule(t, Default, callCheck([]dataset.Test{{Output: c.want}}, 0), c.want, c.got, c.byDefault)
		expectRule(t, APPS, checkCallAsAPPS, c.want, c.got, c.byAPPS)
	}
	expectRule(t, Default, callCheck([]dataset.Test{{Output: `[3]`}, {Output: `[3, 4]`}}, 0), `[3]`, `3`, "")
}

func expectRule(t *testing.T, comparer Comparer, accepts check, want, got, rule string) {
	t.Helper()
	if found, difference := accepts([]byte(want), []byte(got)); found != rule || (found == "") == (difference == "") {
		t.Errorf("%s: %.40q for %.40q: rule %q (%s), want %q", comparer, got, want, found, difference, rule)
	}
}

func FuzzComparers(f *testing.F) {
	f.Add(`[{"1": [2.5, NaN]}]`, `{"dict": [[1, {"tuple": [2.5]}]]}`)
	f.Add("1 2\n0.5\n", "2 1\n.5")
	f.Fuzz(func(t *testing.T, want, got string) {
		p := dataset.Problem{Tests: []dataset.Test{{Output: want}}}
		text := textRulesOf(p, 0).checkText
		expectRule(t, Default, text, want, want, "exact")
		for _, accepts := range []check{text, checkTextAsAPPS, callCheck(p.Tests, 0), checkCallAsAPPS} {
			if rule, difference := accepts([]byte(want), []byte(got)); (rule == "") == (difference == "") {
				t.Errorf("rule %q with the difference %q", rule, difference)
			}
		}
	})
}
