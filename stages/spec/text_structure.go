package spec

// structure returns what reads the arguments of a constraint of structure.go, or nil if none has that name.
func (p *parser) structure(name string) func() Constraint {
	switch name {
	case "occurs":
		return p.occurs
	case "some":
		return func() Constraint { return Exists{Test: p.comparisons(p.conjunction())} }
	case "convex", "polygon":
		return func() Constraint { return p.convex(name == "polygon") }
	case "no_three_collinear":
		return func() Constraint { return NoThreeCollinear{X: p.leadingName(), Y: p.name()} }
	case "rearranges":
		return func() Constraint { return Rearranges{Name: p.leadingName(), Of: p.name()} }
	case "set":
		return p.membership
	case "reaches":
		return p.reaches
	case "children":
		return p.children
	case "cell":
		return func() Constraint {
			return Cell{Name: p.leadingName(), Row: p.leadingExpression(), Column: p.leadingExpression(), Chars: p.quoted()}
		}
	}
	return nil
}

// leadingName reads a name and the comma after it.
func (p *parser) leadingName() string {
	defer p.expect(",")
	return p.name()
}

func (p *parser) leadingExpression() Expr {
	defer p.expect(",")
	return p.expression()
}

func (p *parser) tuple() []string {
	p.expect("(")
	defer p.expect(")")
	return list(p, p.name)
}

func (p *parser) occurs() Constraint {
	c := Occurs{Names: []string{p.name()}}
	for p.accept(",") {
		switch next := p.peek().text; {
		case next == "," || next == ")": // A variable may be called most.
			c.Names = append(c.Names, p.name())
		case p.accept("least"):
			c.Least = p.expression()
		case p.accept("most"):
			c.Most = p.expression()
		case p.accept("from"):
			c.From = p.expression()
			p.expect("to")
			c.To = p.expression()
		default:
			p.unexpected("a name, least, most or from")
		}
	}
	return c
}

func (p *parser) convex(orConcave bool) Constraint {
	c := Convex{X: p.leadingName(), Y: p.name(), OrConcave: orConcave}
	for p.accept(",") {
		switch way := Orientation(p.token.text); {
		case p.accept("strict"):
			c.Strict = true
		case c.Orientation == "" && (way == Clockwise || way == Counterclockwise):
			c.Orientation = way
			p.advance()
		default:
			p.unexpected("strict, or one of clockwise and counterclockwise")
		}
	}
	return c
}

func (p *parser) membership() Constraint {
	c := Membership{Type: p.leadingName(), Key: p.tuple()}
	for p.accept(",") {
		switch {
		case p.accept("add"):
			c.Add = append(c.Add, p.literal())
		case p.accept("remove"):
			c.Remove = append(c.Remove, p.literal())
		case p.accept("ask"):
			c.Ask = append(c.Ask, p.literal())
		case p.accept("multiset"):
			c.Multiset = true
		case p.accept("unordered"):
			c.Unordered = true
		case p.accept("from"):
			c.Initial = p.tuple()
		default:
			p.unexpected("add, remove, ask, multiset, unordered or from")
		}
	}
	return c
}

func (p *parser) reaches() Constraint {
	c := Reaches{From: p.leadingName(), To: p.leadingName()}
	p.expect("from")
	if c.Source = p.expression(); p.accept("to") {
		c.Target = p.expression()
	}
	return c
}

func (p *parser) children() Constraint {
	c := Children{Left: p.leadingName(), Right: p.leadingName(), Vertices: p.expression()}
	if p.accept(",") {
		p.expect("none")
		c.None = p.smallInteger()
	}
	return c
}
