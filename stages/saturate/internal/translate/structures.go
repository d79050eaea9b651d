package translate

import (
	"slices"

	"stab/stages/saturate/internal/interval"
	"stab/stages/saturate/internal/model"
	"stab/stages/spec"
)

// applyOccurs ties the number of readings to the number of values that they can take.
func (t *translator) applyOccurs(c spec.Occurs) {
	if !t.integral(c.Least, c.Most, c.From, c.To) {
		return
	}
	m := t.Model
	var count model.Sum
	var varieties, lows, highs []model.Sum
	for _, name := range c.Names {
		f := t.fields[name]
		count = count.Plus(t.repeated(model.Number(1), t.readings(f, c.Per)))
		if variety, known := t.variety(f); known {
			varieties = append(varieties, variety)
		}
		if f.extremes != nil {
			lows, highs = append(lows, f.extremes[0]), append(highs, f.extremes[1])
		}
	}
	value := func(e spec.Expr) model.Sum { return t.integer(&t.main, e) }
	switch {
	case c.Least == nil:
	case c.From != nil:
		m.RequireOrder(t.times(value(c.Least), value(c.To).Minus(value(c.From)).Offset(1)), count)
	case c.Most != nil: // Some number of values must share the readings within both bounds.
		used := m.NewVar(interval.AtLeast(interval.Zero))
		m.RequireOrder(t.times(value(c.Least), used), count)
		m.RequireOrder(count, t.times(value(c.Most), used))
	default:
		m.RequireOrder(value(c.Least), count)
	}
	if c.Least != nil && c.Most != nil {
		m.RequireOrder(value(c.Least), value(c.Most))
	}
	if c.Most == nil || len(varieties) < len(c.Names) {
		return
	}
	variety := t.reduce(model.Max, varieties)
	if len(lows) > 1 {
		variety = t.reduce(model.Max, highs).Minus(t.reduce(model.Min, lows)).Offset(1)
	}
	m.RequireOrder(count, t.times(value(c.Most), variety))
}

// applyExists asks for one more reading that passes the test, and for a pass of the loop for each such rule so far.
func (t *translator) applyExists(rule int, c spec.Exists) {
	f := t.lastRead(spec.Refs(spec.Sides(c.Test)...))
	if f == nil {
		return
	}
	witness := &t.main
	if f.depth() > 0 {
		witness = newReading(f)
		witness.unranked = true
		var witnesses int64
		for _, earlier := range f.rules[:slices.Index(f.rules, rule)+1] {
			if _, ok := t.spec.Rules[earlier].Constraint.(spec.Exists); ok {
				witnesses++
			}
		}
		t.Model.RequireOrder(model.Number(witnesses), t.passes(f))
	}
	for _, test := range c.Test {
		t.applyImplied(witness, test)
	}
	t.complete(witness)
}

// element returns what at(h, s) stands for: one more reading of h, the same wherever it is used.
func (t *translator) element(ref spec.Ref) model.Sum {
	if s, ok := t.main.values[ref]; ok {
		return s
	}
	r := newReading(t.fields[ref.Name])
	s := t.variable(r, valueOf(ref.Name))
	t.main.values[ref] = s
	t.complete(r)
	return s
}

// requireComposite accepts the multiples of a few small primes, so it misses the largest composite by at most 1.
func (t *translator) requireComposite(s model.Sum) {
	var slacks []model.Sum
	for _, p := range []int64{2, 3, 5, 7} {
		slacks = append(slacks, t.Model.Apply(model.Min, s.Offset(-2*p), t.slack(spec.Equal, t.Model.Apply(model.Mod, s, model.Number(p)))))
	}
	t.Model.RequireOrder(model.Number(4), s)
	t.Model.RequireAny(slacks)
}
