// Package pairing finds the random control that a test is compared with. Measuring and scoring must agree on it.
package pairing

// Size is what a test and its control have in common.
type Size struct {
	Boundary int
	// Lines is 0 where a run did not record it.
	Lines int64
}

// Control returns the control at the test's boundary that is nearest to it in lines. One with clearly fewer
// does not qualify, since reading more lines alone can double a time.
func Control[T interface{ Size() Size }](test T, controls []T) (nearest T, found bool) {
	own := test.Size()
	distance := func(control T) int64 { return max(control.Size().Lines-own.Lines, own.Lines-control.Size().Lines) }
	for _, control := range controls {
		const few = 10
		size := control.Size()
		if size.Boundary == own.Boundary && own.Lines <= size.Lines+size.Lines/4+few && (!found || distance(control) < distance(nearest)) {
			nearest, found = control, true
		}
	}
	return nearest, found
}
