package spec

import (
	"cmp"
	"fmt"
)

// GraphOn returns the Graph rule whose edges have these ends.
func (s Spec) GraphOn(from, to string) (Graph, bool) {
	for _, rule := range s.Rules {
		if g, ok := rule.Constraint.(Graph); ok && g.From == from && g.To == to {
			return g, true
		}
	}
	return Graph{}, false
}

type reachesCheck struct {
	Reaches
	labels         vertexRange
	source, target *formula
	next           map[int64][]int64
}

func (c *compiler) reaches(index int, k Reaches) {
	graph, ok := c.spec.GraphOn(k.From, k.To)
	if !ok {
		reject("it needs a graph on %s and %s", k.From, k.To)
	}
	r, from, to := &reachesCheck{Reaches: k}, c.slot(k.From), c.slot(k.To)
	labels, span := c.overVertices([]string{k.From, k.To}, graph.Vertices, graph.First, check{index, func() error {
		// The Graph rule refuses an end that is no vertex.
		r.next[from.now.n] = append(r.next[from.now.n], to.now.n)
		if !graph.Directed {
			r.next[to.now.n] = append(r.next[to.now.n], from.now.n)
		}
		return nil
	}})
	end := span.atEnd(c, c.lastReads([]string{k.From, k.To}))
	r.labels, r.source = labels, c.formulaAt(k.Source, end)
	if k.Target != nil {
		r.target = c.formulaAt(k.Target, end)
	}
	c.gather(span, check{index, r.whole}, func(int) { r.next = map[int64][]int64{} })
}

func (r *reachesCheck) whole() error {
	n, errSize := r.labels.size()
	source, errSource := r.source.integer(0)
	target, errTarget := r.target.integer(0)
	if err := cmp.Or(errSize, errSource, errTarget); err != nil {
		return err
	}
	reached := map[int64]bool{source: true}
	for queue := []int64{source}; len(queue) > 0; queue = queue[1:] {
		for _, v := range r.next[queue[0]] {
			if !reached[v] {
				reached[v], queue = true, append(queue, v)
			}
		}
	}
	first, count := r.labels.first, n
	if r.target != nil {
		first, count = target, 1
	}
	for i := range count {
		if !reached[first+i] {
			return fmt.Errorf("the edges of %s and %s do not lead from vertex %d to vertex %d", r.From, r.To, source, first+i)
		}
	}
	return nil
}

type childrenCheck struct {
	Children
	labels   vertexRange
	forest   forest
	taken    valueSet
	vertices int64
}

func (c *compiler) children(index int, k Children) {
	t, sides := &childrenCheck{Children: k}, []*slot{c.slot(k.Left), c.slot(k.Right)}
	if sides[0] == sides[1] || len(sides[0].loops) != len(sides[1].loops) {
		reject("%s and %s do not pair up", k.Left, k.Right)
	}
	labels, span := c.overVertices([]string{k.Left, k.Right}, k.Vertices, 1, check{index, func() error {
		t.vertices++
		return cmp.Or(t.adopt(sides[0]), t.adopt(sides[1]))
	}})
	t.labels = labels
	c.gather(span, check{index, t.whole}, func(size int) {
		t.forest.reset(size)
		t.taken.reset(size)
		t.vertices = 0
	})
}

func (t *childrenCheck) adopt(child *slot) error {
	if child.now.small && child.now.n == int64(t.None) {
		return nil
	}
	switch err := t.labels.contains(child); {
	case err != nil:
		return err
	case child.now.n == 1:
		return fmt.Errorf("%s makes the root a child", child.value())
	case t.taken.add(child.now.n):
		return fmt.Errorf("%s already has a parent", child.value())
	case !t.forest.join(t.forest.vertex(t.vertices), t.forest.vertex(child.now.n)):
		return fmt.Errorf("%s, a child of vertex %d, closes a cycle", child.value(), t.vertices)
	}
	return nil
}

func (t *childrenCheck) whole() error {
	n, err := t.labels.size()
	switch {
	case err != nil:
		return err
	case t.vertices != n:
		return fmt.Errorf("%s has %d values for %d vertices", t.Left, t.vertices, n)
	case t.forest.unions < n-1:
		return fmt.Errorf("%s and %s give the tree more than one root", t.Left, t.Right)
	}
	return nil
}
