// Package dataset reads tables of data as people have them: CSV and its relatives, ARFF and JSON
// lines, any of them gzipped. Importing dataset/parquet or dataset/xlsx adds that format.
//
// [Load] reads a whole table for training. It works out the separator, the header, the label and
// what each column holds, and says so in a [Summary]. What can be read in two ways is refused with
// an [Error] that names the place, and the field of [Options] that settles it.
//
// A [Reader] streams a file for a net that exists. It matches columns to the net's inputs by name,
// and parses on every core.
package dataset
