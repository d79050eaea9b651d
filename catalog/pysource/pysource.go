// Package pysource cuts Python source into top-level blocks, and finds those that a function needs.
// It reads tokens only: Python itself checks the grammar, when a generator runs.
package pysource

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// block is a top-level statement that binds one name.
type block struct {
	name, text string
	// header is the statement's first logical line.
	header   string
	uses     []string
	isImport bool
}

// Library is a namespace of blocks. The zero value is empty and ready for use.
type Library struct {
	// Beside, if set, shares a file with this library, so its names are taken too.
	Beside *Library
	blocks map[string]block
}

var (
	definition = regexp.MustCompile(`^(?:(?:def|class)\s+([\pL\pN_]+)|([\pL\pN_]+)\s*(?::[^=\n]+)?=[^=])`)
	importLine = regexp.MustCompile(`(?s)^((?:from\s+\S+\s+)?import)\b(.*)`)
	importItem = regexp.MustCompile(`^(\w+)[\w.]*(?: as (\w+))?$`)
	comment    = regexp.MustCompile(`#.*`)
)

// Add cuts source into blocks and adds them. A name may be bound again only by an equal block.
func (l *Library) Add(source string) error {
	blocks, err := cut(source)
	if err != nil {
		return err
	}
	if l.blocks == nil {
		l.blocks = map[string]block{}
	}
	for _, b := range blocks {
		if old, ok := l.blocks[b.name]; ok && old.text != b.text {
			return fmt.Errorf("the name %s is already defined differently: rename it", b.name)
		}
		if l.Beside != nil && l.Beside.Has(b.name) && l.Beside.blocks[b.name].text != b.text {
			return fmt.Errorf("the name %s is taken by a helper that generators call: rename it", b.name)
		}
		l.blocks[b.name] = b
	}
	return nil
}

// Has reports whether a block binds the name.
func (l *Library) Has(name string) bool { return l.blocks[name].name != "" }

// Extract gives those named blocks that exist, each after the blocks that it needs, and their sorted imports.
func (l *Library) Extract(names ...string) (source, imports []string) {
	seen := map[string]bool{}
	var visit func(name string)
	visit = func(name string) {
		b, ok := l.blocks[name]
		if !ok || seen[name] {
			return
		}
		seen[name] = true
		for _, used := range b.uses {
			visit(used)
		}
		if b.isImport {
			imports = append(imports, b.text)
		} else {
			source = append(source, b.text)
		}
	}
	for _, name := range names {
		visit(name)
	}
	slices.Sort(imports)
	return source, imports
}

func cut(source string) ([]block, error) {
	lines, err := scan(source + "\n")
	if err != nil {
		return nil, err
	}
	var blocks []block
	for len(lines) > 0 {
		head, end := statement(lines)
		if head < end {
			found, err := bind(lines[:end], lines[head])
			if err != nil {
				return nil, fmt.Errorf("line %d: %w", lines[head].number, err)
			}
			blocks = append(blocks, found...)
		}
		lines = lines[end:]
	}
	return blocks, nil
}

// statement finds the first statement's own line, after comments and decorators, and its end.
func statement(lines []line) (head, end int) {
	for head < len(lines) && (lines[head].isBlank() || lines[head].text[0] == '@') {
		head++
	}
	end = min(head+1, len(lines))
	for i := end; i < len(lines); i++ {
		if lines[i].isBlank() {
			continue
		}
		if first := lines[i].text[0]; first != ' ' && first != '\t' {
			break
		}
		end = i + 1
	}
	return head, end
}

func (l line) isBlank() bool {
	text := strings.TrimSpace(l.text)
	return text == "" || text[0] == '#'
}

// bind makes blocks of a statement. A docstring makes none.
func bind(lines []line, head line) ([]block, error) {
	if head.text[0] == '"' || head.text[0] == '\'' {
		return nil, nil
	}
	if match := importLine.FindStringSubmatch(head.text); match != nil {
		return bindImports(strings.Join(strings.Fields(match[1]), " "), match[2])
	}
	match := definition.FindStringSubmatch(head.text)
	if match == nil {
		return nil, errors.New("only imports, def, class and NAME = VALUE may stand at the top level")
	}
	name := match[1] + match[2]
	if slices.Contains(reserved, name) {
		return nil, fmt.Errorf("the name %s is reserved", name)
	}
	var text strings.Builder
	for _, l := range lines {
		text.WriteString(l.text)
	}
	return []block{{name: name, text: strings.TrimSpace(text.String()), header: head.text, uses: Names(text.String())}}, nil
}

// bindImports makes a block of each imported name. Relative imports make none, as the library is
// one namespace, and nor does __future__, which is valid only on a file's first line.
func bindImports(prefix, list string) ([]block, error) {
	if strings.HasPrefix(prefix, "from .") || strings.HasPrefix(prefix, "from __future__") {
		return nil, nil
	}
	var blocks []block
	for item := range strings.SplitSeq(strings.Trim(comment.ReplaceAllString(list, ""), " \t\n(),"), ",") {
		item = strings.Join(strings.Fields(item), " ")
		match := importItem.FindStringSubmatch(item)
		if match == nil {
			return nil, fmt.Errorf("cannot import %q: list each name", item)
		}
		blocks = append(blocks, block{name: cmp.Or(match[2], match[1]), text: prefix + " " + item, isImport: true})
	}
	return blocks, nil
}
