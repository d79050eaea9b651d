package catalog

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"stab/catalog/pysource"
)

// Ids go into Python source, file names and tables.
var safeID = regexp.MustCompile(`^[a-z][a-z0-9_]{0,63}$`)

var parameters = map[Shape][]string{
	Array:   {"rng", "n", "low", "high"},
	String:  {"rng", "n", "alphabet"},
	Tree:    {"rng", "n"},
	Graph:   {"rng", "n", "m", "low", "high"},
	Grid:    {"rng", "rows", "columns"},
	Ranges:  {"rng", "n", "low", "high"},
	Points:  {"rng", "n", "low", "high"},
	Scalars: {"rng", "n", "low", "high"},
}

func checkID(id string) error {
	switch {
	case id == "":
		return errors.New("id is missing")
	case !safeID.MatchString(id):
		return errors.New("an id is a lower-case letter and up to 63 more, digits or underscores")
	}
	return nil
}

// tidy normalises and checks a scenario. One that extends another needs nothing but its id.
func (s *Scenario) tidy(extends bool, implementations int) error {
	s.Description = oneLine(s.Description)
	s.Keywords, s.Cues, s.Tags = phrases(s.Keywords), phrases(s.Cues), phrases(s.Tags)
	for test := range s.Claims {
		if test < 1 || test > RankedTests {
			return fmt.Errorf("claims are for the tests 1 to %d", RankedTests)
		}
	}
	switch {
	case extends:
		return nil
	case s.Description == "":
		return errors.New("it is not a built-in scenario, so it needs a description")
	case implementations == 0:
		return errors.New("it is not a built-in scenario, so it needs implementations")
	}
	return nil
}

func (impl *Implementation) tidy() error {
	impl.Name, impl.Class, impl.Principle = oneLine(impl.Name), label(impl.Class), oneLine(impl.Principle)
	if impl.Name == "" {
		impl.Name = impl.ID
	}
	if len(impl.Constructions) == 0 {
		impl.Constructions = nil
	}
	switch {
	case !slices.Contains([]Class{Structural, Numerical, SizeOnly}, impl.Class):
		return fmt.Errorf("class is %q, but must be %s, %s or %s", impl.Class, Structural, Numerical, SizeOnly)
	case impl.Principle == "":
		return errors.New("principle is missing")
	case impl.Class == SizeOnly && impl.Constructions != nil:
		return fmt.Errorf("a %s implementation has no constructions", SizeOnly)
	}
	return nil
}

func (c *Construction) tidy() error {
	c.Shape, c.Attacks = label(c.Shape), oneLine(c.Attacks)
	switch {
	case parameters[c.Shape] == nil:
		return fmt.Errorf("shape is %q, but must be one of %s", c.Shape, slices.Sorted(maps.Keys(parameters)))
	case slices.Contains(pysource.Locals, c.ID):
		return fmt.Errorf("the name %s is reserved", c.ID)
	case c.Attacks == "":
		return errors.New("attacks is missing")
	case c.MinSize < 0 || c.MinRange < 0:
		return errors.New("min_size and min_range cannot be negative")
	}
	for _, trait := range c.Traits {
		if known := []Trait{Disconnected, Labels, SetsBits, Short, Unordered}; !slices.Contains(known, trait) {
			return fmt.Errorf("a trait is %q, but must be one of %s", trait, known)
		}
	}
	for _, priorities := range []Priorities{c.Priority, c.CautiousPriority} {
		for test, priority := range priorities {
			if test < 1 || test > RankedTests || priority < 1 {
				return fmt.Errorf("priorities are positive numbers, for the tests 1 to %d", RankedTests)
			}
		}
	}
	return nil
}

func checkSignature(library *pysource.Library, c Construction) error {
	want := parameters[c.Shape]
	if !library.Callable(c.ID, len(want)) {
		return fmt.Errorf("python must have def %s(%s) for the shape %s", c.ID, strings.Join(want, ", "), c.Shape)
	}
	return nil
}

// oneLine makes text safe for a comment or a table cell.
func oneLine(text string) string {
	isGap := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) || r == '\ufeff' }
	return strings.Join(strings.FieldsFunc(norm.NFC.String(text), isGap), " ")
}

// label lets a class or a shape be written as in prose, such as "Size Only".
func label[T ~string](text T) T {
	return T(strings.NewReplacer(" ", "_", "-", "_").Replace(strings.ToLower(oneLine(string(text)))))
}

// phrases joins lists in lower case, without blanks or repeats.
func phrases(lists ...[]string) []string {
	var kept []string
	for _, phrase := range slices.Concat(lists...) {
		if phrase = strings.ToLower(oneLine(phrase)); phrase != "" && !slices.Contains(kept, phrase) {
			kept = append(kept, phrase)
		}
	}
	return kept
}
