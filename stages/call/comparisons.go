package call

import (
	"regexp"
	"slices"
	"strings"

	"stab/stages/spec"
)

var (
	// forAll ends a rule that holds for every index, and butFirst one that spares the first element.
	forAll   = regexp.MustCompile(`,? (?:for|where) (?:all |each |every |any )?(?:valid )?(?:[ij](?: in .*| lies in .*)?|[01] <= [ij](?:, j)? <=? [\w. -]+)$`)
	butFirst = regexp.MustCompile(`,? for (?:all |each |every )?(?:i >= 1|i > 0|i != 0|1 <= i <=? [\w. -]+)$`)
	allPairs = regexp.MustCompile(`^(\w+)\[i\] (<=?|>=?|!=) (\w+)\[j\] for .*i < j.*$`)
)

// readFormula reads a line that is only comparisons.
func (r *reader) readFormula(line string) bool {
	if m := allPairs.FindStringSubmatch(line); m != nil && m[1] == m[3] && m[2] != "!=" {
		line = m[1] + "[i] " + m[2] + " " + m[1] + "[i + 1]"
	}
	sparesFirst := butFirst.MatchString(line) && !strings.Contains(line, "i - 1]") && !strings.Contains(line, "i-1]")
	line = forAll.ReplaceAllString(butFirst.ReplaceAllString(line, ""), "")
	f, ok := r.parse(line, true)
	if !ok {
		return false
	}
	constraints, ok := r.constraintsOf(f, sparesFirst)
	if len(f.powers) > 0 {
		r.notePowers(f.powers)
	}
	if f.doubtful { // Only an example beyond the number as it stands shows that it was a power.
		literal, _ := r.parse(line, false)
		plain, _ := r.constraintsOf(literal, sparesFirst)
		ok = ok && !r.keeps(plain...)
	}
	return r.add(constraints...) && ok
}

func (r *reader) notePowers(powers []string) {
	const opening = "The text has lost its exponents, so it is read with "
	if len(r.spec.Notes) > 0 {
		powers = append(powers, strings.Split(strings.TrimSuffix(strings.TrimPrefix(r.spec.Notes[0], opening), "."), ", ")...)
	}
	r.spec.Notes = []string{opening + strings.Join(slices.Compact(slices.Sorted(slices.Values(powers))), ", ") + "."}
}

// constraintsOf also returns those that it could make, when it fails.
func (r *reader) constraintsOf(f formula, sparesFirst bool) (all []spec.Constraint, ok bool) {
	if len(f.alternatives) > 1 {
		return r.anyOf(f.alternatives)
	}
	ok = every(withoutExtremes(f.alternatives[0]), func(c spec.Compare) bool {
		resolved, ok := r.resolve(c)
		for _, k := range resolved {
			constraint, fits := k.constraint(sparesFirst)
			if ok = ok && fits; fits && constraint != nil {
				all = append(all, constraint)
			}
		}
		return ok
	})
	return all, ok
}

// withoutExtremes makes two comparisons of "k <= min(sum(a), 10)", since a sum must stand alone.
func withoutExtremes(compares []spec.Compare) (all []spec.Compare) {
	for _, c := range compares {
		limits := []spec.Expr{c.Right}
		if call, _ := c.Right.(spec.Call); call.Func == spec.Min && hasSum(call) && c.Relation == spec.AtMost {
			limits = call.Args
		}
		for _, c.Right = range limits {
			all = append(all, c)
		}
	}
	return all
}

func (r *reader) anyOf(alternatives [][]spec.Compare) ([]spec.Constraint, bool) {
	var either spec.AnyOf
	for _, alternative := range alternatives {
		var all []spec.Compare
		for _, c := range alternative {
			resolved, ok := r.resolve(c)
			if !ok || len(resolved) != 1 || resolved[0].row != each || hasSum(c.Left) || hasSum(c.Right) {
				return nil, false
			}
			all = append(all, resolved[0].Compare)
		}
		either.Alternatives = append(either.Alternatives, all)
	}
	return []spec.Constraint{either}, true
}

// comparison is over the format's fields.
type comparison struct {
	spec.Compare
	// row is the one element of a list that it speaks of, or each. list is a field of that list.
	row  int
	list string
	// nested is set where the list's elements are themselves repeated.
	nested bool
}

// resolve puts fields in the place of the statement's words. "grid[i][j]" gives one comparison for each column of a short row.
func (r *reader) resolve(c spec.Compare) (all []comparison, ok bool) {
	terms, width, running := map[string]term{}, 1, ""
	k, steps := comparison{row: each}, []int{}
	for _, ref := range spec.Refs(c.Left, c.Right) {
		t, isTerm := r.term(ref.Name)
		if !isTerm {
			continue
		}
		if terms[ref.Name] = t; t.running != "" && (!t.length || !r.isUniform(t)) {
			if running != "" && running != t.running {
				return nil, false
			}
			running, steps = t.running, append(steps, t.step)
		}
		if t.depth > 0 && (!t.length || len(t.indices) > 0) {
			k.list, k.nested = t.fields[0], t.depth == 2 && len(t.fields) == 1 && !t.length
		}
		if !t.length || len(t.indices) == t.depth {
			width = max(width, len(t.columns()))
		}
	}
	for column := range width {
		ok = true
		replace := func(ref spec.Ref) spec.Expr {
			t, isTerm := terms[ref.Name]
			var e spec.Expr
			switch {
			case !isTerm && ref.Name == running:
				e = spec.Binary{Op: '-', Left: spec.Ref{Name: k.list, Aspect: spec.Index}, Right: spec.Integer(1)}
			case !isTerm:
				e = r.reduced(ref)
				ok = ok && !slices.ContainsFunc(spec.Refs(e), func(ref spec.Ref) bool { return r.spec.NodeOf(ref.Name) < 0 || r.labels[ref.Name] != "" && e == ref })
			default:
				e = r.fieldOf(t, column, hasSum(c.Left) || hasSum(c.Right), &k)
			}
			if value, isRef := e.(spec.Ref); isTerm && t.running != "" && len(steps) > 0 && t.step < slices.Max(steps) {
				ok = ok && isRef && value.Aspect == spec.Value && t.step == slices.Max(steps)-1 && !k.nested
				value.Aspect = spec.Prev
				e = value
			}
			if e == nil {
				ok, e = false, ref
			}
			return e
		}
		if k.Compare = (spec.Compare{Left: folded(spec.Substitute(c.Left, replace)), Relation: c.Relation, Right: folded(spec.Substitute(c.Right, replace))}); !ok || k.row != each && running != "" {
			return nil, false
		}
		all = append(all, k)
	}
	return all, true
}

func (r *reader) isUniform(t term) bool {
	ref, _ := r.size(t.argument, len(t.indices)).(spec.Ref)
	return ref.Aspect != spec.Len && !t.isRagged
}

// fieldOf gives nil for a term that is no number. It notes in k a term that picks one element.
func (r *reader) fieldOf(t term, column int, summed bool, k *comparison) spec.Expr {
	columns := t.columns()
	if t.length {
		size := r.size(t.argument, len(t.indices))
		if ref, _ := size.(spec.Ref); ref.Aspect == spec.Len {
			if columns == nil {
				return nil
			}
			ref.Name = columns[min(column, len(columns)-1)]
			return ref
		}
		return size
	}
	if t.isString() || !t.isValue() && (!summed || len(t.indices) > 0) {
		return nil
	}
	if columns == nil && t.depth == 1 && len(t.fields) == 1 && !t.isTree && (k.row == each || k.row == t.indices[0]) {
		k.row, columns = t.indices[0], t.fields
	}
	if columns == nil || summed && len(columns) > 1 {
		return nil
	}
	return spec.Ref{Name: columns[min(column, len(columns)-1)]}
}

// constraint is nil for a comparison that the format has made true.
func (k comparison) constraint(sparesFirst bool) (spec.Constraint, bool) {
	c := k.Compare
	position := spec.Ref{Name: k.list, Aspect: spec.Index}
	left, leftConstant := spec.Constant(c.Left)
	right, rightConstant := spec.Constant(c.Right)
	switch {
	case leftConstant && rightConstant:
		return nil, c.Relation.Holds(left, right)
	case c.Relation == spec.Equal && sameValue(c.Left, c.Right):
		return nil, true
	case hasSum(c.Left) || hasSum(c.Right):
		return k.total()
	case k.row != each:
		other := spec.Compare{Left: position, Relation: spec.NotEqual, Right: spec.Integer(int64(k.row + 1))}
		return spec.AnyOf{Alternatives: [][]spec.Compare{{other}, {c}}}, true
	case sparesFirst:
		return spec.AnyOf{Alternatives: [][]spec.Compare{{equal(position, spec.Integer(1))}, {c}}}, !k.nested
	}
	return c, true
}

// sameValue recognises two ways to write one polynomial, by trying some unrelated values.
func sameValue(a, b spec.Expr) bool {
	for _, seed := range []uint64{1, 2} {
		value := func(ref spec.Ref) spec.Expr { return spec.Integer(int64(spec.Seed(seed, ref.String()) >> 16)) }
		if !isPolynomial(a) || !isPolynomial(b) || folded(spec.Substitute(a, value)).String() != folded(spec.Substitute(b, value)).String() {
			return false
		}
	}
	return true
}

func (k comparison) total() (spec.Constraint, bool) {
	total := spec.Total{Relation: k.Relation, Of: k.Left, Bound: k.Right}
	if hasSum(k.Right) {
		total.Of, total.Bound, total.AtLeast = k.Right, k.Left, k.Relation != spec.Equal
	}
	if k.nested {
		total.Per = spec.WholeInput
	}
	call, _ := total.Of.(spec.Call)
	if call.Func != sum || hasSum(call.Args[0]) || hasSum(total.Bound) {
		return nil, false
	}
	total.Of = call.Args[0]
	return total, true
}

func hasSum(e spec.Expr) bool {
	switch e := e.(type) {
	case spec.Binary:
		return hasSum(e.Left) || hasSum(e.Right)
	case spec.Call:
		return e.Func == sum || slices.ContainsFunc(e.Args, hasSum)
	}
	return false
}
