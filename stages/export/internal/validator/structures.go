package validator

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"stab/stages/spec"
)

func (c *compiler) structure(rule spec.Constraint) {
	switch k := rule.(type) {
	case spec.Graph:
		c.overRun(k, []string{k.From, k.To}, fmt.Sprintf("is_graph(values, %s, %d%s)", c.expression(k.Vertices), k.First, flags(map[string]bool{
			"directed": k.Directed, "connected": k.Connected, "acyclic": k.Acyclic, "no_loops": k.NoLoops, "no_multi_edges": k.NoMultiEdges, "bipartite": k.Bipartite,
		})), k.Vertices)
	case spec.Reaches:
		c.reaches(k)
	case spec.Parents:
		mark := "None"
		if k.Root != nil {
			mark = strconv.Itoa(*k.Root)
		}
		c.overRun(k, []string{k.Name}, fmt.Sprintf("are_parents(values, %s, %d, %s)", c.expression(k.Vertices), k.First, mark), k.Vertices)
	case spec.Children:
		c.overRun(k, []string{k.Left, k.Right}, fmt.Sprintf("are_children(values, %s, %d)", c.expression(k.Vertices), k.None), k.Vertices)
	case spec.Convex:
		c.overRun(k, []string{k.X, k.Y}, "is_polygon(values"+flags(map[string]bool{"convex": !k.OrConcave, "strict": k.Strict, string(k.Orientation): k.Orientation != ""})+")")
	case spec.NoThreeCollinear:
		c.overRun(k, []string{k.X, k.Y}, "no_three_collinear(values)")
	case spec.Rearranges:
		c.rearranges(k)
	case spec.Membership:
		c.membership(k)
	case spec.Cell:
		grid := c.variables[k.Name]
		row := fmt.Sprintf(`%s.get((%s), "")`, grid.python, c.key(len(grid.Repeats)-1, c.operand(k.Row)+" - 1"))
		c.at(c.readingsOf(append(spec.Refs(k.Row, k.Column), spec.Ref{Name: k.Name, Aspect: spec.At})), func() {
			c.block(c.guard(k.Row, k.Column), func() {
				c.require(k, fmt.Sprintf("has_cell(%s, %s, %s)", row, c.expression(k.Column), quoted(k.Chars)))
			})
		})
	default:
		c.comment(unknownKind)
	}
}

// flags lists the names that are set, as further arguments.
func flags(all map[string]bool) (arguments string) {
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if all[name] {
			arguments += ", " + quoted(name)
		}
	}
	return arguments
}

// overRun gathers numbers, or pairs of them, over each run. In adjacency lists that is a run of the outer repeat.
func (c *compiler) overRun(rule spec.Constraint, names []string, test string, exprs ...spec.Expr) {
	r := c.readingsOf(refsTo(names...))
	loops := r.last.Repeats
	for _, name := range names {
		loops = loops[:min(len(loops), len(c.variables[name].Repeats))]
	}
	c.gather(rule, eachRun(loops), []source{{r, "(" + joined(names, ", ", c.number) + ")"}}, test, exprs...)
}

func (c *compiler) reaches(k spec.Reaches) {
	graph, _ := c.spec.GraphOn(k.From, k.To) // The spec would not compile without one.
	targets := fmt.Sprintf("range(%d, %[1]d + int(%s))", graph.First, c.expression(graph.Vertices))
	if k.Target != nil {
		targets = "[" + c.expression(k.Target) + "]"
	}
	directed := map[bool]string{true: "True", false: "False"}[graph.Directed]
	c.overRun(k, []string{k.From, k.To}, fmt.Sprintf("reaches(values, %s, %s, %s)", directed, c.expression(k.Source), targets), k.Source, k.Target, graph.Vertices)
}

// elements is the list of an array's values at the present indices.
func (c *compiler) elements(name string) string {
	v := c.variables[name]
	return "elements(" + strings.TrimSuffix(v.python+", "+c.key(len(v.Repeats)-1), ", ") + ")"
}

func (c *compiler) rearranges(k spec.Rearranges) {
	v, of := c.variables[k.Name], c.variables[k.Of]
	depth := len(of.Repeats)
	if v.isString() && (depth == 0 || depth <= len(v.Repeats) && of.Repeats[depth-1].ID == v.Repeats[depth-1].ID) {
		c.each(k, fmt.Sprintf("sorted(%s) == sorted(%s)", c.value(k.Name), c.value(k.Of)), text(k.Name), text(k.Of))
		return
	}
	c.gather(k, eachRun(v.Repeats), []source{{c.readingsOf(refsTo(k.Name)), c.value(k.Name)}}, "sorted(values) == sorted("+c.elements(k.Of)+")")
}

func (c *compiler) membership(k spec.Membership) {
	var actions []string
	for i, tags := range [][]string{k.Add, k.Remove, k.Ask} {
		for _, tag := range tags {
			actions = append(actions, quoted(tag)+": "+quoted([]string{"add", "remove", "ask"}[i]))
		}
	}
	loops := c.variables[k.Type].Repeats
	key := joined(k.Key, ", ", func(name string) string { return c.variables[name].python + ".get(" + c.tuple(len(loops)) + ")" })
	test := fmt.Sprintf("is_legal(values, zip(%s), {%s}%s)", joined(k.Initial, ", ", c.elements), strings.Join(actions, ", "),
		flags(map[string]bool{"multiset": k.Multiset, "unordered": k.Unordered}))
	c.gather(k, eachRun(loops), []source{{c.readingsOf(refsTo(k.Type)), "(" + c.token(k.Type) + ", [" + key + "])"}}, test)
}
