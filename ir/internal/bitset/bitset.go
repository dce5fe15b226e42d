// Package bitset holds sets of small whole numbers. Sets that meet in an operation have one size.
package bitset

import (
	"math/bits"
	"slices"
)

// A Set has a bit for each number below its size.
type Set []uint64

// New returns an empty set with room for the numbers below size.
func New(size int) Set { return make(Set, Words(size)) }

// Range returns the numbers from first to last, in a set with room for those below size.
func Range(size, first, last int) Set {
	s := New(size)
	for i := first; i <= last; i++ {
		s.Add(i)
	}
	return s
}

// Words is the length of a set of this size.
func Words(size int) int { return (size + 63) / 64 }

// Add puts i in the set.
func (s Set) Add(i int) { s[i/64] |= 1 << (i % 64) }

// Remove takes i out of the set.
func (s Set) Remove(i int) { s[i/64] &^= 1 << (i % 64) }

// Has reports whether i is in the set.
func (s Set) Has(i int) bool { return s[i/64]>>(i%64)&1 == 1 }

// And returns the intersection, as a new set.
func (s Set) And(t Set) Set {
	s = slices.Clone(s)
	for i := range s {
		s[i] &= t[i]
	}
	return s
}

// AndNot returns the difference, as a new set.
func (s Set) AndNot(t Set) Set {
	s = slices.Clone(s)
	for i := range s {
		s[i] &^= t[i]
	}
	return s
}

// Meets reports whether the sets share an element.
func (s Set) Meets(t Set) bool { return s.FirstIn(t) >= 0 }

// Within reports whether t has every element of s.
func (s Set) Within(t Set) bool {
	for i, word := range s {
		if word&^t[i] != 0 {
			return false
		}
	}
	return true
}

// Count is the number of elements.
func (s Set) Count() int {
	count := 0
	for _, word := range s {
		count += bits.OnesCount64(word)
	}
	return count
}

// First returns the least element, or -1.
func (s Set) First() int { return s.FirstIn(s) }

// FirstIn returns the least element that t has too, or -1.
func (s Set) FirstIn(t Set) int {
	for i, word := range s {
		if word &= t[i]; word != 0 {
			return 64*i + bits.TrailingZeros64(word)
		}
	}
	return -1
}

// LastBelow returns the greatest element that is less than limit, or -1.
func (s Set) LastBelow(limit int) int {
	for i := Words(limit) - 1; i >= 0; i-- {
		word := s[i]
		if i == limit/64 {
			word &= 1<<(limit%64) - 1
		}
		if word != 0 {
			return 64*i + bits.Len64(word) - 1
		}
	}
	return -1
}

// All yields the elements in rising order.
func (s Set) All(yield func(int) bool) {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			if !yield(64*i + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}
