package layout

import (
	"cmp"
	"fmt"
	"slices"

	"stab/stages/parse/internal/formula"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

// builder turns an arrangement into a format tree.
type builder struct {
	Layout
	counts  []*formula.Node
	samples map[*Field][]string
	// taken holds the names in use, and stated all those that the text uses.
	taken, stated map[string]bool
	// shared gives the names that are to be replaced with those of their twins.
	shared map[string]string
	loops  []*Loop
	line   int
	failed bool
}

func build(o outline, found *arrangement, samples []sample, sentences []prose.Sentence, shared map[string]string) (Layout, bool) {
	b := builder{shared: shared, samples: map[*Field][]string{}, taken: map[string]bool{"until": true, "input": true}, stated: boundedLabels(sentences)}
	b.Spans, b.Aliases, b.powers = o.spans, map[string]spec.Expr{}, map[string]spec.Expr{}
	b.described = o.described
	b.rebuild = func(names map[string]string) (Layout, bool) { return build(o, found, samples, sentences, names) }
	r := newReplay(samples)
	r.rows, r.see = found.rows, func(f *Field, token string) { b.samples[f] = append(b.samples[f], token) }
	for _, example := range samples {
		r.run(example)
	}
	for _, g := range o.groups {
		for _, f := range g.fields() {
			b.stated[f.label()] = true
		}
	}
	b.adoptOrphans(found.rows, sentences)
	for _, g := range found.skipped {
		if !g.unnamed() || g.rows != nil && !found.repeats(g) {
			b.Doubts = append(b.Doubts, sentences[g.at.Sentence].Text)
		}
	}
	if found.cost >= serious {
		b.Notes = append(b.Notes, "The examples, more than the text, decided how the lines are arranged.")
	}
	b.Format = b.rows(found.rows, 0)
	b.doubtGuessedCounts()
	return b.Layout, !b.failed
}

// repeats reports whether a group such as "then t cases follow" only announces a repeat that the arrangement has.
func (a *arrangement) repeats(g *group) bool {
	counts := func(b *block) bool { return b.count != nil && b.count.String() == g.rows.String() }
	return len(g.items) == 0 && len(g.options) == 0 && slices.ContainsFunc(a.rows, func(r row) bool { return slices.ContainsFunc(r.blocks, counts) })
}

func (b *builder) rows(rows []row, depth int) []spec.Node {
	var nodes []spec.Node
	for len(rows) > 0 {
		if len(rows[0].blocks) == depth {
			nodes = append(nodes, spec.Line{Body: b.items(rows[0].items, nil)})
			b.line++
			rows = rows[1:]
			continue
		}
		outer, end := rows[0].blocks[depth], 1
		for end < len(rows) && len(rows[end].blocks) > depth && rows[end].blocks[depth] == outer {
			end++
		}
		loop := &Loop{Count: b.count(item{count: outer.count}), Cases: outer.cases}
		body := b.within(loop, func() []spec.Node { return b.rows(rows[:end], depth+1) })
		nodes = append(nodes, spec.Repeat{Count: loop.Count, Sentinel: outer.sentinel, Body: body})
		rows = rows[end:]
	}
	return nodes
}

func (b *builder) within(loop *Loop, body func() []spec.Node) []spec.Node {
	outer := b.loops
	b.loops = append(slices.Clip(outer), loop)
	defer func() { b.loops = outer }()
	return body()
}

func (b *builder) count(it item) spec.Expr {
	if it.count == nil {
		return nil
	}
	e, ok := b.Expr(it.count, Span{Sentence: Anywhere}, nil)
	b.failed = b.failed || !ok
	b.counts = append(b.counts, it.count)
	return e
}

// doubtGuessedCounts finds each count that only the examples gave, though another number that counts nothing fits them as well.
func (b *builder) doubtGuessedCounts() {
	for _, v := range b.Variables {
		// The search takes a guess from the declaration itself, where a stated count is a node of its own.
		if v.Symbol == nil || len(v.Samples) == 0 || !slices.Contains(b.counts, v.Symbol) {
			continue
		}
		for _, rival := range b.Variables {
			counting := func(count *formula.Node) bool { return mentions(count, rival.Symbol) }
			if rival.Symbol != nil && rival.Type == spec.Int && slices.Equal(rival.Samples, v.Samples) && !slices.ContainsFunc(b.counts, counting) {
				b.Doubts = append(b.Doubts, fmt.Sprintf("The examples do not show whether a count is %s or %s.", v.Name, rival.Name))
			}
		}
	}
}

func (b *builder) items(items []item, choice *Variable) []spec.Node {
	var nodes []spec.Node
	for _, it := range items {
		switch {
		case it.options != nil:
			nodes = append(nodes, b.choice(it))
		case it.array:
			loop := &Loop{Count: b.count(it), InLine: true}
			body := b.within(loop, func() []spec.Node { return b.items(scalars(it), choice) })
			if nodes = append(nodes, spec.Repeat{Count: loop.Count, Body: body}); it.count == nil {
				b.Doubts = append(b.Doubts, fmt.Sprintf("The number of values of %s on a line is not known.", b.Variables[len(b.Variables)-1].Name))
			}
		default:
			v := b.variable(it.fields[0], "")
			v.Choice = choice
			nodes = append(nodes, spec.Field{Name: v.Name, Type: v.Type})
		}
	}
	return nodes
}

func (b *builder) choice(it item) spec.Node {
	tag := b.variable(it.fields[0], "type")
	choice := spec.Choice{Name: tag.Name}
	for _, o := range it.options {
		tag.Tags = append(tag.Tags, o.tag)
		first := len(b.Variables)
		choice.Options = append(choice.Options, spec.Option{Tag: o.tag, Body: b.items(o.items, tag)})
		for _, v := range b.Variables[first:] {
			v.Option = o.tag
		}
	}
	return choice
}

func (b *builder) variable(f *Field, fallback string) *Variable {
	v := &Variable{Field: *f, Loops: b.loops, Line: b.line, Samples: b.samples[f]}
	b.Guessed = b.Guessed || f.shown
	if v.Type == "" {
		v.Type = commonType(v.Samples)
	}
	if v.Name = f.label(); v.Name == "" {
		v.Name = b.invent(v, fallback)
	}
	for b.taken[v.Name] {
		v.Name += "'"
	}
	b.taken[v.Name] = true
	v.Name = cmp.Or(b.shared[v.Name], v.Name)
	b.Variables = append(b.Variables, v)
	return v
}

func commonType(tokens []string) spec.Type {
	common := spec.Int
	for _, token := range tokens {
		if kind := typeOf(token); kind == spec.Word || kind == spec.Real && common == spec.Int {
			common = kind
		}
	}
	return common
}

// invent picks a plain name that the statement does not use.
func (b *builder) invent(v *Variable, preferred string) string {
	var names []string
	switch {
	case preferred != "":
		names = []string{preferred}
	case v.IsString() && v.Repeated() && !v.Innermost().InLine && v.Length != nil:
		names = []string{"row", "s"}
	case v.IsString():
		names = []string{"s", "t", "w"}
	case v.Repeated() && v.Innermost().InLine:
		names = []string{"a", "b", "c"}
	case len(v.Loops) == 0 && v.Line == 0:
		names = []string{"n", "m", "k"}
	}
	for _, name := range append(names, "x", "y", "z", "u", "v", "w", "p", "q") {
		if !b.taken[name] && !b.stated[name] {
			return name
		}
	}
	return "x"
}
