package metric

import (
	"math"

	"github.com/lsnnc/lsnnc/train/internal/metric/lanes"
)

// margin is by how many bits a row's own class should win while a model learns.
const margin = 2

// A config says how large a model is, and how it is kept from learning noise.
type config struct {
	dim     int     // the entries of z, at most
	density float64 // a class of n rows starts with density·√n boxes, and at least one
	most    int     // boxes in all
	points  bool    // whether the boxes stay points
	tree    bool    // whether the model starts as a decision tree, and keeps one column in each entry

	columns  int  // if not zero, it reads only so many
	straight bool // whether it does without curves

	gain       float32 // the size of the weights at the start
	rate       float32 // of learning, at its highest
	weightRate float32 // how fast the weights learn, beside the boxes
	short      bool    // whether a full run is short

	noise     float32 // added to each column, in standard deviations; stretch and swap need some
	stretch   float32 // a row moves by this share of the difference between two rows of its class
	swap      float32 // the share of a row's columns that are taken from other rows
	negatives int     // the rows of each block that belong to no class

	attraction  float32 // how hard a row pulls its own class's boxes, even when it is classified well
	dropWeights float32 // how many times chance a weight's gradient must be for the weight to stay
	dropColumns float32 // the same for all the weights of a column together
}

// configs each suit one kind of data. They were chosen as a set: where one is weak, another is strong.
// The slowest come first, which keeps the cores busy.
var configs = []config{
	// Intricate classes with clean labels.
	{dim: 32, density: 2.4, gain: 5, rate: .11, weightRate: .35, noise: .06, attraction: .0005, dropWeights: .35},
	// Columns that each give evidence of their own.
	{dim: 24, density: 2.5, gain: 2, rate: .045, weightRate: .4, noise: .06, swap: .09, attraction: .008, dropWeights: .7, dropColumns: .7},
	// Thresholds on single columns.
	{dim: 32, density: .5, tree: true, short: true, gain: 300, rate: .05},
	// A few columns that matter among many that do not.
	{dim: 16, density: .8, gain: 2, rate: .035, weightRate: 1, noise: .04, attraction: .012, dropWeights: 1, dropColumns: 6},
	// Smooth classes, and columns that move together.
	{dim: 16, density: .3, gain: 1.5, rate: .035, weightRate: .6, noise: .05, stretch: .25, attraction: .02, dropWeights: .3},
	// Clusters along the principal axes.
	{dim: 16, density: 1, short: true, gain: 3, rate: .012, weightRate: .2, noise: .3, swap: .1, attraction: .02, dropWeights: 2, dropColumns: 4},
	// Few rows with much noise, where the model should stay near the classes' means.
	{dim: 8, density: .3, short: true, gain: 3, rate: .01, weightRate: .15, noise: .3, attraction: .2, dropWeights: 2},
}

// candidates suits the configs to the rows and the budget.
func (t *trainer) candidates() []*candidate {
	const maxBoxes = 1024 // more would cost more than they bring
	data, rows := t.all.data, t.all.training
	groups, b := data.byClass(rows), t.budget(data.columns)
	var candidates []*candidate
	for _, r := range configs {
		if t.Reject {
			r = r.forRejection(len(data.columns))
		}
		// A few more entries than columns help, but only a few; and few classes need few entries.
		r.dim = min(r.dim, lanes.Pad(len(data.columns)+3))
		if !r.tree {
			r.dim = min(r.dim, lanes.Width*max(len(groups), 2))
		}
		r.most = max(maxBoxes, len(groups))
		wanted := r.allocate(groups)[len(groups)]
		if r.tree {
			// Classes that lie side by side along one column need a leaf each, a few margins wide.
			wanted, r.gain = max(wanted, 2*len(groups)-1), max(r.gain, float32(6*len(groups)))
		}
		e := &candidate{config: b.trim(r, wanted), scale: 1}
		if e.tree && e.most < 2*len(groups)-1 {
			continue // the tree could not give each class a leaf
		}
		e.brief, e.full = e.blocks(data, len(rows))
		candidates = append(candidates, e)
	}
	return candidates
}

// forRejection adapts a config to rejection. A map that learns slowly, from noisy rows, keeps more of what
// tells an unknown class from the known ones. Rows with more columns lie further apart, and bear more noise.
func (r config) forRejection(columns int) config {
	r.negatives = 8
	r.weightRate = min(r.weightRate, .2)
	if !r.tree {
		r.noise = max(r.noise, min(float32(columns)/200, .3))
	}
	return r
}

// allocate returns where each class's boxes start, and lastly their number.
func (r config) allocate(groups [][]int32) []int {
	extra, total := make([]int, len(groups)), 0
	for c, group := range groups {
		wanted := int(math.Round(r.density * math.Sqrt(float64(len(group)))))
		extra[c] = max(0, min(wanted, len(group))-1)
		total += extra[c]
	}
	room, before := min(total, r.most-len(groups)), 0
	starts := make([]int, len(groups)+1)
	for c := range groups {
		before += extra[c]
		starts[c+1] = c + 1 + before*room/max(total, 1)
	}
	return starts
}

// blocks returns how many blocks of rows a trial takes, and a full run.
func (r config) blocks(data *matrix, rows int) (brief, full int) {
	if len(data.columns) == 0 {
		return 0, 0
	}
	// Work is counted in steps of the inner loops. This much takes a core about half a minute.
	const maxWork, maxTrial = 6e9, 1 << 13
	work := float64(r.dim * (data.width + r.most))
	wanted := max(1400, 40*math.Sqrt(float64(rows)), float64(rows)/8)
	full = int(min(wanted, maxWork/work))
	brief = min(full*3/10, maxTrial)
	switch {
	case r.negatives > 0:
		// The threshold is set from the trials, and a longer run would fit its rows more tightly than they did.
		return full * 2 / 3, full * 2 / 3
	case r.short:
		return brief, full * 2 / 3
	}
	return brief, full
}
