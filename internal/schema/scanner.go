package schema

import (
	"math"
	"strconv"
	"strings"
)

// A scanner cuts JSON into values. It checks only as much as it needs to find their ends.
type scanner struct{ rest string }

func (in *scanner) skipSpace() {
	for in.rest != "" && in.rest[0] <= ' ' {
		in.rest = in.rest[1:]
	}
}

// take passes over c if that comes next.
func (in *scanner) take(c byte) bool {
	if in.skipSpace(); in.rest == "" || in.rest[0] != c {
		return false
	}
	in.rest = in.rest[1:]
	return true
}

// takeText is take for any text.
func (in *scanner) takeText(text string) (ok bool) {
	in.skipSpace()
	in.rest, ok = strings.CutPrefix(in.rest, text)
	return ok
}

// number passes over a number if one comes next. One beyond the range of floats is infinite.
func (in *scanner) number() (float64, bool) {
	in.skipSpace()
	text := strings.TrimPrefix(in.rest, "-")
	if text == "" || text[0]-'0' > 9 {
		return 0, false
	}
	end, whole, scale, step := 0, int64(0), int64(1), int64(1)
	for ; end < len(text); end++ {
		if digit := text[end] - '0'; digit <= 9 {
			whole, scale = 10*whole+int64(digit), step*scale
		} else if text[end] == '.' && step == 1 {
			step = 10
		} else {
			break
		}
	}
	// Floats hold 15 digits and their power of ten exactly, so one division rounds correctly.
	if end > 15 || end < len(text) && text[end]|0x20 == 'e' {
		number, err := strconv.ParseFloat(in.value(), 64)
		return number, err == nil || math.IsInf(number, 0)
	}
	number := float64(whole) / float64(scale)
	if len(text) < len(in.rest) {
		number = -number
	}
	in.rest = text[end:]
	return number, true
}

// value returns the next value, with all that is nested in it, or "" if the text ends first.
func (in *scanner) value() string {
	in.skipSpace()
	text, end, depth := in.rest, 0, 0
	for ; end < len(text); end++ {
		c := text[end]
		if depth == 0 && (c == ',' || c == ':' || c == '}' || c == ']' || c <= ' ') {
			break
		}
		switch c {
		case '"':
			if end = closingQuote(text, end); end < 0 {
				return ""
			}
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		}
	}
	if depth > 0 {
		return ""
	}
	in.rest = text[end:]
	return text[:end]
}

// closingQuote returns where the string that opens at start ends, or -1.
func closingQuote(text string, start int) int {
	for end := start; ; {
		next := strings.IndexByte(text[end+1:], '"')
		if next < 0 {
			return -1
		}
		end += 1 + next
		backslashes := 0
		for text[end-1-backslashes] == '\\' {
			backslashes++
		}
		if backslashes%2 == 0 {
			return end
		}
	}
}
