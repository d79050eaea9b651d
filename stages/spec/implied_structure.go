package spec

import (
	"math/big"
	"slices"
)

// WithPlainRules returns s with the ranges, lengths and distinctness that its structures and lookups imply.
func (s Spec) WithPlainRules() Spec {
	stated := s
	s.Rules = slices.Clip(s.Rules)
	for _, rule := range stated.Rules {
		for _, c := range stated.plainRules(rule.Constraint) {
			if !slices.ContainsFunc(s.Rules, func(old Rule) bool { return old.Constraint.String() == c.String() }) {
				s.Rules = append(s.Rules, Rule{Constraint: c, Source: rule.Source})
			}
		}
	}
	return s
}

func between(low, e, high Expr) []Constraint {
	return []Constraint{Compare{low, AtMost, e}, Compare{e, AtMost, high}}
}

func (s Spec) plainRules(c Constraint) (found []Constraint) {
	switch c := c.(type) {
	case Compare:
		for _, ref := range Refs(c.Left, c.Right) {
			if ref.Aspect == At {
				found = append(found, s.withinRun(Ref{Name: ref.Text}, ref.Name)...)
			}
		}
	case Cell:
		return append(s.withinRun(c.Row, c.Name), between(Integer(1), c.Column, Ref{Name: c.Name, Aspect: Len})...)
	case Children:
		for _, name := range []string{c.Left, c.Right} {
			found = append(found, between(Integer(int64(min(c.None, 1))), Ref{Name: name}, c.Vertices)...)
		}
	case Convex:
		if count := s.runLength(c.X); count != nil {
			return []Constraint{Compare{Integer(3), AtMost, count}}
		}
	case Reaches:
		if g, ok := s.GraphOn(c.From, c.To); ok && c.Target == nil && s.runLength(c.From) != nil {
			return []Constraint{Compare{shifted(g.Vertices, -1), AtMost, s.runLength(c.From)}}
		}
	case Rearranges:
		return s.sameElements(c)
	case Occurs:
		if c.IsDistinct() {
			return []Constraint{Distinct{Names: c.Names, Per: c.Per}}
		}
	}
	return found
}

// IsDistinct reports whether no value may occur twice.
func (c Occurs) IsDistinct() bool {
	most := integerOf(c.Most)
	return most != nil && most.Cmp(big.NewInt(1)) == 0
}

func (s Spec) variable(name string) (v Variable) {
	all := Variables(s.Format)
	if i := slices.IndexFunc(all, func(v Variable) bool { return v.Name == name }); i >= 0 {
		return all[i]
	}
	return v
}

// runLength returns the count of the innermost Repeat around a variable, or nil.
func (s Spec) runLength(name string) Expr {
	if loops := s.variable(name).Repeats; len(loops) > 0 {
		return loops[len(loops)-1].Count
	}
	return nil
}

func (s Spec) withinRun(position Expr, array string) []Constraint {
	if count := s.runLength(array); count != nil {
		return between(Integer(1), position, count)
	}
	return nil
}

// OfCharacters reports whether c is about the characters of two strings, and not the elements of two arrays.
func (s Spec) OfCharacters(c Rearranges) bool {
	v, of := s.variable(c.Name), s.variable(c.Of)
	depth := len(of.Repeats)
	return (v.Type == Word || v.Type == Text) && (depth == 0 || depth <= len(v.Repeats) && v.Repeats[depth-1].ID == of.Repeats[depth-1].ID)
}

// sameElements gives each side of c the other's size, and those of its rules that no order can change.
func (s Spec) sameElements(c Rearranges) (found []Constraint) {
	characters := s.OfCharacters(c)
	if own, other := s.runLength(c.Name), s.runLength(c.Of); characters {
		found = append(found, Compare{Ref{Name: c.Name, Aspect: Len}, Equal, Ref{Name: c.Of, Aspect: Len}})
	} else if own != nil && other != nil && own.String() != other.String() {
		found = append(found, Compare{own, Equal, other})
	}
	for _, rule := range s.Rules {
		for _, pair := range [][2]string{{c.Name, c.Of}, {c.Of, c.Name}} {
			if copied := s.carriedOver(rule.Constraint, pair[0], pair[1], characters); copied != nil {
				found = append(found, copied)
			}
		}
	}
	return found
}

func (s Spec) carriedOver(c Constraint, from, to string, characters bool) Constraint {
	if !slices.Contains(Names(c), from) {
		return nil
	}
	switch c := c.(type) {
	case Alphabet:
		return Alphabet{Name: to, Chars: c.Chars}
	case OneOf:
		if !characters {
			return OneOf{Name: to, Tokens: c.Tokens}
		}
	case Distinct:
		if !characters && len(c.Names) == 1 && c.Per == "" {
			return Distinct{Names: []string{to}}
		}
	case Compare:
		outside := len(s.variable(from).Repeats)
		rename := func(ref Ref) Expr {
			if ref.Name == from {
				ref.Name = to
			}
			return ref
		}
		if !slices.ContainsFunc(Refs(c.Left, c.Right), func(ref Ref) bool {
			return ref.Aspect == Prev || ref.Aspect == Index || ref.Aspect == At || ref.Name != from && len(s.variable(ref.Name).Repeats) >= outside
		}) {
			return Compare{Substitute(c.Left, rename), c.Relation, Substitute(c.Right, rename)}
		}
	}
	return nil
}
