package dataset

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"

	"stab/dataset/apps"
)

// appsRow is an APPS problem as either layout stores it.
type appsRow struct {
	id, question, starterCode, difficulty, url string
	// tests and solutions are JSON.
	tests, solutions string
	// place says where the row is, such as "line 7".
	place string
	// faults are those met in reading it.
	faults []string
}

// appsEntry is what the first pass learns of a row, so that later ones need not read its bulky parts.
type appsEntry struct {
	id, function string
	faults       []string
	// repeat marks an exact copy of an earlier row, id included, which is left out.
	repeat bool
}

// appsIndex gives out the ids of an APPS split.
type appsIndex struct {
	rows int
	// seen has the id that each content was given, and copies that id under the position of each later copy.
	seen   map[[sha256.Size]byte]string
	copies map[int]string
	taken  map[string]int
}

func newAPPSIndex() *appsIndex {
	return &appsIndex{seen: map[[sha256.Size]byte]string{}, copies: map[int]string{}, taken: map[string]int{}}
}

// wholeNumber matches an id as folders ("0111") and pandas ("111.0") spell it.
var wholeNumber = regexp.MustCompile(`^0*(\d+)(?:\.0+)?$`)

// add takes a row that was read whole. One without an id has its position, as in APPS' own scripts.
func (x *appsIndex) add(r appsRow) appsEntry {
	id := fmt.Sprint(x.rows)
	if number := wholeNumber.FindStringSubmatch(r.id); number != nil {
		id = number[1]
	} else if r.id != "" {
		id = shortName(r.id)
	}
	x.rows++
	hash := sha256.New()
	fmt.Fprintf(hash, "%s\x00%s\x00%s\x00%s\x00%s", id, r.question, r.starterCode, r.tests, r.solutions)
	content := [sha256.Size]byte(hash.Sum(nil))
	if original, seen := x.seen[content]; seen {
		x.copies[x.rows-1] = original
		return appsEntry{repeat: true}
	}
	key := strings.ToLower(id)
	if x.taken[key]++; x.taken[key] > 1 {
		id = fmt.Sprintf("%s.%d", id, x.taken[key])
	}
	x.seen[content] = id
	entry := appsEntry{id: id, faults: r.faults}
	tests, err := apps.DecodeTests(r.tests)
	if entry.function = tests.Function; err != nil {
		entry.faults = append(entry.faults, fmt.Sprintf("%s: input_output: %v", r.place, err))
	}
	if _, err := apps.DecodeSolutions(r.solutions); err != nil {
		entry.faults = append(entry.faults, fmt.Sprintf("%s: solutions: %v", r.place, err))
	}
	return entry
}

// problem decodes the parts of a row that were read. APPS does not say which tests are
// the statement's examples, so all of them are hidden.
func (e appsEntry) problem(r appsRow) Problem {
	p := Problem{
		ID: e.id, Name: e.id, Statement: r.question, Source: apps.Judge(r.url), Level: strings.ToLower(strings.TrimSpace(r.difficulty)),
		Function: e.function, StarterCode: r.starterCode, ImplicitImports: true, Faults: e.faults, Origin: Origin{URL: r.url},
	}
	tests, _ := apps.DecodeTests(r.tests) // The entry holds the faults.
	for i, c := range tests.Cases {
		p.Tests = append(p.Tests, Test{ID: testID(Private, i), Kind: Private, Input: c.Input, Output: c.Output})
	}
	sources, _ := apps.DecodeSolutions(r.solutions)
	for i, source := range sources {
		p.Solutions = append(p.Solutions, Solution{Index: i, Language: Python, Source: source})
	}
	return p
}

// MayHold reports whether the split can have solutions in a language.
func (s *Split) MayHold(language Language) bool { return s.apps == nil || language == Python }

// Repeats returns how many rows are left out for being exact copies of others, id included.
func (s *Split) Repeats() int { return len(s.Copies()) }

// Copies maps the position of each such row, among all the rows from 0, to the id of the problem that it repeats.
func (s *Split) Copies() map[int]string {
	if s.apps == nil {
		return nil
	}
	return s.apps.copies
}
