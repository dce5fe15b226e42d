package evaluate

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/internal/lower"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/runtime"
)

// An InputImportance is an input's share of what all inputs do to a net's results.
type InputImportance struct {
	Name  string  `json:"name"`
	Share float64 `json:"share"`
}

// Importance lists a net's inputs, the most important first. It measures how far the probabilities
// move, or without them how often the answer changes, when an input takes its value from another row.
//
// The rows stand one after another, and a sample of them is used. Without rows, it makes some up from
// what the net shows of its inputs. It returns nil for a net that is too large to measure quickly.
func Importance(net *runtime.Net, rows []float64) ([]InputImportance, error) {
	definition, width := net.Definition(), net.NumInputs()
	random := rand.New(rand.NewPCG(1, 0))
	infos := lower.InputInfos(definition)
	count := affordableRows(definition, infos)
	if count == 0 {
		return nil, nil
	}
	var sample []float64
	if len(rows) == 0 {
		sample = madeUpRows(definition, count, random)
	}
	for len(sample) < count*width {
		sample = append(sample, rows[random.IntN(len(rows)/width)*width:][:width]...)
	}
	before, err := newAnswers(net)
	if err != nil {
		return nil, err
	}
	after, changed := before, slices.Clone(sample)
	before.compute(sample)
	importances, total := make([]InputImportance, width), 0.0
	for i, input := range definition.Inputs {
		if importances[i].Name = input.Name; infos[i].Unread {
			continue
		}
		for at := i; at < len(sample); at += width {
			changed[at] = sample[(at+width)%len(sample)]
		}
		after.compute(changed)
		for r := range count {
			importances[i].Share += distance(before.at(r), after.at(r), net.HasProbabilities())
			changed[r*width+i] = sample[r*width+i]
		}
		total += importances[i].Share
	}
	for i := range importances {
		importances[i].Share /= cmp.Or(total, 1)
	}
	slices.SortStableFunc(importances, func(a, b InputImportance) int { return cmp.Compare(b.Share, a.Share) })
	return importances, nil
}

// affordableRows is how many rows can be answered once for each input that is read, in well under a second.
func affordableRows(net *ir.Net, infos []kernel.InputInfo) int {
	const steps, fewest, most = 1 << 28, 32, 2000
	cost := len(net.Inputs) + len(net.Neurons) + net.Size().Synapses/8
	for _, def := range net.Defs {
		def.Expr.Operands(func(ir.Ref) { cost++ })
		if metric, ok := def.Expr.(ir.Metric); ok {
			cost += len(metric.Point) / 4
		}
	}
	read := len(slices.DeleteFunc(slices.Clone(infos), func(info kernel.InputInfo) bool { return info.Unread }))
	if rows := steps / cost / max(read, 1); rows >= fewest {
		return min(rows, most)
	}
	return 0
}

// distance runs from 0 to 1. Between probabilities, it is the total variation.
func distance(a, b answer, probabilities bool) (d float64) {
	switch {
	case a.class == ir.Invalid || b.class == ir.Invalid:
	case probabilities && a.rule < 0 && b.rule < 0:
		for j := range a.support {
			d += math.Abs(a.support[j]-b.support[j]) / 2
		}
	case a.class != b.class:
		d = 1
	}
	return d
}
