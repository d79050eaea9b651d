package saturate

import (
	"context"
	"errors"

	"stab/stages/saturate/internal/cpsat"
	"stab/stages/saturate/internal/interval"
	"stab/stages/saturate/internal/model"
	"stab/stages/saturate/internal/search"
)

// The names in Boundary.Solver. A boundary that needed both engines has "cpsat+embedded".
const (
	ruleName     = "rule"
	embeddedName = "embedded"
	cpsatName    = "cpsat"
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

// ErrNoORTools says that the Python interpreter given to StartCPSAT cannot import ortools.
var ErrNoORTools = cpsat.ErrMissing

// CPSAT is the Solver that uses OR-Tools CP-SAT. It hands what CP-SAT cannot hold or decide,
// such as numbers beyond 64 bits, to the embedded solver.
type CPSAT struct {
	worker *cpsat.Worker
}

// StartCPSAT starts one worker process with the given Python interpreter. The context covers
// only the start; the process lives until Close.
func StartCPSAT(ctx context.Context, python string) (*CPSAT, error) {
	worker, err := cpsat.Start(ctx, python)
	if err != nil {
		return nil, err
	}
	return &CPSAT{worker: worker}, nil
}

// Name returns "cpsat".
func (*CPSAT) Name() string { return cpsatName }

// Version returns the version of the ortools package.
func (c *CPSAT) Version() string { return c.worker.Version }

// Close ends the worker process. It may be called more than once, and always returns nil.
func (c *CPSAT) Close() error {
	c.worker.Close()
	return nil
}

func (c *CPSAT) maximize(ctx context.Context, m *model.Model, group model.Group, goal model.Goal) (optimum, error) {
	level, reached, err := c.worker.Maximize(ctx, m, group, goal)
	if errors.Is(err, cpsat.ErrUnsuited) {
		return Embedded().maximize(ctx, m, group, goal)
	}
	return optimum{level: level, reached: reached, by: cpsatName}, err
}
