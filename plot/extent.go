package plot

import (
	"cmp"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/runtime"
)

// An extent says where an input's values of interest lie, and which one is typical.
type extent struct {
	ir.Interval
	middle float64
}

// hasWidth reports whether float64 can tell many points of an interval apart.
func hasWidth(i ir.Interval) bool { return i.Hi-i.Lo > max(1e-305, 1e-12*math.Abs(i.Lo)) }

// padded adds a share of the extent at each end, or some room around a single value.
func (e extent) padded(share float64) ir.Interval {
	room := share * (e.Hi - e.Lo)
	if !hasWidth(e.Interval) {
		room = max(1, math.Abs(e.middle)/2)
	}
	return ir.Interval{Lo: max(e.Lo-room, -ir.MaxMagnitude), Hi: min(e.Hi+room, ir.MaxMagnitude)}
}

// extentOf sorts the values, of which there are some.
func extentOf(values []float64) extent {
	slices.Sort(values)
	n := len(values)
	return extent{ir.Interval{Lo: values[0], Hi: values[n-1]}, (values[(n-1)/2] + values[n/2]) / 2}
}

// dataExtents gives each input its median, or its commonest category. It leaves out a tail of
// under 1% that would squeeze all other rows into a corner.
func dataExtents(net *ir.Net, rows [][]float64) []extent {
	if len(rows) == 0 {
		return nil
	}
	extents := make([]extent, len(net.Inputs))
	values := make([]float64, len(rows))
	for i, in := range net.Inputs {
		for r, row := range rows {
			values[r] = row[i]
		}
		e := extentOf(values)
		tail := len(values) / 100
		bulk := ir.Interval{Lo: values[tail], Hi: values[len(values)-1-tail]}
		if reach := bulk.Hi - bulk.Lo; hasWidth(bulk) {
			if e.Lo < bulk.Lo-reach {
				e.Lo = bulk.Lo
			}
			if e.Hi > bulk.Hi+reach {
				e.Hi = bulk.Hi
			}
		}
		if in.Categorical() {
			e.middle = commonest(values, 1)[0]
		}
		extents[i] = e
	}
	return extents
}

// commonest returns up to n of the values, the most frequent first.
func commonest(values []float64, n int) []float64 {
	counts := map[float64]int{}
	for _, v := range values {
		counts[v]++
	}
	order := slices.SortedFunc(maps.Keys(counts), func(a, b float64) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	return order[:min(n, len(order))]
}

// randomRows stands in for data when the most telling inputs are chosen. Like real rows, they are
// ones that the net accepts, if random tries find any.
func randomRows(net *runtime.Net, extents []extent) [][]float64 {
	const wanted = 200
	definition, random := net.Definition(), rand.New(rand.NewPCG(1, 1))
	var accepted, rejected [][]float64
	for tries := max(wanted, min(100*wanted, 1e8/cost(definition))); tries > 0 && len(accepted) < wanted; tries-- {
		row := make([]float64, len(extents))
		for i, e := range extents {
			row[i] = e.Lo + random.Float64()*(e.Hi-e.Lo)
			if in := definition.Inputs[i]; in.Categorical() {
				row[i] = float64(random.IntN(len(in.Categories) + 1))
			}
		}
		if accepts(net, row) {
			accepted = append(accepted, row)
		} else if len(rejected) < wanted {
			rejected = append(rejected, row)
		}
	}
	// Some rejected rows stay, or a net of one neuron would give every row the same answer.
	return append(accepted, rejected[:min(len(rejected), max(len(accepted)/4, 10))]...)
}
