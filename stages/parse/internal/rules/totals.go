package rules

import (
	"slices"

	"stab/stages/parse/internal/clause"
	"stab/stages/parse/internal/formula"
	"stab/stages/parse/internal/layout"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

func total(of spec.Expr, relation string, bound spec.Expr, per spec.Scope) spec.Total {
	c := relate(of, relation, bound)
	return spec.Total{Of: of, AtLeast: relation == ">" || relation == "≥", Relation: c.Relation, Bound: bound, Per: per}
}

// totals bounds the sum of the terms, or each term's sum.
func (s *sentence) totals(u subject, terms []spec.Expr, relation string, bound spec.Expr) []spec.Constraint {
	apart := u.eachSum || slices.ContainsFunc(terms, func(term spec.Expr) bool { return !slices.Equal(s.loopsOf(term), s.loopsOf(terms[0])) })
	if !apart {
		sum := terms[0]
		for _, term := range terms[1:] {
			sum = spec.Binary{Op: '+', Left: sum, Right: term}
		}
		terms = []spec.Expr{sum}
	} else if !u.eachSum {
		// Values in different repeats cannot be added up in one rule.
		s.giveUp(s.origin())
	}
	stated := make([]spec.Constraint, len(terms))
	for i, term := range terms {
		if u.absolute {
			term = spec.Call{Func: spec.Abs, Args: []spec.Expr{term}}
		}
		if loops := s.loopsOf(term); len(loops) == 0 || u.withinCase && loops[len(loops)-1].Cases {
			stated[i] = relate(term, relation, bound)
		} else {
			stated[i] = total(term, relation, bound, s.sumScope(u, term, bound, relation))
		}
	}
	return stated
}

// loopsOf returns the repeats around the deepest variable of an expression.
func (r *reader) loopsOf(e spec.Expr) []*layout.Loop {
	if v := r.deepest(e); v != nil {
		return v.Loops
	}
	return nil
}

func (r *reader) deepest(e spec.Expr) *layout.Variable {
	var deepest *layout.Variable
	for _, ref := range spec.Refs(e) {
		if v := r.Named(ref.Name); deepest == nil || len(v.Loops) > len(deepest.Loops) {
			deepest = v
		}
	}
	return deepest
}

// sumScope decides how far a sum reaches. Where the text is silent, a constant upper limit is
// taken over the whole input, which is the stricter reading.
func (s *sentence) sumScope(u subject, term, bound spec.Expr, relation string) spec.Scope {
	v, limit := s.deepest(term), s.deepest(bound)
	switch {
	case len(v.Loops) == 1 || u.inLine:
		return ""
	case limit != nil && len(limit.Loops) == len(v.Loops)-1:
		return ""
	case u.overCases || !u.withinCase && limit == nil && (relation == "≤" || relation == "<"):
		return spec.WholeInput
	}
	return s.caseScope(v)
}

// caseScope is the Scope of one test case, for a variable within it.
func (r *reader) caseScope(v *layout.Variable) spec.Scope {
	if !v.Loops[0].Cases {
		return spec.WholeInput
	}
	for _, other := range r.Variables {
		if len(v.Loops) > 2 && len(other.Loops) == 1 && other.Loops[0] == v.Loops[0] {
			return spec.Scope(other.Name)
		}
	}
	return ""
}

func isSum(n *formula.Node) bool {
	return n.Any(func(part *formula.Node) bool {
		return part.Kind == formula.Dots || part.Kind == formula.Function && part.Text == "sum"
	}) && n.Kind != formula.Dots
}

// summed reads ∑ n ≤ m and a_1 + ... + a_n ≤ m.
func (s *sentence) summed(sum *formula.Node, relation string, right *formula.Node, at int) ([]spec.Constraint, bool) {
	bound, ok := s.Expr(right, s.place(at), nil)
	addend := summand(sum)
	if !ok || addend == nil {
		return nil, false
	}
	term, ok := s.Expr(addend, s.place(at), nil)
	if !ok || len(s.loopsOf(term)) == 0 {
		return nil, false
	}
	u := subject{overCases: s.reach(at+1) > at+1, withinCase: sum.Has(formula.Dots)}
	u.inLine = len(addend.Args) == 2 && s.At(at+1).Is("(") && s.isQuantified(at+2) // A sum over j, for each i.
	u.withinCase = u.withinCase && s.deepest(term).Repeated()
	return s.totals(u, []spec.Expr{term}, relation, bound), true
}

// summand returns what a sum adds up, or nil if it is not a plain sum.
func summand(n *formula.Node) *formula.Node {
	var addends []*formula.Node
	for ; n.Kind == formula.Operation && n.Text == "+"; n = n.Args[0] {
		addends = append(addends, n.Args[1])
	}
	if n.Kind == formula.Function && n.Text == "sum" {
		term := n.Args[0]
		for _, addend := range addends {
			if addend.Kind == formula.Function && addend.Text == "sum" {
				addend = addend.Args[0]
			}
			term = formula.Apply(term, "+", addend)
		}
		return term
	}
	first := n.Names()
	for _, addend := range addends {
		if names := addend.Names(); addend.Kind != formula.Dots && (len(names) == 0 || len(first) == 0 || names[0].Text != first[0].Text) {
			return nil
		}
	}
	if len(addends) == 0 || addends[0].Kind == formula.Dots {
		return nil
	}
	return addends[0]
}

// respectiveBounds reads "n and k do not exceed 1000 and 50 respectively". It returns 0 if one bound is for all, and -1 if it cannot pair them.
func (s *sentence) respectiveBounds(m prose.Match, relation string) int {
	values, end := m.Values, m.To
	for s.At(end).Is(",") || s.At(end).Is("and") {
		if s.At(end+1).Quantity() != nil && s.At(end+1).Quantity().Constant() {
			values, end = append(values, s.At(end+1).Quantity()), end+1
		}
		end++
	}
	if len(values) == 1 || !s.Says("respectively") {
		return 0
	}
	u, ok := s.subjectBefore(m.From)
	terms, numeric := u.terms()
	if !ok || !numeric || len(terms) != len(values) || len(u.formulas) > 0 && len(u.variables) > 0 {
		return -1
	}
	u.overCases = u.overCases || s.ClauseAt(m.From).Scope == clause.WholeInput
	for i, term := range terms {
		switch bound, ok := s.Expr(values[i], s.place(m.From), nil); {
		case !ok:
			return -1
		case u.sum:
			s.state(s.totals(u, []spec.Expr{term}, relation, bound)...)
		default:
			s.state(relate(term, relation, bound))
		}
	}
	s.accept(u, m.From)
	return max(end, s.reach(end))
}

// mostCases reads "at most 100 test cases", where the input does not count them.
func mostCases(s *sentence, m prose.Match) int {
	first := s.Variables[0]
	if len(first.Loops) != 1 || first.Loops[0].Count != nil || !m.Values[0].Constant() || s.mode == told ||
		s.At(m.To-1).Is("line") && s.Variables[len(s.Variables)-1].Line != first.Line {
		return 0
	}
	most, ok := s.Expr(m.Values[0], s.place(m.From), nil)
	if !ok {
		return 0
	}
	s.state(compare(spec.Ref{Name: first.Name, Aspect: spec.Index}, spec.AtMost, most))
	return m.To
}
