package validator

import (
	"fmt"
	"strings"

	"stab/stages/spec"
)

func choiceNames(nodes []spec.Node) map[string]bool {
	names := map[string]bool{}
	var visit func([]spec.Node)
	visit = func(nodes []spec.Node) {
		for _, node := range nodes {
			switch n := node.(type) {
			case spec.Line:
				visit(n.Body)
			case spec.Repeat:
				visit(n.Body)
			case spec.Choice:
				names[n.Name] = true
				for _, option := range n.Options {
					visit(option.Body)
				}
			}
		}
	}
	visit(nodes)
	return names
}

// emptyAllowed finds the strings with a rule such as 0 <= len(s) or len(s) = n, which itself decides on an empty one.
func emptyAllowed(rules []spec.Rule) map[string]bool {
	names := map[string]bool{}
	for _, rule := range rules {
		k, _ := rule.Constraint.(spec.Compare)
		left, _ := k.Left.(spec.Ref)
		right, _ := k.Right.(spec.Ref)
		if right.Aspect == spec.Len && (k.Relation == spec.Equal || k.Relation == spec.AtMost) {
			names[right.Name] = true
		} else if left.Aspect == spec.Len && k.Relation == spec.Equal {
			names[left.Name] = true
		}
	}
	return names
}

func (c *compiler) declare() {
	for _, own := range spec.Variables(c.spec.Format) {
		if v := c.variables[own.Name]; len(v.Repeats) > 0 {
			c.line("%s: dict[Any, Any] = {}", v.python)
		} else if v.Choice != "" {
			c.line("%s: Any = None", v.python)
		}
	}
	for _, name := range c.scopeNames {
		c.line("%s: list[Any] = []", name)
	}
}

func (c *compiler) nodes(nodes []spec.Node, depth int, inLine bool) {
	for _, node := range nodes {
		switch n := node.(type) {
		case spec.Line:
			if len(n.Body) == 0 {
				c.line("read.blank_line()")
			} else {
				c.block("with read.line()", func() { c.nodes(n.Body, depth, true) })
			}
		case spec.Repeat:
			c.repeat(n, depth, inLine)
		case spec.Literal:
			c.line("read.one_of(%s)", quoted(n.Text))
		case spec.Field:
			c.line("%s = %s", c.value(n.Name), c.reading(n))
		case spec.Choice:
			c.choice(n, depth)
		}
	}
}

func (c *compiler) reading(f spec.Field) string {
	var options []string
	switch f.Type {
	case spec.Int:
		return "read.integer()"
	case spec.Real:
		return "read.real()"
	case spec.Text:
		options = append(options, "to_the_end=True")
	}
	if c.variables[f.Name].mayBeEmpty {
		options = append(options, "may_be_empty=True")
	}
	return "read.word(" + strings.Join(options, ", ") + ")"
}

func (c *compiler) repeat(r spec.Repeat, depth int, inLine bool) {
	id := c.loops
	c.loops++
	passes := "until(" + quoted(r.Sentinel...) + ")"
	if r.Count != nil {
		passes = "times(" + c.expression(r.Count) + ")"
	} else if inLine {
		passes = "until(" + strings.TrimPrefix(quoted(r.Sentinel...)+", in_line=True)", ", ")
	}
	if runs := c.scopes[scope{loop: id, depth: depth}]; runs != "" {
		c.line("%s.append(%s)", runs, c.tuple(depth))
	}
	c.block(fmt.Sprintf("for %s in read.%s", c.index(depth), passes), func() {
		if each := c.scopes[scope{loop: id, depth: depth + 1}]; each != "" {
			c.line("%s.append(%s)", each, c.tuple(depth+1))
		}
		c.nodes(r.Body, depth+1, inLine)
	})
}

func (c *compiler) choice(n spec.Choice, depth int) {
	var tags []string
	for _, option := range n.Options {
		tags = append(tags, option.Tag)
	}
	c.line("%s = read.one_of(%s)", c.value(n.Name), quoted(tags...))
	for _, option := range n.Options {
		if len(option.Body) > 0 {
			c.block(fmt.Sprintf("if %s == %s", c.value(n.Name), quoted(option.Tag)), func() { c.nodes(option.Body, depth, true) })
		}
	}
}
