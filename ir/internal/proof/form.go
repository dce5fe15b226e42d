package proof

import (
	"math/big"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
)

// A sum of more variables, or nested more deeply, is treated as a variable of its own. That only
// forgets what relates it to others, and it bounds the cost of expanding sums.
const (
	maxTerms   = 128
	maxNesting = 8
	maxChain   = 1000 // of definitions that each need the next
)

// A form is a source, expanded to an affine function of the variables.
type form struct {
	terms       []term
	constant    float64
	auxiliaries []variable // those of its variables that have constraints

	// The terms above are rounded. The sum that they came from gives them exactly, when needed.
	sum     ir.Linear
	nesting int
	exact   *exactForm
}

type term struct {
	variable    variable
	coefficient float64
}

func (f *form) at(point []float64) float64 { return f.along(point) + f.constant }

// along is how much the form rises over a step.
func (f *form) along(step []float64) float64 {
	rise := 0.0
	for _, t := range f.terms {
		rise += float64(t.coefficient * step[t.variable])
	}
	return rise
}

// expand multiplies out a sum of sources.
func (s *Space) expand(sum ir.Linear) *form {
	f := &form{constant: sum.Constant, sum: sum, nesting: 1}
	for _, part := range sum.Terms {
		operand := s.form(part.Source)
		f.nesting = max(f.nesting, operand.nesting+1)
		f.constant += float64(part.Coefficient * operand.constant)
		for _, t := range operand.terms {
			i := f.index(t.variable)
			if i < 0 {
				i = len(f.terms)
				f.terms = append(f.terms, term{variable: t.variable})
				if s.constraints[t.variable] != nil {
					f.auxiliaries = append(f.auxiliaries, t.variable)
				}
			}
			f.terms[i].coefficient += float64(part.Coefficient * t.coefficient)
		}
		s.spend(20 + len(operand.terms)*len(f.terms))
		if len(f.terms) > maxTerms || f.nesting > maxNesting {
			return s.form(s.newVariable(nil))
		}
	}
	return f
}

func (f *form) index(v variable) int {
	return slices.IndexFunc(f.terms, func(t term) bool { return t.variable == v })
}

// An exactForm holds a form's numbers without rounding, with a coefficient for each of its terms.
type exactForm struct {
	coefficients []*big.Float
	constant     *big.Float
}

// exactly returns x with so much precision that sums and products into it are never rounded.
func exactly(x float64) *big.Float { return new(big.Float).SetPrec(big.MaxPrec).SetFloat64(x) }

// addProduct adds a·b to sum.
func (s *Space) addProduct(sum, a, b *big.Float) {
	s.spend(100)
	sum.Add(sum, s.product.SetPrec(big.MaxPrec).Mul(a, b))
}

func (s *Space) exact(f *form) *exactForm {
	if f.exact != nil {
		return f.exact
	}
	f.exact = &exactForm{constant: exactly(f.sum.Constant)}
	if f.nesting == 0 { // a variable, or nothing
		for _, t := range f.terms {
			f.exact.coefficients = append(f.exact.coefficients, exactly(t.coefficient))
		}
		return f.exact
	}
	for range f.terms {
		f.exact.coefficients = append(f.exact.coefficients, exactly(0))
	}
	for _, part := range f.sum.Terms {
		operand, factor := s.form(part.Source), exactly(part.Coefficient)
		exact := s.exact(operand)
		s.addProduct(f.exact.constant, factor, exact.constant)
		for i, t := range operand.terms {
			s.addProduct(f.exact.coefficients[f.index(t.variable)], factor, exact.coefficients[i])
		}
	}
	return f.exact
}
