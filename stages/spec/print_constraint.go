package spec

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

func (c Compare) String() string {
	return exprText(c.Left) + " " + string(c.Relation) + " " + exprText(c.Right)
}

// Kind implements Constraint.
func (c Compare) Kind() string {
	refs := Refs(c.Left, c.Right)
	has := func(a Aspect) bool { return slices.ContainsFunc(refs, func(r Ref) bool { return r.Aspect == a }) }
	uses := func(op byte) bool {
		return slices.ContainsFunc([]Expr{c.Left, c.Right}, func(e Expr) bool {
			b, ok := e.(Binary)
			return ok && b.Op == op && len(Refs(b.Left)) > 0 && (op == '%' || len(Refs(b.Right)) > 0)
		})
	}
	switch {
	case has(Prev):
		return "order"
	case has(Count):
		return "count"
	case uses('%'):
		return "divisibility"
	case uses('*'):
		return "product"
	case has(Len):
		return "length"
	case len(refs) > 1:
		return "chain"
	}
	return "range"
}

func (c AnyOf) String() string {
	alternatives := make([]string, len(c.Alternatives))
	for i, all := range c.Alternatives {
		parts := make([]string, len(all))
		for j, compare := range all {
			parts[j] = compare.String()
		}
		alternatives[i] = strings.Join(parts, " and ")
	}
	return strings.Join(alternatives, " or ")
}

// Kind implements Constraint.
func (AnyOf) Kind() string { return "alternatives" }

func (c When) String() string {
	return "when " + OneOf{Name: c.Choice, Tokens: c.Tags}.String() + ": " + c.Then.String()
}

// Kind implements Constraint.
func (c When) Kind() string { return c.Then.Kind() }

func (c OneOf) String() string {
	quoted := make([]string, len(c.Tokens))
	for i, token := range c.Tokens {
		quoted[i] = strconv.Quote(token)
	}
	return c.Name + " in {" + strings.Join(quoted, ", ") + "}"
}

// Kind implements Constraint.
func (OneOf) Kind() string { return "set" }

func (c Alphabet) String() string { return fmt.Sprintf("alphabet(%s, %q)", c.Name, c.Chars) }

// Kind implements Constraint.
func (Alphabet) Kind() string { return "alphabet" }

func (s Scope) suffix() string {
	if s == "" {
		return ""
	}
	return " per " + string(s)
}

func (c Total) String() string {
	left, right := "sum("+exprText(c.Of)+")", exprText(c.Bound)
	if c.AtLeast {
		left, right = right, left
	}
	return left + " " + string(c.Relation) + " " + right + c.Per.suffix()
}

// Kind implements Constraint.
func (Total) Kind() string { return "sum" }

func (c Distinct) String() string {
	names := strings.Join(c.Names, ", ")
	if c.Tuples {
		names = "(" + names + ")"
	}
	return "distinct(" + names + ")" + c.Per.suffix()
}

// Kind implements Constraint.
func (Distinct) Kind() string { return "distinct" }

func (c Is) String() string { return string(c.Property) + "(" + c.Name + ")" }

// Kind implements Constraint.
func (c Is) Kind() string { return string(c.Property) }

// graphFlag is a Graph's boolean under its name in the text form.
type graphFlag struct {
	name string
	set  *bool
}

func (c *Graph) flags() []graphFlag {
	return []graphFlag{
		{"directed", &c.Directed}, {"connected", &c.Connected}, {"acyclic", &c.Acyclic},
		{"no_loops", &c.NoLoops}, {"no_multi_edges", &c.NoMultiEdges}, {"bipartite", &c.Bipartite},
	}
}

func (c Graph) String() string {
	text := fmt.Sprintf("%s(%s, %s, %s, first %d", c.Kind(), c.From, c.To, exprText(c.Vertices), c.First)
	for _, flag := range c.flags() {
		if *flag.set && !c.IsTree() {
			text += ", " + flag.name
		}
	}
	return text + ")"
}

// Kind implements Constraint.
func (c Graph) Kind() string {
	if c.IsTree() {
		return "tree"
	}
	return "graph"
}

func (c Parents) String() string {
	text := fmt.Sprintf("parents(%s, %s, first %d", c.Name, exprText(c.Vertices), c.First)
	if c.Root != nil {
		text += fmt.Sprintf(", root %d", *c.Root)
	}
	return text + ")"
}

// Kind implements Constraint.
func (Parents) Kind() string { return "parents" }
