package embed

import (
	"runtime"

	"github.com/sourcegraph/conc"
	"gonum.org/v1/gonum/blas/gonum"
)

// strip is how many dense rows a product uses at a time, so that they stay in the processor's cache.
const strip = 256

// dense is a matrix stored by rows. Single precision halves the memory traffic, which is what
// bounds the products with sparse matrices.
type dense struct {
	Rows, Columns int
	Values        []float32
}

func newDense(rows, columns int) dense {
	return dense{rows, columns, make([]float32, rows*columns)}
}

func (m dense) row(i int) []float32 {
	return m.Values[i*m.Columns : (i+1)*m.Columns : (i+1)*m.Columns]
}

// sparseRow holds the entries that are not zero, in order of column.
type sparseRow struct {
	columns []int32
	values  []float32
}

// addProduct adds r·m to sum.
func (r sparseRow) addProduct(sum []float32, m dense) {
	for i, column := range r.columns {
		addScaled(sum, r.values[i], m.row(int(column)))
	}
}

// addScaled adds factor·v to sum, with vector instructions where gonum has them.
func addScaled(sum []float32, factor float32, v []float32) {
	gonum.Implementation{}.Saxpy(len(v), factor, v, 1, sum, 1)
}

func transpose(rows []sparseRow, columns int) []sparseRow {
	sizes := make([]int, columns)
	for _, row := range rows {
		for _, column := range row.columns {
			sizes[column]++
		}
	}
	turned := make([]sparseRow, columns)
	for column, size := range sizes {
		turned[column] = sparseRow{make([]int32, 0, size), make([]float32, 0, size)}
	}
	for r, row := range rows {
		for i, column := range row.columns {
			t := &turned[column]
			t.columns, t.values = append(t.columns, int32(r)), append(t.values, row.values[i])
		}
	}
	return turned
}

// sparseTimes returns rows·m.
func sparseTimes(rows []sparseRow, m dense) dense {
	product := newDense(len(rows), m.Columns)
	done := make([]int, len(rows))
	for from := 0; from < m.Rows; from += strip {
		inParallel(len(rows), func(i int) {
			row, sum := rows[i], product.row(i)
			for ; done[i] < len(row.columns) && int(row.columns[done[i]]) < from+strip; done[i]++ {
				addScaled(sum, row.values[done[i]], m.row(int(row.columns[done[i]])))
			}
		})
	}
	return product
}

// times returns a·b.
func times(a, b dense) dense {
	product := newDense(a.Rows, b.Columns)
	inParallel(a.Rows, func(i int) {
		sum := product.row(i)
		for j, factor := range a.row(i) {
			addScaled(sum, factor, b.row(j))
		}
	})
	return product
}

// upperProduct returns the upper triangle of aᵀ·b, for callers who know that it is symmetric.
func upperProduct(a, b dense) dense {
	product := newDense(a.Columns, b.Columns)
	for from := 0; from < a.Rows; from += strip {
		inParallel(a.Columns, func(i int) {
			sum := product.row(i)[i:]
			for r := from; r < min(from+strip, a.Rows); r++ {
				addScaled(sum, a.row(r)[i], b.row(r)[i:])
			}
		})
	}
	return product
}

// inParallel calls do for 0 to n-1. Every sum in this package is made by one call, in one order,
// so results do not depend on the number of processors.
func inParallel(n int, do func(i int)) {
	const run = 16 // Neighbours go to one worker, as they share cache lines.
	workers := min(runtime.GOMAXPROCS(0), (n+run-1)/run)
	var group conc.WaitGroup
	for worker := range workers {
		group.Go(func() {
			for from := worker * run; from < n; from += workers * run {
				for i := from; i < min(from+run, n); i++ {
					do(i)
				}
			}
		})
	}
	group.Wait()
}
