package kernel

// A Scorecard adds up the weights of the boxes that hold a row. It is the bit-vector method of
// QuickScorer, with the ANDs for each rank done beforehand:
//
//  1. Each source is ranked among the thresholds that the boxes have for it.
//  2. A table has a bit set for each source and rank: the boxes that let it pass. These are ANDed.
//  3. The weights of the bits that are left are added.
//
// Thresholds, Sets, Narrow and Wide each end with TableSlack unused bytes.
type Scorecard struct {
	Bases  []float64 // for each neuron
	Groups []Group

	// These two list what belongs to the first group, then to the second, and so on.
	Features []Feature
	Runs     []Run

	Thresholds []float64
	SetOf      []int32 // for a feature's category, where its set starts in Sets
	Sets       []uint64

	// One of these has the weights of each run in turn, and a last 0. No choice among those of a run
	// totals more than an int32 holds. Those of Narrow are in [NarrowPlace] order.
	Narrow []int8
	Wide   []int32

	// Decides says that there is one group, with narrow weights, so that each neuron's runs follow one
	// another. The class is then that of the largest tagged score: 32 bits of score, and 32 of tag below.
	Decides bool
	Floor   int64 // the largest tagged score of a class that has no runs
}

// A Group is boxes that share their thresholds and sets. A large net has many, since the sets of
// one would grow as thresholds × boxes.
type Group struct {
	Words  int32 // in use, of each set
	Stride int32 // from one set to the next: half a vector, or some whole ones

	// The number of features of each kind, in this order, which starts the slowest first. Long and
	// Short ones are numbers with one row of pivots and none; General ones have more.
	Long, Short, General, Categorical int32

	Runs int32

	FirstFeature, FirstRun, FirstWeight int32 // in the scorecard's lists
}

// A Feature is a source that a group tests. It reads a key.
//
// A numeric one has thresholds that start with its least value, and its rank is how many of them it
// reaches, so that a gap has rank 0. They lie in leaves of 8, after Pivots rows of 8 that hold the
// start of each leaf but the first. +Inf fills the last row of both.
type Feature struct {
	Slot   int32
	Table  int32 // where it starts in Thresholds or SetOf
	Pivots int32
	Sets   int32 // where the set of rank 0 starts
}

// A Run adds the weights of consecutive boxes of a group to one neuron, times Scale. A weight that is
// too large is spread over several runs.
type Run struct {
	Scale, Neuron int32
	First, Count  int32 // in words of the set; both are even

	// Where the scorecard decides, a neuron's last run has the two halves of its tagged base.
	Tag, Base int32
}

// ClassBits are those of a tag that hold the complement of the class. A neuron's tag has the next bit
// too, and so wins a tie with the otherwise class.
const ClassBits = 1<<30 - 1

// NarrowPlace is where the narrow weight of a word's bit lies: the same bit of all 8 bytes is tested at once.
func NarrowPlace(bit int) int { return bit&^63 | bit&7<<3 | bit>>3&7 }

// Sizes in words of 64 bits.
const (
	VectorWords = 8
	GroupWords  = 4 * VectorWords // as many as stay in the registers of AVX2
)

// A boxSet has a bit for each box of a group.
type boxSet = [GroupWords]uint64

func (c *Scorecard) align() {
	c.Thresholds, c.Sets = onCacheLine(c.Thresholds), onCacheLine(c.Sets)
	c.Narrow, c.Wide = onCacheLine(c.Narrow), onCacheLine(c.Wide)
}

func (g *Group) features() int { return int(g.Long + g.Short + g.General + g.Categorical) }
