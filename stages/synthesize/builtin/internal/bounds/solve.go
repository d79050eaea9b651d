package bounds

import (
	"math/big"
	"slices"

	"stab/stages/spec"
)

const (
	// narrowingRounds ends propagation that creeps, as it does for x < y and y < x.
	narrowingRounds = 12
	// maxRules stops elimination, which can square the number of rules at each step.
	maxRules = 2000
)

// Domain says what an unknown may be, given the unknowns before it.
type Domain struct {
	// Lows and Highs are inclusive integer bounds that all apply.
	Lows, Highs []spec.Expr
	Residue     *Residue
	// Checks are the comparisons that the other fields do not ensure.
	Checks []spec.Compare
}

// Low is the largest of the lower bounds.
func (d *Domain) Low() spec.Expr { return Extreme(spec.Max, d.Lows) }

// High is the smallest of the upper bounds.
func (d *Domain) High() spec.Expr { return Extreme(spec.Min, d.Highs) }

// Refs lists everything that the domain depends on.
func (d *Domain) Refs() []spec.Ref {
	exprs := slices.Concat(d.Lows, d.Highs)
	if d.Residue != nil {
		exprs = append(exprs, d.Residue.Step, d.Residue.Rest)
	}
	for _, c := range d.Checks {
		exprs = append(exprs, c.Left, c.Right)
	}
	return spec.Refs(exprs...)
}

// Extreme returns the Min or Max of one or more expressions.
func Extreme(f spec.Func, exprs []spec.Expr) spec.Expr {
	if len(exprs) == 1 {
		return exprs[0]
	}
	return spec.Call{Func: f, Args: exprs}
}

// LooksBack reports whether an expression uses a previous value, and so has none in a first row.
func LooksBack(exprs ...spec.Expr) bool {
	return anyRef(func(r spec.Ref) bool { return r.Aspect == spec.Prev }, exprs...)
}

// Narrow shrinks the intervals of the unknowns by the rules, which must be Split.
func (k Known) Narrow(unknowns []spec.Ref, rules []spec.Compare) {
	type step struct {
		unknown *spec.Ref
		rule    *spec.Compare
	}
	steps := make([]step, 0, 2*len(rules))
	for i, c := range rules {
		if !LooksBack(c.Left, c.Right) {
			anyRef(func(ref spec.Ref) bool {
				if at := slices.Index(unknowns, ref); at >= 0 {
					steps = append(steps, step{&unknowns[at], &rules[i]})
				}
				return false
			}, c.Left, c.Right)
		}
	}
	for round, changed := 0, true; changed && round < narrowingRounds; round++ {
		changed = false
		for _, s := range steps {
			changed = k.narrow(*s.unknown, *s.rule) || changed
		}
	}
}

// Allows narrows by both lists of rules, and reports whether every unknown keeps a value and every extra rule may hold.
func (k Known) Allows(unknowns []spec.Ref, rules, extra []spec.Compare) bool {
	k.Narrow(unknowns, slices.Concat(rules, extra))
	return !slices.ContainsFunc(unknowns, func(r spec.Ref) bool { return k[r].Empty() }) && !slices.ContainsFunc(extra, k.Never)
}

func (k Known) narrow(unknown spec.Ref, c spec.Compare) (changed bool) {
	before := k[unknown]
	if before.Empty() {
		return false
	}
	after := before
	low, high, exact := k.Isolate(c, unknown)
	if exact && low != nil {
		after.Low = either(larger, after.Low, k.Range(low).Low)
	}
	if exact && high != nil {
		after.High = either(smaller, after.High, k.Range(high).High)
	}
	if !exact {
		after = k.shave(unknown, c)
	}
	k[unknown] = after
	return after != before
}

// shave cuts off, by bisection, the ends of an interval where a comparison cannot hold.
func (k Known) shave(unknown spec.Ref, c spec.Compare) Interval {
	whole := k[unknown]
	if whole.Low == nil || whole.Fixed() {
		return whole
	}
	gap := Minus(c.Right, c.Left)
	hopeless := func(i Interval) bool {
		k[unknown] = i
		return refutes(c.Relation, k.Range(gap))
	}
	kept := whole
	if kept.High == nil {
		if far := add(kept.Low, big.NewRat(1<<62, 1)); hopeless(Interval{Low: far}) {
			kept.High = far
		} else {
			return whole
		}
	}
	if top := kept.High; top.Num().BitLen() <= maxBisectedBits && hopeless(Interval{top, top}) {
		kept.High = bisect(add(kept.Low, minusOne), top, func(x *big.Rat) bool { return hopeless(Interval{x, top}) })
	}
	if bottom := kept.Low; kept.High.Num().BitLen() <= maxBisectedBits && hopeless(Interval{bottom, bottom}) {
		kept.Low = bisect(add(kept.High, one), bottom, func(x *big.Rat) bool { return hopeless(Interval{bottom, x}) })
	}
	return kept
}

const maxBisectedBits = 256

// bisect returns the last integer on the way from good to bad that is not found bad.
func bisect(good, bad *big.Rat, isBad func(*big.Rat) bool) *big.Rat {
	for {
		middle, numerator := newInteger()
		numerator.Rsh(add(good, bad).Num(), 1)
		switch {
		case compare(middle, good) == 0 || compare(middle, bad) == 0:
			return good
		case isBad(middle):
			bad = middle
		default:
			good = middle
		}
	}
}

// Solve gives each rule to the last unknown in it, and passes on to the earlier unknowns whatever
// keeps its bounds from crossing (Fourier–Motzkin elimination). The rules must be Split, and the
// intervals of the unknowns bounded. It also returns the rules that are left for other unknowns.
func (k Known) Solve(unknowns []spec.Ref, rules []spec.Compare) (map[spec.Ref]*Domain, []spec.Compare) {
	domains := make(map[spec.Ref]*Domain, len(unknowns))
	for _, unknown := range slices.Backward(unknowns) {
		d := &Domain{}
		earlier := make([]spec.Compare, 0, len(rules))
		for _, c := range rules {
			if Mentions(unknown, c.Left, c.Right) {
				k.constrain(d, unknown, c)
			} else {
				earlier = append(earlier, c)
			}
		}
		d.Lows = k.tightest(append(d.Lows, spec.Num{Value: k[unknown].Low}), AtMost)
		d.Highs = k.tightest(append(d.Highs, spec.Num{Value: k[unknown].High}),
			func(a, b spec.Expr) spec.Compare { return AtMost(b, a) })
		domains[unknown] = d
		if rules = earlier; len(rules) < maxRules {
			rules = append(rules, k.roomFor(d)...)
		}
	}
	return domains, rules
}

func (k Known) constrain(d *Domain, unknown spec.Ref, c spec.Compare) {
	if r, ok := k.residue(c, unknown); ok && d.Residue == nil && !LooksBack(c.Left, c.Right) {
		d.Residue = &r
		return
	}
	low, high, exact := k.Isolate(c, unknown)
	if low != nil {
		d.Lows = append(d.Lows, low)
	}
	if high != nil {
		d.Highs = append(d.Highs, high)
	}
	if !exact && !k.Always(c) {
		d.Checks = append(d.Checks, c)
	}
}

// tightest drops each bound that another makes needless. Of equals it keeps the first.
func (k Known) tightest(bounds []spec.Expr, looser func(a, b spec.Expr) spec.Compare) []spec.Expr {
	needless := func(bound, other spec.Expr) bool {
		return (LooksBack(bound) || !LooksBack(other)) && k.Always(looser(bound, other))
	}
	var kept []spec.Expr
	for _, bound := range bounds {
		if !slices.ContainsFunc(kept, func(other spec.Expr) bool { return needless(bound, other) }) {
			kept = append(slices.DeleteFunc(kept, func(other spec.Expr) bool { return needless(other, bound) }), bound)
		}
	}
	return kept
}

// roomFor returns the rules under which a domain's bounds do not cross.
func (k Known) roomFor(d *Domain) []spec.Compare {
	var rules []spec.Compare
	for _, low := range d.Lows {
		for _, high := range d.Highs {
			if !LooksBack(low, high) && !k.Range(low).below(k.Range(high)) {
				rules = append(rules, Split(AtMost(low, high))...)
			}
		}
	}
	return rules
}
