package spec

import (
	"strconv"
	"strings"
)

const indentStep = "  "

// String gives the readable text form, which ParseText reads back. The rules' sources are left out.
func (s Spec) String() string {
	var b strings.Builder
	if s.Status != "" {
		b.WriteString("status: " + string(s.Status) + "\n")
	}
	section := func(heading string, lines []string) {
		if len(lines) > 0 {
			b.WriteString(heading + ":\n" + indentStep + strings.Join(lines, "\n"+indentStep) + "\n")
		}
	}
	section("format", formatLines(nil, s.Format, ""))
	arguments := make([]string, len(s.Arguments))
	for i, a := range s.Arguments {
		arguments[i] = a.String()
	}
	section("arguments", arguments)
	section("constraints", ruleLines(s.Rules))
	section("unread", sentenceLines(s.Unread))
	section("notes", sentenceLines(s.Notes))
	return b.String()
}

// FormatText gives a format tree alone in the text form.
func FormatText(format []Node) string {
	return strings.Join(formatLines(nil, format, ""), "\n")
}

func formatLines(lines []string, nodes []Node, indent string) []string {
	for _, n := range nodes {
		switch n := n.(type) {
		case Line:
			lines = append(lines, indent+strings.TrimSpace("line "+tokensText(n.Body)))
		case Repeat:
			lines = append(lines, indent+"repeat "+countText(n)+":")
			lines = formatLines(lines, n.Body, indent+indentStep)
		}
	}
	return lines
}

func countText(r Repeat) string {
	switch {
	case r.Count != nil:
		return exprText(r.Count)
	case len(r.Sentinel) > 0:
		return "until " + strconv.Quote(strings.Join(r.Sentinel, " "))
	}
	return "until end"
}

func tokensText(nodes []Node) string {
	parts := make([]string, len(nodes))
	for i, n := range nodes {
		parts[i] = tokenText(n)
	}
	return strings.Join(parts, " ")
}

func tokenText(n Node) string {
	switch n := n.(type) {
	case Field:
		if n.Type == Int {
			return n.Name
		}
		return n.Name + ":" + string(n.Type)
	case Literal:
		return strconv.Quote(n.Text)
	case Repeat:
		body := tokensText(n.Body)
		if len(n.Body) != 1 {
			body = "(" + body + ")"
		}
		return body + "[" + countText(n) + "]"
	case Choice:
		options := make([]string, len(n.Options))
		for i, option := range n.Options {
			options[i] = strings.TrimSpace(strconv.Quote(option.Tag) + " " + tokensText(option.Body))
		}
		return n.Name + "{" + strings.Join(options, " | ") + "}"
	}
	return "?"
}

// ruleLines joins neighbouring comparisons into chains, as in 1 <= k <= n.
func ruleLines(rules []Rule) []string {
	var (
		lines    []string
		chainEnd string
	)
	for _, rule := range rules {
		c, ok := rule.Constraint.(Compare)
		if !ok || c.Relation != Less && c.Relation != AtMost {
			lines, chainEnd = append(lines, rule.Constraint.String()), ""
			continue
		}
		left, right := exprText(c.Left), exprText(c.Right)
		if left != chainEnd {
			lines = append(lines, left)
		}
		lines[len(lines)-1] += " " + string(c.Relation) + " " + right
		if chainEnd = right; len(Refs(c.Right)) == 0 {
			chainEnd = ""
		}
	}
	return lines
}

func sentenceLines(sentences []string) []string {
	lines := make([]string, len(sentences))
	for i, sentence := range sentences {
		lines[i] = strings.TrimSpace("- " + strings.Join(strings.Fields(sentence), " "))
	}
	return lines
}
