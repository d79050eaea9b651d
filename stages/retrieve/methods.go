package retrieve

import (
	"fmt"
	"slices"
	"strings"

	"stab/stages/internal/embed"
	"stab/stages/internal/topics"
)

// centroidWeight is what a cosine counts for beside mentions, where there is no classifier.
const centroidWeight = 1.0

func (m *Matcher) byPhrases(mentions []topics.Mentions) []Match {
	var matches []Match
	for i, found := range mentions {
		if score := found.Strength(); score > 0 {
			evidence := strings.Join(phraseEvidence(found), "; ")
			matches = append(matches, Match{Scenario: m.scenarios[i].ID, Method: Keyword, Score: score, Evidence: evidence})
		}
	}
	return matches
}

func withoutCues(mentions []topics.Mentions) []topics.Mentions {
	keywords := make([]topics.Mentions, len(mentions))
	for i, found := range mentions {
		keywords[i].Keywords = found.Keywords
	}
	return keywords
}

func (m *Matcher) byCentroids(prose string, vector []float32) []Match {
	if embed.Cosine(vector, vector) == 0 {
		return nil // The embedder knows none of its words, so no centroid is nearer than another.
	}
	var matches []Match
	for _, centroid := range m.model.ViewFor(prose).Centroids {
		cosine := embed.Cosine(vector, centroid.Vector)
		matches = append(matches, Match{
			Scenario: centroid.Scenario, Method: KNN, Score: cosine, Evidence: centroidEvidence(centroid, cosine),
		})
	}
	return ranked(matches)[:min(m.top, len(matches))]
}

// byEverything returns the best scenarios, and after them any other that a keyword names.
func (m *Matcher) byEverything(prose string, vector []float32, mentions []topics.Mentions) []Match {
	view := m.model.ViewFor(prose)
	features := m.model.Space.Features(prose, vector, mentions)
	var matches []Match
	named := map[string]bool{}
	for i, centroid := range view.Centroids {
		cosine := embed.Cosine(vector, centroid.Vector)
		evidence := append(phraseEvidence(mentions[i]), centroidEvidence(centroid, cosine))
		correction := centroidWeight * cosine
		if weights := view.Weights[i]; len(weights) > 0 {
			correction = dot(weights, features)
			evidence = append(evidence, fmt.Sprintf("classifier %+.2f", correction))
		}
		named[centroid.Scenario] = len(mentions[i].Keywords) > 0
		matches = append(matches, Match{
			Scenario: centroid.Scenario,
			Method:   Hybrid,
			Score:    mentions[i].Strength() + correction,
			Evidence: strings.Join(evidence, "; "),
		})
	}
	return ranked(slices.DeleteFunc(ranked(matches), func(match Match) bool {
		return !named[match.Scenario] && (match.Rank > m.top || match.Score <= 0)
	}))
}

func dot(weights []float32, features []float64) float64 {
	sum := 0.0
	for i, weight := range weights {
		sum += float64(weight) * features[i]
	}
	return sum
}

func phraseEvidence(found topics.Mentions) []string {
	var evidence []string
	if len(found.Keywords) > 0 {
		evidence = append(evidence, "keywords: "+strings.Join(found.Keywords, ", "))
	}
	if len(found.Cues) > 0 {
		evidence = append(evidence, "cues: "+strings.Join(found.Cues, ", "))
	}
	return evidence
}

func centroidEvidence(centroid topics.Centroid, cosine float64) string {
	if centroid.Anchors == 0 {
		return fmt.Sprintf("cosine %.2f to the catalog's text", cosine)
	}
	return fmt.Sprintf("cosine %.2f to a centroid of %d", cosine, centroid.Anchors)
}
