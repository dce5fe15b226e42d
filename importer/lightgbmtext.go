package importer

import (
	"math/bits"
	"strconv"
	"strings"
)

// A section is lines of key=value in LightGBM's format. It keeps the first error in reading them.
type section struct {
	text string
	err  error
}

func (s *section) get(key string) string {
	_, value, _ := strings.Cut(s.text, "\n"+key+"=")
	value, _, _ = strings.Cut(value, "\n")
	return value
}

func (s *section) fail(key string) {
	if s.err == nil {
		s.err = damaged("%s is missing or wrong", key)
	}
}

func (s *section) count(key string, most int) int {
	n, err := strconv.Atoi(s.get(key))
	if err != nil || n < 0 || n > most {
		s.fail(key)
		return 0
	}
	return n
}

// list returns exactly so many values, or else fails.
func list[T any](s *section, key string, length int, parse func(string) (T, error)) []T {
	text := s.get(key)
	if length == 0 || s.err != nil {
		return nil
	}
	if strings.Count(text, " ")+1 != length {
		s.fail(key)
		return nil
	}
	values := make([]T, 0, length)
	for word := range strings.SplitSeq(text, " ") {
		value, err := parse(word)
		if err != nil {
			s.fail(key)
			return nil
		}
		values = append(values, value)
	}
	return values
}

func asWord(word string) (string, error)   { return word, nil }
func asFloat(word string) (float64, error) { return strconv.ParseFloat(word, 64) }
func asBits(word string) (uint64, error)   { return strconv.ParseUint(word, 10, 32) }

// categorySets unpacks a tree's bit sets, and counts their members in codes.
func (s *section) categorySets(codes *int) [][]int {
	count := s.count("num_cat", maxSplits)
	if count == 0 {
		return nil
	}
	bounds := list(s, "cat_boundaries", count+1, strconv.Atoi)
	if s.err != nil {
		return nil
	}
	words := list(s, "cat_threshold", bounds[count], asBits)
	sets := make([][]int, count)
	for i := range sets {
		if bounds[i] < 0 || bounds[i] > bounds[i+1] || bounds[i+1] > len(words) {
			s.fail("cat_boundaries")
			return nil
		}
		for w, word := range words[bounds[i]:bounds[i+1]] {
			if *codes += bits.OnesCount64(word); *codes > maxSize {
				s.err = errTooManyTests
				return nil
			}
			for ; word != 0; word &= word - 1 {
				sets[i] = append(sets[i], 32*w+bits.TrailingZeros64(word))
			}
		}
	}
	return sets
}
