package boost

// swapShare is the share of a made-up row's cells that come from other rows.
const swapShare = 0.15

// A transferSet is the rows on which a student learns, with the teacher's probabilities.
type transferSet struct {
	columns []column
	weights []float32
	targets [][]float32 // by class, then row
	entropy float64     // of the targets, in the mean
}

// A resampling makes more rows out of a table's: first those rows, or an even spread of them, and
// then copies with some cells swapped in from other rows. So the student sees what the teacher
// makes of the space between the rows, and cannot learn them by heart.
type resampling struct {
	from int     // rows of the table
	base []int32 // the row that each row copies
	seed uint64
}

func newResampling(from, rows int, seed uint64) resampling {
	base := make([]int32, rows)
	for r := range base {
		// The last pass over the table may be a short one.
		pass := min(from, rows-r/from*from)
		base[r] = int32(int64(r%from) * int64(from) / int64(pass))
	}
	return resampling{from, base, seed}
}

// donors returns the row that each row takes a feature from. Features of one input share theirs.
func (s resampling) donors(f *feature) []int32 {
	stream := 0
	for _, t := range f.terms {
		stream = stream*31 + t.input + 1
	}
	rng, donors := newRand(s.seed, stageTransfer, stream), append([]int32(nil), s.base...)
	for r := s.from; r < len(donors); r++ {
		if bits := rng.Uint64(); float64(uint32(bits)) < swapShare*(1<<32) {
			donors[r] = int32(bits >> 32 * uint64(s.from) >> 32)
		}
	}
	return donors
}

func (s resampling) column(c column) column {
	return column{c.feature, gather(c.bin, s.donors(c.feature))}
}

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
