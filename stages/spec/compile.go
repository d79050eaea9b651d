package spec

import (
	"errors"
	"fmt"
	"maps"
	"slices"
)

// plan is a compiled Spec, with the state of the input that is being read.
type plan struct {
	steps []step
	atEnd []check
	slots map[string]*slot
	// resets clear what the rules have gathered; they are given the input's size.
	resets []func(size int)
}

func (p *plan) reset(size int) {
	for _, s := range p.slots {
		s.reset()
	}
	for _, reset := range p.resets {
		reset(size)
	}
}

// check tests the rule at that position of Spec.Rules.
type check struct {
	rule int
	test func() error
}

// site is a place where a field is read, and what is known there.
type site struct {
	*fieldStep
	loops []*loop
	// known tells whether a variable has been read on every way to the site, the site included.
	known func(name string) bool
}

type compiler struct {
	plan
	sites map[string][]site
	// order numbers the variables that are read on every way to the present node; clock is the next number.
	order   map[string]int
	clock   int
	loops   []*loop
	loopIDs int
	// paired holds the arrays that a loop already walks along.
	paired map[pairing]bool
	// choices counts the Choices around the present node.
	choices int
}

func compile(s Spec) (*plan, error) {
	c := compiler{
		plan:  plan{slots: map[string]*slot{}},
		sites: map[string][]site{}, order: map[string]int{}, paired: map[pairing]bool{},
	}
	var err error
	if c.steps, err = c.nodes(s.Format, false); err != nil {
		return nil, err
	}
	for i, rule := range s.Rules {
		if rule.Constraint == nil {
			return nil, fmt.Errorf("rule %d is empty", i+1)
		}
		if err := c.rule(i, rule.Constraint); err != nil {
			return nil, fmt.Errorf("%s: %w", rule.Constraint, err)
		}
	}
	return &c.plan, nil
}

func (c *compiler) nodes(nodes []Node, inLine bool) ([]step, error) {
	steps := make([]step, len(nodes))
	for i, n := range nodes {
		_, isLine := n.(Line)
		_, isRepeat := n.(Repeat)
		if isLine == inLine && !isRepeat {
			return nil, errors.New("values belong inside lines, and lines outside")
		}
		var err error
		if steps[i], err = c.node(n, inLine); err != nil {
			return nil, err
		}
	}
	return steps, nil
}

func (c *compiler) node(n Node, inLine bool) (step, error) {
	switch n := n.(type) {
	case Line:
		body, err := c.nodes(n.Body, true)
		return lineStep{body}, err
	case Repeat:
		return c.repeat(n, inLine)
	case Field:
		return c.field(n)
	case Literal:
		return literalStep(n.Text), nil
	case Choice:
		return c.choice(n)
	}
	return nil, errors.New("a node is missing")
}

func (c *compiler) here() site {
	order, now := c.order, c.clock
	return site{loops: c.loops, known: func(name string) bool {
		at, ok := order[name]
		return ok && at < now
	}}
}

func (c *compiler) repeat(r Repeat, inLine bool) (step, error) {
	if len(r.Body) == 0 {
		return nil, errors.New("a repeat is empty")
	}
	l := &loop{Loop: Loop{Repeat: r, ID: c.loopIDs, InLine: inLine}}
	c.loopIDs++
	if r.Count != nil {
		var err error
		if l.count, err = c.formulaAt(r.Count, c.here()); err != nil {
			return nil, fmt.Errorf("the count %s: %w", r.Count, err)
		}
		for _, ref := range Refs(r.Count) {
			c.slots[ref.Name].countsArray = c.slots[ref.Name].countsArray || inLine
		}
	}
	outer := c.loops
	c.loops = append(slices.Clip(outer), l)
	defer func() { c.loops = outer }()
	var err error
	l.body, err = c.nodes(r.Body, inLine)
	return l, err
}

func (c *compiler) field(f Field) (*fieldStep, error) {
	if !isName(f.Name) {
		return nil, fmt.Errorf("%s cannot be a variable's name", excerpt(f.Name))
	}
	if f.Type != Int && f.Type != Real && f.Type != Word && f.Type != Text {
		return nil, fmt.Errorf("%s has the unknown type %q", f.Name, f.Type)
	}
	s, exists := c.slots[f.Name]
	_, onThisPath := c.order[f.Name]
	switch {
	case !exists:
		s = &slot{Field: f, position: c.clock, loops: c.loops}
		if len(c.loops) > 0 {
			s.innermost = c.loops[len(c.loops)-1]
		}
		c.slots[f.Name] = s
	case onThisPath || c.choices == 0 || s.Type != f.Type || !slices.Equal(s.loops, c.loops):
		return nil, fmt.Errorf("two variables are named %s; call the second %s'", f.Name, f.Name)
	}
	c.order[f.Name] = c.clock
	c.clock++
	place := c.here()
	place.fieldStep = newFieldStep(s)
	c.sites[f.Name] = append(c.sites[f.Name], place)
	return place.fieldStep, nil
}

func (c *compiler) choice(n Choice) (step, error) {
	tag, err := c.field(Field{Name: n.Name, Type: Word})
	if err != nil {
		return nil, err
	}
	tag.slot.isTag = true
	compiled := &choiceStep{tag: tag, options: map[string][]step{}}
	var tags []string
	outer := c.order
	c.choices++
	defer func() { c.order, c.choices = outer, c.choices-1 }()
	for _, option := range n.Options {
		if slices.Contains(tags, option.Tag) {
			return nil, fmt.Errorf("%s has two options %q", n.Name, option.Tag)
		}
		tags = append(tags, option.Tag)
		c.order = maps.Clone(outer)
		if compiled.options[option.Tag], err = c.nodes(option.Body, true); err != nil {
			return nil, err
		}
	}
	compiled.wanted = OneOf{Name: n.Name, Tokens: tags}.String()
	return compiled, nil
}

// formula compiles an expression after checking the types of its variables.
func (c *compiler) formula(e Expr) (*formula, error) {
	if e == nil {
		return nil, errors.New("an expression is missing")
	}
	for _, ref := range Refs(e) {
		s, err := c.slot(ref.Name)
		switch {
		case err != nil:
			return nil, err
		case s.isString() && !s.isTag && (ref.Aspect == Value || ref.Aspect == Prev):
			return nil, fmt.Errorf("%s is a string, not a number", ref.Name)
		case s.innermost == nil && (ref.Aspect == Index || ref.Aspect == Prev):
			return nil, fmt.Errorf("%s is not repeated", ref.Name)
		}
	}
	return newFormula(e, c.slots)
}

// formulaAt compiles an expression whose variables must each have one value at the site.
func (c *compiler) formulaAt(e Expr, at site) (*formula, error) {
	f, err := c.formula(e)
	if err != nil {
		return nil, err
	}
	for _, ref := range Refs(e) {
		if !at.known(ref.Name) {
			return nil, fmt.Errorf("%s has not been read by then", ref.Name)
		}
		if !c.align(c.slots[ref.Name], at.loops) {
			return nil, fmt.Errorf("%s has several values there", ref.Name)
		}
	}
	return f, nil
}

func (c *compiler) slot(name string) (*slot, error) {
	if s, ok := c.slots[name]; ok {
		return s, nil
	}
	return nil, fmt.Errorf("the format has no variable %s", name)
}
