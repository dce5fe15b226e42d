package fit

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/train/internal/parallel"
)

const (
	folds = 4

	// enoughHeldOut rows tell the recipes apart, so the contest uses no more folds than give it these.
	enoughHeldOut = 2000
	maxHeldOut    = 1 << 15

	hopeless       = 2.5 // the lag at which an entry drops out
	lagPerDoubling = 0.3 // the lag that half the cost makes up for

	maxLogits = 1 << 22 // limits a sample of rows where the classes are very many
)

// An entry is a recipe, and how it has done on held-out rows.
type entry struct {
	recipe
	trial, full int     // the blocks of rows in a run
	cost        float64 // of running its nets

	logits      []float32 // for the held-out rows so far
	strangeness []float32 // of each of those rows, if the net is to reject
	scale       float64   // the factor that calibrates the logits
	losses      []float64 // for each row, in bits
	lag         float64   // see rank
}

// A round is one fold of the contest.
type round struct {
	training, held []int32
	labels         []int32 // of the rows held out in this round and those before it
}

// contest returns the entry that does best on held-out rows, or a cheaper one that is within noise of
// it. It runs a fold at a time, and drops those that are clearly behind.
func (t *trainer) contest(ctx context.Context, entries []*entry, rows []int32) (*entry, error) {
	const share = 0.5 // of the progress
	if len(rows) == t.data.classes {
		entries[0].scale = 1
		return entries[0], nil // no row can be held out
	}
	rounds := make([]round, min(folds, (enoughHeldOut*folds+len(rows)-1)/len(rows)))
	var labels []int32
	for fold := range rounds {
		training, held := t.split(rows, fold)
		labels = append(labels, t.data.labelsOf(held)...)
		rounds[fold] = round{training, held, labels}
		total := 0
		for _, e := range entries {
			total += e.trial
		}
		t.meter.expect(total, share*float64(fold+1)/float64(len(rounds)))
		if err := t.play(ctx, entries, rounds[fold], fold); err != nil {
			return nil, err
		}
		rank(entries)
		entries = slices.DeleteFunc(entries, func(e *entry) bool { return e.lag > hopeless })
	}
	winner := slices.MaxFunc(entries, func(a, b *entry) int { return cmp.Compare(a.merit(), b.merit()) })
	return t.narrow(ctx, winner, rounds)
}

// play trains and judges the entries on one fold.
func (t *trainer) play(ctx context.Context, entries []*entry, r round, fold int) error {
	_, err := parallel.Map(ctx, len(entries), func(i int) error {
		m, err := t.train(ctx, entries[i].recipe, r.training, entries[i].trial, newRand(t.seed, 2+fold))
		if err == nil {
			t.judge(entries[i], m, r)
		}
		return err
	})
	return err
}

// split holds out about one row in four of each class, but never a class's only row.
func (t *trainer) split(rows []int32, fold int) (training, held []int32) {
	sizes := make([]int, t.data.classes)
	for _, row := range rows {
		sizes[t.data.labels[row]]++
	}
	// Each class starts its turns where the last left off, which keeps the folds level.
	turns := make([]int, len(sizes))
	for c := 1; c < len(turns); c++ {
		turns[c] = turns[c-1] + sizes[c-1]
	}
	limit := min(maxHeldOut, maxLogits/t.data.classes)
	for _, row := range rows {
		c := t.data.labels[row]
		if turns[c]++; turns[c]%folds == fold && sizes[c] > 1 && len(held) < limit {
			held = append(held, row)
		} else {
			training = append(training, row)
		}
	}
	return training, held
}

// judge adds a model's answers on a fold to its entry.
func (t *trainer) judge(e *entry, m *model, r round) {
	// A floor under the probabilities keeps a few wrong labels from deciding the contest.
	const floor = 0.2
	classes := t.data.classes
	logits := m.logits(t.data, r.held)
	if t.rejects {
		sample := first(min(2048, maxLogits/classes), r.training)
		e.strangeness = append(e.strangeness, m.usualScores(t.data, sample).strangeness(logits, classes)...)
	}
	e.logits = append(e.logits, logits...)
	e.scale, e.cost, e.losses = bestScale(e.logits, r.labels), e.cost+m.cost(!e.points), nil
	p := make([]float64, classes)
	for i, label := range r.labels {
		softmax(p, e.logits[i*classes:][:classes], e.scale)
		e.losses = append(e.losses, -log2(p[label]+floor))
	}
}

// rank sets each entry's lag: by how many standard errors its loss exceeds the least. The errors are
// those of the difference, which is taken row by row.
func rank(entries []*entry) {
	best := slices.MinFunc(entries, func(a, b *entry) int { return cmp.Compare(sum(a.losses), sum(b.losses)) })
	for _, e := range entries {
		excess, squares := 0.0, 1e-12
		for i, loss := range e.losses {
			difference := loss - best.losses[i]
			excess, squares = excess+difference, squares+float64(difference*difference)
		}
		e.lag = excess / math.Sqrt(squares)
	}
}

// merit is higher for the better entry. One that costs twice as much must make up for that.
func (e *entry) merit() float64 { return -e.lag - float64(lagPerDoubling*log2(e.cost)) }
