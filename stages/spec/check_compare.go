package spec

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

func (c *compiler) rule(index int, constraint Constraint) {
	switch k := constraint.(type) {
	case Compare:
		c.compare(index, k)
	case AnyOf:
		c.anyOf(index, k)
	case When:
		c.when(index, k)
	case OneOf:
		c.onEachValue(index, k.Name, k.test)
	case Alphabet:
		c.onEachValue(index, k.Name, k.tester())
	case Is:
		c.property(index, k)
	case Total:
		c.total(index, k)
	case Distinct:
		c.distinct(index, k)
	case Graph:
		c.graph(index, k)
	case Parents:
		c.parents(index, k)
	case Occurs:
		c.occurs(index, k)
	case Exists:
		c.exists(index, k)
	case Convex:
		c.overPoints(index, k.X, k.Y, k.test)
	case NoThreeCollinear:
		c.noThreeCollinear(index, k)
	case Rearranges:
		c.rearranges(index, k)
	case Membership:
		c.membership(index, k)
	case Reaches:
		c.reaches(index, k)
	case Children:
		c.children(index, k)
	case Cell:
		c.cell(index, k)
	default:
		reject("unknown kind of constraint")
	}
}

// comparison is a compiled Compare.
type comparison struct {
	relation    Relation
	left, right *formula
	// rightLeads is set when the right side is the better subject for a message.
	rightLeads bool
}

func (c *compiler) comparison(k Compare) *comparison {
	k.Relation.check()
	left, right := c.formula(k.Left), c.formula(k.Right)
	return &comparison{relation: k.Relation, left: left, right: right, rightLeads: c.latest(k.Right) > c.latest(k.Left)}
}

// latest ranks an expression by how late its variables are read.
func (c *compiler) latest(e Expr) int {
	latest := -1
	for _, ref := range Refs(e) {
		if ref.Aspect != Prev {
			latest = max(latest, c.slots[ref.Name].position)
		}
	}
	return latest
}

func (r Relation) check() {
	if r != Less && r != AtMost && r != Equal && r != NotEqual {
		reject("unknown relation %q", r)
	}
}

func (c *comparison) lacksPrev() bool { return c.left.lacksPrev() || c.right.lacksPrev() }

func (c *comparison) holds() (bool, error) {
	if c.lacksPrev() {
		return true, nil
	}
	order, err := c.left.compareTo(c.right)
	return c.relation.accepts(order), err
}

func (c *comparison) test() error {
	if holds, err := c.holds(); holds || err != nil {
		return err
	}
	if c.rightLeads {
		return c.relation.broken(c.right.describe(), c.left.describe(), true)
	}
	return c.relation.broken(c.left.describe(), c.right.describe(), false)
}

// broken says how a subject fails against its bound; fromRight is set if it stood on the right.
func (r Relation) broken(subject, bound string, fromRight bool) error {
	var verb string
	switch {
	case r == Equal:
		verb = "differs from"
	case r == NotEqual:
		verb = "must differ from"
	case r == AtMost && fromRight:
		verb = "is below"
	case r == AtMost:
		verb = "exceeds"
	case fromRight:
		verb = "is not above"
	default:
		verb = "is not below"
	}
	return fmt.Errorf("%s %s %s", subject, verb, bound)
}

func (c *compiler) compare(index int, k Compare) {
	compiled := c.comparison(k)
	ch := check{index, compiled.test}
	if name, low, high, ok := compiled.constantRange(); ok {
		for _, at := range c.sites[name] {
			at.low, at.high, at.bounds = max(at.low, low), min(at.high, high), append(at.bounds, ch)
		}
		return
	}
	if name, ok := compiled.allowsEmpty(); ok && c.slots[name].isString() {
		for _, at := range c.sites[name] {
			at.mayBeEmpty = true
		}
	}
	c.attachRefs(Refs(k.Left, k.Right), ch)
}

// constantRange recognises a variable against a constant, and gives integers that are sure to pass.
func (c *comparison) constantRange() (name string, low, high int64, ok bool) {
	if c.relation != Less && c.relation != AtMost {
		return "", 0, 0, false
	}
	variable, bound := c.left, c.right
	if c.rightLeads {
		variable, bound = bound, variable
	}
	ref, isRef := variable.expr.(Ref)
	if _, isNum := bound.expr.(Num); !isRef || !isNum || ref.Aspect != Value {
		return "", 0, 0, false
	}
	n, small := bound.quick()
	if !small || n == math.MinInt64 || n == math.MaxInt64 {
		return "", 0, 0, false
	}
	var margin int64
	if c.relation == Less {
		margin = 1
	}
	if c.rightLeads {
		return ref.Name, n + margin, math.MaxInt64, true
	}
	return ref.Name, math.MinInt64, n - margin, true
}

// allowsEmpty recognises 0 <= len(s) and len(s) = n, which themselves decide on an empty string.
func (c *comparison) allowsEmpty() (string, bool) {
	for _, f := range []*formula{c.right, c.left} {
		ref, ok := f.expr.(Ref)
		if ok && ref.Aspect == Len && (c.relation == Equal || c.relation == AtMost && f == c.right) {
			return ref.Name, true
		}
	}
	return "", false
}

func (c *compiler) when(index int, k When) {
	compiled := c.comparison(k.Then)
	tag := c.slot(k.Choice)
	c.attachRefs(Refs(Ref{Name: k.Choice}, k.Then.Left, k.Then.Right), check{index, func() error {
		if !slices.Contains(k.Tags, string(tag.now.token)) {
			return nil
		}
		return compiled.test()
	}})
}

func (c *compiler) anyOf(index int, k AnyOf) {
	alternatives := make([][]*comparison, len(k.Alternatives))
	for i, all := range k.Alternatives {
		for _, compare := range all {
			alternatives[i] = append(alternatives[i], c.comparison(compare))
		}
	}
	refs := Refs(Sides(k.Alternatives...)...)
	names, _ := splitLookups(refs)
	c.attachRefs(refs, check{index, func() error {
		var undecided error
		fails := func(c *comparison) bool {
			holds, err := c.holds()
			if err != nil {
				undecided = err
			}
			return !holds || err != nil
		}
		for _, all := range alternatives {
			if !slices.ContainsFunc(all, fails) {
				return nil
			}
		}
		if undecided != nil {
			return undecided
		}
		return fmt.Errorf("%s breaks %s", c.values(names), k)
	}})
}

// values lists the variables with their latest tokens, for a message.
func (p *plan) values(names []string) string {
	var parts []string
	for i, name := range names {
		if slices.Index(names, name) == i {
			parts = append(parts, p.slots[name].value())
		}
	}
	return strings.Join(parts, ", ")
}
