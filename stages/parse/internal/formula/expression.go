package formula

import "strings"

// parser reads expressions by recursive descent. A method that fails returns nil,
// and its caller restores the position.
type parser struct {
	vocabulary *Vocabulary
	lexemes    []Lexeme
	at         int
	// steps bounds the work spent on one expression, and with it the depth of its tree.
	steps int
	// inBars is set between the bars of an absolute value, inScript within a subscript,
	// and inChain after a relation.
	inBars, inScript, inChain bool
}

const mostSteps = 120

func (p *parser) peek(ahead int) Lexeme { return at(p.lexemes, p.at+ahead) }

func (p *parser) accept(symbol string) bool {
	if p.peek(0).Is(symbol) {
		p.at++
		return true
	}
	return false
}

// attempt runs read, and leaves the position alone if that fails.
func (p *parser) attempt(read func() *Node) *Node {
	start := p.at
	n := read()
	if n == nil {
		p.at = start
	}
	return n
}

func (p *parser) expression() *Node {
	p.steps = 0
	return p.attempt(p.sum)
}

func (p *parser) sum() *Node {
	left := p.product()
	for left != nil {
		op := p.peek(0)
		if !op.Is("+") && !op.Is("-") {
			break
		}
		right := p.attempt(func() *Node { p.at++; return p.product() })
		if right == nil {
			break
		}
		left = Apply(left, op.Text, right)
	}
	return left
}

func (p *parser) product() *Node {
	left := p.signed()
	for left != nil {
		op, width := p.multiplication(left)
		if op == "" {
			break
		}
		right := p.attempt(func() *Node { p.at += width; return p.signed() })
		if right == nil {
			break
		}
		left = Apply(left, op, right)
	}
	return left
}

// multiplication returns the operator at the position and how many lexemes it takes: none in 2n.
func (p *parser) multiplication(left *Node) (op string, width int) {
	next, previous := p.peek(0), p.peek(-1)
	switch {
	case next.Is("·"), next.Is("*"), next.Text == "x" && previous.Class == Numeral && p.peek(1).Class == Numeral:
		return "*", 1
	case next.Is("/"):
		return "/", 1
	case next.Is("%"), next.Class == Word && next.Text == "mod" && p.peek(1).Class != Symbol:
		return "%", 1
	case left.Kind == Dots, left.Kind == Name && len(left.Args) > 0 && next.Text == left.Text:
		return "", 0
	case next.Class == Word && !next.Spaced, next.Is("(") && (!next.Spaced || p.inChain && p.peek(1).Text == previous.Text):
		return "*", 0
	case next.Class == Word && p.inChain && previous.Class == Numeral && len(next.Text) == 1 && !isRelation(p.peek(1)):
		return "*", 0
	}
	return "", 0
}

func (p *parser) signed() *Node {
	if p.steps++; p.steps > mostSteps {
		return nil
	}
	if !p.accept("-") {
		return p.power()
	}
	switch n := p.power(); {
	case n == nil:
		return nil
	case n.Kind == Number && n.Text[0] != '-':
		return &Node{Kind: Number, Text: "-" + n.Text}
	default:
		return Apply(Integer(0), "-", n)
	}
}

func (p *parser) power() *Node {
	base := p.primary()
	if base == nil || !p.peek(0).Is("^") {
		return base
	}
	if exponent := p.attempt(func() *Node { p.at++; return p.signed() }); exponent != nil {
		return Apply(base, "^", exponent)
	}
	return base
}

func (p *parser) primary() *Node {
	l := p.peek(0)
	switch l.Class {
	case Numeral:
		p.at++
		if power := p.vocabulary.power(l.Text); power != nil {
			return power
		}
		return &Node{Kind: Number, Text: l.Text}
	case Word:
		return p.word()
	case Quotation:
		if p.inChain {
			p.at++
			return &Node{Kind: Literal, Text: l.Text}
		}
	case Symbol:
		p.at++
		return p.bracketed(l.Text)
	default:
	}
	return nil
}

func (p *parser) bracketed(opener string) *Node {
	switch opener {
	case "...":
		return &Node{Kind: Dots, Text: opener}
	case "(":
		return group(Tuple, p.list(")"))
	case "{":
		return group(Set, p.list("}"))
	case "[":
		if ends := p.list("]"); len(ends) == 2 {
			return &Node{Kind: Interval, Args: ends}
		} else if len(ends) == 3 && ends[1].Kind == Dots {
			return &Node{Kind: Interval, Args: []*Node{ends[0], ends[2]}}
		}
	case "⌊":
		return call("floor", p.list("⌋"))
	case "⌈":
		return call("ceil", p.list("⌉"))
	case "|":
		if !p.inBars {
			p.inBars = true
			defer func() { p.inBars = false }()
			return call("abs", p.list("|"))
		}
	case "∑":
		return p.summation()
	}
	return nil
}

func group(kind Kind, items []*Node) *Node {
	switch len(items) {
	case 0:
		return nil
	case 1:
		return items[0]
	}
	return &Node{Kind: kind, Args: items}
}

func call(name string, args []*Node) *Node {
	if len(args) == 0 {
		return nil
	}
	if only := args[0]; len(args) == 1 && (only.Kind == Tuple || only.Kind == Set) && name != "abs" { // min{(a, b)}
		args = only.Args
	}
	return &Node{Kind: Function, Text: name, Args: args}
}

// list reads expressions up to and including the closer.
func (p *parser) list(closer string) []*Node {
	var items []*Node
	for {
		item := p.sum()
		if item == nil {
			return nil
		}
		items = append(items, item)
		if p.accept(closer) {
			return items
		}
		if !p.accept(",") && !p.accept(";") && item.Kind != Dots && !p.peek(0).Is("...") && !p.inScript {
			return nil
		}
	}
}

// summation reads what follows ∑, skipping its limits.
func (p *parser) summation() *Node {
	for p.accept("_") || p.accept("^") {
		if !p.accept("{") {
			p.at++
			continue
		}
		for depth := 1; depth > 0; p.at++ {
			if p.steps++; p.steps > mostSteps || p.peek(0).Class == 0 {
				return nil
			}
			if p.peek(0).Is("{") {
				depth++
			} else if p.peek(0).Is("}") {
				depth--
			}
		}
	}
	if term := p.product(); term != nil {
		return call("sum", []*Node{term})
	}
	return nil
}

var functions = map[string]string{
	"min": "min", "max": "max", "gcd": "gcd", "GCD": "gcd", "abs": "abs", "len": "len", "length": "len", "floor": "floor", "ceil": "ceil",
}

func (p *parser) word() *Node {
	word := p.peek(0).Text
	if next := p.peek(1); next.Is("(") || next.Is("{") {
		if name, ok := functions[word]; ok {
			closer := map[string]string{"(": ")", "{": "}"}[next.Text]
			if n := p.attempt(func() *Node { p.at += 2; return call(name, p.list(closer)) }); n != nil {
				return n
			}
		}
	}
	if n := p.attempt(p.lengthInWords); n != nil {
		return n
	}
	if !p.vocabulary.isVariable(p.lexemes, p.at) && (!p.inScript || word == Ordinal) {
		return nil
	}
	afterDots := p.peek(-1).Is("...") || p.peek(-2).Is("...")
	p.at++
	n := &Node{Kind: Name}
	n.Text, n.Args = p.vocabulary.split(word)
	if p.vocabulary.Flat && len(n.Args) == 1 {
		p.flatSubscript(n, afterDots)
	}
	for !p.peek(0).Spaced && (p.peek(0).Is("_") || p.peek(0).Is("[") || len(n.Args) == 0 && p.atIndices()) {
		subs := p.attempt(p.subscripts)
		if subs == nil {
			break
		}
		n.Args = append(n.Args, subs.Args...)
	}
	if len(n.Args) == 1 && n.Args[0].Kind == Name && len(n.Args[0].Args) == 0 && len(n.Args[0].Text) > 2 && !p.vocabulary.Flat { // N_{max} is no element.
		n.Text, n.Args = n.Spelling(), nil
	}
	return n
}

// atIndices recognises the parenthesis of a(i) and a(i, j).
func (p *parser) atIndices() bool {
	return p.peek(0).Is("(") && (p.peek(2).Is(")") || p.peek(2).Is(",") && p.peek(4).Is(")"))
}

// lengthInWords reads the middle of "1 ≤ the length of s ≤ 100".
func (p *parser) lengthInWords() *Node {
	if p.peek(0).Text == "the" {
		p.at++
	}
	if !p.inChain || p.peek(0).Text != "length" || p.peek(1).Text != "of" || p.peek(2).Class != Word {
		return nil
	}
	p.at += 2
	if name := p.signed(); name != nil && name.Kind == Name {
		return call("len", []*Node{name})
	}
	return nil
}

// flatSubscript extends a flattened subscript, as in "ai, j" and "..., an - 1".
func (p *parser) flatSubscript(n *Node, afterDots bool) {
	next, second, third := p.peek(0), p.peek(1), p.peek(2)
	if next.Is(",") && n.Args[0].Kind == Name {
		switch {
		case second.Class == Word && (second.Text == "j" || afterDots && n.Args[0].Text == "i" && len(second.Text) <= 2):
			p.at += 2
			n.Args = append(n.Args, &Node{Kind: Name, Text: second.Text})
		case second.Class == Numeral && n.Args[0].Text == "i" && (third.Is(",") || !p.inChain && !isRelation(third)):
			p.at += 2
			n.Args = append(n.Args, &Node{Kind: Number, Text: second.Text})
		}
	}
	if afterDots && (next.Is("-") || next.Is("+")) && second.Class == Numeral {
		p.at += 2
		n.Args[0] = Apply(n.Args[0], next.Text, &Node{Kind: Number, Text: second.Text})
	}
}

// subscripts reads _i, _{i, j} or [i], and returns them as a Tuple.
func (p *parser) subscripts() *Node {
	outer := p.inScript
	p.inScript = true
	defer func() { p.inScript = outer }()
	var subs []*Node
	switch {
	case p.accept("["):
		subs = p.list("]")
	case p.accept("_") && p.accept("{"):
		subs = p.list("}")
	case p.accept("("):
		subs = p.list(")")
	case p.peek(0).Class == Numeral:
		subs = []*Node{{Kind: Number, Text: p.peek(0).Text}}
		p.at++
	case p.peek(0).Class == Word && p.peek(0).Text != Ordinal:
		subs = []*Node{{Kind: Name, Text: p.peek(0).Text}}
		p.at++
	}
	if len(subs) == 0 {
		return nil
	}
	if len(subs) == 1 && subs[0].Kind == Tuple {
		subs = subs[0].Args
	}
	if text := subs[0].Text; len(subs) == 1 && subs[0].Kind == Name && len(text) == 2 && strings.IndexByte("ij", text[0]) >= 0 {
		subs = []*Node{{Kind: Name, Text: text[:1]}, {Kind: Name, Text: text[1:]}}
	}
	if first := subs[0]; len(subs) == 1 && first.Text == "i" && len(first.Args) == 1 { // x_{i1}
		subs = []*Node{{Kind: Name, Text: "i"}, first.Args[0]}
	}
	return &Node{Kind: Tuple, Args: subs}
}
