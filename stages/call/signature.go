package call

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"
)

// signature is a function's name and its parameters.
type signature struct {
	name       string
	parameters []parameter
}

type parameter struct{ name, annotation string }

var (
	definition    = regexp.MustCompile(`(?m)^[ \t]*def +(\w+) *\(((?:[^()]|\([^()]*\))*)\)`)
	classHeading  = regexp.MustCompile(`(?m)^ *class +(\w+)`)
	givenClasses  = []string{"Solution", "ListNode", "TreeNode", "Node"}
	namedExample  = regexp.MustCompile(`(?m)^[ *]*Input\**:\**\s*\w+ *= *[-\d\["']`)
	errDesign     = errors.New("the problem asks for a class with several methods, and efficiency tests are made for one function")
	errNoArgument = errors.New("neither a signature nor an example shows any")
)

// Recognise reports whether a statement by itself shows that its programs are functions, and gives the name if it has one.
func Recognise(text string) (function string, ok bool) {
	s := split(text)
	found, err := findSignature(s.whole, "")
	stub := found.name != "" && (strings.Contains(s.whole, "class Solution") || strings.Contains(s.whole, `"""`))
	return found.name, err == nil && (stub || namedExample.MatchString(s.whole) && len(s.constraints) > 0)
}

// Stub gives a statement's signature as Python, or one made from its examples, so that a caller knows which arguments are nodes.
func Stub(text string) string {
	text = split(text).whole
	s, _ := findSignature(text, "")
	if s.name == "" {
		_, names := printedExamples(text, s)
		s = signatureOfNames(names, text)
	}
	parameters := make([]string, len(s.parameters))
	for i, p := range s.parameters {
		parameters[i] = strings.TrimSuffix(p.name+": "+p.annotation, ": ")
	}
	return "def " + cmp.Or(s.name, "solve") + "(" + strings.Join(parameters, ", ") + "):\n"
}

// findSignature takes, given no name, the first method of Solution or else the last function.
// It returns the zero signature if the code defines none.
func findSignature(code, function string) (signature, error) {
	if _, methods, ok := strings.Cut(code, "class Solution"); ok {
		code = methods
	} else if slices.ContainsFunc(classHeading.FindAllStringSubmatch(code, -1), func(m []string) bool { return !slices.Contains(givenClasses, m[1]) }) &&
		strings.Contains(code, "def __init__") {
		return signature{}, errDesign
	}
	var found signature
	for _, m := range definition.FindAllStringSubmatch(code, -1) {
		if strings.HasPrefix(m[1], "_") && m[1] != function {
			continue
		}
		candidate, isMethod := signature{name: m[1]}, false
		for _, text := range splitParameters(m[2]) {
			text, _, _ = strings.Cut(text, "=")
			name, annotation, _ := strings.Cut(text, ":")
			if name = strings.TrimSpace(name); name == "self" {
				isMethod = true
			} else if name != "" {
				candidate.parameters = append(candidate.parameters, parameter{name, strings.TrimSpace(annotation)})
			}
		}
		if m[1] == function || function == "" && isMethod {
			return candidate, nil
		}
		if function == "" {
			found = candidate
		}
	}
	return found, nil
}

func splitParameters(list string) (parts []string) {
	depth, start := 0, 0
	for i, c := range list {
		switch {
		case c == '[' || c == '(':
			depth++
		case c == ']' || c == ')':
			depth--
		case c == ',' && depth == 0:
			parts, start = append(parts, list[start:i]), i+1
		}
	}
	return append(parts, list[start:])
}

// signatureOfNames stands in for a missing signature. Nodes have their usual names.
func signatureOfNames(names []string, text string) (s signature) {
	for _, name := range names {
		p := parameter{name: name}
		switch {
		case strings.HasPrefix(name, "root") && strings.Contains(text, "tree"):
			p.annotation = "TreeNode"
		case strings.HasPrefix(name, "head") && strings.Contains(text, "linked"):
			p.annotation = "ListNode"
		}
		s.parameters = append(s.parameters, p)
	}
	return s
}
