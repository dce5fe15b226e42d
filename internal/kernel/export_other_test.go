//go:build !amd64 || purego

package kernel

import "testing"

// EachLevel runs a test on the portable code, which is all that this build has.
func EachLevel(t *testing.T, test func(t *testing.T)) { t.Run("portable", test) }
