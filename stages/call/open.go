package call

import (
	"slices"
	"strings"

	"stab/stages/spec"
)

// limits holds the values and lengths that have a bound on one side.
type limits map[spec.Ref]bool

// bounded finds what the rules bound from below and from above, directly or through others.
func (r *reader) bounded() (below, above limits) {
	below, above = limits{}, limits{}
	for _, a := range r.arguments {
		for level := range a.levels() {
			for _, ref := range spec.Refs(r.size(a, level)) {
				below[ref] = true
			}
		}
	}
	for before := -1; before < len(below)+len(above); {
		before = len(below) + len(above)
		for _, rule := range r.spec.Rules {
			noteBounds(rule.Constraint, below, above)
		}
	}
	return below, above
}

func noteBounds(c spec.Constraint, below, above limits) {
	var both []string
	switch c := c.(type) {
	case spec.Compare:
		if c.Relation != spec.NotEqual {
			above.follow(c.Left, c.Right, spec.Min)
			below.follow(c.Right, c.Left, spec.Max)
		}
		if c.Relation == spec.Equal {
			above.follow(c.Right, c.Left, spec.Min)
			below.follow(c.Left, c.Right, spec.Max)
		}
		if abs, _ := c.Left.(spec.Call); abs.Func == spec.Abs && c.Relation != spec.NotEqual {
			above.follow(abs.Args[0], c.Right, spec.Min)
			below.follow(abs.Args[0], spec.Integer(0), spec.Max)
		}
	case spec.Total:
		if !c.AtLeast {
			above.follow(c.Of, c.Bound, spec.Min)
		}
	case spec.AnyOf: // The alternatives that statements list are ranges and values.
		for _, alternative := range c.Alternatives {
			for _, k := range alternative {
				noteBounds(k, below, above)
			}
		}
	case spec.Rearranges:
		for _, aspect := range []spec.Aspect{spec.Value, spec.Len} {
			if copied := (spec.Ref{Name: c.Name, Aspect: aspect}); aspect == spec.Len || above[spec.Ref{Name: c.Of}] {
				below[copied], above[copied] = true, true
			}
		}
	case spec.OneOf, spec.Children, spec.Parents:
		both = spec.Names(c)[:1]
		if k, ok := c.(spec.Children); ok {
			both = append(both, k.Right)
		}
	}
	for _, name := range both {
		below[spec.Ref{Name: name}], above[spec.Ref{Name: name}], above[spec.Ref{Name: name, Aspect: spec.Len}] = true, true, true
	}
}

// follow bounds the terms of a sum or a product, if their limit is bounded.
func (l limits) follow(e, limit spec.Expr, extreme spec.Func) {
	if !l.holds(limit, extreme) {
		return
	}
	switch e := e.(type) {
	case spec.Ref:
		l[e] = true
	case spec.Binary:
		if e.Op == '+' || e.Op == '*' || len(spec.Refs(e.Right)) == 0 && e.Op != '%' {
			l.follow(e.Left, limit, extreme)
			l.follow(e.Right, limit, extreme)
		}
	}
}

func (l limits) holds(e spec.Expr, extreme spec.Func) bool {
	if call, _ := e.(spec.Call); call.Func == extreme {
		return slices.ContainsFunc(call.Args, func(arg spec.Expr) bool { return l.holds(arg, extreme) })
	}
	return !slices.ContainsFunc(spec.Refs(e), func(ref spec.Ref) bool { return !l[ref] && ref.Aspect != spec.Index })
}

func (r *reader) hasAlphabet(field string) bool {
	return r.has(func(c spec.Constraint) bool {
		switch c.(type) {
		case spec.Alphabet, spec.OneOf, spec.Rearranges:
			return spec.Names(c)[0] == field
		}
		return false
	})
}

const noLimit = "No limit on the length of "

// OpenSize returns the note on a length that a function's statement does not limit, or "".
func OpenSize(s spec.Spec) string {
	if i := slices.IndexFunc(s.Unread, func(note string) bool { return strings.HasPrefix(note, noLimit) }); i >= 0 && s.IsCall() {
		return s.Unread[i]
	}
	return ""
}

// reportOpen counts every missing limit as unread, since tests then rest on a default.
func (r *reader) reportOpen() {
	below, above := r.bounded()
	for _, a := range r.arguments {
		for level := range a.levels() {
			size := r.size(a, level)
			if !above.holds(size, spec.Min) && (level != a.depth || !above[spec.Ref{Name: a.fields[0], Aspect: spec.Len}]) {
				r.leaveUnread(noLimit + a.name + "[i][j]"[:3*level] + " was found, so a default is used.")
			}
		}
		for _, field := range a.fields {
			value := spec.Ref{Name: field}
			switch {
			case a.isString() && !r.hasAlphabet(field):
				r.leaveUnread("The characters of " + a.name + " were not found, so those of the examples are used.")
			case !a.isString() && (!below[value] || !above[value]):
				r.leaveUnread("No range of " + field + " was found, so the examples set one.")
			}
		}
	}
}
