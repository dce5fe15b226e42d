package memory

import (
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/ir"
)

// A sketch is the keys of a table rounded to bytes, which the byte kernel compares some ten times as
// fast. As in a VA-file, their distances in d1 bound the true ones,
// so that few groups of keys need be compared exactly.
type sketch struct {
	bytes  [][]float64
	step   float64   // what 1 stands for
	errors []float64 // for each key, how far rounding moved it, in steps
	most   float64   // the largest of those
}

func newSketch(keys [][]float64) *sketch {
	s, low := &sketch{step: math.SmallestNonzeroFloat64}, slices.Clone(keys[0])
	for _, key := range keys {
		for i, v := range key {
			low[i] = min(low[i], v)
		}
	}
	for _, key := range keys {
		for i, v := range key {
			s.step = max(s.step, (v-low[i])/255)
		}
	}
	for _, key := range keys {
		bytes, moved := make([]float64, len(key)), 0.0
		for i, v := range key {
			exact := (v - low[i]) / s.step
			bytes[i] = kernel.RoundToByte(exact)
			moved += math.Abs(exact - bytes[i])
		}
		s.bytes, s.errors, s.most = append(s.bytes, bytes), append(s.errors, moved), max(s.most, moved)
	}
	return s
}

// candidates reports, for each group and each key, whether the group may hold the key's nearest.
func (s *sketch) candidates(inputs []ir.Input, groupSize int) (func(group, key int) bool, error) {
	var toGroups [][]int32
	nearest := slices.Repeat([]int32{math.MaxInt32}, len(s.bytes))
	for first := 0; first < len(s.bytes); first += groupSize {
		members := s.bytes[first:min(first+groupSize, len(s.bytes))]
		net := ir.New(inputs)
		z := net.Define("", ir.Vector{Entries: net.Entries(ir.AllInputs), Bytes: true})
		for _, key := range members {
			net.Neurons = append(net.Neurons, ir.Neuron{Block: ir.Block{Blocks: []ir.Block{centre(net, ir.Metric{Norm: ir.D1, Vector: z, Point: point(key)})}}})
		}
		union, err := runUnion(net)
		if err != nil {
			return nil, err
		}
		distances := make([]int32, len(s.bytes))
		inParallel(len(s.bytes), func(from, to int) {
			var score [1]float64
			for j := from; j < to; j++ {
				if j < first || j >= first+len(members) {
					union.Scores(s.bytes[j], score[:])
					distances[j] = int32(-score[0])
					nearest[j] = min(nearest[j], distances[j])
				}
			}
		})
		toGroups = append(toGroups, distances)
	}
	// Each of two distances is off by at most its keys' errors. One more step covers float64's rounding.
	return func(group, key int) bool {
		return float64(toGroups[group][key]-nearest[key]) <= 2*(s.errors[key]+s.most)+1
	}, nil
}
