package translate

import (
	"cmp"
	"slices"

	"stab/stages/saturate/internal/interval"
	"stab/stages/saturate/internal/model"
	"stab/stages/spec"
)

// declare makes the variables in reading order, so that outer counts are older than inner ones.
func (t *translator) declare() {
	t.main.values = make(map[spec.Ref]model.Sum, len(t.order))
	for _, f := range t.order {
		for _, loop := range f.Repeats {
			if _, known := t.counts[loop.ID]; !known {
				t.declareLoop(loop, f)
			}
		}
		if f.Type == spec.Int {
			t.addQuantity(f.Name, f, t.variable(&t.main, valueOf(f.Name)), t.role(f))
		}
		if f.measured {
			t.declareLength(f)
		}
	}
	// A loop may have no field of its own: it holds literals, or names from another option.
	for id, loop := range t.loops {
		if _, known := t.counts[id]; !known {
			t.counts[id] = t.count(cmp.Or[spec.Expr](loop.Count, spec.Integer(1)))
		}
	}
	if t.casesLoop >= 0 {
		t.Cases, t.HasCases = t.counts[t.casesLoop].Single()
	}
}

func (t *translator) role(f *field) Role {
	switch {
	case f.drives:
		return Size
	case t.inCase(f):
		return Scalar
	}
	return Element
}

func (t *translator) addQuantity(name string, f *field, value model.Sum, role Role) {
	t.Quantities = append(t.Quantities, Quantity{Name: name, Field: f.Name, Value: value, Role: role})
}

func (t *translator) declareLoop(loop spec.Loop, first *field) {
	count := model.Number(1)
	if loop.Count != nil {
		count = t.count(loop.Count)
		t.Model.RequireOrder(model.Number(0), count)
	} else {
		if t.numbered(loop) {
			count = t.Model.NewVar(interval.AtLeast(interval.One))
		}
		if !slices.ContainsFunc(t.Quantities, func(q Quantity) bool { return q.Name == spec.CountName(first.Name) }) {
			t.addQuantity(spec.CountName(first.Name), first, count, Size)
		}
	}
	t.counts[loop.ID] = count
	t.filled = append(t.filled, count)
}

// numbered reports whether a comparison uses the position in a loop, and so may bound its length.
func (t *translator) numbered(loop spec.Loop) bool {
	for _, rule := range t.spec.Rules {
		c, _ := rule.Constraint.(spec.Compare)
		for _, ref := range spec.Refs(c.Left, c.Right) {
			if f := t.fields[ref.Name]; ref.Aspect == spec.Index && f.depth() > 0 && f.Repeats[f.depth()-1].ID == loop.ID {
				return true
			}
		}
	}
	return false
}

func (t *translator) declareLength(f *field) {
	role := Size
	switch definition, defined := t.lengthDefinition(f); {
	case defined:
		f.length = t.integer(&t.main, definition)
		t.Model.RequireOrder(model.Number(0), f.length)
	case f.tokens != nil:
		lengths := make([]model.Sum, len(f.tokens))
		for i, token := range f.tokens {
			lengths[i] = model.Number(int64(len(token)))
		}
		f.length = t.Model.NewVar(interval.All)
		t.requireAmong(f.length, lengths)
		role = Element
	default:
		f.length = t.Model.NewVar(interval.AtLeast(interval.Zero))
	}
	t.main.values[lengthOf(f.Name)] = f.length
	t.addQuantity(spec.LengthName(f.Name), f, f.length, role)
	t.filled = append(t.filled, f.length)
}

// lengthDefinition finds a rule len(f) = e over earlier fields. Using e itself for the length
// lets the size of a grid be the very n * m that a rule limits.
func (t *translator) lengthDefinition(f *field) (spec.Expr, bool) {
	unknown := func(ref spec.Ref) bool {
		_, declared := t.main.values[ref]
		return !declared || t.fields[ref.Name].varies
	}
	for _, i := range f.rules {
		c, ok := t.spec.Rules[i].Constraint.(spec.Compare)
		if !ok || c.Relation != spec.Equal {
			continue
		}
		for _, sides := range [][2]spec.Expr{{c.Left, c.Right}, {c.Right, c.Left}} {
			if ref, _ := sides[0].(spec.Ref); ref == lengthOf(f.Name) && !slices.ContainsFunc(spec.Refs(sides[1]), unknown) {
				return sides[1], true
			}
		}
	}
	return nil, false
}
