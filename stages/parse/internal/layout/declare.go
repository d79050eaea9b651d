package layout

import (
	"stab/stages/parse/internal/formula"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

// valueNouns are what declarations call values. An empty type is left to the examples.
var valueNouns = map[string]spec.Type{
	"integer": spec.Int, "int": spec.Int, "interger": spec.Int, "index": spec.Int,
	"number": "", "value": "", "element": "", "coordinate": "", "token": "", "parameter": "",
	"real": spec.Real, "float": spec.Real,
	"string": spec.Word, "word": spec.Word, "name": spec.Word, "text": spec.Word,
	"bitstring": spec.Word, "password": spec.Word, "pattern": spec.Word, "title": spec.Word, "sentence": spec.Word, "phrase": spec.Word,
	"character": spec.Word, "letter": spec.Word, "digit": spec.Word, "bracket": spec.Word, "bit": spec.Word,
}

var (
	characterNouns = prose.Words("character letter digit bracket bit")
	containers     = prose.Words("sequence array list permutation set series")
	tupleSizes     = map[string]int{"pair": 2, "triple": 3, "triplet": 3}
	determiners    = prose.Words("a the single only exactly just another sole")
	adjectives     = prose.Words(`positive nonnegative nonzero negative natural non distinct different unique pairwise separated
		space space- single integer real decimal floating point floating-point even odd prime lowercase uppercase small capital
		lower upper case latin english binary nonempty empty sorted more other large big regular correct balanced bracket
		whole signed non-space alphabetic initial given following original not necessarily long valid`)
	adjectiveJoiners = prose.Words("and or ,")
	nameLeadIns      = prose.Words(": — - , each denote as separated by space a single namely is")
	contentLinks     = prose.Words("of consist contain with")
)

// declaration is a phrase such as "two integers n and m" or "a string s of length n".
type declaration struct {
	// quantity is nil where none is given.
	quantity *formula.Node
	noun     string
	kind     spec.Type
	plural   bool
	// tuple is 2 for "pairs of integers".
	tuple  int
	length *formula.Node
	names  []*formula.Node
	// listed is set for a container such as "an array".
	listed   bool
	from, to int
}

// readDeclaration reads the declaration that starts at a position.
func readDeclaration(s *prose.Sentence, from int) (declaration, bool) {
	d := declaration{from: from}
	at := d.readQuantity(s, from)
	at = d.skipAdjectives(s, at)
	noun := s.At(at)
	kind, isValue := valueNouns[noun.Text]
	switch {
	case noun.Kind != prose.Word, noun.Raw == "lists" && at == from: // That is a verb.
		return d, false
	case noun.In(containers) || tupleSizes[noun.Text] > 0:
		return d.container(s, at), true
	case !isValue || describesRatherThanNames(s, at):
		return d, false
	}
	d.noun, d.plural = noun.Text, noun.Plural
	if d.kind == "" {
		d.kind = kind
	}
	d.names, d.to = readNames(s, at+1)
	if d.kind == spec.Word && !noun.In(characterNouns) && len(d.names) == 0 {
		d.readLateName(s)
	}
	return d, true
}

// limitsCharacters recognises "at most 20 letters" and "between 1 and 20 letters", which make one string.
func (d declaration) limitsCharacters(s *prose.Sentence) bool {
	before := s.At(d.from - 1)
	return (d.noun == "letter" || d.noun == "character") && d.plural && d.quantity != nil && len(d.names) == 0 &&
		(before.Is("most") || before.Is("than") || (before.Is("and") || before.Is("to")) && s.Between(d.from-3, d.from-1, "between", "from", "up"))
}

// describesRatherThanNames recognises "the number of rows" and "the coordinates of the point".
func describesRatherThanNames(s *prose.Sentence, at int) bool {
	noun, before := s.At(at), s.At(at-1)
	return valueNouns[noun.Text] == "" && s.At(at+1).Is("of") && before.Quantity() == nil && !before.In(adjectives)
}

func (d *declaration) readQuantity(s *prose.Sentence, at int) int {
	for ; s.At(at).In(determiners); at++ {
		if t := s.At(at); t.Is("a") || t.Is("single") {
			d.quantity = formula.Integer(1)
		}
	}
	if t := s.At(at); t.Kind == prose.Relation && len(t.Chain.Relations) == 1 && t.Chain.Relations[0] == "=" && s.At(at-1).In(announcers) {
		d.quantity = t.Chain.Terms[1][0] // "m = n·k integers"
		return at + 1
	}
	if q := s.At(at).Quantity(); q != nil {
		d.quantity = q
		if at++; s.At(at).Is("each") && s.At(at+1).Is("of") {
			at += 2
		}
		if s.At(at).Is("(") && s.At(at+1).Kind == prose.Relation && s.At(at+2).Is(")") {
			at += 3
		}
	}
	return at
}

// skipAdjectives stops at the last word of the run that can be a noun.
func (d *declaration) skipAdjectives(s *prose.Sentence, at int) int {
	noun := -1
	for start := at; ; at++ {
		t := s.At(at)
		_, isValue := valueNouns[t.Text]
		if t.Kind == prose.Word && (isValue || t.In(containers) || tupleSizes[t.Text] > 0) {
			noun = at
		}
		switch {
		case t.Is("integer"):
			d.kind = spec.Int
		case t.Is("real"), t.Is("floating"), t.Is("floating-point"):
			d.kind = spec.Real
		case t.Is("bracket"), t.Is("binary") && s.At(at+1).Is("sequence"):
			d.kind = spec.Word
		}
		joins := t.In(adjectiveJoiners) && at > start && noun < 0 && s.At(at+1).In(adjectives)
		if (!t.In(adjectives) || t.Plural) && !joins {
			if noun >= 0 {
				return noun
			}
			return at
		}
	}
}

var fromOne = prose.Compile("# , #? ,?")

// container reads "a sequence a of n integers", "n pairs of integers" or "a permutation of length n".
func (d declaration) container(s *prose.Sentence, at int) declaration {
	noun := s.At(at)
	d.noun, d.plural, d.tuple = noun.Text, noun.Plural, tupleSizes[noun.Text]
	if d.listed = d.tuple == 0 && d.kind != spec.Word; d.listed {
		d.quantity = nil
	}
	d.names, d.to = readNames(s, at+1)
	next := d.to
	for s.At(next).In(contentLinks) || next == d.to && s.At(next).Is(",") {
		next++
	}
	if next == d.to || s.At(next-1).Is(",") || d.kind == spec.Word {
		return d
	}
	if t := s.At(next); (t.Is("length") || t.Is("size")) && s.At(next+1).Quantity() != nil {
		d.quantity, d.to = s.At(next+1).Quantity(), next+2
		return d
	}
	if m, ok := fromOne.At(s, next); ok && noun.Is("permutation") && len(d.names) == 0 && m.Values[0].Text == "1" {
		if last := s.At(m.To + 2); s.At(m.To).IsDots() && last.Quantity() != nil {
			d.quantity = last.Quantity()
			return d
		}
	}
	inner, ok := readDeclaration(s, next)
	if !ok {
		return d
	}
	d.kind, d.to = inner.kind, inner.to
	if len(inner.names) > 0 {
		d.names = inner.names
	}
	if d.listed {
		d.quantity = inner.quantity
		if characterNouns.Has(inner.noun) {
			d.noun = inner.noun
		}
	}
	return d
}

// readLateName reads the name in "a string of n digits s_1, ..., s_n".
func (d *declaration) readLateName(s *prose.Sentence) {
	if d.plural || !s.At(d.to).Is("of") {
		return
	}
	if inner, ok := readDeclaration(s, d.to+1); ok && characterNouns.Has(inner.noun) && len(inner.names) > 1 {
		d.names, d.length, d.to = []*formula.Node{{Kind: formula.Name, Text: inner.names[0].Text}}, inner.quantity, inner.to
	}
}

// readNames reads "n (1 ≤ n ≤ 5), m and k". It returns the names and ellipses, and where they end.
func readNames(s *prose.Sentence, from int) (names []*formula.Node, to int) {
	at := from
	for s.At(at).In(nameLeadIns) {
		at++
	}
	for to = from; ; {
		found := namesIn(s.At(at))
		if found == nil && s.At(at).Is("(") && s.At(at+1).Name() != nil && s.At(at+2).Is(")") {
			found, at = namesIn(s.At(at+1)), at+2
		}
		if found == nil || startsSomethingElse(s, at) && at > from && !s.At(at).IsDots() {
			return names, to
		}
		names = append(names, found...)
		at++
		to = at
		at = skipAside(s, at)
		for s.At(at).Is(",") || s.At(at).Is("and") {
			at++
		}
	}
}

var verbs = prose.Words("is denote represent mean line")

// startsSomethingElse reports whether the name at a position begins a new phrase: "k integers", "x is the".
func startsSomethingElse(s *prose.Sentence, at int) bool {
	next, before := s.At(at+1), s.At(at-1)
	if next.In(verbs) && !next.Is("line") {
		return before.Is("—") || before.Is("-") || before.Is(":")
	}
	_, isValue := valueNouns[next.Text]
	return next.Kind == prose.Word && (isValue || next.Is("line") || next.In(adjectives) && !next.Is("separated") && !next.Is("given"))
}

func namesIn(t prose.Token) []*formula.Node {
	switch {
	case t.Kind == prose.Quote:
		return quotedNames(t.Text)
	case t.Kind != prose.Math:
		return nil
	case t.Expr.Kind == formula.Name, t.Expr.Kind == formula.Dots:
		return []*formula.Node{t.Expr}
	case t.Expr.Kind == formula.Tuple, t.Expr.Kind == formula.Interval, t.Expr.Kind == formula.Set:
		for _, arg := range t.Expr.Args {
			if arg.Kind != formula.Name && arg.Kind != formula.Dots {
				return nil
			}
		}
		return t.Expr.Args
	}
	return nil
}

// quotedNames reads a quotation such as "x_i y_i" as two or more names.
func quotedNames(text string) []*formula.Node {
	if names := parseNames(text); len(names) > 1 {
		return names
	}
	return nil
}

// parseNames returns nil unless the text is nothing but short names.
func parseNames(text string) []*formula.Node {
	const longest = 5
	lexemes := formula.Lex(text)
	var names []*formula.Node
	for _, span := range formula.NamesOnly(lexemes) {
		if span.Expr == nil || span.Expr.Kind != formula.Name || len(span.Expr.Text) > longest {
			return nil
		}
		names = append(names, span.Expr)
	}
	return names
}

// skipAside passes over a parenthesis that starts at the position.
func skipAside(s *prose.Sentence, at int) int {
	if !s.At(at).Is("(") {
		return at
	}
	for depth := 0; at < len(s.Tokens); at++ {
		if s.At(at).Is("(") {
			depth++
		} else if s.At(at).Is(")") {
			if depth--; depth == 0 {
				return at + 1
			}
		}
	}
	return at
}
