// Package csvout writes CSV in which users' text stays text.
package csvout

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// AppendCell appends text as one cell of a comma-separated line, in quotes if it needs them.
// Text that a spreadsheet would run as a formula gets a leading '; numbers and a lone sign do not.
func AppendCell(line []byte, text string) []byte {
	if isFormula(text) {
		text = "'" + text
	}
	return appendQuoted(line, text)
}

// AppendKey is [AppendCell] for text that must still match its source. It leaves alone the likes of
// -7f3a, @anna and +49 (30) 1234, which call no function and reach no other file or program.
func AppendKey(line []byte, text string) []byte {
	if isSignedKey.MatchString(text) {
		return appendQuoted(line, text)
	}
	return AppendCell(line, text)
}

var isSignedKey = regexp.MustCompile(`^[-+@](?:[\pL\pN_.@/ -]*|[\d()./ -]*)$`)

func appendQuoted(line []byte, text string) []byte {
	// Semicolons and tabs separate cells for many spreadsheets, where they could start a formula.
	if text != "" && !strings.ContainsAny(text, "\",;\t\r\n") && text == strings.TrimSpace(text) {
		return append(line, text...)
	}
	line = append(line, '"')
	line = append(line, strings.ReplaceAll(text, `"`, `""`)...)
	return append(line, '"')
}

// AppendRow appends the cells, as [AppendCell] writes them, and a line end.
func AppendRow(line []byte, cells ...string) []byte {
	for i, field := range cells {
		if i > 0 {
			line = append(line, ',')
		}
		line = AppendCell(line, field)
	}
	return append(line, '\n')
}

func isFormula(text string) bool {
	if strings.HasPrefix(text, "\t") || strings.HasPrefix(text, "\r") {
		return true
	}
	// East Asian spreadsheets take the full-width signs too.
	text = strings.TrimLeftFunc(text, unicode.IsSpace)
	first, size := utf8.DecodeRuneInString(text)
	switch first {
	case '=', '@', '＝', '＠':
		return true
	case '+', '-':
		return len(text) > size && !isNumber.MatchString(text[size:])
	case '＋', '－':
		return len(text) > size
	}
	return false
}

var isNumber = regexp.MustCompile(`^(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d+)?\s*$`)
