// Package lower turns a net into the flat tables that package kernel runs. It is the one lowering
// behind both runtime and codegen, and it changes no score.
package lower

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/ir"
)

// A lowering is a Program in the making.
type lowering struct {
	*Program
	net        *ir.Net
	fence      fence          // nil if the rules are no fence
	summing    bool           // whether the kernel is a SumNet or a MixedNet
	steps      *[]kernel.Step // the list that new steps join
	uses       []int32        // for each definition, how many others and synapses read it
	computed   []bool         // for each definition
	slot       []int32        // for each source, where it is computed
	vectors    map[ir.Ref][]int32
	indicators map[int]int32    // for each input, where its indicators start
	copies     map[string]int32 // where each list of slots was copied to
}

// A plan is the neurons in the form of one kernel.
type plan interface {
	eachSource(visit func(ir.Ref))

	// layOut makes the kernel, once the sources have slots. It returns how many the kernel needs at the end.
	layOut() (lastSlots int)
}

// maxMovable is about as many floats as the second cache holds. A longer table gains nothing from
// starting on a cache line.
const maxMovable = 1 << 17

// Lower lowers a net that passes Verify.
func Lower(net *ir.Net) *Program {
	l := &lowering{Program: new(Program), net: net, fence: fenceOf(net), copies: map[string]int32{}}
	l.Inputs, l.Neurons, l.steps = len(net.Inputs), len(net.Neurons), &l.Steps
	l.Otherwise, l.OtherwiseClass = net.Otherwise != nil, net.OtherwiseClass()
	overBytes := matchBytes(net)
	sums, constants := countSums(net)
	if overBytes == nil && 0 < sums && sums == constants && sums < l.Neurons {
		l.net, sums = withConstantsAsBoxes(net), 0
	}
	l.uses = countUses(l.net)
	var rules []*union
	for i := range net.Rules {
		l.Rules, rules = append(l.Rules, int32(net.Rules[i].Class)), append(rules, l.normalize(&net.Rules[i].Block, false))
	}
	l.Nodes = make([]kernel.Node, len(rules))

	var neurons plan
	switch {
	case overBytes != nil && overBytes.suitsByteNet(net, l.fence):
		neurons = l.planBytes(overBytes)
	case overBytes != nil || sums > 0:
		neurons, l.summing = l.planSums(overBytes), true
	default:
		neurons = l.planTiles()
	}
	l.addInputs()
	l.computeSources(neurons.eachSource)
	lastSlots := neurons.layOut()
	l.addRules(rules)
	l.Slots += lastSlots
	l.Direct = l.Direct && (!l.summing || l.Slots <= kernel.MaxDirectSlots)
	if len(l.Floats) <= maxMovable && l.hasTiles() {
		l.Floats, l.Movable = withSlack(l.Floats), true
	}
	l.addPatterns()
	return l.Program
}

// countSums counts the summing neurons, and those among them that are only a base.
func countSums(net *ir.Net) (sums, constants int) {
	for j := range net.Neurons {
		sums += int(flag(net.Neurons[j].Join == ir.Sum))
		constants += int(flag(isConstant(&net.Neurons[j].Block)))
	}
	return sums, constants
}

// addRules comes last, so that a row which no rule can hold for skips the steps that only they need.
func (l *lowering) addRules(rules []*union) {
	l.steps = &l.RuleSteps
	l.computeSources(func(visit func(ir.Ref)) {
		for _, rule := range rules {
			rule.eachSource(visit)
		}
	})
	for i, rule := range rules {
		node := l.rootNode(rule)
		l.Nodes[i] = node
	}
}

// addOrigins numbers a neuron's dendrites.
func (l *lowering) addOrigins(neuron *ir.Block) {
	for k := range neuron.Blocks {
		l.Origins = append(l.Origins, &neuron.Blocks[k])
	}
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
	if l.net.Memory == nil {
		return
	}
	size, notByte := len(l.net.Neurons)*len(l.net.Memory.Outputs), func(v float64) bool { return v != kernel.RoundToByte(v) }
	if slices.ContainsFunc(l.net.Neurons, func(n ir.Neuron) bool { return slices.ContainsFunc(n.Recall, notByte) }) {
		l.Patterns = patternsAs[float64](l.net.Neurons, size)
	} else {
		l.BytePatterns = patternsAs[uint8](l.net.Neurons, size)
	}
}

func patternsAs[T uint8 | float64](neurons []ir.Neuron, size int) []T {
	patterns := make([]T, 0, size)
	for i := range neurons {
		for _, v := range neurons[i].Recall {
			patterns = append(patterns, T(v))
		}
	}
	return patterns
}

func (l *lowering) addInts(values []int32) int32 {
	l.Ints = append(l.Ints, values...)
	return int32(len(l.Ints) - len(values))
}

func (l *lowering) addFloats(values []float64) int32 {
	l.Floats = append(l.Floats, values...)
	return int32(len(l.Floats) - len(values))
}

// TableBytes is the memory that all the tables of a compiled net take, but for those of explanations.
func TableBytes(net *ir.Net) int {
	p := Lower(net)
	total := tableBytes(reflect.ValueOf(p.Model())) + size(p.Patterns) + size(p.BytePatterns)
	if net.Softmax != nil {
		total += size(net.Softmax.Offsets)
	}
	return total
}

// tableBytes totals the slices in a struct of the kernel, and in those that it holds or points to.
func tableBytes(v reflect.Value) (total int) {
	switch v = reflect.Indirect(v); v.Kind() {
	case reflect.Slice:
		return v.Len() * int(v.Type().Elem().Size())
	case reflect.Struct:
		for _, field := range v.Fields() {
			total += tableBytes(field)
		}
	}
	return total
}

func size[Element comparable](table []Element) int { return len(table) * int(unsafe.Sizeof(table[0])) }

func withSlack[Number float64 | uint64 | int32 | int8](table []Number) []Number {
	if len(table) == 0 {
		return nil
	}
	return append(table, make([]Number, kernel.TableSlack/size(table[:1]))...)
}

func flag(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

var everything = ir.Unbounded()

// blocksOf is how many blocks of this size it takes to hold n things.
func blocksOf(size, n int) int { return (n + size - 1) / size }
