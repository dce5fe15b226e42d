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
	running, err := runtime.New(net)
	if err != nil {
		return nil, err
	}
	around := make([]neighbourhood, len(keys))
	var workers sync.WaitGroup
	cores := goruntime.GOMAXPROCS(0)
	for first := range cores {
		workers.Go(func() {
			scores := make([]float64, len(keys))
			for j := first; j < len(keys); j += cores {
				running.Scores(keys[j], scores)
				scores[j] = math.Inf(-1)
				around[j].nearest = -slices.Max(scores)
				for k, score := range scores {
					if -score <= closeBy && len(around[j].rivals) <= maxRivals {
						around[j].rivals = append(around[j].rivals, rival{k, -score})
					}
				}
			}
		})
	}
	workers.Wait()
	return around, nil
}
