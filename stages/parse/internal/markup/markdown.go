package markup

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// markdown rewrites blocks where they stand, so that an example without a fence stays as it is.
// Only blocks are parsed: Markdown's rules for * _ and \ would damage formulas.
type markdown struct {
	source string
	out    strings.Builder
	// done is how much of the source has been written.
	done int
}

func fromMarkdown(source string) (string, error) {
	for line := range strings.Lines(source) {
		marks := line[:len(line)-len(strings.TrimLeft(line, ">-+*.) \t0123456789"))]
		if strings.Count(marks, ">")+strings.Count(marks, "- ")+strings.Count(marks, "* ")+strings.Count(marks, "+ ")+
			strings.Count(marks, ". ")+strings.Count(marks, ") ") > MostNesting {
			return "", errNesting
		}
	}
	blocks := parser.NewParser(
		parser.WithBlockParsers(parser.DefaultBlockParsers()...),
		parser.WithParagraphTransformers(util.Prioritized(extension.NewTableParagraphTransformer(), 0)),
	)
	m := markdown{source: source}
	if err := ast.Walk(blocks.Parse(text.NewReader([]byte(source))), m.visit); err != nil {
		return "", err
	}
	return m.out.String() + source[m.done:], nil
}

func (m *markdown) replace(from, to int, with string) {
	if from >= m.done && to >= from {
		m.out.WriteString(m.source[m.done:from] + with)
		m.done = to
	}
}

func (m *markdown) lineStart(at int) int { return strings.LastIndexByte(m.source[:at], '\n') + 1 }

func (m *markdown) visit(node ast.Node, entering bool) (ast.WalkStatus, error) {
	if !entering || node.Type() != ast.TypeBlock {
		return ast.WalkContinue, nil
	}
	switch n := node.(type) {
	case *ast.Paragraph, *ast.TextBlock:
		m.paragraph(n.Lines())
	case *ast.FencedCodeBlock:
		if n.Info != nil {
			m.replace(n.Info.Segment.Start, n.Info.Segment.Stop, "")
		}
	case *tables.TableHeader, *tables.TableRow:
		m.row(n)
		return ast.WalkSkipChildren, nil
	case *ast.HTMLBlock:
		if lines := n.Lines(); lines.Len() > 0 {
			from, to := lines.At(0).Start, max(lines.At(lines.Len()-1).Stop, n.ClosureLine.Stop)
			plain, err := fromHTML(m.source[from:to])
			m.replace(from, to, plain)
			return ast.WalkContinue, err
		}
	}
	return ast.WalkContinue, nil
}

var (
	emphasis = regexp.MustCompile(`(^|[\s(])(?:\*([A-Za-z][\w ]*?)\*|_([A-Za-z][A-Za-z ]*?)_)([\s).,;:]|$)`)
	image    = regexp.MustCompile(`!\[[^\]\n]{0,200}\]\([^)\n]{0,300}\)`)
)

func (m *markdown) paragraph(lines *text.Segments) {
	for i := range lines.Len() {
		segment := lines.At(i)
		line := strings.TrimSuffix(m.source[segment.Start:segment.Stop], "\n")
		if countWords(line) < 2 && !strings.Contains(line, "![") {
			continue
		}
		from, to := segment.Start, segment.Start+len(line)
		plain := image.ReplaceAllString(emphasis.ReplaceAllString(line, "$1$2$3$4"), "<image>")
		if start := m.lineStart(from); i == 0 && start < from && start >= m.done {
			from, plain = start, "- "+plain
		}
		if i+1 < lines.Len() && len(line) >= narrowest && !strings.HasSuffix(line, "  ") && !strings.HasSuffix(line, ":") {
			to, plain = lines.At(i+1).Start, plain+" "
		}
		m.replace(from, to, plain)
	}
}

func (m *markdown) row(row ast.Node) {
	var cells []string
	from := -1
	for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
		if cell.Lines().Len() > 0 {
			segment := cell.Lines().At(0)
			cells, from = append(cells, m.source[segment.Start:segment.Stop]), segment.Start
		}
	}
	if from < 0 {
		return
	}
	lines := strings.SplitAfterN(m.source[from:], "\n", 3)
	to := from + len(lines[0])
	if row.Kind() == tables.KindTableHeader && len(lines) > 1 {
		to += len(lines[1]) // the rule under it
	}
	m.replace(m.lineStart(from), to, strings.Join(cells, CellBreak)+"\n")
}
