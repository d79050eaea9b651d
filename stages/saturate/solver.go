package saturate

import (
	"context"

	"stab/stages/saturate/internal/interval"
	"stab/stages/saturate/internal/model"
	"stab/stages/saturate/internal/search"
)

// The names in Boundary.Solver. A boundary that needed both engines has "cpsat+embedded".
const (
	ruleName     = "rule"
	embeddedName = "embedded"
)

// Solver is an exact engine for coupled variables: Embedded, or the result of StartCPSAT.
// Both are safe for concurrent use.
type Solver interface {
	// Name is what Boundary.Solver calls the engine.
	Name() string
	maximize(ctx context.Context, m *model.Model, group model.Group, goal model.Goal) (optimum, error)
}

// optimum is the highest level of a goal, if any is reached, and the engine that proved it.
type optimum struct {
	level   interval.Int
	reached bool
	by      string
}

// Embedded returns the built-in solver, which is exact for integers of any size.
func Embedded() Solver { return embedded{} }

type embedded struct{}

func (embedded) Name() string { return embeddedName }

func (embedded) maximize(ctx context.Context, m *model.Model, group model.Group, goal model.Goal) (optimum, error) {
	level, reached, err := search.Maximize(ctx, m, group, goal)
	return optimum{level: level, reached: reached, by: embeddedName}, err
}
