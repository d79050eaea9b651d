package spec

import (
	"errors"
	"fmt"
	"strings"
)

// maxNesting bounds the depth of expressions and of formats in the text form.
const maxNesting = 100

// textLine is a line of the text form that is neither blank nor a comment.
type textLine struct {
	number, indent int
	text           string
}

func (l textLine) fault(err error) error {
	return fmt.Errorf("line %d: %w", l.number, err)
}

// ParseText reads the form that Spec.String writes. Every section is optional: the Status
// is empty, and the Format nil, where the text has none. A rule's Source is its line.
func ParseText(text string) (Spec, error) {
	var s Spec
	for lines := splitLines(text); len(lines) > 0; {
		heading := lines[0]
		end := 1
		for end < len(lines) && !isHeading(lines[end].text) {
			end++
		}
		if err := s.readSection(heading, lines[1:end]); err != nil {
			return Spec{}, err
		}
		lines = lines[end:]
	}
	return s, nil
}

func splitLines(text string) []textLine {
	var lines []textLine
	for i, raw := range strings.Split(strings.TrimPrefix(text, "\ufeff"), "\n") {
		trimmed := strings.TrimSpace(raw)
		if trimmed == "" || trimmed[0] == '#' {
			continue
		}
		margin, _, _ := strings.Cut(raw, trimmed)
		margin = strings.ReplaceAll(margin, "\t", "    ")
		lines = append(lines, textLine{number: i + 1, indent: len([]rune(margin)), text: trimmed})
	}
	return lines
}

func headingOf(line string) (name, rest string) {
	name, rest, found := strings.Cut(line, ":")
	if !found {
		return "", ""
	}
	return strings.ToLower(strings.TrimSpace(name)), strings.TrimSpace(rest)
}

func isHeading(line string) bool {
	switch name, _ := headingOf(line); name {
	case "status", "format", "arguments", "constraints", "unread", "notes":
		return true
	}
	return false
}

func (s *Spec) readSection(heading textLine, body []textLine) error {
	if !isHeading(heading.text) {
		return heading.fault(fmt.Errorf(`expected "format:", "constraints:" or "unread:", found %s`, excerpt(heading.text)))
	}
	name, rest := headingOf(heading.text)
	if rest != "" && name != "status" {
		return heading.fault(fmt.Errorf("the entries of %q start on the next line", name+":"))
	}
	switch name {
	case "status":
		if s.Status = Status(rest); s.Status != Confirmed && s.Status != Guessed && s.Status != Unknown {
			return heading.fault(fmt.Errorf("the status is %q, not confirmed, guessed or unknown", rest))
		}
		if len(body) > 0 {
			return s.readSection(body[0], nil)
		}
	case "format":
		nodes, err := readBlock(body, 0)
		s.Format = append(s.Format, nodes...)
		return err
	case "arguments":
		return s.readArguments(body)
	case "constraints":
		return s.readRules(body)
	case "unread":
		s.Unread = appendSentences(s.Unread, body)
	case "notes":
		s.Notes = appendSentences(s.Notes, body)
	}
	return nil
}

func appendSentences(sentences []string, lines []textLine) []string {
	for _, line := range lines {
		sentences = append(sentences, strings.TrimSpace(strings.TrimPrefix(line.text, "-")))
	}
	return sentences
}

func (s *Spec) readRules(lines []textLine) error {
	for _, line := range lines {
		p := newParser(line.text)
		constraints := p.constraints()
		if err := p.finish(); err != nil {
			return line.fault(err)
		}
		for _, c := range constraints {
			s.Rules = append(s.Rules, Rule{Constraint: c, Source: line.text})
		}
	}
	return nil
}

// readBlock reads lines of one indentation, each with the deeper lines that follow it.
func readBlock(lines []textLine, depth int) ([]Node, error) {
	var nodes []Node
	for at := 0; at < len(lines); {
		head, end := lines[at], at+1
		if head.indent != lines[0].indent {
			return nil, head.fault(errors.New("the indentation matches no line above"))
		}
		if depth > maxNesting {
			return nil, head.fault(errTooDeep)
		}
		for end < len(lines) && lines[end].indent > head.indent {
			end++
		}
		node, err := readNode(head, lines[at+1:end], depth)
		if err != nil {
			return nil, err
		}
		nodes, at = append(nodes, node), end
	}
	return nodes, nil
}

func readNode(head textLine, body []textLine, depth int) (Node, error) {
	p := newParser(head.text)
	if p.accept("line") {
		line := Line{Body: p.tokens()}
		if err := p.finish(); err != nil {
			return nil, head.fault(err)
		}
		if len(body) > 0 {
			return nil, body[0].fault(errors.New("only the body of a repeat is indented"))
		}
		return line, nil
	}
	if !p.accept("repeat") {
		p.unexpected(`"line" or "repeat"`)
	}
	repeat := p.count()
	p.accept(":")
	if err := p.finish(); err != nil {
		return nil, head.fault(err)
	}
	if len(body) == 0 {
		return nil, head.fault(errors.New("a repeat needs indented lines below it"))
	}
	var err error
	repeat.Body, err = readBlock(body, depth+1)
	return repeat, err
}

// count reads how often a Repeat repeats.
func (p *parser) count() Repeat {
	switch {
	case !p.accept("until"):
		return Repeat{Count: p.expression()}
	case p.accept("end"):
		return Repeat{}
	}
	return Repeat{Sentinel: strings.Fields(p.quoted())}
}

// tokens reads the nodes inside a Line.
func (p *parser) tokens() []Node {
	defer p.descend()()
	var nodes []Node
	for p.err == nil {
		var group []Node
		switch {
		case p.token.kind == quotedToken:
			group = []Node{Literal{Text: p.quoted()}}
		case p.token.kind == nameToken:
			group = []Node{p.fieldOrChoice()}
		case p.accept("("):
			group = p.tokens()
			p.expect(")")
		default:
			return nodes
		}
		for depth := p.depth; p.accept("["); depth++ {
			if depth > maxNesting {
				p.fail(errTooDeep)
			}
			repeat := p.count()
			p.expect("]")
			repeat.Body = group
			group = []Node{repeat}
		}
		nodes = append(nodes, group...)
	}
	return nodes
}

func (p *parser) fieldOrChoice() Node {
	name := p.name()
	if p.accept("{") {
		choice := Choice{Name: name}
		for more := true; more; more = p.accept("|") {
			choice.Options = append(choice.Options, Option{Tag: p.literal(), Body: p.tokens()})
		}
		p.expect("}")
		return choice
	}
	if !p.accept(":") {
		return Field{Name: name, Type: Int}
	}
	for _, t := range []Type{Int, Real, Word, Text} {
		if p.accept(string(t)) {
			return Field{Name: name, Type: t}
		}
	}
	p.unexpected("int, real, word or text")
	return nil
}
