package emit

import "stab/stages/spec"

// A style is one way to keep a structure's rule. One without an id is no attack.
type style struct{ id, slows, python string }

// style picks, in turn, one of the styles for a test. The control takes the first.
func (e *emitter) style(styles []style, targets ...spec.Ref) string {
	if e.Strategy.Uniform {
		return styles[0].python
	}
	s := styles[(int(e.Parameters.Option)+1)%len(styles)]
	if s.id != "" {
		e.Note(s.id, s.slows, targets...)
	}
	return s.python
}

func refsTo(names ...string) []spec.Ref {
	refs := make([]spec.Ref, len(names))
	for i, name := range names {
		refs[i] = spec.Ref{Name: name}
	}
	return refs
}
