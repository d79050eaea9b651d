package translate

import (
	"slices"

	"stab/stages/saturate/internal/interval"
	"stab/stages/saturate/internal/model"
	"stab/stages/spec"
)

// applyPositions states what a rule about index or prev implies for its loop as a whole.
func (t *translator) applyPositions(rule int, compares ...spec.Compare) {
	for _, c := range compares {
		for _, ref := range spec.Refs(c.Left, c.Right) {
			f := t.fields[ref.Name]
			if ref.Aspect == spec.Prev && len(compares) == 1 {
				t.applyOrder(c)
				return
			}
			if ref.Aspect == spec.Index && f.depth() > 0 {
				for _, r := range t.ends(f) {
					r.pending = append(r.pending, rule)
					t.complete(r)
				}
				return
			}
		}
	}
}

// gap is a comparison of the form high - low >= least, or high != low if least is unequal.
type gap struct {
	high, low spec.Ref
	least     interval.Int
	unequal   bool
}

// gaps returns what a comparison between two references, each perhaps plus a constant, says of their order.
func gaps(c spec.Compare) []gap {
	left, leftPlus, leftOK := offsetRef(c.Left)
	right, rightPlus, rightOK := offsetRef(c.Right)
	if !leftOK || !rightOK {
		return nil
	}
	g := gap{high: right, low: left, least: leftPlus.Sub(rightPlus)}
	switch c.Relation {
	case spec.Less:
		g.least = g.least.Add(interval.One)
	case spec.Equal:
		return []gap{g, {high: left, low: right, least: g.least.Neg()}}
	case spec.NotEqual:
		if g.unequal = true; g.least != interval.Zero {
			return nil
		}
	default:
	}
	return []gap{g}
}

func offsetRef(e spec.Expr) (spec.Ref, interval.Int, bool) {
	b, ok := e.(spec.Binary)
	if !ok {
		ref, ok := e.(spec.Ref)
		return ref, interval.Zero, ok
	}
	if _, constantFirst := b.Left.(spec.Num); constantFirst && b.Op == '+' {
		b.Left, b.Right = b.Right, b.Left
	}
	ref, isRef := b.Left.(spec.Ref)
	offset, isInteger := integerOf(b.Right)
	if b.Op == '-' {
		offset = offset.Neg()
	}
	return ref, offset, isRef && isInteger && (b.Op == '+' || b.Op == '-')
}

func integerOf(e spec.Expr) (interval.Int, bool) {
	if n, ok := e.(spec.Num); ok && n.Value.IsInt() {
		return interval.OfBig(n.Value.Num()), true
	}
	return interval.Zero, false
}

// gapsBetween returns the rules on the order of two fields within one reading.
func (t *translator) gapsBetween(a, b string) []gap {
	var found []gap
	for _, rule := range t.fields[a].rules {
		c, _ := t.rules[rule].Constraint.(spec.Compare)
		for _, g := range gaps(c) {
			if g.high == valueOf(a) && g.low == valueOf(b) || g.high == valueOf(b) && g.low == valueOf(a) {
				found = append(found, g)
			}
		}
	}
	return found
}

// applyOrder leaves room for a sequence that must rise, fall or change at every step.
func (t *translator) applyOrder(c spec.Compare) {
	for _, g := range gaps(c) {
		f, other := t.fields[g.high.Name], t.fields[g.low.Name]
		aspects := []spec.Aspect{g.high.Aspect, g.low.Aspect}
		if f.Type != spec.Int || f.depth() != other.depth() || !slices.Contains(aspects, spec.Value) {
			continue
		}
		steps := t.passes(f).Offset(-1)
		if g.unequal {
			if f == other {
				t.Model.RequireOrder(t.Model.Apply(model.Min, steps, model.Number(1)), t.spread(f))
			}
		} else if stride, ok := t.stride(g); ok {
			t.Model.RequireOrder(steps.Scale(stride), t.spread(f))
		}
	}
}

// stride returns the least positive step of a sequence. With prev(r) < l and l < r, it is 2.
func (t *translator) stride(across gap) (interval.Int, bool) {
	stride := across.least
	if across.high.Name != across.low.Name {
		stride = interval.All.Lo
		for _, within := range t.gapsBetween(across.high.Name, across.low.Name) {
			if !within.unequal && within.high.Name == across.low.Name {
				stride = interval.Max(stride, across.least.Add(within.least))
			}
		}
	}
	modulus := t.modulus(t.fields[across.high.Name])
	return stride.CeilDiv(modulus).Mul(modulus), stride.Sign() > 0
}

// modulus returns the m of a rule f % m = r, or 1.
func (t *translator) modulus(f *field) interval.Int {
	for _, rule := range f.rules {
		c, _ := t.rules[rule].Constraint.(spec.Compare)
		remainder, _ := c.Left.(spec.Binary)
		ref, _ := remainder.Left.(spec.Ref)
		modulus, _ := integerOf(remainder.Right)
		_, constant := integerOf(c.Right)
		if c.Relation == spec.Equal && remainder.Op == '%' && ref == valueOf(f.Name) && constant && modulus.Sign() > 0 {
			return modulus
		}
	}
	return interval.One
}

// extremes returns two more readings of an integer, to stand for its lowest and its highest.
func (t *translator) extremes(f *field) (low, high model.Sum) {
	if f.extremes == nil {
		f.extremes = []model.Sum{t.another(f, true), t.another(f, false)}
		t.Model.RequireOrder(f.extremes[0], f.extremes[1])
	}
	return f.extremes[0], f.extremes[1]
}

func (t *translator) spread(f *field) model.Sum {
	low, high := t.extremes(f)
	return high.Minus(low)
}

// variety returns how many different tokens a field can be, where that is known.
func (t *translator) variety(f *field) (model.Sum, bool) {
	m := t.Model
	switch {
	case f.tokens != nil:
		return model.Number(int64(len(f.tokens))), true
	case f.Type == spec.Int:
		return m.Apply(model.Div, t.spread(f), model.Sum{Const: t.modulus(f)}).Offset(1), true
	case f.measured && f.alphabet != "":
		// Strings this long are varied enough for any input, and the power stays within 64 bits.
		enough := interval.Of(1 << 40).FloorLog(interval.Max(f.letters().Const, interval.Of(2)))
		return m.Apply(model.Pow, f.letters(), m.Apply(model.Min, f.length, model.Sum{Const: enough})), true
	}
	return model.Sum{}, false
}

func (t *translator) applyDistinct(c spec.Distinct) {
	var needed model.Sum
	var varieties, lows, highs []model.Sum
	for _, name := range c.Names {
		f := t.fields[name]
		variety, known := t.variety(f)
		if !known {
			return
		}
		varieties = append(varieties, variety)
		count := t.repeated(model.Number(1), t.readings(f, c.Per))
		if c.Tuples {
			needed = count
			continue
		}
		t.Model.RequireOrder(count, variety)
		if f.extremes != nil {
			needed, lows, highs = needed.Plus(count), append(lows, f.extremes[0]), append(highs, f.extremes[1])
		}
	}
	if c.Tuples && len(varieties) > 0 {
		t.Model.RequireOrder(needed, t.tuples(c.Names, varieties))
	} else if len(lows) > 1 {
		t.Model.RequireOrder(needed, t.reduce(model.Max, highs).Minus(t.reduce(model.Min, lows)).Offset(1))
	}
}

// tuples returns how many different tuples fields of the given varieties can make.
func (t *translator) tuples(names []string, varieties []model.Sum) model.Sum {
	var rules []gap
	if len(names) == 2 {
		rules = t.gapsBetween(names[0], names[1])
	}
	if len(rules) == 0 {
		return t.reduce(model.Mul, varieties)
	}
	narrow, wide := t.reduce(model.Min, varieties), t.reduce(model.Max, varieties)
	if !slices.ContainsFunc(rules, func(g gap) bool { return !g.unequal }) {
		return t.times(narrow, wide.Offset(-1))
	}
	return t.Model.Apply(model.Div, t.times(narrow, narrow.Offset(1)), model.Number(2))
}

func (t *translator) applyGraph(g spec.Graph) {
	m := t.Model
	vertices, edges := t.integer(&t.main, g.Vertices), t.passes(t.fields[g.From])
	t.vertices = append(t.vertices, vertices)
	if g.Connected {
		m.RequireOrder(vertices.Offset(-1), edges)
	}
	between := t.gapsBetween(g.From, g.To)
	ordered := slices.ContainsFunc(between, func(k gap) bool { return !k.unequal && k.least.Sign() > 0 })
	loopless := g.NoLoops || g.Acyclic || ordered || slices.ContainsFunc(between, func(k gap) bool { return k.unequal })
	switch {
	case g.Acyclic && !g.Directed:
		m.RequireOrder(edges, vertices.Offset(-1))
	case g.NoMultiEdges:
		// Counting ends of edges keeps n(n-1)/2 free of division.
		ends, neighbours := interval.Of(2), vertices.Offset(1)
		if g.Directed && !g.Acyclic && !ordered {
			ends, neighbours = interval.One, vertices
		}
		if loopless {
			neighbours = vertices.Offset(-1)
		}
		m.RequireOrder(edges.Scale(ends), t.times(vertices, neighbours))
	case loopless:
		m.RequireOrder(m.Apply(model.Min, edges, model.Number(1)), vertices.Offset(-1))
	}
}
