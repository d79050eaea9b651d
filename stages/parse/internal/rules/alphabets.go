package rules

import (
	"fmt"
	"slices"
	"strings"

	"stab/stages/parse/internal/layout"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

// alphabet gathers what the text says of a string's characters.
type alphabet struct {
	// defined are said to be all of them; mentioned only have their meaning explained.
	defined, mentioned string
	// counted are those whose number is limited, as in "letters and at most one '*'".
	counted string
	// words are whole values, such as "left" and "right".
	words []string
	// single is set when one character was said to be all.
	single bool
	// settled is set once a rule lists the whole values.
	settled bool
	origin
}

func (r *reader) alphabetOf(v *layout.Variable) *alphabet {
	if r.alphabets[v] == nil {
		r.alphabets[v] = &alphabet{origin: r.declaration(v)}
	}
	return r.alphabets[v]
}

// define narrows the alphabet if the characters are part of it, and otherwise widens it.
func (a *alphabet) define(chars string, from origin) {
	switch {
	case a.defined == "" || covers(a.defined, chars):
		a.defined, a.source = chars, from.source
	case !covers(chars, a.defined):
		a.defined += chars
	}
}

func (a *alphabet) list(tokens []string, from origin) {
	if chars := strings.Join(tokens, ""); len(chars) == len(tokens) {
		a.define(chars, from)
	} else {
		a.words, a.source = append(a.words, tokens...), from.source
	}
}

func (a *alphabet) narrowDigits(relation string, digit int, from origin) {
	current := a.defined
	if current == "" {
		current = digits
	}
	a.defined, a.source = strings.Map(func(c rune) rune {
		if relation == "≤" && int(c-'0') > digit || relation == "≥" && int(c-'0') < digit {
			return -1
		}
		return c
	}, current), from.source
}

func covers(alphabet, text string) bool {
	return !strings.ContainsFunc(text, func(c rune) bool { return !strings.ContainsRune(alphabet, c) })
}

// alphabet reads a description of characters that starts at a position, and returns its end.
func (s *sentence) alphabet(at int) int {
	if !startsCharacters(s.Prose, at) || !slices.ContainsFunc(s.Variables, (*layout.Variable).IsString) || s.inSum(at) {
		return at
	}
	if name := s.At(at).Name(); name != nil && len(s.Lookup(name, s.place(at))) > 0 {
		return at
	}
	set, end := readCharacters(s.Prose, at)
	targets := s.spelled(at)
	if set.empty() || len(targets) == 0 || s.Between(max(s.subjectFrom, at-4), at, "no", "not", "except") {
		return at
	}
	defining := s.condition(at) < 0 && !s.At(end).In(explainers) && !s.At(end).Is("is") && !s.At(end).Is("for") ||
		set.classes != "" && s.condition(at) < 0 || len(set.listed) > 1
	for _, v := range targets {
		if s.At(at-1).Is("a") && s.At(at-2).Is("is") && s.At(at-3).Name() != nil && s.mode == listed && s.At(end-1).In(characterNouns) && v.Length == nil &&
			s.At(at-3).Name().Running() == v.Repeated() && !s.Between(at-4, at-3, "of", "in") { // "c is a lowercase letter"
			s.state(compare(lengthOf(v), spec.Equal, spec.Integer(1)))
		}
		a := s.alphabetOf(v)
		switch a.words = append(a.words, set.words...); {
		case s.mode == told && a.defined != "":
		case defining && (set.classes != "" || len(set.listed) > 1):
			a.define(set.chars(), s.origin())
			a.single = set.named
		default:
			a.mentioned += set.chars()
		}
	}
	if gloss := s.At(end); gloss.Is("(") { // '#' (land)
		return wordsEnd(s.Prose, end)
	}
	return end
}

var wordSeparators = prose.Words(", or and")

// wordChoice reads "w is either faster or slower", where the words stand without quotes.
func wordChoice(s *sentence, m prose.Match) int {
	var words []string
	end := m.To
	for at := m.To; s.At(at).Kind == prose.Word || s.At(at).Name() != nil; {
		words, end = append(words, s.At(at).Raw), at+1
		if at++; !s.At(at).In(wordSeparators) {
			break
		}
		for s.At(at).In(wordSeparators) {
			at++
		}
	}
	if len(words) < 2 {
		return 0
	}
	u, ok := s.subjectBefore(m.From)
	if !ok || len(u.variables) != 1 || !u.variables[0].IsString() || len(u.variables[0].Samples) == 0 || s.At(end).Kind == prose.Word {
		return 0
	}
	if slices.ContainsFunc(u.variables[0].Samples, func(sample string) bool { return !slices.Contains(words, sample) }) {
		return 0
	}
	s.state(spec.OneOf{Name: u.variables[0].Name, Tokens: words})
	s.alphabetOf(u.variables[0]).settled = true
	s.accept(u, m.From)
	return end
}

// spelled returns the strings whose characters are described at a position.
func (s *sentence) spelled(at int) []*layout.Variable {
	from := at
	for s.At(from - 1).In(alphabetLeadIns) {
		from--
	}
	if declared := s.declaredAt(at); len(declared) > 0 {
		return filter(declared, (*layout.Variable).IsString)
	}
	if u, ok := s.subjectBefore(max(from, s.subjectFrom)); ok {
		if strs := filter(u.variables, (*layout.Variable).IsString); len(strs) > 0 {
			s.accept(u, at)
			return strs
		}
		return nil
	}
	if s.mode == told {
		return nil
	}
	return s.latest(at, (*layout.Variable).IsString)
}

var alphabetLeadIns = prose.Words("of only consist contain either a an is one the from made up entirely solely can may")

// settleAlphabets gives each string the alphabet that the text states, provided that the examples agree.
func (r *reader) settleAlphabets() {
	for _, v := range filter(r.Variables, (*layout.Variable).IsString) {
		a, shown := r.alphabetOf(v), strings.Join(v.Samples, "")
		if a.settled {
			continue
		}
		if len(a.words) > 0 && a.defined == "" {
			tokens := slices.Compact(slices.Sorted(slices.Values(append(a.words, strings.Split(a.mentioned, "")...))))
			if len(tokens) > 1 && !slices.ContainsFunc(v.Samples, func(token string) bool { return !slices.Contains(tokens, token) }) {
				r.add(spec.OneOf{Name: v.Name, Tokens: tokens}, a.origin)
				continue
			}
		}
		chars := r.statedAlphabet(a, shown)
		if explained := r.explainedAlphabet(v, shown); explained != "" && (chars == "" || chars == digits && len(explained) == 2) {
			chars = explained
		}
		if chars == "" {
			chars = r.codedAlphabet(v, shown)
		}
		if chars == "" {
			r.giveUp(origin{source: fmt.Sprintf("No alphabet that fits the examples is stated for %s.", v.Name)})
			if chars = widened(shown); chars == "" {
				continue
			}
			r.notes = append(r.notes, fmt.Sprintf("The alphabet of %s is taken from the examples.", v.Name))
		}
		if v.Type == spec.Word {
			chars = strings.ReplaceAll(chars, " ", "")
		}
		if chars != "" {
			r.add(spec.Alphabet{Name: v.Name, Chars: string(slices.Compact(slices.Sorted(slices.Values([]rune(chars)))))}, a.origin)
		}
	}
}

func (r *reader) statedAlphabet(a *alphabet, shown string) string {
	for _, chars := range []string{a.defined, a.defined + a.mentioned} {
		if (len(chars) > 1 || a.single) && covers(chars+a.counted, shown) {
			return chars + a.counted
		}
	}
	// The legend may describe the characters without naming the variable.
	quoted := a.defined + a.mentioned
	for i := range r.Legend {
		s := &r.Legend[i]
		for at := 0; at < len(s.Tokens) && shown != ""; at++ {
			if !startsCharacters(s, at) {
				continue
			}
			set, end := readCharacters(s, at)
			if chars := set.chars(); len(chars) > 1 && covers(chars, shown) && a.defined == "" {
				a.source = s.Text
				return chars
			}
			if len(quoted) < len(lowercase) {
				quoted += set.listed
			}
			at = max(at, end-1)
		}
	}
	if len(shown) > 1 && covers(quoted, shown) {
		return a.defined + a.mentioned + shown
	}
	return ""
}

// explainedAlphabet returns the few characters of the examples, if the description of the string names each:
// "the i-th character is L if ..., and R otherwise".
func (r *reader) explainedAlphabet(v *layout.Variable, shown string) string {
	const few, sentences = 4, 3
	chars := slices.Compact(slices.Sorted(slices.Values([]byte(shown))))
	if len(chars) < 2 || len(chars) > few {
		return ""
	}
	description := r.Binding[v.Declared.Sentence:min(v.Declared.Sentence+sentences, len(r.Binding))]
	for _, c := range chars {
		names := func(t prose.Token) bool {
			return strings.TrimSuffix(t.Raw, "'s") == string(c) && !t.Aside && t.Kind != prose.Word && (t.Kind == prose.Quote || r.Named(t.Raw) == nil)
		}
		if !slices.ContainsFunc(description, func(s prose.Sentence) bool { return slices.ContainsFunc(s.Tokens, names) }) {
			return ""
		}
	}
	return string(chars)
}

// codedAlphabet returns the few characters of the examples, if they are just those that the description of the string, or else the story,
// names one by one: "a direction (L — left, U — up)".
func (r *reader) codedAlphabet(v *layout.Variable, shown string) string {
	const few, sentences = 6, 3
	chars := slices.Compact(slices.Sorted(slices.Values([]byte(shown))))
	if len(chars) < 2 || len(chars) > few || len(filter(r.Variables, (*layout.Variable).IsString)) > 1 {
		return ""
	}
	for _, part := range [][]prose.Sentence{r.Binding[v.Declared.Sentence:min(v.Declared.Sentence+sentences, len(r.Binding))], r.Legend} {
		var named []byte
		for _, s := range part {
			for _, t := range s.Tokens {
				capital := len(t.Raw) == 1 && 'A' <= t.Raw[0] && t.Raw[0] <= 'Z' && t.Name() != nil && r.Named(t.Raw) == nil
				if capital || len(t.Raw) == 1 && (t.Kind == prose.Quote || t.Kind == prose.Mark && t.Aside && t.Spaced && strings.Contains(shown, t.Raw)) {
					named = append(named, t.Raw[0])
				}
			}
		}
		if slices.Sort(named); slices.Equal(slices.Compact(named), chars) {
			return string(chars)
		}
	}
	return ""
}

// widened returns the characters of the examples, with whole classes in place of several of their members.
func widened(shown string) string {
	const several = 4
	chars := string(slices.Compact(slices.Sorted(slices.Values([]rune(shown)))))
	for _, class := range []string{lowercase, uppercase, digits} {
		members := 0
		for _, c := range class {
			if strings.ContainsRune(chars, c) {
				members++
			}
		}
		if members >= several {
			chars += class
		}
	}
	return chars
}
