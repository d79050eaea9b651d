// Package catalog holds the adversarial scenarios: the algorithms that solutions are likely to use,
// what input hurts each of them, and Python code that constructs such input.
package catalog

// Catalog is a checked set of scenarios and constructions.
type Catalog struct {
	Scenarios     []Scenario
	Constructions []Construction
	// Names are the ids of the constructions and the words of their imports, which no variable may hide.
	Names []string
}

// Scenario is a family of algorithms, such as sorting.
type Scenario struct {
	ID          string
	Description string
	// Keywords are whole words or phrases, in lower case, that name the family in a statement.
	Keywords []string
	// Cues are phrases of a task that suggest the family without naming it.
	Cues []string
	// Tags are the Codeforces tags that belong to the family.
	Tags []string
	// Claims maps the number of a test to the ids of the constructions, best first, that it takes when the scenario is retrieved.
	Claims          map[int][]string
	Implementations []Implementation
}

// Class says what about an input hurts an implementation.
type Class string

// The vulnerability classes.
const (
	Structural Class = "structural"
	Numerical  Class = "numerical"
	SizeOnly   Class = "size_only"
)

// Implementation is one way to write an algorithm, and its weakness.
type Implementation struct {
	ID    string
	Name  string
	Class Class
	// Principle says in words how to build the worst case.
	Principle string
	// Constructions are the ids of those that build it, best first; none for SizeOnly.
	Constructions []string
}

// Shape is the part of an input that a construction fills. It fixes the signature of the Python
// function, where rng is a random.Random and bounds are inclusive. A function gives a result of
// the right size within the bounds for any arguments that have one, however small or huge.
type Shape string

// The shapes.
const (
	// Array is f(rng, n, low, high) -> list[int].
	Array Shape = "array"
	// String is f(rng, n, alphabet) -> str.
	String Shape = "string"
	// Tree is f(rng, n) -> list[int]: the parents of vertices 1..n-1, each less than its child.
	// The caller may relabel the vertices.
	Tree Shape = "tree"
	// Graph is f(rng, n, m, low, high) -> list[tuple[int, int, int]]: m edges (u, v, weight) of a
	// simple graph on 0..n-1, connected when m >= n - 1. Vertex 0 is the source; order matters.
	Graph Shape = "graph"
	// Grid is f(rng, rows, columns) -> list[list[int]]: 0 for an open cell and 1 for a wall.
	Grid Shape = "grid"
	// Ranges is f(rng, n, low, high) -> list[tuple[int, int]], with l < r wherever low < high.
	Ranges Shape = "ranges"
	// Points is f(rng, n, low, high) -> list[tuple[int, int]].
	Points Shape = "points"
	// Scalars is f(rng, n, low, high) -> list[int]: a few numbers that are hard together.
	Scalars Shape = "scalars"
)

// Trait changes which parts of an input a construction fits.
type Trait string

// The traits.
const (
	// Short fits strings of one or two letters, on which most patterns are alike.
	Short Trait = "short"
	// Unordered fits a sorted array with few values to spare, where others that differ in order are alike.
	Unordered Trait = "unordered"
	// SetsBits does not fit where the maximum has every bit set already.
	SetsBits Trait = "sets_bits"
	// Labels fits the order in which a graph's edges first name its vertices.
	Labels Trait = "labels"
	// Disconnected fits only a graph that need not be connected, and frees the construction from connecting it.
	Disconnected Trait = "disconnected"
)

// RankedTests is the number of tests that constructions can claim.
const RankedTests = 5

// Priorities maps the number of a test, from 1, to a positive priority. The highest that fits gets the test.
type Priorities map[int]int

// Construction is a worst case as code.
type Construction struct {
	// ID is also the name of the Python function.
	ID    string
	Shape Shape
	// Attacks says in one line what it slows, for a generator's comment.
	Attacks string
	// Distinct is set when no value or point repeats, given a range with room for that.
	Distinct bool
	// MinSize and MinRange are the least n, and the least high - low, at which it does harm.
	MinSize, MinRange int64
	Traits            []Trait
	// Partner is the id of the construction for later parts of the same shape, where the first part has this one.
	Partner string
	// Priority claims some of the first five tests. CautiousPriority does so where a rule was not understood.
	Priority, CautiousPriority Priorities
	// Custom is set when it comes from a user's file.
	Custom bool
	// Source is the function and the helpers that it calls, as self-contained Python blocks.
	// Constructions that share a helper hold equal blocks, so that a generator can drop repeats.
	Source []string
	// Imports are the import statements that Source needs, sorted, each as in "import math".
	Imports []string
}
