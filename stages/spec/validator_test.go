package spec

import (
	"bytes"
	"fmt"
	"math/big"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"
)

func mustParse(tb testing.TB, text string) Spec {
	tb.Helper()
	s, err := ParseText(text)
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

func confirmedValidator(tb testing.TB, text string) *Validator {
	tb.Helper()
	v, err := NewValidator(mustParse(tb, "status: confirmed\n"+text))
	if err != nil {
		tb.Fatal(err)
	}
	return v
}

func archives(tb testing.TB) map[string]*txtar.Archive {
	tb.Helper()
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(paths) == 0 {
		tb.Fatalf("no cases: %v", err)
	}
	all := map[string]*txtar.Archive{}
	for _, path := range paths {
		if all[filepath.Base(path)], err = txtar.ParseFile(path); err != nil {
			tb.Fatal(err)
		}
	}
	return all
}

func TestCheck(t *testing.T) {
	for name, archive := range archives(t) {
		t.Run(name, func(t *testing.T) {
			v := confirmedValidator(t, string(archive.Files[0].Data))
			// The second round shows that a fault leaves nothing behind, and that CRLF changes nothing.
			for _, newline := range []string{"\n", "\r\n"} {
				for _, file := range archive.Files[1:] {
					want := Verdict{Invalid, file.Name}
					if file.Name == "valid" {
						want = Verdict{Validity: Valid}
					}
					if got := v.Check(bytes.ReplaceAll(file.Data, []byte("\n"), []byte(newline))); got != want {
						t.Errorf("%q\n got %v\nwant %v", file.Data, got, want)
					}
				}
			}
		})
	}
}

func TestDoubtIsNeverValid(t *testing.T) {
	for text, reason := range map[string]string{
		"status: confirmed\nformat:\n line a[1]\nconstraints:\n at(a, a) = 1": "at(a, a) has no value",
		"status: unknown\n":                 "not understood",
		"status: guessed\nformat:\n line n": "no example confirms",
		"status: confirmed\nformat:\n line n\nunread:\n - An answer exists.": "An answer exists.",
		"status: confirmed\nformat:\n line n\nconstraints:\n 0 < 10^10^n":    "too large",
	} {
		v, err := NewValidator(mustParse(t, text))
		if err != nil {
			t.Fatal(err)
		}
		if got := v.Check([]byte("10\n")); got.Validity != Unchecked || !strings.Contains(got.Reason, reason) {
			t.Errorf("%q: got %v, want unchecked with %q", text, got, reason)
		}
	}
}

func TestNewValidatorRejects(t *testing.T) {
	for text, want := range map[string]string{
		"line a[n]":   "no variable n",
		"line a[n] n": "no variable n",
		"line n\nconstraints:\n occurs(n, most 1)":                                                  "n is not repeated",
		"line n a[n]\nconstraints:\n occurs(a)":                                                     "neither least nor most",
		"line n m x[n] y[m]\nconstraints:\n convex(x, y)":                                           "do not pair up",
		"line n x y[n]\nconstraints:\n no_three_collinear(x, y)":                                    "do not pair up",
		"line n a[n] s:word\nconstraints:\n rearranges(s, a)":                                       "differ in type",
		"line n a[n] b[n]\nconstraints:\n rearranges(a, b)":                                         "b has not been read",
		"line n (u v)[n]\nconstraints:\n reaches(u, v, from 1)":                                     "needs a graph",
		"line n s\nconstraints:\n at(n, s) = 1":                                                     "n is not repeated",
		"line n s a[n]\nconstraints:\n sum(at(a, s)) = 1":                                           "a has not been read",
		"line n a[n]\nconstraints:\n cell(a, 1, 1, \".\")":                                          "a is not a grid",
		"repeat 2:\n  line t{\"1\" x | \"2\"}\nconstraints:\n set(t, (x), add \"1\", remove \"2\")": `the form "2" has no x`,
		"line n n":                                        "two variables are named n",
		"line n a[n]\n line b[a]":                         "a has several values",
		"line s:word\nconstraints:\n s < 3":               "s is a string",
		"line n\nconstraints:\n prev(n) < n":              "n is not repeated",
		"line n m a[n] b[m]\nconstraints:\n a < b":        "do not pair up",
		"line k{\"1\" x | \"2\" y}\nconstraints:\n x < y": "never read together",
	} {
		if _, err := NewValidator(mustParse(t, "format:\n "+text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestHugeCountsEndQuickly(t *testing.T) {
	v := confirmedValidator(t, "format:\n line n m\n repeat n:\n  line a[m]")
	if got := v.Check([]byte("1000000000000000000 0\n")); got.Validity != Invalid {
		t.Errorf("got %v, want invalid", got)
	}
}

// These would take hours if any step went over the long line again.
func TestLongLinesAreReadOnce(t *testing.T) {
	const times = 500_000
	long := strings.Repeat("é", 2_000_000)
	for format, input := range map[string]string{
		"line s:word\n repeat until end:\n  line r\nconstraints:\n count(s, \"a\") <= r <= len(s)": long + strings.Repeat("\n1", times),
		"line n m\n repeat n:\n  line a[m]\n line s:word":                                          fmt.Sprint(times, " 0\n", long),
	} {
		if got := confirmedValidator(t, "format:\n "+format).Check([]byte(input)); got.Validity != Valid {
			t.Errorf("%q: %v", format, got)
		}
	}
}

func TestInvisibleFaultsAreNamed(t *testing.T) {
	v := confirmedValidator(t, "format:\n repeat until end:\n  line s:word t:word")
	for input, want := range map[string]string{
		"\ufeffa b\n":             "byte order mark",
		"\xff\xfea\x00 \x00b\x00": "UTF-16",
		"\x00a\x00 \x00b":         "UTF-16",
		"\x1f\x8b\x08\x00":        "compressed",
		"a b\nc d\x00\n":          "line 2: the input has a NUL",
		"a b\rc d\r":              "carriage return alone",
		"a\tb\n":                  "not tabs",
		" a b\n":                  "starts with a space",
	} {
		if got := v.Check([]byte(input)); got.Validity != Invalid || !strings.Contains(got.Reason, want) {
			t.Errorf("%q: got %v, want invalid with %q", input, got, want)
		}
	}
}

func TestRoundNumbersPrintAsPowers(t *testing.T) {
	for _, text := range []string{"0", "64000", "64*10^4", "25*10^30", "10^100000", "10^100000 - 1", "1280000000", "2^70", "3221225472"} {
		if got := mustParse(t, "constraints:\n n <= "+text).Rules[0].Constraint.String(); got != "n <= "+text {
			t.Errorf("got %.40s, want %s", got, text)
		}
	}
}

func TestConfirm(t *testing.T) {
	for _, c := range []struct{ format, input, want string }{
		{"line n\n line a[n]", "2\n5  6\n", ""},
		{"repeat until end:\n  line n", "1\n2\n3\n", ""},
		{"line n a[n]", "2 1 3\n", ""},
		{"line n\n line a[until end]", "2\n5 6\n", "still accepts"},
		{"line n\n line a b c", "2\n5 6\n", "example 1: line 2: expected the integer c"},
	} {
		err := confirm(mustParse(t, "format:\n "+c.format), []Example{{Input: c.input}})
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %q", c.format, err, c.want)
		}
	}
}

func TestFill(t *testing.T) {
	v := confirmedValidator(t, "format:\n line n\n line a[n]\n line s:word")
	b := Boundary{Values: []Setting{{"n", big.NewInt(9)}, {"len_s", big.NewInt(10)}}}
	if got := v.Fill([]byte("2\n1 2\nab\n"), b); got != 0.25 {
		t.Errorf("got %v, want 0.25", got)
	}
	for input, want := range map[string]Validity{"2\n1 2\nab\n": Valid, "2\n1  2\nab\n": Invalid} {
		if verdict, got := v.CheckAndFill([]byte(input), b); got != 0.25 || verdict.Validity != want {
			t.Errorf("%q: got %v and %v, want %v and 0.25", input, verdict, got, want)
		}
	}
}

func TestOverride(t *testing.T) {
	read := mustParse(t, "status: guessed\nformat:\n line n m\nconstraints:\n 1 <= n, m <= 5\nunread:\n - n is odd.")
	examples := []Example{{Input: "3 4\n"}}
	for user, want := range map[string]string{
		"constraints:\n n % 2 = 1": "status: confirmed\nformat:\n  line n m\nconstraints:\n  n % 2 = 1\nnotes:",
		"format:\n line n k":       "  1 <= n\n  n <= 5\nunread:\n  - n is odd.\n  - 1 <= m\n  - m <= 5\n  - nothing bounds k\n",
		"constraints:\n n <= 2":    "it rejects example 1: line 1: n = 3 exceeds 2",
		"unread:\n - what":         "neither a format nor constraints",
	} {
		s, err := read.Override(mustParse(t, user), examples)
		got := strings.ReplaceAll(s.String(), "1 <= n <= 5", "1 <= n\n  n <= 5") + fmt.Sprint(err)
		if !strings.Contains(got, want) {
			t.Errorf("%q:\n got %s\nwant %s", user, got, want)
		}
	}
}

func FuzzCheck(f *testing.F) {
	for _, archive := range archives(f) {
		for _, file := range archive.Files[1:] {
			f.Add(string(archive.Files[0].Data), file.Data)
		}
	}
	f.Fuzz(func(t *testing.T, text string, input []byte) {
		s, err := ParseText(text)
		if err != nil {
			return
		}
		v, err := NewValidator(s)
		if err != nil {
			return
		}
		if first, second := v.Check(input), v.Check(input); first != second {
			t.Errorf("first %v, then %v", first, second)
		}
	})
}

func TestAFaultInALargeGraphHasItsLine(t *testing.T) {
	const n = 100_000
	for rule, last := range map[string]string{"tree(u, v, n)": "closes a cycle", "graph(u, v, n, first 1, no_multi_edges)": "is repeated"} {
		v := confirmedValidator(t, "format:\n line n\n repeat n - 1:\n  line u v\nconstraints:\n "+rule)
		path := fmt.Appendln(nil, n)
		for i := 1; i < n-1; i++ {
			path = fmt.Appendln(path, i, i+1)
		}
		if got := v.Check(fmt.Appendln(path, n-1, n)); got.Validity != Valid {
			t.Errorf("%s: a path gives %v", rule, got)
		}
		if got, want := v.Check(fmt.Appendln(path, 8, 7)).Reason, "line 100000: the edge u = 8, v = 7 "+last; got != want {
			t.Errorf("%s: got %q, want %q", rule, got, want)
		}
	}
}

func BenchmarkTargetValidator(b *testing.B) {
	const n = 1_000_000
	random := Random(1)
	array, tree := fmt.Appendln(nil, n), fmt.Appendln(nil, n)
	labels, graph, queries, grid := random.Perm(n), fmt.Appendln(nil, n), fmt.Appendln(nil, n), fmt.Appendln(nil, n)
	for i, label := range labels {
		graph = fmt.Appendln(graph, label+1, labels[(i+1+random.IntN(n/2-1))%n]+1)
		queries = fmt.Appendln(queries, 1+i%2, min(i, label)+1, max(i, label)+1)
		grid = fmt.Appendf(grid, "%010b\n", label%1024)
		array = append(strconv.AppendInt(array, int64(label+1), 10), ' ')
		if i > 0 {
			tree = fmt.Appendln(tree, labels[random.IntN(i)]+1, label+1)
		}
	}
	for _, c := range []struct {
		name, text string
		input      []byte
	}{
		{"array", "line a[n]\nconstraints:\n 1 <= a <= 10^9", array},
		{"permutation", "line a[n]\nconstraints:\n 1 <= a <= n\n distinct(a)", array},
		{"tree", "repeat n - 1:\n  line u v\nconstraints:\n tree(u, v, n)", tree},
		{"graph", "repeat n:\n  line u v\nconstraints:\n graph(u, v, n, first 1, no_loops, no_multi_edges)", graph},
		{"queries", "repeat n:\n  line type{\"1\" l r | \"2\" l r}\nconstraints:\n 1 <= l <= r <= n", queries},
		{"grid", "repeat n:\n  line row:word\nconstraints:\n len(row) = 10\n alphabet(row, \"01\")", grid},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.SetBytes(int64(len(c.input)))
			start := cpuTime(b)
			for b.Loop() {
				if got := confirmedValidator(b, "format:\n line n\n "+c.text).Check(c.input); got.Validity != Valid {
					b.Fatal(got)
				}
			}
			b.ReportMetric(float64(b.N*len(c.input))/1e6/(cpuTime(b)-start).Seconds(), "MB/cpu-s")
		})
	}
}

func cpuTime(b *testing.B) time.Duration {
	b.Helper()
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func confirm(s Spec, examples []Example) error {
	v, err := NewValidator(s)
	if err != nil {
		return err
	}
	return v.Confirm(examples)
}
