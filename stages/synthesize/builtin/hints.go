package builtin

import (
	"math/big"
	"slices"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/tables"
)

// leastEvidence is the number of comparisons that must agree before chance is an unlikely cause.
const leastEvidence = 5

// hints returns rules that the statement may hold in a sentence that was not understood,
// because every example keeps them: order, distinctness, and relations between neighbouring columns.
func hints(s spec.Spec, samples tables.Samples) []spec.Rule {
	var found []spec.Constraint
	variables := spec.Variables(s.Format)
	open := func(i int) bool {
		return i < len(variables) && variables[i].Type == spec.Int && len(variables[i].Repeats) > 0 && variables[i].Choice == "" &&
			!isStructured(s, variables[i].Name) && !isCount(variables, variables[i].Name)
	}
	for i := 0; i < len(variables); i++ {
		if !open(i) {
			continue
		}
		var pair []spec.Constraint
		if open(i+1) && innermost(variables[i]) == innermost(variables[i+1]) {
			pair = pairHints(variables[i].Name, variables[i+1].Name, samples)
		}
		if found = append(found, pair...); pair != nil {
			i++
		} else {
			found = append(found, columnHints(variables[i].Name, samples.Runs(variables[i].Name))...)
		}
	}
	rules := make([]spec.Rule, len(found))
	for i, constraint := range found {
		rules[i].Constraint = constraint
	}
	return rules
}

func innermost(v spec.Variable) int { return v.Repeats[len(v.Repeats)-1].ID }

// isStructured reports whether a rule already says more of a variable than its range.
func isStructured(s spec.Spec, name string) bool {
	return slices.ContainsFunc(s.Rules, func(r spec.Rule) bool {
		k, isCompare := r.Constraint.(spec.Compare)
		return slices.Contains(spec.Names(r.Constraint), name) && (!isCompare ||
			slices.ContainsFunc(spec.Refs(k.Left, k.Right), func(ref spec.Ref) bool { return ref.Aspect != spec.Value }))
	})
}

func isCount(variables []spec.Variable, name string) bool {
	return slices.ContainsFunc(variables, func(v spec.Variable) bool {
		return slices.ContainsFunc(v.Repeats, func(l spec.Loop) bool { return slices.Contains(spec.Refs(l.Count), spec.Ref{Name: name}) })
	})
}

func columnHints(name string, runs [][]*big.Rat) []spec.Constraint {
	steps, ascending, distinct := 0, true, true
	for _, run := range runs {
		steps += len(run) - 1
		ascending = ascending && slices.IsSortedFunc(run, (*big.Rat).Cmp)
		sorted := slices.SortedFunc(slices.Values(run), (*big.Rat).Cmp)
		distinct = distinct && len(slices.CompactFunc(sorted, func(a, b *big.Rat) bool { return a.Cmp(b) == 0 })) == len(run)
	}
	var found []spec.Constraint
	if ascending && steps >= leastEvidence {
		found = append(found, spec.Compare{Left: spec.Ref{Name: name, Aspect: spec.Prev}, Relation: spec.AtMost, Right: spec.Ref{Name: name}})
	}
	if distinct && steps >= leastEvidence {
		found = append(found, spec.Distinct{Names: []string{name}})
	}
	return found
}

func pairHints(first, second string, samples tables.Samples) []spec.Constraint {
	a, b := slices.Concat(samples.Runs(first)...), slices.Concat(samples.Runs(second)...)
	if len(a) != len(b) || len(a) < leastEvidence {
		return nil
	}
	seen := map[int]bool{}
	for i := range a {
		seen[a[i].Cmp(b[i])] = true
	}
	hint := spec.Compare{Left: spec.Ref{Name: first}, Relation: spec.Less, Right: spec.Ref{Name: second}}
	switch {
	case seen[-1] && seen[1]:
		return nil
	case seen[1]:
		hint.Left, hint.Right = hint.Right, hint.Left
	}
	if seen[0] {
		hint.Relation = spec.AtMost
	}
	if seen[1] || !follows(samples.Runs(first), samples.Runs(second)) {
		return []spec.Constraint{hint}
	}
	return []spec.Constraint{hint, spec.Compare{Left: spec.Ref{Name: second, Aspect: spec.Prev}, Relation: spec.Less, Right: hint.Left}}
}

// follows reports whether each range of the examples starts after the one before has ended.
func follows(starts, ends [][]*big.Rat) bool {
	steps := 0
	for i, run := range starts {
		for j := 1; j < len(run); j++ {
			if steps++; i >= len(ends) || j > len(ends[i]) || ends[i][j-1].Cmp(run[j]) >= 0 {
				return false
			}
		}
	}
	return steps >= leastEvidence-2
}
