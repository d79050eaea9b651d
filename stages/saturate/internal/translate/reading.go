package translate

import (
	"slices"
	"strconv"
	"strings"

	"stab/stages/saturate/internal/interval"
	"stab/stages/saturate/internal/model"
	"stab/stages/spec"
)

// reading is one pass through a loop. The main reading holds the variables that get settings;
// any other has its own copies of the elements that it touches, and shares the rest.
type reading struct {
	values map[spec.Ref]model.Sum
	// of is a field of the loop, or nil for the main reading. Fields as deep as it are copied.
	of *field
	// index is the position in the loop, where that is known.
	index *model.Sum
	// tag limits the reading to one option of the choice around of.
	tag string
	// unranked lets a copy exceed the main reading of a field that is summed or is a size.
	unranked bool
	// lowest negates its variables, so that a search, which tries high values first, tries its low ones.
	lowest bool
	// sharesAll makes no copies, so that only the index differs from the main reading.
	sharesAll bool
	// pending are the rules about its copies, and applied those that are stated already.
	pending, applied []int
}

func newReading(of *field) *reading { return &reading{values: map[spec.Ref]model.Sum{}, of: of} }

// copies reports whether the reading has a variable of its own for a reference.
func (r *reading) copies(f *field, aspect spec.Aspect) bool {
	switch {
	case r.of == nil:
		return true
	case r.sharesAll || f.depth() < r.of.depth():
		return false
	case r.tag != "" && (f.Choice != r.of.Choice || !slices.Contains(f.Tags, r.tag)):
		return false
	case aspect == spec.Len:
		return f.varies
	case aspect == spec.Value:
		return f.varies || !f.drives
	}
	return true
}

// variable returns what a reference stands for in a reading, and makes it on first use.
func (t *translator) variable(r *reading, ref spec.Ref) model.Sum {
	if s, ok := r.values[ref]; ok {
		return s
	}
	f, ok := t.fields[ref.Name]
	switch {
	case !ok:
		t.fail("the format has no %s", ref.Name)
		return model.Sum{}
	case ref.Aspect == spec.Index:
		return t.index(r, f)
	case ref.Aspect == spec.At:
		return t.element(ref)
	case !r.copies(f, ref.Aspect):
		return t.variable(&t.main, ref)
	}
	s := t.Model.NewVar(interval.All)
	if r.lowest {
		s = model.Sum{}.Minus(s)
	}
	r.values[ref] = s
	if ref.Aspect == spec.Count {
		t.boundCount(r, f, ref.Text, s)
	}
	if r.of != nil {
		r.pending = append(r.pending, f.rules...)
		if ref.Aspect != spec.Count && !r.unranked && (f.drives || f.summed || ref.Aspect == spec.Len) {
			t.Model.RequireOrder(s, t.variable(&t.main, ref))
		}
	}
	return s
}

func (t *translator) index(r *reading, f *field) model.Sum {
	if f.depth() == 0 {
		return model.Number(1)
	}
	if r.of != nil && f.depth() < r.of.depth() {
		r = &t.main
	}
	if r.index != nil && f.depth() == r.of.depth() {
		return *r.index
	}
	key := spec.Ref{Aspect: spec.Index, Text: strconv.Itoa(f.Repeats[f.depth()-1].ID)}
	index, ok := r.values[key]
	if !ok {
		index = t.Model.NewVar(interval.AtLeast(interval.One))
		t.Model.RequireOrder(index, t.lastIndex(f))
		r.values[key] = index
	}
	return index
}

// passes returns the count of the innermost loop around a field.
func (t *translator) passes(f *field) model.Sum {
	if f.depth() == 0 {
		return model.Number(1)
	}
	count, known := t.counts[f.Repeats[f.depth()-1].ID]
	if !known {
		t.fail("index(%s) is used before its repeat begins", f.Name)
	}
	return count
}

// lastIndex is passes, but 1 for an empty loop, whose rules must not make the model infeasible.
func (t *translator) lastIndex(f *field) model.Sum {
	return t.Model.Apply(model.Max, t.passes(f), model.Number(1))
}

// ends returns the readings at the first and the last position of a field's loop.
func (t *translator) ends(f *field) [2]*reading {
	first, last := newReading(f), newReading(f)
	one, count := model.Number(1), t.lastIndex(f)
	first.index, last.index = &one, &count
	return [2]*reading{first, last}
}

// count lowers the count of a repeat. One that changes with an index is taken at its larger end.
func (t *translator) count(e spec.Expr) model.Sum {
	for _, ref := range spec.Refs(e) {
		if f, ok := t.fields[ref.Name]; ok && ref.Aspect == spec.Index {
			ends := t.ends(f)
			ends[0].sharesAll, ends[1].sharesAll = true, true
			return t.Model.Apply(model.Max, t.integer(ends[0], e), t.integer(ends[1], e))
		}
	}
	return t.integer(&t.main, e)
}

// complete states the rules about a reading's copies, which may call for more copies.
func (t *translator) complete(r *reading) {
	for ; len(r.pending) > 0; r.pending = r.pending[1:] {
		if rule := r.pending[0]; !slices.Contains(r.applied, rule) {
			r.applied = append(r.applied, rule)
			t.applyTo(r, t.spec.Rules[rule].Constraint)
		}
	}
}

// another returns a further reading of a value, bound by the same rules.
func (t *translator) another(f *field, lowest bool) model.Sum {
	r := newReading(f)
	r.lowest = lowest
	s := t.variable(r, valueOf(f.Name))
	t.complete(r)
	return s
}

// boundCount limits how many characters of a string are among those of text.
func (t *translator) boundCount(r *reading, f *field, text string, count model.Sum) {
	m := t.Model
	m.RequireOrder(model.Number(0), count)
	if f.Type == spec.Int || f.Type == spec.Real || !f.measured {
		m.RequireOrder(count, model.Number(1))
		return
	}
	length := t.variable(r, lengthOf(f.Name))
	m.RequireOrder(count, length)
	if f.alphabet != "" && !strings.ContainsAny(f.alphabet, text) {
		m.RequireOrder(count, model.Number(0))
		return
	}
	// Counts of different characters share the string, and fill it if they cover its alphabet.
	for _, other := range t.countedTexts(r, f) {
		if !strings.ContainsAny(other, text) {
			count, text = count.Plus(r.values[spec.Ref{Name: f.Name, Aspect: spec.Count, Text: other}]), text+other
		}
	}
	m.RequireOrder(count, length)
	if f.alphabet != "" && strings.Trim(f.alphabet, text) == "" {
		m.RequireOrder(length, count)
	}
}

func (t *translator) countedTexts(r *reading, f *field) []string {
	var texts []string
	for ref := range r.values {
		if ref.Name == f.Name && ref.Aspect == spec.Count {
			texts = append(texts, ref.Text)
		}
	}
	slices.Sort(texts)
	return texts
}
