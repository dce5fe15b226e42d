// Package cell is the one reading of a cell's text, for training, prediction, package runtime and
// generated code alike.
//
// Generated code holds copies of the files in [Source], which therefore keep to Go 1.21 and the
// standard library. That has no Unicode normalization, so each input brings the few decompositions
// that its categories need.
package cell

import (
	"embed"
	"maps"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/lsnnc/lsnnc/ir"
	"golang.org/x/text/unicode/norm"
)

// Source holds category.go and number.go, and word.go, which both need.
//
//go:embed word.go category.go number.go
var Source embed.FS

// CategoriesOf returns the categories of a net's input.
func CategoriesOf(net *ir.Net, input int) *Categories {
	return NewCategories(net.Inputs[input].Categories, MissingWords(net))
}

// NewCategories returns categories with these names, and further words for a missing value.
func NewCategories(names, missing []string) *Categories {
	return &Categories{Names: names, Missing: missing, Accents: accents(names)}
}

// MissingWords returns the further words that meant a missing value in a net's training table.
func MissingWords(net *ir.Net) []string {
	if net.Table == nil {
		return nil
	}
	return net.Table.Missing
}

// Decimal returns the decimal mark of a net's training table, or 0 if it is not known.
func Decimal(net *ir.Net) byte {
	if net.Table == nil {
		return 0
	}
	return byte(net.Table.Decimal)
}

// accents pairs each composed letter that could spell part of a name with its decomposition: in
// either case, and with just one of its marks, as Vietnamese keyboards send it.
func accents(names []string) (pairs []string) {
	letters := map[rune]bool{}
	for _, name := range names {
		for _, r := range name + norm.NFC.String(name) {
			if r >= utf8.RuneSelf {
				letters[r] = true
			}
		}
	}
	for _, r := range slices.Collect(maps.Keys(letters)) {
		parts := []rune(norm.NFD.String(string(r)))
		for _, mark := range parts[1:] {
			partial, _ := utf8.DecodeRuneInString(norm.NFC.String(string([]rune{parts[0], mark})))
			letters[partial] = true
		}
	}
	for _, r := range slices.Collect(maps.Keys(letters)) {
		for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
			letters[other] = true
		}
	}
	for _, r := range slices.Sorted(maps.Keys(letters)) {
		if decomposed := norm.NFD.String(string(r)); decomposed != string(r) {
			pairs = append(pairs, string(r), decomposed)
		}
	}
	return pairs
}
