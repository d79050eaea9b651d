package spec

import (
	"flag"
	"math"
	"math/big"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func TestManualExampleCompiles(t *testing.T) {
	page, err := os.ReadFile("../../docs/formats.md")
	if err != nil {
		t.Fatal(err)
	}
	s := mustParse(t, strings.Split(string(page), "```")[1])
	if err := confirm(s, []Example{{Input: "1\n2 2\n5 6\n1 2 9\n2 1 2\n"}}); err != nil {
		t.Error(err)
	}
}

func TestNumbersPrintAsStatementsWriteThem(t *testing.T) {
	for written, want := range map[string]string{
		"200000": "2*10^5", "1000": "1000", "10**18 − 1": "10^18 - 1", "2^31 - 1": "2^31 - 1",
		"-1000000000": "-10^9", "1/4": "0.25", "n * (n-1) / 2": "n * (n - 1) / 2", "-(n + 1)": "-(n + 1)",
	} {
		if got := newParser(written).expression().String(); got != want {
			t.Errorf("%s: got %s, want %s", written, got, want)
		}
	}
}

func TestParseTextNamesTheFault(t *testing.T) {
	for text, want := range map[string]string{
		"line n":                                           `line 1: expected "format:"`,
		"format:\n  line a[n":                              `line 2: expected "]", found the end of the line`,
		"format:\n  repeat n:":                             "line 2: a repeat needs indented lines",
		"format:\n  line s:string":                         "line 2: expected int, real, word or text",
		"constraints:\n\n  n":                              "line 3: expected a comparison",
		"constraints:\n  n <= 10^10^10":                    "line 2: the number is too large",
		"constraints:\n  n <= sqrt(m)":                     "no function sqrt",
		"constraints:\n  n <= " + strings.Repeat("(", 1e5): "too deep",
	} {
		if _, err := ParseText(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

func expressions(depth int) *rapid.Generator[Expr] {
	return rapid.Custom(func(t *rapid.T) Expr {
		kind := rapid.IntRange(0, min(1+3*depth, 5)).Draw(t, "kind")
		switch kind {
		case 0:
			return Integer(rapid.SampledFrom([]int64{0, 1, -1, 2, 7, -3, 200000, 1 << 32, math.MaxInt64, math.MinInt64}).Draw(t, "n"))
		case 1:
			return Ref{Name: "x"}
		}
		left, right := expressions(depth-1).Draw(t, "left"), expressions(depth-1).Draw(t, "right")
		if kind > 2 {
			return Binary{Op: rapid.SampledFrom([]byte("+-*/%^")).Draw(t, "op"), Left: left, Right: right}
		}
		f := rapid.SampledFrom([]Func{Min, Max, GCD, Abs, Floor, Ceil}).Draw(t, "func")
		if f.takes(1) {
			return Call{Func: f, Args: []Expr{left}}
		}
		return Call{Func: f, Args: []Expr{left, right}}
	})
}

func TestTextAndQuickPathKeepTheExactValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		e, x := expressions(3).Draw(t, "e"), rapid.Int64().Draw(t, "x")
		value := func(Ref) (*big.Rat, bool) { return new(big.Rat).SetInt64(x), true }
		want, err := Eval(e, value)
		if err != nil {
			return
		}
		p := newParser(e.String())
		got, err := Eval(p.expression(), value)
		if p.finish() != nil || err != nil || got.Cmp(want) != 0 {
			t.Fatalf("%s read back as %v (%v, %v), want %v", e, got, p.err, err, want)
		}
		slots := map[string]*slot{"x": {now: reading{small: true, n: x}}}
		if quick, ok := compileQuick(e, slots)(); ok && want.Cmp(new(big.Rat).SetInt64(quick)) != 0 {
			t.Fatalf("%s: quick %d, exact %v", e, quick, want)
		}
	})
}

func FuzzParseText(f *testing.F) {
	for _, archive := range archives(f) {
		f.Add(string(archive.Files[0].Data))
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, err := ParseText(text)
		if err != nil {
			return
		}
		if _, err := NewValidator(s); err != nil {
			return
		}
		if again := mustParse(t, s.String()); again.String() != s.String() {
			t.Errorf("printed\n%s\nthen\n%s", s, again)
		}
	})
}
