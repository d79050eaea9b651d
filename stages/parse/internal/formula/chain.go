package formula

import "slices"

// Span is an expression or a chain, and the lexemes [From, To) that it was read from.
type Span struct {
	Expr     *Node
	Chain    *Chain
	From, To int
}

// Find returns the formulas among the lexemes, in order.
func (v *Vocabulary) Find(lexemes []Lexeme) []Span {
	p := parser{vocabulary: v, lexemes: lexemes}
	var spans []Span
	for p.at < len(lexemes) {
		l := lexemes[p.at]
		if l.Class == Word && !p.peek(1).Is("(") && !p.peek(1).Is("{") && !v.isVariable(lexemes, p.at) || p.isDash() {
			p.at++
			continue
		}
		start := p.at
		spans = p.run(spans)
		p.at = max(p.at, start+1)
	}
	return spans
}

// isDash reports whether a hyphen is punctuation or a bullet, as in "(1 ≤ n ≤ 5) - n is".
func (p *parser) isDash() bool {
	previous := p.peek(-1)
	return p.peek(0).Is("-") && p.peek(1).Spaced &&
		(previous.Is(")") || previous.Class == Newline || p.at == 0 || p.peek(1).Class == Word && previous.Class == Word)
}

// items reads expressions separated by commas.
func (p *parser) items() []Span {
	var items []Span
	for end := p.at; ; {
		from := p.at
		n := p.expression()
		if n == nil {
			p.at = end
			return items
		}
		end = p.at
		items = append(items, Span{Expr: n, From: from, To: end})
		if !p.accept(",") && (!p.inChain || n.Kind != Dots) {
			return items
		}
	}
}

// run reads lists joined by relations, and divides them into chains and loose expressions.
func (p *parser) run(spans []Span) []Span {
	p.inChain = false
	term := p.items()
	var c chainBuilder
	for len(term) > 0 && isRelation(p.peek(0)) {
		relation, resume := p.peek(0).Text, p.at
		p.at++
		p.inChain = true
		next := p.items()
		if len(next) == 0 {
			p.at = resume
			break
		}
		if c.started() {
			if cut := c.cut(term, relation); cut > 0 {
				spans = append(spans, c.finish(term[:cut]))
				term = term[cut:]
			}
		}
		if !c.started() {
			loose := leading(term)
			spans, term = append(spans, term[:loose]...), term[loose:]
		}
		c.add(term, relation)
		term = next
	}
	if c.started() {
		cut := c.last(term)
		spans, term = append(spans, c.finish(term[:cut])), term[cut:]
	}
	return append(spans, term...)
}

// leading counts the items before a chain that are not part of its first term, as n in "n, 1 ≤ n".
func leading(term []Span) int {
	for i := len(term) - 1; i > 0; i-- {
		if term[i].Expr.Constant() || term[i-1].Expr.Constant() {
			return i
		}
	}
	return 0
}

type chainBuilder struct {
	chain Chain
	from  int
}

func (c *chainBuilder) started() bool { return len(c.chain.Terms) > 0 }

func (c *chainBuilder) add(term []Span, relation string) {
	if !c.started() {
		c.from = term[0].From
	}
	c.chain.Terms = append(c.chain.Terms, exprs(term))
	c.chain.Relations = append(c.chain.Relations, relation)
}

func (c *chainBuilder) finish(term []Span) Span {
	chain := c.chain
	chain.Terms = append(chain.Terms, exprs(term))
	c.chain = Chain{}
	return Span{Chain: &chain, From: c.from, To: term[len(term)-1].To}
}

func exprs(term []Span) []*Node {
	nodes := make([]*Node, len(term))
	for i, item := range term {
		nodes[i] = item.Expr
	}
	return nodes
}

// cut decides whether a list between two relations is one term, as in 1 ≤ n, m ≤ 5, or ends one chain
// and starts the next, as in 1 ≤ n ≤ 5, m ≤ 7. It returns how many items the first chain keeps, or 0.
func (c *chainBuilder) cut(term []Span, next string) int {
	if len(term) == 1 {
		return 0
	}
	first, last := term[0].Expr, term[len(term)-1].Expr
	previous := c.chain.Relations[len(c.chain.Relations)-1]
	afterConstant := len(c.chain.Terms) == 1 && c.chain.Terms[0][0].Constant()
	switch {
	case first.Constant():
		return 1
	case last.Constant():
		return len(term) - 1
	case direction(previous) == 0 || direction(previous) != direction(next):
		return 1
	case afterConstant:
		return 0
	case first.Kind != last.Kind || len(first.Args) != len(last.Args) || c.mentions(last):
		return 1
	}
	return 0
}

// last returns how many items of the closing list belong to the chain.
func (c *chainBuilder) last(term []Span) int {
	if len(c.chain.Terms) > 1 {
		return 1
	}
	if c.chain.Relations[0] == "=" && term[0].Expr.Constant() { // i = 1, 2, ..., n
		return len(term)
	}
	if !c.chain.Terms[0][0].Constant() {
		return 1
	}
	return len(term) - leading(term)
}

func (c *chainBuilder) mentions(n *Node) bool {
	text := n.String()
	recent := c.chain.Terms[max(0, len(c.chain.Terms)-4):]
	return slices.ContainsFunc(recent, func(term []*Node) bool {
		return slices.ContainsFunc(term, func(item *Node) bool { return item.String() == text })
	})
}

func direction(relation string) int {
	switch relation {
	case "<", "≤":
		return 1
	case ">", "≥":
		return -1
	}
	return 0
}

// NamesOnly finds the formulas in a short text in which every word is a variable, such as a quoted "x_i y_i".
// It returns nil if anything is left over.
func NamesOnly(lexemes []Lexeme) []Span {
	v := Vocabulary{names: map[string]bool{}, Flat: true, longest: longestName}
	for _, l := range lexemes {
		v.names[l.Text] = l.Class == Word && !grammar[l.Text]
	}
	spans, at := v.Find(lexemes), 0
	for _, span := range spans {
		if span.From > at && !lexemes[at].Is(",") {
			return nil
		}
		at = span.To
	}
	if at < len(lexemes) {
		return nil
	}
	return spans
}
