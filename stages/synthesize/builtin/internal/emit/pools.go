package emit

import (
	"slices"
	"strings"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/tables"
)

// isStream reports whether a pool's members can all take their values from one shuffled range.
func (e *emitter) isStream(p *tables.Pool) bool {
	return !p.Tuples && !slices.ContainsFunc(p.Members, func(v *tables.Variable) bool {
		d, first := e.Domains[v.Ref()], e.Domains[p.Members[0].Ref()]
		return v.IsString || v.Loop == p.Scope || e.Constants[v.Ref()] || !e.IsBare(v.Ref()) || e.PoolOf(v) != p ||
			slices.ContainsFunc(d.Refs(), func(r spec.Ref) bool { return !e.Constants[r] && e.TableOf(r).Depth() >= len(p.Scope.Path()) }) ||
			e.expr(d.Low()) != e.expr(first.Low()) || e.expr(d.High()) != e.expr(first.High())
	})
}

// declarePools starts the memory of each pool that outlasts one table, where a pass of its scope begins.
func (e *emitter) declarePools(scope *tables.Loop) {
	for _, p := range e.Pools {
		inside := slices.ContainsFunc(p.Members, func(v *tables.Variable) bool {
			t := v.Loop.Table
			return t.Host != scope || t != p.Members[0].Loop.Table
		})
		if p.Scope == scope && inside {
			e.memory(p)
		}
	}
}

// memory returns the name of a pool's stream or of its set of seen values, starting it if need be.
func (e *emitter) memory(p *tables.Pool) string {
	switch {
	case e.stores[p] != "":
	case e.isStream(p):
		d := e.Domains[p.Members[0].Ref()]
		e.stores[p] = e.names.New("unused")
		e.file.Line("%s = unrepeated_stream(rng, %s, %s)", e.stores[p], e.expr(d.Low()), e.expr(d.High()))
	default:
		e.stores[p] = e.names.New("seen")
		var taken []string
		for _, v := range p.Members {
			if e.Constants[v.Ref()] || v.Loop == p.Scope && !v.IsString {
				taken = append(taken, e.name(v.Ref()))
			}
		}
		if len(taken) == 0 || p.Tuples {
			e.file.Line("%s = set()", e.stores[p])
		} else {
			e.file.Line("%s = {%s}", e.stores[p], strings.Join(taken, ", "))
		}
	}
	return e.stores[p]
}
