// Package compile turns a spec, a boundary and a choice of constructions into one Python generator.
//
// The values that one Repeat holds form a table, which is drawn a column at a time and then
// printed. A column whose bounds are the same in every row can come from a construction; others
// are drawn row by row between bounds that leave room for the columns after them.
package compile

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"stab/catalog"
	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/bounds"
	"stab/stages/synthesize/builtin/internal/python"
)

// Plan says which of the many valid inputs to make.
type Plan struct {
	Boundary spec.Boundary
	// Filler gives the number and sizes of tiny cases that follow those of Boundary, if any.
	Filler *spec.Boundary
	// Turn varies the choices that the compiler makes itself, such as where in its range a scalar lies.
	Turn int
	// Uniform makes every choice uniformly random instead.
	Uniform bool
	// Cautious favours what is least likely to break a rule that was not understood.
	Cautious bool
	// Slack is taken off the innermost size, for inputs that the boundary leaves no freedom.
	Slack int64
	// Choose offers a construction for a part of the input. Without one, the part is random.
	Choose func(Part) (catalog.Construction, bool)
	// Reserved are the names that constructions may define.
	Reserved []string
	Seed     uint64
}

// Part is a part of the input that a construction could fill.
type Part struct {
	Shape catalog.Shape
	// Size is the construction's n, and Range its high - low, its letters less one, or a grid's shorter side.
	Size, Range int64
	// High is the largest value of an array or of scalars.
	High int64
	// Distinct is set when values must not repeat, and Sorted when they will be put in order.
	Distinct, Sorted bool
	// Labels is set for the array that numbers a graph's vertices in the order of their first mention.
	Labels bool
}

// Program is a compiled generator.
type Program struct {
	File python.File
	// Attacks lists what was done to which variables, in order of use.
	Attacks []Attack
	// Random is set when another seed is all but sure to give other bytes.
	Random bool
}

// Attack is a construction, or a choice of the compiler's own, applied to some variables.
type Attack struct {
	ID, Variables, Slows string
}

// Compile writes the generator for a plan.
func Compile(s spec.Spec, samples Samples, plan Plan) (*Program, error) {
	program := &Program{}
	main := newCompiler(s, samples, plan, program)
	main.run(main.root.body)
	if main.err != nil || plan.Filler == nil {
		return program, main.err
	}
	plan.Boundary, plan.Uniform = *plan.Filler, true
	filler := newCompiler(s, samples, plan, program)
	filler.run(filler.root.body[1:])
	if filler.err != nil {
		return nil, filler.err
	}
	cases := filler.name(filler.root.table.variables[0].ref())
	program.File.Line("lines[0] = str(int(lines[0]) + %s)", cases)
	program.Attacks = append(program.Attacks, Attack{"tiny_cases", cases, "work that is repeated for every case"})
	return program, nil
}

type compiler struct {
	plan    Plan
	samples Samples
	program *Program
	file    *python.File
	rng     *rand.Rand
	// err is the first failure. Later steps may run on, as their output is dropped.
	err error

	layout
	rules
	known   bounds.Known
	domains map[spec.Ref]*bounds.Domain
	// constants are the unknowns that have one value throughout the input.
	constants map[spec.Ref]bool
	naming
	// runs is how often the table at hand is drawn.
	runs int64
}

func newCompiler(s spec.Spec, samples Samples, plan Plan, program *Program) *compiler {
	c := &compiler{
		plan: plan, samples: samples, program: program, file: &program.File,
		rng:   spec.Random(plan.Seed, "scalars"),
		known: bounds.Known{}, domains: map[spec.Ref]*bounds.Domain{}, constants: map[spec.Ref]bool{},
	}
	c.layOut(s.Format)
	if len(c.variables) == 0 {
		c.err = errors.New("the input format has no variable")
		return c
	}
	c.readRules(s.WithDigitCounts().Rules)
	return c
}

func (c *compiler) run(nodes []node) {
	for _, step := range []func(){c.pinSizes, c.placeTotals, c.narrow, c.solve, c.pickScalars, c.narrow, c.solve, c.declare} {
		if c.err == nil {
			step()
		}
	}
	if c.err == nil {
		c.drawTable(c.root.table)
		c.drawWithin(c.root)
		c.printLines(nodes)
	}
}

func (c *compiler) fail(format string, args ...any) {
	if c.err == nil {
		c.err = fmt.Errorf(format, args...)
	}
}

// choose returns the Python function for a part: a construction, or the given random one.
func (c *compiler) choose(part Part, random string, targets ...spec.Ref) string {
	construction, ok := c.construction(part, targets...)
	if !ok {
		c.noteRandom(part.Size, part.Range)
		return random
	}
	switch blocks := construction.Source; {
	case len(blocks) == 0: // a helper of ours, and they are all random
		c.noteRandom(part.Size, part.Range/nearShare)
	case !part.Sorted && strings.Contains(blocks[len(blocks)-1], "rng.shuffle("):
		c.noteRandom(part.Size, part.Range)
	}
	return construction.ID
}

func (c *compiler) construction(part Part, targets ...spec.Ref) (catalog.Construction, bool) {
	if c.plan.Uniform || c.plan.Choose == nil {
		return catalog.Construction{}, false
	}
	construction, ok := c.plan.Choose(part)
	if ok {
		c.file.Include(construction.Source, construction.Imports)
		c.note(construction.ID, construction.Attacks, targets...)
	}
	return construction, ok
}

func (c *compiler) note(id, slows string, targets ...spec.Ref) {
	attacks := &c.program.Attacks
	for _, target := range targets {
		name := c.variables[target.Name].Name
		if i := slices.IndexFunc(*attacks, func(a Attack) bool { return a.ID == id }); i >= 0 {
			(*attacks)[i].Variables += ", " + name
		} else {
			*attacks = append(*attacks, Attack{id, name, slows})
		}
	}
}

// leastEntropyBits makes it unlikely that two of a few seeds give the same input.
const leastEntropyBits = 10

// noteRandom records that some values are drawn from a range, which may be enough to tell seeds apart.
func (c *compiler) noteRandom(count, span int64) {
	if draws := float64(count) * float64(c.runs); span > 0 && draws*math.Log2(float64(span)+1) >= leastEntropyBits {
		c.program.Random = true
	}
}
