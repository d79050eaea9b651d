package rules

import (
	"slices"

	"stab/stages/parse/internal/formula"
	"stab/stages/parse/internal/layout"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

func distinct(s *sentence, m prose.Match) int {
	if s.At(m.From-1).Is("of") && s.At(m.From-2).Is("number") {
		return 0
	}
	u, ok := s.adjectiveSubject(m)
	// In a story, the n of "n distinct (unique) integers" only counts them.
	if !ok || s.mode == told && s.At(m.From-1).Kind == prose.Math {
		u, ok = s.givenArray(m.From)
	}
	if from := s.ClauseAt(m.From).Subject.From; !ok && s.At(m.To).In(pointNouns) && s.At(m.From-1).Is("at") && s.mode != told { // "the towers stand at different points"
		for s.At(from).In(fillers) && from < m.From {
			from++
		}
		u = subject{variables: s.points(m.From), from: from}
		ok = s.describesPoints(s.At(from), m.From) && s.onlyLikeness(from+1, m.From)
	}
	if next := s.announced(); !ok && next != nil {
		u, ok = subject{variables: []*layout.Variable{next}, from: m.From}, true
	}
	if tuple := s.tupleBefore(m.From); !ok && tuple >= 0 { // "The places of the masts, (x_i, y_i), are distinct"
		u, ok = s.readSubject(tuple, tuple+1)
		u.from = s.ClauseAt(tuple).From
	}
	if s.At(m.To).In(pointNouns) && len(u.variables) > 1 && len(s.declaredAt(m.From)) == 0 {
		u.variables, u.tuple = s.placing(u.variables, s.At(m.To)), true
		m.To++
	}
	if s.At(m.To).In(characterNouns) || s.At(m.To).In(alphabetWords) || s.Find(characterNouns, u.from, m.From) >= 0 {
		if ok && len(u.variables) == 1 && u.variables[0].IsString() && (!u.variables[0].Repeated() || !isOneCharacter(u.variables[0])) {
			return property(string(spec.DistinctLetters))(s, prose.Match{From: m.From, To: m.To})
		}
	}
	// "All segments are distinct" compares whole lines, and "all endpoints" the values in them.
	if record := s.recordIn(s.ClauseAt(m.From).Subject.From, m.From); len(record) > 0 && len(s.declaredAt(m.From)) == 0 && !s.At(m.To).In(pointNouns) {
		if ends := s.Find(endNouns, s.ClauseAt(m.From).From, m.From); ends >= 0 && len(record) == 2 {
			return s.stateDistinct(subject{variables: record, from: s.ClauseAt(m.From).From, pooled: true}, m)
		} else if ok && len(u.variables) > 1 && !u.tuple {
			return s.stateRecordsDistinct(record, u.from, m.To)
		}
	}
	if !ok || s.At(m.To).Is("from") && s.At(m.To+2).Kind != prose.Word {
		return 0
	}
	return s.stateDistinct(u, m)
}

// tupleBefore finds a tuple that stands between commas before the verb, and so restates the subject. It returns -1 if there is none.
func (s *sentence) tupleBefore(at int) int {
	for s.At(at - 1).In(subjectFillers) {
		at--
	}
	if t := s.At(at - 1); t.Kind != prose.Math || t.Expr.Kind != formula.Tuple || !s.At(at).Is(",") || !s.At(at-2).Is(",") || s.Find(demands, 0, at) >= 0 {
		return -1
	}
	return at - 1
}

func (s *sentence) stateDistinct(u subject, m prose.Match) int {
	// No rule runs down the columns of a table.
	if len(u.variables) == 0 || u.length || u.sum || len(u.formulas) > 0 || len(u.variables) == 1 && s.Between(u.from, m.From, "column") {
		return 0
	}
	first := u.variables[0]
	together := !slices.ContainsFunc(u.variables, func(v *layout.Variable) bool { return v.Line != first.Line })
	inArray := first.Repeated() && first.Innermost().InLine
	pooled := u.pooled || slices.ContainsFunc(s.Tokens[u.from:m.From], func(t prose.Token) bool { return t.IsDots() || t.Is("all") })
	switch {
	case len(u.variables) == 1 && !first.Repeated() && len(first.Loops) == 0:
		return 0
	case len(u.variables) == 1 || u.tuple && len(first.Loops) > 0:
		d := spec.Distinct{Names: names(u.variables), Tuples: len(u.variables) > 1}
		if inArray && len(first.Loops) > 1 && !first.Loops[len(first.Loops)-2].Cases && !s.countedOnOwnLine(first) && !u.inLine && !s.Between(u.from, m.From, "these") && len(s.declaredAt(m.From)) == 0 {
			d.Per = s.caseScope(first)
		}
		s.state(d)
	case u.tuple:
		return 0
	case first.Repeated() && (pooled || inArray || !together):
		s.state(spec.Distinct{Names: names(u.variables)})
	default:
		for i, v := range u.variables {
			for _, other := range u.variables[:i] {
				s.state(differ(other, v))
			}
		}
	}
	s.accept(u, m.From)
	return m.To
}

// countedOnOwnLine recognises a test case by another name: a block that gives an array's length, and the array on a later line.
func (r *reader) countedOnOwnLine(array *layout.Variable) bool {
	if array.Innermost().Count == nil {
		return false
	}
	count := r.deepest(array.Innermost().Count)
	return count != nil && len(count.Loops) == len(array.Loops)-1 && count.Line != array.Line
}

// distinctCases reads "all test cases are different", where a case is a few numbers.
func distinctCases(s *sentence, m prose.Match) int {
	values := filter(s.Variables, func(v *layout.Variable) bool { return len(v.Loops) > 0 })
	if len(values) == 0 || slices.ContainsFunc(values, func(v *layout.Variable) bool { return v.Repeated() || v.Choice != nil }) {
		return 0
	}
	s.state(spec.Distinct{Names: names(values), Tuples: len(values) > 1})
	return m.To
}

func differ(a, b *layout.Variable) spec.Constraint {
	if a.IsString() {
		d := spec.Distinct{Names: []string{a.Name, b.Name}}
		if len(a.Loops) > 0 && a.Innermost() == b.Innermost() && !a.Innermost().InLine { // They differ within a record or a case.
			d.Per = spec.Scope(a.Name)
		}
		return d
	}
	return compare(valueOf(a), spec.NotEqual, valueOf(b))
}

var likenessWords = prose.Words(`two is has the a share occupy at in same equal identical coincide twice more than
		once given listed appear occur will duplicate repeated coinciding located lie input of them stand live placed situated may can coincide`)

// noTwoAlike reads "no two points coincide".
func noTwoAlike(s *sentence, m prose.Match) int {
	end := m.From + 1
	for s.At(end).In(likenessWords) && end < m.To-1 {
		end++
	}
	u, ok := s.readSubject(end, end+1)
	for i := end + 1; i < m.To; i++ {
		ok = ok && (s.At(i).In(likenessWords) || i == end+1 && s.At(i+1).Is("at")) // "stand at"
	}
	if s.At(m.To).In(pointNouns) && len(u.variables) > 0 {
		if m.To++; len(u.variables) > 1 {
			u.variables = s.placing(u.variables, s.At(m.To-1))
		}
	} else if s.At(m.To-1).Is("same") && len(u.variables) == 1 {
		m.To++
	}
	if !ok && s.At(m.To-1).In(pointNouns) && s.describesPoints(s.At(end), m.From) {
		u.variables, ok = s.placing(s.points(m.From), s.At(m.To-1)), s.onlyLikeness(end+1, m.To-1)
	}
	if len(u.variables) > 1 && s.At(m.To).Kind == prose.Word && s.At(m.To-1).In(sameness) { // "have equal weight"
		key, end := s.sortKey(m.To)
		if len(key) == 1 && !s.At(end).Is("and") {
			u.variables, m.To = key, end
		} else if s.At(m.To).Is("line") {
			return 0
		} else if end = s.ClauseAt(m.To).To; len(u.variables) == 2 && s.namesBoth(u.variables[0], m.To, end) {
			m.To = end
		} else if !s.At(m.To).In(fillers) && !s.At(m.To).In(pointNouns) && len(s.claims) > 0 {
			return 0 // Beside a claim on the graph, the word that is left would pass for one of its own.
		}
	}
	if u.tuple, u.from = true, m.From; !ok {
		return 0
	}
	return s.stateDistinct(u, m)
}

// namesBoth recognises "height and age" where a line of two values is described in those words.
func (s *sentence) namesBoth(first *layout.Variable, from, to int) bool {
	return s.Between(from, to, "and") && !s.Between(from, to, "or") && !slices.ContainsFunc(s.Tokens[from:to], func(t prose.Token) bool {
		return !t.In(fillers) && (t.In(demands) || !s.Binding[first.Declared.Sentence].Says(t.Text))
	})
}

var endNouns = prose.Words("endpoint end border")

var sameness = prose.Words("same equal identical")

func (s *sentence) onlyLikeness(from, to int) bool {
	return !slices.ContainsFunc(s.Tokens[min(from, to):to], func(t prose.Token) bool { return !t.In(likenessWords) })
}

func appearsOnce(s *sentence, m prose.Match) int {
	u, ok := s.subjectBefore(m.From)
	if u.tuple = true; !ok || len(u.variables) == 2 && !isAxis(u.variables[0]) && s.recordIn(u.from, m.From) != nil {
		return 0
	}
	return s.stateDistinct(u, m)
}

// oneAtEach reads "there is at most one tree at each coordinate".
func oneAtEach(s *sentence, m prose.Match) int {
	points := s.latest(m.From, func(v *layout.Variable) bool { return isAxis(v) && v.Repeated() })
	return s.stateDistinct(subject{variables: points, tuple: true, from: m.From}, m)
}

// rearranges reads "b is a rearrangement of a".
func rearranges(s *sentence, m prose.Match) int {
	from := m.From
	for s.At(from-1).Is("a") || s.At(from-1).Is("is") {
		from--
	}
	u, ok := s.subjectBefore(from)
	if !ok || len(u.variables) != 1 || m.Values[0].Constant() {
		return 0
	}
	pair := append(s.Lookup(m.Values[0], s.place(m.From)), u.variables[0])
	if len(pair) != 2 || pair[0] == pair[1] || pair[0].Repeated() != pair[1].Repeated() || !pair[0].Repeated() && !pair[0].IsString() {
		return 0
	}
	if pair[1].Declared.Before(pair[0].Declared) {
		slices.Reverse(pair)
	}
	s.state(spec.Rearranges{Name: pair[1].Name, Of: pair[0].Name})
	for s.At(m.To).Is(",") && s.At(m.To+1).Kind == prose.Math { // a_1, ..., a_n
		m.To += 2
	}
	s.accept(u, m.From)
	return m.To
}
