package lower

import (
	"math"
	"math/bits"
	"slices"

	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/ir"
)

// A ballMatch is a net's neurons but for their weights, found to be what a kernel.BallSet holds.
type ballMatch struct {
	z        ir.Ref
	balls    [][]ball  // for each neuron
	slopes   []float64 // for each neuron; 0 if it has no balls
	dim      int
	boxed    bool
	untagged bool // whether the keys have no room for the class

	// decides says that the best ball gives the answer: each neuron is a union of balls with no
	// slope, or a constant below all their scores.
	decides bool
}

type ball struct {
	point  []ir.Interval
	radius float64
}

// matchBalls returns nil unless each neuron is a union of d1 balls with whole numbers, or a sum with
// at most one such union besides its weights. All must be over one vector of bytes, with keys of 32 bits.
func matchBalls(net *ir.Net) *ballMatch {
	m := &ballMatch{z: -1, balls: make([][]ball, len(net.Neurons)), slopes: make([]float64, len(net.Neurons))}
	for j := range net.Neurons {
		if !m.addNeuron(net, j) {
			return nil
		}
	}
	if m.z < 0 {
		return nil
	}
	vector, reach := net.Defs[m.z].Expr.(ir.Vector), 0.0
	m.dim = len(vector.Entries)
	for _, b := range slices.Concat(m.balls...) {
		reach, m.boxed = max(reach, math.Abs(b.radius)+255*float64(m.dim)), m.boxed || hasIntervals(b.point)
	}
	fits := func(shift int) bool { return reach*float64(1+flag(m.boxed)) < float64(int64(1)<<(31-shift)) }
	_, shift := keyBits(net)
	if m.untagged = !fits(shift); !vector.Bytes || !fits(0) {
		return nil
	}
	m.decides = true
	for j := range net.Neurons {
		neuron := &net.Neurons[j].Block
		m.decides = m.decides && (neuron.Join != ir.Sum && m.slopes[j] == 1 || isConstant(neuron) && neuron.Value(nil) < -reach)
	}
	return m
}

func isConstant(neuron *ir.Block) bool { return neuron.Join == ir.Sum && len(neuron.Blocks) == 0 }

func (m *ballMatch) addNeuron(net *ir.Net, j int) bool {
	neuron := &net.Neurons[j].Block
	if neuron.Join != ir.Sum { // one ball to a dendrite, so that a ball's number tells its origin
		return m.addUnion(net, j, neuron) && len(m.balls[j]) == len(neuron.Blocks)
	}
	for i := range neuron.Blocks {
		if d := &neuron.Blocks[i]; !d.Adds && (neuron.Inhibitory || m.balls[j] != nil || !m.addUnion(net, j, d)) {
			return false
		}
	}
	return true
}

func (m *ballMatch) addUnion(net *ir.Net, j int, b *ir.Block) bool {
	if b.Inhibitory || !b.IsMax() && len(b.Synapses)+len(b.Blocks) > 1 {
		return false
	}
	for _, s := range b.Synapses {
		metric, ok := net.Defs[s.Source].Expr.(ir.Metric)
		_, slope := s.Slopes()
		if !ok || metric.Norm != ir.D1 || s.HasLo() || s.Hi != math.Trunc(s.Hi) || m.balls[j] != nil && slope != m.slopes[j] ||
			m.z >= 0 && metric.Vector != m.z || slices.ContainsFunc(metric.Point, notBytes) {
			return false
		}
		m.z, m.slopes[j], m.balls[j] = metric.Vector, slope, append(m.balls[j], ball{metric.Point, s.Hi})
	}
	for i := range b.Blocks {
		if !m.addUnion(net, j, &b.Blocks[i]) {
			return false
		}
	}
	return true
}

// notBytes reports whether an entry's gaps differ from those of every interval of bytes.
func notBytes(entry ir.Interval) bool {
	lo, hi := max(entry.Lo, 0), min(entry.Hi, 255)
	return lo > hi || lo != math.Trunc(lo) || hi != math.Trunc(hi)
}

// keyBits returns the bits of a key that hold the class, and all those below the score. The otherwise
// class must lose every tie, so if it is a neuron's, the keys of balls have a bit above the class.
func keyBits(net *ir.Net) (class, shift int) {
	class = bits.Len(uint(len(net.Neurons)))
	return class, class + int(flag(net.Otherwise != nil && net.OtherwiseClass() < len(net.Neurons)))
}

func (m *ballMatch) ballSet(net *ir.Net) kernel.BallSet {
	class, shift := keyBits(net)
	if m.untagged {
		class, shift = 0, 0
	}
	b := kernel.BallSet{Dim: m.dim, Chunks: blocksOf(8, m.dim), Shift: int32(shift), Mask: 1<<class - 1, Floor: math.MinInt32}
	if b.Words = b.Chunks; m.boxed {
		b.Words, b.BoxChunks = 2*b.Chunks, b.Chunks
	}
	if net.Otherwise != nil {
		b.Floor = b.Mask - int32(net.OtherwiseClass()) // a score of 0
	}
	b.Starts, b.Unit = []int32{0}, float64(b.Chunks)/float64(b.Words)
	first := slices.IndexFunc(m.balls, func(balls []ball) bool { return balls != nil })
	for j, balls := range m.balls {
		if balls == nil { // the kernels need one, and this never wins
			balls = []ball{{m.balls[first][0].point, m.balls[first][0].radius - 1}}
		}
		for _, ball := range balls {
			addBall(&b, ball, j)
		}
		b.Starts = append(b.Starts, int32(len(b.Keys)))
	}
	for len(b.Keys)%16 != 0 { // copies of one ball fill the last tile
		addBall(&b, m.balls[first][0], first)
	}
	b.Points, b.Keys = withSlack(b.Points), withSlack(b.Keys)
	return b
}

func addBall(b *kernel.BallSet, ball ball, class int) {
	k := len(b.Keys)
	if k%16 == 0 {
		b.Points = append(b.Points, make([]uint64, 16*b.Words)...)
	}
	words := b.Points[k/16*16*b.Words+kernel.TilePlace(k):]
	score := int32(ball.radius) * int32(b.Words/b.Chunks)
	for j, entry := range ball.point {
		lo, hi := uint64(max(entry.Lo, 0)), uint64(min(entry.Hi, 255))
		words[16*(j/8)] |= lo << (8 * (j % 8))
		words[16*(j/8+b.Words-b.Chunks)] |= hi << (8 * (j % 8))
		score += int32(hi - lo)
	}
	b.Keys = append(b.Keys, (score+1)<<b.Shift-1-int32(class)&b.Mask)
}
