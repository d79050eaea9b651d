package interval

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

// edgy draws numbers around 0 and around the places where 64 bits run out.
func edgy(r *rand.Rand) *big.Int {
	shifts := []uint{0, 5, 31, 32, 62, 63, 64, 200}
	n := new(big.Int).Lsh(big.NewInt(r.Int64N(5)-2), shifts[r.IntN(len(shifts))])
	return n.Add(n, big.NewInt(r.Int64N(5)-2))
}

func TestIntMatchesBigInt(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 20000 {
		x, y := edgy(r), edgy(r)
		a, b := OfBig(x), OfBig(y)
		check := func(op string, got Int, want *big.Int) {
			if !got.Equal(OfBig(want)) || got.String() != want.String() {
				t.Fatalf("%v %s %v = %v, want %v", x, op, y, got, want)
			}
		}
		check("+", a.Add(b), new(big.Int).Add(x, y))
		check("-", a.Sub(b), new(big.Int).Sub(x, y))
		check("*", a.Mul(b), new(big.Int).Mul(x, y))
		check("gcd", GCD(a, b), new(big.Int).GCD(nil, nil, x, y))
		check("cubed", a.Pow(Of(3)), new(big.Int).Exp(x, big.NewInt(3), nil))
		if y.Sign() > 0 {
			check("div", a.FloorDiv(b), new(big.Int).Div(x, y))
			check("mod", a.Mod(b), new(big.Int).Mod(x, y))
		}
		if x.Sign() >= 0 {
			check("root", a.FloorRoot(Of(2)), new(big.Int).Sqrt(x))
		}
		if x.Sign() > 0 {
			check("log", a.FloorLog(Of(10)), big.NewInt(int64(len(x.String())-1)))
		}
		if a.Less(b) != (x.Cmp(y) < 0) || !a.Less(Infinity) || !All.Lo.Less(a) || Infinity.Less(a) {
			t.Fatalf("%v and %v are out of order", x, y)
		}
		if extra := a.Width() - int64(len(x.String())); extra < 0 || extra > 1 {
			t.Fatalf("%v has width %d", x, a.Width())
		}
	}
}

func TestTheLowestInt64CanBeNegated(t *testing.T) {
	if got := Of(math.MinInt64).Neg().String(); got != "9223372036854775808" {
		t.Errorf("got %s", got)
	}
}

func TestHugePowersAreNotWorkedOut(t *testing.T) {
	power := Point(Of(10)).Pow(Point(Of(1e10)))
	if power.Hi.Finite() || !power.Lo.Finite() || power.Lo.BitLen() < 64 {
		t.Errorf("10^10^10 is in %v", power)
	}
}

// around returns a random range, perhaps endless, that holds n.
func around(r *rand.Rand, n Int) Range {
	reach := func() Int {
		if r.IntN(6) == 0 {
			return Infinity
		}
		return Of(r.Int64N(3) * r.Int64N(6))
	}
	return Range{Lo: n.Sub(reach()), Hi: n.Add(reach())}
}

func TestRangesLoseNoValue(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 50000 {
		x, y, d := Of(r.Int64N(21)-10), Of(r.Int64N(21)-10), Of(1+r.Int64N(5))
		xs, ys, ds := around(r, x), around(r, y), around(r, d).Meet(AtLeast(One))
		check := func(op string, value Int, got Range) {
			if !Point(value).Within(got) {
				t.Fatalf("%s loses %v: x = %v in %v, y = %v in %v, d = %v in %v gave %v", op, value, x, xs, y, ys, d, ds, got)
			}
		}
		check("Sub", x.Sub(y), xs.Sub(ys))
		check("Mul", x.Mul(y), xs.Mul(ys))
		check("Factor", x, xs.Factor(around(r, x.Mul(y)), ys))
		check("Unscale", x, around(r, x.Mul(d.Neg())).Unscale(d.Neg()))
		check("FloorDiv", x.FloorDiv(d), xs.FloorDiv(ds))
		check("Mod", x.Mod(d), xs.Mod(ds))
		check("WithMod", x, xs.WithMod(d, around(r, x.Mod(d)).Meet(Range{Hi: d.Sub(One)})))
		check("WithAbs", x, xs.WithAbs(around(r, x.Abs()).Abs()))
		check("Pow", x.Pow(d), xs.Pow(Point(d)))
		check("Pow of a range", x.Abs().Pow(d), xs.Abs().Pow(ds))
		check("Base", x, xs.Base(around(r, x.Pow(d)), d))
	}
}
