package spec

import "math/big"

// Expr is an exact arithmetic expression: a Num, Ref, Binary or Call.
// String gives its text form.
type Expr interface {
	String() string
	expr()
}

// Num is a constant. Its Value is never modified.
type Num struct {
	Value *big.Rat
}

// Ref is a number taken from the latest reading of a variable.
type Ref struct {
	Name   string
	Aspect Aspect
	// Text is what the Count aspect looks for, or the variable that gives the At aspect its position.
	Text string
}

// Aspect says which number a Ref takes from its variable.
type Aspect string

// The aspects of a variable. All but Value are written like functions: len(s), count(s, "*").
const (
	// Value is the number itself.
	Value Aspect = ""
	// Len is the number of characters in the token.
	Len Aspect = "len"
	// Index is the position, from 1, in the innermost Repeat around the variable.
	Index Aspect = "index"
	// Prev is the value one step earlier in that Repeat.
	// A constraint that uses it does not apply to the first step.
	Prev Aspect = "prev"
	// Count is how many of a string's characters are among those of Text.
	// For a number or the tag of a Choice, it is 1 if the token is Text and 0 if not.
	Count Aspect = "count"
	// At is the element of an earlier array at the position, from 1, that the variable Text holds: at(h, s).
	At Aspect = "at"
	// Decimals is the number of digits after a real's point.
	Decimals Aspect = "decimals"
)

// Binary applies one of + - * / % ^. Division is exact, and % is never negative.
type Binary struct {
	Op          byte
	Left, Right Expr
}

// Call applies a Func.
type Call struct {
	Func Func
	Args []Expr
}

// Func names a function.
type Func string

// The functions: Min, Max and GCD take two or more arguments, the others one.
const (
	Min   Func = "min"
	Max   Func = "max"
	GCD   Func = "gcd"
	Abs   Func = "abs"
	Floor Func = "floor"
	Ceil  Func = "ceil"
)

func (Num) expr()    {}
func (Ref) expr()    {}
func (Binary) expr() {}
func (Call) expr()   {}

// Integer returns n as a constant.
func Integer(n int64) Num { return Num{Value: new(big.Rat).SetInt64(n)} }

// Refs lists the references in the expressions, left to right. One with the aspect At is followed by its position.
func Refs(exprs ...Expr) []Ref {
	refs := make([]Ref, 0, 4) // It stays on the stack of most callers.
	for _, e := range exprs {
		refs = appendRefs(refs, e)
	}
	return refs
}

func appendRefs(refs []Ref, e Expr) []Ref {
	switch e := e.(type) {
	case Ref:
		if e.Aspect == At {
			return append(refs, e, Ref{Name: e.Text})
		}
		return append(refs, e)
	case Binary:
		return appendRefs(appendRefs(refs, e.Left), e.Right)
	case Call:
		for _, arg := range e.Args {
			refs = appendRefs(refs, arg)
		}
	}
	return refs
}

// Substitute returns e with every reference replaced.
func Substitute(e Expr, replace func(Ref) Expr) Expr {
	switch e := e.(type) {
	case Ref:
		return replace(e)
	case Binary:
		return Binary{Op: e.Op, Left: Substitute(e.Left, replace), Right: Substitute(e.Right, replace)}
	case Call:
		args := make([]Expr, len(e.Args))
		for i, arg := range e.Args {
			args[i] = Substitute(arg, replace)
		}
		return Call{Func: e.Func, Args: args}
	}
	return e
}
