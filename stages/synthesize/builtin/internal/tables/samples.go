package tables

import (
	"math/big"
	"strings"
	"unicode/utf8"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/bounds"
)

// Samples holds what the examples show of each variable.
type Samples map[string]sample

type sample struct {
	values, lengths bounds.Interval
	places          int64
	alphabet        string
	longestRun      int64
	// digits and zeros count the characters of its numbers.
	digits, zeros int
	// runs holds the numbers of each run of the repeat around the variable.
	runs [][]*big.Rat
	// grids holds its strings in the same way.
	grids [][]string
}

// ReadSamples reads the examples as far as they fit the format. It fails if the spec is malformed.
func ReadSamples(s spec.Spec, examples []spec.Example) (Samples, error) {
	if _, err := spec.NewValidator(s); err != nil {
		return nil, err
	}
	reader, err := spec.NewValidator(s.Bare())
	if err != nil {
		return nil, err
	}
	places := map[string]spec.Variable{}
	for _, v := range spec.Variables(s.Format) {
		places[v.Name] = v
	}
	samples := Samples{}
	for _, example := range examples {
		running := map[string]int64{}
		// An example that breaks off still shows the values before the fault.
		_ = reader.Observe([]byte(example.Input), func(name, token string) {
			for other := range running {
				if len(places[other].Repeats) > len(places[name].Repeats) {
					delete(running, other)
				}
			}
			running[name]++
			samples[name] = samples[name].with(places[name].Type, token, running[name])
		})
	}
	return samples, nil
}

func (s sample) with(kind spec.Type, token string, position int64) sample {
	s.lengths = s.lengths.Union(bounds.Point(big.NewInt(int64(utf8.RuneCountInString(token)))))
	s.longestRun = max(s.longestRun, position)
	if kind == spec.Word || kind == spec.Text {
		s.alphabet = sortedLetters(s.alphabet + token)
		if position == 1 || s.grids == nil {
			s.grids = append(s.grids, nil)
		}
		s.grids[len(s.grids)-1] = append(s.grids[len(s.grids)-1], token)
		return s
	}
	value, ok := new(big.Rat).SetString(token)
	if !ok {
		return s
	}
	s.digits, s.zeros = s.digits+len(token), s.zeros+strings.Count(token, "0")
	_, decimals, _ := strings.Cut(token, ".")
	s.places = max(s.places, int64(len(decimals)))
	s.values = s.values.Union(bounds.Interval{Low: value, High: value})
	if position == 1 || s.runs == nil {
		s.runs = append(s.runs, nil)
	}
	s.runs[len(s.runs)-1] = append(s.runs[len(s.runs)-1], value)
	return s
}

// avoidsZero reports whether the examples have so many digits, and no zero, that chance is an unlikely cause.
func (s sample) avoidsZero() bool {
	const leastDigits = 30
	return s.digits >= leastDigits && s.zeros == 0
}

// Border returns the one character that surrounds every grid of the examples, if there is one.
func (s sample) Border() (string, bool) {
	const leastCells = 16
	var edge strings.Builder
	for _, rows := range s.grids {
		edge.WriteString(rows[0] + rows[len(rows)-1])
		for _, row := range rows {
			edge.WriteString(row[:min(1, len(row))] + row[max(0, len(row)-1):])
		}
	}
	letters := sortedLetters(edge.String())
	return letters, edge.Len() >= leastCells && len(letters) == 1 && len(s.alphabet) > 1
}

// Runs returns the numbers of a variable, for each run of the repeat around it.
func (s Samples) Runs(name string) [][]*big.Rat { return s[name].runs }
