package problem

import "slices"

// A Conflict is a set of equal rows that do not agree on their label.
type Conflict struct {
	Rows      []int // as they were numbered before, in order
	Kept      int32 // the commonest label by weight, or the first class of several
	Overruled int   // how many of the rows had another
}

// Deduplicate keeps one of each set of equal rows, with its commonest label, and returns the
// conflicts in the order of their first rows. A class may be left without rows.
func (p *Problem) Deduplicate() (conflicts []Conflict) {
	order := make([]int, p.Len())
	for r := range order {
		order[r] = r
	}
	slices.SortFunc(order, func(a, b int) int {
		if c := slices.Compare(p.Row(a), p.Row(b)); c != 0 {
			return c
		}
		return a - b
	})
	values := make([]float64, 0, len(p.Values))
	var labels []int32
	for len(order) > 0 {
		n := 1
		for n < len(order) && slices.Equal(p.Row(order[n]), p.Row(order[0])) {
			n++
		}
		label, votes := p.commonest(order[:n])
		if votes < n {
			conflicts = append(conflicts, Conflict{order[:n], label, n - votes})
		}
		values, labels = append(values, p.Row(order[0])...), append(labels, label)
		order = order[n:]
	}
	p.Values, p.Labels, p.Weights = values, labels, nil
	slices.SortFunc(conflicts, func(a, b Conflict) int { return a.Rows[0] - b.Rows[0] })
	return conflicts
}

func (p *Problem) commonest(rows []int) (label int32, votes int) {
	if len(rows) == 1 {
		return p.Labels[rows[0]], 1
	}
	weights, counts := map[int32]float64{}, map[int32]int{}
	for _, r := range rows {
		c := p.Labels[r]
		if counts[c]++; p.Weights == nil {
			weights[c]++
		} else {
			weights[c] += p.Weights[r]
		}
		if weights[c] > weights[label] || weights[c] == weights[label] && c < label {
			label = c
		}
	}
	return label, counts[label]
}
