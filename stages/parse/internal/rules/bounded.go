package rules

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"stab/stages/spec"
)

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
		r.learnByCases(b)
	}
	return b.below, b.above
}

// learnByCases limits a variable that is limited for each value of another: "if t = 1, x ≤ n; if t = 2, x ≤ m".
func (r *reader) learnByCases(b limits) {
	covered := map[[2]string][]string{}
	for _, d := range r.drafts {
		c, _ := d.Constraint.(spec.AnyOf)
		if len(c.Alternatives) != 2 || len(c.Alternatives[0]) != 1 || c.Alternatives[0][0].Relation != spec.NotEqual {
			continue
		}
		tag, isRef := c.Alternatives[0][0].Left.(spec.Ref)
		value, isNumber := smallInteger(c.Alternatives[0][0].Right)
		if !isRef || !isNumber {
			continue
		}
		then := limits{below: maps.Clone(b.below), above: maps.Clone(b.above)}
		then.anyOf(spec.AnyOf{Alternatives: c.Alternatives[1:]})
		for _, name := range spec.Names(c) {
			key, ref := [2]string{tag.Name, name}, spec.Ref{Name: name}
			if then.below[ref] && then.above[ref] {
				covered[key] = append(covered[key], strconv.Itoa(value))
			}
			values := r.fewValues(r.Named(tag.Name))
			if len(values) > 0 && !slices.ContainsFunc(values, func(v string) bool { return !slices.Contains(covered[key], v) }) {
				b.fix(name)
			}
		}
	}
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
		if c.AtLeast {
			b.atMostSum(c)
		} else {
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
	case spec.Children:
		b.fix(c.Left)
		b.fix(c.Right)
	case spec.Rearranges:
		for _, aspect := range []spec.Aspect{spec.Value, spec.Len} {
			own, other := spec.Ref{Name: c.Name, Aspect: aspect}, spec.Ref{Name: c.Of, Aspect: aspect}
			b.order(own, other)
			b.order(other, own)
		}
	case spec.Parents:
		b.fix(c.Name)
	}
}

// atMostSum limits the k of k ≤ a_1 + ... + a_n.
func (b limits) atMostSum(c spec.Total) {
	if isRef(c.Bound) && allIn(c.Of, b.above) {
		b.above[c.Bound] = true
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
	switch part := e.(type) {
	case spec.Ref:
		return known[e] || part.Aspect == spec.Index || part.Aspect == spec.At && known[spec.Ref{Name: part.Name}]
	case spec.Binary:
		return allIn(part.Left, known) && allIn(part.Right, known)
	case spec.Call:
		return !slices.ContainsFunc(part.Args, func(arg spec.Expr) bool { return !allIn(arg, known) })
	}
	return true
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
