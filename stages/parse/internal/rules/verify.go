package rules

import (
	"errors"
	"slices"

	"stab/stages/parse/internal/layout"
	"stab/stages/spec"
)

// verified drops the rules that cannot be checked or that the examples break, and settles the status.
func (r *reader) verified(examples []spec.Example) spec.Spec {
	r.supplyRanges()
	r.supplyLeastCounts()
	r.dropTrivialSums()
	r.supplyLengths(examples)
	r.supplyMostCases()
	s := spec.Spec{Status: spec.Guessed, Format: r.Format}
	for {
		s.Rules = r.rules()
		validator, err := spec.NewValidator(s)
		if err != nil && r.dropMalformed(s) {
			continue
		}
		if err != nil {
			return spec.Spec{Status: spec.Unknown, Unread: []string{"The format that was read is not usable: " + err.Error() + "."}}
		}
		var fault *spec.Fault
		if err = validator.Confirm(examples); errors.As(err, &fault) && fault.Rule >= 0 {
			r.dropBroken(fault.Rule)
			continue
		}
		if fault != nil {
			return spec.Spec{Status: spec.Unknown, Unread: []string{"The format that was read does not fit " + err.Error() + "."}}
		}
		if err == nil && !r.Guessed {
			s.Status = spec.Confirmed
		}
		r.dropImplied()
		r.reportUnbounded()
		s.Rules, s.Unread, s.Notes = r.rules(), r.unread, r.notes
		return s
	}
}

func (r *reader) rules() []spec.Rule {
	var rules []spec.Rule
	for _, d := range r.drafts {
		rules = append(rules, spec.Rule{Constraint: d.Constraint, Source: d.source})
	}
	return rules
}

func (r *reader) drop(i int) {
	r.giveUp(r.drafts[i].origin)
	r.drafts = slices.Delete(r.drafts, i, i+1)
}

// dropBroken keeps the ceiling of a fixed value such as n = 45000, since the examples of such a problem are smaller than its tests.
func (r *reader) dropBroken(i int) {
	broken := r.drafts[i]
	r.drop(i)
	if c, ok := broken.Constraint.(spec.Compare); ok && c.Relation == spec.Equal {
		ref, isRef := c.Left.(spec.Ref)
		if _, constant := c.Right.(spec.Num); isRef && constant && ref.Aspect == spec.Value {
			r.add(compare(ref, spec.AtMost, c.Right), origin{source: broken.source, inferred: true})
		}
	}
}

// dropMalformed drops each rule whose variables do not fit together, and reports whether there was one.
func (r *reader) dropMalformed(s spec.Spec) bool {
	rules, before := s.Rules, len(r.drafts)
	for i := range slices.Backward(rules) {
		s.Rules = rules[i : i+1]
		if _, err := spec.NewValidator(s); err != nil {
			r.drop(i)
		}
	}
	return len(r.drafts) < before
}

// dropImplied removes a constant lower bound where the variable has a tighter one, as "positive" beside 2 ≤ n.
func (r *reader) dropImplied() {
	least := func(d draft) (spec.Expr, int, bool) {
		c, _ := d.Constraint.(spec.Compare)
		low, constant := smallInteger(c.Left)
		_, isRef := c.Right.(spec.Ref)
		return c.Right, low, constant && isRef && c.Relation == spec.AtMost
	}
	tightest := map[spec.Expr]int{}
	for _, d := range r.drafts {
		if ref, low, ok := least(d); ok {
			tightest[ref] = max(tightest[ref], low)
		}
	}
	r.drafts = slices.DeleteFunc(r.drafts, func(d draft) bool {
		ref, low, ok := least(d)
		return ok && 0 <= low && low < tightest[ref]
	})
}

// supplyLeastCounts takes a count with no lower bound to be positive.
func (r *reader) supplyLeastCounts() {
	below, _ := r.bounded()
	for _, v := range r.Variables {
		counts := slices.ContainsFunc(r.Variables, func(other *layout.Variable) bool {
			return other.Length.String() == v.Name || slices.ContainsFunc(other.Loops, func(l *layout.Loop) bool { return l.Count == valueOf(v) })
		})
		if counts && !below[valueOf(v)] {
			r.add(compare(spec.Integer(1), spec.AtMost, valueOf(v)), origin{source: r.declaration(v).source, inferred: true})
		}
	}
}

// supplyMostCases bounds a number of cases that is not bounded otherwise, by the limit on the sum of a positive size over them.
func (r *reader) supplyMostCases() {
	for _, d := range r.drafts {
		sum, ok := d.Constraint.(spec.Total)
		size, isRef := sum.Of.(spec.Ref)
		if _, constant := sum.Bound.(spec.Num); !ok || !isRef || !constant || sum.AtLeast || size.Aspect != spec.Value && size.Aspect != spec.Len {
			continue
		}
		v := r.Named(size.Name)
		if len(v.Loops) != 1 || v.Type != spec.Word && (v.Type != spec.Int || r.lowest(v) < 1 || size.Aspect == spec.Len) {
			continue
		}
		if count, ok := v.Loops[0].Count.(spec.Ref); ok && r.highest(r.Named(count.Name)) == nil {
			r.add(compare(count, spec.AtMost, sum.Bound), origin{source: d.source, inferred: true})
		}
	}
}
