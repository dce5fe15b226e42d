package prune

import "math/bits"

// A subset holds samples by number, as the words of a bit set that are not 0.
type subset []word

type word struct {
	at   int // in the bit set
	bits uint64
}

// with adds a number that is above all those in the subset.
func (s subset) with(i int) subset {
	if len(s) == 0 || s[len(s)-1].at != i/64 {
		s = append(s, word{at: i / 64})
	}
	s[len(s)-1].bits |= 1 << (i % 64)
	return s
}

func (s subset) all(yield func(int) bool) {
	for _, w := range s {
		for rest := w.bits; rest != 0; rest &= rest - 1 {
			if !yield(64*w.at + bits.TrailingZeros64(rest)) {
				return
			}
		}
	}
}

// without takes a part out of the subset, in place.
func (s subset) without(part subset) subset {
	left := s[:0]
	for _, w := range s {
		if len(part) > 0 && part[0].at == w.at {
			w.bits, part = w.bits&^part[0].bits, part[1:]
		}
		if w.bits != 0 {
			left = append(left, w)
		}
	}
	return left
}
