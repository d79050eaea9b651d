package spec

import (
	"errors"
	"slices"
)

// constraints reads a line of the constraints section. A chain or a list gives several.
func (p *parser) constraints() []Constraint {
	head, next := p.token, p.peek()
	switch {
	case head.text == "when" && next.kind == nameToken:
		return p.when()
	case head.kind == nameToken && next.text == "in":
		return []Constraint{p.oneOf()}
	case next.text == "(":
		if c := p.named(head.text); c != nil {
			return []Constraint{c}
		}
	}
	all := p.conjunction()
	if p.token.text != "or" {
		return all
	}
	anyOf := AnyOf{Alternatives: [][]Compare{p.comparisons(all)}}
	for p.accept("or") {
		anyOf.Alternatives = append(anyOf.Alternatives, p.comparisons(p.conjunction()))
	}
	return []Constraint{anyOf}
}

func (p *parser) when() []Constraint {
	p.expect("when")
	options := p.oneOf()
	p.expect(":")
	var all []Constraint
	for _, c := range p.comparisons(p.conjunction()) {
		all = append(all, When{Choice: options.Name, Tags: options.Tokens, Then: c})
	}
	return all
}

func (p *parser) oneOf() OneOf {
	c := OneOf{Name: p.name()}
	p.expect("in")
	p.expect("{")
	c.Tokens = list(p, p.literal)
	p.expect("}")
	return c
}

// named reads a constraint that is written like a call, or returns nil if name starts none.
func (p *parser) named(name string) Constraint {
	var arguments func() Constraint
	switch Property(name) {
	case Prime, OneOrPrime, Composite, PowerOfTwo, NoLeadingZero, Balanced, Palindrome, DistinctLetters, NoEqualNeighbours, Symmetric, ZeroDiagonal:
		arguments = func() Constraint { return Is{Name: p.name(), Property: Property(name)} }
	case "alphabet":
		arguments = p.alphabet
	case "distinct":
		arguments = p.distinct
	case "tree", "graph":
		arguments = func() Constraint { return p.graph(name == "tree") }
	case "parents":
		arguments = p.parents
	default:
		if arguments = p.structure(name); arguments == nil {
			return nil
		}
	}
	p.expect(name)
	p.expect("(")
	c := arguments()
	p.expect(")")
	switch scoped := c.(type) {
	case Distinct:
		scoped.Per = p.scope()
		return scoped
	case Occurs:
		scoped.Per = p.scope()
		return scoped
	case Exists:
		scoped.Per = p.scope()
		return scoped
	}
	return c
}

func (p *parser) scope() Scope {
	if p.accept("per") {
		return Scope(p.name())
	}
	return ""
}

func (p *parser) alphabet() Constraint {
	c := Alphabet{Name: p.name()}
	p.expect(",")
	c.Chars = p.quoted()
	return c
}

func (p *parser) distinct() Constraint {
	c := Distinct{Tuples: p.accept("(")}
	c.Names = list(p, p.name)
	if c.Tuples {
		p.expect(")")
	}
	return c
}

func (p *parser) graph(tree bool) Constraint {
	c := Graph{From: p.name(), First: 1, Connected: tree, Acyclic: tree, NoLoops: tree, NoMultiEdges: tree}
	p.expect(",")
	c.To = p.name()
	p.expect(",")
	c.Vertices = p.expression()
	flags := c.flags()
	for p.accept(",") {
		i := slices.IndexFunc(flags, func(f graphFlag) bool { return f.name == p.token.text })
		switch {
		case p.accept("first"):
			c.First = p.smallInteger()
		case i >= 0:
			*flags[i].set = true
			p.advance()
		default:
			p.unexpected("first, directed, connected, acyclic, no_loops, no_multi_edges or bipartite")
		}
	}
	return c
}

func (p *parser) parents() Constraint {
	c := Parents{Name: p.name(), First: 1}
	p.expect(",")
	c.Vertices = p.expression()
	for p.accept(",") {
		switch {
		case p.accept("first"):
			c.First = p.smallInteger()
		case p.accept("root"):
			c.Root = new(p.smallInteger())
		default:
			p.unexpected("first or root")
		}
	}
	return c
}

func (p *parser) conjunction() []Constraint {
	all := p.chain()
	for p.accept("and") {
		all = append(all, p.chain()...)
	}
	return all
}

func (p *parser) comparisons(all []Constraint) []Compare {
	compares := make([]Compare, len(all))
	for i, c := range all {
		var ok bool
		if compares[i], ok = c.(Compare); !ok {
			p.fail(errors.New(`a sum cannot stand with "or", "when" or "some"`))
		}
	}
	return compares
}

// side is one expression of a chain, or the sum of one.
type side struct {
	Expr
	summed bool
}

func (p *parser) side() side {
	if p.token.text != "sum" || p.peek().text != "(" {
		return side{Expr: p.expression()}
	}
	p.expect("sum")
	p.expect("(")
	defer p.expect(")")
	return side{Expr: p.expression(), summed: true}
}

// chain reads comparisons such as 1 <= a, b <= n.
func (p *parser) chain() []Constraint {
	var all []Constraint
	for left := p.sides(); ; {
		relation, swapped, ok := p.relation()
		if !ok {
			break
		}
		right := p.sides()
		for _, l := range left {
			for _, r := range right {
				if swapped {
					all = append(all, p.relate(r, relation, l))
				} else {
					all = append(all, p.relate(l, relation, r))
				}
			}
		}
		left = right
	}
	if all == nil {
		p.unexpected("a comparison")
	}
	for i, per := 0, p.scope(); i < len(all) && per != ""; i++ {
		total, ok := all[i].(Total)
		if !ok {
			p.fail(errors.New(`only sum, distinct, occurs and some take "per"`))
		}
		total.Per = per
		all[i] = total
	}
	return all
}

func (p *parser) sides() []side {
	const most = 100
	sides := list(p, p.side)
	if len(sides) > most {
		p.fail(errors.New("the list is too long"))
		return nil
	}
	return sides
}

func (p *parser) relation() (r Relation, swapped, ok bool) {
	switch r = Relation(p.token.text); r {
	case Less, AtMost, Equal, NotEqual:
	case ">":
		r, swapped = Less, true
	case ">=":
		r, swapped = AtMost, true
	default:
		return "", false, false
	}
	p.advance()
	return r, swapped, true
}

func (p *parser) relate(left side, r Relation, right side) Constraint {
	switch {
	case left.summed && right.summed:
		p.fail(errors.New("two sums cannot be compared; write sum(a - b) = 0"))
	case left.summed:
		return Total{Of: left.Expr, Relation: r, Bound: right.Expr}
	case right.summed:
		return Total{Of: right.Expr, AtLeast: true, Relation: r, Bound: left.Expr}
	}
	return Compare{Left: left.Expr, Relation: r, Right: right.Expr}
}
