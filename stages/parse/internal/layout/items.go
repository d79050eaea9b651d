package layout

import (
	"slices"

	"stab/stages/parse/internal/formula"
	"stab/stages/spec"
)

// mostUnnamedScalars is how many unnamed values are still taken one by one instead of as an array.
const mostUnnamedScalars = 8

// items turns a declaration into values. It is vague if it does not say how many there are.
func (d declaration) items(at Span) (items []item, vague bool) {
	field := func(symbol *formula.Node) *Field {
		return &Field{Symbol: symbol, Type: d.kind, Noun: d.noun, Length: d.length, Declared: at}
	}
	fixed, isFixed := d.quantity.Int()
	if d.tuple > 0 && (d.quantity == nil || fixed == 1) {
		fixed, isFixed, d.quantity = d.tuple, true, nil
	}
	many := d.quantity != nil && !isFixed || d.listed
	switch {
	case slices.IndexFunc(d.names, isDots) > 0 && d.kind == spec.Word && !d.plural && !d.listed:
		return []item{d.series(field)[0].asWord()}, false
	case slices.ContainsFunc(d.names, isDots):
		return d.series(field), false
	case many && !d.listed && d.tuple == 0 && len(d.names) > 1 && !sameBase(d.names):
		// "n integers x and y" is a slip, or counts pairs.
		return []item{d.array(field, d.names)}, false
	case many && len(d.names) > 1 && d.tuple == 0:
		return []item{d.array(field, []*formula.Node{running(d.names[0], 0)})}, false
	case many, fixed > 1 && len(d.names) == 1 && d.names[0].Running(),
		len(d.names) == 0 && (fixed > mostUnnamedScalars || fixed > 1 && (characterNouns.Has(d.noun) || d.tuple > 0 && d.quantity != nil)):
		return []item{d.array(field, d.names)}, false
	}
	for i, name := range d.names {
		// A name that comes again starts a remark, as in "n and k, n is odd".
		if !slices.ContainsFunc(d.names[:i], func(n *formula.Node) bool { return n.String() == name.String() }) {
			items = append(items, scalar(field(frozen(name, d.names))))
		}
	}
	if !isFixed && len(items) == 0 && !d.plural {
		fixed = 1
	}
	for len(items) < min(fixed, mostUnnamedScalars) {
		items = append(items, scalar(field(nil)))
	}
	if !isFixed && d.plural && (len(items) == 1 && d.names[0].Running() || len(items) == 0 && characterNouns.Has(d.noun)) {
		return []item{d.array(field, d.names)}, false
	}
	return items, len(items) == 0
}

func (d declaration) array(field func(*formula.Node) *Field, names []*formula.Node) item {
	it := item{array: true, count: d.quantity}
	for _, name := range names {
		it.fields = append(it.fields, field(name))
	}
	for len(it.fields) < max(1, d.tuple) {
		it.fields = append(it.fields, field(nil))
	}
	return it
}

// series reads names with an ellipsis: "k, a_1, a_2, ..., a_k" or "x_1, y_1, ..., x_n, y_n".
func (d declaration) series(field func(*formula.Node) *Field) []item {
	items := readSeries(d.names, field)
	if fixed, _ := d.quantity.Int(); len(items) == 1 && items[0].array && d.quantity != nil && fixed != 1 &&
		(len(items[0].fields) == 1 || d.tuple > 0) {
		items[0].count = d.quantity
	}
	return items
}

func readSeries(names []*formula.Node, field func(*formula.Node) *Field) []item {
	var items []item
	for len(names) > 0 {
		dots := slices.IndexFunc(names, isDots)
		if dots < 0 {
			break
		}
		before, after := names[:dots], names[dots+1:]
		start := seriesStart(before, after)
		for _, name := range before[:start] {
			items = append(items, scalar(field(name)))
		}
		end := 0
		for end < len(after) && (isDots(after[end]) || hasBase(before[start:], after[end])) {
			end++
		}
		if start < len(before) {
			items = append(items, seriesItem(before[start:], after[:end], field))
		}
		names = after[end:]
	}
	for _, name := range names {
		items = append(items, scalar(field(name)))
	}
	return items
}

// seriesStart finds the first name before an ellipsis that belongs to the series.
func seriesStart(before, after []*formula.Node) int {
	if end := slices.IndexFunc(after, isDots); end >= 0 {
		after = after[:min(end, 1)]
	}
	start := len(before)
	for start > 0 && len(before[start-1].Args) > 0 && (hasBase(after, before[start-1]) || before[start-1].Text == before[len(before)-1].Text) {
		start--
	}
	return start
}

func seriesItem(opening, closing []*formula.Node, field func(*formula.Node) *Field) item {
	it := item{array: true}
	for i, first := range opening {
		if hasBase(opening[:i], first) {
			continue
		}
		last := first
		for _, name := range closing {
			if hasBase(opening[i:i+1], name) {
				last = withBase(name, first.Text)
			}
		}
		position := varying(first, last)
		f := field(running(first, position))
		f.First = first.Args[position]
		if it.count == nil && last != first && position < len(last.Args) {
			it.count = distance(f.First, last.Args[position])
		}
		it.fields = append(it.fields, f)
	}
	return it
}

// varying returns the position of the subscript in which two names differ.
func varying(first, last *formula.Node) int {
	for i := range min(len(first.Args), len(last.Args)) {
		if first.Args[i].String() != last.Args[i].String() {
			return i
		}
	}
	return max(0, len(first.Args)-1)
}

// running returns the name with a running index in place of one subscript.
func running(name *formula.Node, position int) *formula.Node {
	args := slices.Clone(name.Args)
	if position >= len(args) {
		args = append(args, nil)
		position = len(args) - 1
	}
	args[position] = &formula.Node{Kind: formula.Name, Text: "i"}
	return &formula.Node{Kind: formula.Name, Text: name.Text, Args: args}
}

// distance returns how many subscripts there are from first to last.
func distance(first, last *formula.Node) *formula.Node {
	start, known := first.Int()
	if !known {
		return formula.Apply(formula.Apply(last, "-", first), "+", formula.Integer(1))
	}
	extra := 1 - start
	if end, ok := last.Int(); ok {
		return formula.Integer(end + extra)
	}
	if last.Kind == formula.Operation && last.Text == "-" {
		if less, ok := last.Args[1].Int(); ok {
			last, extra = last.Args[0], extra-less
		}
	}
	switch {
	case extra > 0:
		return formula.Apply(last, "+", formula.Integer(extra))
	case extra < 0:
		return formula.Apply(last, "-", formula.Integer(-extra))
	}
	return last
}

func isDots(n *formula.Node) bool { return n.Kind == formula.Dots }

func sameBase(names []*formula.Node) bool {
	return !slices.ContainsFunc(names, func(n *formula.Node) bool { return n.Text != names[0].Text })
}

func hasBase(names []*formula.Node, name *formula.Node) bool {
	return slices.ContainsFunc(names, func(n *formula.Node) bool {
		return n.Kind == formula.Name && (withBase(name, n.Text).Text == n.Text && len(n.Args) > 0 || withBase(n, name.Text).Text == name.Text && len(name.Args) > 0)
	})
}

// withBase splits a subscript that was written without markup, as in aN.
func withBase(name *formula.Node, base string) *formula.Node {
	if len(name.Args) > 0 || len(name.Text) != len(base)+1 || name.Text[:len(base)] != base {
		return name
	}
	return &formula.Node{Kind: formula.Name, Text: base, Args: []*formula.Node{{Kind: formula.Name, Text: name.Text[len(base):]}}}
}

// asWord turns an array of characters into one string of that length.
func (it item) asWord() item {
	f := *it.fields[0]
	f.Type, f.Length, f.First = spec.Word, it.count, nil
	return scalar(&f)
}

// retyped returns the item with another type for its fields.
func (it item) retyped(kind spec.Type) item {
	fields := make([]*Field, len(it.fields))
	for i, f := range it.fields {
		changed := *f
		changed.Type = kind
		fields[i] = &changed
	}
	it.fields = fields
	return it
}

// frozen makes a letter subscript part of the name where it tells values apart, as in s_x and s_y.
func frozen(name *formula.Node, beside []*formula.Node) *formula.Node {
	if len(name.Args) != 1 || name.Args[0].Kind != formula.Name || indexLetters.Has(name.Args[0].Text) {
		return name
	}
	sub := name.Args[0].Text
	twin := slices.ContainsFunc(beside, func(other *formula.Node) bool { return other != name && other.Text == name.Text })
	if twin || len(sub) > 1 || sub == "x" || sub == "y" {
		return &formula.Node{Kind: formula.Name, Text: name.Spelling()}
	}
	return name
}
