package centroids

import (
	"errors"
	"slices"

	"github.com/sourcegraph/conc/iter"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"stab/catalog"
	"stab/stages/internal/embed"
	"stab/stages/internal/topics"
)

// ridgePenalty shrinks the classifier's weights. It was cross-validated on a train split.
const ridgePenalty = 5

// learner builds the views of a model. Centroids and ridge regression both need only sums over
// the examples, so each fold is summed once, and leaving one out costs one small solve.
type learner struct {
	scenarios []catalog.Scenario
	lexicon   *topics.Lexicon
	labels    Labels
	space     topics.Space
	// described holds the vector of the catalog's text on each scenario.
	described [][]float32
	// folds sum what has been learnt, and are nil before that.
	folds []sums
}

// sums are the sufficient statistics of some examples.
type sums struct {
	// anchors counts, and directions adds up, the vectors labelled with each scenario.
	anchors    []int
	directions *mat.Dense
	// gram is XᵀX and moments is XᵀY, where a row of X holds a tagged example's features and a row
	// of Y what its mentions leave unexplained of its tags.
	gram    *mat.SymDense
	moments *mat.Dense
}

func (l *learner) newSums() sums {
	scenarios := len(l.scenarios)
	width := l.space.Width(scenarios)
	return sums{
		anchors:    make([]int, scenarios),
		directions: mat.NewDense(scenarios, len(l.space.Center), nil),
		gram:       mat.NewSymDense(width, nil),
		moments:    mat.NewDense(width, scenarios, nil),
	}
}

// learn adds examples, which have these vectors, to their folds.
func (l *learner) learn(examples []example, vectors [][]float32) {
	if len(examples) == 0 {
		return
	}
	folds := make([][]example, topics.Folds)
	for i, e := range examples {
		e.vector = vectors[i]
		folds[e.hash%topics.Folds] = append(folds[e.hash%topics.Folds], e)
	}
	parts := iter.Map(folds, func(fold *[]example) sums { return l.sum(*fold) })
	for f, earlier := range l.folds {
		parts[f] = l.total([]sums{earlier, parts[f]})
	}
	l.folds = parts
}

// views returns the view of all examples, and those that leave out each fold.
func (l *learner) views() (whole topics.View, without []topics.View, err error) {
	parts := l.folds
	if parts == nil {
		whole, err = l.view(l.newSums())
		return whole, nil, err
	}
	var subsets [][]sums
	for f := range parts {
		// Subtracting a fold from the total would leave a trace of it in the rounding.
		subsets = append(subsets, slices.Concat(parts[:f], parts[f+1:]))
	}
	views, err := iter.MapErr(append(subsets, parts), func(subset *[]sums) (topics.View, error) {
		return l.view(l.total(*subset))
	})
	if err != nil {
		return topics.View{}, nil, err
	}
	return views[topics.Folds], views[:topics.Folds], nil
}

func (l *learner) byTags(scenario int) bool {
	return l.labels == Tags && len(l.scenarios[scenario].Tags) > 0
}

func (l *learner) isAnchor(e example, scenario int) bool {
	return e.tagged[scenario] && l.labels == Tags || !l.byTags(scenario) && len(e.mentions[scenario].Keywords) > 0
}

func (l *learner) sum(examples []example) sums {
	s := l.newSums()
	var features, residuals []float64
	for _, e := range examples {
		e.mentions = l.lexicon.Find(e.prose)
		for scenario := range l.scenarios {
			if l.isAnchor(e, scenario) {
				s.anchors[scenario]++
				floats.Add(s.directions.RawRowView(scenario), convert[float64](e.vector))
			}
		}
		// A statement without tags says nothing: most were never tagged at all.
		if l.labels == Tags && e.hasTag() {
			features = append(features, l.space.Features(e.prose, e.vector, e.mentions)...)
			residuals = append(residuals, e.residuals()...)
		}
	}
	if rows := len(residuals) / len(l.scenarios); rows > 0 {
		x := mat.NewDense(rows, len(features)/rows, features)
		s.gram.SymOuterK(1, x.T())
		s.moments.Mul(x.T(), mat.NewDense(rows, len(l.scenarios), residuals))
	}
	return s
}

// residuals are the classifier's targets. As it only corrects the mentions, a small train split
// leaves them in charge.
func (e example) residuals() []float64 {
	residuals := make([]float64, len(e.tagged))
	for scenario, tagged := range e.tagged {
		residuals[scenario] = -e.mentions[scenario].Strength()
		if tagged {
			residuals[scenario]++
		}
	}
	return residuals
}

func (l *learner) total(parts []sums) sums {
	total := l.newSums()
	for _, part := range parts {
		for scenario, anchors := range part.anchors {
			total.anchors[scenario] += anchors
		}
		total.directions.Add(total.directions, part.directions)
		total.gram.AddSym(total.gram, part.gram)
		total.moments.Add(total.moments, part.moments)
	}
	return total
}

// view turns sums, which it overwrites, into centroids and weights.
func (l *learner) view(s sums) (topics.View, error) {
	view := topics.View{Weights: make([][]float32, len(l.scenarios))}
	for i, scenario := range l.scenarios {
		vector := l.described[i]
		if s.anchors[i] > 0 {
			vector = embed.Normalize(convert[float32](s.directions.RawRowView(i)))
		}
		view.Centroids = append(view.Centroids, topics.Centroid{Scenario: scenario.ID, Vector: vector, Anchors: s.anchors[i]})
	}
	if l.labels != Tags {
		return view, nil
	}
	weights, err := ridge(s.gram, s.moments)
	if err != nil {
		return topics.View{}, err
	}
	for i := range l.scenarios {
		if l.byTags(i) && s.anchors[i] > 0 {
			view.Weights[i] = convert[float32](mat.Col(nil, i, weights))
		}
	}
	return view, nil
}

// ridge solves the penalised normal equations. It overwrites gram.
func ridge(gram *mat.SymDense, moments *mat.Dense) (*mat.Dense, error) {
	for i := range gram.SymmetricDim() {
		gram.SetSym(i, i, gram.At(i, i)+ridgePenalty)
	}
	var cholesky mat.Cholesky
	if !cholesky.Factorize(gram) {
		return nil, errors.New("cannot fit the classifier: the embedder gave numbers that are not finite")
	}
	var weights mat.Dense
	return &weights, cholesky.SolveTo(&weights, moments)
}

func convert[To, From float32 | float64](from []From) []To {
	to := make([]To, len(from))
	for i, x := range from {
		to[i] = To(x)
	}
	return to
}
