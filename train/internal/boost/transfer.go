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

// A resampling makes more rows out of a table's: first those rows, or a sample of them, and
// then copies whose cells come from similar rows, or a few from any. So the student sees what the teacher
// makes of the space between the rows, and cannot learn them by heart.
type resampling struct {
	from    int     // rows of the table
	base    []int32 // the row that each row copies
	weights []float32
	swaps   float64 // the share of the made-up cells
	seed    uint64
}

func (t *trainer) resampling(d *data) resampling {
	s := resampling{from: d.len(), swaps: swapShare, seed: t.Seed}
	if t.makesScorecard() { // it has no dendrites to spare for rows that never occur
		s.swaps /= 8
	}
	rows := min(max(int(transferFactor*float64(s.from)), min(minTransferRows, 16*s.from)), maxTransferRows)
	rows = min(rows, max(minTransferRows, 3*maxTransferRows/d.learned(), s.from), max(1<<21/d.classes, min(s.from, 1<<24/d.classes)))
	if rows < s.from {
		s.base, s.weights = d.evenClasses(rows)
		return s
	}
	s.base = make([]int32, rows)
	for r := range s.base {
		// The last pass over the table may be a short one.
		pass := min(s.from, rows-r/s.from*s.from)
		s.base[r] = int32(int64(r%s.from) * int64(s.from) / int64(pass))
	}
	s.weights = gather(d.weights, s.base)
	return s
}

// evenClasses picks about count rows, and weights that make up for the others. A tenth of the count
// is shared out evenly, so that a rare class keeps its rows.
func (d *data) evenClasses(count int) (rows []int32, weights []float32) {
	sizes, seen := make([]int64, d.classes), make([]int64, d.classes)
	for _, label := range d.labels {
		sizes[label]++
	}
	for r, label := range d.labels {
		size := sizes[label]
		wanted := min(size, size*int64(count)*9/10/int64(d.len())+int64(count/10/d.classes)+1)
		if seen[label]++; seen[label]*wanted/size > (seen[label]-1)*wanted/size {
			rows = append(rows, int32(r))
			weights = append(weights, d.weights[r]*float32(size)/float32(wanted)*float32(count)/float32(d.len()))
		}
	}
	return rows, weights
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
		case float64(uint16(bits)) < s.swaps*(1<<16):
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
