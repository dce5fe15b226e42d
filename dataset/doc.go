// Package dataset reads tables of data as people have them: CSV and its relatives, with or without
// a header, and ARFF, any of them gzipped.
//
// [Load] reads a whole table for training. It works out the separator, the header, the label and
// what each column holds, and says so in a [Summary]. [Options] override each guess. What can be
// read in two ways is refused with an [Error] that names the place and the option.
//
// A [Reader] streams a file for a net that exists. It matches columns to the net's inputs by name,
// and parses on every core.
package dataset
