package emit

import (
	"slices"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/python"
	"stab/stages/synthesize/builtin/internal/tables"
)

// printArguments is printLines for a function: it appends each argument as a line of JSON.
func (e *emitter) printArguments(s spec.Spec) {
	for _, a := range s.Arguments {
		var value string
		switch at := s.NodeOf(a.Field); a.Form {
		case spec.Single:
			value = e.cell(a, e.Variables[a.Field])
		case spec.Tree:
			children := e.Root.Body[at+1].Loop
			value = python.Call("level_order", e.listOf(a, e.Root.Body[at]), e.rowsOf(spec.Argument{Form: spec.Rows}, children))
		default:
			value = e.listOf(a, e.Root.Body[at])
		}
		e.file.Line("lines.append(as_json(%s))", value)
	}
}

// listOf writes the values of a line, or the rows of a loop.
func (e *emitter) listOf(a spec.Argument, n tables.Node) string {
	if n.Loop != nil {
		return e.rowsOf(a, n.Loop)
	}
	if array := n.Body[len(n.Body)-1].Loop; array != nil {
		return e.rowsOf(a, array)
	}
	cells := make([]string, len(n.Body))
	for i, token := range n.Body {
		cells[i] = e.cell(a, token.Variable)
	}
	return python.List(cells...)
}

// rowsOf writes a list with an item for each pass of a loop.
func (e *emitter) rowsOf(a spec.Argument, p *tables.Loop) string {
	if e.NeverRuns(p.Table) {
		return "[]"
	}
	if !p.Flat {
		rows := e.names.New(a.Name + "_rows")
		e.file.Line("%s = []", rows)
		e.nestedLoop(p, func(body []tables.Node) { e.file.Line("%s.append(%s)", rows, e.listOf(a, body[0])) })
		return rows
	}
	tokens := p.Body
	if !p.InLine {
		tokens = p.Body[0].Body
	}
	refs, item := e.columnsOf(p, tokens), e.cell(a, tokens[0].Variable)
	if a.Form == spec.Rows && !p.InLine {
		item = e.listOf(a, p.Body[0])
	}
	if len(refs) == 1 && item == e.name(refs[0]) {
		return e.all[refs[0]]
	}
	return "[" + item + " " + e.forEachRow(p.Table, p.Count, refs) + "]"
}

// cell writes one value of a variable with the type that it has in JSON.
func (e *emitter) cell(a spec.Argument, v *tables.Variable) string {
	value := e.token(v)
	switch {
	case v.Type == spec.Real:
		value = python.Call("float", value)
	case v.Type == spec.Int && v.Spelled():
		value = python.Call("int", value)
	case slices.Contains([]spec.Type{spec.Word, spec.Text}, v.Type) && !v.IsString && !v.Spelled():
		value = python.Call("str", value)
	}
	switch a.Cells {
	case spec.Letters:
		return python.Call("list", value)
	case spec.Booleans:
		return python.Call("bool", value)
	}
	return value
}
