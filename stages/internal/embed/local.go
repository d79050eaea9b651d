package embed

import (
	"bytes"
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"math/rand/v2"
)

// LocalName is the Name of every Local.
const LocalName = "tfidf-svd"

// LocalOptions shape a Local.
type LocalOptions struct {
	// Dimensions is the most that a vector has; 0 means 256. Few texts give fewer.
	Dimensions int
	// Terms is the size of the vocabulary; 0 means 10,000.
	Terms int
	Seed  uint64
}

// Local is latent semantic analysis: tf-idf of words and word pairs, reduced by a truncated SVD.
type Local struct {
	vocabulary *vocabulary
	// basis has a row for each term.
	basis dense
}

// FitLocal learns an embedder from texts, and returns their vectors too.
func FitLocal(texts []string, options LocalOptions) (*Local, [][]float32, error) {
	if options.Dimensions < 0 || options.Terms < 0 {
		return nil, nil, fmt.Errorf("cannot fit %d dimensions over %d terms", options.Dimensions, options.Terms)
	}
	vocabulary, rows := learnVocabulary(texts, cmp.Or(options.Terms, 10_000))
	if len(vocabulary.Terms) == 0 {
		return nil, nil, fmt.Errorf("none of the %d texts has a word to learn from", len(texts))
	}
	random := rand.New(rand.NewPCG(options.Seed, 0))
	basis, projected, err := truncatedSVD(rows, len(vocabulary.Terms), cmp.Or(options.Dimensions, 256), random)
	if err != nil {
		return nil, nil, err
	}
	vectors := make([][]float32, len(texts))
	for i := range vectors {
		vectors[i] = Normalize(projected.row(i))
	}
	return &Local{vocabulary, basis}, vectors, nil
}

// Name returns LocalName.
func (*Local) Name() string { return LocalName }

// Embed implements Embedder. It never fails.
func (l *Local) Embed(_ context.Context, texts []string) ([][]float32, error) {
	vectors := make([][]float32, len(texts))
	inParallel(len(texts), func(i int) {
		vectors[i] = make([]float32, l.basis.Columns)
		l.vocabulary.read(texts[i]).addProduct(vectors[i], l.basis)
		Normalize(vectors[i])
	})
	return vectors, nil
}

type storedLocal struct {
	Vocabulary vocabulary
	Basis      dense
}

// MarshalBinary implements encoding.BinaryMarshaler.
func (l *Local) MarshalBinary() ([]byte, error) {
	var buffer bytes.Buffer
	err := gob.NewEncoder(&buffer).Encode(storedLocal{*l.vocabulary, l.basis})
	return buffer.Bytes(), err
}

// UnmarshalBinary implements encoding.BinaryUnmarshaler.
func (l *Local) UnmarshalBinary(data []byte) error {
	var stored storedLocal
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&stored); err != nil {
		return fmt.Errorf("reading the embedder: %w", err)
	}
	terms, basis := len(stored.Vocabulary.Terms), stored.Basis
	if terms == 0 || len(stored.Vocabulary.IDF) != terms || basis.Rows != terms || len(basis.Values)/terms != basis.Columns {
		return errors.New("reading the embedder: its vocabulary and its basis differ in size")
	}
	stored.Vocabulary.index()
	*l = Local{&stored.Vocabulary, basis}
	return nil
}
