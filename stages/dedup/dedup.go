// Package dedup finds statements that are copies or rewordings of each other.
//
// The embedder's SVD vectors survive rewording, but in a large set they also bring together different
// problems on one subject. So they propose the pairs, and the vectors before the SVD, rare terms and all, weigh them.
package dedup

import (
	"cmp"
	"context"
	"crypto/sha256"
	"iter"
	"math"
	"runtime"
	"slices"
	"strings"

	conciter "github.com/sourcegraph/conc/iter"
	"gonum.org/v1/gonum/blas/gonum"

	"stab/stages/internal/embed"
)

// DefaultThreshold is the least similarity of a reported pair.
const DefaultThreshold = 0.5

// svdShare is the weight of the SVD's cosine in a similarity. At this weight one threshold
// serves both a small set, where the two cosines are equal, and a large one.
const svdShare = 0.25

// A statement is stock if it has fewer than shortTerms terms, of which fewer than fewestRareTerms are rare:
// found in at most one statement in rareOneIn, or in at most alwaysRare statements. Stock statements all
// resemble each other, so a match must be a nearCopy. Under fragmentTerms, even that means nothing.
const (
	nearCopy        = 0.85
	fragmentTerms   = 50
	shortTerms      = 100
	fewestRareTerms = 10
	rareOneIn       = 100
	alwaysRare      = 20
)

const (
	// block is how many statements are compared with each other one in turn, so that they stay in the cache.
	block = 32
	// precision is that to which cosines are rounded; single precision gives little more.
	precision = 1e4
)

// Pair is two similar statements, by their positions in the index.
type Pair struct {
	First, Second int
	// Similarity is a weighted mean of the two cosines, but at most SVD.
	Similarity, SVD, TFIDF float64
	// Identical statements differ in white space at most.
	Identical bool
}

// Index holds statements in the forms that are compared.
type Index struct{ entries []entry }

type entry struct {
	vector []float32
	terms  embed.Terms
	// text numbers the different texts from 1, and is 0 for a blank one.
	text int
	// least is the lowest similarity that counts for this statement.
	least float64
}

// NewIndex fits the embedder on the statements themselves.
func NewIndex(statements []string, seed uint64) (*Index, error) {
	_, vectors, err := embed.FitLocal(statements, embed.LocalOptions{Seed: seed})
	if err != nil {
		return nil, err
	}
	x := &Index{make([]entry, len(statements))}
	texts := map[[sha256.Size]byte]int{sha256.Sum256(nil): 0}
	for i, terms := range embed.WeighTerms(statements) {
		hash := sha256.Sum256([]byte(strings.Join(strings.Fields(statements[i]), " ")))
		if _, seen := texts[hash]; !seen {
			texts[hash] = len(texts)
		}
		x.entries[i] = entry{vector: vectors[i], terms: terms, text: texts[hash]}
	}
	x.markStock()
	return x, nil
}

func (x *Index) markStock() {
	statementsWith := map[int32]int32{}
	for _, e := range x.entries {
		for _, term := range e.terms.Numbers() {
			statementsWith[term]++
		}
	}
	most := int32(max(alwaysRare, len(x.entries)/rareOneIn))
	for i, e := range x.entries {
		terms, rare := e.terms.Numbers(), 0
		for _, term := range terms {
			if statementsWith[term] <= most {
				rare++
			}
		}
		// A statement of a few words is not stock if most of them are its own.
		if len(terms) < shortTerms && rare < fewestRareTerms && 2*rare <= len(terms) {
			x.entries[i].least = nearCopy
			if len(terms) < fragmentTerms {
				x.entries[i].least = math.Inf(1)
			}
		}
	}
}

// IsFragment reports whether a statement is a few stock phrases, such as an input format whose
// story was lost. It is paired only with identical ones.
func (x *Index) IsFragment(position int) bool { return x.entries[position].least > 1 }

// Within yields, some at a time and in order, the pairs of all statements that reach the threshold.
func (x *Index) Within(ctx context.Context, threshold float64) iter.Seq2[[]Pair, error] {
	return x.search(ctx, len(x.entries), 0, threshold)
}

// Across is Within for the pairs of a statement before the boundary and one from it on.
func (x *Index) Across(ctx context.Context, boundary int, threshold float64) iter.Seq2[[]Pair, error] {
	return x.search(ctx, boundary, boundary, threshold)
}

func (x *Index) search(ctx context.Context, firstEnd, secondStart int, threshold float64) iter.Seq2[[]Pair, error] {
	return func(yield func([]Pair, error) bool) {
		var starts []int
		for start := 0; start < firstEnd; start += block {
			starts = append(starts, start)
		}
		for round := range slices.Chunk(starts, 2*runtime.GOMAXPROCS(0)) {
			if err := ctx.Err(); err != nil {
				yield(nil, err)
				return
			}
			found := conciter.Map(round, func(start *int) []Pair {
				return x.searchBlock(*start, min(*start+block, firstEnd), secondStart, threshold)
			})
			if !yield(slices.Concat(found...), nil) {
				return
			}
		}
	}
}

func (x *Index) searchBlock(start, end, secondStart int, threshold float64) []Pair {
	var pairs []Pair
	for second := max(secondStart, start+1); second < len(x.entries); second++ {
		b := &x.entries[second]
		for first := start; first < min(end, second); first++ {
			a := &x.entries[first]
			if a.text == b.text && a.text != 0 {
				pairs = append(pairs, Pair{First: first, Second: second, Similarity: 1, SVD: 1, TFIDF: 1, Identical: true})
				continue
			}
			least := max(threshold, a.least, b.least)
			svd := float64(gonum.Implementation{}.Sdot(len(a.vector), a.vector, 1, b.vector, 1))
			if svd < least-1/precision {
				continue
			}
			tfidf := a.terms.Cosine(b.terms)
			if similarity := rounded(min(svd, svdShare*svd+(1-svdShare)*tfidf)); similarity >= least {
				pairs = append(pairs, Pair{First: first, Second: second, Similarity: similarity, SVD: rounded(svd), TFIDF: rounded(tfidf)})
			}
		}
	}
	slices.SortFunc(pairs, func(a, b Pair) int { return cmp.Or(a.First-b.First, a.Second-b.Second) })
	return pairs
}

func rounded(cosine float64) float64 { return min(1, math.Round(cosine*precision)/precision) }
