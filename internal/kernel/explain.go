package kernel

import "math"

// A Verdict says why a net answers a row as it does.
type Verdict struct {
	Class    int
	RunnerUp int // or -1
	Origin   int // the rule that decides, or the dendrite, numbered on from the rules; or -1
	Margin   float64
	Radius   float64
}

// A Legend is what an explanation needs to know of an input.
type Legend struct {
	Name       string
	Scale      float64 // how much it typically varies; 0 if it is categorical
	Categories int
}

// An inquiry is the study of one row.
type inquiry struct {
	net          *Net
	legends      []Legend
	x            []float64
	class, rule  int
	slots        []float64
	scores       []float64
	lower, upper []float64 // bounds on the slots, or room for those of another row
	moved        []float64
	movedScores  []float64
}

// ExplainRoom is the number of floats that Explain needs.
func (n *Net) ExplainRoom() int { return 3*n.Slots + 2*n.Neurons + n.Inputs }

// Explain studies the row x, and writes each input's influence, the weightiest first.
func (n *Net) Explain(x []float64, legends []Legend, room []float64, influences []Influence) Verdict {
	for i, legend := range legends {
		influences[i] = Influence{Input: i, Name: legend.Name, Value: x[i], Toward: x[i]}
	}
	q := inquiry{net: n, legends: legends, x: x}
	q.slots, q.lower, q.upper, room = room[:n.Slots], room[n.Slots:2*n.Slots], room[2*n.Slots:3*n.Slots], room[3*n.Slots:]
	q.scores, q.movedScores, q.moved = room[:n.Neurons], room[n.Neurons:2*n.Neurons], room[2*n.Neurons:][:n.Inputs]
	if q.class = n.Classify(x, q.slots); q.class < 0 {
		return Verdict{Class: -1, RunnerUp: -1, Origin: -1}
	}
	q.rule = n.firstRule(q.slots)
	verdict := Verdict{Class: q.class, Margin: q.margin(q.slots, q.scores), Radius: q.radius(false)}
	verdict.RunnerUp, _ = q.rival(q.scores)
	verdict.Origin = q.origin(verdict.RunnerUp)
	scales := q.radius(true)
	for i := range influences {
		q.weigh(&influences[i], verdict.Margin)
		influences[i].Radius = scales * legends[i].Scale
	}
	sortByWeight(influences)
	return verdict
}

// rival is the best class but the answer, and its score. The otherwise class scores 0.
func (q *inquiry) rival(scores []float64) (class int, best float64) {
	class = -1
	for j, score := range scores {
		if j != q.class && (class < 0 || score > best) {
			class, best = j, score
		}
	}
	if q.net.Otherwise && q.class < len(scores) && (class < 0 || best < 0) {
		return len(scores), 0
	}
	return class, best
}

// margin scores the slots s, and returns the value of the deciding rule, or else the answer's lead.
func (q *inquiry) margin(s, scores []float64) float64 {
	q.net.scoreSlots(s, scores)
	if q.rule >= 0 {
		return q.net.exact(&q.net.Parts[q.rule], s)
	}
	own := 0.0
	if q.class < len(scores) {
		own = scores[q.class]
	}
	_, rival := q.rival(scores)
	return min(own-rival, math.MaxFloat64)
}

// weigh tries one input at other values.
func (q *inquiry) weigh(in *Influence, margin float64) {
	legend := q.legends[in.Input]
	in.Value = q.slots[in.Input]
	in.Toward = in.Value
	copy(q.moved, q.x)
	for try := 0; try <= max(1, legend.Categories); try++ {
		to := float64(try)
		if legend.Categories == 0 {
			to = in.Value + float64((2*to-1)*legend.Scale)
		}
		if q.moved[in.Input] = to; q.net.fill(q.moved, q.lower) {
			if fall := min(margin-q.margin(q.lower, q.movedScores), math.MaxFloat64); fall > in.Weight {
				in.Weight, in.Toward = fall, to
			}
		}
	}
}

// sortByWeight is an insertion sort, which is stable and needs no memory.
func sortByWeight(influences []Influence) {
	for i, in := range influences {
		for ; i > 0 && influences[i-1].Weight < in.Weight; i-- {
			influences[i] = influences[i-1]
		}
		influences[i] = in
	}
}
