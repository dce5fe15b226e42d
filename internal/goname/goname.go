// Package goname makes Go identifiers from the names in a net, and finds those that Go source declares.
package goname

import (
	"go/token"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Scope hands out names that differ from each other.
type Scope map[string]int

// NewScope returns a scope in which these names are taken.
func NewScope(taken ...string) Scope {
	s := Scope{}
	for _, name := range taken {
		s[name] = 1
	}
	return s
}

func (s Scope) has(name string) bool { return s[name] > 0 }

// Unique returns name, or name_2, name_3 and so on if that is taken.
func (s Scope) Unique(name string) string {
	free := name
	for s.has(free) {
		s[name]++
		free = name + "_" + strconv.Itoa(s[name])
	}
	s[free] = 1
	return free
}

var symbolWords = map[rune]string{'<': "Lt", '>': "Gt", '=': "Eq", '+': "Plus", '%': "Percent"}

// Camel joins the words of any text, each with a capital, into the tail of an identifier. It keeps
// numbers and ranges apart: -1.5 gives Minus1_5, and <=50K gives LtEq50K.
func Camel(text string) string {
	var out strings.Builder
	var last rune // the last one written
	gap := true
	for i, r := range text {
		switch {
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			if gap && unicode.IsDigit(last) && unicode.IsDigit(r) {
				out.WriteByte('_')
			}
			if last = r; gap {
				last = unicode.ToUpper(r)
			}
			out.WriteRune(last)
			gap = false
		case r == '-' && i == 0:
			out.WriteString("Minus")
		case symbolWords[r] != "":
			out.WriteString(symbolWords[r])
			last, gap = r, true
		case !unicode.IsMark(r):
			gap = true
		}
	}
	return out.String()
}

// Exported makes an exported identifier of any text.
func Exported(text string) string {
	name := Camel(text)
	if !token.IsExported(name) {
		return "X" + name
	}
	return name
}

// Unexported puts the first letter of an identifier in lower case, or all of one such as ZIP.
func Unexported(name string) string {
	if name == strings.ToUpper(name) {
		return strings.ToLower(name)
	}
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToLower(first)) + name[size:]
}
