package dataset

// Stated limits, beside those of package ir. They are far above real use. A [Reader] streams any
// number of rows, so only the first two apply to it.
const (
	MaxRowBytes  = 8 << 20 // of text in one row
	MaxColumns   = 1 << 17 // in a file, whether they are inputs or not
	MaxFileBytes = 8 << 30 // of a table for training, after decompression
	MaxValues    = 1 << 29 // rows times columns in a table for training
	MaxClasses   = 4096
)
