package embed

import (
	"errors"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/mat"
)

const (
	// oversampling widens the search, which sharpens the last of the directions that are kept.
	oversampling = 16
	// powerIterations pull the search towards the largest singular values.
	powerIterations = 2
	// negligible is the share of the largest eigenvalue under which single precision is noise.
	negligible = 1e-6
)

// truncatedSVD finds at most rank leading right singular vectors of a sparse matrix x, by
// randomized subspace iteration. It returns them as the columns of basis, and x·basis.
func truncatedSVD(x []sparseRow, columns, rank int, random *rand.Rand) (basis, projected dense, err error) {
	turned := transpose(x, columns)
	var q, xtq dense
	xxtq := sketch(x, columns, rank+oversampling, random)
	for range powerIterations + 1 {
		scaling, err := whitening(upperProduct(xxtq, xxtq), xxtq.Columns)
		if err != nil {
			return dense{}, dense{}, err
		}
		q = times(xxtq, scaling) // Its columns are orthonormal.
		xtq = sparseTimes(turned, q)
		xxtq = sparseTimes(x, xtq)
	}
	rotation, err := whitening(upperProduct(q, xxtq), rank)
	if err != nil {
		return dense{}, dense{}, err
	}
	return times(xtq, rotation), times(xxtq, rotation), nil
}

// sketch returns at most width columns that span roughly what the columns of x span. It adds them
// up with random signs, which costs one step an entry where a Gaussian sketch costs width.
func sketch(x []sparseRow, columns, width int, random *rand.Rand) dense {
	if len(x) <= width {
		identity := newDense(len(x), len(x))
		for i := range x {
			identity.row(i)[i] = 1
		}
		return identity
	}
	signs := make([]float32, columns)
	for i := range signs {
		signs[i] = float32(2*random.IntN(2) - 1)
	}
	sums := newDense(len(x), min(width, columns))
	for r, row := range x {
		for i, column := range row.columns {
			sums.row(r)[int(column)%width] += signs[column] * row.values[i]
		}
	}
	return sums
}

// whitening takes the upper triangle of mᵀ·m and returns w, so that the columns of m·w are the
// leading left singular vectors of m: at most rank, and fewer where m has fewer.
func whitening(gram dense, rank int) (dense, error) {
	size := gram.Rows
	wide := make([]float64, len(gram.Values))
	for i, value := range gram.Values {
		wide[i] = float64(value)
	}
	var eigen mat.EigenSym
	if !eigen.Factorize(mat.NewSymDense(size, wide), true) {
		return dense{}, errors.New("the singular value decomposition did not converge")
	}
	var vectors mat.Dense
	eigen.VectorsTo(&vectors)
	ascending := eigen.Values(nil)
	kept := 1
	for kept < min(rank, size) && ascending[size-1-kept] > negligible*ascending[size-1] {
		kept++
	}
	w := newDense(size, kept)
	for j := range kept {
		scale := 1 / math.Sqrt(ascending[size-1-j])
		for i := range size {
			w.row(i)[j] = float32(vectors.At(i, size-1-j) * scale)
		}
	}
	return w, nil
}
