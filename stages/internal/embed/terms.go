package embed

import "math"

// Terms is a text's tf-idf vector before any SVD. It has length 1, or is empty.
type Terms struct{ row sparseRow }

// WeighTerms returns the texts' vectors over all of their terms. It keeps the rare ones that a
// Local drops, which say little of a text's subject but tell it from others on that subject.
func WeighTerms(texts []string) []Terms {
	_, rows := learnVocabulary(texts, math.MaxInt32)
	vectors := make([]Terms, len(rows))
	for i, row := range rows {
		vectors[i] = Terms{row}
	}
	return vectors
}

// Numbers identify the text's different terms. They must not be modified.
func (t Terms) Numbers() []int32 { return t.row.columns }

// Cosine is the similarity of two vectors from one call of WeighTerms.
func (t Terms) Cosine(other Terms) float64 {
	a, b, sum := t.row, other.row, 0.0
	for i, j := 0, 0; i < len(a.columns) && j < len(b.columns); {
		switch {
		case a.columns[i] < b.columns[j]:
			i++
		case a.columns[i] > b.columns[j]:
			j++
		default:
			sum += float64(a.values[i]) * float64(b.values[j])
			i, j = i+1, j+1
		}
	}
	return sum
}
