package embed

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"gonum.org/v1/gonum/mat"

	"stab/dataset"
	"stab/stages/internal/corpus"
)

func stems(text string) (words []string) {
	eachWord(text, func(word []byte) { words = append(words, string(word)) })
	return words
}

func TestNotationsGiveTheSameWords(t *testing.T) {
	want := []string{"query", "mov", "gcd", "class", "дерево"}
	for _, text := range []string{
		"Queries moved gcd(a_i, n) ≤ 10^5 classes Дерево",
		`query moves $$$\gcd(a_{i}, n) \leq 10^{5}$$$ class дерево`,
		"QUERIES moving gcd(a, n) &lt; 105 class\xff дерево",
	} {
		if got := stems(text); !slices.Equal(got, want) {
			t.Errorf("%s: got %q", text, got)
		}
	}
}

func FuzzWords(f *testing.F) {
	f.Add(`\gcd &amp; İİ flies` + "\xff")
	f.Fuzz(func(t *testing.T, text string) {
		for _, word := range stems(text) {
			if word == "" || strings.ContainsAny(word, " 0\\A") {
				t.Errorf("%q is not a stem", word)
			}
		}
	})
}

// topicalTexts mixes words of topic i%topics with words common to all.
func topicalTexts(count, topics int) []string {
	random := rand.New(rand.NewPCG(1, 2))
	texts := make([]string, count)
	for i := range texts {
		for range 30 {
			texts[i] += fmt.Sprintf("t%c%cx any%cx ", 'a'+i%topics, 'a'+random.IntN(12), 'a'+random.IntN(26))
		}
	}
	return texts
}

func fitLocal(tb testing.TB, texts []string, options LocalOptions) (*Local, [][]float32) {
	tb.Helper()
	local, vectors, err := FitLocal(texts, options)
	if err != nil {
		tb.Fatal(err)
	}
	return local, vectors
}

func embedAll(t *testing.T, embedder Embedder, texts ...string) [][]float32 {
	t.Helper()
	vectors, err := embedder.Embed(t.Context(), texts)
	if err != nil {
		t.Fatal(err)
	}
	return vectors
}

func TestSVDAgreesWithTheExactOne(t *testing.T) {
	const rank = 6
	vocabulary, rows := learnVocabulary(topicalTexts(120, rank), 300)
	full := mat.NewDense(len(rows), len(vocabulary.Terms), nil)
	for r, row := range rows {
		for i, column := range row.columns {
			full.Set(r, int(column), float64(row.values[i]))
		}
	}
	var exact mat.SVD
	if !exact.Factorize(full, mat.SVDNone) {
		t.Fatal("no exact decomposition")
	}
	basis, projected, err := truncatedSVD(rows, len(vocabulary.Terms), rank, rand.New(rand.NewPCG(0, 0)))
	if err != nil {
		t.Fatal(err)
	}
	for j, want := range exact.Values(nil)[:rank] {
		if got := math.Sqrt(float64(upperProduct(projected, projected).row(j)[j])); math.Abs(got/want-1) > 0.005 {
			t.Errorf("singular value %d is %.4f, want %.4f", j, got, want)
		}
		if got := upperProduct(basis, basis).row(j)[j:]; math.Abs(Cosine(got, got)-1) > 1e-3 {
			t.Errorf("direction %d is not orthonormal: %v", j, got)
		}
	}
}

func TestTextsOfOneTopicAreNearest(t *testing.T) {
	texts := topicalTexts(200, 5)
	local, fitted := fitLocal(t, texts[:150], LocalOptions{Dimensions: 8})
	vectors := embedAll(t, local, texts...)
	for i := 150; i < len(texts); i++ {
		if same, other := Cosine(vectors[i], vectors[i%5]), Cosine(vectors[i], vectors[(i+1)%5]); same < other+0.3 {
			t.Errorf("text %d: cosine %.2f to its topic and %.2f to another", i, same, other)
		}
	}
	if cosine := Cosine(fitted[3], vectors[3]); math.Abs(cosine-1) > 1e-4 {
		t.Errorf("the fit's vector and Embed's have cosine %f", cosine)
	}
}

func TestFitRepeatsOnAnyProcessorsAndSurvivesStorage(t *testing.T) {
	texts, options := topicalTexts(100, 4), LocalOptions{Dimensions: 8, Seed: 3}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	first, _ := fitLocal(t, texts, options)
	runtime.GOMAXPROCS(3)
	second, _ := fitLocal(t, texts, options)
	data, err := second.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	var loaded Local
	if err := loaded.UnmarshalBinary(data); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(embedAll(t, first, texts...), embedAll(t, &loaded, texts...)); diff != "" {
		t.Error(diff)
	}
	if loaded.UnmarshalBinary(data[:len(data)/2]) == nil {
		t.Error("half an embedder was read")
	}
}

func TestDegenerateTexts(t *testing.T) {
	for _, texts := range [][]string{{"tree"}, {"", "tree"}, slices.Repeat([]string{"one same tree"}, 400)} {
		local, _ := fitLocal(t, texts, LocalOptions{})
		vectors := embedAll(t, local, "tree", "unheard of")
		if known, unknown := Cosine(vectors[0], vectors[0]), Cosine(vectors[1], vectors[1]); !(math.Abs(known-1) < 1e-5) || unknown != 0 {
			t.Errorf("%d texts: squared lengths %f and %f", len(texts), known, unknown)
		}
	}
	for _, texts := range [][]string{nil, {"", "1 2 3"}} {
		if _, _, err := FitLocal(texts, LocalOptions{}); err == nil {
			t.Errorf("%q was fitted", texts)
		}
	}
}

// BenchmarkTargetFitLocal fits as many statements as CodeContests has, by repeating the corpus.
func BenchmarkTargetFitLocal(b *testing.B) {
	problems := corpus.Problems(b, "codecontests", "train", dataset.StatementOnly)
	texts := make([]string, 13_600)
	for i := range texts {
		texts[i] = problems[i%len(problems)].Statement
	}
	b.ReportAllocs()
	for b.Loop() {
		fitLocal(b, texts, LocalOptions{})
	}
	b.ReportMetric(b.Elapsed().Seconds()/float64(b.N), "s_per_13600_statements")
}
