package layout

import (
	"slices"

	"stab/stages/parse/internal/formula"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

// diagramLine is a line of a format that is drawn, as on AtCoder:
//
//	N
//	x_1 y_1
//	:
//	x_N y_N
type diagramLine struct {
	// names is empty for a vertical ellipsis.
	names []*formula.Node
	// glued is set when the names touch, as the characters of a string do.
	glued bool
	at    Span
}

var diagramIntros = prose.Words("format form follow following formatted below :")

func readDiagram(sentences []prose.Sentence, described int) outline {
	var o outline
	lines := findDiagram(sentences[:described])
	splitCompactSubscripts(lines)
	for i := 0; i < len(lines); i++ {
		line := lines[i]
		o.spans = append(o.spans, line.at)
		if len(line.names) > 0 {
			o.groups = append(o.groups, &group{items: line.items(sentences, -1), at: line.at})
			continue
		}
		if i == 0 || i+1 == len(lines) || len(lines[i+1].names) == 0 || len(lines[i-1].names) == 0 {
			continue
		}
		first := i - 1
		for first > 0 && lines[first-1].resembles(lines[i-1]) {
			first--
		}
		for i++; i+1 < len(lines) && lines[i+1].resembles(lines[i]); i++ {
			o.spans = append(o.spans, lines[i].at)
		}
		o.spans = append(o.spans, lines[i].at)
		o.groups = slices.DeleteFunc(o.groups, func(g *group) bool { return !g.at.Before(lines[first].at) })
		o.groups = append(o.groups, repeatedLines(lines[first], lines[i], sentences))
	}
	return o
}

func findDiagram(sentences []prose.Sentence) []diagramLine {
	var lines []diagramLine
	for i := range sentences {
		line, ok := readDiagramLine(&sentences[i], i)
		switch {
		case ok && len(lines) < mostGroups && (len(lines) > 0 || i == 0 || sentences[i-1].Has(diagramIntros)):
			lines = append(lines, line)
		case len(lines) > 0:
			return lines
		}
	}
	return lines
}

func readDiagramLine(s *prose.Sentence, index int) (diagramLine, bool) {
	const longestName = 6
	line := diagramLine{at: Span{index, 0, len(s.Tokens)}}
	vertical := true
	for i, t := range s.Tokens {
		switch {
		case t.Is(":"), t.Is("."):
			continue
		case t.IsDots(), t.Name() != nil:
			line.names = append(line.names, t.Expr)
		case t.Kind == prose.Word && len(t.Raw) <= longestName && len(s.Tokens) <= longestName && s.Text[len(s.Text)-1] != '.' && !s.At(i+1).Is(":"):
			line.names = append(line.names, &formula.Node{Kind: formula.Name, Text: t.Raw})
		default:
			return line, false
		}
		vertical = vertical && t.IsDots()
		line.glued = line.glued || i == 1 && !t.Spaced
	}
	if vertical {
		line.names = nil
	}
	return line, true
}

func (l diagramLine) resembles(other diagramLine) bool {
	if len(l.names) == 0 || len(other.names) == 0 {
		return false
	}
	a, b := l.names[0], other.names[0]
	return a.Text == b.Text && len(a.Args) > 0 && len(a.Args) == len(b.Args)
}

// items reads the line. If it is one of many, row is the position of the subscript that counts them.
func (l diagramLine) items(sentences []prose.Sentence, row int) []item {
	names := slices.Clone(l.names)
	for i, name := range names {
		if row >= 0 && name.Kind == formula.Name {
			names[i] = running(name, min(row, max(0, len(name.Args)-1)))
		}
	}
	items := readSeries(names, func(name *formula.Node) *Field {
		f := &Field{Symbol: name, Declared: l.at}
		if namesString(sentences, name.Text) {
			f.Type = spec.Word
		}
		return f
	})
	switch {
	case !l.glued || len(items) == 0:
	case len(items) == 1 && items[0].array:
		items[0] = items[0].asWord()
	case sameBase(names):
		items[0].fields[0].Symbol = running(names[0], len(names[0].Args)-1)
		items = []item{item{fields: items[0].fields, count: formula.Integer(len(names))}.asWord()}
	}
	return items
}

func repeatedLines(first, last diagramLine, sentences []prose.Sentence) *group {
	from := first.names[0]
	to := withBase(last.names[0], from.Text)
	position := varying(from, to)
	g := &group{at: first.at, each: true}
	if position < len(from.Args) && position < len(to.Args) {
		g.rows, g.each = distance(from.Args[position], to.Args[position]), false
	}
	template := first
	if len(last.names[0].Args) > 0 { // Its inner counts have running subscripts: k_N, not k_1.
		template.names = last.names
	}
	g.items = template.items(sentences, position)
	for _, f := range g.fields() {
		if f.First == nil && g.rows != nil {
			f.First = from.Args[position]
		}
	}
	return g
}

// splitCompactSubscripts reads a_{11} ... a_{HW} as having two subscripts each.
func splitCompactSubscripts(lines []diagramLine) {
	for _, line := range lines {
		if len(line.names) == 0 || len(line.names[0].Args) != 1 || line.names[0].Args[0].Text != "11" {
			continue
		}
		base := line.names[0].Text
		for _, other := range lines {
			for i, name := range other.names {
				if name.Text == base && len(name.Args) == 1 {
					other.names[i] = &formula.Node{Kind: formula.Name, Text: base, Args: halves(name.Args[0])}
				}
			}
		}
	}
}

func halves(sub *formula.Node) []*formula.Node {
	switch {
	case sub.Kind == formula.Operation && sub.Text == "*":
		return sub.Args
	case sub.Kind == formula.Name && len(sub.Args) == 1:
		return []*formula.Node{{Kind: formula.Name, Text: sub.Text}, sub.Args[0]}
	case len(sub.Text) == 2 && len(sub.Args) == 0 && sub.Text[0] != '-':
		return []*formula.Node{{Kind: sub.Kind, Text: sub.Text[:1]}, {Kind: sub.Kind, Text: sub.Text[1:]}}
	}
	return []*formula.Node{sub}
}
