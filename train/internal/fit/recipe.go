package fit

import (
	"math"

	"github.com/lsnnc/lsnnc/train/internal/fit/lanes"
)

// A recipe says how large a model is, and how it is kept from learning noise.
type recipe struct {
	dim     int     // the entries of z, at most
	density float64 // a class of n rows starts with density·√n boxes, and at least one
	most    int     // boxes in all
	points  bool    // whether the boxes stay points

	noise   float32 // added to each column, in standard deviations
	stretch float32 // a row moves by this share of the difference between two rows of its class
	swap    float32 // the share of a row's columns that are taken from other rows

	margin      float32 // by which a row's own class should win, in bits
	attraction  float32 // how hard a row pulls its own class's boxes, even when it is classified well
	dropWeights float32 // how many times chance a weight's gradient must be for the weight to stay
	dropColumns float32 // the same for all the weights of a column together
	dropBoxes   float64 // how many bits of loss a box must save to stay
	rarest      float32
}

// recipes each suit one kind of data. They were chosen as a set: where one is weak, another is strong.
var recipes = []recipe{
	// Intricate classes with clean labels.
	{dim: 32, density: 1.5, noise: .06, margin: 2, dropBoxes: 1, attraction: .004, dropWeights: .5, rarest: 1},
	// Smooth classes, and columns that move together.
	{dim: 16, density: .3, noise: .05, stretch: .25, margin: 2, dropBoxes: 1, attraction: .02, dropWeights: .3, rarest: 1},
	// A few columns that matter among many that do not.
	{dim: 16, density: .5, noise: .02, margin: 2, dropBoxes: 1, attraction: .015, dropWeights: .7, dropColumns: 3, rarest: 1},
	// Columns that each give separate evidence, as trees like them.
	{dim: 24, density: 2, noise: .05, swap: .07, margin: 2, dropBoxes: 1, attraction: .008, dropWeights: .5, dropColumns: .5, rarest: 1},
	// Few or noisy rows, where little more than a plane can be learned.
	{dim: 8, density: 0, noise: .4, margin: 2, dropBoxes: 1, attraction: .02, dropWeights: .2, rarest: 1},
	{dim: 16, density: .3, noise: 0, margin: 2, dropBoxes: 1, attraction: .002, dropWeights: 1, dropColumns: 1.5, rarest: .05},
}

// entries suits the recipes to the rows and the budget.
func (t *trainer) entries(rows []int32, b budget) []*entry {
	const maxBoxes = 1024 // more would cost more than they bring
	groups := t.data.byClass(rows)
	var entries []*entry
	for _, r := range recipes {
		// A few more entries than columns help, but only a few.
		r.dim = min(r.dim, lanes.Pad(len(t.data.columns)+int(3)))
		r.most = max(maxBoxes, len(groups))
		entries = append(entries, &entry{recipe: b.trim(r, r.allot(groups)[len(groups)])})
	}
	return entries
}

// allot returns where each class's boxes start, and lastly their number.
func (r recipe) allot(groups [][]int32) []int {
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

// blocks is how many blocks of rows a full run takes.
func (r recipe) blocks(data *view, rows int) int {
	if data.classes == 1 || len(data.columns) == 0 {
		return 0 // there is nothing to tell apart, or nothing to do it by
	}
	// Work is counted in steps of the inner loops; this much takes a core about half a minute.
	const maxWork = 6e9
	work := float64(r.dim * (data.width + r.most))
	wanted := max(800, 50*math.Sqrt(float64(rows)), float64(rows)/8)
	return int(min(wanted, maxWork/work))
}
