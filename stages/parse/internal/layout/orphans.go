package layout

import (
	"slices"

	"stab/stages/parse/internal/formula"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

// kindOfValue is what the way that a name is written says of its value.
type kindOfValue int

const (
	oneNumber kindOfValue = iota
	manyNumbers
	someText
	kindsOfValue
)

// adoptOrphans names a value that the text leaves nameless after the one name of its kind that is bounded but never declared,
// as with "n integers" and "1 ≤ A[i] ≤ 100".
func (b *builder) adoptOrphans(rows []row, sentences []prose.Sentence) {
	var nameless [kindsOfValue][]*Field
	declared := map[string]bool{}
	for _, r := range rows {
		for _, it := range r.items {
			for _, o := range it.options {
				for _, f := range (&group{items: o.items}).fields() {
					declared[f.label()] = true
				}
			}
			for _, f := range it.fields {
				kind := oneNumber
				if it.array || len(r.blocks) > 0 && !r.blocks[len(r.blocks)-1].cases {
					kind = manyNumbers
				}
				if f.Type == spec.Word || f.Type == spec.Text || f.Type == "" && commonType(b.samples[f]) == spec.Word {
					kind = someText
				}
				if f.Symbol != nil {
					declared[f.label()], declared[f.Symbol.Text] = true, true
				} else if it.options == nil {
					nameless[kind] = append(nameless[kind], f)
				}
			}
		}
	}
	if len(nameless[oneNumber])+len(nameless[manyNumbers])+len(nameless[someText]) == 0 {
		return
	}
	for kind, names := range orphans(sentences, declared) {
		if len(names) == 1 && len(nameless[kind]) == 1 {
			nameless[kind][0].Symbol = names[0]
		}
	}
}

// orphans lists the undeclared names that stand between two bounds.
func orphans(sentences []prose.Sentence, declared map[string]bool) (found [kindsOfValue][]*formula.Node) {
	add := func(n *formula.Node) {
		kind := oneNumber
		if n.Kind == formula.Function && (n.Text == "abs" || n.Text == "len") {
			n, kind = n.Args[0], someText
		}
		if len(n.Text) == 2 && n.Text[1] == 'i' && len(n.Args) == 0 || n.Running() {
			kind = max(kind, manyNumbers)
		}
		known := func(other *formula.Node) bool { return other.Label() == n.Label() }
		if n.Kind == formula.Name && !declared[n.Label()] && !declared[n.Spelling()] && !indexLetters.Has(n.Text) && !slices.ContainsFunc(found[kind], known) &&
			(len(n.Text) != 2 || !declared[n.Text[:1]]) {
			found[kind] = append(found[kind], n)
		}
	}
	for _, s := range sentences {
		for _, t := range s.Tokens {
			if t.Kind == prose.Relation && len(t.Chain.Terms) == 3 && t.Chain.Terms[0][0].Constant() {
				for _, n := range t.Chain.Terms[1] {
					add(n)
				}
			}
		}
	}
	return found
}
