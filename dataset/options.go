package dataset

// Options override what a reader would otherwise work out from a file. The zero value guesses all.
// A column is given by its name, or by its position from 1.
type Options struct {
	Separator string // one character, "tab", or "space" for runs of blanks
	Decimal   string // the decimal mark, "." or ","; the other one may then group thousands
	Header    *bool  // whether the first row names the columns
	SkipLines int    // lines to pass over before looking for the table

	Missing    []string // further words that mean a missing value
	NotMissing []string // words such as "NA" that are values of a text column in this file

	Label string // the column of classes

	// The rest shape a table for training, and a [Reader] takes them from its net instead.
	Ignore      []string // columns to leave out
	Use         []string // columns to keep as inputs, though they look like identifiers or dates
	Categorical []string // columns of categories, though they hold numbers
	MergeCase   bool     // labels that differ only in letter case are one class
	Unlabelled  bool     // no column is the label; the table has no Classes and no Labels
}
