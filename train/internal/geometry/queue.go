package geometry

import "sync"

// A queue is a binary heap, nearest first. container/heap would allocate for every push.
type queue []waiting

type waiting struct {
	distance float64
	place    int32 // of a node, or the complement of an entry's
}

var queues = sync.Pool{New: func() any { return new(queue) }}

func (q *queue) push(w waiting) {
	*q = append(*q, w)
	heap, i := *q, len(*q)-1
	for ; i > 0 && heap[(i-1)/2].distance > w.distance; i = (i - 1) / 2 {
		heap[i] = heap[(i-1)/2]
	}
	heap[i] = w
}

func (q *queue) pop() waiting {
	heap := *q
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
	*q = heap[:n]
	return top
}
