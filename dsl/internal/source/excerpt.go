package source

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// ExcerptReach is how many bytes of a long line are shown on each side of a place.
const ExcerptReach = 72

// Excerpt is the line of a span, and below it a line that marks the span.
func (f *File) Excerpt(at Span) string {
	from, to := max(0, at.Start-ExcerptReach), min(len(f.Text), at.Start+ExcerptReach)
	for i := 1; i < utf8.UTFMax && from > 0 && !utf8.RuneStart(f.Text[from]); i++ {
		from--
	}
	for i := 1; i < utf8.UTFMax && to < len(f.Text) && !utf8.RuneStart(f.Text[to]); i++ {
		to++
	}
	from += StartOfLine(f.Text[from:], at.Start-from)
	to = EndOfLine(f.Text[:to], at.Start)

	before, after := Printable(f.Text[from:at.Start]), Printable(f.Text[at.Start:to])
	if from > 0 && f.Text[from-1] != '\n' {
		before = "…" + before
	}
	if to < len(f.Text) && f.Text[to] != '\n' {
		after += "…"
	}
	marked := Columns(Printable(f.Text[at.Start:min(at.End, to)]))
	number := fmt.Sprintf("%5d", f.Pos(at.Start).Line)
	return fmt.Sprintf("%s | %s%s\n%*s | %*s^%s", number, before, after,
		len(number), "", Columns(before), "", strings.Repeat("~", max(0, marked-1)))
}

// Printable replaces what would disturb a terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case !unicode.IsPrint(r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// Columns is the width of text on a terminal.
func Columns(text string) (n int) {
	for _, r := range text {
		if r < utf8.RuneSelf {
			n++
		} else if k := width.LookupRune(r).Kind(); k == width.EastAsianWide || k == width.EastAsianFullwidth {
			n += 2
		} else if !unicode.In(r, unicode.Mn, unicode.Me) {
			n++
		}
	}
	return n
}

// Shorten cuts text that is to be quoted in a message.
func Shorten(text string) string {
	const most = 60
	if utf8.RuneCountInString(text) <= most {
		return text
	}
	return fmt.Sprintf("%.*s…", most, text)
}
