package compile

import (
	"slices"
	"strings"

	"stab/stages/spec"
)

// isOwn reports whether a pool is just the rows of one column, so that it needs no memory.
func (p *pool) isOwn() bool {
	return len(p.members) == 1 && p.members[0].loop.table.host == p.scope
}

// isStream reports whether a pool's members can all take their values from one shuffled range.
func (c *compiler) isStream(p *pool) bool {
	return !p.tuples && !slices.ContainsFunc(p.members, func(v *variable) bool {
		d, first := c.domains[v.ref()], c.domains[p.members[0].ref()]
		return v.isString || v.loop == p.scope || c.constants[v.ref()] || !c.isBare(v.ref()) || c.poolOf(v) != p ||
			slices.ContainsFunc(d.Refs(), func(r spec.Ref) bool { return !c.constants[r] && c.tableOf(r).depth() >= len(p.scope.path()) }) ||
			c.expr(d.Low()) != c.expr(first.Low()) || c.expr(d.High()) != c.expr(first.High())
	})
}

// declarePools starts the memory of each pool that outlasts one table, where a pass of its scope begins.
func (c *compiler) declarePools(scope *loop) {
	for _, p := range c.pools {
		inside := slices.ContainsFunc(p.members, func(v *variable) bool {
			t := v.loop.table
			return t.host != scope || t != p.members[0].loop.table
		})
		if p.scope == scope && inside {
			c.memory(p)
		}
	}
}

// memory returns the name of a pool's stream or of its set of seen values, starting it if need be.
func (c *compiler) memory(p *pool) string {
	switch {
	case p.store != "":
	case c.isStream(p):
		d := c.domains[p.members[0].ref()]
		p.store = c.names.New("unused")
		c.file.Line("%s = unrepeated_stream(rng, %s, %s)", p.store, c.expr(d.Low()), c.expr(d.High()))
	default:
		p.store = c.names.New("seen")
		var taken []string
		for _, v := range p.members {
			if c.constants[v.ref()] || v.loop == p.scope && !v.isString {
				taken = append(taken, c.name(v.ref()))
			}
		}
		if len(taken) == 0 || p.tuples {
			c.file.Line("%s = set()", p.store)
		} else {
			c.file.Line("%s = {%s}", p.store, strings.Join(taken, ", "))
		}
	}
	return p.store
}
