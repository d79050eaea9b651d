package emit

import (
	"fmt"
	"slices"
	"strings"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/python"
	"stab/stages/synthesize/builtin/internal/tables"
)

// printLines writes the statements that append lines, and loops of lines, to the input.
func (e *emitter) printLines(nodes []tables.Node) {
	for _, n := range nodes {
		switch p := n.Loop; {
		case p == nil:
			e.printLine(n.Body)
		case p.Flat:
			e.file.Line("lines += %s", e.flatLoop(p))
		default:
			e.nestedLoop(p, e.printLines)
		}
		if n.Loop != nil && len(n.Loop.Sentinel) > 0 {
			e.file.Line("lines.append(%s)", python.Quote(strings.Join(n.Loop.Sentinel, " ")))
		}
	}
}

func (e *emitter) printLine(tokens []tables.Node) {
	switch i := slices.IndexFunc(tokens, func(n tables.Node) bool { return n.Options != nil }); {
	case i >= 0:
		e.eachOption(tokens[i], func(option []tables.Node) { e.printLine(slices.Concat(tokens[:i], option, tokens[i+1:])) })
	case slices.ContainsFunc(tokens, func(n tables.Node) bool { return n.Loop != nil && !n.Loop.Flat }):
		e.file.Line("tokens = []")
		e.printTokens(tokens)
		e.file.Line("lines.append(spaced(*tokens))")
	case slices.ContainsFunc(tokens, func(n tables.Node) bool { return n.Loop != nil }):
		e.file.Line("lines.append(%s)", python.Call("spaced", e.arguments(tokens)...))
	default:
		e.file.Line("lines.append(%s)", e.text([][]tables.Node{tokens}))
	}
}

// printTokens writes statements that append to "tokens", for a line too intricate for one expression.
func (e *emitter) printTokens(tokens []tables.Node) {
	for _, n := range tokens {
		switch {
		case n.Options != nil:
			e.eachOption(n, e.printTokens)
		case n.Loop != nil && !n.Loop.Flat:
			e.nestedLoop(n.Loop, e.printTokens)
			if len(n.Loop.Sentinel) > 0 {
				e.file.Line("tokens += %s", python.Strings(n.Loop.Sentinel))
			}
		default:
			e.file.Line("tokens += %s", python.List(e.arguments([]tables.Node{n})...))
		}
	}
}

func (e *emitter) eachOption(choice tables.Node, print func([]tables.Node)) {
	position := 0
	for _, option := range choice.Options {
		if code, ok := choice.Variable.Code(option.Literal); ok {
			e.file.Block(e.tagTest(choice.Variable, code, position), func() {
				print(append([]tables.Node{{Literal: option.Literal}}, option.Body...))
			})
			position++
		}
	}
}

func (e *emitter) nestedLoop(p *tables.Loop, print func([]tables.Node)) {
	refs := slices.DeleteFunc(e.Unknowns(p.Table.Variables), func(r spec.Ref) bool { return r.Aspect == spec.Count && e.IsLooseTally(r) })
	for _, v := range p.Table.Variables {
		if v.IsString {
			refs = append(refs, v.Ref())
		}
	}
	if e.usesIndex(p) {
		refs = append([]spec.Ref{p.Table.Index}, refs...)
	}
	if e.NeverRuns(p.Table) {
		return
	}
	e.file.Block(e.forEachRow(p.Table, p.Count, refs), func() {
		e.drawWithin(p)
		print(p.Body)
	})
}

// usesIndex reports whether anything inside a loop depends on the number of its pass.
func (e *emitter) usesIndex(p *tables.Loop) bool {
	var refs []spec.Ref
	for _, inner := range e.Loops {
		if inner == p || !slices.Contains(inner.Path(), p) {
			continue
		}
		refs = slices.Concat(refs, spec.Refs(inner.Count), inner.Table.Conditioned())
		for _, v := range inner.Table.Variables {
			refs = append(refs, spec.Refs(v.Length)...)
			for _, l := range slices.Concat(v.Sums, v.Quotas) {
				refs = append(refs, spec.Refs(l.Least, l.Most)...)
			}
		}
		for _, ref := range e.Unknowns(inner.Table.Variables) {
			refs = append(refs, e.Domains[ref].Refs()...)
		}
	}
	return slices.Contains(refs, p.Table.Index)
}

// arguments writes the tokens of a line as the arguments of a call.
func (e *emitter) arguments(tokens []tables.Node) []string {
	var args []string
	for _, n := range tokens {
		switch {
		case n.Loop != nil:
			args = append(args, "*"+e.flatLoop(n.Loop))
			for _, token := range n.Loop.Sentinel {
				args = append(args, python.Quote(token))
			}
		case n.Variable != nil:
			args = append(args, e.token(n.Variable))
		default:
			args = append(args, python.Quote(n.Literal))
		}
	}
	return args
}

// flatLoop writes a list with the text of each pass of a loop.
func (e *emitter) flatLoop(p *tables.Loop) string {
	lines := [][]tables.Node{p.Body}
	if !p.InLine {
		lines = nil
		for _, line := range p.Body {
			lines = append(lines, line.Body)
		}
	}
	tokens := slices.Concat(lines...)
	refs := e.columnsOf(p, tokens)
	if len(lines) == 1 && len(tokens) == 1 && len(refs) == 1 {
		switch v := tokens[0].Variable; {
		case e.token(v) != e.name(v.Ref()):
		case p.InLine || v.IsString:
			return e.all[v.Ref()]
		default:
			return python.Call("map", "str", e.all[v.Ref()])
		}
	}
	return "[" + e.text(lines) + " " + e.forEachRow(p.Table, p.Count, refs) + "]"
}

// columnsOf lists the tokens that vary over a run of a loop, and takes that run's share of a longer column.
func (e *emitter) columnsOf(p *tables.Loop, tokens []tables.Node) (refs []spec.Ref) {
	for _, n := range tokens {
		if v := n.Variable; v != nil && !e.Constants[v.Ref()] {
			refs = append(refs, v.Ref())
			if stream := e.streams[v]; stream != "" {
				e.file.Line("%s = next_values(%s, %s)", e.all[v.Ref()], stream, e.expr(p.Count))
			}
		}
	}
	return refs
}

// text writes a string of lines that hold only literals and variables.
func (e *emitter) text(lines [][]tables.Node) string {
	if len(lines) == 1 && len(lines[0]) == 1 && lines[0][0].Variable != nil && lines[0][0].Variable.IsString {
		return e.name(lines[0][0].Variable.Ref())
	}
	texts, prefix := make([]string, len(lines)), ""
	for i, line := range lines {
		parts := make([]string, len(line))
		for j, n := range line {
			if n.Variable != nil {
				parts[j], prefix = "{"+e.token(n.Variable)+"}", "f"
				continue
			}
			quoted := python.Quote(n.Literal)
			parts[j] = quoted[1 : len(quoted)-1]
			if strings.ContainsAny(n.Literal, "{}") {
				parts[j], prefix = strings.NewReplacer("{", "{{", "}", "}}").Replace(parts[j]), "f"
			}
		}
		texts[i] = strings.Join(parts, " ")
	}
	return prefix + `"` + strings.Join(texts, `\n`) + `"`
}

// token writes one value of a variable as it is printed.
func (e *emitter) token(v *tables.Variable) string {
	name := e.name(v.Ref())
	switch {
	case v.Spelled():
		return fmt.Sprintf("%s[%s]", e.spelled[v], name)
	case v.Places > 0:
		return fmt.Sprintf("as_decimal(%s, %d)", name, v.Places)
	}
	return name
}
