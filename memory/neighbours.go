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

// neighbourhoods compares each neuron's key with all the others, and takes those within closeBy for
// rivals. While the radii are 0, a neuron's score is minus its distance, so the net itself measures
// them, in its own arithmetic.
func neighbourhoods(net *ir.Net, keys [][]float64, closeBy float64) ([]neighbourhood, error) {
	const groupSize = 512 // whose tables stay in the cache
	around := slices.Repeat([]neighbourhood{{nearest: math.Inf(1)}}, len(keys))
	for first := 0; first < len(keys); first += groupSize {
		group := net.Neurons[first:min(first+groupSize, len(keys))]
		each, union, err := runGroup(net, group)
		if err != nil {
			return nil, err
		}
		var workers sync.WaitGroup
		cores := goruntime.GOMAXPROCS(0)
		for core := range cores {
			workers.Go(func() {
				scores := make([]float64, len(group))
				for j := core * len(keys) / cores; j < (core+1)*len(keys)/cores; j++ {
					if j < first || j >= first+len(group) {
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
		workers.Wait()
	}
	return around, nil
}

func (n *neighbourhood) add(other rival, closeBy float64) {
	n.nearest = min(n.nearest, other.distance)
	if other.distance <= closeBy && len(n.rivals) <= maxRivals {
		n.rivals = append(n.rivals, other)
	}
}

// runGroup returns a net of some of the neurons and, unless those are all, a net of their union. That
// finds the nearest far sooner, as its balls lie side by side in the vector lanes.
func runGroup(net *ir.Net, group []ir.Neuron) (each, union *runtime.Net, err error) {
	part := ir.New(net.Inputs)
	part.Defs = append(part.Defs, net.Defs[len(net.Inputs)]) // the vector
	joined := ir.Block{Join: ir.Max}
	for _, neuron := range group {
		distance := part.Define("", net.Defs[neuron.Blocks[0].Synapses[0].Source].Expr)
		dendrites := []ir.Block{{Synapses: []ir.Synapse{ir.AtMost(distance, 0)}}}
		part.Neurons = append(part.Neurons, ir.Neuron{Block: ir.Block{Name: neuron.Name, Blocks: dendrites}})
		joined.Blocks = append(joined.Blocks, dendrites...)
	}
	if each, err = runtime.New(part); err != nil || len(group) == len(net.Neurons) {
		return each, nil, err
	}
	whole := *part
	whole.Neurons = []ir.Neuron{{Block: joined}}
	union, err = runtime.New(&whole)
	return each, union, err
}
