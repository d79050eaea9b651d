package spec

import (
	"fmt"
	"math/big"
	"slices"
)

// expression reads an expression and folds its constant parts.
func (p *parser) expression() Expr {
	e := p.sum()
	if p.err != nil {
		return Integer(0)
	}
	e, err := fold(e)
	if err != nil {
		p.fail(err)
	}
	return e
}

func (p *parser) sum() Expr     { return p.operations(p.product, "+", "-") }
func (p *parser) product() Expr { return p.operations(p.signed, "*", "/", "%") }

func (p *parser) operations(operand func() Expr, operators ...string) Expr {
	e := operand()
	for length := 0; slices.Contains(operators, p.token.text); length++ {
		op := p.token.text[0]
		p.advance()
		if length > maxNesting {
			p.fail(errTooDeep)
		}
		e = Binary{Op: op, Left: e, Right: operand()}
	}
	return e
}

func (p *parser) signed() Expr {
	defer p.descend()()
	if p.accept("-") {
		return Binary{Op: '-', Left: Integer(0), Right: p.signed()}
	}
	base := p.atom()
	if p.accept("^") {
		return Binary{Op: '^', Left: base, Right: p.signed()}
	}
	return base
}

func (p *parser) atom() Expr {
	switch {
	case p.accept("("):
		defer p.expect(")")
		return p.sum()
	case p.token.kind == numberToken:
		return p.number()
	case p.token.kind != nameToken:
		p.unexpected("a number or a variable")
		return Integer(0)
	}
	name := p.name()
	if !p.accept("(") {
		return Ref{Name: name}
	}
	defer p.expect(")")
	switch aspect := Aspect(name); aspect {
	case Len, Index, Prev, Decimals:
		return Ref{Name: p.name(), Aspect: aspect}
	case At:
		ref := Ref{Name: p.name(), Aspect: At}
		p.expect(",")
		ref.Text = p.name()
		return ref
	case Count:
		ref := Ref{Name: p.name(), Aspect: Count}
		p.expect(",")
		ref.Text = p.literal()
		return ref
	}
	call := Call{Func: Func(name), Args: list(p, p.sum)}
	if !call.Func.takes(len(call.Args)) {
		p.fail(fmt.Errorf("there is no function %s of %d arguments", name, len(call.Args)))
	}
	return call
}

func (p *parser) number() Expr {
	text := p.take(numberToken, "a number")
	if len(text) > maxDigits {
		p.fail(ErrTooLarge)
		return Integer(0)
	}
	value, ok := new(big.Rat).SetString(text)
	if !ok {
		p.fail(fmt.Errorf("%s is not a number", excerpt(text)))
		return Integer(0)
	}
	return Num{Value: value}
}

// list reads one or more items with commas between them.
func list[T any](p *parser, item func() T) []T {
	items := []T{item()}
	for p.accept(",") {
		items = append(items, item())
	}
	return items
}
