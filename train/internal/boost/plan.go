package boost

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// The shapes from which a teacher is chosen. Small trees suit noisy labels, and large ones fine detail.
var (
	smallTrees  = shape{leaves: 4, rows: 0.8, columns: 0.6, cuts: 12, ridge: 3}
	mediumTrees = shape{leaves: 16, rows: 1.1, columns: 0.8, cuts: 12, ridge: 3}
	largeTrees  = shape{leaves: 96, rows: 1.1, columns: 0.7, cuts: 12, ridge: 3}
)

func (s shape) withRidge(ridge float64) shape {
	s.ridge = ridge
	return s
}

const (
	ridgeShare  = 5.0 // the ridge where a pilot explains nothing
	pilotRate   = 0.3
	pilotRows   = 6000 // held out, if there are so many
	slowestRate = 0.05
	fastestRate = 0.18
	closeLoss   = 0.025 // a shape whose pilot is within this share of the best may join the teacher

	// The teacher's budget, in nanoseconds of a core of today, roughly.
	baseWork   = 0.6e9
	workPerRow = 22e3

	maxWork = 24e9

	// A large table is thinned to so many rows times classes, for the pilots and for the teacher.
	maxPilotScores  = 100_000
	maxTaughtScores = 1 << 21
	minThinnedRows  = 50_000

	maxScores = 1 << 25 // that the boosters of a committee hold together
)

func (d *data) budget() float64 {
	return min(baseWork+float64(workPerRow*float64(d.len()*min(d.learned()+1, 4)/2)), maxWork)
}

// affordableRows is how many rows to keep, where so many scores are wanted.
func (d *data) affordableRows(scores int) int {
	return min(max(scores/d.learned(), minThinnedRows), maxScores/d.classes)
}

// stepWork estimates the work of one booster's step, in the units of the budget.
func (d *data) stepWork(s shape) float64 {
	depth := float64(bits.Len(uint(s.leaves)))
	columns := min(float64(s.columns*float64(len(d.columns))), maxTreeColumns)
	sampled := min(float64(0.6*s.rows*float64(d.len())), maxTreeRows) / float64(1+d.learned()/6)
	bins := float64(totalBins(d.columns)) * columns / float64(max(len(d.columns), 1))
	leaves := min(float64(s.leaves), 1+sampled/20)
	tree := float64(float64(d.len())*(7+depth)) + float64(sampled*depth*(1+float64(0.3*columns))) + float64(3*leaves*bins)
	return tree * roundsPerStep * float64(d.learned())
}

// firstFolds returns as many of the folds as hold the rows, at the least one, and as memory allows.
func (d *data) firstFolds(folds [][]int32, rows int) [][]int32 {
	count := 1
	for held := len(folds[0]); count < len(folds) && held < rows && (count+1)*d.len()*d.classes <= maxScores; count++ {
		held += len(folds[count])
	}
	return folds[:count]
}

// A plan is a committee that is yet to be trained.
type plan struct {
	shape    shape
	boosters int
	steps    int // that it should take
	most     int // that it may take
}

// plans shares the budget among the shapes whose pilots did best. A lower rate is a little more
// accurate, and takes more steps in proportion. Where even the highest is too dear, fewer folds do.
func (d *data) plans(pilots []*committee, explored, folds int) (plans []plan) {
	slices.SortStableFunc(pilots, func(a, b *committee) int { return cmp.Compare(a.loss(), b.loss()) })
	// The sum of the rates of a committee's steps. More rows bear more.
	distance := func(pilot *committee) float64 {
		return float64(1.2 * pilotRate * float64(pilot.best+2) * math.Sqrt(float64(d.len())/float64(explored)))
	}
	var chosen []*committee
	var work float64 // at a rate of 1, for one fold
	for i, pilot := range pilots {
		more := float64(distance(pilot) * d.stepWork(pilot.shape))
		if i > 0 && (pilot.loss() > (1+closeLoss)*pilots[0].loss() || (work+more)*float64(folds) > 0.12*d.budget()) {
			continue
		}
		work += more
		chosen = append(chosen, pilot)
	}
	boosters := min(max(int(fastestRate*d.budget()/work), 2), folds)
	rate := min(max(work*float64(boosters)/d.budget(), slowestRate), pilotRate)
	for _, pilot := range chosen {
		p := plan{shape: pilot.shape, boosters: boosters, steps: int(distance(pilot) / rate)}
		p.shape.rate = rate
		affordable := int(1.5 * d.budget() / (d.stepWork(p.shape) * float64(boosters)))
		p.most = max(min(3*p.steps+20, affordable), minSteps)
		plans = append(plans, p)
	}
	return plans
}

// minSteps are allowed whatever they cost: fewer would not learn even the simplest table.
const minSteps = 6
