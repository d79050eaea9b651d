package rules

import (
	"slices"
	"strings"

	"stab/stages/parse/internal/layout"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

// quality makes a predicate of what an adjective demands of each term of its subject.
func quality(demand func(term spec.Expr) spec.Constraint) predicate {
	return func(s *sentence, m prose.Match) int {
		u, ok := s.adjectiveSubject(m)
		if s.At(m.To).Is("length") && s.At(m.From-1).Is("of") && s.At(m.From-2).In(stringNouns) { // "a string of even length"
			u, ok = s.subjectBefore(m.From - 1)
			u.length, m.To = true, m.To+1
		}
		terms, numeric := u.terms()
		if !ok || !numeric || u.sum {
			return 0
		}
		for _, term := range terms {
			s.state(demand(term))
		}
		s.accept(u, m.From)
		return m.To
	}
}

// adjectiveSubject is subjectBefore for words that may also qualify a noun after them, as in "prime factors".
func (s *sentence) adjectiveSubject(m prose.Match) (subject, bool) {
	next := s.At(m.To)
	if next.Kind == prose.Word && len(s.declaredAt(m.From)) == 0 && !next.In(fillers) && !next.In(pointNouns) && !next.In(demands) &&
		!next.In(alphabetWords) && !next.Is("i.e.") && !next.Is("from") && !next.Is("word") {
		return subject{}, false
	}
	if s.At(m.To).Is("length") {
		return subject{}, false
	}
	if s.At(m.From-1).Is("a") && s.At(m.From-2).Is(",") && s.At(m.To).In(numberNouns) { // "n pupils, an even number"
		for at := m.From - 3; at >= m.From-5; at-- {
			if s.At(at).Name() != nil {
				return s.readSubject(at, at+1)
			}
		}
	}
	return s.subjectBefore(m.From)
}

func modulo(term, divisor spec.Expr) spec.Expr {
	return spec.Binary{Op: '%', Left: term, Right: divisor}
}

func remainder(digit string) predicate {
	value := int64(digit[0] - '0')
	return quality(func(term spec.Expr) spec.Constraint {
		return compare(modulo(term, spec.Integer(2)), spec.Equal, spec.Integer(value))
	})
}

func divisible(s *sentence, m prose.Match) (end int) {
	for _, value := range m.Values {
		divisor, ok := s.Expr(value, s.place(m.From), nil)
		u, _ := s.adjectiveSubject(m)
		// No text says that a number is divisible by itself: the subject was mistaken.
		if terms, _ := u.terms(); !ok || slices.ContainsFunc(terms, func(term spec.Expr) bool { return same(term, divisor) }) {
			return 0
		}
		end = quality(func(term spec.Expr) spec.Constraint {
			return compare(modulo(term, divisor), spec.Equal, spec.Integer(0))
		})(s, m)
	}
	return end
}

// coprime reads it of two single numbers.
func coprime(s *sentence, m prose.Match) int {
	u, ok := s.adjectiveSubject(m)
	terms, _ := u.terms()
	if !ok || len(terms) != 2 || u.sum || slices.ContainsFunc(u.variables, func(v *layout.Variable) bool { return v.Repeated() && v.Innermost().InLine }) {
		return 0
	}
	s.state(compare(spec.Call{Func: spec.GCD, Args: terms}, spec.Equal, spec.Integer(1)))
	s.accept(u, m.From)
	return m.To
}

func indivisible(s *sentence, m prose.Match) int {
	if m.Values[0].Text != "2" {
		return 0
	}
	return remainder("1")(s, m)
}

// divides reads "m is a divisor of n" and "m divides n".
func divides(s *sentence, m prose.Match) int {
	multiple, ok := s.Expr(m.Values[0], s.place(m.From), nil)
	if !ok || s.At(m.From-1).Name() == nil && (!s.At(m.From-1).Is("a") || s.At(m.From-3).Name() == nil) || s.At(m.To).Is("into") || s.At(m.To).Plural {
		return 0
	}
	return quality(func(term spec.Expr) spec.Constraint {
		return compare(modulo(multiple, term), spec.Equal, spec.Integer(0))
	})(s, m)
}

// sign takes a relation and a digit, as in "≥ 1".
func sign(bound string) predicate {
	relation, digit, _ := strings.Cut(bound, " ")
	value := int64(digit[0] - '0')
	return func(s *sentence, m prose.Match) int {
		return quality(func(term spec.Expr) spec.Constraint {
			if ref, ok := term.(spec.Ref); ok && value == 1 && s.Named(ref.Name).Type == spec.Real {
				return relate(term, ">", spec.Integer(0))
			}
			return relate(term, relation, spec.Integer(value))
		})(s, m)
	}
}

// each makes a predicate of what a phrase demands of each variable. A nil demand is met already.
func each(demand func(v *layout.Variable) (spec.Constraint, bool)) predicate {
	return func(s *sentence, m prose.Match) int {
		u, ok := s.adjectiveSubject(m)
		if !ok || len(u.variables) == 0 || u.length || u.sum {
			return 0
		}
		var stated []spec.Constraint
		for _, v := range u.variables {
			c, ok := demand(v)
			if !ok {
				return 0
			}
			if c != nil {
				stated = append(stated, c)
			}
		}
		s.state(stated...)
		s.accept(u, m.From)
		return m.To
	}
}

var nonEmpty = each(func(v *layout.Variable) (spec.Constraint, bool) {
	return compare(spec.Integer(1), spec.AtMost, lengthOf(v)), v.IsString()
})

var noLeadingZero = each(func(v *layout.Variable) (spec.Constraint, bool) {
	if v.Type == spec.Int {
		return nil, true
	}
	return spec.Is{Name: v.Name, Property: spec.NoLeadingZero}, v.IsString()
})

// firstDigit reads "the first digit is not zero" where the input has one string.
func firstDigit(s *sentence, m prose.Match) int {
	strs := filter(s.Variables, (*layout.Variable).IsString)
	if s.At(m.To).Kind == prose.Quote {
		m.To++
	}
	if digit := s.At(m.To - 1); len(strs) != 1 || digit.Raw != "0" && !digit.Is("zero") || s.mode == told {
		return 0
	}
	s.state(spec.Is{Name: strs[0].Name, Property: spec.NoLeadingZero})
	return m.To
}

func property(name string) predicate {
	p := spec.Property(name)
	return func(s *sentence, m prose.Match) int {
		if len(m.Values) > 0 && m.Values[0].Text != map[spec.Property]string{spec.PowerOfTwo: "2", spec.OneOrPrime: "1"}[p] {
			return 0
		}
		return each(func(v *layout.Variable) (spec.Constraint, bool) {
			if p == spec.Balanced && v.IsString() {
				s.alphabetOf(v).define("()", s.origin())
			}
			ofNumber := slices.Contains([]spec.Property{spec.Prime, spec.PowerOfTwo, spec.OneOrPrime, spec.Composite}, p)
			return spec.Is{Name: v.Name, Property: p}, p == spec.Symmetric || ofNumber != v.IsString()
		})(s, m)
	}
}
