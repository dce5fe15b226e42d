package plot

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/lsnnc/lsnnc/ir"
)

// breakpoints holds, for each definition, values at which something happens in the net: bounds,
// knots, and the entries of points. They say where to look when there is no data.
type breakpoints struct {
	net    *ir.Net
	values [][]float64

	// The unknowns of solve are the inputs, and then the indicators and curves, each in its own unit.
	unknown map[ir.Ref]int
	units   []float64
}

// netExtents passes the breakpoints of each definition back to those that it reads. Sums of several
// terms cannot be inverted one by one, so they are solved together, for the inputs that lack their own.
func netExtents(net *ir.Net) []extent {
	l := breakpoints{net: net, values: make([][]float64, len(net.Defs))}
	l.listUnknowns()
	net.EachSynapse(func(s *ir.Synapse) { l.add(s.Source, s.Lo, s.Hi) })
	var sums []ir.Ref
	for r := ir.Ref(len(net.Defs) - 1); int(r) >= len(net.Inputs); r-- {
		if len(l.values[r]) > 0 && !l.passBack(r) {
			sums = append(sums, r)
		}
	}
	extents, summed := l.solve(sums)
	for i, in := range net.Inputs {
		if len(l.values[i]) > 0 {
			own := extentOf(l.values[i])
			if summed[i] && in.Spread > 0 { // a trained net's bounds on one input may cover little of it
				own = extent{ir.Interval{Lo: min(own.Lo, extents[i].Lo), Hi: max(own.Hi, extents[i].Hi)}, extents[i].middle}
			} else if !hasWidth(own.Interval) {
				reach := (extents[i].Hi - extents[i].Lo) / 2
				own.Interval = ir.Interval{Lo: own.Lo - reach, Hi: own.Hi + reach}
			}
			extents[i] = own
		}
		if in.Categorical() {
			extents[i] = extent{middle: 1}
		}
	}
	return extents
}

func (l *breakpoints) add(r ir.Ref, values ...float64) {
	for _, v := range values {
		if math.Abs(v) <= ir.MaxMagnitude {
			l.values[r] = append(l.values[r], v)
		}
	}
}

// passBack reports false for a sum of several terms.
func (l *breakpoints) passBack(r ir.Ref) bool {
	own := extentOf(l.values[r])
	switch e := l.net.Defs[r].Expr.(type) {
	case ir.Metric:
		entries := l.net.Entries(e.Vector)
		reach := max(0, own.Hi) / math.Sqrt(float64(len(entries)))
		if e.Norm == ir.DInf || len(entries) <= 2 {
			reach = max(0, own.Hi)
		}
		for j, entry := range entries {
			l.add(entry, e.Point[j].Lo-reach, e.Point[j].Hi+reach)
		}
	case ir.Curve:
		for _, knot := range e.Knots {
			l.add(e.Source, knot.X)
		}
	case ir.Entry:
		l.add(l.net.Entries(e.Vector)[e.Index], own.Lo, own.Hi)
	case ir.Linear, ir.Signed:
		terms, constant := termsOf(l.net, r)
		if len(terms) > 1 {
			return false
		}
		for _, v := range []float64{own.Lo, own.middle, own.Hi} {
			l.add(terms[0].Source, (v-constant)/terms[0].Coefficient)
		}
	}
	return true
}

// termsOf is nil for a definition that is no sum.
func termsOf(net *ir.Net, r ir.Ref) (terms []ir.Term, constant float64) {
	switch e := net.Defs[r].Expr.(type) {
	case ir.Linear:
		return e.Terms, e.Constant
	case ir.Signed:
		return signedSum(net, e).Terms, 0
	}
	return nil, 0
}

func (l *breakpoints) listUnknowns() {
	l.unknown = map[ir.Ref]int{}
	for r, def := range l.net.Defs {
		unit := 0.0
		switch e := def.Expr.(type) {
		case ir.Read:
			unit = cmp.Or(l.net.Inputs[e].Spread, 1)
		case ir.Indicator:
			unit = 0.5
		case ir.Curve:
			unit = (e.Knots[len(e.Knots)-1].Y - e.Knots[0].Y) / 4
		}
		if unit > 0 {
			l.unknown[ir.Ref(r)], l.units = len(l.units), append(l.units, unit)
		}
	}
}

// expand adds factor times a source to a row of coefficients on the unknowns, and returns the
// constant that is left over. Any other source that is not linear counts as 0.
func (l *breakpoints) expand(r ir.Ref, factor float64, coefficients []float64, budget *int) (constant float64) {
	if i, ok := l.unknown[r]; ok {
		coefficients[i] += factor
		return 0
	}
	terms, constant := termsOf(l.net, r)
	constant *= factor
	for _, term := range terms {
		if *budget--; *budget > 0 {
			constant += l.expand(term.Source, factor*term.Coefficient, coefficients, budget)
		}
	}
	return constant
}

// solve finds the row that puts the sums nearest to the means of their breakpoints, by least
// squares, and how far each input must go to carry some sum across them. It also says which
// inputs those sums read.
func (l *breakpoints) solve(sums []ir.Ref) (extents []extent, summed []bool) {
	n := len(l.units)
	centre, reach := mat.NewVecDense(n, nil), make([]float64, n)
	start := make([]float64, n) // what the sums leave open stays here
	for i := range l.net.Inputs {
		if len(l.values[i]) > 0 {
			start[i] = extentOf(l.values[i]).middle
		}
	}
	if sums = thin(sums, min(256, 1+100_000/n)); len(sums) > 0 {
		a, b := mat.NewDense(len(sums), n, nil), mat.NewVecDense(len(sums), nil)
		for k, r := range sums {
			own, row := extentOf(l.values[r]), a.RawRowView(k)
			constant := l.expand(r, 1, row, new(4*n+1000))
			b.SetVec(k, stat.Mean(l.values[r], nil)-constant-floats.Dot(row, start))
			for i := range row {
				if far := (own.Hi - own.Lo) / 2 / math.Abs(row[i]); far > 0 && far <= ir.MaxMagnitude && (reach[i] == 0 || far < reach[i]) {
					reach[i] = far
				}
				row[i] *= l.units[i]
			}
		}
		var svd mat.SVD
		if norm := mat.Norm(a, 1); norm > 0 && norm <= math.MaxFloat64 && svd.Factorize(a, mat.SVDThin) && svd.Rank(1e-9) > 0 {
			svd.SolveVecTo(centre, b, svd.Rank(1e-9))
		}
	}
	extents = make([]extent, len(l.net.Inputs))
	for i, in := range l.net.Inputs {
		summed = append(summed, reach[i] > 0)
		middle := start[i] + centre.AtVec(i)*l.units[i]
		if !(math.Abs(middle) <= ir.MaxMagnitude) {
			middle = 0
		}
		if in.Spread > 0 {
			reach[i] = 2.5 * in.Spread
			if in.StandIn != nil {
				middle = *in.StandIn // a trainer's median
			}
		}
		extents[i] = extent{ir.Interval{Lo: middle - reach[i], Hi: middle + reach[i]}, middle}
	}
	return extents, summed
}
