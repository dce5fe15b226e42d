package boost

import "slices"

const (
	transferFactor  = 2.5 // times the table's rows
	minTransferRows = 25_000
	maxTransferRows = 100_000

	swapShare = 0.07 // of a made-up row's cells, which come from any other row
	jitter    = 0.05 // the share of the rows that its other numbers move past, at the most
)

// A transferSet is the rows on which a student learns, with the teacher's probabilities.
type transferSet struct {
	columns []column
	weights []float32
	targets [][]float32 // by class, then row
	entropy float64     // of the targets, in the mean
}

// A resampling makes more rows out of a table's: first those rows, or an even spread of them, and
// then copies whose cells come from similar rows, or a few from any. So the student sees what the teacher
// makes of the space between the rows, and cannot learn them by heart.
type resampling struct {
	from int     // rows of the table
	base []int32 // the row that each row copies
	seed uint64
}

func newResampling(d *data, seed uint64) resampling {
	from := d.len()
	wanted := min(max(int(transferFactor*float64(from)), min(minTransferRows, 16*from)), maxTransferRows)
	base := make([]int32, min(wanted, max(1<<21/d.classes, min(from, 1<<24/d.classes))))
	for r := range base {
		// The last pass over the table may be a short one.
		pass := min(from, len(base)-r/from*from)
		base[r] = int32(int64(r%from) * int64(from) / int64(pass))
	}
	return resampling{from, base, seed}
}

// donors returns the row from which each row takes a column's value.
func (s resampling) donors(c column) []int32 {
	if len(s.base) <= s.from {
		return s.base
	}
	stream := 0
	for _, t := range c.terms {
		stream = stream*31 + t.input + 1
	}
	rng, donors := newRand(s.seed, stageTransfer, stream), slices.Clone(s.base)
	sorted, place, starts := sortByBin(c)
	reach := uint64(jitter*float64(s.from)) + 1
	for r := s.from; r < len(donors); r++ {
		bits, bin := rng.Uint64(), c.bin[donors[r]]
		switch {
		case float64(uint16(bits)) < swapShare*(1<<16):
			donors[r] = int32(bits >> 32 * uint64(s.from) >> 32)
		case !c.categorical() && bin != gapBin && uint64(starts[int(bin)+1]-starts[bin]) < reach: // a common value stays
			move := int(bits>>40*reach>>24) - int(bits<<24>>40*reach>>24)
			donors[r] = sorted[min(max(int(place[donors[r]])+move, starts[gapBin+1]), s.from-1)]
		}
	}
	return donors
}

// sortByBin returns the rows in the order of their bins, the place of each, and where each bin starts.
func sortByBin(c column) (sorted, place []int32, starts [maxBins + 1]int) {
	for _, bin := range c.bin {
		starts[int(bin)+1]++
	}
	for bin := range maxBins {
		starts[bin+1] += starts[bin]
	}
	sorted, place = make([]int32, len(c.bin)), make([]int32, len(c.bin))
	next := starts
	for r, bin := range c.bin {
		sorted[next[bin]], place[r] = int32(r), int32(next[bin])
		next[bin]++
	}
	return sorted, place, starts
}

// resample returns the donors of each of the columns that are wanted. Those of one source share theirs.
func (s resampling) resample(columns []column, wanted func(j int) bool) [][]int32 {
	donors := make([][]int32, len(columns))
	for j, c := range columns {
		switch {
		case !wanted(j):
		case j > 0 && donors[j-1] != nil && slices.Equal(c.terms, columns[j-1].terms):
			donors[j] = donors[j-1]
		default:
			donors[j] = s.donors(c)
		}
	}
	return donors
}

// at returns the column of other rows.
func (c column) at(rows []int32) column { return column{c.feature, gather(c.bin, rows)} }

// setTargets takes the teacher's scores, by class and then row, and turns them into probabilities.
func (t *transferSet) setTargets(scores [][]float32) {
	s := newSoftmax(scores)
	t.targets, t.entropy = scores, 0
	for r, total := range s.totals {
		entropy := ln(total)
		for class := range scores {
			p := s.probability(class, r)
			entropy -= float64(p * min(max(scores[class][r], -expLimit), expLimit))
			t.targets[class][r] = p
		}
		t.entropy += float64(float64(t.weights[r]) * entropy)
	}
	t.entropy /= sum(t.weights)
}
