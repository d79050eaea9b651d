package layout

import (
	"slices"
	"strings"

	"stab/stages/parse/internal/formula"
	"stab/stages/parse/internal/prose"
)

// menu is a list of typed records, such as the queries "1 x" and "2 l r".
type menu struct {
	options []option
	// selector is the name of the tag, if the text gives it one.
	selector *formula.Node
	attached bool
}

func (m *menu) startsAt(at Span) bool {
	return !m.attached && len(m.options) > 0 && !at.Before(m.options[0].at)
}

func (m *menu) covers(at Span) bool {
	return m.attached && at.Sentence <= m.options[len(m.options)-1].at.Sentence
}

// attachMenu makes the options the likeliest reading of the lines that were last announced.
func (sc *scanner) attachMenu() {
	sc.menu.attached = true
	if sc.next.rows != nil || sc.last() == nil || sc.last().rows == nil && sc.last().opens == nil && !sc.last().each {
		sc.next.each, sc.next.join = sc.next.rows == nil, newLine
		sc.add(nil, true, sc.menu.options[0].at)
	}
	g := sc.last()
	g.options = sc.menu.options
	if sc.menu.selector != nil && len(g.items) == 0 {
		g.items, g.vague = []item{scalar(&Field{Symbol: sc.menu.selector, Declared: g.at})}, false
	}
	for _, o := range g.options {
		sc.spans = append(sc.spans, o.at)
	}
	sc.expecting = false
}

const mostOptions = 12

func findMenu(sentences []prose.Sentence, from int) menu {
	var shown, conditional menu
	for i := from; i < len(sentences); i++ {
		s := &sentences[i]
		for at := 0; at < len(s.Tokens) && len(shown.options)+len(conditional.options) < 2*mostOptions; at++ {
			if o, ok := shownOption(s, Span{i, at, at}); ok {
				shown.add(o)
				at = o.at.To - 1
			} else if o, selector, ok := conditionalOption(s, Span{i, at, at}); ok {
				conditional.add(o)
				if selector != nil {
					conditional.selector = selector
				}
			}
		}
	}
	// Where the records with values are numbered, a lone quoted letter is one of those values.
	if isNamed := func(o option) bool { return o.tag[0] < '0' || o.tag[0] > '9' }; !slices.ContainsFunc(shown.options, func(o option) bool { return len(o.items) > 0 && isNamed(o) }) {
		shown.options = slices.DeleteFunc(shown.options, isNamed)
	}
	for _, m := range []menu{shown, conditional} {
		if len(m.options) > 1 && slices.ContainsFunc(m.options, func(o option) bool { return len(o.items) > 0 }) {
			return m
		}
	}
	return menu{}
}

func (m *menu) add(o option) {
	i := slices.IndexFunc(m.options, func(known option) bool { return known.tag == o.tag })
	if i < 0 {
		m.options = append(m.options, o)
	} else if len(m.options[i].items) == 0 && len(o.items) > 0 {
		m.options = append(slices.Delete(m.options, i, i+1), o)
	}
}

var (
	optionLeadIns = prose.Words(": ; . , * or and form format as is — type like")
	signTags      = prose.Words("+ - ? ! = < >")
)

// shownOption reads a record that is written out: 2 l r, or "? x".
func shownOption(s *prose.Sentence, at Span) (option, bool) {
	t := s.At(at.From)
	var (
		tag   string
		names []*formula.Node
	)
	at.To = at.From + 1
	switch opens := at.From == 0 || s.At(at.From-1).In(optionLeadIns) || s.At(at.From-1).Is(")"); {
	case t.Kind == prose.Quote:
		var rest string
		tag, rest, _ = strings.Cut(t.Text, " ")
		if names = parseNames(rest); rest != "" && names == nil || isVariableLike(tag) {
			return option{}, false
		}
		if rest == "" && opens && !t.Aside { // Only the tag is in quotes.
			names, at.To = namesFrom(s, at.To)
		}
	case !opens || t.Aside:
		return option{}, false
	case isTag(t):
		tag = t.Raw
		names, at.To = namesFrom(s, at.To)
	default:
		return option{}, false
	}
	if len(names) == 0 && !isBareOption(s, at) || t.Kind != prose.Quote && s.At(at.To).Plural { // "2 n lines"
		return option{}, false
	}
	field := func(name *formula.Node) *Field { return &Field{Symbol: name, Declared: at} }
	return option{tag: tag, items: readSeries(names, field), at: at}, tag != ""
}

// namesFrom reads the names that follow a tag, and returns their end.
func namesFrom(s *prose.Sentence, at int) (names []*formula.Node, end int) {
	for end = at; s.At(end).Spaced && (s.At(end).Name() != nil || s.At(end).IsDots()); end++ {
		names = append(names, s.At(end).Expr)
	}
	return names, end
}

// isBareOption recognises a tag without values, as in "; 3 — print the sum".
func isBareOption(s *prose.Sentence, at Span) bool {
	t := s.At(at.From)
	leads := at.From == 0 || s.At(at.From-1).Kind == prose.Mark || t.Kind == prose.Quote
	listed := t.Kind == prose.Quote && (s.At(at.From-1).Is("or") && s.At(at.From-2).Kind == prose.Quote || s.At(at.To).Is("or") && s.At(at.To+1).Kind == prose.Quote) && len(t.Text) == 1
	return len(s.Tokens) == 1 && t.Name() == nil || listed || leads && t.Kind != prose.Word && s.Between(at.To, at.To+1, "—", "-", ":")
}

func isVariableLike(tag string) bool {
	return strings.Contains(tag, "_") || len(tag) <= 2 && tag != "" && 'a' <= tag[0] && tag[0] <= 'z'
}

func isTag(t prose.Token) bool {
	if t.Kind == prose.Math {
		value, ok := t.Expr.Int()
		return ok && 0 <= value && value <= 9 || t.Name() != nil && len(t.Raw) == 1 && t.Raw[0] <= 'Z'
	}
	return t.In(signTags) || t.Kind == prose.Word && len(t.Raw) > 1 && t.Raw == strings.ToUpper(t.Raw)
}

var (
	// OrdinalTags gives the tag of "the second type".
	OrdinalTags = map[string]string{"first": "1", "second": "2", "third": "3", "fourth": "4"}
	typePhrases = new(prose.Table[bool]).Add(true, "first|second|third|fourth type|kind", "type is? #")
)

// conditionalOption reads "If t = 2, two integers l and r follow" or "For the first type, ...".
func conditionalOption(s *prose.Sentence, at Span) (o option, selector *formula.Node, ok bool) {
	t := s.At(at.From)
	if t.Kind == prose.Relation && s.At(at.From-1).In(conditionWords) && len(t.Chain.Relations) == 1 && t.Chain.Relations[0] == "=" {
		left, right := t.Chain.Terms[0][0], t.Chain.Terms[1][0]
		if left.Kind != formula.Name || right.Kind != formula.Number && right.Kind != formula.Literal {
			return o, nil, false
		}
		o.tag, selector, at.To = right.Text, left, at.From+1
	} else if m, found := typePhrases.Try(s, at.From, func(bool, prose.Match) bool { return true }); found && at.From < 8 {
		if o.tag, at.To = OrdinalTags[t.Text], m.To; o.tag == "" && m.Values[0].Kind == formula.Number {
			o.tag = m.Values[0].Text
		}
	}
	if o.at = at; o.tag == "" {
		return o, nil, false
	}
	for i := at.To; i < len(s.Tokens) && !s.At(i).In(conditionWords); i++ {
		d, declares := readDeclaration(s, i)
		if declares && len(d.names) > 0 && (len(o.items) == 0 || s.At(i-1).Is("and") || s.At(i-1).Is("by")) &&
			(d.noun == "integer" || d.quantity != nil) {
			items, _ := d.items(Span{at.Sentence, d.from, d.to})
			o.items, i = append(o.items, items...), d.to-1
		}
	}
	return o, selector, true
}
