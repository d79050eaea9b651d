package rules

import (
	"slices"

	"stab/stages/parse/internal/formula"
	"stab/stages/parse/internal/layout"
	"stab/stages/spec"
)

// elementKind says which elements of an array a subscripted name means.
type elementKind int

const (
	wholeArray elementKind = iota
	previousElement
	nextElement
	firstElement
	lastElement
	otherElement
)

func (s *sentence) element(name *formula.Node, v *layout.Variable) elementKind {
	if !v.Repeated() || len(name.Args) == 0 || v.Symbol.Label() != name.Text && name.Label() == v.Symbol.Label() && name.Running() {
		return wholeArray
	}
	if slices.ContainsFunc(name.Args[:len(name.Args)-1], func(sub *formula.Node) bool { return sub.Kind != formula.Name }) && name.Label() != v.Symbol.Label() {
		return otherElement
	}
	switch sub := name.Args[len(name.Args)-1]; {
	case sub.Kind == formula.Number && name.Label() == v.Symbol.Label(), sub.String() == lastSubscript(v.Symbol):
		return wholeArray
	case sub.Kind == formula.Number && (sub.Text == "1" && v.First == nil || sub.String() == v.First.String()) && len(name.Args) == 1:
		return firstElement
	case sub.Kind == formula.Name && len(sub.Args) == 0:
		found := s.Lookup(sub, v.Declared)
		if len(found) == 0 || sub.Text == "i" || sub.Text == "j" {
			return wholeArray
		}
		if same(v.Innermost().Count, valueOf(found[0])) && len(name.Args) == 1 {
			return lastElement
		}
	case sub.Kind == formula.Operation && indexLetters.Has(sub.Args[0].Text) && sub.Args[1].Text == "1" && sub.Text == "-":
		return previousElement
	case sub.Kind == formula.Operation && indexLetters.Has(sub.Args[0].Text) && sub.Args[1].Text == "1" && sub.Text == "+":
		return nextElement
	}
	return otherElement
}

func lastSubscript(symbol *formula.Node) string {
	if len(symbol.Args) == 0 {
		return ""
	}
	return symbol.Args[len(symbol.Args)-1].String()
}

// pair reads one relation between two expressions.
func (s *sentence) pair(left *formula.Node, relation string, right *formula.Node, at int) ([]spec.Constraint, bool) {
	switch {
	case relation == "∈":
		return s.membership(left, right, at)
	case left.Constant() && right.Constant():
		return nil, true
	case isSum(left):
		return s.summed(left, relation, right, at)
	case isSum(right):
		return s.summed(right, mirrored(relation), left, at)
	case relation == "≠" && s.claimUnorderedPairs(left, right, at):
		return nil, true
	case left.Kind == formula.Tuple && right.Kind == formula.Tuple && relation == "≠":
		return s.differentTuples(left, right, at)
	}
	if relation == "=" && (s.defines(left, right, at) || s.defines(right, left, at)) {
		return nil, true
	}
	left, right = unflattened(left, right), unflattened(right, left)
	if stated, ok := s.sameArray(left, relation, right, at); ok {
		return stated, true
	}
	mentioned := append(left.Names(), right.Names()...)
	meanings := 1
	for _, name := range mentioned {
		meanings = max(meanings, len(s.Lookup(name, s.place(at))))
	}
	var stated []spec.Constraint
	for meaning := range meanings {
		b := binding{sentence: s, at: at, meaning: meaning, meanings: meanings}
		found, ok := b.compare(left, relation, right, mentioned)
		if !ok {
			return nil, false
		}
		stated = append(stated, found...)
	}
	return stated, true
}

func mirrored(relation string) string {
	if other, ok := map[string]string{"<": ">", "≤": "≥", ">": "<", "≥": "≤"}[relation]; ok {
		return other
	}
	return relation
}

// unflattened reads "ai < ai + 1" as being about neighbours.
func unflattened(n, other *formula.Node) *formula.Node {
	if n.Kind != formula.Operation || n.Args[1].Text != "1" || !other.Running() || n.Args[0].String() != other.String() {
		return n
	}
	shifted := formula.Apply(other.Args[len(other.Args)-1], n.Text, n.Args[1])
	return &formula.Node{Kind: formula.Name, Text: other.Text, Args: []*formula.Node{shifted}}
}

// sameArray reads a_i ≠ a_j, a_{i,j} = a_{j,i} and a_{i,i} = 0.
func (s *sentence) sameArray(left *formula.Node, relation string, right *formula.Node, at int) ([]spec.Constraint, bool) {
	if !left.Running() {
		return nil, false
	}
	found := s.Lookup(left, s.place(at))
	if len(found) != 1 || !found[0].Repeated() {
		return nil, false
	}
	v, square := found[0], len(left.Args) == 2
	other := right.Kind == formula.Name && right.Text == left.Text && len(right.Args) == len(left.Args) && s.element(right, v) == wholeArray &&
		s.element(left, v) == wholeArray && right.Label() == left.Label()
	switch {
	case other && relation == "≠" && (!square || left.Args[0].Text == right.Args[0].Text && v.Innermost().InLine):
		return []spec.Constraint{spec.Distinct{Names: []string{v.Name}}}, true
	case other && relation == "=" && square && left.Args[0].Text == right.Args[1].Text:
		return []spec.Constraint{spec.Is{Name: v.Name, Property: spec.Symmetric}}, true
	case square && relation == "=" && right.Text == "0" && left.Args[0].Text == left.Args[1].Text:
		return []spec.Constraint{spec.Is{Name: v.Name, Property: spec.ZeroDiagonal}}, true
	}
	return nil, false
}

// differentTuples reads (x_i, y_i) ≠ (x_j, y_j) and (x, y) ≠ (0, 0).
func (s *sentence) differentTuples(left, right *formula.Node, at int) ([]spec.Constraint, bool) {
	if len(left.Args) != len(right.Args) {
		return nil, false
	}
	var (
		anyOf  spec.AnyOf
		points = spec.Distinct{Tuples: true}
	)
	for i := range left.Args {
		stated, ok := s.pair(left.Args[i], "≠", right.Args[i], at)
		if !ok || len(stated) != 1 {
			return nil, false
		}
		switch c := stated[0].(type) {
		case spec.Distinct:
			points.Names = append(points.Names, c.Names...)
		case spec.Compare:
			anyOf.Alternatives = append(anyOf.Alternatives, []spec.Compare{c})
		}
	}
	if len(points.Names) > 0 {
		return []spec.Constraint{points}, len(points.Names) == len(left.Args)
	}
	return []spec.Constraint{anyOf}, len(anyOf.Alternatives) == len(left.Args)
}

// binding gives each name in one relation its meaning.
type binding struct {
	*sentence
	at int
	// meaning chooses among the variables of a name that stands for several.
	meaning, meanings int
	// array is a repeated variable of the relation, and end the element that it is limited to.
	array *layout.Variable
	end   elementKind
	// shifted is set when a_{i+1} occurs, so that a_i is the previous element.
	shifted, failed bool
}

func (b *binding) variable(name *formula.Node) *layout.Variable {
	switch found := b.Lookup(name, b.place(b.at)); len(found) {
	case 1:
		return found[0]
	case b.meanings:
		return found[b.meaning]
	}
	return nil
}

func (b *binding) compare(left *formula.Node, relation string, right *formula.Node, mentioned []*formula.Node) ([]spec.Constraint, bool) {
	subscript := ""
	for _, name := range mentioned {
		v := b.variable(name)
		if v == nil || !v.Repeated() {
			continue
		}
		kind := b.element(name, v)
		if kind == wholeArray && len(name.Args) == 1 && name.Running() {
			// a_i ≤ b_j speaks of all pairs, which no rule can.
			b.failed = b.failed || subscript != "" && subscript != lastSubscript(name) && len(v.Loops) == len(b.array.Loops)
			subscript = lastSubscript(name)
		}
		b.array, b.shifted = v, b.shifted || kind == nextElement
	}
	if stated, ok := b.ofString(left, relation, right); ok {
		return stated, true
	}
	l, okLeft := b.Expr(left, b.place(b.at), b.bind)
	r, okRight := b.Expr(right, b.place(b.at), b.bind)
	if !okLeft || !okRight || b.failed || same(l, r) {
		return nil, false
	}
	c := relate(l, relation, r)
	if b.end == wholeArray {
		return simplified(c), true
	}
	position := spec.Expr(spec.Integer(1))
	if b.end == lastElement {
		position = b.array.Innermost().Count
	}
	elsewhere := compare(spec.Ref{Name: b.array.Name, Aspect: spec.Index}, spec.NotEqual, position)
	return []spec.Constraint{spec.AnyOf{Alternatives: [][]spec.Compare{{elsewhere}, {c}}}}, true
}

// ofString reads the relations that strings and tags can have: 0 ≤ s_i ≤ 9, s_1 ≠ 0, s ≠ t.
func (b *binding) ofString(left *formula.Node, relation string, right *formula.Node) ([]spec.Constraint, bool) {
	if left.Kind != formula.Name {
		left, relation, right = right, mirrored(relation), left
	}
	if left.Kind != formula.Name || b.variable(left) == nil {
		return nil, false
	}
	v := b.variable(left)
	digit, isNumber := right.Int()
	switch {
	case v.Tags != nil:
		return nil, right.Constant()
	case !v.IsString():
		return nil, false
	case right.Kind == formula.Name && relation == "≠" && len(left.Args) == 0 && b.variable(right) != nil:
		return []spec.Constraint{differ(v, b.variable(right))}, true
	case isNumber && digit == 0 && relation == "≠" && lastSubscript(left) == "1":
		return []spec.Constraint{spec.Is{Name: v.Name, Property: spec.NoLeadingZero}}, true
	case isNumber && left.Running() && 0 <= digit && digit <= 9 && (relation == "≤" || relation == "≥"):
		b.alphabetOf(v).narrowDigits(relation, digit, b.origin())
		return nil, true
	}
	return nil, false
}

func (b *binding) bind(name *formula.Node) spec.Expr {
	v := b.variable(name)
	if v == nil {
		return b.index(name)
	}
	if len(name.Args) == 1 && name.Args[0].Text == "2" && isNumeric(v) && len(v.Symbol.Args) == 0 && !v.Repeated() && v.Symbol.Text == name.Text {
		b.failed = true // n2 was a square or a half, and nothing says which.
	}
	if !v.Repeated() && len(name.Spelling()) == 2 && v.Symbol.Spelling() != name.Spelling() && b.meanings == 1 && !name.Running() {
		return nil
	}
	previous := spec.Ref{Name: v.Name, Aspect: spec.Prev}
	switch kind := b.element(name, v); kind {
	case wholeArray:
		if b.shifted && v.Repeated() {
			return previous
		}
		if !v.Repeated() && b.meanings == 1 {
			return nil
		}
	case previousElement:
		b.failed = b.failed || b.shifted
		return previous
	case firstElement, lastElement:
		b.failed = b.failed || b.end != wholeArray && b.end != kind
		b.end, b.array = kind, v
	case otherElement:
		if position := b.position(name, v); position != nil {
			return spec.Ref{Name: v.Name, Aspect: spec.At, Text: position.Name}
		}
		b.failed = true
	case nextElement:
	}
	return valueOf(v)
}

// position returns the s of h_s, if that is read after the whole array and counts from 1.
func (b *binding) position(name *formula.Node, array *layout.Variable) *layout.Variable {
	if first, stated := array.First.Int(); len(name.Args) != 1 || name.Args[0].Kind != formula.Name || stated && first != 1 {
		return nil
	}
	found := b.Lookup(name.Args[0], b.place(b.at))
	if len(found) != 1 || found[0].Type != spec.Int || found[0].Line <= array.Line || found[0].Innermost() == array.Innermost() {
		return nil
	}
	return found[0]
}

// index reads the i of p_i < i.
func (b *binding) index(name *formula.Node) spec.Expr {
	if b.array == nil || len(name.Args) > 0 || !indexLetters.Has(name.Text) && name.Text != lastSubscript(b.array.Symbol) || len(b.array.Symbol.Args) > 1 {
		return nil
	}
	first, known := b.array.First.Int()
	if !known {
		first = 1
	}
	return plus(spec.Ref{Name: b.array.Name, Aspect: spec.Index}, first-1)
}

// defines reads m = |s|, where m is not in the input, as a definition of m.
func (s *sentence) defines(name, meaning *formula.Node, at int) bool {
	e, ok := s.Expr(meaning, s.place(at), nil)
	return ok && !meaning.Constant() && !meaning.Any((*formula.Node).Running) && s.define(name, e, at)
}

func (s *sentence) define(name *formula.Node, meaning spec.Expr, at int) bool {
	if name.Kind != formula.Name || len(name.Args) > 0 || s.mode > listed {
		return false
	}
	if _, known := s.Expr(name, s.place(at), nil); known {
		return false
	}
	s.Aliases[name.Label()] = meaning
	return true
}
