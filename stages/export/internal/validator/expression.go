package validator

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"stab/stages/spec"
)

func (v variable) isString() bool { return v.Type == spec.Word || v.Type == spec.Text }

// value is a variable's reading at the present indices: an int or, for any other type, its token.
func (c *compiler) value(name string) string {
	v := c.variables[name]
	if len(v.Repeats) == 0 {
		return v.python
	}
	return v.python + "[" + c.key(len(v.Repeats)) + "]"
}

func (c *compiler) token(name string) string {
	if c.variables[name].Type == spec.Int {
		return "str(" + c.value(name) + ")"
	}
	return c.value(name)
}

func (c *compiler) number(name string) string { return c.reference(spec.Ref{Name: name}) }

// ownIndex is that of the innermost repeat around a variable.
func (c *compiler) ownIndex(name string) string { return c.index(len(c.variables[name].Repeats) - 1) }

func (c *compiler) reference(ref spec.Ref) string {
	v, value := c.variables[ref.Name], c.value(ref.Name)
	switch ref.Aspect {
	case spec.Len:
		return "len(" + c.token(ref.Name) + ")"
	case spec.Decimals:
		return "len(" + c.token(ref.Name) + `.partition(".")[2])`
	case spec.Index:
		return "(" + c.ownIndex(ref.Name) + " + 1)"
	case spec.Count:
		if v.isString() && !v.isTag {
			return fmt.Sprintf("sum(map(%s.count, set(%s)))", value, quoted(ref.Text))
		}
		return fmt.Sprintf("int(%s == %s)", c.token(ref.Name), quoted(ref.Text))
	case spec.Prev:
		value = v.python + "[" + c.key(len(v.Repeats)-1, c.ownIndex(ref.Name)+" - 1") + "]"
	case spec.At:
		value = v.python + "[" + c.key(len(v.Repeats)-1, c.value(ref.Text)+" - 1") + "]"
	}
	if v.Type != spec.Int {
		return "Fraction(" + value + ")"
	}
	return value
}

// plainNumber matches the constants that Python reads as the text form writes them. It limits long literals.
var plainNumber = regexp.MustCompile(`\A-?\d{1,99}([ *^+-]+\d{1,99})*\z`)

func (c *compiler) expression(e spec.Expr) string {
	switch e := e.(type) {
	case spec.Num:
		if text := e.String(); e.Value.IsInt() && plainNumber.MatchString(text) {
			return strings.ReplaceAll(text, "^", "**")
		}
		return "Fraction(" + quoted(e.Value.RatString()) + ")"
	case spec.Ref:
		return c.reference(e)
	case spec.Binary:
		switch e.Op {
		case '/':
			return fmt.Sprintf("Fraction(%s, %s)", c.expression(e.Left), c.expression(e.Right))
		case '^':
			return fmt.Sprintf("power(%s, %s)", c.expression(e.Left), c.expression(e.Right))
		case '%':
			return fmt.Sprintf("%s %% abs(%s)", c.operand(e.Left), c.expression(e.Right))
		}
		return fmt.Sprintf("%s %c %s", c.operand(e.Left), e.Op, c.operand(e.Right))
	case spec.Call:
		name := string(e.Func)
		if e.Func == spec.Floor || e.Func == spec.Ceil {
			name = "math." + name
		}
		return name + "(" + joined(e.Args, ", ", c.expression) + ")"
	}
	return "None"
}

func (c *compiler) operand(e spec.Expr) string {
	text := c.expression(e)
	_, isBinary := e.(spec.Binary)
	if _, isNum := e.(spec.Num); isBinary || isNum && strings.ContainsAny(text, "+-*") {
		return "(" + text + ")"
	}
	return text
}

func joined[T any](items []T, separator string, text func(T) string) string {
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = text(item)
	}
	return strings.Join(parts, separator)
}

// hasPrevious lists the conditions under which each prev in the expressions has a value.
func (c *compiler) hasPrevious(exprs ...spec.Expr) (conditions []string) {
	for _, ref := range spec.Refs(exprs...) {
		if ref.Aspect == spec.Prev {
			conditions = append(conditions, c.ownIndex(ref.Name)+" > 0")
		}
	}
	return slices.Compact(conditions)
}

// comparison holds on a first step that has no prev.
func (c *compiler) comparison(k spec.Compare) string {
	relation := string(k.Relation)
	if k.Relation == spec.Equal {
		relation = "=="
	}
	text := fmt.Sprintf("%s %s %s", c.expression(k.Left), relation, c.expression(k.Right))
	if conditions := c.hasPrevious(k.Left, k.Right); len(conditions) > 0 {
		return fmt.Sprintf("(not (%s) or %s)", strings.Join(conditions, " and "), text)
	}
	return text
}

// mayLackValue reports whether an expression can fail, as a division or a look-up can.
func (c *compiler) mayLackValue(e spec.Expr) bool {
	switch e := e.(type) {
	case spec.Ref:
		return e.Aspect == spec.At || e.Aspect == spec.Value && c.variables[e.Name].isTag
	case spec.Binary:
		divisor, isNum := e.Right.(spec.Num)
		divides := (e.Op == '/' || e.Op == '%') && (!isNum || divisor.Value.Sign() == 0)
		return divides || e.Op == '^' || c.mayLackValue(e.Left) || c.mayLackValue(e.Right)
	case spec.Call:
		return e.Func == spec.GCD || slices.ContainsFunc(e.Args, c.mayLackValue)
	}
	return false
}
