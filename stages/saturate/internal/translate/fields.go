package translate

import (
	"fmt"
	"slices"
	"strings"

	"stab/stages/saturate/internal/model"
	"stab/stages/spec"
)

// field is a variable of the format and what the rules make of it.
type field struct {
	spec.Variable
	position int
	// rules are the positions of the rules that mention it.
	rules []int
	// drives is set for an integer that stands in a count or gives a length.
	drives bool
	// varies is set when the rules keep its readings from all being the same size.
	varies bool
	// measured is set when its length is a quantity.
	measured bool
	summed   bool
	alphabet string
	tokens   []string
	// width is the most characters that a token takes, where its length is not a quantity.
	width int64
	// length is the quantity, if measured.
	length model.Sum
	// extremes are its lowest and highest readings, once a rule has needed them.
	extremes []model.Sum
}

func (f *field) depth() int { return len(f.Repeats) }

func valueOf(name string) spec.Ref  { return spec.Ref{Name: name} }
func lengthOf(name string) spec.Ref { return spec.Ref{Name: name, Aspect: spec.Len} }

// survey lists the fields and notes how the format and the rules use each.
func (t *translator) survey() error {
	variables := spec.Variables(t.format)
	fields := make([]field, len(variables))
	t.fields = make(map[string]*field, len(variables))
	for i, v := range variables {
		fields[i] = field{Variable: v, position: i, measured: v.Type == spec.Word || v.Type == spec.Text}
		t.fields[v.Name] = &fields[i]
		t.order = append(t.order, &fields[i])
	}
	for i, rule := range t.spec.Rules {
		for _, name := range spec.Names(rule.Constraint) {
			f, ok := t.fields[name]
			if !ok {
				return fmt.Errorf("%s: %w: the format has no %s", rule.Constraint, ErrMalformed, name)
			}
			if len(f.rules) == 0 || f.rules[len(f.rules)-1] != i {
				f.rules = append(f.rules, i)
			}
		}
		t.surveyRule(rule.Constraint)
	}
	t.surveyFormat(t.format)
	t.casesLoop = t.findCases()
	return nil
}

func (t *translator) surveyFormat(nodes []spec.Node) {
	for _, node := range nodes {
		switch node := node.(type) {
		case spec.Line:
			t.surveyFormat(node.Body)
		case spec.Repeat:
			t.loops = append(t.loops, node)
			t.markDrivers(node.Count)
			t.surveyFormat(node.Body)
		case spec.Choice:
			tag := t.fields[node.Name]
			tag.measured = false
			for _, option := range node.Options {
				tag.tokens = append(tag.tokens, option.Tag)
				t.surveyFormat(option.Body)
			}
		}
	}
}

func (t *translator) markDrivers(exprs ...spec.Expr) {
	for _, ref := range spec.Refs(exprs...) {
		if f, ok := t.fields[ref.Name]; ok && ref.Aspect == spec.Value {
			f.drives = true
		}
	}
}

func (t *translator) surveyRule(c spec.Constraint) {
	switch c := c.(type) {
	case spec.Compare:
		t.surveyCompare(c)
	case spec.Alphabet:
		t.fields[c.Name].alphabet = c.Chars
	case spec.OneOf:
		t.fields[c.Name].tokens = c.Tokens
	case spec.Distinct:
		for _, name := range c.Names {
			f := t.fields[name]
			f.varies = f.varies || f.Type == spec.Int
		}
	case spec.Occurs:
		for _, name := range c.Names {
			f := t.fields[name]
			f.varies = f.varies || f.Type == spec.Int
		}
	case spec.Total:
		for _, ref := range spec.Refs(c.Of) {
			f := t.fields[ref.Name]
			f.summed = true
			f.measured = f.measured || ref.Aspect == spec.Len
		}
	}
}

func (t *translator) surveyCompare(c spec.Compare) {
	refs := spec.Refs(c.Left, c.Right)
	positional := hasAspect(refs, spec.Prev) || c.Relation == spec.Equal && hasAspect(refs, spec.Index)
	last := t.lastRead(refs)
	for _, ref := range refs {
		f := t.fields[ref.Name]
		f.measured = f.measured || ref.Aspect == spec.Len
		f.varies = f.varies || positional && f.depth() == last.depth()
	}
	if c.Relation == spec.Equal && hasAspect(refs, spec.Len) {
		t.markDrivers(c.Left, c.Right)
	}
}

func hasAspect(refs []spec.Ref, aspect spec.Aspect) bool {
	return slices.ContainsFunc(refs, func(ref spec.Ref) bool { return ref.Aspect == aspect })
}

// lastRead returns the most deeply repeated of the fields, the latest among equals, or nil for none.
func (t *translator) lastRead(refs []spec.Ref) *field {
	var last *field
	for _, ref := range refs {
		f := t.fields[ref.Name]
		if last == nil || f.depth() > last.depth() || f.depth() == last.depth() && f.position > last.position {
			last = f
		}
	}
	return last
}

// findCases returns the ID of the loop over independent cases, or -1. That loop is the whole input
// after its count. A single line repeated n times is taken for the rows of one case.
func (t *translator) findCases() int {
	if len(t.order) == 0 {
		return -1
	}
	cases, ok := t.format[len(t.format)-1].(spec.Repeat)
	first := slices.IndexFunc(t.order, func(f *field) bool { return f.depth() > 0 })
	last := t.order[len(t.order)-1]
	if !ok || first < 0 || last.depth() == 0 || last.Repeats[0].ID != 0 || last.Repeats[0].InLine {
		return -1
	}
	if cases.Count == nil {
		return 0
	}
	count, ok := cases.Count.(spec.Ref)
	switch name := strings.ToLower(count.Name); {
	case !ok || count.Aspect != spec.Value:
		return -1
	case name == "t":
		return 0
	case first > 1 || (name == "n" || name == "m") && len(cases.Body) == 1:
		return -1
	}
	return 0
}

// inCase reports whether a field is read at most once in a case.
func (t *translator) inCase(f *field) bool {
	return f.depth() == 0 || f.depth() == 1 && f.Repeats[0].ID == t.casesLoop
}
