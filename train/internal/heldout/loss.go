package heldout

import "math"

// A Loss is a model's cross-entropy on each of some rows, in bits and times the row's weight.
type Loss struct {
	Total  float64
	byRow  []float64
	groups []int32 // of each row: its group, or else itself, since it may be held out more than once
}

// Loss measures the logits times scale. A floor, added to each probability, keeps a few wrong
// labels from deciding a comparison.
func (l Logits) Loss(scale, floor float64) Loss {
	var loss Loss
	p := make([]float64, len(l.Table.Classes))
	for i, row := range l.Rows {
		Softmax(p, l.Row(i), scale)
		bits := float64(l.Weight(i) * Log2((1+floor)/(p[l.Label(i)]+floor)))
		loss.Total, loss.byRow = loss.Total+bits, append(loss.byRow, bits)
		if l.Table.Groups != nil {
			row = l.Table.Groups[row]
		}
		loss.groups = append(loss.groups, row)
	}
	return loss
}

// Mean is the loss for a row.
func (l Loss) Mean() float64 { return l.Total / float64(max(len(l.byRow), 1)) }

// ZScore is by how many standard errors the loss exceeds another on the same rows. The errors are
// those of the paired differences, with the rows of a group taken as one.
func (l Loss) ZScore(other Loss) float64 {
	var differences []float64
	place := map[int32]int{}
	for i, bits := range l.byRow {
		k, seen := place[l.groups[i]]
		if !seen {
			k, place[l.groups[i]], differences = len(differences), len(differences), append(differences, 0)
		}
		differences[k] += bits - other.byRow[i]
	}
	squares := 1e-12
	for _, d := range differences {
		squares += float64(d * d)
	}
	return (l.Total - other.Total) / math.Sqrt(squares)
}
