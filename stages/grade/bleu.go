package grade

import (
	"math"
	"regexp"
	"strings"
	"unicode"
)

const longestGram = 4

// gram is a run of tokens, padded with empty strings.
type gram [longestGram]string

// References are the texts that BLEU measures against.
type References struct {
	lengths []int
	// most is each gram's largest count in any one text.
	most map[gram]int
}

// NewReferences counts the grams of the texts once, for any number of candidates.
func NewReferences(texts []string) References {
	r := References{most: map[gram]int{}}
	for _, text := range texts {
		tokens := tokenize(text)
		r.lengths = append(r.lengths, len(tokens))
		for n := 1; n <= longestGram; n++ {
			for g, count := range countGrams(tokens, n) {
				r.most[g] = max(r.most[g], count)
			}
		}
	}
	return r
}

// BLEU scores a text from 0 to 100 as sacrebleu's corpus_bleu does by default: the 13a tokeniser,
// letter case kept, exponential smoothing and the closest reference length.
func (r References) BLEU(text string) float64 {
	tokens := tokenize(text)
	if len(tokens) < longestGram {
		return 0
	}
	logSum, smoothing := 0.0, 1.0
	for n := 1; n <= longestGram; n++ {
		matched := 0.0
		for g, count := range countGrams(tokens, n) {
			matched += float64(min(count, r.most[g]))
		}
		if matched == 0 {
			if n == 1 {
				return 0
			}
			smoothing /= 2
			matched = smoothing
		}
		logSum += math.Log(matched / float64(len(tokens)-n+1))
	}
	brevity := min(0, 1-float64(r.closestLength(len(tokens)))/float64(len(tokens)))
	return 100 * math.Exp(brevity+logSum/longestGram)
}

// closestLength takes the shorter of two that are equally close.
func (r References) closestLength(length int) int {
	distance := func(n int) int { return max(n-length, length-n) }
	closest := r.lengths[0]
	for _, n := range r.lengths {
		if distance(n) < distance(closest) || distance(n) == distance(closest) && n < closest {
			closest = n
		}
	}
	return closest
}

func countGrams(tokens []string, n int) map[gram]int {
	counts := map[gram]int{}
	for i := 0; i+n <= len(tokens); i++ {
		var g gram
		copy(g[:], tokens[i:i+n])
		counts[g]++
	}
	return counts
}

// The steps of the 13a tokeniser. Each works on the result of the last, so they cannot be merged.
var (
	markup = [][2]string{{"<skipped>", ""}, {"-\n", ""}, {"&quot;", `"`}, {"&amp;", "&"}, {"&lt;", "<"}, {"&gt;", ">"}}
	splits = []struct {
		pattern *regexp.Regexp
		spaced  string
	}{
		{regexp.MustCompile("[!\"#$%&()*+/:;<=>?@[\\\\\\]^_`{|}~]"), " $0 "},
		{regexp.MustCompile(`(\D)([.,])`), "$1 $2 "},
		{regexp.MustCompile(`([.,])(\D)`), " $1 $2"},
		{regexp.MustCompile(`(\d)-`), "$1 - "},
	}
)

func tokenize(text string) []string {
	text = strings.TrimRightFunc(text, isPythonSpace)
	for _, m := range markup {
		text = strings.ReplaceAll(text, m[0], m[1])
	}
	text = " " + text + " "
	for _, s := range splits {
		text = s.pattern.ReplaceAllString(text, s.spaced)
	}
	return strings.FieldsFunc(text, isPythonSpace)
}

// isPythonSpace is str.isspace, which also takes the four ASCII separators.
func isPythonSpace(r rune) bool { return unicode.IsSpace(r) || '\x1c' <= r && r <= '\x1f' }
