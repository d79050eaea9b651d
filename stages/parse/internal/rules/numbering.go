package rules

import (
	"slices"
	"strconv"

	"stab/stages/parse/internal/clause"
	"stab/stages/parse/internal/layout"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

var (
	identifiers = clause.Words("identifier")
	numberings  = clause.Table("numberings")
	nounLeadIns = prose.Words("the two of distinct different given follow where is which denote represent indicate giving specifying")
)

// identified returns the count of the things that a variable picks one of: the n towns of "a road between towns u and v".
func (r *reader) identified(v *layout.Variable) *layout.Variable {
	if v.Type != spec.Int || v.Tags != nil {
		return nil
	}
	nouns, words := r.labels(v), r.description(v)
	if head := slices.IndexFunc(words, func(t prose.Token) bool {
		return !t.In(nounLeadIns) && !t.In(identifiers) && (!t.Is("number") || !t.Plural)
	}); head >= 0 && (head+1 == len(words) || words[head].Plural || words[head+1].In(relatives) || words[head+1].In(fillers)) {
		nouns = append(nouns, words[head].Text)
	}
	if text := &r.Binding[v.Declared.Sentence]; v.Noun == "number" || v.Noun == "index" { // "k room numbers"
		for _, t := range text.Tokens[v.Declared.From:v.Declared.To] {
			nouns = append(nouns, t.Text)
		}
	}
	for _, noun := range nouns {
		count := r.counter(noun)
		if count == nil || !count.Declared.Before(v.Declared) || count.Repeated() || numberNouns.Has(noun) || r.isMiscounted(count) {
			continue
		}
		// A line for each of the things describes them, and does not pick one.
		if !v.Repeated() || !same(v.Innermost().Count, valueOf(count)) || slices.Contains(r.labels(v), noun) {
			return count
		}
	}
	return nil
}

// isMiscounted recognises the h of "h and q, the height and the number of questions", which was taken to count those.
func (r *reader) isMiscounted(count *layout.Variable) bool {
	return !says(r.description(count), count.Counts) && slices.ContainsFunc(r.Variables, func(other *layout.Variable) bool {
		return other.Line == count.Line && says(r.description(other), count.Counts)
	})
}

// numbering returns the number of the things that a variable picks one of, and the number that the first of them has.
// The count is nil unless the text, another variable's bounds or the examples show whether that is 0 or 1.
func (r *reader) numbering(v *layout.Variable) (count *layout.Variable, first int) {
	if count = r.identified(v); count == nil {
		return nil, 0
	}
	for _, text := range slices.Concat(r.Binding, r.Legend) {
		if _, m, ok := numberings.Find(&text); ok && text.Between(0, m.From, count.Counts) {
			if first, ok = m.Values[0].Int(); ok && 0 <= first && first <= 1 {
				return count, first
			}
		}
	}
	for _, other := range r.Variables {
		if high := r.highest(other); high != nil && same(plus(high, 1-r.lowest(other)), valueOf(count)) && r.identified(other) == count {
			return count, r.lowest(other)
		}
	}
	if len(count.Samples) == 1 && slices.Contains(v.Samples, count.Samples[0]) {
		return count, 1
	}
	return nil, 0
}

// supplyRanges bounds each number that has no bound, where the text says what it stands for.
func (r *reader) supplyRanges() {
	_, above := r.bounded()
	for _, v := range r.Variables {
		if v.Type != spec.Int || v.Tags != nil || above[valueOf(v)] || r.highest(v) != nil || above[lengthOf(v)] {
			continue
		}
		from := origin{source: r.declaration(v).source, inferred: true}
		between := func(low int, high spec.Expr) {
			r.add(compare(spec.Integer(int64(low)), spec.AtMost, valueOf(v)), from)
			r.add(compare(valueOf(v), spec.AtMost, high), from)
		}
		if low, high, ok := r.explainedRange(v); ok {
			between(low, spec.Integer(int64(high)))
		} else if count, first := r.numbering(v); count != nil {
			between(first, plus(valueOf(count), first-1))
		}
	}
}

var (
	beforeCode = prose.Words("is to or and , ( ; : a either equal number integer value")
	afterCode  = prose.Words("if for in when otherwise mean denote indicate represent correspond stand or and , ( ) that")
)

// explainedRange finds a few consecutive codes that the description of a variable names one by one, and that are just those of the examples:
// "1 if the door is open, and 0 if it is shut".
func (r *reader) explainedRange(v *layout.Variable) (low, high int, ok bool) {
	const sentences, few = 3, 4
	shown := slices.Compact(slices.Sorted(slices.Values(v.Samples)))
	if len(shown) < 2 || len(shown) > few || !v.Repeated() {
		return 0, 0, false
	}
	var named []string
	for i := v.Declared.Sentence; i < min(v.Declared.Sentence+sentences, r.Described); i++ {
		if i > v.Declared.Sentence && slices.ContainsFunc(r.Variables, func(other *layout.Variable) bool { return other.Declared.Sentence == i }) {
			break
		}
		text := &r.Binding[i]
		for at, t := range text.Tokens {
			switch {
			case i == v.Declared.Sentence && at < v.Declared.To:
			case t.Plural && t.Quantity() != nil: // "zeros and ones"
				named = append(named, t.Quantity().Text)
			case t.Kind == prose.Relation && literal(t) != "" && t.Chain.Terms[0][0].Text == v.Name,
				t.Kind == prose.Quote, t.Kind == prose.Math && t.Expr.Constant() && (at == 0 || text.At(at-1).In(beforeCode)) && (text.At(at+1).In(afterCode) || text.At(at+1).Kind == 0):
				named = append(named, literal(t))
			}
		}
	}
	low, _ = strconv.Atoi(shown[0])
	high, _ = strconv.Atoi(shown[len(shown)-1])
	return low, high, high-low == len(shown)-1 && slices.Equal(slices.Compact(slices.Sorted(slices.Values(named))), shown)
}
