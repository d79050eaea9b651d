package call

import (
	"regexp"
	"slices"
	"strings"

	"stab/stages/spec"
)

// sizeKey names the length of an argument at a level, from 0: "grid.length", "grid[].length".
func sizeKey(a *argument, level int) string { return a.name + strings.Repeat("[]", level) + ".length" }

func sizeOf(a *argument, level int) spec.Ref { return spec.Ref{Name: sizeKey(a, level)} }

// The kinds of sizes, in the order in which an equation replaces them.
const (
	innerLength = iota
	outerLength
	symbol
	givenNumber
)

func (r *reader) kindOf(size spec.Ref) int {
	switch {
	case strings.Contains(size.Name, "[]"):
		return innerLength
	case strings.Contains(size.Name, "."):
		return outerLength
	case r.argument(size.Name) == nil:
		return symbol
	}
	return givenNumber
}

// asSize rewrites an expression over lengths, symbols and integer arguments. It fails on any other.
func (r *reader) asSize(e spec.Expr) (_ spec.Expr, ok bool) {
	ok = isPolynomial(e)
	e = spec.Substitute(e, func(ref spec.Ref) spec.Expr {
		t, isTerm := r.term(ref.Name)
		if isTerm && t.length && (len(t.indices) < 2 || t.indices[1] == each) {
			return sizeOf(t.argument, len(t.indices))
		}
		ok = ok && (isTerm && t.levels() == 0 && t.cell == spec.Int || t.argument == nil && identifier.MatchString(ref.Name))
		return ref
	})
	return e, ok
}

func isPolynomial(e spec.Expr) bool {
	switch e := e.(type) {
	case spec.Binary:
		return strings.IndexByte("+-*", e.Op) >= 0 && isPolynomial(e.Left) && isPolynomial(e.Right)
	case spec.Num:
		return e.Value.IsInt()
	case spec.Call:
		return false
	}
	return true
}

// reduced replaces every size by what it is known to equal.
func (r *reader) reduced(e spec.Expr) spec.Expr {
	return folded(spec.Substitute(e, func(ref spec.Ref) spec.Expr {
		if value := r.sizes[ref.Name]; value != nil && ref.Aspect == spec.Value {
			return r.reduced(value)
		}
		return ref
	}))
}

func folded(e spec.Expr) spec.Expr {
	if value, ok := spec.Constant(e); ok {
		return spec.Num{Value: value}
	}
	return e
}

// firstRow shows that a statement takes one row for all.
var firstRow = regexp.MustCompile(`\b(\w+)\[[0j]\]\.length`)

// equateSizes takes from the constraints the equations that shape the format, such as n == nums.length.
func (r *reader) equateSizes() {
	for _, line := range r.text.constraints {
		f, ok := r.parse(r.reworded(line), true)
		if !ok || len(f.alternatives) > 1 {
			continue
		}
		for _, m := range firstRow.FindAllStringSubmatch(r.reworded(line), -1) {
			if a := r.argument(m[1]); a != nil && (strings.Contains(m[0], "[0]") || strings.Contains(line, m[1]+"[i].length ==")) {
				r.uniform[sizeKey(a, 1)] = true
			}
		}
		for _, c := range f.alternatives[0] {
			left, leftOK := r.asSize(c.Left)
			right, rightOK := r.asSize(c.Right)
			if leftOK && rightOK && c.Relation == spec.Equal {
				r.equate(left, right)
			}
		}
	}
}

func (r *reader) equateAll(equations []spec.Compare) {
	for _, c := range equations {
		if c.Left.String() == c.Right.String() {
			r.uniform[c.Left.String()] = true
		}
		r.equate(c.Left, c.Right)
	}
}

// equate replaces one size by the others. An equation that allows no such thing is left to be a rule.
func (r *reader) equate(left, right spec.Expr) {
	left, right = r.reduced(left), r.reduced(right)
	for kind := innerLength; kind < givenNumber; kind++ {
		for _, sides := range [][2]spec.Expr{{right, left}, {left, right}} {
			size, value, ok := isolate(sides[0], sides[1])
			if !ok || r.kindOf(size) != kind || slices.Contains(spec.Refs(value), size) {
				continue
			}
			inner := slices.DeleteFunc(spec.Refs(value), func(ref spec.Ref) bool { return r.kindOf(ref) != innerLength })
			if len(inner) > 0 && (kind != innerLength || !r.isGrid(size)) {
				continue
			}
			for _, ref := range inner {
				r.uniform[ref.Name] = true
			}
			r.sizes[size.Name] = folded(value)
			return
		}
	}
}

func (r *reader) isGrid(width spec.Ref) bool {
	a := r.argument(strings.TrimSuffix(width.Name, "[].length"))
	return a != nil && (a.depth == 2 || a.cells == spec.Letters)
}

// isolate solves "size = value", where the size may have a constant added.
func isolate(side, other spec.Expr) (size spec.Ref, value spec.Expr, ok bool) {
	b, _ := side.(spec.Binary)
	if _, constant := b.Right.(spec.Num); constant && (b.Op == '+' || b.Op == '-') {
		if _, plain := other.(spec.Binary); !plain {
			side, other = b.Left, spec.Binary{Op: '+' + '-' - b.Op, Left: other, Right: b.Right}
		}
	}
	size, ok = side.(spec.Ref)
	return size, other, ok
}

const (
	sizePattern = `\d*[a-zA-Z]\w*(?:\.length)?(?: ?[-+*] ?\w+)?|\d+(?: \* \w+)?`
	sidePattern = `\w+|\([\w *+-]+\)`
)

var (
	dimensions = regexp.MustCompile(`(` + sidePattern + `) (?:x|by) (` + sidePattern + `)|\b([mn])(?:x| ?\* ?)([mn]) (?:\w+ )?(?:grid|matrix)`)
	ofLength   = regexp.MustCompile(`(each |all |both )?(?:of|with|having|has) (?:a |an |the )?(?:equal |same |even |odd )?(?:size|length)s? (?:of )?(` + sizePattern + `)`)
	ofLengths  = regexp.MustCompile(`(?:size|length)s? (\w+) and (\w+),? respectively`)
	ofCount    = regexp.MustCompile(`(?:of|containing|with|[gG]iven) (\d?[a-z](?: [-+*] \w)?) (?:[\w-]+ ){0,2}(?:integers|numbers|elements|strings|characters|letters|words|points|pairs)`)
	sameLength = regexp.MustCompile(`(?:same|equal)[ -](?:length|size)`)
	squareGrid = regexp.MustCompile(`square (?:[\w-]+ )?(?:matrix|grid|board|array)`)
)

// sizesIn returns the equations that a declaration states, as in "an m x n matrix grid" or "nums of length n".
// An inner length that equals itself is the same in every row.
func (r *reader) sizesIn(d declaration) (equations []spec.Compare) {
	state := func(a *argument, level int, value spec.Expr) {
		if value != nil && level < a.levels() {
			equations = append(equations, spec.Compare{Left: sizeOf(a, level), Right: value})
		}
	}
	named := slices.DeleteFunc(slices.Clone(d.named), func(a *argument) bool { return a.levels() == 0 })
	if m := ofLengths.FindStringSubmatch(d.head); m != nil && len(named) == 2 {
		state(named[0], 0, r.sizeIn(m[1]))
		state(named[1], 0, r.sizeIn(m[2]))
		return equations
	}
	for _, a := range named {
		if a.levels() == 1 && a.isString() && a.cells != spec.Letters && words(`(?:a|the) (?:character|letter|digit) `+a.name).MatchString(d.head) {
			state(a, 0, spec.Integer(1))
		}
	}
	if m := dimensions.FindStringSubmatch(d.head); m != nil {
		rows, columns := r.sizeIn(m[1]+m[3]), r.sizeIn(m[2]+m[4])
		grids := r.where(func(a *argument) bool { return a.levels() > 1 && slices.Contains(named, a) })
		if ref, ok := columns.(spec.Ref); ok && len(grids) == 0 && r.kindOf(ref) == symbol {
			grids = r.only(func(a *argument) bool { return a.levels() > 1 && r.sizes[sizeKey(a, 1)] == nil })
		}
		for _, a := range grids {
			if rows != nil && columns != nil {
				state(a, 0, rows)
				state(a, 1, columns)
			}
		}
		return equations
	}
	length, count := ofLength.FindStringSubmatch(d.head), ofCount.FindStringSubmatch(d.head)
	for _, a := range named {
		ofStrings := len(named) == 1 && a.levels() > 1
		switch {
		case length != nil && ofStrings && length[1] != "":
			state(a, 1, r.sizeIn(length[2]))
		case length != nil:
			state(a, 0, r.sizeIn(length[2]))
		}
		if count != nil {
			state(a, 0, r.sizeIn(count[1]))
		}
		switch same := sameLength.MatchString(d.head + d.tail); {
		case squareGrid.MatchString(d.head):
			state(a, 1, sizeOf(a, 0))
		case same && ofStrings:
			state(a, 1, sizeOf(a, 1))
		case same && a != named[0]:
			state(a, 0, sizeOf(named[0], 0))
		}
	}
	return equations
}

// sizeIn returns nil unless some words are a size. A long word is one only if the constraints use it.
func (r *reader) sizeIn(words string) spec.Expr {
	f, ok := r.parse("0 == "+words, false)
	if !ok {
		return nil
	}
	size, ok := r.asSize(f.alternatives[0][0].Right)
	if !ok || slices.ContainsFunc(spec.Refs(size), func(ref spec.Ref) bool {
		return r.kindOf(ref) == symbol && !r.isSymbol(ref.Name) && !r.isBounded(ref.Name)
	}) {
		return nil
	}
	return size
}

// isBounded reports whether a formula among the constraints uses a name.
func (r *reader) isBounded(name string) bool {
	return slices.ContainsFunc(r.text.constraints, func(line string) bool {
		f, ok := r.parse(r.reworded(line), true)
		return ok && slices.Contains(spec.Refs(spec.Sides(f.alternatives...)...), spec.Ref{Name: name})
	})
}

// only returns the argument that matches, if no other does.
func (r *reader) only(match func(*argument) bool) []*argument {
	if found := r.where(match); len(found) == 1 {
		return found
	}
	return nil
}
