package dataset

import (
	"bytes"
	"strconv"
)

// Powers of ten up to 1e22 are exact, as are integers below 2^53. One product or quotient of the
// two is therefore correctly rounded (Clinger's fast path), and equals what strconv gives.
var exactPowers = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11,
	1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22}

func isDigit(b byte) bool { return b-'0' <= 9 }

// leadingNumber parses the decimal number that starts text, and returns its length, or 0 for none.
// It is the quick way to what cell.ParseNumber gives.
func leadingNumber(text []byte, allowComma bool) (value float64, f form, n int) {
	if len(text) > 0 && (text[0] == '-' || text[0] == '+') {
		n++
	}
	var mantissa uint64
	start := n
	for ; n < len(text) && isDigit(text[n]); n++ {
		mantissa = mantissa*10 + uint64(text[n]-'0')
	}
	f = whole
	digits, power := n-start, 0
	if n < len(text) && text[n] == '.' {
		f = point
	} else if allowComma && n+1 < len(text) && text[n] == ',' && isDigit(text[n+1]) {
		f = comma
	}
	if f != whole {
		for n++; n < len(text) && isDigit(text[n]); n++ {
			mantissa = mantissa*10 + uint64(text[n]-'0')
			power--
		}
		digits -= power
	}
	if digits == 0 {
		return 0, untyped, 0
	}
	if n < len(text) && text[n]|0x20 == 'e' {
		exponent, length := leadingExponent(text[n:])
		if n, power = n+length, power+exponent; f == whole && length > 0 {
			f = unmarked
		}
	}
	switch {
	case digits > 19 || mantissa >= 1<<53 || power <= -len(exactPowers) || power >= len(exactPowers):
		return parseLong(text[:n], f), f, n
	case power < 0:
		value = float64(int64(mantissa)) / exactPowers[-power]
	default:
		value = float64(int64(mantissa)) * exactPowers[power]
	}
	if text[0] == '-' {
		value = -value
	}
	return value, f, n
}

// leadingExponent parses the exponent whose letter starts text, if digits follow that.
func leadingExponent(text []byte) (exponent, n int) {
	n = 1
	if n < len(text) && (text[n] == '-' || text[n] == '+') {
		n++
	}
	start := n
	for ; n < len(text) && isDigit(text[n]); n++ {
		exponent = min(exponent*10+int(text[n]-'0'), 1<<20)
	}
	switch {
	case n == start:
		return 0, 0
	case text[1] == '-':
		return -exponent, n
	}
	return exponent, n
}

func parseLong(text []byte, f form) float64 {
	if f == comma {
		var buffer [32]byte
		withPoint := append(buffer[:0], text...)
		withPoint[bytes.IndexByte(withPoint, ',')] = '.'
		text = withPoint
	}
	value, _ := strconv.ParseFloat(string(text), 64) // The only error left is one of range, with ±Inf.
	return value
}
