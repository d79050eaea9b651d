package emit

import (
	"slices"
	"strings"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/python"
	"stab/stages/synthesize/builtin/internal/tables"
)

// maxPrintedBits is a little under the 4,300 digits beyond which Python refuses to print an integer.
const maxPrintedBits = 14000

// naming holds the Python names of one value of each reference, and of the column of all its values.
type naming struct {
	names   python.Names
	one     map[spec.Ref]string
	all     map[spec.Ref]string
	spelled map[*tables.Variable]string
	streams map[*tables.Variable]string
	// filled holds the columns that were drawn with those of an earlier table.
	filled map[spec.Ref]bool
	// stores name what each pool has handed out or has seen, once that is declared.
	stores map[*tables.Pool]string
}

// declare names everything, and states the constants.
func (e *emitter) declare(reserved []string) {
	e.naming = naming{
		names: python.NewNames(reserved), filled: map[spec.Ref]bool{}, one: map[spec.Ref]string{}, all: map[spec.Ref]string{},
		spelled: map[*tables.Variable]string{}, streams: map[*tables.Variable]string{}, stores: map[*tables.Pool]string{},
	}
	if slices.ContainsFunc(e.Order, func(v *tables.Variable) bool {
		i := e.Known[v.Ref()]
		return i.Bounded() && max(i.Low.Num().BitLen(), i.High.Num().BitLen()) > maxPrintedBits
	}) {
		e.file.Block(`if hasattr(sys, "set_int_max_str_digits")`, func() { e.file.Line("sys.set_int_max_str_digits(0)") })
	}
	for _, v := range e.Order {
		e.nameValues(v.Ref(), strings.TrimSuffix(v.Name, " "+v.Loop.Table.Index.Name))
	}
	for _, v := range e.Order {
		for _, ref := range v.Unknowns() {
			if ref.Aspect != spec.Value {
				e.nameValues(ref, string(ref.Aspect)+"_"+v.Name)
			}
			if e.Constants[ref] {
				e.file.Line("%s = %s", e.one[ref], python.Integer(e.Known[ref].Low.Num()))
			}
		}
	}
	for _, v := range e.Order {
		if v.Spelled() && !v.IsChoice {
			e.spelled[v] = e.names.New(v.Name + "_tokens")
			e.file.Line("%s = %s", e.spelled[v], python.Strings(v.Tokens))
		}
	}
}

func (e *emitter) nameValues(ref spec.Ref, wish string) {
	name := e.names.New(wish)
	switch t := e.TableOf(ref); {
	case e.Constants[ref] || t == e.Root.Table:
		e.one[ref] = name
	case t.Flat:
		e.one[ref], e.all[ref] = e.names.New(name+"_i"), name
	default:
		e.one[ref], e.all[ref] = name, e.names.New(name+"_values")
	}
}

// name is the Python for one value of a reference.
func (e *emitter) name(ref spec.Ref) string {
	switch {
	case ref.Aspect == spec.Prev && e.Constants[tables.Present(ref)]:
		return e.one[tables.Present(ref)]
	case ref.Aspect == spec.Prev:
		return e.all[tables.Present(ref)] + "[-1]"
	case ref.Aspect == spec.At && e.Constants[spec.Ref{Name: ref.Name}]:
		return e.one[spec.Ref{Name: ref.Name}]
	case ref.Aspect == spec.At:
		return e.all[spec.Ref{Name: ref.Name}] + "[" + e.one[spec.Ref{Name: ref.Text}] + " - 1]"
	case ref.Aspect == spec.Index && e.one[ref] == "":
		e.one[ref] = e.names.New(string(rune('i' + (e.TableOf(ref).Depth()+2)%3)))
	}
	return e.one[ref]
}

func (e *emitter) expr(x spec.Expr) string    { return python.Namer(e.name).Expr(x) }
func (e *emitter) operand(x spec.Expr) string { return python.Namer(e.name).Operand(x) }

// forEachRow writes a "for" clause over a table's rows, binding those of the references that it holds.
func (e *emitter) forEachRow(t *tables.Table, rows spec.Expr, refs []spec.Ref) string {
	var names, columns []string
	for _, ref := range refs {
		if ref.Aspect == spec.Prev || ref.Aspect == spec.At || !e.Varies(t, []spec.Ref{ref}) || slices.Contains(names, e.name(ref)) {
			continue
		}
		column := e.all[ref]
		if ref.Aspect == spec.Index {
			column = python.Call("range", "1", e.expr(rows)+" + 1")
		}
		names, columns = append(names, e.name(ref)), append(columns, column)
	}
	switch len(names) {
	case 0:
		return "for _ in " + python.Call("range", e.expr(rows))
	case 1:
		return "for " + names[0] + " in " + columns[0]
	}
	return "for " + strings.Join(names, ", ") + " in " + python.Call("zip", columns...)
}

// column writes the list of an expression's values over a table's rows.
func (e *emitter) column(t *tables.Table, value string, refs []spec.Ref) string {
	return "[" + value + " " + e.forEachRow(t, t.Rows, refs) + "]"
}

func (e *emitter) columnNames(refs []spec.Ref) string {
	names := make([]string, len(refs))
	for i, ref := range refs {
		names[i] = e.all[ref]
	}
	return strings.Join(names, ", ")
}
