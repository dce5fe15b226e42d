package kernel

import "math"

// An Explanation says why a net answers a row as it does.
type Explanation struct {
	Class    int
	RunnerUp int // or -1
	Origin   int // the rule that decides, or the dendrite, numbered on from the rules; or -1
	Margin   float64
	Radius   float64
}

// An InputInfo is what an explanation needs to know of an input.
type InputInfo struct {
	Name       string
	Scale      float64 // how much it typically varies; 0 if it is categorical
	Categories int
	Unread     bool
}

// An explainer works on one row.
type explainer struct {
	net            *Net
	model          Model
	infos          []InputInfo
	x              []float64
	class, rule    int
	neuron         int // whose score must lead for that class to be the answer; Net.Neurons if none may fire; or -1
	slots          []float64
	scores         []float64
	lower, upper   []float64 // bounds on the slots, or those of another row
	otherScores    []float64 // bounds on the scores, or those of another row
	moves, margins []float64 // the value that each move of a number goes to, and the margin there or NaN
	recoded        []float64 // the margin at each code of each categorical input, or NaN
	spare          []float64
}

// Explain explains a model's answer for the row x, and writes each input's influence, the weightiest
// first. The model must be one on this net. For an invalid row, the influences have no values.
func (n *Net) Explain(model Model, x []float64, infos []InputInfo, scratch []float64, influences []Influence) Explanation {
	q, e := n.study(model, x, infos, scratch, influences)
	if e.Class >= 0 {
		copy(q.lower, q.slots)
		q.weighAll(influences, e.Margin, q.marginAt)
	}
	return e
}

// study finds all but the inputs' weights, and lists the moves that those need.
func (n *Net) study(model Model, x []float64, infos []InputInfo, scratch []float64, influences []Influence) (explainer, Explanation) {
	for i, info := range infos {
		influences[i] = Influence{Input: i, Name: info.Name}
	}
	take := func(count int) (taken []float64) {
		taken, scratch = scratch[:count], scratch[count:]
		return taken
	}
	q := explainer{net: n, model: model, infos: infos, x: take(n.Inputs), moves: take(2 * n.Inputs)}
	q.slots, q.lower, q.upper, q.scores, q.otherScores = take(n.Slots), take(n.Slots), take(n.Slots), take(n.Neurons), take(n.Neurons)
	q.margins, q.recoded = take(2*n.Inputs), take(countMoves(infos)-2*n.Inputs)
	q.spare = scratch
	copy(q.x, x) // so that the caller's row can stay on the stack
	if q.class = model.Classify(q.x, q.slots); q.class < 0 {
		return q, Explanation{Class: -1, RunnerUp: -1, Origin: -1}
	}
	n.fill(q.x, q.slots)
	q.rule = n.firstRule(q.slots)
	model.score(q.slots, q.scores)
	q.neuron = q.leadingNeuron()
	e := Explanation{Class: q.class, Margin: q.margin(q.slots, q.scores), Radius: q.radius(false)}
	e.RunnerUp, _ = q.runnerUp(q.scores)
	e.Origin = q.origin(e.RunnerUp)
	scales := q.radius(true)
	for i, info := range infos {
		in, v := &influences[i], q.slots[i]
		in.Value, in.Toward, in.Radius = v, v, scales*info.Scale
		q.moves[2*i], q.moves[2*i+1] = v-info.Scale, v+info.Scale
	}
	setNaN(q.margins)
	setNaN(q.recoded)
	return q, e
}

func (q *explainer) leadingNeuron() int {
	n := q.net
	switch {
	case n.Otherwise && q.class == n.OtherwiseClass && (q.class == n.Neurons || q.scores[q.class] < 0):
		return n.Neurons
	case q.class < n.Neurons:
		return q.class
	}
	return -1
}

// origin finds what sets the answer's score or, where no neuron fires, that of the nearest.
func (q *explainer) origin(runnerUp int) int {
	switch {
	case q.rule >= 0:
		return q.rule
	case q.neuron < q.net.Neurons:
		return q.model.origin(q.slots, q.neuron)
	case runnerUp >= 0:
		return q.model.origin(q.slots, runnerUp)
	}
	return -1
}

// runnerUp is the best class but the answer, and its score. The otherwise class scores 0.
func (q *explainer) runnerUp(scores []float64) (class int, best float64) {
	class = -1
	for j, score := range scores {
		if j != q.class && (class < 0 || score > best) {
			class, best = j, score
		}
	}
	if q.net.Otherwise && q.class != q.net.OtherwiseClass && (class < 0 || best < 0) {
		return q.net.OtherwiseClass, 0
	}
	return class, best
}

// margin scores the slots s, and returns the value of the deciding rule, or else the answer's lead.
func (q *explainer) margin(s, scores []float64) float64 {
	if q.rule >= 0 {
		return q.net.exact(&q.net.Nodes[q.rule], s)
	}
	q.model.score(s, scores)
	return q.lead(scores)
}

func (q *explainer) lead(scores []float64) float64 {
	own := 0.0
	if q.neuron < len(scores) {
		own = scores[q.neuron]
	}
	_, runnerUp := q.runnerUp(scores)
	return min(own-runnerUp, math.MaxFloat64)
}
