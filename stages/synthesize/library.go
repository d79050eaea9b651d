package synthesize

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"

	"stab/stages/spec"
	"stab/stages/synthesize/internal/imported"
	"stab/stages/synthesize/internal/script"
)

// Library holds generators that were written elsewhere, by problem.
type Library struct {
	byProblem map[string][]imported.Generator
}

// LoadLibrary reads a folder of PROBLEM_ID/*.py, or a table with the columns problem_id and source:
// a Parquet file, a JSON Lines file, or a folder of those, such as a run's generators table.
func LoadLibrary(path string) (*Library, error) {
	generators, err := imported.Read(path)
	if err != nil {
		return nil, fmt.Errorf("reading generators: %w", err)
	}
	library := &Library{map[string][]imported.Generator{}}
	for _, g := range generators {
		library.byProblem[g.ProblemID] = append(library.byProblem[g.ProblemID], g)
	}
	return library, nil
}

// ProblemIDs lists, sorted, the problems that have generators.
func (l *Library) ProblemIDs() []string { return slices.Sorted(maps.Keys(l.byProblem)) }

// Digest is a SHA-256 of the contents, in hex, for a run's manifest.
func (l *Library) Digest() string {
	hash := sha256.New()
	for _, id := range l.ProblemIDs() {
		hash.Write(fmt.Appendf(nil, "%q\n", l.byProblem[id]))
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

func (s *Synthesizer) importedTests(p Problem) ([]Generator, error) {
	var tests []Generator
	for _, g := range s.options.Library.byProblem[p.ID] {
		tests = append(tests, Generator{
			Source:       script.Generator(g.Source, spec.Seed(s.options.Seed, p.ID, g.Source)),
			Synthesizer:  Imported,
			Construction: cmp.Or(g.Name, string(Imported)),
			Boundary:     p.firstBoundary(),
		})
	}
	if len(tests) == 0 {
		return nil, errors.New("the imported generators have none for this problem's id")
	}
	return tests, nil
}
