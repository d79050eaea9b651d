package clause_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"stab/stages/parse/internal/clause"
	"stab/stages/parse/internal/formula"
	"stab/stages/parse/internal/prose"
)

func split(text string) (sentences []clause.Sentence) {
	var vocabulary formula.Vocabulary
	lexemes := formula.Lex(text)
	vocabulary.Learn(lexemes)
	for _, s := range prose.Read(text, lexemes, &vocabulary) {
		sentences = append(sentences, clause.Split(&s))
	}
	return sentences
}

// outline gives each clause's force, and what else is known of it.
func outline(s clause.Sentence) string {
	var parts []string
	for _, c := range s.Clauses {
		part := []string{"demand", "definition", "remark", "supposition"}[c.Force] +
			[]string{"", " each", " some", " none", " not-all"}[c.Quantifier] + []string{"", " input", " case"}[c.Scope]
		if c.Guaranteed {
			part += " guaranteed"
		}
		if c.Aside {
			part += " aside"
		}
		if !c.Condition.Empty() && c.Force != clause.Supposition {
			part += " conditional"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ", ")
}

func TestSplit(t *testing.T) {
	for text, want := range map[string]string{
		"All weights are even.":                                       "demand each",
		"Two parcels may have the same weight.":                       "remark",
		"The crates are numbered from 1 to n.":                        "definition",
		"It is guaranteed that no crate is empty.":                    "demand none guaranteed",
		"It is not guaranteed that the crates differ.":                "remark, remark",
		"If t = 1, then the crate is open.":                           "supposition, demand conditional",
		"Weights may repeat, but there is at least one light parcel.": "remark, demand some",
		"In each test case not all weights are equal.":                "demand not-all case",
		"The weight is positive (it may be huge).":                    "demand, remark aside",
	} {
		if got := outline(split(text)[0]); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func partitionFault(text string) error {
	for _, s := range split(text) {
		owned := 0
		for i := range s.Clauses {
			for at := range s.Own(&s.Clauses[i]) {
				if owned++; s.ClauseAt(at) != &s.Clauses[i] {
					return fmt.Errorf("%q: token %d has two clauses", text, at)
				}
			}
		}
		if owned != len(s.Tokens) {
			return fmt.Errorf("%q: the clauses own %d of %d tokens", text, owned, len(s.Tokens))
		}
	}
	return nil
}

func TestEveryTokenHasOneClause(t *testing.T) {
	words := strings.Fields("( ) , ; — if then otherwise and but which that is guaranteed may denotes each no n ≤ 5 weight e.g. the")
	rapid.Check(t, func(t *rapid.T) {
		if err := partitionFault(strings.Join(rapid.SliceOfN(rapid.SampledFrom(words), 1, 300).Draw(t, "words"), " ")); err != nil {
			t.Fatal(err)
		}
	})
}

func FuzzSplit(f *testing.F) {
	f.Add("If t = 1 (it may be), then it is guaranteed that no crate, which is red, is empty.")
	f.Add(strings.Repeat("( ", 300))
	f.Fuzz(func(t *testing.T, text string) {
		if err := partitionFault(text); err != nil {
			t.Fatal(err)
		}
	})
}
