package layout

import (
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"stab/stages/parse/internal/formula"
	"stab/stages/spec"
)

// Anywhere is the sentence of a Span that lies after every declaration.
const Anywhere = math.MaxInt32

// Lookup returns the variables that a name can mean at a place in the text.
// There are several when a_i stands for a1, a2 and a3, or when the options of a Choice share a name.
func (l *Layout) Lookup(name *formula.Node, at Span) []*Variable {
	label, spelling := name.Label(), name.Spelling()
	for _, test := range []func(*formula.Node) bool{
		func(s *formula.Node) bool { return len(s.Args) == 0 && len(name.Args) > 0 && s.Text == spelling },
		func(s *formula.Node) bool { return s.Running() == name.Running() && s.Label() == label },
		func(s *formula.Node) bool { return s.Label() == label || s.Spelling() == spelling },
		func(s *formula.Node) bool { return len(name.Args) > 0 && s.Label() == name.Text },
		func(s *formula.Node) bool {
			return s.Running() == name.Running() && strings.EqualFold(s.Label(), label) && label != "i"
		},
	} {
		if found := l.matching(test); len(found) > 1 && l.described <= at.Sentence && at.Sentence != Anywhere {
			return found // A list of constraints speaks of every value with the name.
		} else if len(found) > 0 {
			return nearest(found, at)
		}
	}
	if family := l.matching(func(s *formula.Node) bool { return s.Text == name.Text && len(s.Args) > 0 }); len(family) > 0 {
		return family
	}
	if len(name.Args) == 0 && len(name.Text) == 2 { // pv, where the markup of p_v was lost
		if found := l.matching(func(s *formula.Node) bool { return s.Running() && s.Label() == name.Text[:1] }); len(found) > 0 {
			return nearest(found, at)
		}
	}
	return nil
}

func (l *Layout) matching(test func(*formula.Node) bool) []*Variable {
	var found []*Variable
	for _, v := range l.Variables {
		if v.Symbol != nil && test(v.Symbol) && (v.Choice == nil || l.Within == nil || slices.Contains(l.Within, v.Option)) {
			found = append(found, v)
		}
	}
	return found
}

// nearest picks the last variable declared before the place, or else the first.
func nearest(found []*Variable, at Span) []*Variable {
	best := 0
	for i, v := range found {
		if v.Declared.Before(at) {
			best = i
		}
	}
	if last := found[len(found)-1]; at.Sentence != Anywhere && last.Choice != nil && found[0].Choice != nil && best == len(found)-1 &&
		at.Sentence > last.Declared.Sentence+1 {
		return found
	}
	return found[best : best+1]
}

// Binder gives the meaning of a name that the caller treats specially, or nil.
type Binder func(name *formula.Node) spec.Expr

// Expr ties the names in an expression to variables. It fails on a name that has not exactly one meaning.
func (l *Layout) Expr(n *formula.Node, at Span, bind Binder) (spec.Expr, bool) {
	switch n.Kind {
	case formula.Number:
		if whole, group, _ := strings.Cut(n.Text, "."); len(group) == 3 && len(whole) <= 4 && !strings.HasSuffix(" "+whole, " 0") && !l.hasReals(at) {
			return number(whole + group) // 50.000 is no bound for an integer.
		}
		return number(n.Text)
	case formula.Name:
		return l.reference(n, at, bind)
	case formula.Operation:
		if n.Text == "^" && math.IsInf(n.Approximate(), 0) {
			return l.hugePower(n)
		}
		left, okLeft := l.Expr(n.Args[0], at, bind)
		right, okRight := l.Expr(n.Args[1], at, bind)
		if !okLeft || !okRight {
			return nil, false
		}
		return folded(spec.Binary{Op: n.Text[0], Left: left, Right: right}, left, right)
	case formula.Function:
		return l.call(n, at, bind)
	default:
		return nil, false
	}
}

// hasReals reports whether a sentence declares a real or, if it declares nothing, whether the format has one.
func (l *Layout) hasReals(at Span) bool {
	here := func(v *Variable) bool { return v.Declared.Sentence == at.Sentence }
	declares := slices.ContainsFunc(l.Variables, here)
	return slices.ContainsFunc(l.Variables, func(v *Variable) bool { return v.Type == spec.Real && (here(v) || !declares) })
}

// mostHugePowers bounds the time spent on numbers of up to a million digits.
const mostHugePowers = 4

// hugePower computes a bound such as 10^100000 only once.
func (l *Layout) hugePower(n *formula.Node) (spec.Expr, bool) {
	key := n.String()
	if _, known := l.powers[key]; !known && len(l.powers) < mostHugePowers {
		base, okBase := l.Expr(n.Args[0], Span{}, nil)
		exponent, okExponent := l.Expr(n.Args[1], Span{}, nil)
		if l.powers[key] = nil; okBase && okExponent {
			if power, ok := folded(spec.Binary{Op: '^', Left: base, Right: exponent}); ok {
				l.powers[key] = power
			}
		}
	}
	return l.powers[key], l.powers[key] != nil
}

// longestExponent bounds numbers such as 1e9.
const longestExponent = 4

func number(text string) (spec.Expr, bool) {
	if small, err := strconv.ParseInt(text, 10, 64); err == nil {
		return spec.Integer(small), true
	}
	if e := strings.IndexAny(text, "eE"); e >= 0 && len(text)-e-1 > longestExponent {
		return nil, false
	}
	value, ok := new(big.Rat).SetString(text)
	return spec.Num{Value: value}, ok
}

// folded replaces an operation on constants with its value.
func folded(e spec.Expr, operands ...spec.Expr) (spec.Expr, bool) {
	for _, operand := range operands {
		if _, constant := operand.(spec.Num); !constant {
			return e, true
		}
	}
	value, ok := spec.Constant(e)
	return spec.Num{Value: value}, ok
}

func (l *Layout) reference(name *formula.Node, at Span, bind Binder) (spec.Expr, bool) {
	if bind != nil {
		if e := bind(name); e != nil {
			return e, true
		}
	}
	found := l.Lookup(name, at)
	if e, defined := l.Aliases[name.Label()]; defined && len(found) == 0 {
		return e, true
	}
	if product := asProduct(name); product != nil && (len(found) == 0 || !found[0].Repeated() && found[0].Symbol.Spelling() != name.Spelling()) {
		if e, ok := l.Expr(product, at, nil); ok {
			return e, true
		}
	}
	if len(found) != 1 {
		return nil, false
	}
	return spec.Ref{Name: found[0].Name}, true
}

func (l *Layout) call(n *formula.Node, at Span, bind Binder) (spec.Expr, bool) {
	args := make([]spec.Expr, len(n.Args))
	for i, arg := range n.Args {
		var ok bool
		if args[i], ok = l.Expr(arg, at, bind); !ok {
			return nil, false
		}
	}
	if ref, isRef := args[0].(spec.Ref); isRef && (n.Text == "abs" || n.Text == "len") {
		if v := l.Named(ref.Name); v.IsString() || n.Text == "len" {
			return spec.Ref{Name: ref.Name, Aspect: spec.Len}, true
		}
	}
	variadic := n.Text == "min" || n.Text == "max" || n.Text == "gcd"
	if n.Text == "sum" || n.Text == "len" || variadic != (len(args) > 1) {
		return nil, false
	}
	return folded(spec.Call{Func: spec.Func(n.Text), Args: args}, args...)
}

// Named returns the variable with that name in the format, or nil.
func (l *Layout) Named(name string) *Variable {
	for _, v := range l.Variables {
		if v.Name == name {
			return v
		}
	}
	return nil
}
