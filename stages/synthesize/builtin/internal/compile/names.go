package compile

import (
	"slices"
	"strings"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/python"
)

// maxPrintedBits is a little under the 4,300 digits beyond which Python refuses to print an integer.
const maxPrintedBits = 14000

// naming holds the Python names of one value of each reference, and of the column of all its values.
type naming struct {
	names   python.Names
	one     map[spec.Ref]string
	all     map[spec.Ref]string
	spelled map[*variable]string
	streams map[*variable]string
}

// declare names everything, and states the constants.
func (c *compiler) declare() {
	c.naming = naming{
		names: python.NewNames(c.plan.Reserved), one: map[spec.Ref]string{}, all: map[spec.Ref]string{},
		spelled: map[*variable]string{}, streams: map[*variable]string{},
	}
	if slices.ContainsFunc(c.order, func(v *variable) bool {
		i := c.known[v.ref()]
		return i.Bounded() && max(i.Low.Num().BitLen(), i.High.Num().BitLen()) > maxPrintedBits
	}) {
		c.file.Block(`if hasattr(sys, "set_int_max_str_digits")`, func() { c.file.Line("sys.set_int_max_str_digits(0)") })
	}
	for _, v := range c.order {
		c.christen(v.ref(), strings.TrimSuffix(v.Name, " "+v.loop.table.index.Name))
	}
	for _, v := range c.order {
		for _, ref := range v.unknowns() {
			if ref.Aspect != spec.Value {
				c.christen(ref, string(ref.Aspect)+"_"+v.Name)
			}
			if c.constants[ref] {
				c.file.Line("%s = %s", c.one[ref], python.Integer(c.known[ref].Low.Num()))
			}
		}
	}
	for _, v := range c.order {
		if v.spelled() && !v.isChoice {
			c.spelled[v] = c.names.New(v.Name + "_tokens")
			c.file.Line("%s = %s", c.spelled[v], python.Strings(v.tokens))
		}
	}
}

func (c *compiler) christen(ref spec.Ref, wish string) {
	name := c.names.New(wish)
	switch t := c.tableOf(ref); {
	case c.constants[ref] || t == c.root.table:
		c.one[ref] = name
	case t.flat:
		c.one[ref], c.all[ref] = c.names.New(name+"_i"), name
	default:
		c.one[ref], c.all[ref] = name, c.names.New(name+"_values")
	}
}

// name is the Python for one value of a reference.
func (c *compiler) name(ref spec.Ref) string {
	switch {
	case ref.Aspect == spec.Prev && c.constants[present(ref)]:
		return c.one[present(ref)]
	case ref.Aspect == spec.Prev:
		return c.all[present(ref)] + "[-1]"
	case ref.Aspect == spec.Index && c.one[ref] == "":
		c.one[ref] = c.names.New(string(rune('i' + (c.tableOf(ref).depth()+2)%3)))
	}
	return c.one[ref]
}

func (c *compiler) expr(e spec.Expr) string    { return python.Namer(c.name).Expr(e) }
func (c *compiler) operand(e spec.Expr) string { return python.Namer(c.name).Operand(e) }

// forEachRow writes a "for" clause over a table's rows, binding those of the references that it holds.
func (c *compiler) forEachRow(t *table, rows spec.Expr, refs []spec.Ref) string {
	var names, columns []string
	for _, ref := range refs {
		if ref.Aspect == spec.Prev || !c.varies(t, []spec.Ref{ref}) || slices.Contains(names, c.name(ref)) {
			continue
		}
		column := c.all[ref]
		if ref.Aspect == spec.Index {
			column = python.Call("range", "1", c.expr(rows)+" + 1")
		}
		names, columns = append(names, c.name(ref)), append(columns, column)
	}
	switch len(names) {
	case 0:
		return "for _ in " + python.Call("range", c.expr(rows))
	case 1:
		return "for " + names[0] + " in " + columns[0]
	}
	return "for " + strings.Join(names, ", ") + " in " + python.Call("zip", columns...)
}

// column writes the list of an expression's values over a table's rows.
func (c *compiler) column(t *table, value string, refs []spec.Ref) string {
	return "[" + value + " " + c.forEachRow(t, t.rows, refs) + "]"
}

func (c *compiler) columnNames(refs []spec.Ref) string {
	names := make([]string, len(refs))
	for i, ref := range refs {
		names[i] = c.all[ref]
	}
	return strings.Join(names, ", ")
}

// most returns the largest value of a size.
func (c *compiler) most(e spec.Expr) int64 { return clamp(c.known.Range(e).High) }
