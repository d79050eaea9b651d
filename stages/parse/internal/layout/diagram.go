package layout

import (
	"slices"
	"strings"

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
	// names is empty, and dotted set, for a vertical ellipsis.
	names  []*formula.Node
	dotted bool
	// glued is set when the names touch, as the characters of a string do.
	glued bool
	at    Span
}

var diagramIntros = prose.Words("format form follow following formatted below :")

// placeholders stand in a diagram for lines that another diagram draws.
var placeholders = prose.Words("case test testcase query operation event")

func readDiagram(sentences []prose.Sentence, described int) outline {
	var o outline
	lines := findDiagram(sentences[:described], 0)
	if o.draw(lines, sentences); len(o.groups) == 0 {
		return o
	}
	if last := o.groups[len(o.groups)-1]; last.isPlaceholder() {
		o.expand(last, sentences, described, lines[len(lines)-1].at.Sentence+1)
	}
	for i := range sentences[:described] {
		if sentences[i].Says("line", "input") { // It explains the diagram.
			o.spans = append(o.spans, Span{Sentence: i})
		}
	}
	return o
}

func (g *group) isPlaceholder() bool {
	return g.rows != nil && len(g.items) == 1 && !g.unnamed() && placeholders.Has(strings.ToLower(g.items[0].fields[0].Symbol.Text))
}

// expand replaces a placeholder with the typed records or the diagram that follow.
func (o *outline) expand(placeholder *group, sentences []prose.Sentence, described, from int) {
	if m := findMenu(sentences[:described], from); m.options != nil {
		placeholder.items, placeholder.options = nil, m.options
		for _, option := range m.options {
			o.spans = append(o.spans, option.at)
		}
		return
	}
	at := len(o.groups) - 1
	if o.draw(findDiagram(sentences[:described], from), sentences); len(o.groups) > at+1 {
		o.groups = slices.Delete(o.groups, at, at+1)
		o.groups[at].opens = &block{count: placeholder.rows, wide: true, cases: at == 1 && len(o.groups[0].items) == 1}
	}
}

// draw adds a group for each line, and one for each run of lines around a vertical ellipsis.
func (o *outline) draw(lines []diagramLine, sentences []prose.Sentence) {
	splitCompactSubscripts(lines)
	for _, line := range lines {
		o.spans = append(o.spans, line.at)
	}
	lines = slices.DeleteFunc(slices.Clone(lines), func(l diagramLine) bool { return len(l.names) == 0 && !l.dotted })
	for len(lines) > 0 {
		period, end := findRun(lines)
		switch {
		case len(lines[0].names) == 0:
			end = 1
		case period == 0:
			o.groups, end = append(o.groups, &group{items: lines[0].items(sentences, -1), at: lines[0].at}), 1
		default:
			first := len(o.groups)
			for i := range period {
				o.groups = append(o.groups, repeatedLines(lines[i], lines[end-period+i], sentences))
			}
			if record := o.groups[first:]; period > 1 && record[0].rows != nil {
				record[0].opens = &block{count: record[0].rows, wide: true}
				for _, g := range record {
					g.rows = nil
				}
			}
		}
		lines = lines[end:]
	}
}

// findRun finds the elided run of records that the lines start with. It returns the lines in a record, or 0, and in the run.
func findRun(lines []diagramLine) (period, end int) {
	const longest = 4
	for period = 1; period <= min(longest, len(lines)/2); period++ {
		drawn, elided := period, false
		for end = period; end < len(lines); end++ {
			if len(lines[end].names) == 0 && drawn%period == 0 {
				elided = true
				continue
			}
			if !lines[drawn%period].resembles(lines[end]) {
				break
			}
			drawn, elided = drawn+1, elided || lines[end].isLast()
		}
		if elided && drawn > period && drawn%period == 0 && len(lines[end-1].names) > 0 {
			return period, end
		}
	}
	return 0, 0
}

// findDiagram returns the first run of drawn lines from a sentence on. One line alone must be introduced.
func findDiagram(sentences []prose.Sentence, from int) []diagramLine {
	var lines []diagramLine
	for i := from; i <= len(sentences); i++ {
		if i < len(sentences) && len(lines) < mostGroups {
			if line, ok := readDiagramLine(&sentences[i], i); ok {
				lines = append(lines, line)
				continue
			}
		}
		if start := i - len(lines); len(lines) > 1 || len(lines) == 1 && (start == 0 || sentences[start-1].Has(diagramIntros)) {
			return lines
		}
		lines = nil
	}
	return nil
}

func readDiagramLine(s *prose.Sentence, index int) (diagramLine, bool) {
	const longestName = 6
	line := diagramLine{at: Span{index, 0, len(s.Tokens)}}
	if len(s.Tokens) > mostGroups {
		return line, false
	}
	vertical := true
	for i, t := range s.Tokens {
		switch {
		case t.Is(">"): // A quotation mark of Markdown.
			continue
		case t.Is(":"), t.Is("."):
			line.dotted = true
			continue
		case t.IsDots(), t.Name() != nil:
			line.names = append(line.names, t.Expr)
		case t.Kind == prose.Word && len(t.Raw) <= longestName && len(s.Tokens) <= longestName && s.Text[len(s.Text)-1] != '.' && !s.At(i+1).Is(":"):
			line.names = append(line.names, &formula.Node{Kind: formula.Name, Text: t.Raw})
		default:
			return line, false
		}
		vertical = vertical && t.IsDots()
		line.glued = line.glued || len(line.names) == 2 && !t.Spaced
	}
	if vertical {
		line.names, line.dotted = nil, line.dotted || len(line.names) > 0
	}
	return line, true
}

func (l diagramLine) resembles(other diagramLine) bool {
	if len(l.names) == 0 || len(other.names) == 0 {
		return false
	}
	a := l.names[0]
	b := withBase(other.names[0], a.Text)
	return a.Text == b.Text && len(a.Args) > 0 && len(a.Args) == len(b.Args) && a.Args[0].Kind == formula.Number
}

// isLast reports whether the line is numbered by a variable, as the last of a run is.
func (l diagramLine) isLast() bool {
	return len(l.names[0].Args) == 0 || l.names[0].Args[0].Kind != formula.Number
}

// items reads the line. If it is one of many, row is the position of the subscript that counts them.
func (l diagramLine) items(sentences []prose.Sentence, row int) []item {
	names := slices.Clone(l.names)
	for i, name := range names {
		if row >= 0 && name.Kind == formula.Name {
			names[i] = running(name, min(row, max(0, len(name.Args)-1)))
		} else if len(name.Args) == 1 && name.Args[0].Kind == formula.Name && !slices.ContainsFunc(l.names, isDots) && !l.glued {
			names[i] = &formula.Node{Kind: formula.Name, Text: name.Spelling()} // M_G is one value.
		}
	}
	items := readSeries(names, func(name *formula.Node) *Field {
		f := &Field{Symbol: frozen(name, names), Declared: l.at}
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
