package kernel

// Guards has a bounding box for each group of a large scorecard. A row outside it skips the group.
type Guards struct {
	Slots  []int32   // of the keys that the bounding boxes test, group after group
	Ends   []int32   // for each group, where its Slots end
	Bounds []float64 // for each of Slots, a low and a high end. A gap is within any.
}

// guardedPoints runs each group that the row is within as a net of its own, whose bases are the points so far.
func (k *SumNet) guardedPoints(s, points []float64) {
	copy(points, k.Card.Bases)
	group := SumNet{Net: k.Net, Card: k.Card}
	group.Card.Bases = points
	group.aligned.done.Store(true)
	guard := int32(0)
	for i, end := range k.Guards.Ends {
		outside := 0
		for ; guard < end; guard++ {
			key := s[k.Guards.Slots[guard]]
			outside |= bit(key < k.Guards.Bounds[2*guard])&bit(key > GapKey) | bit(key > k.Guards.Bounds[2*guard+1])
		}
		if outside == 0 {
			group.Card.Groups, group.Card.Features = k.Card.Groups[i:i+1], k.Card.Features[k.Card.Groups[i].FirstFeature:]
			group.points(s, points)
		}
	}
}
