package geometry

import "math"

// A row is sparse if it has at least so many features, and so many for each that is not 0, as it has
// when inputs have hundreds of categories. Visiting only those then beats the vector kernels.
const minSparseFeatures, featuresPerTerm = 256, 32

// A term is a feature on which a box may exclude 0, with its value if the box is a point.
type term struct {
	feature int
	value   float64
}

// termsOf lists the features of a row that are not 0, or returns nil if there are more than most.
func termsOf(row []float64, most int) []term {
	terms := []term{}
	for j, v := range row {
		if v == 0 {
			continue
		}
		if len(terms) == most {
			return nil
		}
		terms = append(terms, term{j, v})
	}
	return terms
}

// sparseBelow is [Norm.below] for boxes that have terms. On any other feature both hold 0.
func (norm Norm) sparseBelow(a, b *Box, limit float64) (d float64) {
	as, bs, aIsPoint, bIsPoint := a.terms, b.terms, a.IsPoint(), b.IsPoint()
	next := func(terms []term) int {
		if len(terms) == 0 {
			return math.MaxInt
		}
		return terms[0].feature
	}
	for len(as)+len(bs) > 0 && d < limit {
		j := min(next(as), next(bs))
		var x, y float64
		if next(as) == j {
			x, as = as[0].value, as[1:]
		}
		if next(bs) == j {
			y, bs = bs[0].value, bs[1:]
		}
		aLo, aHi, bLo, bHi := x, x, y, y
		if !aIsPoint {
			aLo, aHi = a.Lo[j], a.Hi[j]
		}
		if !bIsPoint {
			bLo, bHi = b.Lo[j], b.Hi[j]
		}
		d = norm.add(d, aLo-bHi, bLo-aHi)
	}
	return d
}

// dot is [Dot] with a point.
func (b *Box) dot(weights []float64) (sum float64) {
	if b.terms == nil {
		return Dot(weights, b.Lo)
	}
	for _, t := range b.terms {
		sum += float64(weights[t.feature] * t.value)
	}
	return sum
}
