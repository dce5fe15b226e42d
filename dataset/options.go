package dataset

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/lsnnc/lsnnc/internal/option"
	"github.com/lsnnc/lsnnc/ir"
)

// Options override what a reader would otherwise work out from a file. The zero value suits a plain
// table. A column is given by its name, or by its position from 1.
type Options struct {
	Separator string // one character, "tab", or "space" for runs of blanks
	Decimal   string // the decimal mark, "." or ","; the other one may then group thousands
	Header    *bool  // whether the first row names the columns
	SkipLines int    // lines to pass over before looking for the table
	Sheet     string // the worksheet of a workbook, by its name or its position from 1

	Missing    []string // further words that mean a missing value
	NotMissing []string // words such as "NA" that are values of a text column in this file

	Label      string // the column of classes
	MergeCase  bool   // labels that differ only in letter case are one class
	Unlabelled bool   // no labels are read; a [Table] then has no Classes and no Labels
	Weights    string // the column that says how much each row counts; it is no input

	Copy []string // columns whose text a [Reader] passes on

	// The rest shape a table for training, and a [Reader] takes them from its net instead.
	Ignore      []string // columns to leave out
	Use         []string // columns to keep as inputs, though they are counters, identifiers or dates
	Categorical []string // columns of categories, though they hold numbers; letter case then matters in them
	Group       string   // the column that says which rows belong together; it is no input
	Time        string   // the column of numbers or dates that puts the rows in order; it is no input

	// Admit, if set, is told how many rows have been read so far, and how many columns are not
	// ignored. An error from it ends the reading.
	Admit func(rows, columns int) error

	// Like is a net that is to be trained again. Those of its inputs that the file has come first, in
	// its order, and keep their names, kinds and categories; new categories go last. Its label, words
	// for gaps and decimal mark hold unless the options or the file say otherwise.
	Like *ir.Net
}

// inherit adds what a net recorded of the options of its training.
func (o Options) inherit(net *ir.Net) Options {
	if net != nil && net.Table != nil {
		o.Missing = slices.Concat(net.Table.Missing, o.Missing)
		o.MergeCase = o.MergeCase || net.Table.FoldCase
	}
	return o
}

// marks returns the separator, or 0 to guess it, and the decimal mark.
func (o Options) marks() (separator byte, decimal mark, err error) {
	separators := map[string]byte{"": 0, "comma": ',', "semicolon": ';', "tab": '\t', `\t`: '\t', "\t": '\t', "space": ' '}
	separator, ok := separators[strings.ToLower(o.Separator)]
	if !ok {
		if len(o.Separator) != 1 || !strings.Contains(" ,;|:!#$&*/=@^_~", o.Separator) {
			return 0, 0, option.Errorf(`%v is tab, space or one of , ; | : ! # $ & * / = @ ^ _ ~, not %q`, option.Name("Separator"), o.Separator)
		}
		separator = o.Separator[0]
	}
	decimal, ok = map[string]mark{"": unknownMark, ".": pointMark, "point": pointMark, ",": commaMark, "comma": commaMark}[o.Decimal]
	if !ok {
		return 0, 0, option.Errorf(`%v is "." or ",", not %q`, option.Name("Decimal"), o.Decimal)
	}
	if o.SkipLines < 0 {
		return 0, 0, option.Errorf("%v cannot be negative", option.Name("SkipLines"))
	}
	return separator, decimal, nil
}

// findColumn returns the column that an option gives by name, or by position from 1. It is notFound
// for an option that is not set.
func (l *layout) findColumn(given option.Name, name string) (int, error) {
	if name == "" {
		return notFound, nil
	}
	if j := l.byName().find(name); j != notFound {
		return j, nil
	}
	if position, err := strconv.Atoi(name); err == nil && position >= 1 && position <= len(l.names) {
		return position - 1, nil
	}
	if containsFold(l.names, name) {
		return 0, l.errorAt(l.headerLine, 0, "%v: more than one column is called %s; give its position", given, quote(name))
	}
	return 0, l.errorAt(0, 0, "%v: there is no column %s among %s", given, quote(name), quoteAll(l.names))
}

func (l *layout) byName() *vocabulary {
	if l.index == nil {
		l.index = newVocabulary(l.names, fold, looseName)
	}
	return l.index
}

// findColumns returns the columns of a list. A name that was split at its commas is put together again.
func (l *layout) findColumns(given option.Name, names []string) (columns []int, err error) {
	for len(names) > 0 {
		n := min(len(names), 8)
		for n > 1 && l.byName().find(strings.Join(names[:n], ",")) == notFound {
			n--
		}
		j, err := l.findColumn(given, strings.TrimSpace(strings.Join(names[:n], ",")))
		if err != nil {
			return nil, err
		}
		if names = names[n:]; j != notFound {
			columns = append(columns, j)
		}
	}
	return columns, nil
}

// setColumn returns the setting that names a column: by its position, if its name is hard to type
// or is not its alone.
func (l *layout) setColumn(name option.Name, column int) option.Setting {
	text := l.names[column]
	if len(text) > 60 || !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) || l.byName().find(text) != column {
		text = strconv.Itoa(column + 1)
	}
	return option.Set(name, text)
}

// setWord returns the setting that adds one word to a list, which commas would split.
func setWord(name option.Name, word string) option.Setting {
	return option.Set(name, strings.ReplaceAll(word, ",", `\,`))
}
