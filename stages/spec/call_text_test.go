package spec_test

import (
	"strings"
	"testing"

	"stab/stages/spec"
)

const callSpec = `status: confirmed
format:
  line n m size k
  line a[n]
  repeat n - 1:
    line u v
  repeat m:
    line row:word
  line name:text
  line val[size]
  repeat size:
    line left right
arguments:
  a = list(a)
  edges = rows(u)
  board = list(letters(row))
  name = name
  root = tree(val)
  k = bool(k)
constraints:
  len(row) = n
  1 <= a <= 9
  tree(u, v, n, first 0)
  alphabet(row, "#.")
  children(left, right, size, none 0)
  prev(val) < val
`

var goodCall = []string{`[1, 9]`, `[[0,1]]`, `[["#","."]]`, `"a b"`, `[2,1,4,null,null,3]`, `true`}

func callValidator(tb testing.TB) *spec.Validator {
	tb.Helper()
	s, err := spec.ParseText(callSpec)
	if err != nil || s.String() != callSpec {
		tb.Fatalf("%v: the text form gives\n%s", err, s)
	}
	v, err := spec.NewValidator(s)
	if err != nil {
		tb.Fatal(err)
	}
	return v
}

func TestArgumentsAreChecked(t *testing.T) {
	v := callValidator(t)
	for _, c := range []struct {
		line        int
		value, want string
	}{
		{1, `[1,9]`, "valid: "},
		{5, `[]`, "valid: "},
		{1, `[1,10]`, "invalid: line 1: a = 10 exceeds 9"},
		{1, `[1,"9"]`, `invalid: line 1: a has "9" where a number is expected`},
		{1, `[1,9] 3`, "invalid: line 1: a is followed by more on its line"},
		{1, `[1,9`, "invalid: line 1: a is not JSON"},
		{1, `[1,2.5]`, "invalid: line 1: "},
		{1, "[1,\n9]", "invalid: line 7: expected 6 arguments, one JSON value a line, found 7"},
		{2, `[]`, "invalid: line 2: edges has a length of 0 where n - 1 = 1 is expected"},
		{2, `[[0,1,1]]`, "invalid: line 2: edges has a list of 3 values where 2 are expected"},
		{2, `[[1,1]]`, "invalid: line 2: "},
		{3, `[["#"]]`, "invalid: line 3: board has a length of 1 where n = 2 is expected"},
		{3, `[["#.",""]]`, `invalid: line 3: board has "#." where one character is expected`},
		{3, `[["#"," "]]`, `invalid: line 3: board has "# ", with a character that is not among "#."`},
		{4, `"a "`, `unchecked: line 4: name has "a ", whose blanks could not be checked`},
		{5, `[2,1,4,null,3]`, "invalid: line 5: "},
		{5, `[2,null,null,3]`, "invalid: line 5: root has a node without a parent at index 3"},
		{6, `1`, "invalid: line 6: k has 1 where true or false is expected"},
	} {
		lines := append([]string{}, goodCall...)
		lines[c.line-1] = c.value
		verdict := v.Check([]byte(strings.Join(lines, "\r\n")))
		if got := string(verdict.Validity) + ": " + verdict.Reason; !strings.HasPrefix(got, c.want) {
			t.Errorf("%s on line %d gives %q, want %q", c.value, c.line, got, c.want)
		}
	}
}

func TestArgumentsMustFitTheFormat(t *testing.T) {
	for old, changed := range map[string]string{"list(a)": "rows(a)", "rows(u)": "list(u)", "  root = tree(val)\n": "", "= name": "= title"} {
		s, err := spec.ParseText(strings.Replace(callSpec, old, changed, 1))
		if err != nil {
			t.Fatal(err)
		}
		if _, err := spec.NewValidator(s); err == nil {
			t.Errorf("%q is taken for %q", changed, old)
		}
	}
}

func FuzzArguments(f *testing.F) {
	v := callValidator(f)
	f.Add(strings.Join(goodCall, "\n"))
	f.Fuzz(func(t *testing.T, input string) {
		if verdict := v.Check([]byte(input)); (verdict.Validity == spec.Valid) != (verdict.Reason == "") {
			t.Errorf("the verdict is %+v", verdict)
		}
	})
}
