package boost

import (
	"cmp"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/ir"
)

// A Model is a trained summing net, before its weights are rounded.
type Model struct {
	// Points is a number of points for each unit of logit at which rounding costs next to no loss.
	Points float64

	// Each of HeldLogits has a logit for each of the HeldRows and each class, in turn, from weights
	// that were learned without that row's label. The first is the teacher's. A bounded net adds those
	// of its own boxes, which were chosen with every label in view, and one at its limit an estimate of
	// its own. So each may flatter the net.
	HeldRows   []int32
	HeldLogits [][]float32

	// AtLimit says that the limit on dendrites stopped the net short of its teacher.
	AtLimit bool

	classes []string
	sums    [][]weighted // by class; the first of each is the base
}

// A weighted box is a dendrite that needs neither the student nor its rows.
type weighted struct {
	conditions []condition
	weight     float64
}

type condition struct {
	*feature
	passes binSet
}

func (s *student) model(classes []string) *Model {
	m := &Model{classes: classes, sums: filled(len(classes), []weighted{{}})}
	for _, n := range s.neurons {
		m.sums[n.class] = nil
		for _, d := range n.dendrites {
			w := weighted{weight: d.weight}
			for _, t := range s.catalogue.conditions(d.box) {
				w.conditions = append(w.conditions, condition{s.columns[t.column].feature, t.bins})
			}
			m.sums[n.class] = append(m.sums[n.class], w)
		}
	}
	m.Points = m.choosePoints()
	return m
}

// choosePoints takes fewer than usual if every weight then fits a byte, with which the kernel is fastest.
func (m *Model) choosePoints() float64 {
	const usual, oneWord = 100, 64
	choices := []float64{usual, 80, 50, 40}
	switch count := m.Dendrites(); {
	case count <= oneWord: // so few take no time either way
		return usual
	case count > 200: // the errors of rounding add up
		choices = []float64{200, 125, usual, 80}
	}
	heaviest := 0.0
	for _, sum := range m.sums {
		for _, d := range sum[1:] {
			heaviest = max(heaviest, math.Abs(d.weight))
		}
	}
	return choices[max(0, slices.IndexFunc(choices, func(points float64) bool { return heaviest*points <= math.MaxInt8 }))]
}

// Dendrites counts the dendrites of all classes.
func (m *Model) Dendrites() (count int) {
	for _, sum := range m.sums {
		count += len(sum) - 1
	}
	return count
}

// Neurons returns a sum for each class, with so many points for each unit of logit. It adds the
// definitions that they need to the net, those with names through let. The net has the table's
// inputs, with stand-ins for those that have gaps.
func (m *Model) Neurons(net *ir.Net, let func(name string, e ir.Expr) ir.Ref, points float64) []ir.Neuron {
	w := writer{net, let, map[string]ir.Ref{}}
	builder := ir.NewBuilder(net)
	neurons := make([]ir.Neuron, len(m.sums))
	for class, sum := range m.sums {
		neuron := ir.Block{Name: m.classes[class], Join: ir.Sum}
		for _, d := range sum {
			weight := int32(min(max(math.Round(d.weight*points), -ir.MaxWeight/2), ir.MaxWeight/2))
			if weight == 0 {
				continue
			}
			switch block, possible := builder.Conjunction(w.conditions(d.conditions)); {
			case !possible:
			case len(block.Synapses)+len(block.Blocks) == 0:
				neuron.Weight += weight
			default:
				block.Adds, block.Weight = true, weight
				neuron.Blocks = append(neuron.Blocks, block)
			}
		}
		slices.SortStableFunc(neuron.Blocks, func(a, b ir.Block) int {
			return cmp.Compare(max(b.Weight, -b.Weight), max(a.Weight, -a.Weight))
		})
		neurons[class].Block = neuron
	}
	return neurons
}

// scores returns the logits of some rows of a table, by class.
func (m *Model) scores(table *dataset.Table, rows []int32) [][]float32 {
	bins := map[*feature][]uint8{}
	scores := matrix[float32](len(m.sums), len(rows))
	for class, sum := range m.sums {
		for _, d := range sum {
			inside := upTo[int32](len(rows))
			for _, c := range d.conditions {
				if bins[c.feature] == nil {
					for _, r := range rows {
						bins[c.feature] = append(bins[c.feature], c.binFor(value(table.Row(int(r)), c.terms)))
					}
				}
				bin := bins[c.feature]
				inside = slices.DeleteFunc(inside, func(i int32) bool { return !c.passes.has(bin[i]) })
			}
			for _, i := range inside {
				scores[class][i] += float32(d.weight)
			}
		}
	}
	return scores
}
