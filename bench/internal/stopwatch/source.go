package stopwatch

import _ "embed"

// Source is the rest of this package, for building into other programs.
//
//go:embed stopwatch.go
var Source []byte
