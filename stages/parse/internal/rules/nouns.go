package rules

import (
	"slices"
	"strings"

	"stab/stages/parse/internal/layout"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

// complete resolves the nouns, or takes the subject from the context where there is none.
func (s *sentence) complete(u *subject, nouns []prose.Token, at int) bool {
	named := !u.empty()
	if !named && (s.allReals(u, nouns) || s.totalSize(u, nouns) || s.byDescription(u, nouns, at)) {
		return true
	}
	for _, noun := range slices.Backward(nouns) {
		switch {
		case s.qualifiesCounted(noun.Text):
			continue
		case !isGeneric(noun) && s.counter(noun.Text) == nil && slices.ContainsFunc(nouns, func(t prose.Token) bool { return t.In(pointNouns) }) &&
			!noun.In(demands) && s.describesPoints(noun, at): // "the positions of the stations"
			continue
		case !isGeneric(noun) && s.counter(noun.Text) == nil:
			return false
		case u.empty():
			u.variables = s.things(noun, u, at)
		}
		// "All integers in the pairs" are one pool.
		if noun.In(pointNouns) && !named && len(u.variables) > 1 && (!nouns[0].In(numberNouns) || !nouns[0].Plural) {
			u.variables, u.tuple = s.placing(u.variables, noun), true
		}
		if noun.Is("number") && !noun.Plural && !named && len(nouns) > 1 { // "the number of rows"
			if v := s.counter(nouns[len(nouns)-1].Text); v != nil && len(nouns) == 2 {
				u.variables, u.length = []*layout.Variable{v}, false
			} else {
				return false
			}
		}
	}
	if u.empty() && len(nouns) == 0 {
		s.inherit(u, at)
	}
	return !u.empty()
}

var realWords = prose.Words("real floating floating-point point number value")

// allReals reads "all real numbers".
func (s *sentence) allReals(u *subject, nouns []prose.Token) bool {
	if len(nouns) == 0 || nouns[0].In(numberNouns) || nouns[0].Is("point") || s.formatted || u.sum || !s.Between(u.from, u.from+2, "all") ||
		slices.ContainsFunc(nouns, func(t prose.Token) bool { return !t.In(realWords) }) {
		return false
	}
	u.variables = filter(s.Variables, func(v *layout.Variable) bool { return v.Type == spec.Real })
	return len(u.variables) > 0
}

func (s *sentence) inherit(u *subject, at int) {
	if s.At(at-1).Is("of") && len(s.declaredAt(at-2)) == 0 && !s.At(at-2).Is("consist") || s.At(at-1).Is("the") || s.At(at-1).Is("in") && !s.formatted && u.from == 0 {
		return
	}
	switch declared := s.latest(at, func(v *layout.Variable) bool { return !u.length || v.IsString() }); {
	case !s.previous.empty() && (len(declared) == 0 || declared[0].Declared.Sentence != s.index || declared[0].Declared.From <= s.previous.from):
		u.variables, u.formulas, u.tuple = s.previous.variables, s.previous.formulas, s.previous.tuple
		if !s.Between(u.from, at, "its", "their") && s.At(u.from).Is("and") || s.At(u.from-1).Is("length") && (u.from == at || s.Between(u.from, at, "which")) {
			u.length, u.sum = u.length || s.previous.length, u.sum || s.previous.sum
		}
	case s.mode != described || len(declared) == 0:
	case declared[0].Declared.Sentence == s.index && s.Guarantee < 0 || s.Find(pronouns, u.from, at) >= 0:
		u.variables = declared
		if strs := filter(s.Variables, (*layout.Variable).IsString); len(declared) == 1 && declared[0].IsString() && len(strs) == 2 && s.Between(u.from-1, at, "both") {
			u.variables = strs
		}
	}
}

var pronouns = prose.Words("it its they them their these all each both length sum")

// latest returns the variables of the last declaration before a position that pass the test.
func (s *sentence) latest(at int, test func(*layout.Variable) bool) []*layout.Variable {
	var found []*layout.Variable
	for _, v := range s.Variables {
		if !test(v) || s.mode == described && s.place(at).Before(v.Declared) {
			continue
		}
		if len(found) > 0 && found[0].Declared != v.Declared && s.mode == described {
			found = nil
		}
		found = append(found, v)
	}
	return found
}

// things returns the variables that a noun stands for.
func (s *sentence) things(noun prose.Token, u *subject, at int) []*layout.Variable {
	everything := s.Between(u.from, at, "input")
	if counter := s.counter(noun.Text); counter != nil && !noun.In(numberNouns) && !noun.In(characterNouns) {
		found := filter(s.Variables, func(v *layout.Variable) bool {
			return v.Repeated() && same(v.Innermost().Count, valueOf(counter)) && (!u.length || v.IsString())
		})
		if len(found) > 0 {
			return filter(found, func(v *layout.Variable) bool { return v.Innermost() == found[0].Innermost() })
		}
		if ids := s.latest(at, func(v *layout.Variable) bool { return v.Repeated() && s.identified(v) == counter }); len(ids) == 1 && !u.length && !u.sum {
			return ids
		}
	}
	switch {
	case u.inDigits && !slices.ContainsFunc(s.Variables, (*layout.Variable).IsString):
		return s.latest(at, isNumeric)
	case noun.In(stringNouns), noun.In(characterNouns), u.length:
		found := s.latest(at, (*layout.Variable).IsString)
		if noun.Is("text") && len(found) == 1 && found[0].Repeated() && found[0].Innermost().InLine {
			return nil // The text is all the words together.
		}
		many := noun.Plural && !noun.In(characterNouns) || s.Between(u.from, at, "each") && !s.formatted
		if len(found) > 0 && many && (!found[0].Repeated() || u.sum) {
			return filter(s.Variables, (*layout.Variable).IsString)
		}
		return found
	case noun.In(numberNouns) && everything && !u.sum:
		return filter(s.Variables, isNumeric)
	case noun.In(listNouns), noun.Is("element"):
		return s.latest(at, func(v *layout.Variable) bool { return isNumeric(v) && v.Repeated() })
	case noun.Is("coordinate") && s.mode <= listed && !s.formatted && s.Between(u.from-1, at, "all", "no", "every") && slices.ContainsFunc(s.Variables, isAxis):
		return filter(s.Variables, isAxis)
	case noun.In(pointNouns):
		return s.points(at)
	case noun.In(numberNouns) && s.mode <= listed:
		return s.latest(at, isNumeric)
	}
	return nil
}

// points returns the coordinates that were declared last.
func (s *sentence) points(at int) []*layout.Variable {
	if found := s.latest(at, isAxis); len(found) > 0 {
		return found
	}
	return s.latest(at, func(v *layout.Variable) bool { return isNumeric(v) && v.Repeated() })
}

func (s *sentence) describesPoints(noun prose.Token, at int) bool {
	points := s.points(at)
	word := strings.TrimSuffix(noun.Text, "'s")
	return len(points) > 0 && points[0].Repeated() && (s.Binding[points[0].Declared.Sentence].Says(word) || s.isListed(word))
}

func isAxis(v *layout.Variable) bool {
	return isNumeric(v) && v.Symbol != nil && len(v.Symbol.Text) == 1 && v.Symbol.Text[0]|0x20 >= 'x'
}

// coordinates leaves out what is read beside a point, such as its weight.
func coordinates(variables []*layout.Variable) []*layout.Variable {
	if axes := filter(variables, isAxis); len(axes) > 0 {
		return axes
	}
	return variables[:min(len(variables), 2)]
}

// placing returns the variables that a noun such as "position" stands for: the one that is described by it, or else the coordinates.
func (r *reader) placing(variables []*layout.Variable, noun prose.Token) []*layout.Variable {
	described := filter(variables, func(v *layout.Variable) bool {
		return isNumeric(v) && slices.ContainsFunc(head(r.description(v)), func(t prose.Token) bool { return t.Is(noun.Text) && !t.Plural })
	})
	if len(described) == 1 && len(filter(variables, isAxis)) < 2 {
		return described
	}
	return coordinates(variables)
}

// counter returns the variable that is "the number of" the noun, or nil.
func (r *reader) counter(noun string) *layout.Variable {
	for _, v := range r.Variables {
		if v.Counts == noun && noun != "" && !lengthWords.Has(noun) {
			return v
		}
	}
	return nil
}

// qualifiesCounted reports whether the word is part of the name of something counted, as "fence" in "the number of fence posts".
func (r *reader) qualifiesCounted(word string) bool {
	for _, v := range r.Variables {
		s := &r.Binding[v.Declared.Sentence]
		for at := 0; v.Counts != "" && at < len(s.Tokens); at++ {
			if s.At(at).Is(word) && s.At(at+1).Is(v.Counts) && s.At(at-1).Is("of") {
				return true
			}
		}
	}
	return false
}

// byDescription resolves "the prices" to the one repeated variable whose declaration speaks of prices.
func (s *sentence) byDescription(u *subject, nouns []prose.Token, at int) bool {
	specific := func(t prose.Token) bool {
		return !isGeneric(t) && s.counter(t.Text) == nil && !s.qualifiesCounted(t.Text)
	}
	if !slices.ContainsFunc(nouns, specific) && (!u.length || slices.ContainsFunc(s.Variables, (*layout.Variable).IsString)) ||
		slices.ContainsFunc(nouns, func(t prose.Token) bool { return t.In(demands) }) {
		return false
	}
	found := filter(s.Variables, func(v *layout.Variable) bool {
		text := &s.Binding[v.Declared.Sentence]
		mentions := func(word string) bool { return text.Between(v.Declared.To, len(text.Tokens), word) }
		return v.Repeated() && len(nouns) > 0 && (s.mode != described || v.Declared.Sentence != s.index || v.Declared.To <= at) &&
			!slices.ContainsFunc(nouns, func(t prose.Token) bool { return !isGeneric(t) && s.counter(t.Text) == nil && !mentions(t.Text) }) &&
			(!nouns[0].Is("number") || nouns[0].Plural || mentions("number") || mentions("amount") || mentions("many")) &&
			(!u.length || v.IsString() || mentions("length") || mentions("size"))
	})
	if len(found) > 1 {
		found = filter(found, func(v *layout.Variable) bool {
			own := head(s.description(v))
			return !slices.ContainsFunc(nouns, func(t prose.Token) bool { return specific(t) && !says(own, t.Text) })
		})
	}
	if len(found) != 1 {
		return false
	}
	u.variables, u.length = found, u.length && found[0].IsString()
	return true
}

func isGeneric(noun prose.Token) bool {
	return noun.In(numberNouns) || noun.In(stringNouns) || noun.In(characterNouns) || noun.In(listNouns) || noun.In(pointNouns)
}

// totalSize reads "the total length of the arrays" and "the total area of the grids".
func (s *sentence) totalSize(u *subject, nouns []prose.Token) bool {
	area := slices.ContainsFunc(nouns, func(t prose.Token) bool {
		return t.Is("area") || t.Is("cell") && nouns[0].Is("number") && s.counter("cell") == nil || u.length && t.In(wholes)
	})
	elements := len(nouns) == 2 && nouns[0].Is("number") && nouns[1].Is("element") && s.counter("element") == nil
	if !u.sum || !area && !elements && (!u.length || len(nouns) != 1 || !nouns[0].In(listNouns)) {
		return false
	}
	var sizes []spec.Expr
	for _, v := range filter(s.Variables, (*layout.Variable).Repeated) {
		var dimensions []spec.Expr
		for _, loop := range v.Loops {
			if !loop.Cases && loop.Count != nil {
				dimensions = append(dimensions, loop.Count)
			}
		}
		if width, ok := s.widthOf(v); ok && v.IsString() {
			dimensions = append(dimensions, width)
		}
		switch {
		case area && len(dimensions) == 2:
			sizes = append(sizes, spec.Binary{Op: '*', Left: dimensions[0], Right: dimensions[1]})
		case !area && v.Innermost().InLine && v.Innermost().Count != nil:
			sizes = append(sizes, v.Innermost().Count)
		}
	}
	if len(sizes) == 0 || !area && len(sizes) > 1 || !same(sizes[0], sizes[len(sizes)-1]) {
		return false
	}
	u.formulas, u.length = sizes[:1], false
	return true
}
