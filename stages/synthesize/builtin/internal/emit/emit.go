// Package emit writes the Python generator of a recipe.
//
// Each table is drawn a column at a time and then printed. A column whose bounds are the same in
// every row can come from a construction; others are drawn row by row.
package emit

import (
	"math"
	"strings"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/constructions"
	"stab/stages/synthesize/builtin/internal/python"
	"stab/stages/synthesize/builtin/internal/tables"
	"stab/stages/synthesize/builtin/recipe"
)

// Program is a generator's code.
type Program struct {
	File python.File
	// Random is set when another seed is all but sure to give other bytes.
	Random bool
}

// Write returns the generator of a recipe. Its variables avoid the reserved names.
func Write(p tables.Problem, r recipe.Recipe, choices *tables.Choices, reserved []string) (*Program, error) {
	program := &Program{}
	write := func(r recipe.Recipe, skipped int) (*emitter, error) {
		m, err := tables.Solve(p, r, choices)
		if err != nil {
			return nil, err
		}
		e := &emitter{Model: m, program: program, file: &program.File}
		e.declare(reserved)
		e.drawTable(e.Root.Table)
		e.drawWithin(e.Root)
		if p.Spec.IsCall() {
			e.printArguments(p.Spec)
		} else {
			e.printLines(e.Root.Body[skipped:])
		}
		return e, e.Err
	}
	if _, err := write(r, 0); err != nil {
		return nil, err
	}
	if r.Filler != nil {
		r.Boundary, r.Parameters.BracketShare = *r.Filler, 0
		r.Strategy = recipe.Strategy{Uniform: true, OnlyKind: r.Strategy.OnlyKind, KeepBorder: r.Strategy.KeepBorder}
		filler, err := write(r, 1) // The number of cases is printed already.
		if err != nil {
			return nil, err
		}
		cases := filler.name(filler.Root.Table.Variables[0].Ref())
		program.File.Line("lines[0] = str(int(lines[0]) + %s)", cases)
		choices.Attacks = append(choices.Attacks, tables.Attack{ID: "tiny_cases", Variables: cases, Slows: "work that is repeated for every case"})
	}
	for _, attack := range choices.Attacks {
		if used := choices.Set.Find(attack.ID); used != nil {
			program.File.Include(used.Source, used.Imports)
		}
	}
	return program, nil
}

type emitter struct {
	*tables.Model
	naming
	program *Program
	file    *python.File
	// runs is how often the table at hand is drawn.
	runs int64
	// labelled is the graph whose vertices the generator's `labels` now name.
	labelled labelledGraph
}

// choose returns the Python function for a part: a construction, or the given random one.
func (e *emitter) choose(part constructions.Part, random string, targets ...spec.Ref) string {
	construction := e.Construction(part, targets...)
	if construction == nil {
		e.noteRandom(part.Size, part.Range)
		return random
	}
	switch blocks := construction.Source; {
	case len(blocks) == 0: // a helper of ours, and they are all random
		e.noteRandom(part.Size, part.Range/recipe.NearShare)
	case !part.Sorted && strings.Contains(blocks[len(blocks)-1], "rng.shuffle("):
		e.noteRandom(part.Size, part.Range)
	}
	return construction.ID
}

// leastEntropyBits makes it unlikely that two of a few seeds give the same input.
const leastEntropyBits = 10

// noteRandom records that some values are drawn from a range, which may be enough to tell seeds apart.
func (e *emitter) noteRandom(count, span int64) {
	if draws := float64(count) * float64(e.runs); span > 0 && draws*math.Log2(float64(span)+1) >= leastEntropyBits {
		e.program.Random = true
	}
}
