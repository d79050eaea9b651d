package spec

import (
	"errors"
	"fmt"
	"slices"
)

// Argument says which part of a format is one argument of a function. An input of such a
// problem has one JSON value a line, and the format is only the way in which its values are named.
type Argument struct {
	Name string
	Form Form
	// Field is the first that holds its values.
	Field string
	Cells Cells
}

// Form is how values are nested in an argument.
type Form string

// The forms.
const (
	// Single is the value of one field.
	Single Form = ""
	// List is the values of a line, or the one value of each line of a repeat.
	List Form = "list"
	// Rows has a list for each line of a repeat. A count that starts the line is no value.
	Rows Form = "rows"
	// Tree is a binary tree as a level-order list with nulls. Its line has the values from left to right,
	// and the repeat after it has the children of each vertex, with 0 for none.
	Tree Form = "tree"
)

// Cells is how a field's value is written in JSON, if not as a number or a string.
type Cells string

// The ways to write a value.
const (
	// Letters makes a list of a string's characters.
	Letters Cells = "letters"
	// Booleans writes 0 and 1 as false and true.
	Booleans Cells = "bool"
)

func (a Argument) String() string {
	text := a.Field
	for _, wrapper := range []string{string(a.Cells), string(a.Form)} {
		if wrapper != "" {
			text = wrapper + "(" + text + ")"
		}
	}
	return a.Name + " = " + text
}

func (s *Spec) readArguments(lines []textLine) error {
	for _, line := range lines {
		p := newParser(line.text)
		a := Argument{Name: p.name()}
		p.expect("=")
		open := 0
		for a.Field = p.name(); p.accept("("); a.Field = p.name() {
			switch form, cells := Form(a.Field), Cells(a.Field); {
			case open == 0 && slices.Contains([]Form{List, Rows, Tree}, form):
				a.Form = form
			case a.Cells == "" && (cells == Letters || cells == Booleans):
				a.Cells = cells
			default:
				p.fail(fmt.Errorf("expected list, rows or tree, and within them letters or bool, found %s", excerpt(a.Field)))
			}
			open++
		}
		for range open {
			p.expect(")")
		}
		if err := p.finish(); err != nil {
			return line.fault(err)
		}
		s.Arguments = append(s.Arguments, a)
	}
	return nil
}

// IsCall reports whether inputs are the arguments of a function.
func (s Spec) IsCall() bool { return len(s.Arguments) > 0 }

// Bare returns the spec without its rules, but for those that a function's inputs cannot be read without.
func (s Spec) Bare() Spec {
	bare := Spec{Status: s.Status, Format: s.Format, Arguments: s.Arguments}
	for _, rule := range s.Rules {
		if _, _, ok := lengthEquation(rule.Constraint); ok && s.IsCall() {
			bare.Rules = append(bare.Rules, rule)
		}
	}
	return bare
}

// lengthEquation recognises len(s) = n.
func lengthEquation(c Constraint) (field string, length Expr, ok bool) {
	k, _ := c.(Compare)
	ref, _ := k.Left.(Ref)
	return ref.Name, k.Right, k.Relation == Equal && ref.Aspect == Len
}

// NodeOf returns the position in the format of the line or repeat that holds a field, or -1.
func (s Spec) NodeOf(field string) int {
	return slices.IndexFunc(s.Format, func(n Node) bool {
		return slices.ContainsFunc(Variables([]Node{n}), func(v Variable) bool { return v.Name == field })
	})
}

// row is a line of an argument: either fields, or an array that a count may precede.
type row struct {
	fields []Field
	// count is that of the array, and counted is set if it starts the line.
	count   Expr
	counted bool
}

func rowOf(n Node) (r row, ok bool) {
	line, ok := n.(Line)
	for i, token := range line.Body {
		switch token := token.(type) {
		case Field:
			r.fields = append(r.fields, token)
		case Repeat:
			inner, plain := rowOf(Line{Body: token.Body})
			if r.counted = i == 1 && token.Count == (Ref{Name: r.fields[0].Name}); !plain || len(inner.fields) != 1 || inner.count != nil ||
				token.Count == nil || i != len(line.Body)-1 || i > 0 && !r.counted {
				return row{}, false
			}
			r.fields, r.count = inner.fields, token.Count
		default:
			return row{}, false
		}
	}
	return r, ok && len(r.fields) > 0
}

// placed is an argument and the lines that hold it.
type placed struct {
	Argument
	node int
	row
	// rows is the count of its repeat; nil if it has only one line.
	rows Expr
}

func (s Spec) place(a Argument) (placed, error) {
	p := placed{Argument: a, node: s.NodeOf(a.Field)}
	if p.node < 0 {
		return p, fmt.Errorf("the argument %s needs a field %s", a.Name, a.Field)
	}
	line := s.Format[p.node]
	if repeat, ok := line.(Repeat); ok && len(repeat.Body) == 1 && repeat.Count != nil {
		p.rows, line = repeat.Count, repeat.Body[0]
	}
	var fits bool
	p.row, fits = rowOf(line)
	switch a.Form {
	case Single:
		fits = fits && p.rows == nil && p.count == nil
	case List:
		fits = fits && (p.rows == nil || p.count == nil && len(p.fields) == 1)
	case Rows:
		fits = fits && p.rows != nil
	case Tree:
		fits = fits && p.rows == nil && p.count != nil && p.node+1 < len(s.Format) && len(Variables(s.Format[p.node+1:p.node+2])) == 2
	}
	if !fits {
		return p, fmt.Errorf("the lines that hold %s do not fit %s", a.Field, a)
	}
	return p, nil
}

// placeArguments also checks that every line but those of plain fields belongs to an argument.
func (s Spec) placeArguments() ([]placed, error) {
	if len(s.Format) == 0 {
		return nil, nil
	}
	var all []placed
	taken := map[int]bool{}
	for _, a := range s.Arguments {
		p, err := s.place(a)
		if err != nil {
			return nil, err
		}
		all, taken[p.node] = append(all, p), true
		if a.Form == Tree {
			taken[p.node+1] = true
		}
	}
	for i, n := range s.Format {
		if r, ok := rowOf(n); s.IsCall() && !taken[i] && (!ok || r.count != nil) {
			return nil, errors.New("no argument takes " + FormatText([]Node{n}))
		}
	}
	return all, nil
}
