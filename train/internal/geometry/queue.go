package geometry

import "sync"

// A queue holds the nodes that [Tree.Outward] has opened, by the nearest entry that each has left.
type queue struct {
	visits []visit
	heap   []waiting // binary, nearest first; container/heap would allocate for every push
}

type visit struct {
	node      *Node
	distances column
	lanes     Lanes // that are left
	next      int   // the nearest of those
	asked     int   // how many entries had been yielded when the region was last asked
}

type waiting struct {
	distance float64
	visit    int
}

var queues = sync.Pool{New: func() any { return new(queue) }}

func (q *queue) release() {
	q.visits, q.heap = q.visits[:0], q.heap[:0]
	queues.Put(q)
}

func (q *queue) add(n *Node, asked int) *visit {
	q.visits = append(q.visits, visit{node: n, asked: asked})
	return &q.visits[len(q.visits)-1]
}

// push lets a visit wait, if it has lanes left.
func (q *queue) push(at int) {
	v := &q.visits[at]
	if v.lanes == 0 {
		return
	}
	v.next = v.distances.least(v.lanes)
	w := waiting{v.distances[v.next], at}
	q.heap = append(q.heap, w)
	heap, i := q.heap, len(q.heap)-1
	for ; i > 0 && heap[(i-1)/2].distance > w.distance; i = (i - 1) / 2 {
		heap[i] = heap[(i-1)/2]
	}
	heap[i] = w
}

func (q *queue) pop() (at int) {
	heap := q.heap
	top, n := heap[0], len(heap)-1
	i := 0
	for child := 1; child < n; child = 2*i + 1 {
		if heap[child+1].distance < heap[child].distance {
			child++
		}
		if heap[child].distance >= heap[n].distance {
			break
		}
		heap[i], i = heap[child], child
	}
	heap[i] = heap[n]
	q.heap = heap[:n]
	return top.visit
}
