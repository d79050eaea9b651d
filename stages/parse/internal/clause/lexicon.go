package clause

import (
	"embed"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"stab/stages/parse/internal/prose"
)

// The lexicon holds every wording that the reader knows. Its files have three kinds of line:
//
//	@name: word word ...       a class of words, which a pattern may use as @name
//	[table]                    the table that the following rows belong to
//	meaning argument: pattern  a row; the argument is optional, and prose.Pattern describes the pattern
//
// Of the rows that match at one place, the earlier is tried first.
//
//go:embed lexicon/*.txt
var files embed.FS

// Entry is what a wording means.
type Entry struct {
	Meaning, Argument string
}

// Wordings is one table of the lexicon.
type Wordings struct {
	prose.Table[Entry]
	// Entries lists what its rows mean, each once.
	Entries []Entry
}

// In reports whether one of the wordings is in the sentence.
func (w *Wordings) In(s *prose.Sentence) bool {
	_, _, found := w.Find(s)
	return found
}

// At returns the first of the wordings that starts at a position.
func (w *Wordings) At(s *prose.Sentence, at int) (entry Entry, m prose.Match, ok bool) {
	if at < 0 || at >= len(s.Tokens) {
		return entry, m, false
	}
	m, ok = w.Try(s, at, func(e Entry, _ prose.Match) bool { entry = e; return true })
	return entry, m, ok
}

type lexicon struct {
	classes map[string][]string
	tables  map[string]*Wordings
}

var known = mustLoad(files)

// Table returns a table of the lexicon. Like Words, it panics on a name that the lexicon lacks.
func Table(name string) *Wordings { return mustFind(known.tables, name) }

// Words returns a class of the lexicon.
func Words(class string) *prose.Set { return prose.Words(mustFind(known.classes, class)...) }

func mustFind[T any](all map[string]T, name string) T {
	found, ok := all[name]
	if !ok {
		panic(fmt.Sprintf("the lexicon has no %q", name))
	}
	return found
}

var className = regexp.MustCompile(`@[a-z-]+`)

func (l lexicon) expand(text, separator string) string {
	if !strings.Contains(text, "@") {
		return text
	}
	return className.ReplaceAllStringFunc(text, func(name string) string { return strings.Join(mustFind(l.classes, name[1:]), separator) })
}

// mustLoad reads the classes of all files first, so that any row may use any of them.
func mustLoad(folder fs.FS) lexicon {
	paths, _ := fs.Glob(folder, "lexicon/*.txt") // The pattern is sound.
	var lines []string
	for _, path := range paths {
		text, _ := fs.ReadFile(folder, path) // It is embedded.
		lines = append(lines, strings.Split(string(text), "\n")...)
	}
	l := lexicon{classes: map[string][]string{}, tables: map[string]*Wordings{}}
	for _, line := range lines {
		if name, words, _ := strings.Cut(line, ": "); strings.HasPrefix(name, "@") {
			l.classes[name[1:]] = append(l.classes[name[1:]], strings.Fields(l.expand(words, " "))...)
		}
	}
	var table *Wordings
	for _, line := range lines {
		head, pattern, isRow := strings.Cut(line, ": ")
		switch {
		case line == "" || line[0] == '#' || line[0] == '@':
		case line[0] == '[':
			name := strings.Trim(line, "[]")
			if l.tables[name] == nil {
				l.tables[name] = new(Wordings)
			}
			table = l.tables[name]
		case !isRow:
			panic(fmt.Sprintf("the lexicon's line %q lacks a colon", line))
		default:
			var entry Entry
			entry.Meaning, entry.Argument, _ = strings.Cut(head, " ")
			if table.Add(entry, l.expand(pattern, "|")); !slices.Contains(table.Entries, entry) {
				table.Entries = append(table.Entries, entry)
			}
		}
	}
	return l
}
