package spec

import (
	"cmp"
	"errors"
	"fmt"
)

// vertexRange is the numbers First to First + Vertices - 1.
type vertexRange struct {
	first int64
	count *formula
}

func (r vertexRange) size() (int64, error) {
	if n, ok := r.count.quick(); ok {
		return n, nil
	}
	return 0, fmt.Errorf("a graph with %s vertices %w", r.count.describe(), errUndecided)
}

func (r vertexRange) contains(s *slot) error {
	n, err := r.size()
	if err == nil && (!s.now.small || s.now.n < r.first || s.now.n-r.first >= n) {
		return fmt.Errorf("%s is not a vertex from %d to %d", s.value(), r.first, r.first+n-1)
	}
	return err
}

// overVertices attaches step to each reading of integer variables in a repeat, and compiles the vertex count.
func (c *compiler) overVertices(names []string, vertices Expr, first int, step check) (vertexRange, span) {
	sites := c.attach(names, step)
	// In adjacency lists one end is read a level further out, and the graph is the run of that level.
	loops := sites[0].loops
	for _, name := range names {
		s := c.slots[name]
		if s.Type != Int || s.innermost == nil {
			reject("%s is not a repeated integer", name)
		}
		loops = loops[:min(len(loops), len(s.loops))]
	}
	over := c.eachRun(loops)
	count := c.formulaAt(vertices, over.atEnd(c, sites))
	return vertexRange{first: int64(first), count: count}, over
}

type graphCheck struct {
	Graph
	from, to *slot
	labels   vertexRange
	forest   forest
	// sides holds each vertex twice, once for each side that it may be on.
	sides forest
	edges valueSet
	arcs  [][2]int32
	// ids is scratch space for compact, all zeros between calls.
	ids []int32

	hasty   *bool
	pending [][2]int32
	// fetched keeps the compiler from dropping the reads that fill the processor's cache.
	fetched uint64
}

func (c *compiler) graph(index int, k Graph) {
	g := &graphCheck{Graph: k, from: c.slots[k.From], to: c.slots[k.To], hasty: &c.hasty}
	c.hasGraph = true
	labels, span := c.overVertices([]string{k.From, k.To}, k.Vertices, k.First, check{index, g.edge})
	g.labels = labels
	c.gather(span, check{index, g.whole}, func(size int) {
		g.forest.reset(size)
		g.sides.reset(size)
		g.edges.reset(0)
		g.arcs, g.pending = g.arcs[:0], g.pending[:0]
	})
}

func (g *graphCheck) edge() error {
	if err := g.labels.contains(g.from); err != nil {
		return err
	}
	if err := g.labels.contains(g.to); err != nil {
		return err
	}
	u, v := g.forest.vertex(g.from.now.n), g.forest.vertex(g.to.now.n)
	if !*g.hasty {
		return g.take(u, v)
	}
	const batch = 256
	if g.pending = append(g.pending, [2]int32{u, v}); len(g.pending) < batch {
		return nil
	}
	return g.takePending()
}

// takePending first reads all that the edges will need, so that the misses of the processor's cache overlap.
func (g *graphCheck) takePending() error {
	link, fetched := g.forest.link, g.fetched
	for _, ends := range g.pending {
		if g.Connected || g.isForest() {
			fetched += uint64(link[max(link[ends[0]]-1, 0)] + link[max(link[ends[1]]-1, 0)])
		}
		if g.NoMultiEdges && !g.isForest() {
			fetched += g.edges.sparse.peek(g.key(ends[0], ends[1]))
		}
	}
	edges := g.pending
	g.fetched, g.pending = fetched, g.pending[:0]
	for _, ends := range edges {
		if err := g.take(ends[0], ends[1]); err != nil {
			return err
		}
	}
	return nil
}

func (g *graphCheck) isForest() bool { return g.Acyclic && !g.Directed }

func (g *graphCheck) key(u, v int32) int64 {
	if g.Directed {
		return pack(u, v)
	}
	return pack(min(u, v), max(u, v))
}

func (g *graphCheck) take(u, v int32) error {
	if u == v && (g.NoLoops || g.Acyclic) {
		return g.badEdge("is a loop")
	}
	isForest := g.isForest()
	if (g.Connected || isForest) && !g.forest.join(u, v) && isForest {
		return g.badEdge("closes a cycle")
	}
	if g.Bipartite && !g.separate(u, v) {
		return g.badEdge("closes a cycle of odd length")
	}
	if g.Acyclic && g.Directed {
		g.arcs = append(g.arcs, [2]int32{u, v})
	}
	if g.NoMultiEdges && !isForest && g.edges.add(g.key(u, v)) {
		return g.badEdge("is repeated")
	}
	return nil
}

// separate puts two vertices on opposite sides, and reports whether they can be.
func (g *graphCheck) separate(u, v int32) bool {
	on := func(v int32, side int64) int32 { return g.sides.vertex(2*int64(v) + side) }
	g.sides.join(on(u, 0), on(v, 1))
	g.sides.join(on(u, 1), on(v, 0))
	return g.sides.root(on(u, 0)) != g.sides.root(on(u, 1))
}

func (g *graphCheck) badEdge(fault string) error {
	return fmt.Errorf("the edge %s, %s %s", g.from.value(), g.to.value(), fault)
}

func (g *graphCheck) whole() error {
	n, err := g.labels.size()
	if err = cmp.Or(g.takePending(), err); err != nil {
		return err
	}
	if parts := n - g.forest.unions; g.Connected && parts > 1 {
		return fmt.Errorf("the graph of %s and %s is not connected: it has %d components", g.From, g.To, parts)
	}
	if len(g.arcs) > 0 && hasCycle(g.compact(), g.arcs) {
		return fmt.Errorf("the graph of %s and %s has a directed cycle", g.From, g.To)
	}
	return nil
}

// compact numbers the arcs' ends from 0, so that a small graph on large labels stays cheap, and counts them.
func (g *graphCheck) compact() int {
	g.ids = grown(g.ids, len(g.forest.link))
	var ends []int32
	for i, arc := range g.arcs {
		for side, v := range arc {
			if g.ids[v] == 0 {
				ends = append(ends, v)
				g.ids[v] = int32(len(ends))
			}
			g.arcs[i][side] = g.ids[v] - 1
		}
	}
	for _, v := range ends {
		g.ids[v] = 0
	}
	return len(ends)
}

// hasCycle removes sources until none is left.
func hasCycle(vertices int, arcs [][2]int32) bool {
	targets, incoming := make([][]int32, vertices), make([]int32, vertices)
	for _, arc := range arcs {
		targets[arc[0]] = append(targets[arc[0]], arc[1])
		incoming[arc[1]]++
	}
	var removed []int32
	for v, count := range incoming {
		if count == 0 {
			removed = append(removed, int32(v))
		}
	}
	for i := 0; i < len(removed); i++ {
		for _, v := range targets[removed[i]] {
			if incoming[v]--; incoming[v] == 0 {
				removed = append(removed, v)
			}
		}
	}
	return len(removed) < vertices
}

type parentsCheck struct {
	Parents
	labels vertexRange
	forest forest
	values []int64
}

func (c *compiler) parents(index int, k Parents) {
	p, s := &parentsCheck{Parents: k}, c.slots[k.Name]
	labels, span := c.overVertices([]string{k.Name}, k.Vertices, k.First, check{index, func() error {
		p.values = append(p.values, s.now.n)
		if p.isRootMark(s.now.n) && s.now.small {
			return nil
		}
		return p.labels.contains(s)
	}})
	p.labels = labels
	c.gather(span, check{index, p.whole}, func(size int) {
		p.forest.reset(size)
		p.values = p.values[:0]
	})
}

func (p *parentsCheck) isRootMark(value int64) bool { return p.Root != nil && value == int64(*p.Root) }

func (p *parentsCheck) whole() error {
	n, err := p.labels.size()
	if err != nil {
		return err
	}
	omitted := n - int64(len(p.values))
	if omitted != 0 && omitted != 1 {
		return fmt.Errorf("%s has %d values for %d vertices", p.Name, len(p.values), n)
	}
	for i, parent := range p.values {
		child := p.labels.first + omitted + int64(i)
		isRoot := p.isRootMark(parent) || p.Root == nil && parent == child
		if !isRoot && !p.forest.join(p.forest.vertex(child), p.forest.vertex(parent)) {
			return fmt.Errorf("%s = %d, the parent of vertex %d, closes a cycle", p.Name, parent, child)
		}
	}
	if p.forest.unions < n-1 {
		return errors.New(p.Name + " gives the tree more than one root")
	}
	return nil
}
