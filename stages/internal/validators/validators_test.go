package validators_test

import (
	"strings"
	"testing"

	"stab/dataset"
	"stab/stages/internal/toolchains"
	"stab/stages/internal/validators"
	"stab/stages/spec"
)

func open(t *testing.T, example string, all ...dataset.Validator) *validators.Set {
	t.Helper()
	tools, err := toolchains.Open(t.Context(), toolchains.Options{})
	if err != nil {
		t.Skipf("programs cannot run here: %v", err)
	}
	t.Cleanup(func() {
		if err := tools.Close(); err != nil {
			t.Error(err)
		}
	})
	set, err := validators.Open(t.Context(), tools, all, []spec.Example{{Input: example}})
	if err != nil {
		t.Fatal(err)
	}
	return set
}

// expect judges inputs of which the statement's reading said "unchecked".
func expect(t *testing.T, set *validators.Set, want spec.Validity, inputs ...string) {
	t.Helper()
	for _, input := range inputs {
		verdict, decided, err := set.Judge(t.Context(), []byte(input), spec.Verdict{Validity: spec.Unchecked})
		if err != nil || verdict.Validity != want || decided == (want == spec.Unchecked) {
			t.Errorf("%q: %v, decided %v, error %v, unusable %q; want %v", input, verdict, decided, err, set.Unusable, want)
		}
	}
}

func python(source string, arguments ...[]string) dataset.Validator {
	return dataset.Validator{Name: "v.py", Language: dataset.Python, Source: "import sys\n" + source, Arguments: arguments}
}

const belowTen = "sys.exit(42 if int(input()) < 10 else 43)"

func TestAnInputMustFitOneGroupOfTests(t *testing.T) {
	set := open(t, "1\n", python("sys.exit(42 if int(input()) % int(sys.argv[1]) == 1 else 43)", []string{"4"}, []string{"5"}))
	expect(t, set, spec.Valid, "5\n", "6\n")
	expect(t, set, spec.Invalid, "7\n")
}

func TestZeroAcceptsOnlyWhereItCannotMeanRefusal(t *testing.T) {
	testlib, kattis := python("assert int(input()) < 10"), python("sys.exit(42 if input() == '1' else 0)")
	testlib.ZeroAccepts, kattis.ZeroAccepts = true, true
	for _, v := range []dataset.Validator{testlib, kattis} {
		set := open(t, "1\n", v)
		expect(t, set, spec.Valid, "1\n")
		expect(t, set, spec.Invalid, "10\n")
	}
}

func TestABrokenValidatorKeepsTheOthersFromCallingAnInputValid(t *testing.T) {
	for want, broken := range map[string]dataset.Validator{
		"accepts any input":         python("sys.exit(42)"),
		"does not accept example 1": python("sys.exit(43)"),
		"cannot run":                {Name: "v.hs", Language: dataset.UnknownLanguage},
	} {
		set := open(t, "1\n", python(belowTen), broken)
		if len(set.Unusable) != 1 || !strings.Contains(set.Unusable[0], want) {
			t.Errorf("the faults are %q, want %q", set.Unusable, want)
		}
		expect(t, set, spec.Unchecked, "2\n")
		expect(t, set, spec.Invalid, "10\n")
	}
}

func TestChecktestdata(t *testing.T) {
	for _, c := range []struct {
		program   string
		good, bad []string
	}{
		{
			"INT(1, 10^3, n) NEWLINE REPI(i, n, SPACE) INT(-5, 5, a[i]) END NEWLINE ASSERT(UNIQUE(a))",
			[]string{"2\n-5 5\n"}, []string{"2\n1 1\n", "1\n01\n", "1\n-0\n", "1\n1", "1\n1\n\n", "2\n1  2\n", "1\n6\n"},
		},
		{
			`WHILE(!ISEOF) IF(MATCH("ab")) REGEX("[[:lower:]]+", s) ASSERT(STRLEN(s) <= 3) ELSE STRING("#") END NEWLINE END # A comment.`,
			[]string{"abc\n#\n"}, []string{"abcd\n", "c\n"},
		},
		{
			"FLOATP(0, 1, 1, 2, x, FIXED) SET(half = 7 / 2, rest = -7 % 2) ASSERT(half == 3 && rest == -1 && x * 2 < 1.5) NEWLINE",
			[]string{"0.25\n"}, []string{"0.125\n", "0\n", "0.75\n", "1.0e-1\n"},
		},
	} {
		set := open(t, c.good[0], dataset.Validator{Name: "v.ctd", Language: dataset.Checktestdata, Source: c.program, ZeroAccepts: true})
		expect(t, set, spec.Valid, c.good...)
		expect(t, set, spec.Invalid, c.bad...)
	}
}
