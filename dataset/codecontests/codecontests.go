// Package codecontests holds the class labels of the deepmind/code_contests dataset card.
package codecontests

import (
	"slices"
	"strings"
)

// Labels are the names of an enumeration, indexed by code. Code 0 means unknown.
type Labels []string

// Sources returns the labels of the source column.
func Sources() Labels {
	return Labels{"UNKNOWN_SOURCE", "CODECHEF", "CODEFORCES", "HACKEREARTH", "CODEJAM", "ATCODER", "AIZU"}
}

// Difficulties returns the labels of the difficulty column.
func Difficulties() Labels {
	named := Labels{"UNKNOWN_DIFFICULTY", "EASY", "MEDIUM", "HARD", "HARDER", "HARDEST", "EXTERNAL"}
	return append(named, strings.Split("ABCDEFGHIJKLMNOPQRSTUV", "")...)
}

// Languages returns the labels of a solution's language. PYTHON is Python 2.
func Languages() Labels {
	return Labels{"UNKNOWN_LANGUAGE", "PYTHON", "CPP", "PYTHON3", "JAVA"}
}

// Code returns the code of a name in any letter case, or 0 when there is none.
func (l Labels) Code(name string) int {
	return max(0, slices.IndexFunc(l, func(label string) bool { return strings.EqualFold(label, name) }))
}

// Name returns the label of a code, or that of code 0 when there is none.
func (l Labels) Name(code int) string {
	if code < 0 || code >= len(l) {
		return l[0]
	}
	return l[code]
}
