// Package python writes generators as Python source: expressions, safe names, and a whole file
// with just the imports and helper functions that its body uses.
package python

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

//go:embed helpers/*.py
var helperFiles embed.FS

// A helper is a function that generators may call.
type helper struct {
	source string
	// needs are the helpers and modules that it names.
	needs []string
}

// helpers holds the helpers by name.
var helpers = sync.OnceValue(func() map[string]*helper {
	found := map[string]*helper{}
	files, err := fs.Glob(helperFiles, "helpers/*.py")
	if err != nil {
		panic(err)
	}
	for _, file := range files {
		source, err := helperFiles.ReadFile(file)
		if err != nil {
			panic(err)
		}
		for block := range strings.SplitSeq(string(source), "\n\n\n") {
			if m := definition.FindStringSubmatch(block); m != nil {
				found[m[1]] = &helper{source: strings.TrimSpace(block)}
			}
		}
	}
	for _, h := range found {
		for name := range identifiers(h.source) {
			if found[name] != nil || slices.Contains(modules, name) {
				h.needs = append(h.needs, name)
			}
		}
	}
	return found
})

var (
	definition = regexp.MustCompile(`(?m)^(?:def |class )?(\w+)(?:\(| =|:)`)
	// encodingMark would make Python take a comment for the name of the file's encoding.
	encodingMark = regexp.MustCompile(`coding[:=]`)
)

// modules are the standard modules that helpers and bodies use.
var modules = []string{"collections", "fractions", "itertools", "math", "random", "sys", "typing"}

// File is a generator in the making. The zero value is an empty one.
type File struct {
	body    []string
	depth   int
	blocks  []string
	imports []string
}

// Line adds a statement to generate().
func (f *File) Line(format string, args ...any) {
	f.body = append(f.body, strings.Repeat("    ", f.depth+1)+fmt.Sprintf(format, args...))
}

// Block adds a compound statement, whose body is whatever the function adds.
func (f *File) Block(header string, body func()) {
	f.Line("%s:", header)
	f.depth++
	before := len(f.body)
	if body(); len(f.body) == before {
		f.Line("pass")
	}
	f.depth--
}

// Include adds top-level blocks of code and the import statements that they need, dropping repeats.
func (f *File) Include(blocks, imports []string) {
	for _, block := range blocks {
		if block = strings.TrimSpace(block); !slices.Contains(f.blocks, block) {
			f.blocks = append(f.blocks, block)
		}
	}
	f.imports = append(f.imports, imports...)
}

// SameBody reports whether two files have the same statements.
func (f *File) SameBody(other *File) bool { return slices.Equal(f.body, other.body) }

// Source returns the whole file. The body appends to "lines" and may draw from "rng".
func (f *File) Source(comments []string, seed uint64) string {
	body := strings.Join(f.body, "\n")
	if uses(body, "rng") {
		body = fmt.Sprintf("    rng = random.Random(%d)\n%s", seed, body)
	}
	main := "def generate() -> str:\n    lines: list[str] = []\n" + body + "\n    return \"\\n\".join(lines) + \"\\n\""
	blocks, statements := slices.Clone(f.blocks), slices.Clone(f.imports)
	for _, name := range f.needs(body) {
		if h := helpers()[name]; h != nil {
			blocks = append(blocks, h.source)
		} else {
			statements = append(statements, "import "+name)
		}
	}
	blocks = append(blocks, main, "if __name__ == \"__main__\":\n    print(generate(), end=\"\")")
	// "import" statements go before "from" statements.
	slices.SortFunc(statements, func(a, b string) int { return cmp.Or(cmp.Compare(b[0], a[0]), cmp.Compare(a, b)) })

	var head strings.Builder
	for _, comment := range comments {
		head.WriteString("# " + encodingMark.ReplaceAllString(strings.Map(printable, comment), "coding ") + "\n")
	}
	head.WriteString(strings.Join(slices.Compact(statements), "\n"))
	return strings.TrimSpace(head.String()) + "\n\n\n" + strings.Join(blocks, "\n\n\n") + "\n"
}

// needs lists, in order of name, the helpers that the body calls, directly or not, and the
// modules that the file uses.
func (f *File) needs(body string) []string {
	var needed []string
	need := func(name string) {
		if !slices.Contains(needed, name) {
			needed = append(needed, name)
		}
	}
	for i, code := range append([]string{body}, f.blocks...) {
		for name := range identifiers(code) {
			if slices.Contains(modules, name) || i == 0 && IsHelper(name) {
				need(name)
			}
		}
	}
	for i := 0; i < len(needed); i++ {
		if h := helpers()[needed[i]]; h != nil {
			for _, name := range h.needs {
				need(name)
			}
		}
	}
	slices.Sort(needed)
	return needed
}

func uses(code, name string) bool {
	for used := range identifiers(code) {
		if used == name {
			return true
		}
	}
	return false
}

// printable keeps a comment on its line.
func printable(r rune) rune {
	if !unicode.IsPrint(r) {
		return ' '
	}
	return r
}

// Imported lists the words of an import statement, among which are the names that it binds.
func Imported(statement string) []string { return slices.Collect(identifiers(statement)) }

// IsHelper reports whether a helper function has the name.
func IsHelper(name string) bool { return helpers()[name] != nil }
