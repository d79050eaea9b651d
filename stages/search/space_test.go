package search

import (
	"context"
	"math/big"
	"slices"
	"strings"
	"testing"

	"stab/catalog"
	"stab/stages/saturate"
	"stab/stages/spec"
)

const casesSpec = "line t\nrepeat t:\n  line n k\n  line a[n]\nconstraints:\n1 <= t <= 1000\n1 <= k <= n <= 80000\n1 <= a <= 10^9\nsum(n) <= 80000"

func spaceOf(t *testing.T, text string, examples ...string) *Space {
	t.Helper()
	s, err := spec.ParseText("status: confirmed\nformat:\n" + text)
	if err != nil {
		t.Fatal(err)
	}
	statement := Statement{Spec: s, Catalog: catalog.Default(), Saturate: func(ctx context.Context, s spec.Spec) ([]spec.Boundary, error) {
		return saturate.Saturate(ctx, s, saturate.Options{})
	}}
	for _, example := range examples {
		statement.Examples = append(statement.Examples, spec.Example{Input: example})
	}
	return NewSpace(statement)
}

func TestAProbeShrinksSizesAndTheBandsThatDependOnThem(t *testing.T) {
	space := spaceOf(t, casesSpec)
	tests, err := space.Tests(t.Context(), 1)
	if err != nil {
		t.Fatal(err)
	}
	p := tests[0].Point
	p.bands[spec.Ref{Name: "k"}] = band{0, 0.5, true}
	for scale, want := range map[float64]string{1: "k <= 283", 0.125: "t <= 1, n <= 10^4, k <= 100"} {
		if g, err := space.scaled(t.Context(), p, scale); err != nil || g.Narrowing != want || !strings.Contains(g.Source, want) {
			t.Errorf("at %v: %q, %v; want %q", scale, g.Narrowing, err, want)
		}
	}
}

func TestTheAxisIsTheLargestSizeOrElseValue(t *testing.T) {
	for text, want := range map[string]string{casesSpec: "n", "line s:word\nconstraints:\nlen(s) <= 500": "len(s)", "line a b\nconstraints:\n1 <= a <= 9\n1 <= b <= 10^12": "b"} {
		space := spaceOf(t, text)
		tests, err := space.Tests(t.Context(), 1)
		if err != nil {
			t.Fatal(err)
		}
		if axis, ok := space.Axis(tests[0]); !ok || axis.Name != want {
			t.Errorf("%q: the axis is %q, want %q", text, axis.Name, want)
		}
	}
}

func TestGuessesAreWhatEveryExampleKeeps(t *testing.T) {
	examples := []string{"4 3\n1 2 10\n2 3 15\n1 4 25\n", "3 2\n1 3 5\n2 3 5\n"}
	space := spaceOf(t, "line n m\nrepeat m:\n  line u v w", examples...)
	guesses := strings.Split(strings.ReplaceAll(describe(space.guesses(extents(space.Spec, []byte(examples[0]), []byte(examples[1])))), ", ", ","), ",")
	for rule, want := range map[string]bool{"u < v": true, "v <= n": true, "w % 5 = 0": true, "connected)": true, "w <= n": false, "distinct(w)": false} {
		if slices.Contains(guesses, rule) != want {
			t.Errorf("%s: want it guessed: %v; the guesses are %v", rule, want, guesses)
		}
	}
}

func TestOnlyTheNeededRulesStay(t *testing.T) {
	var all []spec.Rule
	for i := range int64(20) {
		all = append(all, atMost(spec.Ref{Name: "a"}, big.NewInt(i)))
	}
	kept := needed(nil, all, nil, func(rules []spec.Rule) bool {
		text := describe(rules) + ","
		return strings.Contains(text, "= 3,") && (strings.Contains(text, "= 11,") || strings.Contains(text, "= 17,"))
	})
	if got := describe(kept); got != "a <= 3, a <= 17" {
		t.Errorf("got %s", got)
	}
}

func TestStepsReachManyDifferentGenerators(t *testing.T) {
	for _, text := range []string{casesSpec, "line a b\nconstraints:\n1 <= a, b <= 10^18"} {
		space := spaceOf(t, text)
		seeds, err := space.Tests(t.Context(), 5)
		if err != nil {
			t.Fatal(err)
		}
		moves, bodies := space.neighbourhood(t.Context(), spec.Random(1)), map[string]bool{}
		for i := range 200 {
			if g, err := space.write(t.Context(), moves.step(seeds[i%len(seeds)].Point), nil); err == nil {
				bodies[body(g)] = true
			}
		}
		if len(bodies) < 50 {
			t.Errorf("%q: 200 steps gave %d generators", text, len(bodies))
		}
	}
}
