// Package lower turns a net into the flat tables that package kernel runs. It is the one lowering
// behind both runtime and codegen, and it changes no score.
package lower

import (
	"math"
	"unsafe"

	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/ir"
)

// A lowering is a Program in the making.
type lowering struct {
	*Program
	net     *ir.Net
	uses    []int32 // for each definition, how many others and synapses read it
	slot    []int32 // for each source, where it is computed
	vectors map[ir.Ref][]int32
	copies  map[string]int32 // where each list of slots was copied to
}

// maxMovable is about as many floats as the second cache holds. A longer table gains nothing from
// starting on a cache line.
const maxMovable = 1 << 17

// Lower lowers a net that passes Verify.
func Lower(net *ir.Net) *Program {
	l := &lowering{Program: new(Program), net: net, uses: countUses(net), copies: map[string]int32{}}
	l.Inputs, l.Slots, l.Neurons, l.Otherwise = len(net.Inputs), len(net.Inputs), len(net.Neurons), net.Otherwise != nil
	for i, in := range net.Inputs {
		if in.StandIn != nil {
			l.StandIns = append(l.StandIns, kernel.StandIn{Input: i, Value: *in.StandIn})
		}
	}

	var roots []*union
	for i := range net.Rules {
		l.Rules = append(l.Rules, int32(net.Rules[i].Class))
		roots = append(roots, l.normalize(&net.Rules[i].Block, false))
	}
	overBytes := matchByteNet(net)
	for i := range net.Neurons {
		if overBytes == nil {
			roots = append(roots, l.normalize(&net.Neurons[i].Block, true))
			continue
		}
		for k := range net.Neurons[i].Blocks {
			l.Origins = append(l.Origins, &net.Neurons[i].Blocks[k])
		}
	}

	needed := make([]bool, len(net.Defs))
	need := func(r ir.Ref) { needed[r] = true }
	for _, root := range roots {
		root.eachSource(need)
	}
	if overBytes != nil {
		for _, feature := range overBytes.features {
			need(feature.source)
		}
	}
	l.Nodes = make([]kernel.Node, len(roots))
	l.computeSources(needed)
	if overBytes == nil {
		l.Tiles = &kernel.TileNet{Net: &l.Net}
		l.addUpperBounds(roots[len(net.Rules):])
		l.addExhaustive(roots[len(net.Rules):])
	}
	for i, root := range roots {
		node := l.rootNode(root)
		l.Nodes[i] = node
	}
	if overBytes != nil {
		l.addByteNet(overBytes)
	} else if l.Tiles.Exhaustive > 0 {
		l.Slots += l.Neurons
	}
	if len(l.Floats) <= maxMovable && l.hasTiles() {
		l.Floats, l.Movable = withSlack(l.Floats), true
	}
	l.addPatterns()
	return l.Program
}

func countUses(net *ir.Net) []int32 {
	uses := make([]int32, len(net.Defs))
	use := func(r ir.Ref) { uses[r]++ }
	for _, def := range net.Defs {
		def.Expr.Operands(use)
	}
	net.EachSynapse(func(s *ir.Synapse) { use(s.Source) })
	return uses
}

func (l *lowering) addPatterns() {
	small := true
	for i := range l.net.Neurons {
		for _, v := range l.net.Neurons[i].Recall {
			l.Patterns = append(l.Patterns, v)
			small = small && v == kernel.RoundToByte(v)
		}
	}
	if small {
		for _, v := range l.Patterns {
			l.BytePatterns = append(l.BytePatterns, uint8(v))
		}
		l.Patterns = nil
	}
}

func (l *lowering) addInts(values []int32) int32 {
	l.Ints = append(l.Ints, values...)
	return int32(len(l.Ints) - len(values))
}

func (l *lowering) addFloats(values []float64) int32 {
	l.Floats = append(l.Floats, values...)
	return int32(len(l.Floats) - len(values))
}

// TableBytes is the memory that all the tables of a compiled net take, but for names.
func TableBytes(net *ir.Net) int {
	p := Lower(net)
	total := size(p.StandIns) + size(p.Steps) + size(p.Rules) + size(p.Nodes) + size(p.Ints) + size(p.Floats)
	total += size(p.Patterns) + size(p.BytePatterns)
	if b := p.Bytes; b != nil {
		total += size(b.Bounds) + size(b.Knots) + size(b.Curves) + size(b.Weights) + size(b.Points) + size(b.Keys) + size(b.Starts)
	}
	if net.Softmax != nil {
		total += size(net.Softmax.Offsets)
	}
	return total
}

func size[Element comparable](table []Element) int { return len(table) * int(unsafe.Sizeof(table[0])) }

var everything = ir.Interval{Lo: math.Inf(-1), Hi: math.Inf(1)}

// blocksOf is how many blocks of this size it takes to hold n things.
func blocksOf(size, n int) int { return (n + size - 1) / size }
