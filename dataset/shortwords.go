package dataset

import "math/bits"

// shortWords finds words of up to seven bytes, as most categories are, several times faster than a
// map does. A word and its length are packed into one integer, the key of an open-addressed table.
type shortWords struct {
	slots []shortWord // a power of two, at most a quarter full
	shift int
}

type shortWord struct {
	key   uint64 // 0 in a free slot
	index int
}

const longestShortWord = 7

func newShortWords(words []string) shortWords {
	size := bits.Len(uint(4 * len(words)))
	s := shortWords{make([]shortWord, 1<<size), 64 - size}
	for i, word := range words {
		if len(word) <= longestShortWord {
			slot, key := s.slot([]byte(word))
			*slot = shortWord{key, i}
		}
	}
	return s
}

// slot returns where a short word is or would be, and its key.
func (s *shortWords) slot(word []byte) (*shortWord, uint64) {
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

func (s *shortWords) find(word []byte) (index int, ok bool) {
	slot, key := s.slot(word)
	return slot.index, slot.key == key
}
