package compile

import (
	"fmt"
	"slices"
	"strings"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/python"
)

// printLines writes the statements that append lines, and loops of lines, to the input.
func (c *compiler) printLines(nodes []node) {
	for _, n := range nodes {
		switch p := n.loop; {
		case p == nil:
			c.printLine(n.body)
		case p.flat:
			c.file.Line("lines += %s", c.flatLoop(p))
		default:
			c.nestedLoop(p, c.printLines)
		}
		if n.loop != nil && len(n.loop.sentinel) > 0 {
			c.file.Line("lines.append(%s)", python.Quote(strings.Join(n.loop.sentinel, " ")))
		}
	}
}

func (c *compiler) printLine(tokens []node) {
	switch i := slices.IndexFunc(tokens, func(n node) bool { return n.options != nil }); {
	case i >= 0:
		c.eachOption(tokens[i], func(option []node) { c.printLine(slices.Concat(tokens[:i], option, tokens[i+1:])) })
	case slices.ContainsFunc(tokens, func(n node) bool { return n.loop != nil && !n.loop.flat }):
		c.file.Line("tokens = []")
		c.printTokens(tokens)
		c.file.Line("lines.append(spaced(*tokens))")
	case slices.ContainsFunc(tokens, func(n node) bool { return n.loop != nil }):
		c.file.Line("lines.append(%s)", python.Call("spaced", c.arguments(tokens)...))
	default:
		c.file.Line("lines.append(%s)", c.text([][]node{tokens}))
	}
}

// printTokens writes statements that append to "tokens", for a line too intricate for one expression.
func (c *compiler) printTokens(tokens []node) {
	for _, n := range tokens {
		switch {
		case n.options != nil:
			c.eachOption(n, c.printTokens)
		case n.loop != nil && !n.loop.flat:
			c.nestedLoop(n.loop, c.printTokens)
			if len(n.loop.sentinel) > 0 {
				c.file.Line("tokens += %s", python.Strings(n.loop.sentinel))
			}
		default:
			c.file.Line("tokens += %s", python.List(c.arguments([]node{n})...))
		}
	}
}

func (c *compiler) eachOption(choice node, print func([]node)) {
	position := 0
	for _, option := range choice.options {
		if code, ok := choice.variable.code(option.literal); ok {
			c.file.Block(c.tagTest(choice.variable, code, position), func() {
				print(append([]node{{literal: option.literal}}, option.body...))
			})
			position++
		}
	}
}

func (c *compiler) nestedLoop(p *loop, print func([]node)) {
	refs := slices.DeleteFunc(c.unknowns(p.table.variables), func(r spec.Ref) bool { return r.Aspect == spec.Count && c.isLooseTally(r) })
	for _, v := range p.table.variables {
		if v.isString {
			refs = append(refs, v.ref())
		}
	}
	if c.usesIndex(p) {
		refs = append([]spec.Ref{p.table.index}, refs...)
	}
	if c.neverRuns(p.table) {
		return
	}
	c.file.Block(c.forEachRow(p.table, p.count, refs), func() {
		c.drawWithin(p)
		print(p.body)
	})
}

// usesIndex reports whether anything inside a loop depends on the number of its pass.
func (c *compiler) usesIndex(p *loop) bool {
	var refs []spec.Ref
	for _, inner := range c.loops {
		if inner == p || !slices.Contains(inner.path(), p) {
			continue
		}
		refs = slices.Concat(refs, spec.Refs(inner.count), inner.table.conditioned())
		for _, v := range inner.table.variables {
			refs = append(refs, spec.Refs(v.length)...)
			for _, l := range slices.Concat(v.sums, v.quotas) {
				refs = append(refs, spec.Refs(l.least, l.most)...)
			}
		}
		for _, ref := range c.unknowns(inner.table.variables) {
			refs = append(refs, c.domains[ref].Refs()...)
		}
	}
	return slices.Contains(refs, p.table.index)
}

// arguments writes the tokens of a line as the arguments of a call.
func (c *compiler) arguments(tokens []node) []string {
	var args []string
	for _, n := range tokens {
		switch {
		case n.loop != nil:
			args = append(args, "*"+c.flatLoop(n.loop))
			for _, token := range n.loop.sentinel {
				args = append(args, python.Quote(token))
			}
		case n.variable != nil:
			args = append(args, c.token(n.variable))
		default:
			args = append(args, python.Quote(n.literal))
		}
	}
	return args
}

// flatLoop writes a list with the text of each pass of a loop.
func (c *compiler) flatLoop(p *loop) string {
	lines := [][]node{p.body}
	if !p.inLine {
		lines = nil
		for _, line := range p.body {
			lines = append(lines, line.body)
		}
	}
	tokens := slices.Concat(lines...)
	var refs []spec.Ref
	for _, n := range tokens {
		if v := n.variable; v != nil && !c.constants[v.ref()] {
			refs = append(refs, v.ref())
			if stream := c.streams[v]; stream != "" {
				c.file.Line("%s = next_values(%s, %s)", c.all[v.ref()], stream, c.expr(p.count))
			}
		}
	}
	if len(lines) == 1 && len(tokens) == 1 && len(refs) == 1 {
		switch v := tokens[0].variable; {
		case c.token(v) != c.name(v.ref()):
		case p.inLine || v.isString:
			return c.all[v.ref()]
		default:
			return python.Call("map", "str", c.all[v.ref()])
		}
	}
	return "[" + c.text(lines) + " " + c.forEachRow(p.table, p.count, refs) + "]"
}

// text writes a string of lines that hold only literals and variables.
func (c *compiler) text(lines [][]node) string {
	if len(lines) == 1 && len(lines[0]) == 1 && lines[0][0].variable != nil && lines[0][0].variable.isString {
		return c.name(lines[0][0].variable.ref())
	}
	texts, prefix := make([]string, len(lines)), ""
	for i, line := range lines {
		parts := make([]string, len(line))
		for j, n := range line {
			if n.variable != nil {
				parts[j], prefix = "{"+c.token(n.variable)+"}", "f"
				continue
			}
			quoted := python.Quote(n.literal)
			parts[j] = quoted[1 : len(quoted)-1]
			if strings.ContainsAny(n.literal, "{}") {
				parts[j], prefix = strings.NewReplacer("{", "{{", "}", "}}").Replace(parts[j]), "f"
			}
		}
		texts[i] = strings.Join(parts, " ")
	}
	return prefix + `"` + strings.Join(texts, `\n`) + `"`
}

// token writes one value of a variable as it is printed.
func (c *compiler) token(v *variable) string {
	name := c.name(v.ref())
	switch {
	case v.spelled():
		return fmt.Sprintf("%s[%s]", c.spelled[v], name)
	case v.places > 0:
		return fmt.Sprintf("as_decimal(%s, %d)", name, v.places)
	}
	return name
}
