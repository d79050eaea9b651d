package call

import (
	"math/big"
	"regexp"
	"slices"
	"strings"

	"stab/stages/spec"
)

// sum is a function that only a statement's formula has. A Total takes its place.
const sum spec.Func = "sum"

// formula is a line of comparisons whose references are still the statement's words, such as "nums[i]".
type formula struct {
	// alternatives are parted by "or".
	alternatives [][]spec.Compare
	// doubtful is set if a number may or may not have lost its exponent.
	doubtful bool
	// powers are the numbers that were read as powers.
	powers []string
}

const mostTokens = 200

var (
	formulaToken = regexp.MustCompile(`^ *(\d+(?:\.\d+)?(?:e\d+)?|` + pathPattern + `(?:[-+]1\b)?|<=|>=|==|!=|\*\*|[-+*/%^<>=(),|])`)
	thousands    = regexp.MustCompile(`\b\d{1,3}(,\d{3})+\b`)
	timesSign    = regexp.MustCompile(`(\d) ?x ?(\d)`)
	nextElement  = regexp.MustCompile(`^(\w+)([-+]1)$`)
)

type formulaParser struct {
	*reader
	formula
	tokens []string
	// raise reads doubtful numbers as powers.
	raise, failed bool
}

// parse fails unless the whole line is comparisons.
func (r *reader) parse(line string, raise bool) (formula, bool) {
	p := &formulaParser{reader: r, raise: raise}
	line = thousands.ReplaceAllStringFunc(timesSign.ReplaceAllString(line, "$1 * $2"), func(n string) string { return strings.ReplaceAll(n, ",", "") })
	for line != "" {
		m := formulaToken.FindStringSubmatch(line)
		if m == nil || len(p.tokens) > mostTokens {
			return formula{}, false
		}
		p.tokens, line = append(p.tokens, r.splitStep(m[1])...), line[len(m[0]):]
	}
	for more := true; more; more = p.accept("or") {
		all := p.chain()
		for p.accept("and") {
			all = append(all, p.chain()...)
		}
		p.alternatives = append(p.alternatives, all)
	}
	return p.formula, !p.failed && len(p.tokens) == 0
}

// splitStep tells "starti+1", which has lost its subscript, from "n-1".
func (r *reader) splitStep(token string) []string {
	if m := nextElement.FindStringSubmatch(token); m != nil {
		if t, ok := r.term(r.labels[m[1]]); ok && t.running != "" {
			return []string{strings.Replace(r.labels[m[1]], "]", m[2]+"]", 1)}
		}
	}
	if at := len(token) - 2; at > 0 && (token[at:] == "+1" || token[at:] == "-1") {
		return []string{token[:at], token[at : at+1], "1"}
	}
	return []string{token}
}

func (p *formulaParser) peek() string {
	if len(p.tokens) == 0 {
		return ""
	}
	return p.tokens[0]
}

func (p *formulaParser) next() string {
	token := p.peek()
	p.tokens = p.tokens[min(1, len(p.tokens)):]
	return token
}

func (p *formulaParser) accept(tokens ...string) bool {
	return slices.Contains(tokens, p.peek()) && p.next() != ""
}

func (p *formulaParser) expect(token string) { p.failed = !p.accept(token) || p.failed }

var relations = map[string]spec.Relation{
	"<": spec.Less, ">": spec.Less, "<=": spec.AtMost, ">=": spec.AtMost, "==": spec.Equal, "=": spec.Equal, "!=": spec.NotEqual,
}

// chain reads "1 <= a, b <= n". In "1 <= a <= n, 1 <= b <= m" the comma parts two chains.
func (p *formulaParser) chain() (all []spec.Compare) {
	left := p.list()
	for relations[p.peek()] != "" {
		sign, right := p.next(), p.list()
		following := right
		if _, constant := right[len(right)-1].(spec.Num); len(right) == 2 && constant && len(all) > 0 && relations[p.peek()] != "" {
			right, following = right[:1], right[1:]
		}
		for _, a := range left {
			for _, b := range right {
				c := spec.Compare{Left: a, Relation: relations[sign], Right: b}
				if sign[0] == '>' {
					c.Left, c.Right = b, a
				}
				all = append(all, c)
			}
		}
		left = following
	}
	p.failed = p.failed || len(all) == 0
	return all
}

func (p *formulaParser) list() []spec.Expr {
	items := []spec.Expr{p.sum()}
	for p.accept(",") {
		items = append(items, p.sum())
	}
	return items
}

func (p *formulaParser) sum() spec.Expr     { return p.operations(p.product, "+", "-") }
func (p *formulaParser) product() spec.Expr { return p.operations(p.signed, "*", "/", "%") }

func (p *formulaParser) operations(operand func() spec.Expr, signs ...string) spec.Expr {
	e := operand()
	for slices.Contains(signs, p.peek()) {
		e = p.binary(p.next()[0], e, operand())
	}
	return e
}

func (p *formulaParser) binary(op byte, left, right spec.Expr) spec.Expr {
	e := spec.Binary{Op: op, Left: left, Right: right}
	if len(spec.Refs(e)) > 0 {
		return e
	}
	value, ok := spec.Constant(e)
	if !ok {
		p.failed = true
		return left
	}
	return spec.Num{Value: value}
}

func (p *formulaParser) signed() spec.Expr {
	if p.accept("-") {
		return p.binary('-', spec.Integer(0), p.signed())
	}
	base := p.atom()
	if p.accept("^", "**") {
		return p.binary('^', base, p.signed())
	}
	return base
}

func (p *formulaParser) atom() spec.Expr {
	switch token := p.next(); {
	case token == "(":
		defer p.expect(")")
		return p.sum()
	case token == "|":
		defer p.expect("|")
		return spec.Call{Func: spec.Abs, Args: []spec.Expr{p.sum()}}
	case token != "" && '0' <= token[0] && token[0] <= '9':
		number := p.number(token)
		if next := p.peek(); len(next) == 1 && p.isSymbol(next) {
			return p.binary('*', number, p.atom())
		}
		return number
	case !pathParts.MatchString(token):
		p.failed = true
		return spec.Integer(0)
	case p.accept("("):
		defer p.expect(")")
		return p.call(token, p.list())
	default:
		if base, squared := strings.CutSuffix(token, "2"); squared && p.isSymbol(base) && !p.isSymbol(token) && p.labels[token] == "" && p.sizes[token] == nil {
			return spec.Binary{Op: '*', Left: spec.Ref{Name: base}, Right: spec.Ref{Name: base}}
		}
		return spec.Ref{Name: token}
	}
}

func (p *formulaParser) call(name string, args []spec.Expr) spec.Expr {
	f := spec.Func(strings.ToLower(name))
	if ref, ok := args[0].(spec.Ref); ok && f == "len" && len(args) == 1 {
		return spec.Ref{Name: ref.Name + ".length"}
	}
	unary, several := slices.Contains([]spec.Func{sum, spec.Abs, spec.Floor, spec.Ceil}, f), f == spec.Min || f == spec.Max
	fits := unary && len(args) == 1 || several && len(args) > 1
	p.failed = p.failed || !fits
	return spec.Call{Func: f, Args: args}
}

var (
	// No statement means 105 or 231 themselves, as long as it shows no exponent elsewhere.
	flatPower = regexp.MustCompile(`^(?:(10)([3-9]|1[0-8])|(2)(3[12]|53|6[34]))$`)
	// These are sometimes meant as they stand.
	doubtfulPower = regexp.MustCompile(`^(?:(10)(2)|(2)([12]\d|30))$`)
)

func (p *formulaParser) number(token string) spec.Expr {
	m, doubtful := flatPower.FindStringSubmatch(token), p.keepsExponents()
	if m == nil && !doubtful {
		m, doubtful = doubtfulPower.FindStringSubmatch(token), true
	}
	if m != nil && p.peek() != "^" {
		if p.doubtful = p.doubtful || doubtful; !doubtful || p.raise {
			base, exponent := m[1]+m[3], m[2]+m[4]
			p.powers = append(p.powers, token+" as "+base+"^"+exponent)
			return p.binary('^', p.exact(base), p.exact(exponent))
		}
	}
	return p.exact(token)
}

func (p *formulaParser) exact(token string) spec.Expr {
	const mostDigits = 100
	digits, exponent, scaled := strings.Cut(token, "e")
	if scaled {
		return p.binary('*', p.exact(digits), p.binary('^', spec.Integer(10), p.exact(exponent)))
	}
	value, ok := new(big.Rat).SetString(token[:min(len(token), mostDigits)])
	if !ok || len(token) > mostDigits {
		p.failed = true
		return spec.Integer(0)
	}
	return spec.Num{Value: value}
}

var writtenPower = regexp.MustCompile(`\d(\^|\*\*)\d`)

func (r *reader) keepsExponents() bool {
	return slices.ContainsFunc(r.text.constraints, writtenPower.MatchString)
}
