package topics

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"stab/catalog"
)

// Mentions are the phrases of one scenario that a text holds, in order of appearance.
type Mentions struct {
	Keywords, Cues []string
}

// Strength grows from 0 towards 1 with each phrase. A keyword counts as two cues.
func (m Mentions) Strength() float64 {
	weight := float64(2*len(m.Keywords) + len(m.Cues))
	return weight / (weight + 2)
}

// Lexicon finds a catalog's keywords and cues as whole words, in any case, singular or plural.
type Lexicon struct {
	scenarios   int
	byFirstWord map[string][]*phrase
}

type phrase struct {
	text     string
	words    []string
	scenario int
	keyword  bool
}

// NewLexicon indexes the phrases of scenarios.
func NewLexicon(scenarios []catalog.Scenario) *Lexicon {
	l := &Lexicon{len(scenarios), map[string][]*phrase{}}
	for i, scenario := range scenarios {
		for _, text := range scenario.Keywords {
			l.add(&phrase{text, singularWords(text), i, true})
		}
		for _, text := range scenario.Cues {
			l.add(&phrase{text, singularWords(text), i, false})
		}
	}
	return l
}

func (l *Lexicon) add(p *phrase) {
	if strings.Trim(strings.Join(p.words, ""), ".") == "" {
		return
	}
	known := l.byFirstWord[p.words[0]]
	same := func(other *phrase) bool { return other.scenario == p.scenario && slices.Equal(other.words, p.words) }
	if !slices.ContainsFunc(known, same) {
		l.byFirstWord[p.words[0]] = append(known, p)
	}
}

// Find returns what text mentions of each scenario, in the catalog's order.
func (l *Lexicon) Find(text string) []Mentions {
	mentions := make([]Mentions, l.scenarios)
	words := singularWords(text)
	for at, word := range words {
		for _, p := range l.byFirstWord[word] {
			if !slices.Equal(p.words, words[at:min(at+len(p.words), len(words))]) {
				continue
			}
			found := &mentions[p.scenario].Cues
			if p.keyword {
				found = &mentions[p.scenario].Keywords
			}
			if !slices.Contains(*found, p.text) {
				*found = append(*found, p.text)
			}
		}
	}
	return mentions
}

// singularWords makes a word "." of a sentence's end, so that no phrase is found across it.
func singularWords(text string) []string {
	const bytesPerWord = 4
	text = strings.ToLower(text)
	words, start := make([]string, 0, len(text)/bytesPerWord), 0
	for at, r := range text + " " {
		if 'a' <= r && r <= 'z' || unicode.IsLetter(r) || unicode.IsDigit(r) {
			continue
		}
		if start < at {
			words = append(words, singular(text[start:at]))
		}
		if start = at + utf8.RuneLen(r); r == '.' || r == '?' || r == '!' {
			words = append(words, ".")
		}
	}
	return words
}

func singular(word string) string {
	switch {
	case len(word) <= 3 || !strings.HasSuffix(word, "s") || strings.HasSuffix(word, "ss"):
		return word
	case strings.HasSuffix(word, "ies"):
		return strings.TrimSuffix(word, "ies") + "y"
	case strings.HasSuffix(word, "shes"), strings.HasSuffix(word, "ches"), strings.HasSuffix(word, "xes"):
		return strings.TrimSuffix(word, "es")
	}
	return strings.TrimSuffix(word, "s")
}
