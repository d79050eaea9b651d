package spec

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestPointRulesAgreeWithBruteForce(t *testing.T) {
	const format = "format:\n line n (x y)[n]\nconstraints:\n "
	convex, general := confirmedValidator(t, format+"convex(x, y, strict, clockwise)"), confirmedValidator(t, format+"no_three_collinear(x, y)")
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(3, 5).Draw(t, "n")
		x, y := rapid.SliceOfN(rapid.IntRange(-4, 4), n, n).Draw(t, "x"), rapid.SliceOfN(rapid.IntRange(-4, 4), n, n).Draw(t, "y")
		input, isConvex, isGeneral := fmt.Append(nil, n), true, true
		for i := range n {
			input = fmt.Append(input, " ", x[i], y[i])
			for j := range n {
				for k := range n {
					if i != j && j != k && k != i {
						turn := (x[j]-x[i])*(y[k]-y[i]) - (y[j]-y[i])*(x[k]-x[i])
						isGeneral, isConvex = isGeneral && turn != 0, isConvex && (j != (i+1)%n || turn < 0)
					}
				}
			}
		}
		if a, b := convex.Check(input), general.Check(input); (a.Validity == Valid) != isConvex || (b.Validity == Valid) != isGeneral {
			t.Fatalf("%s: %v, %v", input, a, b)
		}
	})
}

func TestCollinearPointsAreToldFromNearlyCollinearOnes(t *testing.T) {
	v := confirmedValidator(t, "format:\n line n (x y)[n]\nconstraints:\n no_three_collinear(x, y)")
	for _, far := range []int64{5e8, 1e18} {
		for input, want := range map[string]Validity{
			fmt.Sprint("3 ", far, far-1, far+1, far, 0, 0):     Valid,
			fmt.Sprint("3 ", far, far-1, -far, 1-far, 0, 0):    Invalid,
			fmt.Sprint("3 ", far, 0, -far, 0, 0, 0):            Invalid,
			fmt.Sprint("3 ", 0, far, 0, -far, 0, 0):            Invalid,
			fmt.Sprint("3 ", far, far-1, 0, 0, 2*far, 2*far-2): Invalid,
		} {
			if got := v.Check([]byte(input)); got.Validity != want {
				t.Errorf("%s: got %v, want %v", input, got, want)
			}
		}
	}
}

func TestTooManyPointsAreUnchecked(t *testing.T) {
	v := confirmedValidator(t, "format:\n line n (x y)[n]\nconstraints:\n no_three_collinear(x, y)")
	if got := v.Check([]byte("10001" + strings.Repeat(" 1 1", 10001))); got.Validity != Unchecked {
		t.Errorf("got %v, want unchecked", got)
	}
}
