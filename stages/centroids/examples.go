package centroids

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"stab/catalog"
	"stab/dataset"
	"stab/stages/internal/topics"
)

// example is a train statement. Its slices follow the order of the scenarios.
type example struct {
	position int
	prose    string
	hash     uint64
	tagged   []bool
	vector   []float32
	mentions []topics.Mentions
}

func (e example) hasTag() bool { return slices.Contains(e.tagged, true) }

// readExamples streams the statements of train that have any prose.
func readExamples(ctx context.Context, train iter.Seq2[dataset.Problem, error], scenarios []catalog.Scenario) iter.Seq2[example, error] {
	return func(yield func(example, error) bool) {
		if train == nil {
			return
		}
		position := 0
		for problem, err := range train {
			if err := errors.Join(err, ctx.Err()); err != nil {
				yield(example{}, fmt.Errorf("reading the train split: %w", err))
				return
			}
			// The copy lets go of the rest of the statement, and of the batch that it came in.
			if prose := strings.Clone(topics.Prose(problem.Statement)); prose != "" {
				if !yield(example{position: position, prose: prose, hash: topics.Hash(prose), tagged: taggedScenarios(problem.Tags, scenarios)}, nil) {
					return
				}
				position++
			}
		}
	}
}

func taggedScenarios(tags []string, scenarios []catalog.Scenario) []bool {
	tagged := make([]bool, len(scenarios))
	for _, tag := range tags {
		lower := strings.ToLower(tag)
		for i, scenario := range scenarios {
			tagged[i] = tagged[i] || tag == scenario.ID || slices.Contains(scenario.Tags, lower)
		}
	}
	return tagged
}

// A survey is what one pass over the train split keeps.
type survey struct {
	// sample holds the examples with the least hashes, in the split's order.
	sample []example
	// positions are those of the sample, which need not be kept for eachOutside.
	positions []int
	// hashes are those of all examples, in the split's order.
	hashes  []uint64
	hasTags bool
}

func takeSurvey(examples iter.Seq2[example, error], sampleSize int) (survey, error) {
	var s survey
	prune := func() {
		slices.SortFunc(s.sample, func(a, b example) int { return cmp.Or(cmp.Compare(a.hash, b.hash), a.position-b.position) })
		s.sample = slices.Delete(s.sample, min(sampleSize, len(s.sample)), len(s.sample))
	}
	for e, err := range examples {
		if err != nil {
			return survey{}, err
		}
		s.hashes, s.hasTags = append(s.hashes, e.hash), s.hasTags || e.hasTag()
		if s.sample = append(s.sample, e); len(s.sample) > sampleSize+sampleSize/4 {
			prune()
		}
	}
	prune()
	slices.SortFunc(s.sample, func(a, b example) int { return a.position - b.position })
	for _, e := range s.sample {
		s.positions = append(s.positions, e.position)
	}
	return s, nil
}

// eachOutside reads the examples again, and visits those outside the sample a batch at a time.
func (s survey) eachOutside(examples iter.Seq2[example, error], visit func([]example) error) error {
	const batchSize = 2048
	if len(s.positions) == len(s.hashes) {
		return nil
	}
	errChanged := errors.New("the train split changed while it was being read")
	var batch []example
	sample, left := s.positions, len(s.hashes)-len(s.positions)
	for e, err := range examples {
		switch {
		case err != nil:
			return err
		case e.position >= len(s.hashes) || e.hash != s.hashes[e.position]:
			return errChanged
		case len(sample) > 0 && sample[0] == e.position:
			sample = sample[1:]
			continue
		}
		batch = append(batch, e)
		if left--; len(batch) == batchSize || left == 0 {
			if err := visit(batch); err != nil {
				return err
			}
			batch = batch[:0]
		}
	}
	if left > 0 {
		return errChanged
	}
	return nil
}

func proseOf(examples []example) []string {
	texts := make([]string, len(examples))
	for i, e := range examples {
		texts[i] = e.prose
	}
	return texts
}
