package rules

import (
	"math/big"
	"slices"
	"strings"

	"stab/stages/parse/internal/clause"
	"stab/stages/parse/internal/layout"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

var numeralBases = clause.Table("bases")

// settleNumerals turns a number that the input writes in another base into a string of that base's digits.
func (r *reader) settleNumerals() {
	for i := range r.Binding {
		e, m, ok := numeralBases.Find(&r.Binding[i])
		if !ok {
			continue
		}
		base := map[string]int{"binary": 2, "ternary": 3, "octal": 8}[e.Meaning]
		if len(m.Values) > 0 {
			base, _ = m.Values[0].Int()
		}
		for _, v := range r.numeralsIn(&r.Binding[i], i) {
			const fewestDigits = 2
			if from := (origin{source: r.Binding[i].Text}); base >= fewestDigits && base < len(digits) && covers(digits[:base], strings.Join(v.Samples, "")) {
				r.writeInBase(v, base, from)
			} else if base == 0 && len(r.Variables) == 1 {
				r.giveUp(from)
			}
		}
	}
}

// numeralsIn gives the integers that a sentence declares or names, other than counts and lengths.
func (r *reader) numeralsIn(s *prose.Sentence, index int) []*layout.Variable {
	return filter(r.Variables, func(v *layout.Variable) bool {
		named := slices.ContainsFunc(s.Tokens, func(t prose.Token) bool { return t.Name() != nil && t.Name().Label() == v.Name })
		return v.Type == spec.Int && v.Counts == "" && (v.Declared.Sentence == index || named || len(r.Variables) == 1) &&
			slices.ContainsFunc(v.Samples, func(sample string) bool { return len(sample) > 1 })
	})
}

// writeInBase replaces the bounds on a value with those on its digits. One that falls between two lengths is rounded inwards, and unread.
func (r *reader) writeInBase(v *layout.Variable, base int, from origin) {
	v.Type, r.Format = spec.Word, spec.Retyped(r.Format, v.Name, spec.Word)
	r.alphabetOf(v).define(digits[:base], from)
	drafts := r.drafts
	r.drafts = nil
	for _, d := range drafts {
		c, _ := d.Constraint.(spec.Compare)
		high, isHigh := c.Right.(spec.Num)
		low, isLow := smallInteger(c.Left)
		if c.Relation == spec.Less {
			low++
		}
		switch {
		case c.Left != valueOf(v) && c.Right != valueOf(v):
			r.drafts = append(r.drafts, d)
		case isLow && low == 1:
			r.add(compare(spec.Integer(1), spec.AtMost, spec.Ref{Name: v.Name, Aspect: spec.Count, Text: digits[1:base]}), d.origin)
		case isLow && low == 0:
		case isHigh && high.Value.IsInt() && (c.Relation == spec.Less || c.Relation == spec.AtMost):
			beyond := new(big.Int).Set(high.Value.Num())
			if c.Relation == spec.AtMost {
				beyond.Add(beyond, big.NewInt(1))
			}
			text := beyond.Text(base)
			r.add(compare(lengthOf(v), spec.AtMost, spec.Integer(int64(len(text)-1))), d.origin)
			if without(text, "0") != "1" {
				r.giveUp(d.origin)
			}
		default:
			r.giveUp(d.origin)
		}
	}
	r.add(spec.Is{Name: v.Name, Property: spec.NoLeadingZero}, origin{source: from.source, inferred: true})
}
