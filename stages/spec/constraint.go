package spec

// Constraint is a demand on the input. String gives its text form.
//
// A constraint is checked each time the last of its variables is read, on the latest reading of
// the others. Two arrays of the same length that follow one another pair up by position instead,
// so l <= r means l_i <= r_i whether the two share lines or each has a line of its own.
type Constraint interface {
	String() string
	// Kind is the constraint's family in the constraints table, such as "range" or "sum".
	Kind() string
}

// Relation compares two numbers. Greater-than is written by swapping the sides.
type Relation string

// The relations.
const (
	Less     Relation = "<"
	AtMost   Relation = "<="
	Equal    Relation = "="
	NotEqual Relation = "!="
)

// Compare covers ranges, products, parity (n % 2 = 0), order (prev(a) < a)
// and parent arrays (p <= index(p)).
type Compare struct {
	Left     Expr
	Relation Relation
	Right    Expr
}

// AnyOf holds when all the comparisons of one alternative do: a = -1 or 1 <= a and a <= n.
type AnyOf struct {
	Alternatives [][]Compare
}

// When applies a comparison to some options of a Choice only: when type in {"2"}: x <= n.
type When struct {
	Choice string
	Tags   []string
	Then   Compare
}

// OneOf lists the tokens that a variable may be: c in {"L", "R"}.
type OneOf struct {
	Name   string
	Tokens []string
}

// Alphabet lists the characters of a string, each once and in order: alphabet(s, "01").
type Alphabet struct {
	Name  string
	Chars string
}

// Scope says over which readings a constraint gathers values. The zero Scope is each run of the
// innermost Repeat around them. The name of a variable widens it to each pass through the block
// that reads that variable, and WholeInput to everything. It is written "per n" or "per input".
type Scope string

// WholeInput is the widest Scope.
const WholeInput Scope = "input"

// Total bounds a sum: sum(n * m) <= 10^6, or sum(count(s, "S")) = 1.
// Where the innermost Repeat is that of the cases, the zero Scope sums over cases.
type Total struct {
	Of Expr
	// AtLeast swaps the sides: Bound Relation sum(Of).
	AtLeast  bool
	Relation Relation
	// Bound uses only variables that are read before the sum is complete.
	Bound Expr
	Per   Scope
}

// Distinct forbids repeats. A permutation is a Distinct array with a range as long as itself.
type Distinct struct {
	Names []string
	// Tuples compares the Names together, as a point: distinct((x, y)).
	// Otherwise the values of all the Names form one pool: distinct(x, y).
	Tuples bool
	Per    Scope
}

// Is gives a variable a Property: prime(p).
type Is struct {
	Name     string
	Property Property
}

// Property is a quality of one value or, for Symmetric and ZeroDiagonal, of a square matrix:
// an array or string that is repeated as rows.
type Property string

// The properties.
const (
	Prime             Property = "prime"
	OneOrPrime        Property = "one_or_prime"
	Composite         Property = "composite"
	PowerOfTwo        Property = "power_of_two"
	NoLeadingZero     Property = "no_leading_zero" // "0" itself is allowed
	Balanced          Property = "balanced"        // a regular bracket sequence
	Palindrome        Property = "palindrome"
	DistinctLetters   Property = "distinct_letters"
	NoEqualNeighbours Property = "no_equal_neighbours"
	Symmetric         Property = "symmetric"
	ZeroDiagonal      Property = "zero_diagonal"
)

// Graph says that each run of the Repeat around From and To lists the edges of a graph:
// graph(u, v, n, first 1, connected, no_loops, no_multi_edges). It implies the range of both ends.
// A tree is undirected, connected and acyclic, and is written tree(u, v, n, first 1).
type Graph struct {
	From, To string
	Vertices Expr
	// First is the lowest vertex number, 0 or 1.
	First    int
	Directed bool
	// Connected ignores directions.
	Connected bool
	// Acyclic makes a forest, or with Directed a DAG.
	Acyclic      bool
	NoLoops      bool
	NoMultiEdges bool
	// Bipartite ignores directions.
	Bipartite bool
}

// IsTree reports whether the graph must be a tree.
func (c Graph) IsTree() bool { return c.Connected && c.Acyclic && !c.Directed }

// Parents says that an array gives the parents in a rooted tree: parents(p, n, first 1).
// With Vertices - 1 values, the root is vertex First and the array starts at the next one.
// With Vertices values, exactly one is the root's: its own number, or Root.
type Parents struct {
	Name     string
	Vertices Expr
	First    int
	// Root is the mark, such as 0 or -1, written "root -1"; nil if the root names itself or is left out.
	Root *int
}

// Names lists the variables that a constraint mentions, possibly with repeats.
func Names(c Constraint) []string {
	switch c := c.(type) {
	case structure:
		return c.names()
	case Compare:
		return refNames(nil, c.Left, c.Right)
	case AnyOf:
		return refNames(nil, Sides(c.Alternatives...)...)
	case When:
		return refNames([]string{c.Choice}, c.Then.Left, c.Then.Right)
	case OneOf:
		return []string{c.Name}
	case Alphabet:
		return []string{c.Name}
	case Is:
		return []string{c.Name}
	case Total:
		return refNames(nil, c.Of, c.Bound)
	case Distinct:
		return append([]string(nil), c.Names...)
	case Graph:
		return refNames([]string{c.From, c.To}, c.Vertices)
	case Parents:
		return refNames([]string{c.Name}, c.Vertices)
	}
	return nil
}

// Sides lists both sides of each comparison.
func Sides(groups ...[]Compare) []Expr {
	var sides []Expr
	for _, group := range groups {
		for _, c := range group {
			sides = append(sides, c.Left, c.Right)
		}
	}
	return sides
}

func refNames(names []string, exprs ...Expr) []string {
	for _, ref := range Refs(exprs...) {
		names = append(names, ref.Name)
	}
	return names
}
