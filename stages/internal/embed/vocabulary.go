package embed

import (
	"cmp"
	"math"
	"slices"
)

// noWord is the number of no word.
const noWord = -1

// A term is a word, or two neighbouring words, by their numbers.
type term struct {
	// Before is noWord in a term of one word.
	Before, Word int32
}

// vocabulary gives each known term a column and a weight.
type vocabulary struct {
	Words []string
	// Terms go from the commonest to the rarest.
	Terms []term
	// IDF is each term's smoothed inverse document frequency.
	IDF []float32

	numberOf map[string]int32
	columnOf map[term]int32
}

// learnVocabulary keeps at most limit of the texts' commonest terms, and returns the texts as
// tf-idf rows over them.
func learnVocabulary(texts []string, limit int) (*vocabulary, []sparseRow) {
	words, documents := numberWords(texts)
	v := &vocabulary{}
	renumbered := slices.Repeat([]int32{noWord}, len(words))
	keep := func(word int32) int32 {
		if word == noWord {
			return noWord
		}
		if renumbered[word] == noWord {
			renumbered[word] = int32(len(v.Words))
			v.Words = append(v.Words, words[word])
		}
		return renumbered[word]
	}
	for _, t := range commonestTerms(documents, len(words), limit) {
		v.Terms = append(v.Terms, term{keep(t.Before), keep(t.Word)})
		v.IDF = append(v.IDF, float32(1+math.Log(float64(1+len(texts))/float64(1+t.documents))))
	}
	v.index()
	rows := make([]sparseRow, len(documents))
	inParallel(len(documents), func(d int) {
		for i, word := range documents[d] {
			documents[d][i] = renumbered[word]
		}
		rows[d] = v.weigh(documents[d])
	})
	return v, rows
}

// numberWords rewrites texts as sequences of positions in one list of words.
func numberWords(texts []string) (words []string, documents [][]int32) {
	numberOf := map[string]int32{}
	documents = make([][]int32, len(texts))
	var document []int32
	for d, text := range texts {
		document = document[:0]
		eachWord(text, func(word []byte) {
			number, known := numberOf[string(word)]
			if !known {
				number = int32(len(words))
				words = append(words, string(word))
				numberOf[words[number]] = number
			}
			document = append(document, number)
		})
		documents[d] = slices.Clone(document)
	}
	return words, documents
}

// tally counts the documents that hold a term.
type tally struct {
	term
	documents int32
	// last is the latest of them, counted from 1.
	last int32
}

func (t *tally) seenIn(document int) {
	if t.last != int32(document+1) {
		t.last = int32(document + 1)
		t.documents++
	}
}

func commonestTerms(documents [][]int32, words, limit int) []tally {
	tallies := make([]tally, words)
	for word := range tallies {
		tallies[word].term = term{noWord, int32(word)}
	}
	placeOfPair := map[term]int32{}
	for d, document := range documents {
		for i, word := range document {
			tallies[word].seenIn(d)
			if i == 0 {
				continue
			}
			pair := term{document[i-1], word}
			place, known := placeOfPair[pair]
			if !known {
				place = int32(len(tallies))
				placeOfPair[pair] = place
				tallies = append(tallies, tally{term: pair})
			}
			tallies[place].seenIn(d)
		}
	}
	if len(tallies) > limit {
		// Most terms occur once, and sorting them would take most of the time.
		shared := slices.DeleteFunc(slices.Clone(tallies), func(t tally) bool { return t.documents == 1 })
		if len(shared) >= limit {
			tallies = shared
		}
	}
	slices.SortFunc(tallies, func(a, b tally) int {
		return cmp.Or(cmp.Compare(b.documents, a.documents), cmp.Compare(a.Before, b.Before), cmp.Compare(a.Word, b.Word))
	})
	return tallies[:min(limit, len(tallies))]
}

func (v *vocabulary) index() {
	v.numberOf = make(map[string]int32, len(v.Words))
	for number, word := range v.Words {
		v.numberOf[word] = int32(number)
	}
	v.columnOf = make(map[term]int32, len(v.Terms))
	for column, t := range v.Terms {
		v.columnOf[t] = int32(column)
	}
}

// read gives a text's tf-idf row.
func (v *vocabulary) read(text string) sparseRow {
	var document []int32
	eachWord(text, func(word []byte) {
		number, known := v.numberOf[string(word)]
		if !known {
			number = noWord
		}
		document = append(document, number)
	})
	return v.weigh(document)
}

// weigh gives the tf-idf row, of length 1, of a sequence of words. Repeats count logarithmically.
func (v *vocabulary) weigh(document []int32) sparseRow {
	found := v.columnsIn(document)
	slices.Sort(found)
	row := sparseRow{columns: slices.Clip(slices.Compact(slices.Clone(found)))}
	row.values = make([]float32, len(row.columns))
	for i, column := range row.columns {
		repeats := 1
		for repeats < len(found) && found[repeats] == column {
			repeats++
		}
		found = found[repeats:]
		row.values[i] = v.IDF[column]
		if repeats > 1 {
			row.values[i] *= float32(1 + math.Log(float64(repeats)))
		}
	}
	Normalize(row.values)
	return row
}

func (v *vocabulary) columnsIn(document []int32) []int32 {
	found := make([]int32, 0, 2*len(document))
	for i, word := range document {
		if column, ok := v.columnOf[term{noWord, word}]; ok {
			found = append(found, column)
		}
		if i > 0 && document[i-1] != noWord {
			if column, ok := v.columnOf[term{document[i-1], word}]; ok {
				found = append(found, column)
			}
		}
	}
	return found
}
