package prose

import (
	"maps"
	"slices"
	"strings"

	"stab/stages/parse/internal/formula"
)

// Set is a set of stems and marks.
type Set struct {
	// words[starts[b]:starts[b+1]] are those of bucket b. Most buckets are empty, so most tests compare nothing.
	starts [257]uint16
	words  []string
}

// Words makes a Set of the stems in the lists, which are separated by spaces.
func Words(lists ...string) *Set {
	set := &Set{words: strings.Fields(strings.Join(lists, " "))}
	slices.SortFunc(set.words, func(a, b string) int { return int(bucket(a)) - int(bucket(b)) })
	for _, word := range set.words {
		set.starts[int(bucket(word))+1]++
	}
	for b := 1; b < len(set.starts); b++ {
		set.starts[b] += set.starts[b-1]
	}
	return set
}

// Has reports whether the word is in the set.
func (s *Set) Has(word string) bool { return s.holds(bucket(word), word) }

func (s *Set) holds(bucket uint8, word string) bool {
	for i := s.starts[bucket]; i < s.starts[int(bucket)+1]; i++ {
		if s.words[i] == word {
			return true
		}
	}
	return false
}

func bucket(word string) uint8 {
	if word == "" {
		return 0
	}
	return word[0]*7 + word[len(word)/2]*29 + word[len(word)-1]*53 + uint8(len(word))
}

// variants maps each stem to the other ways of writing it. A variant that ends in + is a plural.
//
//nolint:misspell // These are the misspellings that statements have.
var variants = map[string]string{
	"is":          "are be been was were being it's there's",
	"has":         "have having had",
	"do":          "does did",
	"not":         "don't doesn't does't dosen't isn't aren't won't can't cannot didn't",
	"a":           "an",
	"contain":     "contains containing containts contained containg contan conatins",
	"consist":     "consists consisting constist composed comprised comprising comprises",
	"follow":      "follows",
	"denote":      "denotes denoting denoted",
	"describe":    "describes describing described decribes",
	"represent":   "represents representing represented",
	"indicate":    "indicates indicating indicated",
	"mean":        "means meaning",
	"exceed":      "exceeds exceeding",
	"guarantee":   "guaranteed guarantees garanteed guranteed guarenteed gauranteed guratanteed guarantied",
	"case":        "testcase testcases+ test-case test-cases+ dataset datasets+ subtest subtests+",
	"vertex":      "vertices+ vertexes+",
	"index":       "indices+ indexes+",
	"matrix":      "matrices+",
	"person":      "people+",
	"zero":        "zeroes+",
	"character":   "char chars+ symbol symbols+",
	"parenthesis": "parentheses+",
	"lowercase":   "lower-case lowercas lowecase lowercased",
	"uppercase":   "upper-case uppercased",
	"nonempty":    "non-empty",
	"nonnegative": "non-negative",
	"nonzero":     "non-zero",
	"separated":   "space-separated single-space-separated spaceseparated whitespace-separated seperated space-seperated",
	"loop":        "self-loop self-loops+ selfloops+ self-edges+",
	"multiedge":   "multi-edge multi-edges+ multiple-edges+",
	"directed":    "one-way unidirectional one-directional oriented",
	"undirected":  "two-way bidirectional bi-directional bidirected non-directed non-oriented unoriented",
	"fourth":      "forth",
	"and":         "ans",
	"inclusive":   "inclusively",
	"increasing":  "ascending",
	"decreasing":  "descending",

	"nondecreasing": "non-decreasing non-descending",
	"nonincreasing": "non-increasing non-ascending",
}

type form struct {
	stem   string
	plural bool
}

var forms = func() map[string]form {
	table := map[string]form{}
	for stem, list := range variants {
		for variant := range strings.FieldsSeq(list) {
			variant, plural := strings.CutSuffix(variant, "+")
			table[variant] = form{stem, plural}
		}
	}
	for word := range strings.FieldsSeq("its always plus as has is") {
		table[word] = form{stem: word}
	}
	return table
}()

func stem(word string) (text string, plural bool) {
	if word[0] <= 'Z' {
		word = strings.ToLower(word)
	}
	if f, ok := forms[word]; ok {
		return f.stem, f.plural
	}
	last := len(word) - 1
	switch {
	case last < 2 || word[last] != 's' || strings.IndexByte("siu'", word[last-1]) >= 0:
		return word, false
	case strings.HasSuffix(word, "ies") && last > len("lies"):
		return word[:last-2] + "y", true
	case strings.HasSuffix(word, "xes"), strings.HasSuffix(word, "sses"), strings.HasSuffix(word, "ches"):
		return word[:last-1], true
	}
	return word[:last], true
}

var numbers = func() map[string]*formula.Node {
	table := map[string]*formula.Node{"twenty": formula.Integer(20), "hundred": formula.Integer(100), "thousand": formula.Integer(1000)}
	for value, word := range strings.Fields("zero one two three four five six seven eight nine ten eleven twelve") {
		table[word] = formula.Integer(value)
	}
	return table
}()

var numberWords = Words(slices.Collect(maps.Keys(numbers))...)

// Stem returns a word as a token.
func Stem(text string) Token { return Token{Kind: Word, Text: text, Raw: text, bucket: bucket(text)} }

// Quoted returns a token as if it had stood in quotes.
func Quoted(t Token) Token {
	return Token{Kind: Quote, Text: t.Raw, Raw: t.Raw, Spaced: t.Spaced, Aside: t.Aside, bucket: bucket(t.Raw)}
}

// Dash returns a dash as a token.
func Dash() Token {
	return Token{Kind: Mark, Text: "—", Raw: "—", Spaced: true, bucket: bucket("—")}
}
