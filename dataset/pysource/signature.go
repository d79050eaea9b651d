package pysource

import (
	"regexp"
	"strings"
)

// Signature is the head of a function. Annotations are as written, and empty where there are none.
type Signature struct {
	Name string
	// Parameters leave out self.
	Parameters []Parameter
	Returns    string
}

// Parameter is one of a function's.
type Parameter struct{ Name, Annotation string }

var (
	definition = regexp.MustCompile(`(?m)^[ \t]*def +(\w+) *\(`)
	returns    = regexp.MustCompile(`^\s*->\s*([^:\n]*)`)
)

// FindSignature finds a function in a source, which need not be complete. The name "*" finds the first public one.
func FindSignature(source, name string) (Signature, bool) {
	for _, at := range definition.FindAllStringSubmatchIndex(source, -1) {
		s := Signature{Name: source[at[2]:at[3]]}
		if s.Name != name && (name != "*" || strings.HasPrefix(s.Name, "_")) {
			continue
		}
		parts, rest := Split(source[at[1]:])
		for i, part := range parts {
			part, _, _ = strings.Cut(part, "=")
			name, annotation, _ := strings.Cut(part, ":")
			if name = strings.TrimSpace(name); i > 0 || name != "self" {
				s.Parameters = append(s.Parameters, Parameter{name, strings.TrimSpace(annotation)})
			}
		}
		if match := returns.FindStringSubmatch(rest); match != nil {
			s.Returns = strings.TrimSpace(match[1])
		}
		return s, true
	}
	return Signature{}, false
}
