package builtin

import (
	"strconv"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/recipe"
)

// Control returns a generator of a uniformly random valid input at a boundary.
func (p *Planner) Control(b spec.Boundary) (Generator, error) {
	return p.uniform(b, "control", b.Index)
}

// ControlOf is Control with the sizes of a test's recipe: its own boundary, and its tiny cases.
func (p *Planner) ControlOf(test recipe.Recipe) (Generator, error) {
	r := p.uniformRecipe(test.Boundary, "control", test.Boundary.Index)
	r.Filler = test.Filler
	return p.Build(r)
}

func (p *Planner) uniform(b spec.Boundary, purpose string, number int) (Generator, error) {
	return p.Build(p.uniformRecipe(b, purpose, number))
}

func (p *Planner) uniformRecipe(b spec.Boundary, purpose string, number int) recipe.Recipe {
	return recipe.Recipe{Boundary: b, Strategy: recipe.Strategy{Uniform: true}, Seed: spec.Seed(p.seed, purpose, strconv.Itoa(number))}
}
