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
	table      *dataset.Table
	classes    int
	labels     []int32
	weights    []float32 // with a mean of 1
	columns    []column
	factors    []factor
	directions directions // which trees keep to at each split, though their sum may not
	sample     []int32    // the rows that decide the cuts
	origin     []int32    // each row's place in the caller's table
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
	d := &data{table: table, classes: classes, labels: labels, weights: filled[float32](n, 1), origin: upTo[int32](n)}
	if table.Weights != nil {
		largest, total := slices.Max(table.Weights), 0.0
		for _, weight := range table.Weights {
			total += weight / largest
		}
		for r, weight := range table.Weights {
			d.weights[r] = float32(max(weight/largest/total*float64(n), 1e-12))
		}
	}
	d.sample = someRows(n, cutRows, seed)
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

// someRows draws at most count of n rows, and returns them in order.
func someRows(n, count int, seed uint64) (rows []int32) {
	rng := newRand(seed, stageBins, 0)
	for r := range n {
		if rng.IntN(n-r) < count-len(rows) {
			rows = append(rows, int32(r))
		}
	}
	return rows
}

// thinned returns data with at most count of the rows, and the folds as places in them.
func (d *data) thinned(count int, folds [][]int32, seed uint64) (*data, [][]int32) {
	if d.len() <= count {
		return d, folds
	}
	rows := someRows(d.len(), count, seed+1)
	indices, place := make([]int, count), filled[int32](d.len(), -1)
	for i, r := range rows {
		indices[i], place[r] = int(r), int32(i)
	}
	thin := &data{
		table: d.table.Select(indices), classes: d.classes, labels: gather(d.labels, rows), weights: gather(d.weights, rows),
		sample: someRows(count, cutRows, seed), origin: gather(d.origin, rows), directions: d.directions,
	}
	for _, c := range d.columns {
		thin.columns = append(thin.columns, c.at(rows))
	}
	for _, f := range d.factors {
		thin.factors = append(thin.factors, factor{f.column, f.levels, gather(f.level, rows)})
	}
	var kept [][]int32
	for _, fold := range folds {
		if fold = slices.DeleteFunc(gather(place, fold), func(r int32) bool { return r < 0 }); len(fold) > 0 {
			kept = append(kept, fold)
		}
	}
	return thin, kept
}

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
