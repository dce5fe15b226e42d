package kernel

import "math/bits"

// A recount keeps a scorecard's points up to date as slots change. It counts the features that each
// box fails, so that a change touches only the boxes that test its slot.
type recount struct {
	card     *Scorecard
	points   []float64
	readers  readers // a group, and one of its features
	failures []groupCounts
}

type groupCounts [64 * GroupWords]int32

func (q *explainer) newRecount(c *Scorecard) recount {
	r := recount{c, carve[float64](q, q.net.Neurons), q.newReaders(len(c.Features)), carve[groupCounts](q, len(c.Groups))}
	c.portablePoints(q.slots, r.points)
	for group := range c.Groups {
		for i, f := range c.Features[c.Groups[group].FirstFeature:][:c.Groups[group].features()] {
			r.readers.add(f.Slot, group, i)
			for w, word := range r.set(group, i, q.slots) {
				for word = ^word; word != 0; word &= word - 1 {
					r.failures[group][64*w+bits.TrailingZeros64(word)]++
				}
			}
		}
	}
	return r
}

// set returns the boxes of a group that let its feature i pass.
func (r *recount) set(group, i int, s []float64) []uint64 {
	g := &r.card.Groups[group]
	return r.card.Sets[r.card.setStart(g, i, s):][:g.Words]
}

// change takes some slots from one row's values to another's.
func (r *recount) change(slots []int32, from, to []float64) {
	for _, slot := range slots {
		for l := r.readers.first[slot]; l != 0; l = r.readers.links[l].next {
			group, feature := int(r.readers.links[l].reader), int(r.readers.links[l].place)
			before := r.set(group, feature, from)
			for w, after := range r.set(group, feature, to) {
				for word := after ^ before[w]; word != 0; word &= word - 1 {
					k := bits.TrailingZeros64(word)
					failures, passes := &r.failures[group][64*w+k], int32(after>>k&1)
					if *failures += 1 - 2*passes; *failures == 1-passes {
						r.add(group, 64*w+k, 2*int(passes)-1)
					}
				}
			}
		}
	}
}

// add adds a box's weights, or with a sign of -1 takes them away.
func (r *recount) add(group, box, sign int) {
	g := &r.card.Groups[group]
	at := int(g.FirstWeight)
	for _, run := range r.card.Runs[g.FirstRun:][:g.Runs] {
		if k := box - 64*int(run.First); k >= 0 && k < 64*int(run.Count) {
			r.points[run.Neuron] += float64(int64(sign*r.card.weight(at+k)) * int64(run.Scale))
		}
		at += 64 * int(run.Count)
	}
}

// marginsByRecount is marginsAfterMoves for a net with a scorecard. addOthers adds the rest of
// each score to the points, or reports false if it cannot.
func (q *explainer) marginsByRecount(c *Scorecard, addOthers func(s []float64, changed []int32) bool) {
	t, r := q.newTrace(), q.newRecount(c)
	q.eachMove(func(input int, value, key float64, margin *float64) {
		t.move(input, value, key)
		r.change(t.changed, t.base, t.s)
		if copy(q.otherScores, r.points); addOthers(t.s, t.changed) {
			*margin = q.lead(q.otherScores)
		}
		r.change(t.changed, t.s, t.base)
	})
}
