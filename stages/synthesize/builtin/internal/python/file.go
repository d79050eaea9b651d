// Package python writes generators as Python source: expressions, safe names, and a whole file
// with just the imports and helper functions that its body uses.
package python

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

//go:embed helpers/*.py
var helperFiles embed.FS

// helpers holds the source of each helper function by name.
var helpers = sync.OnceValue(func() map[string]string {
	found := map[string]string{}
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
				found[m[1]] = strings.TrimSpace(block)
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

// Body returns the statements so far.
func (f *File) Body() string { return strings.Join(f.body, "\n") }

// Source returns the whole file. The body appends to "lines" and may draw from "rng".
func (f *File) Source(comments []string, seed uint64) string {
	body := f.Body()
	if uses(body, "rng") {
		body = fmt.Sprintf("    rng = random.Random(%d)\n%s", seed, body)
	}
	blocks := append(f.withHelpers(body),
		"def generate() -> str:\n    lines: list[str] = []\n"+body+"\n    return \"\\n\".join(lines) + \"\\n\"",
		"if __name__ == \"__main__\":\n    print(generate(), end=\"\")")

	statements := slices.Clone(f.imports)
	code := strings.Join(blocks, "\n\n\n")
	for name := range identifiers(code) {
		if slices.Contains(modules, name) {
			statements = append(statements, "import "+name)
		}
	}
	// "import" statements go before "from" statements.
	slices.SortFunc(statements, func(a, b string) int { return cmp.Or(cmp.Compare(b[0], a[0]), cmp.Compare(a, b)) })

	var head strings.Builder
	for _, comment := range comments {
		head.WriteString("# " + encodingMark.ReplaceAllString(strings.Map(printable, comment), "coding ") + "\n")
	}
	head.WriteString(strings.Join(slices.Compact(statements), "\n"))
	return strings.TrimSpace(head.String()) + "\n\n\n" + code + "\n"
}

// withHelpers returns the included blocks, then the helpers that the code needs.
func (f *File) withHelpers(code string) []string {
	needed := map[string]bool{}
	for queue := []string{code}; len(queue) > 0; queue = queue[1:] {
		for name := range identifiers(queue[0]) {
			if source, ok := helpers()[name]; ok && !needed[name] {
				needed[name] = true
				queue = append(queue, source)
			}
		}
	}
	blocks := slices.Clone(f.blocks)
	for _, name := range slices.Sorted(maps.Keys(needed)) {
		blocks = append(blocks, helpers()[name])
	}
	return blocks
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
func IsHelper(name string) bool { return helpers()[name] != "" }
