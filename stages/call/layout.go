package call

import (
	"regexp"
	"slices"
	"strconv"

	"stab/stages/spec"
)

// mostColumns is the longest row whose values are told apart, as those of an edge or a query are.
const mostColumns = 6

var (
	gridWord  = regexp.MustCompile(`(?i)\b(matri(x|ces)|grid|board|rectangular|image)\b`)
	spaceWord = regexp.MustCompile(`\bspaces?\b|' '|ASCII`)
)

// layOut makes the format: a line with the sizes and the numbers, and then the lines of each other argument.
func (r *reader) layOut() {
	r.taken["until"] = true // The text form keeps that word.
	for _, a := range r.arguments {
		r.taken[a.name] = true
	}
	r.adoptSymbol()
	for _, a := range r.arguments {
		for _, size := range []spec.Ref{sizeOf(a, 0), sizeOf(a, 1), sizeOf(a, 2)} {
			for _, ref := range spec.Refs(r.reduced(size)) {
				r.taken[ref.Name] = true
			}
		}
	}
	for _, a := range r.arguments {
		r.nameFields(a)
	}
	var header spec.Line
	for _, a := range r.arguments {
		for level := range a.levels() {
			for _, ref := range spec.Refs(r.size(a, level)) {
				field := spec.Field{Name: ref.Name, Type: spec.Int}
				if ref.Aspect == spec.Value && r.argument(ref.Name) == nil && (level != 1 || !a.isRagged) && !slices.Contains(header.Body, spec.Node(field)) {
					header.Body = append(header.Body, field)
				}
			}
		}
	}
	for _, a := range r.arguments {
		if a.levels() == 0 {
			header.Body = append(header.Body, spec.Field{Name: a.fields[0], Type: a.cell})
		}
	}
	if len(header.Body) > 0 {
		r.spec.Format = []spec.Node{header}
	}
	for _, a := range r.arguments {
		r.addLines(a)
	}
}

// adoptSymbol takes an n that is bounded but never defined for the length of the only list that has no bound of its own.
func (r *reader) adoptSymbol() {
	open := r.only(func(a *argument) bool {
		return a.levels() > 0 && r.sizes[sizeKey(a, 0)] == nil && !r.isBounded(a.name+".length")
	})
	defined := slices.ContainsFunc(r.arguments, func(a *argument) bool {
		return a.name == "n" || slices.Contains(spec.Refs(r.reduced(sizeOf(a, 0)), r.reduced(sizeOf(a, 1))), spec.Ref{Name: "n"})
	})
	if len(open) == 1 && !defined && r.sizes["n"] == nil && r.isBounded("n") {
		r.sizes[sizeKey(open[0], 0)] = spec.Ref{Name: "n"}
	}
}

func (r *reader) newName(wish string) string {
	for r.taken[wish] {
		wish += "'"
	}
	r.taken[wish] = true
	return wish
}

func (r *reader) size(a *argument, level int) spec.Expr { return r.reduced(sizeOf(a, level)) }

// nameFields names an argument's values, and those of its lengths that no equation has replaced.
func (r *reader) nameFields(a *argument) {
	if a.fields = []string{a.name}; a.name == "until" {
		a.fields[0] = r.newName(a.name)
	}
	if width := r.columnsOf(a); width > 1 {
		a.fields = nil
		for column := range width {
			name := a.name + strconv.Itoa(column)
			if column < len(a.labels) {
				name = a.labels[column]
			}
			a.fields = append(a.fields, r.newName(name))
		}
	}
	if a.isString() && a.depth < 2 && len(a.fields) == 1 && slices.ContainsFunc(r.text.constraints, spaceWord.MatchString) {
		a.cell = spec.Text
	}
	for level := range a.levels() {
		key := sizeKey(a, level)
		if level == 1 && r.looksRectangular(a) {
			r.uniform[key] = true
		}
		switch {
		case r.sizes[key] != nil:
		case level == 0:
			r.sizes[key] = spec.Ref{Name: r.newName(a.name + "_length")}
		case level == a.depth && !r.uniform[key]:
			r.sizes[key] = spec.Ref{Name: a.fields[0], Aspect: spec.Len}
		default:
			r.sizes[key] = spec.Ref{Name: r.newName(a.name + "_width")}
			a.isRagged = !r.uniform[key]
		}
	}
}

// columnsOf gives the length of an argument's innermost lists, if they are short and each place may have rules of its own.
func (r *reader) columnsOf(a *argument) int {
	if a.depth == 0 || a.isNodes || a.cells == spec.Letters || a.cell == spec.Text {
		return 0
	}
	width, _ := r.size(a, a.depth-1).(spec.Num)
	if width.Value == nil || width.Value.Num().Cmp(spec.Integer(mostColumns).Value.Num()) > 0 {
		return 0
	}
	return int(width.Value.Num().Int64())
}

func (r *reader) looksRectangular(a *argument) bool {
	return (a.depth == 2 || a.cells == spec.Letters || gridWord.MatchString(a.name)) && gridWord.MatchString(r.text.whole) &&
		!slices.ContainsFunc(a.lengthsAt(1), func(lengths []int) bool { return len(lengths) > 1 })
}

func (r *reader) addLines(a *argument) {
	made := spec.Argument{Name: a.name, Field: a.fields[0], Cells: a.cells, Form: []spec.Form{spec.Single, spec.List, spec.Rows}[a.depth]}
	var values []spec.Node
	for _, name := range a.fields {
		values = append(values, spec.Field{Name: name, Type: a.cell})
		if length := r.size(a, a.depth); a.isString() && length != (spec.Ref{Name: a.fields[0], Aspect: spec.Len}) {
			r.spec.Rules = append(r.spec.Rules, spec.Rule{Constraint: equal(spec.Ref{Name: name, Aspect: spec.Len}, length), Source: "the signature"})
		}
	}
	repeated := a.depth == 2 || a.depth == 1 && a.isString() && len(a.fields) == 1
	if len(a.fields) == 1 && (a.depth == 2 || a.depth == 1 && !repeated) {
		count := r.size(a, a.depth-1)
		if values = []spec.Node{spec.Repeat{Count: count, Body: values}}; a.isRagged {
			values = slices.Insert(values, 0, spec.Node(spec.Field{Name: count.String(), Type: spec.Int}))
		}
	}
	switch line := (spec.Line{Body: values}); {
	case repeated:
		r.spec.Format = append(r.spec.Format, spec.Repeat{Count: r.size(a, 0), Body: []spec.Node{line}})
	case a.levels() > 0:
		r.spec.Format = append(r.spec.Format, line)
	}
	if a.isTree {
		made.Form = spec.Tree
		k := spec.Children{Left: r.newName("left"), Right: r.newName("right"), Vertices: r.size(a, 0)}
		children := spec.Line{Body: []spec.Node{spec.Field{Name: k.Left, Type: spec.Int}, spec.Field{Name: k.Right, Type: spec.Int}}}
		r.spec.Format = append(r.spec.Format, spec.Repeat{Count: k.Vertices, Body: []spec.Node{children}})
		r.spec.Rules = append(r.spec.Rules, spec.Rule{Constraint: k, Source: "the signature"})
	}
	if a.cells == spec.Booleans {
		for _, name := range a.fields {
			for _, c := range between(spec.Integer(0), spec.Ref{Name: name}, spec.Integer(1)) {
				r.spec.Rules = append(r.spec.Rules, spec.Rule{Constraint: c, Source: "the signature"})
			}
		}
	}
	r.spec.Arguments = append(r.spec.Arguments, made)
}

func equal(left, right spec.Expr) spec.Compare {
	return spec.Compare{Left: left, Relation: spec.Equal, Right: right}
}

func between(low, e, high spec.Expr) []spec.Constraint {
	return []spec.Constraint{spec.Compare{Left: low, Relation: spec.AtMost, Right: e}, spec.Compare{Left: e, Relation: spec.AtMost, Right: high}}
}
