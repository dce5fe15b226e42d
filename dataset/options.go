package dataset

import (
	"errors"
	"fmt"
	"strings"
)

// Options override what a reader would otherwise work out from a file. The zero value guesses all.
// A column is given by its name, or by its position from 1.
type Options struct {
	Separator string // one character, "tab", or "space" for runs of blanks
	Decimal   string // the decimal mark, "." or ","; the other one may then group thousands
	Header    *bool  // whether the first row names the columns
	SkipLines int    // lines to pass over before looking for the table

	Missing    []string // further words that mean a missing value
	NotMissing []string // words such as "NA" that are values of a text column in this file

	Label      string // the column of classes
	MergeCase  bool   // labels that differ only in letter case are one class
	Unlabelled bool   // no labels are read; a [Table] then has no Classes and no Labels

	// The rest shape a table for training, and a [Reader] takes them from its net instead.
	Ignore      []string // columns to leave out
	Use         []string // columns to keep as inputs, though they look like identifiers or dates
	Categorical []string // columns of categories, though they hold numbers; letter case then matters in them
}

// marks returns the separator, or 0 to guess it, and the decimal mark.
func (o Options) marks() (separator byte, decimal form, err error) {
	separators := map[string]byte{"": 0, "comma": ',', "semicolon": ';', "tab": '\t', `\t`: '\t', "\t": '\t', "space": ' '}
	separator, ok := separators[strings.ToLower(o.Separator)]
	if !ok {
		if len(o.Separator) != 1 || !strings.Contains(" ,;|:!#$&*/=@^_~", o.Separator) {
			return 0, 0, fmt.Errorf(`--separator is tab, space or one of , ; | : ! # $ & * / = @ ^ _ ~, not %q`, o.Separator)
		}
		separator = o.Separator[0]
	}
	decimal, ok = map[string]form{"": eitherMark, ".": point, "point": point, ",": comma, "comma": comma}[o.Decimal]
	if !ok {
		return 0, 0, fmt.Errorf(`--decimal is "." or ",", not %q`, o.Decimal)
	}
	if o.SkipLines < 0 {
		return 0, 0, errors.New("--skip-lines cannot be negative")
	}
	return separator, decimal, nil
}
