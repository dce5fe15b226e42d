package prune

import (
	"cmp"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/internal/bitset"
	"github.com/lsnnc/lsnnc/ir/internal/proof"
)

// A term is a dendrite that adds a weight.
type term struct {
	neuron int
	*ir.Block
	fires bitset.Set // by row
}

// A tally holds the parts of one row's scores, so that a weight can be taken out exactly.
type tally struct {
	points   []int64     // by neuron
	values   [][]float64 // by neuron: what a sum adds to its points
	scores   []float64
	winner   int // as in a [margin]
	readouts []float64
}

// dropUnneededPoints deletes, lightest first, each dendrite that adds a weight which no row needs.
func dropUnneededPoints(net *ir.Net, options Options, budget int64) int64 {
	var terms []term
	for j := range net.Neurons {
		for k := range net.Neurons[j].Blocks {
			if d := &net.Neurons[j].Blocks[k]; d.Adds {
				terms = append(terms, term{neuron: j, Block: d})
			}
		}
	}
	rows := len(options.Rows) / len(net.Inputs)
	if len(terms) == 0 {
		return 0
	} else if int64(rows)*int64(len(terms)/64+6*len(net.Neurons)) > maxHeldValues {
		return budget + 1
	}
	tallies := tallyRows(net, options, terms)
	slices.SortStableFunc(terms, func(a, b term) int { return cmp.Compare(max(a.Weight, -a.Weight), max(b.Weight, -b.Weight)) })
	for deleted := true; deleted; {
		deleted = false
		for _, t := range terms {
			if t.Weight == 0 || needed(net, options.Keep, t, tallies) {
				continue
			}
			for i := range t.fires.All {
				tallies[i].add(net, t.neuron, -t.Weight)
			}
			t.Weight, deleted = 0, true
		}
	}
	dropZeroWeights(net)
	return 0
}

// tallyRows returns a tally for each valid row, and notes on which of them each term fires.
func tallyRows(net *ir.Net, options Options, terms []term) (tallies []tally) {
	space, all := proof.NewSpace(net), &proof.Node{}
	for k, t := range terms {
		all.Members = append(all.Members, space.Node(t.Block))
		terms[k].fires = bitset.New(len(options.Rows) / len(net.Inputs))
	}
	// The terms are tested on a batch of rows at a time, whose sources take at most some 32 MB.
	size := min(8000, 64+(1<<22)/len(net.Defs))
	for rows := range slices.Chunk(options.Rows, size*len(net.Inputs)) {
		batch, first := newSamples(net, len(rows)/len(net.Inputs)), len(tallies)
		var valid, fired subset
		for row := range slices.Chunk(rows, len(net.Inputs)) {
			if sources, ok := net.Sources(row); ok {
				valid, tallies = valid.with(batch.add(sources, 0)), append(tallies, newTally(net, sources))
			}
		}
		batch.index(all)
		for k, t := range terms {
			fired = batch.where(all.Members[k], true, append(fired[:0], valid...))
			for i := range fired.all {
				t.fires.Add(first + i)
				tallies[first+i].points[t.neuron] += int64(t.Weight)
			}
		}
	}
	for i := range tallies {
		t := &tallies[i]
		for j := range net.Neurons {
			if net.Neurons[j].Join == ir.Sum {
				t.add(net, j, net.Neurons[j].Weight)
			}
		}
		t.winner = marginOf(net, options.Keep, nil, t.scores).winner
		t.readouts = readouts(net, options.Keep, t.scores)
	}
	return tallies
}

// newTally has all but a row's points, and the scores of the neurons that are no sums.
func newTally(net *ir.Net, sources []float64) tally {
	n := len(net.Neurons)
	t := tally{points: make([]int64, n), values: make([][]float64, n), scores: make([]float64, n)}
	for j := range net.Neurons {
		neuron := &net.Neurons[j].Block
		if neuron.Join != ir.Sum {
			t.scores[j] = neuron.Value(sources)
			continue
		}
		for k := range neuron.Blocks {
			if !neuron.Blocks[k].Adds {
				t.values[j] = append(t.values[j], neuron.Blocks[k].Value(sources))
			}
		}
	}
	return t
}

// add changes the points of sum j, and scores it as the reference evaluator does.
func (t *tally) add(net *ir.Net, j int, weight int32) {
	t.points[j] += int64(weight)
	t.scores[j] = float64(t.points[j])
	for _, value := range t.values[j] {
		t.scores[j] += value
	}
	if net.Neurons[j].Inhibitory {
		t.scores[j] = -t.scores[j]
	}
}

// needed reports whether some row would change its answer or its [readouts] without the term, or the neuron its firing.
func needed(net *ir.Net, keep Keep, t term, tallies []tally) bool {
	for i := range t.fires.All {
		row := &tallies[i]
		fired := row.scores[t.neuron] >= 0
		row.add(net, t.neuron, -t.Weight)
		winner, fires := marginOf(net, keep, nil, row.scores).winner, row.scores[t.neuron] >= 0
		shows := !slices.Equal(row.readouts, readouts(net, keep, row.scores))
		row.add(net, t.neuron, t.Weight)
		if shows || winner != row.winner || winner == byFiring && fires != fired {
			return true
		}
	}
	return false
}
