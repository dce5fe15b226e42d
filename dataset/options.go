package dataset

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/lsnnc/lsnnc/ir"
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

	Weights string // the column that says how much each row counts; it is no input

	// The rest shape a table for training, and a [Reader] takes them from its net instead.
	Ignore      []string // columns to leave out
	Use         []string // columns to keep as inputs, though they look like identifiers or dates
	Categorical []string // columns of categories, though they hold numbers; letter case then matters in them
	Group       string   // the column that says which rows belong together; it is no input
	Time        string   // the column of numbers or dates that puts the rows in order; it is no input

	// Like is a net whose inputs keep their names and kinds in the table, and keep the categories
	// that it lists, however rare. Columns are matched to its inputs as a [Reader] matches them.
	Like *ir.Net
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

// findColumn returns the column that an option gives by name, or by position from 1.
func (l *layout) findColumn(option, name string) (int, error) {
	if j := newVocabulary(l.names, fold).find(name); j != notFound {
		return j, nil
	}
	if position, err := strconv.Atoi(name); err == nil && position >= 1 && position <= len(l.names) {
		return position - 1, nil
	}
	if containsFold(l.names, name) {
		return 0, l.errorAt(l.headerLine, 0, "%s: more than one column is called %s; give its position", option, quote(name))
	}
	return 0, l.errorAt(0, 0, "%s: there is no column %s among %s", option, quote(name), quoteAll(l.names))
}

// findColumns marks the columns of a list. A name that was split at its commas is put together again.
func (l *layout) findColumns(option string, names []string) ([]bool, error) {
	found := make([]bool, len(l.names))
	for len(names) > 0 {
		n := min(len(names), 8)
		for n > 1 && !containsFold(l.names, strings.Join(names[:n], ",")) {
			n--
		}
		j, err := l.findColumn(option, strings.TrimSpace(strings.Join(names[:n], ",")))
		if err != nil {
			return nil, err
		}
		found[j], names = true, names[n:]
	}
	return found, nil
}
