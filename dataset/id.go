package dataset

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const maxIDRunes = 48

var (
	// leadingCode matches "12_A. Title" of Codeforces, and "p00001 Title" of AtCoder and Aizu.
	leadingCode = regexp.MustCompile(`^\pZ*(?:([A-Za-z_]*\d\w*)\.|(p\d{5}))\pZ`)
	separators  = regexp.MustCompile(`[^\pL\pM\pN_]+`)
	// wholeNumber matches an id as folders ("0111") and pandas ("111.0") spell it.
	wholeNumber = regexp.MustCompile(`^0*(\d+)(?:\.0+)?$`)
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

// identifier gives out the ids of a split.
type identifier interface {
	// add takes each record as the split is opened. It returns 1, or 0 for a record that is left out.
	add(record) int
	// pass returns a function to call on each problem read, in order. It leaves the ID empty where add returned 0.
	pass() func(*Problem) error
}

// numbering makes ids differ, letter case aside, by adding ".2", ".3" and so on.
type numbering map[string]int

func (n numbering) unique(id string) string {
	key := strings.ToLower(id)
	if n[key]++; n[key] > 1 {
		return fmt.Sprintf("%s.%d", id, n[key])
	}
	return id
}

// nameIDs makes ids from names. It counts how often each short name occurs, letter case aside.
type nameIDs map[string]int

func (n nameIDs) add(r record) int {
	n[strings.ToLower(shortName(r.Name))]++
	return 1
}

// repeated keeps only the names that occur more than once, since ids depend on no others.
func (n nameIDs) repeated() nameIDs {
	kept := nameIDs{}
	for name, count := range n {
		if count > 1 {
			kept[name] = count
		}
	}
	return kept
}

// pass tells problems that share a short name apart by a hash, so that the order of the rows does not matter.
func (n nameIDs) pass() func(*Problem) error {
	taken := numbering{}
	return func(p *Problem) error {
		if p.ID = shortName(p.Name); n[strings.ToLower(p.ID)] > 1 {
			// No short name holds a full stop, so these ids cannot meet one.
			p.ID = taken.unique(fmt.Sprintf("%s.%.3x", p.ID, sha256.Sum256([]byte(p.Name+"\x00"+p.Statement))))
		}
		return nil
	}
}

// ownIDs takes ids from the data, and leaves out exact copies of a record, id included.
type ownIDs struct {
	entries []entry
	taken   numbering
	// seen has the id that each content was given, and copies that id under the position of each later copy.
	seen   map[[sha256.Size]byte]string
	copies map[int]string
}

// entry is what opening learns of a record, so that later passes need not read its bulky parts.
type entry struct {
	id, function string
	faults       []string
}

// add gives a record without an id its position, as APPS' own scripts do.
func (o *ownIDs) add(r record) int {
	id := fmt.Sprint(len(o.entries))
	if r.exactID {
		id = r.ID
	} else if number := wholeNumber.FindStringSubmatch(r.ID); number != nil {
		id = number[1]
	} else if r.ID != "" {
		id = shortName(r.ID)
	}
	content := sha256.Sum256([]byte(id + "\x00" + strings.Join(r.content, "\x00")))
	if original, seen := o.seen[content]; seen {
		o.copies[len(o.entries)] = original
		o.entries = append(o.entries, entry{faults: r.Faults})
		return 0
	}
	o.seen[content] = o.taken.unique(id)
	o.entries = append(o.entries, entry{o.seen[content], r.Function, r.Faults})
	return 1
}

func (o *ownIDs) pass() func(*Problem) error {
	left := o.entries
	return func(p *Problem) error {
		known := left[0]
		for _, fault := range p.Faults {
			if !slices.Contains(known.faults, fault) {
				return fmt.Errorf("the data changed while it was in use: %s", fault)
			}
		}
		p.ID, p.Name, p.Function, p.Faults, left = known.id, cmp.Or(p.Name, known.id), known.function, known.faults, left[1:]
		return nil
	}
}
