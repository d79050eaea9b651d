package call

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"stab/stages/spec"
)

// A predicate is a wording, and what it demands of a subject given the groups of its pattern.
type predicate struct {
	pattern *regexp.Regexp
	read    func(r *reader, s subject, groups []string) bool
}

const (
	direction  = `(strictly )?(non-?)?(increasing|ascending|decreasing|descending)`
	unrepeated = `(?:all |pairwise )?(?:unique|distinct|different)`
)

func whole(pattern string) *regexp.Regexp { return regexp.MustCompile(`^(?:` + pattern + `)$`) }

var predicates = []predicate{
	{whole(`is ` + unrepeated + `|(?:consists of|has|have) ` + unrepeated + ` ` + nouns + `|does not have (?:any )?(?:duplicate|repeated)(?:s| ` + nouns + `)`), (*reader).distinct},
	{whole(`is (?:sorted )?(?:in )?(?:an? )?` + direction + `(?: order| array| sequence)?|is sorted`), (*reader).ordered},
	{whole(`is a permutation of (?:all )?(?:the )?(?:integers|numbers) (?:in the range |from )?\[?([^\[\],]+?)(?:, | to )([^\[\],]+?)\]?`), (*reader).permutation},
	{whole(`consists of ` + unrepeated + ` (?:integers|numbers) from (.+) to (.+)`), (*reader).permutation},
	{whole(`is an? (?:permutation|anagram) of (\w+)|is anagrams of each other`), (*reader).rearranged},
	{whole(`is an? (?:valid )?(?:binary search tree|BST)`), (*reader).searchTree},
	{whole(`(?:represents?|forms?|is) (?:an? )?(?:valid )?(?:rooted |undirected )?trees?`), (*reader).tree},
	{whole(`is (?:a )?prime(?: numbers?)?`), having(spec.Prime)},
	{whole(`consists of (?:non-negative )?powers of (?:two|2)|is a power of (?:two|2)`), having(spec.PowerOfTwo)},
	{whole(`does not have (?:any )?leading zero(?:e?s)?(?:,? except (?:for )?(?:the )?(?:number )?(?:zero|0|"0") itself)?`), having(spec.NoLeadingZero)},
	{whole(`is a palindrome`), having(spec.Palindrome)},
	{whole(`is a (?:valid|balanced) parenthes[ie]s (?:string|sequence)`), having(spec.Balanced)},
	{whole(`(?:consists of|has) (exactly|at least|at most) (one|two|three) '(.)'(?: characters?)?`), (*reader).counted},
	{whole(singleSpaced), func(*reader, subject, []string) bool { return true }},
	{whole(`is (?:equal to )?(?:either |one of )?((?:-?\d+|'[^']*'|"[^"]*")(?:(?:,|,? or|,? and) (?:-?\d+|'[^']*'|"[^"]*"))*)`), (*reader).oneOf},
	{whole(`(consists of|is) (.+)`), (*reader).characters},
}

// singleSpaced needs no rule: the validator leaves a string with outer or doubled spaces unchecked, and no generator makes one.
const singleSpaced = `(?:does not have|[tT]here is no) (?:any )?(?:leading (?:or|and) trailing|two consecutive|consecutive|extra) spaces(?: in \w+)?|` +
	`is separated by (?:a single|exactly one|one|single) spaces?(?: in \w+)?`

var (
	withoutSubject = whole(singleSpaced)
	conjunction    = regexp.MustCompile(`,? and `)
)

// readLine reads one constraint, and reports whether all of it was understood.
func (r *reader) readLine(line string) bool {
	line = r.reworded(line)
	if r.readClause(line) {
		return true
	}
	const mostParts = 6
	for _, at := range conjunction.FindAllStringIndex(line, mostParts) {
		first, second := line[:at[0]], line[at[1]:]
		if !r.readClause(first) {
			continue
		}
		s, _, ok := r.subjectOf(first)
		if r.readClause(second) || ok && r.readPredicate(s, second) {
			return true
		}
		r.withdrawAlphabet() // The rest may have listed further characters.
	}
	return false
}

func (r *reader) withdrawAlphabet() {
	r.spec.Rules = slices.DeleteFunc(r.spec.Rules, func(rule spec.Rule) bool {
		_, isAlphabet := rule.Constraint.(spec.Alphabet)
		return isAlphabet && rule.Source == r.source
	})
}

func (r *reader) readClause(clause string) bool {
	if withoutSubject.MatchString(clause) || r.readFormula(clause) || r.readGraphFact(clause) {
		return true
	}
	s, predicate, ok := r.subjectOf(clause)
	return ok && r.readPredicate(s, predicate)
}

func (r *reader) readPredicate(s subject, words string) bool {
	return slices.ContainsFunc(predicates, func(p predicate) bool {
		m := p.pattern.FindStringSubmatch(words)
		return m != nil && p.read(r, s, m[1:])
	})
}

// onColumns adds a constraint on each field of a subject.
func (r *reader) onColumns(terms []term, constraint func(field string) spec.Constraint) bool {
	return every(terms, func(t term) bool {
		return every(t.columns(), func(field string) bool { return r.add(constraint(field)) })
	})
}

func having(property spec.Property) func(*reader, subject, []string) bool {
	return func(r *reader, s subject, _ []string) bool {
		return r.onColumns(s.terms, func(field string) spec.Constraint { return spec.Is{Name: field, Property: property} })
	}
}

func (r *reader) distinct(s subject, groups []string) bool {
	if noun := strings.Join(groups, ""); noun != "" {
		s.noun = noun
	}
	var together []string
	for _, t := range s.terms {
		together = append(together, t.columns()...)
	}
	switch first := s.terms[0]; {
	case s.isTuple:
		return r.distinctRows(first.argument, together)
	case first.levels() == 0 && len(s.terms) > 1:
		for i, a := range together {
			for _, b := range together[:i] {
				if !r.add(spec.Compare{Left: spec.Ref{Name: b}, Relation: spec.NotEqual, Right: spec.Ref{Name: a}}) {
					return false
				}
			}
		}
		return true
	}
	return every(s.terms, func(t term) bool {
		columns := t.columns()
		ofNumbers := s.noun == "integer" || s.noun == "number" || len(t.indices) == 2 || gridWord.MatchString(t.name)
		switch {
		case columns == nil || t.levels() == 0:
			return false
		case t.isString() && (t.depth == 0 || t.isCharacter() || s.noun == "character" || s.noun == "letter"):
			return r.add(spec.Is{Name: columns[0], Property: spec.DistinctLetters})
		case len(columns) > 1 && t.depth == 2 && !ofNumbers:
			return r.distinctRows(t.argument, columns)
		case t.depth == 2 && len(t.fields) == 1 && len(t.indices) == 1: // Within each row, unless the rows themselves are meant.
			return s.noun != "" && s.noun != "row" && r.add(spec.Distinct{Names: columns})
		case t.depth == 2 && len(t.fields) == 1:
			return r.add(spec.Distinct{Names: columns, Per: spec.WholeInput})
		}
		return r.add(spec.Distinct{Names: columns})
	})
}

func (r *reader) ordered(s subject, groups []string) bool {
	strictly, negated, word := groups[0] != "", groups[1] != "", groups[2]
	falling := strings.HasPrefix(word, "de") != negated
	return every(s.terms, func(t term) bool {
		columns := t.columns()
		inRows := t.depth == 2 && len(t.fields) == 1
		if len(columns) != 1 || t.isString() || t.isTree || t.depth == 0 || inRows && len(t.indices) != 1 {
			return false
		}
		c := spec.Compare{Left: spec.Ref{Name: columns[0], Aspect: spec.Prev}, Relation: spec.Less, Right: spec.Ref{Name: columns[0]}}
		if falling {
			c.Left, c.Right = c.Right, c.Left
		}
		// "Increasing" allows ties only if an example has one.
		if !strictly && (negated || !strings.HasSuffix(word, "creasing") || !r.keeps(c)) {
			c.Relation = spec.AtMost
		}
		return r.add(c)
	})
}

func (r *reader) permutation(s subject, groups []string) bool {
	s.noun = "integer"
	return every(s.terms, func(t term) bool {
		return r.readFormula(groups[0] + " <= " + t.name + "[i][j]"[:3*t.depth] + " <= " + groups[1])
	}) && r.distinct(s, nil)
}

func (r *reader) rearranged(s subject, groups []string) bool {
	pair := s.terms
	if other, ok := r.term(groups[0]); ok {
		pair = append(slices.Clip(pair), other)
	}
	if len(pair) != 2 || pair[0].levels() != 1 || pair[1].levels() != 1 {
		return false
	}
	slices.SortFunc(pair, func(a, b term) int { return r.spec.NodeOf(a.fields[0]) - r.spec.NodeOf(b.fields[0]) })
	return r.add(spec.Rearranges{Name: pair[1].fields[0], Of: pair[0].fields[0]})
}

// searchTree orders the values from left to right. Equal ones would have to lie on one side, which no rule can say.
func (r *reader) searchTree(s subject, _ []string) bool {
	return every(s.terms, func(t term) bool {
		return t.isTree && r.add(spec.Compare{Left: spec.Ref{Name: t.fields[0], Aspect: spec.Prev}, Relation: spec.Less, Right: spec.Ref{Name: t.fields[0]}})
	})
}

// counted reads "has exactly one '*'".
func (r *reader) counted(s subject, groups []string) bool {
	number := spec.Integer(int64(slices.Index([]string{"", "one", "two", "three"}, groups[1])))
	return r.onColumns(s.terms, func(field string) spec.Constraint {
		count := spec.Ref{Name: field, Aspect: spec.Count, Text: groups[2]}
		return map[string]spec.Constraint{
			"exactly": equal(count, number), "at least": between(number, count, nil)[0], "at most": between(nil, count, number)[1],
		}[groups[0]]
	})
}

var listedValue = regexp.MustCompile(`'[^']*'|"[^"]*"|-?\d+`)

func (r *reader) oneOf(s subject, groups []string) bool {
	var (
		tokens  []string
		numbers []int64
	)
	for _, token := range listedValue.FindAllString(groups[0], -1) {
		if token[0] == '\'' || token[0] == '"' {
			token = token[1 : len(token)-1]
		}
		if n, err := strconv.ParseInt(token, 10, 32); err == nil {
			numbers = append(numbers, n)
		}
		tokens = append(tokens, token)
	}
	slices.Sort(numbers)
	numbers = slices.Compact(numbers)
	return every(s.terms, func(t term) bool {
		switch {
		case t.isCharacter() || t.cells == spec.Letters || t.isString() && s.noun == "character":
			letters := strings.Join(tokens, "")
			return len(letters) == len(tokens) && (len(t.indices) <= t.depth || t.isCharacter()) && r.restrictTo(t, letters)
		case len(t.indices) > t.depth || !t.isValue() && s.noun == "":
			return false
		case !t.isString() && len(numbers) == len(tokens) && numbers[len(numbers)-1]-numbers[0] == int64(len(numbers)-1):
			return every(t.columns(), func(field string) bool {
				return r.add(between(spec.Integer(numbers[0]), spec.Ref{Name: field}, spec.Integer(numbers[len(numbers)-1]))...)
			})
		}
		return r.onColumns([]term{t}, func(field string) spec.Constraint { return spec.OneOf{Name: field, Tokens: tokens} })
	})
}
