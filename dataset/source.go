package dataset

import (
	"bytes"
	"io"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A source is the text of a file, in which every line ends with one \n.
type source struct {
	name    string
	reader  io.Reader
	buffer  []byte
	at      int // buffer[at:] has not been consumed
	line    int // the line that starts at buffer[at]
	afterCR bool
	ended   bool
}

func newSource(name string, r io.Reader) *source {
	return &source{name: name, line: 1, reader: transform.NewReader(r, unicode.BOMOverride(transform.Nop))}
}

// peek returns the whole lines within the next size bytes, and whether they are all that is left.
func (s *source) peek(size int) (text []byte, last bool, err error) {
	for !s.ended && len(s.buffer)-s.at < size {
		if err := s.read(size); err != nil {
			return nil, false, err
		}
	}
	text = s.buffer[s.at:]
	if s.ended && len(text) <= size {
		return text, true, nil
	}
	return text[:bytes.LastIndexByte(text[:size], '\n')+1], false, nil
}

// read adds some text to the buffer, which is to hold size bytes.
func (s *source) read(size int) error {
	if len(s.buffer) == cap(s.buffer) {
		s.buffer = s.buffer[:copy(s.buffer, s.buffer[s.at:])]
		s.buffer = slices.Grow(s.buffer, max(4<<10, min(size, 2*len(s.buffer))))
		s.at = 0
	}
	free := s.buffer[len(s.buffer):cap(s.buffer)]
	n, err := s.reader.Read(free)
	s.buffer = s.buffer[:len(s.buffer)+s.unifyLineEnds(free[:n])]
	if s.ended = err == io.EOF; s.ended {
		if len(s.buffer) > s.at && s.buffer[len(s.buffer)-1] != '\n' {
			s.buffer = append(s.buffer, '\n')
		}
	} else if err != nil {
		return unreadable(s.name, err)
	}
	return nil
}

// unifyLineEnds turns \r\n and \r into \n in place, and returns the new length.
func (s *source) unifyLineEnds(text []byte) (n int) {
	for rest := text; len(rest) > 0; {
		if s.afterCR && rest[0] == '\n' {
			rest = rest[1:]
		}
		var line []byte
		line, rest, s.afterCR = bytes.Cut(rest, []byte{'\r'})
		n += copy(text[n:], line)
		if s.afterCR {
			text[n] = '\n'
			n++
		}
	}
	return n
}

// consume passes over text that peek returned.
func (s *source) consume(text []byte) {
	s.at += len(text)
	s.line += countLines(text)
}

// unconsume gives back the text that was just taken.
func (s *source) unconsume(text []byte) {
	s.at -= len(text)
	s.line -= countLines(text)
}

func countLines(text []byte) int { return bytes.Count(text, []byte{'\n'}) }

// firstLines returns the first n lines of text, or all of it.
func firstLines(text []byte, n int) []byte {
	end := 0
	for ; n > 0 && end < len(text); n-- {
		end += bytes.IndexByte(text[end:], '\n') + 1
	}
	return text[:end]
}

// take consumes what cut keeps of the coming lines, and shows it more of them while it keeps none.
// The text is empty at the end of the file, and is valid until the source is next used.
func (s *source) take(size int, cut func([]byte) []byte) (taken []byte, last bool, err error) {
	for ; ; size = min(2*size, MaxRowBytes) {
		text, last, err := s.peek(size)
		if err != nil {
			return nil, false, err
		}
		if taken = cut(text); len(taken) > 0 || last && len(text) == 0 {
			s.consume(taken)
			return taken, last && len(taken) == len(text), nil
		}
		if last || size == MaxRowBytes && len(text) > 0 {
			return nil, false, newError(s.name, s.line, 0, "%s", unclosedQuote(text))
		}
		if size == MaxRowBytes {
			return nil, false, rowTooLong(s.name, s.line)
		}
	}
}

func rowTooLong(file string, line int) error {
	return newError(file, line, 0, "this row is longer than the limit of %d MB", MaxRowBytes>>20)
}

// nextLine consumes one line, which is empty only at the end of the file.
func (s *source) nextLine() ([]byte, error) {
	line, _, err := s.take(256, func(text []byte) []byte { return firstLines(text, 1) })
	return line, err
}

// skipTo consumes the lines before this one.
func (s *source) skipTo(line int) error {
	for s.line < line {
		if text, err := s.nextLine(); len(text) == 0 {
			return err
		}
	}
	return nil
}

// head returns the first lines, from which the form of the file is worked out.
func (s *source) head() (block, error) {
	const enoughLines = 8
	for size := 256 << 10; ; size *= 2 {
		text, last, err := s.peek(size)
		switch {
		case err != nil:
			return block{}, err
		case isBinary(s.buffer[s.at:]):
			return block{}, newError(s.name, 0, 0, "this is not a text file, Parquet or .xlsx; save the table as CSV in UTF-8")
		case size >= MaxRowBytes && len(text) == 0:
			return block{}, rowTooLong(s.name, s.line)
		case last || size >= MaxRowBytes || countLines(bytes.TrimSpace(text)) >= enoughLines:
			return block{bytes.Clone(text), s.line, last}, nil
		}
	}
}

// isBinary reports whether a file starts with more control characters than text has.
func isBinary(text []byte) bool {
	text = text[:min(len(text), 1<<10)]
	controls := 0
	for _, b := range text {
		if b < '\t' {
			controls++
		}
	}
	return controls > 3+len(text)/64
}
