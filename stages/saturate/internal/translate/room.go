package translate

import (
	"slices"
	"strconv"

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

// applyOrder leaves room for a sequence that must rise, fall or change at every step.
func (t *translator) applyOrder(c spec.Compare) {
	for _, g := range c.Gaps() {
		f, other := t.fields[g.High.Name], t.fields[g.Low.Name]
		aspects := []spec.Aspect{g.High.Aspect, g.Low.Aspect}
		if f.Type != spec.Int || f.depth() != other.depth() || !slices.Contains(aspects, spec.Value) {
			continue
		}
		steps := t.passes(f).Offset(-1)
		if g.Unequal {
			if f == other {
				t.Model.RequireOrder(t.Model.Apply(model.Min, steps, model.Number(1)), t.spread(f))
			}
		} else if stride, ok := t.stride(g); ok {
			t.Model.RequireOrder(steps.Scale(stride), t.spread(f))
		}
	}
}

// stride returns the least positive step of a sequence. With prev(r) < l and l < r, it is 2.
func (t *translator) stride(across spec.Gap) (interval.Int, bool) {
	stride := interval.OfBig(across.Least)
	if across.High.Name != across.Low.Name {
		stride = interval.All.Lo
		for _, within := range t.spec.GapsBetween(across.High.Name, across.Low.Name) {
			if !within.Unequal && within.High.Name == across.Low.Name {
				stride = interval.Max(stride, interval.OfBig(across.Least).Add(interval.OfBig(within.Least)))
			}
		}
	}
	modulus := interval.OfBig(t.spec.Modulus(across.High.Name))
	return stride.CeilDiv(modulus).Mul(modulus), stride.Sign() > 0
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
		return m.Apply(model.Div, t.spread(f), model.Sum{Const: interval.OfBig(t.spec.Modulus(f.Name))}).Offset(1), true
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
		r, refs := standIns(varieties...)
		t.Model.RequireOrder(needed, t.integer(r, t.spec.TupleCount(c.Names, refs)))
	} else if len(lows) > 1 {
		t.Model.RequireOrder(needed, t.reduce(model.Max, highs).Minus(t.reduce(model.Min, lows)).Offset(1))
	}
}

func (t *translator) applyGraph(g spec.Graph) {
	vertices := t.integer(&t.main, g.Vertices)
	t.vertices = append(t.vertices, vertices)
	r, refs := standIns(vertices, t.passes(t.fields[g.From]))
	g.Vertices = refs[0]
	for _, limit := range g.EdgeLimits(refs[1], t.spec.GapsBetween(g.From, g.To)) {
		t.require(limit.Relation, t.difference(r, limit))
	}
}

// standIns returns a reference for each sum, and the reading in which it has that value.
func standIns(sums ...model.Sum) (*reading, []spec.Expr) {
	r, refs := newReading(nil), make([]spec.Expr, len(sums))
	for i, sum := range sums {
		ref := valueOf(strconv.Itoa(i))
		r.values[ref], refs[i] = sum, ref
	}
	return r, refs
}
