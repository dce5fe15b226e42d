package dsl

import (
	"bytes"
	"math"
	"slices"
	"strconv"

	"github.com/lsnnc/lsnnc/dsl/internal/syntax"
)

const (
	lineWidth  = syntax.LineWidth
	indentStep = syntax.IndentStep
)

// A page is text that is being laid out in lines.
type page struct {
	text      []byte
	lineStart int
	indent    int  // of the current line
	flat      bool // no line may break
	unbounded bool // a line may be of any length
}

func (p *page) write(parts ...string) {
	for _, part := range parts {
		p.text = append(p.text, part...)
	}
}

// line starts a new line.
func (p *page) line(indent int, parts ...string) {
	if cap(p.text)-len(p.text) < 2*lineWidth {
		p.text = slices.Grow(p.text, len(p.text)+2*lineWidth)
	}
	p.text = append(p.text, '\n')
	p.lineStart, p.indent = len(p.text), indent
	p.text = appendSpaces(p.text, indent)
	p.write(parts...)
}

func appendSpaces(text []byte, n int) []byte {
	for range n {
		text = append(text, ' ')
	}
	return text
}

// paragraph leaves an empty line before the next, unless there is one.
func (p *page) paragraph() {
	if !bytes.HasSuffix(p.text, []byte("\n")) {
		p.text = append(p.text, '\n')
	}
}

func (p *page) full() bool { return !p.unbounded && len(p.text)-p.lineStart > lineWidth }

// abandoned reports that an attempt at one line has failed, so that loops can stop early.
func (p *page) abandoned() bool { return p.flat && p.full() }

// oneLine keeps what print writes only if it fits on the current line.
func (p *page) oneLine(print func()) bool {
	if p.flat {
		print()
		return true
	}
	mark := len(p.text)
	p.flat = true
	print()
	p.flat = false
	if p.full() {
		p.text = p.text[:mark]
	}
	return len(p.text) > mark
}

// wrap breaks the line at the space at an offset, if what has followed it does not fit.
func (p *page) wrap(space, indent int) {
	const separator = len(" +") // may still follow
	if p.flat || len(p.text)-p.lineStart+separator <= lineWidth {
		return
	}
	end := len(p.text)
	p.text = appendSpaces(p.text, indent)
	copy(p.text[space+indent:], p.text[space:end])
	appendSpaces(append(p.text[:space], '\n'), indent)
	p.lineStart, p.indent = space+1, indent
}

// fill writes n items with commas between them, as many to a line as fit.
func (p *page) fill(n int, item func(i int)) {
	indent := p.indent + indentStep
	for i := 0; i < n && !p.abandoned(); i++ {
		if i == 0 {
			item(i)
			continue
		}
		p.write(", ")
		space := len(p.text) - 1
		item(i)
		p.wrap(space, indent)
	}
}

func (p *page) names(names []string) {
	p.fill(len(names), func(i int) { p.write(syntax.Quote(names[i])) })
}

// number writes the fewest digits that read back as x.
func (p *page) number(x float64) {
	switch size := math.Abs(x); {
	case math.IsInf(x, 1):
		p.write("inf")
	case math.IsInf(x, -1):
		p.write("-inf")
	case size >= 1 && size < 1e9 && x == float64(int32(x)):
		p.integer(int(x))
	case size == 0 || size >= 1e-5 && size < 1e15:
		p.text = strconv.AppendFloat(p.text, x, 'f', -1, 64)
	default:
		p.text = strconv.AppendFloat(p.text, x, 'e', -1, 64)
		e := bytes.LastIndexByte(p.text, 'e') + 1
		exponent, _ := strconv.Atoi(string(p.text[e:]))
		p.text = p.text[:e]
		p.integer(exponent)
	}
}

func (p *page) integer(n int) { p.text = strconv.AppendInt(p.text, int64(n), 10) }
