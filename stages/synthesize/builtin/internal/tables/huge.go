package tables

import (
	"math"
	"slices"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/bounds"
)

// mostDigits is the longest integer that is drawn as a number: Python takes quadratic time to print one.
const mostDigits = 3900

// describeHuge makes a string of digits out of a very long integer, where its rules allow.
// Of two such integers that are compared, the smaller gets a digit less.
func (m *Model) describeHuge(v *Variable, constraints []spec.Constraint) {
	if hasShortBound(v, constraints) {
		return
	}
	var length spec.Expr
	lowBits := int64(mostDigits)
	if stated, bounded := m.safeDigits(v, constraints, spec.Boundary{}, len(m.Order)); bounded && stated > mostDigits {
		// A cap on the input's size shortens it, even to a length that could be drawn as a number.
		capped, _ := m.safeDigits(v, constraints, m.Boundary, len(m.Order))
		length, lowBits = spec.Integer(max(1, capped)), min(lowBits, capped)
	} else if !bounded && hasLongLength(v, constraints) {
		length = v.LenRef()
	}
	if length == nil || slices.ContainsFunc(constraints, func(k spec.Constraint) bool { return needsValue(k, v) }) {
		return
	}
	if low := aloneIn(constraints, v.Ref()).Low; low == nil || int64(low.Num().BitLen()) < lowBits {
		v.IsString, v.Alphabet, v.Length, v.Is[spec.NoLeadingZero] = true, digits, length, true
		if m.IsCautious() && m.Samples[v.Name].avoidsZero() {
			v.Alphabet = digits[1:]
		}
	}
}

// hasShortBound settles nearly every integer at a glance.
func hasShortBound(v *Variable, constraints []spec.Constraint) bool {
	return slices.ContainsFunc(constraints, func(constraint spec.Constraint) bool {
		k, _ := constraint.(spec.Compare)
		if left, _ := k.Left.(spec.Ref); left != v.Ref() || k.Relation != spec.AtMost && k.Relation != spec.Less {
			return false
		}
		high := bounds.Known{}.Range(k.Right).High
		return high != nil && high.Num().BitLen() < mostDigits
	})
}

// safeDigits returns a length at which every number is within the variable's upper bounds, if it has any.
func (m *Model) safeDigits(v *Variable, constraints []spec.Constraint, b spec.Boundary, depth int) (digits int64, bounded bool) {
	var limits []int64
	if high := aloneIn(constraints, v.Ref()).High; high != nil {
		bits := high.Num().BitLen()
		if set, ok := b.Value(v.Name); ok && b.Capped {
			bits = min(bits, set.BitLen())
		}
		limits = append(limits, int64(float64(bits-1)*math.Log10(2)))
	}
	for _, constraint := range constraints {
		if smaller, larger, ok := ordering(constraint); ok && smaller == v.Ref() && depth > 0 {
			if above, ok := m.safeDigits(m.Variables[larger.Name], constraints, b, depth-1); ok {
				limits = append(limits, above-1)
			}
		}
	}
	if limits == nil {
		return 0, false
	}
	return slices.Min(limits), true
}

// ordering recognises a < b and a <= b between the values of two variables.
func ordering(constraint spec.Constraint) (smaller, larger spec.Ref, ok bool) {
	k, _ := constraint.(spec.Compare)
	smaller, leftOK := k.Left.(spec.Ref)
	larger, rightOK := k.Right.(spec.Ref)
	return smaller, larger, leftOK && rightOK && smaller.Aspect == spec.Value && larger.Aspect == spec.Value &&
		(k.Relation == spec.Less || k.Relation == spec.AtMost)
}

// needsValue reports whether a constraint says more of an integer than its length can settle.
func needsValue(constraint spec.Constraint, v *Variable) bool {
	k, _ := constraint.(spec.Compare)
	refs := spec.Refs(k.Left, k.Right)
	_, _, isOrdering := ordering(k)
	return slices.Contains(refs, v.Ref()) && !isOrdering && (len(refs) > 1 || k.Relation == spec.Equal || k.Relation == spec.NotEqual)
}

// hasLongLength reports whether an integer's length is large, or is set by other variables.
func hasLongLength(v *Variable, constraints []spec.Constraint) bool {
	if high := aloneIn(constraints, v.LenRef()).High; high != nil && Clamp(high) > mostDigits {
		return true
	}
	return slices.ContainsFunc(constraints, func(constraint spec.Constraint) bool {
		k, _ := constraint.(spec.Compare)
		refs := spec.Refs(k.Left, k.Right)
		return len(refs) > 1 && slices.Contains(refs, v.LenRef())
	})
}
