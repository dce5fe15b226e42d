package memory

import (
	"math"
	goruntime "runtime"
	"slices"
	"sync"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/runtime"
)

// maxRivals bounds the synapses of a contrast dendrite, so that a memory grows with its pairs and
// not with their square.
const maxRivals = 64

// A neighbourhood is what lies around one stored key.
type neighbourhood struct {
	nearest float64 // the distance to the nearest other key
	rivals  []rival // the keys that are close by; the list stops at maxRivals+1
}

type rival struct {
	neuron   int
	distance float64
}

// groupSizeFor is how many keys of a length are compared at a time. Their tables stay in the cache, and
// the byte kernel's vector routine has room for their classes.
func groupSizeFor(length int) int { return min(512, 1<<22/length) }

// neighbourhoods compares each neuron's key with all the others, and takes those within closeBy for
// rivals. While the radii are 0, a neuron's score is minus its distance, so the net itself measures
// them, in its own arithmetic.
func neighbourhoods(net *ir.Net, keys [][]float64, rule radiusRule) (around []neighbourhood, err error) {
	groupSize := groupSizeFor(rule.length)
	closeBy, mayHold := 2*rule.noiseReach(), func(group, key int) bool { return true }
	if !rule.pictures && rule.metric == ir.D1 && len(keys) > 4*groupSize {
		if mayHold, err = newSketch(keys).candidates(net.Inputs, groupSize); err != nil {
			return nil, err
		}
	}
	around = slices.Repeat([]neighbourhood{{nearest: math.Inf(1)}}, len(keys))
	for first := 0; first < len(keys); first += groupSize {
		size := min(groupSize, len(keys)-first)
		group := ballsOf(net, net.Neurons[first:][:size])
		each, err := runtime.New(group)
		if err != nil {
			return nil, err
		}
		var union *runtime.Net
		if size < len(keys) {
			if union, err = runUnion(group); err != nil {
				return nil, err
			}
		}
		inParallel(len(keys), func(from, to int) {
			scores := make([]float64, size)
			for j := from; j < to; j++ {
				if j < first || j >= first+size {
					if !mayHold(first/groupSize, j) {
						continue
					}
					union.Scores(keys[j], scores[:1])
					if around[j].nearest = min(around[j].nearest, -scores[0]); -scores[0] > closeBy || len(around[j].rivals) > maxRivals {
						continue
					}
				}
				each.Scores(keys[j], scores)
				for k, score := range scores {
					if first+k != j {
						around[j].add(rival{first + k, -score}, closeBy)
					}
				}
			}
		})
	}
	return around, nil
}

// inParallel gives each core a part of the numbers below count.
func inParallel(count int, do func(from, to int)) {
	var workers sync.WaitGroup
	cores := goruntime.GOMAXPROCS(0)
	for core := range cores {
		workers.Go(func() { do(core*count/cores, (core+1)*count/cores) })
	}
	workers.Wait()
}

func (n *neighbourhood) add(other rival, closeBy float64) {
	n.nearest = min(n.nearest, other.distance)
	if other.distance <= closeBy && len(n.rivals) <= maxRivals {
		n.rivals = append(n.rivals, other)
	}
}

// ballsOf returns a net of some of a memory's neurons, with radii of 0.
func ballsOf(net *ir.Net, neurons []ir.Neuron) *ir.Net {
	part := ir.New(net.Inputs)
	part.Defs = append(part.Defs, net.Defs[len(net.Inputs)]) // the vector
	for _, neuron := range neurons {
		part.Neurons = append(part.Neurons, ir.Neuron{Block: ir.Block{
			Name: neuron.Name, Blocks: []ir.Block{centre(part, net.Defs[neuron.Blocks[0].Synapses[0].Source].Expr)},
		}})
	}
	return part
}

// centre is the dendrite that fires where a distance is 0.
func centre(net *ir.Net, distance ir.Expr) ir.Block {
	return ir.Block{Synapses: []ir.Synapse{ir.AtMost(net.Define("", distance), 0)}}
}

// runUnion joins a net's neurons in one. That finds the nearest far sooner, as its balls lie side by
// side in the vector lanes.
func runUnion(net *ir.Net) (*runtime.Net, error) {
	whole, joined := *net, ir.Block{Join: ir.Max}
	for _, neuron := range net.Neurons {
		joined.Blocks = append(joined.Blocks, neuron.Blocks...)
	}
	whole.Neurons = []ir.Neuron{{Block: joined}}
	return runtime.New(&whole)
}
