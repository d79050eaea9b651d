package rules

import (
	"errors"
	"fmt"
	"slices"

	"stab/stages/parse/internal/layout"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

// verified drops the rules that cannot be checked or that the examples break, and settles the status.
func (r *reader) verified(examples []spec.Example) spec.Spec {
	r.supplyLeastCounts()
	r.supplyLengths(examples)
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
			r.drop(fault.Rule)
			continue
		}
		if fault != nil {
			return spec.Spec{Status: spec.Unknown, Unread: []string{"The format that was read does not fit " + err.Error() + "."}}
		}
		if err == nil {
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

var lengthCounts = prose.Words("length character letter digit column")

// supplyLengths ties a string to the integer that is called a length, or if the string has
// no bound at all to any integer, provided that they agree in every example.
func (r *reader) supplyLengths(examples []spec.Example) {
	_, above := r.bounded()
	for i, v := range r.Variables {
		fixed := slices.ContainsFunc(r.drafts, func(d draft) bool {
			c, ok := d.Constraint.(spec.Compare)
			return ok && c.Relation == spec.Equal && (c.Left == lengthOf(v) || c.Right == lengthOf(v))
		})
		if !v.IsString() || fixed {
			continue
		}
		if !above[lengthOf(v)] && isOneCharacter(v) && len(v.Samples) > 1 {
			r.add(compare(lengthOf(v), spec.Equal, spec.Integer(1)), r.declaration(v))
			continue
		}
		for _, n := range slices.Backward(r.Variables[:i]) {
			hinted, unbounded := lengthCounts[n.Counts], !above[lengthOf(v)]
			tie := compare(lengthOf(v), spec.Equal, valueOf(n))
			if n.Type == spec.Int && (hinted && unbounded || (hinted || unbounded) && len(v.Samples) > 1) && r.holds(tie, examples) {
				r.add(tie, r.declaration(n))
				break
			}
		}
	}
}

func (r *reader) holds(c spec.Constraint, examples []spec.Example) bool {
	validator, err := spec.NewValidator(spec.Spec{Format: r.Format, Rules: []spec.Rule{{Constraint: c}}})
	return err == nil && !slices.ContainsFunc(examples, func(e spec.Example) bool { return validator.Observe([]byte(e.Input), nil) != nil })
}

func (r *reader) reportUnbounded() {
	below, above := r.bounded()
	for _, v := range r.Variables {
		switch {
		case v.Tags != nil:
		case v.IsString() && !above[lengthOf(v)]:
			r.giveUp(origin{source: fmt.Sprintf("No bound is stated for the length of %s.", v.Name)})
		case isNumeric(v) && !above[valueOf(v)] && !above[lengthOf(v)]:
			r.giveUp(origin{source: fmt.Sprintf("No upper bound is stated for %s.", v.Name)})
		case isNumeric(v) && !below[valueOf(v)]:
			r.giveUp(origin{source: fmt.Sprintf("No lower bound is stated for %s.", v.Name)})
		}
	}
}

// bounded finds the values and lengths that the rules limit, directly or through other variables.
func (r *reader) bounded() (below, above map[spec.Expr]bool) {
	b := limits{below: map[spec.Expr]bool{}, above: map[spec.Expr]bool{}}
	for known := -1; known < len(b.below)+len(b.above); {
		known = len(b.below) + len(b.above)
		for _, d := range r.drafts {
			b.learn(d.Constraint)
		}
	}
	return b.below, b.above
}

type limits struct {
	below, above map[spec.Expr]bool
}

func (b limits) fix(name string) {
	b.below[spec.Ref{Name: name}], b.above[spec.Ref{Name: name}] = true, true
}

func (b limits) learn(constraint spec.Constraint) {
	switch c := constraint.(type) {
	case spec.Compare:
		b.compare(c)
	case spec.Total:
		if !c.AtLeast {
			b.compare(compare(c.Of, spec.AtMost, c.Bound))
		}
	case spec.AnyOf:
		b.anyOf(c)
	case spec.OneOf:
		b.fix(c.Name)
		b.above[spec.Ref{Name: c.Name, Aspect: spec.Len}] = true
	case spec.Graph:
		b.fix(c.From)
		b.fix(c.To)
	case spec.Parents:
		b.fix(c.Name)
	}
}

// anyOf limits a variable that every alternative limits.
func (b limits) anyOf(c spec.AnyOf) {
	for _, name := range spec.Names(c) {
		ref, all := spec.Ref{Name: name}, true
		for _, alternative := range c.Alternatives {
			low, high := b.below[ref], b.above[ref]
			for _, part := range alternative {
				low = low || part.Relation != spec.NotEqual && (part.Right == ref || part.Relation == spec.Equal && part.Left == ref)
				high = high || part.Relation != spec.NotEqual && part.Left == ref
			}
			all = all && low && high
		}
		if all {
			b.fix(name)
		}
	}
}

func (b limits) compare(c spec.Compare) {
	if c.Relation == spec.NotEqual {
		return
	}
	b.order(c.Left, c.Right)
	if c.Relation == spec.Equal {
		b.order(c.Right, c.Left)
	}
}

func (b limits) order(low, high spec.Expr) {
	if allIn(high, b.above) {
		spread(low, b.above)
		if call, ok := low.(spec.Call); ok && call.Func == spec.Abs {
			spread(call.Args[0], b.below)
		}
	}
	if ref, ok := high.(spec.Ref); ok && (allIn(low, b.below) || allIn(low, b.above) && !isRef(low)) {
		b.below[ref] = true
	}
}

func isRef(e spec.Expr) bool {
	_, ok := e.(spec.Ref)
	return ok
}

func allIn(e spec.Expr, known map[spec.Expr]bool) bool {
	return !slices.ContainsFunc(spec.Refs(e), func(ref spec.Ref) bool { return !known[ref] && ref.Aspect != spec.Index })
}

// spread marks the references that an expression grows with.
func spread(e spec.Expr, known map[spec.Expr]bool) {
	switch e := e.(type) {
	case spec.Ref:
		known[e] = true
	case spec.Binary:
		if e.Op != '%' {
			spread(e.Left, known)
		}
		if e.Op == '+' || e.Op == '*' || e.Op == '^' {
			spread(e.Right, known)
		}
	case spec.Call:
		for _, arg := range e.Args {
			if e.Func == spec.Max || e.Func == spec.Abs {
				spread(arg, known)
			}
		}
	}
}
