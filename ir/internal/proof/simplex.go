package proof

import (
	"math"
	"slices"
)

// A row is the inequality gain·(form − bound) + levelGain·level ≥ 0, or > 0 if it is strict.
type row struct {
	form      *form
	gain      float64
	bound     float64
	levelGain float64
	margin    float64 // what the search takes "> 0" to mean
	tolerance float64 // how far short of that it may fall
	strict    bool
	cases     caseSet
}

// slack is by how much the row is met, when its form is worth value.
func (r *row) slack(value float64, point []float64) float64 {
	return float64(r.gain*(value-r.bound)) + float64(r.levelGain*point[level]) - r.margin
}

// maxColumns bounds the variables that one search may move, and so the cost of a pivot.
const maxColumns = 160

// A simplex looks for a point that meets a stack of rows, by the dual simplex method.
//
// It holds as many linear functions fixed as there are variables in play, one in each slot. A slot
// holds a row with no slack, or is free: it holds a variable, or a row that has left the stack. So
// rows come and go at no cost, and each search starts from where the last one ended.
type simplex struct {
	space *Space
	rows  []row
	point []float64 // by variable

	columnOf []int32    // by variable, plus one; 0 while it is not in play
	columns  []variable // those in play
	slots    []slot
	pivots   int // since the last reset
	cursor   int // where the scan for violated rows goes on
}

type slot struct {
	row       int       // or free
	direction []float64 // by column: the move that raises this slot's function by 1, and no other's
	rate      float64   // how fast that move raises the entering row
	weight    float64   // this slot's share of the objective, whose only job is to prevent cycling
}

const free = -1

// reset forgets the point, and the rounding errors that its pivots have gathered.
func (s *simplex) reset() {
	for _, v := range s.columns {
		s.point[v], s.columnOf[v] = 0, 0
	}
	s.columns, s.slots, s.pivots = s.columns[:0], s.slots[:0], 0
}

func (s *simplex) truncate(rows int) {
	s.rows = s.rows[:rows]
	for k := range s.slots {
		if s.slots[k].row >= rows {
			s.slots[k].row = free
		}
	}
}

// solve moves the point until it meets every row. With Infeasible it returns the cases that the
// contradicting rows rest on.
func (s *simplex) solve(deadline int64) (Verdict, caseSet) {
	switch stuck := s.descend(deadline); stuck {
	case satisfied:
		return Feasible, 0
	case gaveUp:
		return Unknown, 0
	default:
		return s.refute(stuck, deadline)
	}
}

const (
	satisfied = -1
	gaveUp    = -2
)

// descend pivots until it is satisfied, gives up, or is stuck on a row, which it returns.
func (s *simplex) descend(deadline int64) int {
	for k := range s.slots {
		s.slots[k].weight = 1 + float64(k)/64
	}
	for s.space.Work < deadline {
		entering, slack := s.violated()
		if entering < 0 {
			return satisfied
		}
		if !s.setRates(&s.rows[entering]) {
			break
		}
		leaving := s.leaving()
		if leaving < 0 {
			return entering
		}
		s.pivot(entering, leaving, slack)
	}
	return gaveUp
}

// violated returns the worst row of the first stretch that has a violated one, or -1.
func (s *simplex) violated() (worst int, worstSlack float64) {
	const stretch = 48
	worst = -1
	var last *form
	var value float64
	i, work := min(s.cursor, len(s.rows)), 0
	for scanned := 0; scanned < len(s.rows) && (worst < 0 || scanned%stretch != 0); scanned++ {
		if i--; i < 0 {
			i = len(s.rows) - 1
		}
		r := &s.rows[i]
		if r.form != last {
			last, value = r.form, r.form.at(s.point)
			work += len(last.terms)
		}
		work += 3
		if slack := r.slack(value, s.point); slack < -r.tolerance && slack < worstSlack {
			worst, worstSlack = i, slack
		}
	}
	s.cursor = i
	s.space.spend(work)
	return worst, worstSlack
}

// setRates writes the row in terms of the slots, unless that takes too many variables.
func (s *simplex) setRates(r *row) bool {
	for _, t := range r.form.terms {
		if !s.bringIntoPlay(t.variable) {
			return false
		}
	}
	if !s.bringIntoPlay(level) {
		return false
	}
	for k := range s.slots {
		direction := s.slots[k].direction
		rate, size := 0.0, 0.0
		for _, t := range r.form.terms {
			part := float64(t.coefficient * direction[s.columnOf[t.variable]-1])
			rate, size = rate+part, size+math.Abs(part)
		}
		s.slots[k].rate = denoised(float64(r.gain*rate)+float64(r.levelGain*direction[s.columnOf[level]-1]), r.gain*size)
	}
	s.space.spend(30 + len(s.slots)*(4+len(r.form.terms)))
	return true
}

// denoised returns 0 for a result that is only what rounding left of operands of that size.
func denoised(result, size float64) float64 {
	if math.Abs(result) < 1e-11*math.Abs(size) {
		return 0
	}
	return result
}

func (s *simplex) bringIntoPlay(v variable) bool {
	if s.columnOf[v] != 0 {
		return true
	}
	n := len(s.columns)
	if n == maxColumns {
		return false
	}
	for k := range s.slots {
		s.slots[k].direction = append(s.slots[k].direction, 0)
	}
	s.slots = slices.Grow(s.slots, 1)[:n+1]
	direction := append(s.slots[n].direction[:0], make([]float64, n+1)...) // in the memory of an old one
	direction[n] = 1
	s.slots[n] = slot{row: free, direction: direction}
	s.columns = append(s.columns, v)
	s.columnOf[v] = int32(n + 1)
	s.space.spend(100 + 4*n)
	return true
}

// leaving picks the slot to let go of: a free one if any helps, and else by the ratio test.
// It returns -1 if every move that raises the entering row would break a row in a slot.
func (s *simplex) leaving() int {
	best, bestScore := -1, math.Inf(1)
	for k := range s.slots {
		var score float64
		switch slot := &s.slots[k]; {
		case slot.row == free && slot.rate != 0:
			score = -1 - math.Abs(slot.rate)
		case slot.rate > 0:
			score = slot.weight / slot.rate
		default:
			continue
		}
		if score < bestScore {
			best, bestScore = k, score
		}
	}
	return best
}

// pivot moves along the leaving slot's direction until the entering row has no slack.
func (s *simplex) pivot(entering, leaving int, slack float64) {
	out := &s.slots[leaving]
	for j, v := range s.columns {
		out.direction[j] /= out.rate
		s.point[v] -= float64(slack * out.direction[j])
	}
	step := 0.0
	if out.row == free {
		out.weight = 1
	} else {
		step = out.weight / out.rate
		out.weight = step
	}
	out.row = entering
	for k := range s.slots {
		other := &s.slots[k]
		if k == leaving || other.rate == 0 {
			continue
		}
		other.weight -= float64(step * other.rate)
		for j, d := range out.direction {
			other.direction[j] = denoised(other.direction[j]-float64(other.rate*d), other.direction[j])
		}
		s.space.spend(2 * len(s.columns))
	}
	s.pivots++
	s.space.spend(30 + 4*len(s.columns))
}
