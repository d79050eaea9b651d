// Package validator compiles a format tree and its constraints into an ICPC input validator in Python.
//
// The validator first reads every variable into a table indexed by the passes of the repeats around it, and then
// checks the rules. Arrays of one length therefore pair up by having the same index.
package validator

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"stab/stages/spec"
)

// compiler holds what the reading and the rules share.
type compiler struct {
	code
	spec      spec.Spec
	variables map[string]variable
	taken     map[string]bool
	// indices name the passes of repeats, by depth.
	indices []string
	// scopes names the lists of a repeat's runs or passes that some rule needs, in the order of first use.
	scopes     map[scope]string
	scopeNames []string
	loops      int
}

type variable struct {
	spec.Variable
	python   string
	position int
	isTag    bool
	// mayBeEmpty is set for a string whose rules allow the length 0.
	mayBeEmpty bool
}

// Compile returns a self-contained validator that exits with 42 on what s allows, and with 43 on the rest.
// What it cannot check is named in comments.
func Compile(s spec.Spec) (string, error) {
	if _, err := spec.NewValidator(s); err != nil {
		return "", err
	}
	c := &compiler{spec: s, variables: map[string]variable{}, taken: map[string]bool{}, scopes: map[scope]string{}}
	c.name()
	c.code = code{depth: 1}
	for _, rule := range s.Rules {
		c.line("")
		c.comment(rule.Constraint.String())
		c.rule(rule.Constraint)
	}
	for _, sentence := range s.Unread {
		c.line("")
		c.comment("NOT CHECKED, as it was not understood: " + sentence)
	}
	rules := c.text.String()
	c.code = code{depth: 1}
	c.declare()
	c.nodes(s.Format, 0, false)
	c.line("read.end()")
	return file(c.text.String() + rules), nil
}

// Minimal returns a validator that refuses only what is no text, and says why it checks no more.
func Minimal(why string) string {
	c := code{depth: 1}
	c.comment("NOT CHECKED: the format and the constraints, as " + why)
	c.line(`require(all(character >= " " or character in "\t\r" for character in "".join(read.lines)), "it has a control character")`)
	return file(c.text.String())
}

func file(body string) string {
	const ending = "if __name__ == \"__main__\":\n    run(validate)\n"
	body = "def validate(read: Reader) -> None:\n" + body
	imports, definitions := libraryFor(body + ending)
	return fmt.Sprintf("#!/usr/bin/env python3\n\"\"\"Exit with 42 if the standard input is valid, and with 43 if not. Written by stab from the statement.\"\"\"\n\n%s\n\n\n%s\n\n%s\n\n\n%s",
		imports, body, definitions, ending)
}

var notInName = regexp.MustCompile(`\W|^\d`)

func (c *compiler) claim(name string) string {
	name = notInName.ReplaceAllString(name, "_")
	for c.taken[name] || isTaken(name) {
		name += "_"
	}
	c.taken[name] = true
	return name
}

func (c *compiler) name() {
	tags, empty := choiceNames(c.spec.Format), emptyAllowed(c.spec.Rules)
	for i, v := range spec.Variables(c.spec.Format) {
		c.variables[v.Name] = variable{Variable: v, python: c.claim(v.Name), position: i, isTag: tags[v.Name], mayBeEmpty: empty[v.Name]}
	}
}

// index names the passes at a depth, from 0.
func (c *compiler) index(depth int) string {
	for len(c.indices) <= depth {
		c.indices = append(c.indices, c.claim(string("ijkh"[min(len(c.indices), 3)])))
	}
	return c.indices[depth]
}

// key is the indices of so many repeats, and then the further ones.
func (c *compiler) key(depth int, further ...string) string {
	var parts []string
	for i := range depth {
		parts = append(parts, c.index(i))
	}
	return strings.Join(append(parts, further...), ", ")
}

// tuple is key as one value.
func (c *compiler) tuple(depth int) string {
	if depth == 1 {
		return c.key(depth)
	}
	return "(" + c.key(depth) + ")"
}

// code is indented Python.
type code struct {
	text  strings.Builder
	depth int
}

func (c *code) line(format string, args ...any) {
	if format != "" {
		c.text.WriteString(strings.Repeat("    ", c.depth) + fmt.Sprintf(format, args...))
	}
	c.text.WriteByte('\n')
}

// block writes a heading, unless it is empty, and its body.
func (c *code) block(heading string, body func()) {
	if heading != "" {
		c.line("%s:", heading)
		c.depth++
		defer func() { c.depth-- }()
	}
	body()
}

// comment keeps a statement's text to one line, so that none of it can be code.
func (c *code) comment(text string) {
	c.line("# %s", strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, text))
}

// quoted lists Python strings. Go's escapes are Python's too.
func quoted(texts ...string) string {
	return joined(texts, ", ", strconv.QuoteToASCII)
}
