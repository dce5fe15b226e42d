package proof

import (
	"math"
	"math/big"
	"slices"
)

// refute checks the contradiction that the simplex method has met. By Farkas's lemma, rows have no
// common point if positive multiples of them add up to no variables and a constant below 0, or to
// 0 > 0. The rates suggest the rows; the multiples are found and checked exactly.
func (s *simplex) refute(entering int, deadline int64) (Verdict, caseSet) {
	rows, multiples := []*row{&s.rows[entering]}, []float64{1}
	cases := rows[0].cases
	for _, slot := range s.slots {
		if slot.row != free && slot.rate < 0 {
			rows, multiples = append(rows, &s.rows[slot.row]), append(multiples, -slot.rate)
			cases |= s.rows[slot.row].cases
		}
	}
	if s.contradict(rows, smallIntegers(multiples)) || s.contradict(rows, s.cancelling(rows, deadline)) {
		return Infeasible, cases
	}
	return Unknown, 0
}

// smallIntegers returns whole numbers in about the given proportions, or nil. Boxes and E neurons
// have coefficients of ±1, so this guess is nearly always right for them.
func smallIntegers(proportions []float64) []*big.Float {
	for scale := 1.0; scale <= 512; scale++ {
		if !slices.ContainsFunc(proportions, func(p float64) bool { return !(math.Abs(float64(scale*p)-math.RoundToEven(scale*p)) < 1e-7) }) {
			whole := make([]*big.Float, len(proportions))
			for i, p := range proportions {
				whole[i] = big.NewFloat(math.RoundToEven(scale * p))
			}
			return whole
		}
	}
	return nil
}

// addRow adds a multiple of the row's coefficients to sums, by column, and of its constant to the
// last of sums.
func (s *simplex) addRow(sums []big.Float, multiple *big.Float, r *row) {
	space, constant := s.space, &sums[len(s.columns)]
	exact, gain := space.exact(r.form), exactly(r.gain)
	gain.Mul(gain, multiple)
	for i, t := range r.form.terms {
		space.addProduct(&sums[s.columnOf[t.variable]-1], gain, exact.coefficients[i])
	}
	space.addProduct(&sums[s.columnOf[level]-1], multiple, big.NewFloat(r.levelGain))
	space.addProduct(constant, gain, exact.constant)
	space.addProduct(constant, gain, big.NewFloat(-r.bound))
}

func (s *simplex) zeroSums() []big.Float {
	sums := make([]big.Float, len(s.columns)+1)
	for i := range sums {
		sums[i].SetPrec(big.MaxPrec)
	}
	s.space.spend(10 * len(sums))
	return sums
}

// contradict reports whether these multiples of the rows add up to an impossibility.
func (s *simplex) contradict(rows []*row, multiples []*big.Float) bool {
	sums, strict := s.zeroSums(), false
	for i, multiple := range multiples {
		if multiple.Sign() < 0 {
			return false
		}
		s.addRow(sums, multiple, rows[i])
		strict = strict || rows[i].strict && multiple.Sign() > 0
	}
	for i := range s.columns {
		if sums[i].Sign() != 0 {
			return false
		}
	}
	constant := sums[len(s.columns)].Sign()
	return constant < 0 || constant == 0 && strict
}

// cancelling returns multiples of the rows in which all variables cancel, or nil. It eliminates
// without fractions, after Bareiss: each division is exact, so numbers grow only as determinants do.
func (s *simplex) cancelling(rows []*row, deadline int64) []*big.Float {
	equations := s.equations(rows)
	previous, product := big.NewInt(1), new(big.Int)
	for k := 1; k < len(rows); k++ {
		at := slices.IndexFunc(equations[min(k-1, len(equations)):], func(e []*big.Int) bool { return e[k].Sign() != 0 })
		if at < 0 || s.space.Work > deadline {
			return nil
		}
		equations[k-1], equations[k-1+at] = equations[k-1+at], equations[k-1]
		pivot := equations[k-1]
		for i, e := range equations {
			for j := range e {
				if i != k-1 && (j == 0 || j > k) {
					e[j].Sub(e[j].Mul(e[j], pivot[k]), product.Mul(e[k], pivot[j])).Quo(e[j], previous)
					words := 1 + e[j].BitLen()/64
					s.space.spend(130 + 4*words*words)
				}
			}
		}
		previous.Set(pivot[k])
	}
	// Equation k-1 now reads e[0]·y[0] + previous·y[k] = 0.
	multiples := []*big.Float{exactly(0).SetInt(product.Abs(previous))}
	for _, e := range equations[:len(rows)-1] {
		multiples = append(multiples, exactly(0).SetInt(product.Mul(e[0], big.NewInt(int64(-previous.Sign())))))
	}
	return multiples
}

// equations returns each variable's coefficients in the rows, scaled by a power of two to integers.
func (s *simplex) equations(rows []*row) [][]*big.Int {
	byRow := make([][]big.Float, len(rows))
	for i, r := range rows {
		byRow[i] = s.zeroSums()
		s.addRow(byRow[i], big.NewFloat(1), r)
	}
	var equations [][]*big.Int
	for column := range s.columns {
		lowestBit := math.MaxInt
		for i := range rows {
			if c := &byRow[i][column]; c.Sign() != 0 {
				lowestBit = min(lowestBit, c.MantExp(nil)-int(c.MinPrec()))
			}
		}
		if lowestBit == math.MaxInt {
			continue
		}
		equation := make([]*big.Int, len(rows))
		for i := range rows {
			c := &byRow[i][column]
			equation[i], _ = c.SetMantExp(c, -lowestBit).Int(nil)
		}
		equations = append(equations, equation)
		s.space.spend(100 * len(rows))
	}
	return equations
}
