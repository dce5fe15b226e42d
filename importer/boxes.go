package importer

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
)

// A box is the rows that reach a node: indices into [boxSet.conditions], in the order of their sources.
type box []int

// A boxSet keeps each distinct condition once, so that equal boxes are equal lists.
type boxSet struct {
	translator
	conditions []ir.Condition
	index      map[string]int
	key        []byte
	size       int // of all the boxes that were made, toward maxSize
}

// narrow returns the part of b that passes c, and whether there is any.
func (s *boxSet) narrow(b box, c ir.Condition) (_ box, possible bool) {
	s.size += len(c.Codes)
	at, tested := slices.BinarySearchFunc(b, c.Source, func(i int, source ir.Ref) int {
		return int(s.conditions[i].Source - source)
	})
	rest := b[at:]
	if tested {
		c, rest = s.conditions[b[at]].And(c), rest[1:]
	}
	c, always, never := s.normalize(c)
	if always || never {
		return b, always
	}
	return slices.Concat(b[:at], box{s.intern(c)}, rest), true
}

func (s *boxSet) intern(c ir.Condition) int {
	flags := uint64(c.Source) << 2
	if c.Except {
		flags |= 1
	}
	if c.Missing {
		flags |= 2
	}
	s.key = s.key[:0]
	for _, word := range [...]uint64{flags, math.Float64bits(c.Lo), math.Float64bits(c.Hi)} {
		s.key = binary.LittleEndian.AppendUint64(s.key, word)
	}
	s.key = appendKey(s.key, c.Codes)
	i, known := s.index[string(s.key)]
	if !known {
		i = len(s.conditions)
		s.index[string(s.key)] = i
		s.conditions = append(s.conditions, c)
	}
	return i
}

func appendKey(key []byte, numbers []int) []byte {
	for _, n := range numbers {
		key = binary.AppendUvarint(key, uint64(n))
	}
	return key
}

// sizeOf is what a dendrite for the box counts toward maxSize.
func (s *boxSet) sizeOf(b box) int {
	size := testSize * max(1, len(b))
	for _, i := range b {
		size += len(s.conditions[i].Codes)
	}
	return size
}

// A sum is what the trees of one output add up: a weight for each distinct box, in the trees' order.
// The empty box has the base.
type sum struct {
	boxes   []box
	weights []float64 // whole numbers
	index   map[string]int
}

func (s *sum) add(b box, weight float64) {
	key := string(appendKey(nil, b))
	i, known := s.index[key]
	if !known {
		i = len(s.boxes)
		s.index[key] = i
		s.boxes, s.weights = append(s.boxes, b), append(s.weights, 0)
	}
	s.weights[i] += weight
}

// addTree needs one box for each split. A node's box pays its rightmost leaf to every row in it,
// and the box of its left child pays the difference to that child's own rightmost leaf. The leaves
// are rounded before that, so a row meets one rounding error in each tree.
func (s *boxSet) addTree(to *sum, t tree, scale float64) error {
	points := func(at int) float64 {
		for t.nodes[at].split != nil {
			at = t.nodes[at].right
		}
		return math.Round(t.factor * t.nodes[at].value / scale)
	}
	type visit struct {
		node int
		box  box
		paid float64
	}
	to.add(nil, points(0))
	for queue := []visit{{0, nil, points(0)}}; len(queue) > 0; queue = queue[1:] {
		v, n := queue[0], t.nodes[queue[0].node]
		if n.split == nil {
			continue
		}
		left, right, err := s.sides(n.split)
		if err != nil {
			return err
		}
		if b, possible := s.narrow(v.box, left); possible {
			paid := points(n.left)
			to.add(b, paid-v.paid)
			queue = append(queue, visit{n.left, b, paid})
		}
		if b, possible := s.narrow(v.box, right); possible {
			queue = append(queue, visit{n.right, b, v.paid})
		}
		if s.size += s.sizeOf(v.box) + testSize; s.size > maxSize {
			return errTooManyTests
		}
	}
	return nil
}

var errTooManyTests = tooLarge("tests on the paths to its splits", maxSize/testSize)
