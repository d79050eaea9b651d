// Package recipe holds, as plain data, every choice behind a built-in generator.
// A problem and a recipe always give the same source.
package recipe

import "stab/stages/spec"

// Recipe says which of a problem's many valid inputs to make. It is stored as JSON.
type Recipe struct {
	Boundary spec.Boundary `json:"boundary"`
	// Filler gives the number and sizes of tiny cases that follow those of Boundary, if any.
	Filler   *spec.Boundary `json:"filler,omitempty"`
	Strategy Strategy       `json:"strategy"`
	// Constructions maps a part of the input, such as "array a" or "tree u v", to an id. Other parts are random.
	Constructions map[string]string `json:"constructions,omitempty"`
	Parameters    Parameters        `json:"parameters,omitzero"`
	Seed          uint64            `json:"seed,string"`
}

// Strategy holds the choices that no construction makes.
type Strategy struct {
	// Uniform makes every choice uniformly random, whatever the positions say.
	Uniform bool `json:"uniform,omitempty"`
	// Value places the elements of a column, and Start a number that bounds a later one from below.
	Value Position `json:"value,omitempty"`
	Start Position `json:"start,omitempty"`
	// Parameter places a scalar that other variables bound, and Scale one with a constant bound.
	Parameter Position `json:"parameter,omitempty"`
	Scale     Position `json:"scale,omitempty"`
	// Maximal puts lone numbers, and those that share a sum over cases, at their maximum and not just near it.
	Maximal bool `json:"maximal,omitempty"`
	// FreeLast leaves the last of a few large numbers anywhere.
	FreeLast bool `json:"free_last,omitempty"`
	// OnlyLarge leaves only the first (Bottom) or the last (Top) of a few huge numbers large, and makes the others small.
	OnlyLarge Position `json:"only_large,omitempty"`
	// FarApart puts pairs of vertices that follow a graph, and a grid's start and goal, at its opposite ends.
	FarApart bool `json:"far_apart,omitempty"`
	// MixAlternatives lets the rows of a lone column differ in which alternative of a rule they keep.
	MixAlternatives bool `json:"mix_alternatives,omitempty"`
	// KeepLabels leaves vertices in order, which is what hurts naive unions.
	KeepLabels bool `json:"keep_labels,omitempty"`
	// MostlyKind makes most queries of the first kind (Bottom) or of the last (Top).
	MostlyKind Position `json:"mostly_kind,omitempty"`
	// OnlyKind makes all queries of that kind, counted from 1, if there is one.
	OnlyKind int `json:"only_kind,omitempty"`
	// KeepBorder surrounds a grid as the examples do, and KeepHints keeps the order and distinctness that they show.
	KeepBorder bool `json:"keep_border,omitempty"`
	KeepHints  bool `json:"keep_hints,omitempty"`
}

// Parameters are the numbers that tune a Strategy.
type Parameters struct {
	// Option picks, cyclically, the option of a choice that is read only once.
	Option uint32 `json:"option,omitempty"`
	// StepDown is how many steps, in all, a few numbers with small ranges lie below their maxima.
	StepDown uint32 `json:"step_down,omitempty"`
	// PointShift raises the lowest coordinate, so that tests which share a construction still differ.
	PointShift uint32 `json:"point_shift,omitempty"`
	// BracketShare opens 1/BracketShare of a bracket sequence at its start. With 0 the sequence is random.
	BracketShare uint32 `json:"bracket_share,omitempty"`
	// Slack is taken off the innermost size, for inputs that the boundary leaves no freedom.
	Slack uint32 `json:"slack,omitempty"`
}

// Position is where in its range a value lies.
type Position string

// The positions.
const (
	Anywhere   Position = ""
	Top        Position = "top"
	NearTop    Position = "near_top"
	Middle     Position = "middle"
	SquareRoot Position = "square_root"
	NearBottom Position = "near_bottom"
	Bottom     Position = "bottom"
)

// Positions lists them all.
var Positions = []Position{Anywhere, Top, NearTop, Middle, SquareRoot, NearBottom, Bottom}

// NearShare is the part of a range, as in the Python helpers, that counts as near one end.
const NearShare = 16

// IsRandom reports whether values at the position differ from draw to draw.
func (p Position) IsRandom() bool { return p == Anywhere || p == NearTop || p == NearBottom }
