package recipe

import "stab/stages/spec"

// Variations lists every way to change one choice of a recipe, apart from its boundary, constructions and seed.
func Variations() []func(*Recipe) {
	all := []func(*Recipe){
		func(r *Recipe) { r.Strategy.Maximal = !r.Strategy.Maximal },
		func(r *Recipe) { r.Strategy.FreeLast = !r.Strategy.FreeLast },
		func(r *Recipe) { r.Strategy.MixAlternatives = !r.Strategy.MixAlternatives },
		func(r *Recipe) { r.Strategy.KeepLabels = !r.Strategy.KeepLabels },
		func(r *Recipe) { r.Strategy.FarApart = !r.Strategy.FarApart },
		func(r *Recipe) { r.Strategy.KeepBorder = !r.Strategy.KeepBorder },
		func(r *Recipe) { r.Strategy.KeepHints = !r.Strategy.KeepHints },
		func(r *Recipe) { r.Filler = nil },
		func(r *Recipe) { r.Filler = &spec.Boundary{} },
	}
	for _, p := range Positions {
		all = append(all,
			func(r *Recipe) { r.Strategy.Value = p }, func(r *Recipe) { r.Strategy.Start = p },
			func(r *Recipe) { r.Strategy.Parameter = p }, func(r *Recipe) { r.Strategy.Scale = p })
	}
	for _, p := range []Position{Anywhere, Top, Bottom} {
		all = append(all, func(r *Recipe) { r.Strategy.MostlyKind, r.Strategy.OnlyKind = p, 0 }, func(r *Recipe) { r.Strategy.OnlyLarge = p })
	}
	for n := range uint32(5) {
		all = append(all,
			func(r *Recipe) { r.Strategy.OnlyKind = int(n) }, func(r *Recipe) { r.Parameters.Option = n },
			func(r *Recipe) { r.Parameters.StepDown = n }, func(r *Recipe) { r.Parameters.BracketShare = n })
	}
	return all
}
