package spec

import "slices"

// WithDigitCounts returns s with each pair 10^(n - 1) <= a, a < 10^n on an integer restated as
// len(a) = n, 1 <= a. The two mean the same, but only the second shows that n is a size.
func (s Spec) WithDigitCounts() Spec {
	for _, rule := range s.Rules {
		upper, _ := rule.Constraint.(Compare)
		number, isRef := upper.Left.(Ref)
		power, _ := upper.Right.(Binary)
		count, isCounted := power.Right.(Ref)
		if !isRef || !isCounted || upper.Relation != Less || power.String() != tenRaisedTo(count).String() || !s.isInteger(number) {
			continue
		}
		lower := Compare{Left: tenRaisedTo(Binary{Op: '-', Left: count, Right: Integer(1)}), Relation: AtMost, Right: number}
		if low, high := s.indexOf(lower), s.indexOf(upper); low >= 0 && high >= 0 {
			s.Rules = slices.Clone(s.Rules)
			s.Rules[low].Constraint = Compare{Left: Integer(1), Relation: AtMost, Right: number}
			s.Rules[high].Constraint = Compare{Left: Ref{Name: number.Name, Aspect: Len}, Relation: Equal, Right: count}
		}
	}
	return s
}

func tenRaisedTo(exponent Expr) Binary { return Binary{Op: '^', Left: Integer(10), Right: exponent} }

func (s Spec) isInteger(ref Ref) bool {
	return ref.Aspect == Value && slices.ContainsFunc(Variables(s.Format), func(v Variable) bool { return v.Name == ref.Name && v.Type == Int })
}

func (s Spec) indexOf(c Compare) int {
	return slices.IndexFunc(s.Rules, func(rule Rule) bool { return rule.Constraint.String() == c.String() })
}
