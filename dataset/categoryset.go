package dataset

import (
	"math/bits"

	"github.com/lsnnc/lsnnc/internal/cell"
)

// A categorySet is an input's categories, with a quick way to those that are spelled exactly.
//
// Most are seven bytes or fewer. Such a word and its length are packed into one integer, the key of
// an open-addressed table that is several times faster than a map.
type categorySet struct {
	*cell.Categories
	slots []slot // a power of two, at most a quarter full
	shift int
	long  map[string]int
}

type slot struct {
	key  uint64 // 0 in a free slot
	code int
}

const longestPacked = 7

func newCategorySet(categories *cell.Categories) *categorySet {
	size := bits.Len(uint(4 * len(categories.Names)))
	s := &categorySet{categories, make([]slot, 1<<size), 64 - size, map[string]int{}}
	for i, name := range categories.Names {
		if len(name) > longestPacked {
			s.long[name] = i + 1
		} else if name != "" { // A number that is stored in binary has no text.
			free, key := s.slot([]byte(name))
			*free = slot{key, i + 1}
		}
	}
	return s
}

// slot returns where a short word is or would be, and its key.
func (s *categorySet) slot(word []byte) (*slot, uint64) {
	key := uint64(1)
	for _, b := range word {
		key = key<<8 | uint64(b)
	}
	at := int(key * 0x9e3779b97f4a7c15 >> s.shift) // Fibonacci hashing
	for s.slots[at].key != key && s.slots[at].key != 0 {
		at = (at + 1) & (len(s.slots) - 1)
	}
	return &s.slots[at], key
}

// exactly returns the code of the category that is spelled just so, or 0.
func (s *categorySet) exactly(text []byte) int {
	if len(text) > longestPacked {
		return s.long[string(text)]
	}
	found, _ := s.slot(text)
	return found.code
}
