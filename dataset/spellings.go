package dataset

import "math/bits"

// spellings say how a column writes its numbers.
type spellings struct {
	marks    markEvidence
	nonDigit bool   // some number has more than digits
	inexact  bool   // the value of some number does not give its spelling
	zeroLed  int    // cells such as 007
	widths   uint32 // a bit for each length of digits alone
}

func (s *spellings) observe(c *field) {
	switch {
	case c.form == whole:
		n, first := len(c.text), c.text[0]
		if s.widths |= 1 << min(n, 31); first > '0' && n <= 15 || n == 1 {
			return
		}
		if first == '0' {
			s.zeroLed++
		}
		s.nonDigit = s.nonDigit || first < '0'
		s.inexact = s.inexact || first != '-' || n > 15 || c.text[1] == '0'
	case s.inexact && (c.form == point && s.marks.point || c.form == comma && s.marks.comma):
		s.nonDigit = true
	default:
		s.nonDigit, s.inexact = true, true
		s.marks.observe(c)
	}
}

func (s *spellings) add(more spellings) {
	s.marks.add(more.marks)
	s.nonDigit, s.inexact = s.nonDigit || more.nonDigit, s.inexact || more.inexact
	s.zeroLed, s.widths = s.zeroLed+more.zeroLed, s.widths|more.widths
}

// areCodes reports whether so many numbers are codes, such as 01141 and 90210. One 07 among ages is not.
func (s *spellings) areCodes(numbers int) bool {
	return s.zeroLed > 0 && !s.nonDigit && (bits.OnesCount32(s.widths) == 1 || 10*s.zeroLed >= numbers)
}
