// Package python writes generators as Python source: expressions, safe names, and a whole file
// with just the imports and helper functions that its body uses.
package python

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"stab/catalog"
	"stab/catalog/pysource"
)

// encodingMark would make Python take a comment for the name of the file's encoding.
var encodingMark = regexp.MustCompile(`coding[:=]`)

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
		if !slices.Contains(f.blocks, block) {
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
	names := pysource.Names(body)
	if slices.Contains(names, "rng") {
		names = append(names, "random")
		body = fmt.Sprintf("    rng = random.Random(%d)\n%s", seed, body)
	}
	main := "def generate() -> str:\n    lines: list[str] = []\n" + body + "\n    return \"\\n\".join(lines) + \"\\n\""
	helpers, statements := catalog.Helpers().Extract(names...)
	slices.Sort(helpers)
	blocks := slices.Concat(f.blocks, helpers, []string{main, "if __name__ == \"__main__\":\n    print(generate(), end=\"\")"})
	statements = append(statements, f.imports...)
	// "import" statements go before "from" statements.
	slices.SortFunc(statements, func(a, b string) int { return cmp.Or(cmp.Compare(b[0], a[0]), cmp.Compare(a, b)) })

	var head strings.Builder
	for _, comment := range comments {
		head.WriteString("# " + encodingMark.ReplaceAllString(strings.Map(printable, comment), "coding ") + "\n")
	}
	head.WriteString(strings.Join(slices.Compact(statements), "\n"))
	return strings.TrimSpace(head.String()) + "\n\n\n" + strings.Join(blocks, "\n\n\n") + "\n"
}

// printable keeps a comment on its line.
func printable(r rune) rune {
	if !unicode.IsPrint(r) {
		return ' '
	}
	return r
}
