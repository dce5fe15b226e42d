package metric

import (
	"cmp"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/train/internal/heldout"
	"github.com/lsnnc/lsnnc/train/internal/metric/lanes"
)

// pruned returns the model without the boxes that save little loss over all the rows.
// A box that would take over a dropped one's rows stays, whatever it saves: two boxes that
// do the same job each look idle.
func pruned(m *model, data *matrix, f fold) *model {
	savings, substitutes := saliencies(m, data, f.typical, len(f.training))
	// A box must save a bit for every 400 rows, from 1 bit to 12: the cap spares rare kinds of row.
	const rowsPerBit, mostBits = 400, 12
	least := min(max(float64(len(f.training))/rowsPerBit, 1), mostBits)
	order := upTo(m.count())
	slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(savings[a], savings[b]) })
	dropped, needed := make([]bool, m.count()), make([]bool, m.count())
	for _, k := range order {
		if savings[k] >= least || needed[k] || slices.ContainsFunc(substitutes[k], func(substitute int32) bool { return dropped[substitute] }) {
			continue
		}
		dropped[k] = true
		for _, substitute := range substitutes[k] {
			needed[substitute] = true
		}
	}
	return m.without(dropped)
}

// saliencies returns for each box the loss that its removal would add, and the boxes that would then
// win its rows. The rows stand for count of them.
func saliencies(m *model, data *matrix, rows []int32, count int) (savings []float64, substitutes [][]int32) {
	const rowsPerBox, negligible = 64, 0.01
	savings, substitutes = make([]float64, m.count()), make([][]int32, m.count())
	p, runnersUp := newPass(m), make([]lanes.Block, m.count())
	for label, group := range data.byClass(rows) {
		sample := first(max(rowsPerBox*len(m.class(label).Radius), 1<<19/m.count()), group)
		weight := float64(len(group)) / float64(len(sample)) * float64(count) / float64(len(rows))
		p.each(data, sample, func(block []int32) {
			lanes.Score(runnersUp, p.entries, m.boxes)
			copy(p.boxes, runnersUp)
			for c := range p.classes {
				lanes.Soften(&p.classes[c], p.class(c), hard)
			}
			p.weigh(data.labelsOf(block))
			for c := range p.classes {
				scores := runnersUp[m.first[c]:m.first[c+1]]
				for i, share := range p.classes[c][:len(block)] {
					if len(scores) == 1 || c != label && share < negligible {
						continue
					}
					k := winner(scores, i)
					best := scores[k][i]
					scores[k][i] = -math.MaxFloat32
					substitute := winner(scores, i)
					fall := float64(best - scores[substitute][i])
					saving := heldout.Log2(1 + 1e-7 - float64(float64(share)*(1-heldout.Exp2(-fall))))
					k, substitute = m.first[c]+k, m.first[c]+substitute
					if c == label {
						saving += fall
						if !slices.Contains(substitutes[k], int32(substitute)) {
							substitutes[k] = append(substitutes[k], int32(substitute))
						}
					}
					savings[k] += float64(weight * saving)
				}
			}
		})
	}
	return savings, substitutes
}

// without returns a copy of the model that lacks the dropped boxes, but for a class's last.
func (m *model) without(dropped []bool) *model {
	var kept []int
	starts := []int{0}
	for c := range m.classes() {
		for k := m.first[c]; k < m.first[c+1]; k++ {
			if !dropped[k] || k == m.first[c+1]-1 && len(kept) == starts[c] {
				kept = append(kept, k)
			}
		}
		starts = append(starts, len(kept))
	}
	smaller := newModel(m.width, m.boxes.Dim, starts)
	smaller.threshold = m.threshold
	copy(smaller.weights, m.weights)
	for i, k := range kept {
		to, from := smaller.boxes.Slice(i, i+1), m.boxes.Slice(k, k+1)
		copy(to.Centre, from.Centre)
		copy(to.Half, from.Half)
		copy(to.Radius, from.Radius)
	}
	return smaller
}
