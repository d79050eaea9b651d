package rules

import (
	"slices"

	"stab/stages/parse/internal/layout"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

// intervalEnds returns the two ends of the one list of intervals on a line, or nil.
func (r *reader) intervalEnds() []*layout.Variable {
	var ends []*layout.Variable
	for i := 1; i < len(r.Variables); i++ {
		low, high := r.Variables[i-1], r.Variables[i]
		if low.Type == spec.Int && low.Repeated() && low.Line == high.Line && low.Choice == nil && r.hasRule(func(c spec.Constraint) bool {
			k, _ := c.(spec.Compare)
			return k.Left == valueOf(low) && k.Right == valueOf(high) && (k.Relation == spec.Less || k.Relation == spec.AtMost)
		}) {
			ends = append(ends, low, high)
		}
	}
	if len(ends) != 2 || len(filter(r.Variables, isAxis)) > 2 {
		return nil
	}
	return ends
}

var leftToRight = prose.Compile("and? is given|listed|sorted|ordered in? order? from left to right")

// intervalsApart reads "the segments do not overlap". The rule waits until their order is known.
func intervalsApart(s *sentence, m prose.Match) int {
	ends, c := s.intervalEnds(), s.ClauseAt(m.From)
	if ends == nil || s.mode == told {
		return 0
	}
	for at := c.Subject.From; at < m.From; at++ {
		if t := s.At(at); !t.In(fillers) && !t.In(recordNouns) && !s.isListed(t.Text) {
			return 0
		}
	}
	if s.At(m.From).Is("no") && !s.At(m.From+2).In(recordNouns) && !s.isListed(s.At(m.From+2).Text) {
		return 0
	}
	if order, ok := leftToRight.At(s.Prose, m.To); ok {
		s.state(compare(spec.Ref{Name: ends[0].Name, Aspect: spec.Prev}, spec.AtMost, valueOf(ends[0])))
		m.To = order.To
	}
	s.apart = append(s.apart, s.origin())
	s.use(c.Subject.From, m.From)
	return m.To
}

// settleIntervals starts each interval after the one before. No rule keeps intervals apart that come in any order.
func (r *reader) settleIntervals(examples []spec.Example) {
	for _, from := range r.apart {
		ends := r.intervalEnds()
		if ends == nil || !r.hasRule(func(c spec.Constraint) bool { return isAboutOrder(c) && slices.Contains(spec.Names(c), ends[0].Name) }) {
			r.giveUp(from)
			continue
		}
		after := compare(spec.Ref{Name: ends[1].Name, Aspect: spec.Prev}, spec.Less, valueOf(ends[0]))
		touching := compare(after.Left, spec.AtMost, after.Right)
		if r.hasRule(func(c spec.Constraint) bool { return sameConstraint(c, touching) }) || !r.holds(after, examples) {
			after = touching
		}
		r.add(after, from)
	}
}
