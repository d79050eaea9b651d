package python

import (
	"slices"
	"strings"

	"stab/catalog"
	"stab/catalog/pysource"
)

// reserved are Python's keywords, and the names that the body of a generator uses for itself.
var reserved = append(strings.Fields(`False None True and as assert async await break class continue def del elif else
	except finally for from global if import in is lambda nonlocal not or pass raise return try while with yield
	abs bool enumerate float hasattr int iter json len list map max min next range set sorted str sum zip ValueError
	generate rng`), pysource.Locals...)

// Names hands out identifiers that clash with nothing else in a generator.
type Names struct {
	avoid []string
	taken map[string]bool
}

// NewNames returns Names that also avoid the given ones.
func NewNames(avoid []string) Names {
	return Names{avoid: avoid, taken: map[string]bool{}}
}

// New returns a fresh identifier that is as like the wish as is safe.
func (n Names) New(wish string) string {
	name := strings.Trim(strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, wish), "_")
	if name == "" || name[0] <= '9' {
		name = "v" + name
	}
	for n.taken[name] || catalog.Helpers().Has(name) || slices.Contains(reserved, name) || slices.Contains(n.avoid, name) {
		name += "_"
	}
	n.taken[name] = true
	return name
}
