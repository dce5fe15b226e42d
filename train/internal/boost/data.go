package boost

import (
	"context"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/train/internal/parallel"
)

// cutRows is how many rows decide where a source is cut into bins.
const cutRows = 1 << 16

// The data are a table in the form that training reads.
type data struct {
	table   *dataset.Table
	classes int
	labels  []int32
	weights []float32 // with a mean of 1
	columns []column
	factors []factor
	sample  []int32 // the rows that decide the cuts
}

// A factor is a categorical input with so many categories that the teacher gives it [effects].
type factor struct {
	column int     // its place among the columns
	levels int     // its codes, and one more for a gap
	level  []int32 // on each row
}

func (f *feature) isFactor() bool { return len(f.binOf)-1 > fewCategories }

func newData(ctx context.Context, table *dataset.Table, labels []int32, classes int, seed uint64) (*data, error) {
	n := len(labels)
	d := &data{table: table, classes: classes, labels: labels, weights: filled[float32](n, 1), sample: upTo[int32](n)}
	if table.Weights != nil {
		largest, total := slices.Max(table.Weights), 0.0
		for _, weight := range table.Weights {
			total += weight / largest
		}
		for r, weight := range table.Weights {
			d.weights[r] = float32(max(weight/largest/total*float64(n), 1e-12))
		}
	}
	if n > cutRows {
		newRand(seed, stageBins, 0).Shuffle(n, func(i, j int) { d.sample[i], d.sample[j] = d.sample[j], d.sample[i] })
		d.sample = d.sample[:cutRows]
		slices.Sort(d.sample)
	}
	byInput, err := parallel.Map(ctx, len(table.Inputs), func(i int) []column {
		if in := table.Inputs[i]; in.Categorical() {
			return []column{categoricalColumn(i, d.values(i), len(in.Categories))}
		}
		return d.numericColumns([]term{{i, 1}})
	})
	if err != nil {
		return nil, err
	}
	d.columns = slices.Concat(byInput...)
	for j, c := range d.columns {
		if !c.isFactor() {
			continue
		}
		f := factor{column: j, levels: len(c.binOf) + 1, level: filled(n, int32(len(c.binOf)))}
		for r, code := range d.values(c.input()) {
			if !math.IsNaN(code) {
				f.level[r] = int32(code)
			}
		}
		d.factors = append(d.factors, f)
	}
	return d, nil
}

func (d *data) len() int { return len(d.labels) }

// slice returns the columns and factors of some of the rows.
func (d *data) slice(from, to int) *data {
	part := &data{classes: d.classes, columns: slices.Clone(d.columns), factors: slices.Clone(d.factors)}
	for j, c := range d.columns {
		if c.bin != nil {
			part.columns[j].bin = c.bin[from:to]
		}
	}
	for i, f := range d.factors {
		part.factors[i].level = f.level[from:to]
	}
	return part
}

func (d *data) learned() int { return d.classes - firstLearned(d.classes) }

func (d *data) values(input int) []float64 { return values(d.table, []term{{input, 1}}) }

func (d *data) numericColumns(terms []term) []column {
	return numericColumns(terms, values(d.table, terms), d.labels, d.sample, d.classes)
}

// priors returns the scores that give each class its share of the weights.
func (d *data) priors(weights []float32) []float32 {
	shares := filled(d.classes, 0.5)
	for r, label := range d.labels {
		shares[label] += float64(weights[r])
	}
	return logits(shares)
}

// logits returns scores that make probabilities in these proportions. The first of two is 0.
func logits(shares []float64) []float32 {
	unit := sum(shares) / float64(len(shares))
	if firstLearned(len(shares)) == 1 {
		unit = shares[0]
	}
	scores := make([]float32, len(shares))
	for class := firstLearned(len(shares)); class < len(shares); class++ {
		scores[class] = float32(ln(shares[class] / unit))
	}
	return scores
}
