package importer

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
)

// ubjsonToJSON rewrites Universal Binary JSON, so that one decoder reads both of XGBoost's formats.
// Its numbers are those of [strictJSON].
func ubjsonToJSON(data []byte) ([]byte, error) {
	u := ubjson{data: data}
	if u.value(u.next(), 0); len(u.data) > 0 {
		u.fail("there is more after its end")
	}
	return u.text, u.err
}

type ubjson struct {
	data []byte // what is left; nothing after an error
	text []byte
	err  error
}

const maxNesting = 32

func (u *ubjson) fail(cause string) {
	if u.data = nil; u.err == nil {
		u.err = damaged("%s", cause)
	}
}

// bits reads so many bytes, the most significant first.
func (u *ubjson) bits(size int) (bits uint64) {
	if size > len(u.data) {
		u.fail("it is cut short")
		return 0
	}
	for _, b := range u.data[:size] {
		bits = bits<<8 | uint64(b)
	}
	u.data = u.data[size:]
	return bits
}

func (u *ubjson) next() byte { return byte(u.bits(1)) }

func (u *ubjson) skip(marker byte) (found bool) {
	if found = len(u.data) > 0 && u.data[0] == marker; found {
		u.data = u.data[1:]
	}
	return found
}

func (u *ubjson) integer(marker byte) int64 {
	switch marker {
	case 'i':
		return int64(int8(u.bits(1)))
	case 'U', 'C':
		return int64(u.bits(1))
	case 'I':
		return int64(int16(u.bits(2)))
	case 'l':
		return int64(int32(u.bits(4)))
	case 'L':
		return int64(u.bits(8))
	}
	u.fail(fmt.Sprintf("%q is no marker of UBJSON", marker))
	return 0
}

// length reads a count of things that take at least a byte each.
func (u *ubjson) length() int {
	n := u.integer(u.next())
	if n < 0 || n > int64(len(u.data)) {
		u.fail("it is cut short")
		return 0
	}
	return int(n)
}

func (u *ubjson) value(marker byte, depth int) {
	switch marker {
	case '{', '[':
		u.container(marker, depth+1)
	case 'S':
		n := u.length()
		quoted, _ := json.Marshal(string(u.data[:n]))
		u.text, u.data = append(u.text, quoted...), u.data[n:]
	case 'd':
		u.float(math.Float32frombits(uint32(u.bits(4))))
	case 'D':
		u.float(float32(math.Float64frombits(u.bits(8))))
	case 'Z':
		u.text = append(u.text, "null"...)
	case 'T':
		u.text = append(u.text, '1')
	case 'F':
		u.text = append(u.text, '0')
	default:
		u.text = strconv.AppendInt(u.text, u.integer(marker), 10)
	}
	if len(u.text) > 2*MaxFileSize {
		u.fail("it unpacks to more than the limit")
	}
}

func (u *ubjson) float(x float32) {
	if math.IsNaN(float64(x)) {
		x = 0
	}
	u.text = strconv.AppendFloat(u.text, float64(min(max(x, -math.MaxFloat32), math.MaxFloat32)), 'g', -1, 32)
}

// container reads an object or an array, which may give its entries' marker and their count.
func (u *ubjson) container(opening byte, depth int) {
	if depth > maxNesting {
		u.fail("it nests too deeply")
	}
	closing := opening + ']' - '['
	var marker byte
	if u.skip('$') {
		if marker = u.next(); marker == 'Z' || marker == 'T' || marker == 'F' {
			u.fail("a list has entries of no size")
		}
	}
	count := -1
	if u.skip('#') {
		count = u.length()
	}
	u.text = append(u.text, opening)
	for i := 0; u.err == nil && i != count && (count >= 0 || !u.skip(closing)); i++ {
		if i > 0 {
			u.text = append(u.text, ',')
		}
		if opening == '{' {
			u.value('S', depth)
			u.text = append(u.text, ':')
		}
		if marker == 0 {
			u.value(u.next(), depth)
		} else {
			u.value(marker, depth)
		}
	}
	u.text = append(u.text, closing)
}
