package validator

import (
	"fmt"
	"slices"
	"strings"

	"stab/stages/spec"
)

// In the tests of properties, @ is the value.
var numberProperties = map[spec.Property]string{
	spec.Prime: "is_prime(@)", spec.OneOrPrime: "@ == 1 or is_prime(@)", spec.Composite: "@ > 1 and not is_prime(@)",
	spec.PowerOfTwo: "@ > 0 and @ & (@ - 1) == 0",
}

var tokenProperties = map[spec.Property]string{
	spec.NoLeadingZero: `len(@) < 2 or @[0] != "0"`, spec.Balanced: "is_balanced(@)", spec.Palindrome: "@ == @[::-1]",
	spec.DistinctLetters: "len(set(@)) == len(@)", spec.NoEqualNeighbours: "all(map(str.__ne__, @, @[1:]))",
}

var matrixProperties = map[spec.Property]string{spec.Symmetric: "is_symmetric(values)", spec.ZeroDiagonal: "has_zero_diagonal(values)"}

// text refers to a variable's token, which every type has.
func text(name string) spec.Expr { return spec.Ref{Name: name, Aspect: spec.Len} }

func (c *compiler) rule(rule spec.Constraint) {
	if c.looksBackOverForms(rule) {
		c.comment("NOT CHECKED: this validator cannot follow prev from one form of a choice to another.")
		return
	}
	switch k := rule.(type) {
	case spec.Compare:
		c.each(k, c.comparison(k), k.Left, k.Right)
	case spec.AnyOf:
		all := func(tests []spec.Compare) string { return joined(tests, " and ", c.comparison) }
		c.each(k, joined(k.Alternatives, " or ", all), spec.Sides(k.Alternatives...)...)
	case spec.When:
		test := fmt.Sprintf("%s not in [%s] or %s", c.token(k.Choice), quoted(k.Tags...), c.comparison(k.Then))
		c.each(k, test, text(k.Choice), k.Then.Left, k.Then.Right)
	case spec.OneOf:
		c.each(k, fmt.Sprintf("%s in [%s]", c.token(k.Name), quoted(k.Tokens...)), text(k.Name))
	case spec.Alphabet:
		c.each(k, fmt.Sprintf("set(%s) <= set(%s)", c.token(k.Name), quoted(k.Chars)), text(k.Name))
	case spec.Is:
		c.property(k)
	case spec.Total:
		c.total(k)
	case spec.Exists:
		sides := spec.Sides(k.Test)
		r := c.readingsOf(spec.Refs(sides...))
		r.conditions = append(r.conditions, c.hasPrevious(sides...)...)
		c.gather(k, c.scopeOf(k.Per, r.last), []source{{r, joined(k.Test, " and ", c.comparison)}}, "any(values)", sides...)
	case spec.Distinct:
		c.distinct(k)
	case spec.Occurs:
		c.occurs(k)
	default:
		c.structure(rule)
	}
}

func (c *compiler) looksBackOverForms(rule spec.Constraint) bool {
	return slices.ContainsFunc(spec.Names(rule), func(name string) bool {
		return c.variables[name].Choice != "" && strings.Contains(rule.String(), spec.Ref{Name: name, Aspect: spec.Prev}.String())
	})
}

func (c *compiler) property(k spec.Is) {
	v := c.variables[k.Name]
	if test, found := numberProperties[k.Property]; found {
		c.each(k, strings.ReplaceAll(test, "@", c.value(k.Name)), text(k.Name))
	} else if test, found := tokenProperties[k.Property]; found {
		c.each(k, strings.ReplaceAll(test, "@", c.token(k.Name)), text(k.Name))
	} else if test, found := matrixProperties[k.Property]; found {
		rows, cells := v.Repeats, c.token(k.Name)
		if len(rows) > 1 && rows[len(rows)-1].InLine {
			rows, cells = rows[:len(rows)-1], "["+cells+"]"
		}
		c.gather(k, eachRun(rows), []source{{c.readingsOf(refsTo(k.Name)), "(" + c.index(len(rows)-1) + ", " + cells + ")"}}, test)
	} else {
		c.comment(unknownKind)
	}
}

const unknownKind = "NOT CHECKED: this validator knows no such kind of rule."

func (c *compiler) total(k spec.Total) {
	r := c.readingsOf(spec.Refs(k.Of))
	r.conditions = append(r.conditions, c.hasPrevious(k.Of)...)
	left, relation, right := "sum(values)", string(k.Relation), c.expression(k.Bound)
	if k.Relation == spec.Equal {
		relation = "=="
	}
	if k.AtLeast {
		left, right = right, left
	}
	c.gather(k, c.scopeOf(k.Per, r.last), []source{{r, c.expression(k.Of)}}, left+" "+relation+" "+right, k.Of, k.Bound)
}

// pool gathers the values of each variable.
func (c *compiler) pool(names []string, per spec.Scope, value func(string) string) (scope, []source) {
	var sites []variable
	var sources []source
	for _, name := range names {
		sites, sources = append(sites, c.variables[name]), append(sources, source{c.readingsOf(refsTo(name)), value(name)})
	}
	return c.scopeOf(per, sites...), sources
}

func (c *compiler) distinct(k spec.Distinct) {
	const test = "len(set(values)) == len(values)"
	value := func(name string) string {
		if c.variables[name].isString() {
			return c.value(name)
		}
		return c.number(name)
	}
	if k.Tuples {
		r := c.readingsOf(refsTo(k.Names...))
		c.gather(k, c.scopeOf(k.Per, r.last), []source{{r, "(" + joined(k.Names, ", ", value) + ")"}}, test)
		return
	}
	over, sources := c.pool(k.Names, k.Per, value)
	c.gather(k, over, sources, test)
}

func (c *compiler) occurs(k spec.Occurs) {
	test := "occurs(values"
	if k.Least != nil {
		test += ", least=" + c.expression(k.Least)
	}
	if k.Most != nil {
		test += ", most=" + c.expression(k.Most)
	}
	if k.From != nil {
		test += fmt.Sprintf(", span=(%s, %s)", c.expression(k.From), c.expression(k.To))
	}
	over, sources := c.pool(k.Names, k.Per, c.token)
	c.gather(k, over, sources, test+")", k.Least, k.Most, k.From, k.To)
}
