package rules

import (
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

// lengthsAgree reads "the lengths of S and T are equal".
func lengthsAgree(s *sentence, m prose.Match) int {
	u, ok := s.subjectBefore(m.From)
	terms, measurable := u.terms()
	if !ok || !measurable || !u.length || u.sum || len(terms) < 2 || s.At(m.To).Is("to") || s.At(m.To).Is("as") || s.At(m.To).Quantity() != nil {
		return 0
	}
	for _, term := range terms[1:] {
		s.state(compare(terms[0], spec.Equal, term))
	}
	s.accept(u, m.From)
	return m.To
}

// bothDiffer reads "a and b are two distinct integers".
func bothDiffer(s *sentence, m prose.Match) int {
	u, ok := s.subjectBefore(m.From)
	if !ok || len(u.variables) != 2 || u.length || u.sum || u.variables[0].Line != u.variables[1].Line || u.variables[0].Repeated() && u.variables[0].Innermost().InLine {
		return 0
	}
	s.state(differ(u.variables[0], u.variables[1]))
	s.accept(u, m.From)
	return m.To
}
