package rules

import (
	"slices"

	"stab/stages/spec"
)

// dropTrivialSums removes the first half of "1 ≤ sum of n ≤ 100", where each n is at least 1.
func (r *reader) dropTrivialSums() {
	r.drafts = slices.DeleteFunc(r.drafts, func(d draft) bool {
		sum, _ := d.Constraint.(spec.Total)
		ref, plain := sum.Of.(spec.Ref)
		least, constant := smallInteger(sum.Bound)
		if !plain || !constant || !sum.AtLeast || sum.Relation != spec.AtMost || ref.Aspect != spec.Value && ref.Aspect != spec.Len || r.Named(ref.Name).Repeated() {
			return false
		}
		return least >= 0 && least <= r.lowest(r.Named(ref.Name))
	})
}
