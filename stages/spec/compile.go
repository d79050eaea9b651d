package spec

import (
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
	// hasty lets graphs take their edges in batches, which is faster but finds a fault late. hasGraph says that there is one.
	hasty, hasGraph bool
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
	spec  Spec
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
	// subject is the rule or count at hand. It is printed only in an error.
	subject []any
}

// rejection unwinds the compiler from the first fault in a Spec. It never leaves compile.
type rejection struct{ error }

func reject(format string, args ...any) { panic(rejection{fmt.Errorf(format, args...)}) }

func compile(s Spec) (_ *plan, err error) {
	c := compiler{
		plan: plan{slots: map[string]*slot{}}, spec: s,
		sites: map[string][]site{}, order: map[string]int{}, paired: map[pairing]bool{},
	}
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case rejection:
			if err = fault.error; c.subject != nil {
				err = fmt.Errorf("%s: %w", fmt.Sprint(c.subject...), err)
			}
		default:
			panic(fault)
		}
	}()
	c.steps = c.nodes(s.Format, false)
	for i, rule := range s.Rules {
		if rule.Constraint == nil {
			return nil, fmt.Errorf("rule %d is empty", i+1)
		}
		c.subject = []any{rule.Constraint}
		c.rule(i, rule.Constraint)
	}
	return &c.plan, nil
}

func (c *compiler) nodes(nodes []Node, inLine bool) []step {
	steps := make([]step, len(nodes))
	for i, n := range nodes {
		_, isLine := n.(Line)
		_, isRepeat := n.(Repeat)
		if isLine == inLine && !isRepeat {
			reject("values belong inside lines, and lines outside")
		}
		steps[i] = c.node(n, inLine)
	}
	return steps
}

func (c *compiler) node(n Node, inLine bool) step {
	switch n := n.(type) {
	case Line:
		return lineStep{c.nodes(n.Body, true)}
	case Repeat:
		return c.repeat(n, inLine)
	case Field:
		return c.field(n)
	case Literal:
		return literalStep(n.Text)
	case Choice:
		return c.choice(n)
	}
	reject("a node is missing")
	return nil
}

func (c *compiler) here() site {
	order, now := c.order, c.clock
	return site{loops: c.loops, known: func(name string) bool {
		at, ok := order[name]
		return ok && at < now
	}}
}

func (c *compiler) repeat(r Repeat, inLine bool) step {
	if len(r.Body) == 0 {
		reject("a repeat is empty")
	}
	l := &loop{Loop: Loop{Repeat: r, ID: c.loopIDs, InLine: inLine}}
	c.loopIDs++
	if r.Count != nil {
		c.subject = []any{"the count ", r.Count}
		l.count = c.formulaAt(r.Count, c.here())
		c.subject = nil
		for _, ref := range Refs(r.Count) {
			c.slots[ref.Name].countsArray = c.slots[ref.Name].countsArray || inLine
		}
	}
	outer := c.loops
	c.loops = append(slices.Clip(outer), l)
	defer func() { c.loops = outer }()
	l.body = c.nodes(r.Body, inLine)
	return l
}

func (c *compiler) field(f Field) *fieldStep {
	if !isName(f.Name) {
		reject("%s cannot be a variable's name", excerpt(f.Name))
	}
	if f.Type != Int && f.Type != Real && f.Type != Word && f.Type != Text {
		reject("%s has the unknown type %q", f.Name, f.Type)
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
		reject("two variables are named %s; call the second %s'", f.Name, f.Name)
	}
	c.order[f.Name] = c.clock
	c.clock++
	place := c.here()
	place.fieldStep = newFieldStep(s)
	c.sites[f.Name] = append(c.sites[f.Name], place)
	return place.fieldStep
}

func (c *compiler) choice(n Choice) step {
	tag := c.field(Field{Name: n.Name, Type: Word})
	tag.slot.isTag = true
	compiled := &choiceStep{tag: tag, options: map[string][]step{}}
	var tags []string
	outer := c.order
	c.choices++
	defer func() { c.order, c.choices = outer, c.choices-1 }()
	for _, option := range n.Options {
		if slices.Contains(tags, option.Tag) {
			reject("%s has two options %q", n.Name, option.Tag)
		}
		tags = append(tags, option.Tag)
		c.order = maps.Clone(outer)
		compiled.options[option.Tag] = c.nodes(option.Body, true)
	}
	compiled.wanted = OneOf{Name: n.Name, Tokens: tags}.String()
	return compiled
}

// formula compiles an expression after checking the types of its variables.
func (c *compiler) formula(e Expr) *formula {
	if e == nil {
		reject("an expression is missing")
	}
	for _, ref := range Refs(e) {
		switch s := c.slot(ref.Name); {
		case s.isString() && !s.isTag && (ref.Aspect == Value || ref.Aspect == Prev || ref.Aspect == At):
			reject("%s is a string, not a number", ref.Name)
		case s.innermost == nil && (ref.Aspect == Index || ref.Aspect == Prev || ref.Aspect == At):
			reject("%s is not repeated", ref.Name)
		case ref.Aspect == At:
			c.keepElements(s)
			if s.positions == nil {
				s.positions = map[string]*slot{}
			}
			if s.positions[ref.Text] = c.slot(ref.Text); s.positions[ref.Text].Type != Int {
				reject("%s is not an integer", ref.Text)
			}
		}
	}
	return newFormula(e, c.slots)
}

// formulaAt compiles an expression whose variables must each have one value at the site.
func (c *compiler) formulaAt(e Expr, at site) *formula {
	f := c.formula(e)
	for _, ref := range Refs(e) {
		if !at.known(ref.Name) {
			reject("%s has not been read by then", ref.Name)
		}
		if s := c.slots[ref.Name]; ref.Aspect == At && !at.follows(s) || ref.Aspect != At && !c.align(s, at.loops) {
			reject("%s has several values there", ref.Name)
		}
	}
	return f
}

func (c *compiler) slot(name string) *slot {
	s, ok := c.slots[name]
	if !ok {
		reject("the format has no variable %s", name)
	}
	return s
}
