package lower

// A cluster is things that read much the same columns, so that one table can hold them all.
type cluster struct {
	members []int
	columns []int64 // in order of first use
	place   map[int64]int
	filled  int // cells of the table that members use
}

// openClusters is how many of the latest clusters a thing may join, which keeps clustering linear.
const openClusters = 6

// clusterBy groups n things by their columns, which are distinct within each. At least one cell in
// sparsity is used, both of each table and of each member's row as it joins.
func clusterBy(n, sparsity int, columnsOf func(i int) []int64) []*cluster {
	var clusters []*cluster
	for i := range n {
		columns := columnsOf(i)
		var best *cluster
		likeness := 0.0
		for _, c := range clusters[max(0, len(clusters)-openClusters):] {
			shared := 0
			for _, column := range columns {
				if _, ok := c.place[column]; ok {
					shared++
				}
			}
			width := len(c.columns) + len(columns) - shared
			dense := len(columns)*sparsity >= width && (c.filled+len(columns))*sparsity >= width*(len(c.members)+1)
			if l := float64(shared+1) / float64(width); dense && l > likeness {
				best, likeness = c, l
			}
		}
		if best == nil {
			best = &cluster{place: make(map[int64]int, len(columns))}
			clusters = append(clusters, best)
		}
		best.add(i, columns)
	}
	return clusters
}

func (c *cluster) add(member int, columns []int64) {
	c.members = append(c.members, member)
	c.filled += len(columns)
	for _, column := range columns {
		if _, ok := c.place[column]; !ok {
			c.place[column] = len(c.columns)
			c.columns = append(c.columns, column)
		}
	}
}
