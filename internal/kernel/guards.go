package kernel

// Guards has a bounding box for each group of a large scorecard. A row outside it skips the group.
type Guards struct {
	Starts []GroupStart
	Slots  []int32   // of the keys that the bounding boxes test, group after group
	Bounds []float64 // for each of Slots, a low and a high end. A gap is within any.
}

// A GroupStart is where a group starts in the lists of a scorecard, and where its guards end.
type GroupStart struct{ Features, Runs, Weights, GuardsEnd int32 }

// guardedPoints runs each group that the row is within as a net of its own, whose bases are the points so far.
func (k *SumNet) guardedPoints(s, points []float64) {
	copy(points, k.Card.Bases)
	group := SumNet{Net: k.Net, Card: k.Card}
	group.aligned.done.Store(true)
	guard := int32(0)
	for i, start := range k.Guards.Starts {
		outside := 0
		for ; guard < start.GuardsEnd; guard++ {
			key := s[k.Guards.Slots[guard]]
			outside |= bit(key < k.Guards.Bounds[2*guard])&bit(key > GapKey) | bit(key > k.Guards.Bounds[2*guard+1])
		}
		if outside != 0 {
			continue
		}
		group.Card.Bases, group.Card.Groups = points, k.Card.Groups[i:i+1]
		group.Card.Features, group.Card.Runs = k.Card.Features[start.Features:], k.Card.Runs[start.Runs:]
		if len(k.Card.Narrow) > 0 {
			group.Card.Narrow = k.Card.Narrow[start.Weights:]
		} else {
			group.Card.Wide = k.Card.Wide[start.Weights:]
		}
		group.points(s, points)
	}
}
