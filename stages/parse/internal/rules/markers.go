package rules

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"stab/stages/parse/internal/layout"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

// doubtMarkers finds the start or the exit of a maze where no rule counts it: a letter that every example grid has exactly once.
func (r *reader) doubtMarkers(examples int) {
	const fewestKinds, mostKinds = 3, 8
	for _, d := range r.drafts {
		a, ok := d.Constraint.(spec.Alphabet)
		if !ok || len(a.Chars) < fewestKinds || len(a.Chars) > mostKinds {
			continue
		}
		v := r.Named(a.Name)
		grids := r.casesShown(v, examples)
		if !v.Repeated() || grids < 2 || len(v.Samples) <= grids || isOneCharacter(v) {
			continue
		}
		shown := strings.Join(v.Samples, "")
		for _, c := range a.Chars {
			if 'A' <= c && c <= 'Z' && strings.Count(shown, string(c)) == grids && !r.counts(v, string(c)) {
				r.giveUp(origin{source: fmt.Sprintf("Each example has one %q in %s, and no rule says how many there may be.", c, v.Name)})
			}
		}
	}
}

// doubtPlaceholders finds numbers that run from -1 to far above it. The -1 stands for a missing value, and the story says where one may be.
func (r *reader) doubtPlaceholders() {
	for _, v := range filter(r.Variables, isArray) {
		if high := r.highest(v); r.lowest(v) == -1 && high != nil && !same(high, spec.Integer(1)) && !same(high, spec.Integer(0)) {
			r.giveUp(origin{source: fmt.Sprintf("-1 seems to stand for a missing value of %s, and no rule says where it may be.", v.Name)})
		}
	}
}

// casesShown returns how many test cases the examples hold.
func (r *reader) casesShown(v *layout.Variable, examples int) int {
	if len(v.Loops) == 0 || !v.Loops[0].Cases {
		return examples
	}
	count, ok := v.Loops[0].Count.(spec.Ref)
	if !ok {
		return 0
	}
	cases := 0
	for _, sample := range r.Named(count.Name).Samples {
		n, _ := strconv.Atoi(sample)
		cases += n
	}
	return cases
}

func (r *reader) counts(v *layout.Variable, text string) bool {
	count := spec.Ref{Name: v.Name, Aspect: spec.Count, Text: text}
	return slices.ContainsFunc(r.drafts, func(d draft) bool {
		sum, ok := d.Constraint.(spec.Total)
		return ok && same(sum.Of, count)
	})
}

var severalCases = prose.Compile("multiple|several test? case")

// doubtSingleCase lists a sentence that announces test cases, if the format has no repeat at all.
func (r *reader) doubtSingleCase() {
	if slices.ContainsFunc(r.Variables, func(v *layout.Variable) bool { return len(v.Loops) > 0 }) {
		return
	}
	for i := range r.Binding {
		if _, ok := severalCases.Find(&r.Binding[i]); ok {
			r.giveUp(origin{source: r.Binding[i].Text})
		}
	}
}
