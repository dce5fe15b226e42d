package heldout

import (
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/runtime"
)

// Logits are a model's scores for some rows of a table, whose weights have a mean of 1.
type Logits struct {
	Table  *dataset.Table
	Rows   []int32
	Values []float32 // in bits: for each row in turn, one for each class
}

// Run returns a net's scores for some rows, where a point of score is worth so many bits.
func Run(definition *ir.Net, table *dataset.Table, rows []int32, bitsPerPoint float64) (Logits, error) {
	net, err := runtime.New(definition)
	if err != nil {
		return Logits{}, err
	}
	logits, scores := Logits{Table: table, Rows: rows}, make([]float64, len(table.Classes))
	for _, row := range rows {
		net.Scores(table.Row(int(row)), scores)
		for _, score := range scores {
			logits.Values = append(logits.Values, float32(score*bitsPerPoint))
		}
	}
	return logits, nil
}

// Row returns the logits of Rows[i].
func (l Logits) Row(i int) []float32 {
	classes := len(l.Table.Classes)
	return l.Values[i*classes:][:classes]
}

// Label returns the class of Rows[i].
func (l Logits) Label(i int) int32 { return l.Table.Labels[l.Rows[i]] }

// Weight returns how much Rows[i] counts.
func (l Logits) Weight(i int) float64 {
	if l.Table.Weights == nil {
		return 1
	}
	return l.Table.Weights[l.Rows[i]]
}

// Append returns the rows of l and then those of more. As with append, l may be overwritten.
func (l Logits) Append(more Logits) Logits {
	return Logits{more.Table, append(l.Rows, more.Rows...), append(l.Values, more.Values...)}
}

// Scaled returns the logits times a factor.
func (l Logits) Scaled(factor float64) Logits {
	l.Values = slices.Clone(l.Values)
	for i := range l.Values {
		l.Values[i] *= float32(factor)
	}
	return l
}

// Plus returns the sum of two models' logits for the same rows.
func (l Logits) Plus(other Logits) Logits {
	l.Values = slices.Clone(l.Values)
	for i, v := range other.Values {
		l.Values[i] += v
	}
	return l
}

// Common returns both models' logits for the rows that both have scored.
func Common(a, b Logits) (Logits, Logits) {
	place := make(map[int32]int, len(b.Rows))
	for k, row := range b.Rows {
		place[row] = k
	}
	ofA, ofB := Logits{Table: a.Table}, Logits{Table: b.Table}
	for i, row := range a.Rows {
		if k, both := place[row]; both {
			ofA.Rows, ofA.Values = append(ofA.Rows, row), append(ofA.Values, a.Row(i)...)
			ofB.Rows, ofB.Values = append(ofB.Rows, row), append(ofB.Values, b.Row(k)...)
		}
	}
	return ofA, ofB
}

// BestScale returns the factor on the logits that gives the least cross-entropy (temperature
// scaling). A prior with its peak at ½ adds doubt·scale - trust·ln(scale), or a few rows would ask
// for certainty, or for none at all.
func (l Logits) BestScale() float64 {
	const doubt, trust = 4, 2
	if len(l.Values) == len(l.Rows) {
		return 1 // there are no rows, or one class
	}
	p, scale := make([]float64, len(l.Table.Classes)), 1.0
	for range 12 {
		slope, curvature := doubt-trust/scale, trust/(math.Ln2*scale*scale)
		for i := range l.Rows {
			row := l.Row(i)
			Softmax(p, row, scale)
			var mean, square float64
			for c, logit := range row {
				lead := float64(logit - row[l.Label(i)])
				mean, square = mean+float64(p[c]*lead), square+float64(p[c]*lead*lead)
			}
			slope += float64(l.Weight(i) * mean)
			curvature += float64(l.Weight(i) * (square - float64(mean*mean)))
		}
		// Newton's step, held to a factor of two.
		next := min(max(scale-slope/(math.Ln2*curvature), scale/2), 2*scale)
		settled := next > 0.99*scale && next < 1.01*scale
		if scale = next; settled {
			break
		}
	}
	return scale
}

// Softmax turns logits, times scale, into probabilities.
func Softmax(out []float64, logits []float32, scale float64) {
	const negligible = -30
	top, sum := slices.Max(logits), 0.0
	for c, logit := range logits {
		out[c] = 1.0 / (1 << -negligible)
		if power := float64(logit-top) * scale; power > negligible {
			out[c] = Exp2(power)
		}
		sum += out[c]
	}
	for c := range out {
		out[c] /= sum
	}
}

// Exp2 is math.Exp2, with the same bits on every processor.
func Exp2(x float64) float64 { return kernel.Exp(x * math.Ln2) }

// Log2 is good to seven digits. It sums the series ln f = 2·atanh((f-1)/(f+1)) for f near 1.
func Log2(x float64) float64 {
	fraction, exponent := math.Frexp(x)
	t := (fraction - 1/math.Sqrt2) / (fraction + 1/math.Sqrt2)
	t2 := t * t
	series := 1 + float64(t2*(1./3+float64(t2*(1./5+t2/7))))
	return float64(exponent) - 0.5 + float64(2*math.Log2E*t*series)
}
