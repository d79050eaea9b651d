package saturate

import (
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"stab/stages/saturate/internal/interval"
	"stab/stages/saturate/internal/model"
	"stab/stages/saturate/internal/translate"
	"stab/stages/spec"
)

var randomNames = []string{"x", "y", "z"}

func pick(r *rand.Rand, options ...string) string { return options[r.IntN(len(options))] }

func randomExpr(r *rand.Rand, depth int) string {
	if depth == 0 || r.IntN(5) == 0 {
		return pick(r, "x", "y", "z", "x", "y", "z", fmt.Sprint(r.IntN(12)))
	}
	form := pick(r, "(A + B)", "(A - B)", "(A * B)", "(A * B)", "min(A, B)", "max(A, B)", "abs(A)", "gcd(x, y)", "(A / 2)",
		"(z % 3)", "(x % (abs(y) + 1))", "floor(A / (abs(z) + 1))", "ceil(A / 3)", "(A)^2", "y^3", "2^abs(x)", "abs(y)^abs(z)")
	return strings.NewReplacer("A", randomExpr(r, depth-1), "B", randomExpr(r, depth-1)).Replace(form)
}

func randomCompare(r *rand.Rand) string {
	return pick(r, randomNames...) + pick(r, " + ", " * ", " - ") + randomExpr(r, 1) +
		pick(r, " <= ", " <= ", " < ", " >= ", " = ", " != ") + randomExpr(r, 2)
}

// randomScalars returns a spec of three integers in the range.
func randomScalars(r *rand.Rand, low, high int) string {
	text := fmt.Sprintf("format:\n  line x y z\nconstraints:\n  %d <= x, y, z <= %d\n", low, high)
	for range 1 + r.IntN(3) {
		text += "  " + pick(r, randomCompare(r), randomCompare(r), randomCompare(r), randomCompare(r),
			randomCompare(r)+" or "+randomCompare(r), pick(r, "prime(x)", "power_of_two(y)", `z in {"0", "2", "5"}`)) + "\n"
	}
	return text
}

// bruteForce lists the inputs that the validator, which shares no code with the solvers, accepts.
func bruteForce(t *testing.T, s spec.Spec, low, high int) [][3]int {
	t.Helper()
	validator, err := spec.NewValidator(s)
	if err != nil {
		t.Fatal(err)
	}
	var found [][3]int
	for x := low; x <= high; x++ {
		for y := low; y <= high; y++ {
			for z := low; z <= high; z++ {
				if validator.Check(fmt.Appendf(nil, "%d %d %d\n", x, y, z)).Validity != spec.Invalid {
					found = append(found, [3]int{x, y, z})
				}
			}
		}
	}
	return found
}

func TestEmbeddedMatchesBruteForce(t *testing.T) { matchBruteForce(t, Embedded(), 400) }
func TestCPSATMatchesBruteForce(t *testing.T)    { matchBruteForce(t, startCPSAT(t), 60) }

func matchBruteForce(t *testing.T, solver Solver, models int) {
	t.Helper()
	solved := 0
	for seed := range uint64(models) {
		r := spec.Random(seed, "brute force")
		low := r.IntN(7) - 5
		text := randomScalars(r, low, low+8)
		s := parseSpec(t, text)
		solutions := bruteForce(t, s, low, low+8)
		boundaries, err := Saturate(t.Context(), s, Options{Solver: solver})
		if len(solutions) == 0 {
			if !errors.Is(err, ErrContradiction) {
				t.Errorf("%shas no solution, but got %s", text, describe(boundaries, err))
			}
			continue
		}
		solved++
		if err != nil {
			t.Errorf("%s%v", text, err)
			continue
		}
		for _, b := range boundaries {
			if !isMaximal(b, solutions) {
				t.Errorf("%s%sis not a maximal solution", text, describe([]spec.Boundary{b}, nil))
			}
		}
		if got, want := largestProduct(t, s, solver), bestProduct(solutions); got != want {
			t.Errorf("%sthe largest x * y - z is %d, got %d", text, want, got)
		}
	}
	if solved < models/2 || solved == models {
		t.Errorf("%d of %d models have solutions, which is no fair mix", solved, models)
	}
}

// isMaximal reports whether a boundary is a solution, and no other is as large in every variable.
func isMaximal(b spec.Boundary, solutions [][3]int) bool {
	var point [3]int
	for i, setting := range b.Values {
		point[i] = int(setting.Value.Int64())
	}
	found := false
	for _, s := range solutions {
		if s == point {
			found = true
		} else if s[0] >= point[0] && s[1] >= point[1] && s[2] >= point[2] {
			return false
		}
	}
	return found
}

func bestProduct(solutions [][3]int) int64 {
	best := solutions[0][0]*solutions[0][1] - solutions[0][2]
	for _, s := range solutions {
		best = max(best, s[0]*s[1]-s[2])
	}
	return int64(best)
}

// largestProduct asks an engine directly for the optimum of an objective that is not monotone.
func largestProduct(t *testing.T, s spec.Spec, solver Solver) int64 {
	t.Helper()
	p, _, err := translate.Translate(s, DefaultMaxInputBytes, model.Budget)
	if err != nil {
		t.Fatal(err)
	}
	m, q := p.Model, p.Quantities
	objective := m.Intern(m.Apply(model.Mul, q[0].Value, q[1].Value).Minus(q[2].Value))
	m.Propagate()
	for _, g := range m.Groups([]model.ID{objective}) {
		if g.Has(objective) {
			shares := []model.Share{{Node: objective, Weight: interval.One}}
			best, err := solver.maximize(t.Context(), m, g, model.Goal{Shares: shares, Scale: interval.One, Levels: m.Bounds(objective)})
			if err != nil {
				t.Fatal(err)
			}
			return best.level.Big().Int64()
		}
	}
	return m.Bounds(objective).Hi.Big().Int64()
}

// randomCases returns a spec of cases with two sizes, whose limits are up to scale.
func randomCases(r *rand.Rand, scale int) string {
	limit := func() int { return 2 + r.IntN(scale) }
	text := "format:\n  line t\n  repeat t:\n    line n m\n" +
		pick(r, "    line a[n]\n    line b[m]\n", "    repeat n:\n      line a[m]\n    line b\n", "    line a[n + m] b\n") +
		fmt.Sprintf("constraints:\n  1 <= t <= %d\n  1 <= n <= %d\n  1 <= m <= %d\n  1 <= a, b <= n\n", min(limit(), 1000), limit(), limit())
	for range 1 + r.IntN(3) {
		rule := pick(r, "sum(n) <= L", "sum(m) <= L", "sum(n + m) <= L", "sum(n * m) <= L", "n * m <= L", "n + m <= L", "sum(n^2) <= L",
			"m <= n", "n % 2 = 1", "m <= n * (n + 1) / 2")
		text += "  " + strings.ReplaceAll(rule, "L", fmt.Sprint(limit())) + "\n"
	}
	return text
}

// fullInput prints a boundary of a spec whose counts are all that its rules depend on.
func fullInput(t *testing.T, nodes []spec.Node, b spec.Boundary) (tokens []string) {
	t.Helper()
	value := func(ref spec.Ref) (*big.Rat, bool) {
		n, ok := b.Value(ref.Name)
		return new(big.Rat).SetInt(n), ok
	}
	for _, node := range nodes {
		switch node := node.(type) {
		case spec.Line:
			tokens = append(tokens, strings.Join(fullInput(t, node.Body, b), " ")+"\n")
		case spec.Field:
			n, _ := b.Value(node.Name)
			tokens = append(tokens, n.String())
		case spec.Repeat:
			count, err := spec.Eval(node.Count, value)
			if err != nil {
				t.Fatal(err)
			}
			body := fullInput(t, node.Body, b)
			for range count.Num().Int64() {
				tokens = append(tokens, body...)
			}
		}
	}
	return tokens
}

func TestBoundariesCanBePrintedAsTheyAre(t *testing.T) {
	capped := 0
	for seed := range uint64(400) {
		r := spec.Random(seed, "printed")
		text := randomCases(r, 300)
		s, opts := parseSpec(t, text), Options{MaxInputBytes: 100 + r.Int64N(20000)}
		validator, err := spec.NewValidator(s)
		if err != nil {
			t.Fatal(err)
		}
		boundaries, err := Saturate(t.Context(), s, opts)
		if err != nil {
			t.Fatalf("%s%v", text, err)
		}
		for _, b := range boundaries {
			input := strings.Join(fullInput(t, s.Format, b), "")
			if verdict := validator.Check([]byte(input)); verdict.Validity == spec.Invalid || int64(len(input)) > opts.MaxInputBytes {
				t.Errorf("%s%s%d of %d bytes: %s", text, describe([]spec.Boundary{b}, nil), len(input), opts.MaxInputBytes, verdict.Reason)
			}
			if b.Capped {
				capped++
			}
		}
	}
	if capped == 0 {
		t.Error("the size limit never mattered")
	}
}

func TestEnginesAgreeOnRandomCases(t *testing.T) {
	solver := startCPSAT(t)
	for seed := range uint64(10) {
		text := randomCases(spec.Random(seed, "agreement"), 100_000)
		want := anonymous(Saturate(t.Context(), parseSpec(t, text), Options{}))
		if got := anonymous(Saturate(t.Context(), parseSpec(t, text), Options{Solver: solver})); got != want || strings.HasPrefix(got, "error") {
			t.Errorf("%sembedded:\n%scpsat:\n%s", text, want, got)
		}
	}
}
