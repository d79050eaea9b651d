package bounds_test

import (
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/bounds"
)

var unknowns = []spec.Ref{{Name: "x"}, {Name: "y"}, {Name: "z"}}

func compares(t *testing.T, text string) []spec.Compare {
	t.Helper()
	s, err := spec.ParseText("constraints:\n" + text)
	if err != nil {
		t.Fatal(err)
	}
	var found []spec.Compare
	for _, rule := range s.Rules {
		found = append(found, rule.Constraint.(spec.Compare))
	}
	return found
}

func solve(rules []spec.Compare) (bounds.Known, map[spec.Ref]*bounds.Domain) {
	var split []spec.Compare
	for _, c := range rules {
		split = append(split, bounds.Split(c)...)
	}
	known := bounds.Known{}
	known.Narrow(unknowns, split)
	if slices.ContainsFunc(unknowns, func(u spec.Ref) bool { return known[u].Empty() }) {
		return known, nil
	}
	domains, _ := known.Solve(unknowns, split)
	return known, domains
}

func TestEarlierUnknownsLeaveRoom(t *testing.T) {
	for _, c := range []struct{ rules, want string }{
		{"1 <= x < y < z <= 10", "1..8 x + 1..9 y + 1..10"},
		{"1 <= x, y, z\nx + y + z <= 10", "1..8 1..9 - x 1..10 - x - y"},
		{"2 <= x, y <= 100\nx * y <= 50\n0 <= z\nz^2 <= 50", "2..25 2..floor(50 / x) 0..7"},
		{"0 <= x, y, z <= 9\nabs(y - 5) <= min(x, 2)", "0..9 max(5 - x, 3)..min(x + 5, 7) 0..9"},
	} {
		_, domains := solve(compares(t, c.rules))
		got := ""
		for _, u := range unknowns {
			got += fmt.Sprintf(" %s..%s", domains[u].Low(), domains[u].High())
		}
		if got[1:] != c.want {
			t.Errorf("%q gives %q, want %q", c.rules, got[1:], c.want)
		}
	}
}

func randomExpr(rng *rand.Rand, depth int) string {
	if depth == 0 || rng.IntN(4) == 0 {
		return []string{"x", "y", "z", "x", "y", "z", "1", "2", "5"}[rng.IntN(9)]
	}
	forms := []string{"(%s + %s)", "(%s - %s)", "(%s * %s)", "min(%s, %s)", "max(%s, %s)", "abs(%s - %s)", "floor((%s + %s) / 3)", "(%s / 2 + %s)", "((%s + %s) %% 3)"}
	return fmt.Sprintf(forms[rng.IntN(len(forms))], randomExpr(rng, depth-1), randomExpr(rng, depth-1))
}

func holds(rules []spec.Compare, values bounds.Known) bool {
	return !slices.ContainsFunc(rules, func(c spec.Compare) bool {
		gap, err := spec.Eval(spec.Binary{Op: '-', Left: c.Right, Right: c.Left}, func(r spec.Ref) (*big.Rat, bool) { return values[r].Low, true })
		sign := gap.Sign()
		return err != nil || !map[spec.Relation]bool{spec.Less: sign > 0, spec.AtMost: sign >= 0, spec.Equal: sign == 0, spec.NotEqual: sign != 0}[c.Relation]
	})
}

// walk visits every assignment that the domains allow.
func walk(domains map[spec.Ref]*bounds.Domain, values bounds.Known, visit func(bounds.Known)) {
	if len(values) == len(unknowns) {
		visit(values)
		return
	}
	u := unknowns[len(values)]
	d := domains[u]
	checks := d.Checks
	if r := d.Residue; r != nil {
		rest := spec.Binary{Op: '%', Left: bounds.Minus(u, r.Rest), Right: r.Step}
		checks = append(slices.Clone(checks), spec.Compare{Left: rest, Relation: spec.Equal, Right: spec.Integer(0)})
	}
	low, _ := values.Value(d.Low())
	high, _ := values.Value(d.High())
	for value := low.Int64(); value <= high.Int64(); value++ {
		next := maps.Clone(values)
		if next[u] = bounds.Point(big.NewInt(value)); holds(checks, next) {
			walk(domains, next, visit)
		}
	}
}

func TestDomainsAllowOnlyWhatTheRulesDo(t *testing.T) {
	visited := 0
	for seed := range uint64(200) {
		rng := spec.Random(seed)
		text := "-2 <= x <= 3\n0 <= y <= 4\n1 <= z <= 4"
		for range 2 {
			text += fmt.Sprintf("\n%s %s %s + x", randomExpr(rng, 2), []string{"<", "<=", "<=", "=", "!="}[rng.IntN(5)], randomExpr(rng, 1))
		}
		rules := compares(t, text)
		known, domains := solve(rules)
		hopeless := slices.ContainsFunc(rules, func(c spec.Compare) bool {
			return slices.ContainsFunc(bounds.Split(c), func(part spec.Compare) bool {
				never := known.Never(part)
				return never
			})
		})
		if domains == nil || hopeless {
			continue
		}
		walk(domains, bounds.Known{}, func(values bounds.Known) {
			if visited++; !holds(rules, values) {
				t.Fatalf("the domains allow %v, which breaks\n%s", values, text)
			}
		})
	}
	if visited < 1000 {
		t.Errorf("the domains allowed only %d assignments", visited)
	}
}
