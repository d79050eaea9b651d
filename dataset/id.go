package dataset

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"
)

const maxIDRunes = 48

var (
	// leadingCode matches "12_A. Title" of Codeforces, and "p00001 Title" of AtCoder and Aizu.
	leadingCode = regexp.MustCompile(`^\pZ*(?:([A-Za-z_]*\d\w*)\.|(p\d{5}))\pZ`)
	separators  = regexp.MustCompile(`[^\pL\pM\pN_]+`)
)

// shortName returns the judge's code in a name or, failing that, its words joined by hyphens.
func shortName(name string) string {
	if code := leadingCode.FindStringSubmatch(name); code != nil {
		name = code[1] + code[2]
	}
	words := []rune(strings.TrimLeft(separators.ReplaceAllString(name, "-"), "-"))
	if short := strings.TrimRight(string(words[:min(len(words), maxIDRunes)]), "-"); short != "" {
		return short
	}
	return "problem"
}

// nameCounts says how often each short name occurs in a split, letter case aside.
type nameCounts map[string]int

func (c nameCounts) add(name string) { c[strings.ToLower(shortName(name))]++ }

// repeated keeps only the names that occur more than once, since ids depend on no others.
func (c nameCounts) repeated() nameCounts {
	kept := nameCounts{}
	for name, count := range c {
		if count > 1 {
			kept[name] = count
		}
	}
	return kept
}

// identifier gives out the ids of one pass over a split.
type identifier struct {
	counts nameCounts
	taken  map[string]int
}

// id returns the problem's short name. Problems that share one are told apart by a hash,
// so that the order of the rows does not matter, and exact copies by a number.
func (d identifier) id(p Problem) string {
	base := shortName(p.Name)
	if d.counts[strings.ToLower(base)] <= 1 {
		return base
	}
	// No short name holds a full stop, so these ids cannot meet one.
	base = fmt.Sprintf("%s.%.3x", base, sha256.Sum256([]byte(p.Name+"\x00"+p.Statement)))
	key := strings.ToLower(base)
	if d.taken[key]++; d.taken[key] > 1 {
		return fmt.Sprintf("%s.%d", base, d.taken[key])
	}
	return base
}
