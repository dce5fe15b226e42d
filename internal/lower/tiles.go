package lower

import (
	"slices"

	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/ir"
)

// Fewer regions than minLanes run one by one. Boxes share tiles if they fill a cell in tileSparsity.
const (
	minLanes     = 3
	tileSparsity = 4
)

// tile lays out regions as nodes, side by side where they are of one kind and read the same slots.
func (l *lowering) tile(regions []region) []kernel.Node {
	var polytopes []kernel.Node
	var boxes []region
	var balls [][]region
	type sort struct {
		kind   int32
		vector ir.Ref
	}
	sorts := map[sort]int{}
	for _, r := range regions {
		if r.kind == kernel.NodePolytope {
			polytopes = append(polytopes, l.polytopeNode(r))
			continue
		}
		if r.kind < kernel.NodeD1Balls {
			boxes = append(boxes, r)
			continue
		}
		key := sort{r.kind, r.metric.Vector}
		if _, ok := sorts[key]; !ok {
			sorts[key] = len(balls)
			balls = append(balls, nil)
		}
		balls[sorts[key]] = append(balls[sorts[key]], r)
	}
	nodes := l.boxNodes(boxes)
	for _, alike := range balls {
		if len(alike) >= minLanes {
			nodes = append(nodes, l.ballNode(alike))
			continue
		}
		for i := range alike {
			nodes = append(nodes, l.ballNode(alike[i:i+1]))
		}
	}
	return append(nodes, polytopes...)
}

func (l *lowering) boxNodes(boxes []region) []kernel.Node {
	columns := make([][]int64, len(boxes))
	for i := range boxes {
		columns[i] = l.faceColumns(boxes[i].faces)
	}
	var nodes []kernel.Node
	for _, c := range clusterBy(len(boxes), tileSparsity, func(i int) []int64 { return distinct(columns[i]) }) {
		if cells := 8 * blocksOf(8, len(c.members)) * len(c.columns); len(c.members) >= minLanes && c.filled*tileSparsity >= cells {
			nodes = append(nodes, l.boxNode(c, boxes, columns, 8))
			continue
		}
		for _, i := range c.members {
			alone := &cluster{place: map[int64]int{}}
			alone.add(i, columns[i])
			nodes = append(nodes, l.boxNode(alone, boxes, columns, 1))
		}
	}
	return nodes
}

// together puts boxes into one cluster, however sparse, and returns the columns of their faces.
func (l *lowering) together(boxes []region) (*cluster, [][]int64) {
	all, columns := &cluster{place: map[int64]int{}}, make([][]int64, len(boxes))
	for i := range boxes {
		columns[i] = l.faceColumns(boxes[i].faces)
		all.add(i, columns[i])
	}
	return all, columns
}

// faceColumns gives each face a column: its slot in the low half, and above that a count of the
// earlier columns on that slot. A low face and a high face share one.
func (l *lowering) faceColumns(faces []ir.Synapse) []int64 {
	type count struct{ lows, highs int64 }
	counts := make(map[int32]count, len(faces))
	columns := make([]int64, len(faces))
	for i, face := range faces {
		slot := l.slot[face.Source]
		c := counts[slot]
		var free int64
		if face.HasLo() {
			free = c.lows
		}
		if face.HasHi() {
			free = max(free, c.highs)
			c.highs = free + 1
		}
		if face.HasLo() {
			c.lows = free + 1
		}
		counts[slot], columns[i] = c, free<<32|int64(slot)
	}
	return columns
}

func distinct(columns []int64) []int64 { return slices.Compact(slices.Sorted(slices.Values(columns))) }

// newNode starts the node for some regions, and returns those in its lanes: the last is repeated
// to fill a tile.
func (l *lowering) newNode(regions []region, slots []int32, rows, width int) (kernel.Node, []region) {
	for len(l.Floats)%width != 0 { // so that a row of a tile can be one cache line
		l.Floats = append(l.Floats, 0)
	}
	node := kernel.Node{Lanes: int32(width), Regions: int32(len(regions)), Terms: int32(len(slots)), Rows: int32(rows), First: int32(len(l.Floats))}
	lanes := slices.Clip(regions)
	for len(lanes)%int(node.Lanes) != 0 {
		lanes = append(lanes, regions[len(regions)-1])
	}
	node.Count, node.Slots, node.Origins = int32(len(lanes))/node.Lanes, l.addInts(slots), int32(len(l.Ints))
	for _, r := range lanes {
		node.Kind = max(node.Kind, r.kind)
		l.Ints = append(l.Ints, r.origin)
	}
	return node, lanes
}

func (l *lowering) boxNode(c *cluster, boxes []region, columns [][]int64, width int) kernel.Node {
	vacant := []float64{everything.Lo, everything.Hi}
	members := make([]region, len(c.members))
	for k, i := range c.members {
		if members[k] = boxes[i]; boxes[i].kind == kernel.NodeSlopedBoxes {
			vacant = append(vacant[:2], 1, 1)
		}
	}
	slots := columnSlots(c.columns)
	node, lanes := l.newNode(members, slots, len(vacant), width)
	tile := make([]float64, len(slots)*len(vacant)*width)
	for k, box := range lanes {
		for i := k % width; i < len(tile); i += width {
			tile[i] = vacant[i/width%len(vacant)]
		}
		for f, face := range box.faces {
			column := columns[c.members[min(k, len(c.members)-1)]][f]
			cell := tile[c.place[column]*len(vacant)*width+k%width:]
			loSlope, hiSlope := face.Slopes()
			for row, v := range []float64{face.Lo, face.Hi, loSlope, hiSlope}[:len(vacant)] {
				if row%2 == 0 && face.HasLo() || row%2 == 1 && face.HasHi() {
					cell[row*width] = v
				}
			}
		}
		if k%width == width-1 {
			l.addFloats(tile)
		}
	}
	return node
}

func (l *lowering) ballNode(balls []region) kernel.Node {
	rows := 1
	for _, ball := range balls {
		if hasIntervals(ball.metric.Point) {
			rows = 2
		}
	}
	slots := l.vectors[balls[0].metric.Vector]
	width := 8
	if len(balls) == 1 {
		width = 1
	}
	node, lanes := l.newNode(balls, slots, rows, width)
	for tile := range slices.Chunk(lanes, width) {
		for j := range slots {
			for row := range rows {
				for _, ball := range tile {
					entry := ball.metric.Point[j]
					l.Floats = append(l.Floats, [2]float64{entry.Lo, entry.Hi}[row])
				}
			}
		}
		for _, ball := range tile {
			l.Floats = append(l.Floats, ball.radius)
		}
	}
	return node
}

func hasIntervals(point []ir.Interval) bool {
	return slices.ContainsFunc(point, func(entry ir.Interval) bool { return entry.Lo != entry.Hi })
}
