package validator

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
)

//go:embed scripts/library.py
var library string

var (
	identifier = regexp.MustCompile(`[A-Za-z_]\w*`)
	definition = regexp.MustCompile(`\A(?:def|class) (\w+)`)
)

// libraryFor returns the library's imports, and those of its definitions that the code needs.
func libraryFor(code string) (imports, definitions string) {
	parts := strings.Split(strings.TrimSpace(library), "\n\n\n")
	_, imports, _ = strings.Cut(parts[0], "\n\n")
	var needed []string
	for _, part := range slices.Backward(parts[1:]) { // Each uses only those before it.
		if slices.Contains(identifier.FindAllString(code, -1), definition.FindStringSubmatch(part)[1]) {
			needed, code = append(needed, part), code+"\n"+part
		}
	}
	slices.Reverse(needed)
	return imports, strings.Join(needed, "\n\n\n")
}

// reserved are Python's keywords, and the names that a validator's own code uses.
var reserved = strings.Fields(`False None True and as assert async await break class continue def del elif else except finally for from
	global if import in is lambda nonlocal not or pass raise return try while with yield __debug__
	abs all any int len list map max min range set sorted str sum zip Any Fraction math read values groups scope character`)

func isTaken(name string) bool {
	return slices.Contains(reserved, name) || strings.Contains(library, "\ndef "+name+"(") || strings.Contains(library, "\nclass "+name)
}
