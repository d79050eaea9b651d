package layout

import (
	"slices"
	"strconv"
	"strings"

	"stab/stages/parse/internal/formula"
	"stab/stages/spec"
)

// sample is an example's tokens, line by line.
type sample [][]string

func splitLine(line string) []string { return strings.Fields(line) }

func splitExamples(examples []spec.Example) []sample {
	var samples []sample
	for _, example := range examples {
		var s sample
		for line := range strings.Lines(strings.TrimRight(example.Input, " \t\r\n")) {
			s = append(s, splitLine(line))
		}
		if len(s) > 0 {
			samples = append(samples, s)
		}
	}
	return samples
}

// replay runs a candidate over an example. Unlike the validator it can run a candidate
// that is not finished, and types that are still open.
type replay struct {
	rows []row
	// partial stops at the first pass over the last row, and lets that leave tokens over.
	partial bool
	// wholeRows makes a partial replay read every repetition of the last row.
	wholeRows bool
	// see, if set, is told of every token.
	see func(*Field, string)

	lines sample
	// rest is what remains of the current line.
	rest    []string
	reached bool
	values  []value
	// pass counts the passes of the innermost block, from 0.
	pass int
	// fuel is how many more lines and tokens may be read.
	fuel int
}

func newReplay(samples []sample) replay {
	r := replay{fuel: baseWork}
	for _, s := range samples {
		for _, line := range s {
			r.fuel += mostReplays * (1 + len(line))
		}
	}
	return r
}

// value is the latest reading of a field; for an array, of all its elements.
type value struct {
	field    *Field
	token    string
	elements []string
}

func (r *replay) run(s sample) bool {
	r.lines, r.rest, r.reached, r.values, r.pass = s, nil, false, r.values[:0], 0
	return r.rowsAt(0, len(r.rows), 0) && (r.partial || len(r.lines) == 0)
}

// rowsAt reads rows[from:to], which share their first depth blocks.
func (r *replay) rowsAt(from, to, depth int) bool {
	for from < to {
		first := r.rows[from]
		if len(first.blocks) == depth {
			if !r.line(first.items, r.partial && from == len(r.rows)-1) {
				return false
			}
			from++
			continue
		}
		end := from + 1
		for end < to && len(r.rows[end].blocks) > depth && r.rows[end].blocks[depth] == first.blocks[depth] {
			end++
		}
		if !r.block(first.blocks[depth], from, end, depth+1) {
			return false
		}
		from = end
	}
	return true
}

func (r *replay) block(b *block, from, to, depth int) bool {
	count := len(r.lines) + 1
	if b.count != nil {
		var ok bool
		if count, ok = r.eval(b.count); !ok || count < 0 || count > len(r.lines)+1 {
			return false
		}
	}
	if r.partial && to == len(r.rows) && (b.wide || !r.wholeRows) {
		count = min(count, 1)
	}
	outer := r.pass
	defer func() { r.pass = outer }()
	for pass := 0; pass < count && (b.count != nil || !r.ended(b)); pass++ {
		if r.pass = pass; !r.rowsAt(from, to, depth) {
			return false
		}
	}
	return true
}

func (r *replay) ended(b *block) bool {
	if len(r.lines) == 1 && b.sentinel != nil && slices.Equal(r.lines[0], b.sentinel) {
		r.lines = nil
		return true
	}
	return len(r.lines) == 0 && b.sentinel == nil
}

func (r *replay) line(items []item, open bool) bool {
	var tokens []string
	if len(r.lines) > 0 {
		tokens = r.lines[0]
	}
	r.fuel -= 1 + len(tokens)
	if r.rest = tokens; r.fuel <= 0 || !r.items(items) {
		return false
	}
	r.reached = r.reached || open
	if len(r.rest) == len(tokens) && len(tokens) > 0 && len(items) > 0 {
		r.rest = nil // The line of an empty array may be left out.
		return true
	}
	r.lines = r.lines[min(1, len(r.lines)):]
	return len(r.rest) == 0 || open && len(items) > 0
}

func (r *replay) items(items []item) bool {
	for _, it := range items {
		var ok bool
		switch {
		case it.options != nil:
			ok = r.choice(it)
		case it.array:
			ok = r.array(it)
		default:
			ok = r.field(it.fields[0])
		}
		if !ok {
			return false
		}
	}
	return true
}

func (r *replay) choice(it item) bool {
	for _, o := range it.options {
		if len(r.rest) > 0 && r.rest[0] == o.tag {
			return r.field(it.fields[0]) && r.items(o.items)
		}
	}
	return false
}

func (r *replay) array(it item) bool {
	count, ok := len(r.rest)/len(it.fields), true
	if it.count != nil {
		count, ok = r.eval(it.count)
	}
	if !ok || count < 0 || count > len(r.rest) {
		return false
	}
	elements := r.rest
	for i := range count * len(it.fields) {
		if !r.field(it.fields[i%len(it.fields)]) {
			return false
		}
	}
	if len(it.fields) == 1 && count > 0 {
		r.slot(it.fields[0]).elements = elements[:count]
	}
	return true
}

func (r *replay) field(f *Field) bool {
	if len(r.rest) == 0 {
		return false
	}
	token, width := r.rest[0], 1
	if f.Type == spec.Text {
		token, width = strings.Join(r.rest, " "), len(r.rest)
	}
	if kind := typeOf(token); f.Type == spec.Int && kind != spec.Int || f.Type == spec.Real && kind == spec.Word {
		return false
	}
	if f.Length != nil {
		if length, ok := r.eval(f.Length); !ok || length != len(token) {
			return false
		}
	}
	r.rest, r.slot(f).token = r.rest[width:], token
	if r.see != nil {
		r.see(f, token)
	}
	return true
}

func (r *replay) slot(f *Field) *value {
	for i := len(r.values) - 1; i >= 0; i-- {
		if r.values[i].field == f {
			return &r.values[i]
		}
	}
	r.values = append(r.values, value{field: f})
	return &r.values[len(r.values)-1]
}

// typeOf returns the narrowest type that holds a token.
func typeOf(token string) spec.Type {
	whole, fraction, pointed := strings.Cut(strings.TrimPrefix(token, "-"), ".")
	switch {
	case !allDigits(whole) || len(whole) > 1 && whole[0] == '0' || pointed && !allDigits(fraction) || token == "-0":
		return spec.Word
	case pointed:
		return spec.Real
	}
	return spec.Int
}

func allDigits(text string) bool {
	for i := range len(text) {
		if text[i] < '0' || text[i] > '9' {
			return false
		}
	}
	return text != ""
}

// largestCount keeps the arithmetic of counts far from overflow.
const largestCount = 1 << 30

func (r *replay) eval(n *formula.Node) (int, bool) {
	result, ok := 0, false
	switch n.Kind {
	case formula.Number:
		result, ok = n.Int()
	case formula.Name:
		result, ok = r.number(n)
	case formula.Function:
		if n.Text == "abs" && n.Args[0].Kind == formula.Name {
			token, found := r.token(n.Args[0].Label())
			return len(token), found
		}
	case formula.Operation:
		left, okLeft := r.eval(n.Args[0])
		right, okRight := r.eval(n.Args[1])
		if okLeft && okRight {
			result, ok = apply(left, n.Text, right)
		}
	default:
	}
	return result, ok && -largestCount < result && result < largestCount
}

func (r *replay) number(name *formula.Node) (int, bool) {
	token, ok := r.token(name.Spelling())
	if !ok {
		token, ok = r.token(name.Label())
	}
	if !ok {
		if product := asProduct(name); product != nil {
			return r.eval(product)
		}
		token, _ = r.token(strings.ToUpper(name.Label())) // a slip of n for N
	}
	number, err := strconv.Atoi(token)
	return number, err == nil
}

func (r *replay) token(label string) (string, bool) {
	for _, v := range slices.Backward(r.values) {
		if v.field.label() != label {
			continue
		}
		if r.pass < len(v.elements) {
			return v.elements[r.pass], true
		}
		return v.token, true
	}
	return "", false
}

// asProduct reads a name of two letters, such as nm, as their product.
func asProduct(name *formula.Node) *formula.Node {
	spelling := name.Spelling()
	if len(spelling) != 2 || spelling[1] < 'A' {
		return nil
	}
	return formula.Apply(&formula.Node{Kind: formula.Name, Text: spelling[:1]}, "*", &formula.Node{Kind: formula.Name, Text: spelling[1:]})
}

func apply(left int, op string, right int) (int, bool) {
	switch op {
	case "+":
		return left + right, true
	case "-":
		return left - right, true
	case "*":
		return left * right, true
	case "/":
		return left / max(right, 1), right > 0 && left%right == 0
	case "^":
		result := 1
		for ; right > 0 && result < largestCount && left > 1; right-- {
			result *= left
		}
		return result, left > 0 && right >= 0
	}
	return 0, false
}
