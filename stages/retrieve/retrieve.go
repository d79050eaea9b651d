// Package retrieve finds, from a statement alone, the scenarios that its solutions are likely to use.
package retrieve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"stab/catalog"
	"stab/stages/internal/topics"
)

// Method is a way to match.
type Method string

// The methods.
const (
	// Hybrid corrects keywords and cues with a classifier learnt from the train split's tags or,
	// where it has none, with the centroids.
	Hybrid Method = "hybrid"
	// Paper takes every scenario that a keyword names, and the nearest centroids only if none is.
	Paper Method = "paper"
	// Keyword takes every scenario with a keyword or a cue in the statement.
	Keyword Method = "keyword"
	// KNN takes the nearest centroids by cosine.
	KNN Method = "knn"
	// None matches nothing.
	None Method = "none"
)

// ParseMethod reads the name of a method. The empty name is Hybrid.
func ParseMethod(name string) (Method, error) {
	switch method := Method(name); method {
	case "":
		return Hybrid, nil
	case Hybrid, Paper, Keyword, KNN, None:
		return method, nil
	}
	return "", fmt.Errorf("unknown matcher %q: use hybrid, paper, keyword, knn or none", name)
}

// NeedsModel says whether the method uses fitted centroids.
func (m Method) NeedsModel() bool { return m != Keyword && m != None }

// Match is a scenario found for a statement.
type Match struct {
	Scenario string
	// Rank is 1 for the best match.
	Rank int
	// Method is what found it: Keyword, KNN or Hybrid.
	Method Method
	// Score is higher for a better match. Scores of different methods cannot be compared.
	Score float64
	// Evidence says why, in words.
	Evidence string
}

// Options say how to match.
type Options struct {
	Method  Method
	Catalog *catalog.Catalog
	// Model comes from package centroids. It may be nil unless Method.NeedsModel.
	Model *topics.Model
	// Top is the number of scenarios to take by centroid or classifier; 0 means 2.
	Top int
}

// Matcher matches statements. It is safe for concurrent use.
type Matcher struct {
	method    Method
	scenarios []catalog.Scenario
	lexicon   *topics.Lexicon
	model     *topics.Model
	top       int
}

// New checks the options and prepares a matcher.
func New(options Options) (*Matcher, error) {
	method, err := ParseMethod(string(options.Method))
	switch {
	case err != nil:
		return nil, err
	case options.Top < 0:
		return nil, fmt.Errorf("cannot take the top %d scenarios", options.Top)
	case options.Catalog == nil:
		return nil, errors.New("matching needs a catalog")
	case method.NeedsModel() && options.Model == nil:
		return nil, fmt.Errorf("the %s matcher needs centroids", method)
	case method.NeedsModel() && options.Model.Catalog != topics.Fingerprint(options.Catalog.Scenarios):
		return nil, errors.New("the centroids were fitted with another catalog")
	}
	scenarios := options.Catalog.Scenarios
	return &Matcher{method, scenarios, topics.NewLexicon(scenarios), options.Model, cmp.Or(options.Top, 2)}, nil
}

// Match returns a statement's scenarios, best first. Only a server's embedder can make it fail.
func (m *Matcher) Match(ctx context.Context, statement string) ([]Match, error) {
	prose := topics.Prose(statement)
	if m.method == None || prose == "" {
		return nil, nil
	}
	mentions := m.lexicon.Find(prose)
	if m.method == Keyword {
		return ranked(m.byPhrases(mentions)), nil
	}
	if m.method == Paper {
		if named := m.byPhrases(withoutCues(mentions)); len(named) > 0 {
			return ranked(named), nil
		}
	}
	vector, err := m.model.Embed(ctx, prose)
	if err != nil {
		return nil, err
	}
	if m.method == Hybrid {
		return m.byEverything(prose, vector, mentions), nil
	}
	return m.byCentroids(prose, vector), nil
}

// ranked sorts and numbers matches. Ties keep the catalog's order.
func ranked(matches []Match) []Match {
	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Compare(b.Score, a.Score) })
	for i := range matches {
		matches[i].Rank = i + 1
	}
	return matches
}
