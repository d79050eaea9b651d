package translate

import (
	"math/big"
	"slices"

	"stab/stages/saturate/internal/interval"
	"stab/stages/saturate/internal/model"
	"stab/stages/spec"
)

// apply states a rule on the main reading, with all that it implies.
func (t *translator) apply(rule int) {
	c := t.spec.Rules[rule].Constraint
	t.applyTo(&t.main, c)
	switch c := c.(type) {
	case spec.Compare:
		t.applyPositions(rule, c)
	case spec.AnyOf:
		t.applyPositions(rule, slices.Concat(c.Alternatives...)...)
	case spec.Total:
		t.applyTotal(c)
	case spec.Distinct:
		t.applyDistinct(c)
	case spec.Graph:
		t.applyGraph(c)
	case spec.Occurs:
		t.applyOccurs(c)
	case spec.Exists:
		t.applyExists(rule, c)
	case spec.Parents:
		t.vertices = append(t.vertices, t.integer(&t.main, c.Vertices))
	}
}

// applyTo states what a rule demands of a single reading.
func (t *translator) applyTo(r *reading, c spec.Constraint) {
	switch c := c.(type) {
	case spec.Compare:
		t.applyCompare(r, c)
	case spec.When:
		if r.tag != "" && r.of.Choice == c.Choice && slices.Contains(c.Tags, r.tag) {
			t.applyCompare(r, c.Then)
		}
	case spec.AnyOf:
		t.applyAnyOf(r, c)
	case spec.OneOf:
		t.applyOneOf(r, c)
	case spec.Is:
		t.applyProperty(r, c)
	case spec.Graph, spec.Parents:
		for _, bound := range spec.VertexRanges(c) {
			t.applyImplied(r, bound)
		}
	}
}

// integral reports whether expressions are about the integers and lengths of one reading.
func (t *translator) integral(exprs ...spec.Expr) bool {
	return !slices.ContainsFunc(spec.Refs(exprs...), func(ref spec.Ref) bool {
		f := t.fields[ref.Name]
		return ref.Aspect == spec.Prev || ref.Aspect == spec.Decimals ||
			(ref.Aspect == spec.Value || ref.Aspect == spec.At) && f.Type != spec.Int || ref.Aspect == spec.Len && !f.measured
	})
}

func (t *translator) applyCompare(r *reading, c spec.Compare) {
	if !t.integral(c.Left, c.Right) {
		return
	}
	difference := t.difference(r, c)
	t.require(c.Relation, difference)
	if r.of == nil && c.Relation != spec.NotEqual {
		t.notNegative = append(t.notNegative, difference)
	}
}

// applyImplied is applyCompare for a rule that the statement does not give, and that so suggests no boundary.
func (t *translator) applyImplied(r *reading, c spec.Compare) {
	if t.integral(c.Left, c.Right) {
		t.require(c.Relation, t.difference(r, c))
	}
}

func (t *translator) applyAnyOf(r *reading, c spec.AnyOf) {
	slacks := make([]model.Sum, len(c.Alternatives))
	for i, alternative := range c.Alternatives {
		found := false
		for _, compare := range alternative {
			if !t.integral(compare.Left, compare.Right) {
				continue
			}
			slack := t.slack(compare.Relation, t.difference(r, compare))
			if found {
				slack = t.Model.Apply(model.Min, slacks[i], slack)
			}
			slacks[i], found = slack, true
		}
	}
	t.Model.RequireAny(slacks)
}

func (t *translator) applyOneOf(r *reading, c spec.OneOf) {
	if t.fields[c.Name].Type != spec.Int {
		return
	}
	var values []model.Sum
	for _, token := range c.Tokens {
		if value, ok := new(big.Int).SetString(token, 10); ok {
			values = append(values, model.Sum{Const: interval.OfBig(value)})
		}
	}
	t.requireAmong(t.variable(r, valueOf(c.Name)), values)
}

func (t *translator) applyProperty(r *reading, c spec.Is) {
	m, f := t.Model, t.fields[c.Name]
	switch {
	case c.Property == spec.Prime && f.Type == spec.Int:
		m.RequirePrime(t.variable(r, valueOf(c.Name)))
	case c.Property == spec.OneOrPrime && f.Type == spec.Int:
		m.RequireOrder(model.Number(1), t.variable(r, valueOf(c.Name)))
		m.RequirePrime(m.Apply(model.Max, t.variable(r, valueOf(c.Name)), model.Number(2)))
	case c.Property == spec.Composite && f.Type == spec.Int:
		t.requireComposite(t.variable(r, valueOf(c.Name)))
	case c.Property == spec.PowerOfTwo && f.Type == spec.Int:
		power := m.Apply(model.Pow, model.Number(2), m.NewVar(interval.All))
		t.require(spec.Equal, power.Minus(t.variable(r, valueOf(c.Name))))
	}
	if rule, ok := c.Property.LengthRule(lengthOf(c.Name), int64(len([]rune(f.alphabet)))); ok {
		t.applyImplied(r, rule)
	}
}

func (f *field) letters() model.Sum { return model.Number(int64(len([]rune(f.alphabet)))) }

// applyChoices gives each option of a choice a reading of its own, where rules tell them apart.
// A field that options share is then the largest of its copies.
func (t *translator) applyChoices() {
	for _, tag := range t.order {
		told := slices.ContainsFunc(tag.rules, func(rule int) bool {
			when, ok := t.spec.Rules[rule].Constraint.(spec.When)
			return ok && when.Choice == tag.Name
		})
		if told {
			t.applyChoice(tag)
		}
	}
}

func (t *translator) applyChoice(tag *field) {
	var options []*reading
	for _, option := range tag.tokens {
		r := newReading(&field{Variable: spec.Variable{Repeats: tag.Repeats, Choice: tag.Name}})
		r.tag, r.pending = option, slices.Clone(tag.rules)
		options = append(options, r)
	}
	for _, f := range t.order {
		if f.Choice != tag.Name || f.Type != spec.Int {
			continue
		}
		var copies []model.Sum
		for _, r := range options {
			if r.copies(f, spec.Value) {
				copies = append(copies, t.variable(r, valueOf(f.Name)))
			}
		}
		if len(copies) > 0 {
			t.require(spec.Equal, t.reduce(model.Max, copies).Minus(t.main.values[valueOf(f.Name)]))
		}
	}
	for _, r := range options {
		t.complete(r)
	}
}

func (t *translator) reduce(op model.Op, sums []model.Sum) model.Sum {
	result := sums[0]
	for _, s := range sums[1:] {
		result = t.Model.Apply(op, result, s)
	}
	return result
}

// readings returns the counts of the loops over which a scope gathers a field.
func (t *translator) readings(f *field, scope spec.Scope) []model.Sum {
	from := max(f.depth()-1, 0)
	if outer, ok := t.fields[string(scope)]; scope == spec.WholeInput {
		from = 0
	} else if ok {
		from = min(outer.depth(), f.depth())
	}
	var counts []model.Sum
	for _, loop := range f.Repeats[from:] {
		counts = append(counts, t.counts[loop.ID])
	}
	return counts
}

// repeated multiplies s by the counts.
func (t *translator) repeated(s model.Sum, counts []model.Sum) model.Sum {
	for _, count := range slices.Backward(counts) {
		s = t.Model.Expand(s, count)
	}
	return s
}

func (t *translator) applyTotal(c spec.Total) {
	refs := spec.Refs(c.Of)
	if len(refs) == 0 || hasAspect(refs, spec.Index) || !t.integral(c.Of, c.Bound) {
		return
	}
	f := t.lastRead(refs)
	counts := t.readings(f, c.Per)
	excess := func(r *reading) model.Sum { // has the sign of the sum less the bound
		each, bound, _ := t.common(t.lower(r, c.Of), t.lower(&t.main, c.Bound))
		return t.repeated(each, counts).Minus(bound)
	}
	if c.AtLeast && c.Relation != spec.Equal || c.Relation == spec.NotEqual {
		t.require(c.Relation, excess(&t.main))
		return
	}
	relation := c.Relation
	if relation == spec.Equal {
		// Elements can make up an exact sum unevenly, as long as some may be above the mean.
		above := newReading(f)
		above.unranked = true
		t.require(spec.AtMost, excess(above))
		t.complete(above)
		relation = spec.AtMost
	}
	t.require(relation, model.Sum{}.Minus(excess(&t.main)))
	if !slices.ContainsFunc(refs, t.isElement) {
		t.stated = append(t.stated, statedSum{each: t.lower(&t.main, c.Of).over, field: f, loops: len(counts)})
	}
}

func (t *translator) isElement(ref spec.Ref) bool {
	return ref.Aspect == spec.Count || ref.Aspect == spec.Value && t.role(t.fields[ref.Name]) == Element
}
