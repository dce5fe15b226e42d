package schema

import "strings"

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
