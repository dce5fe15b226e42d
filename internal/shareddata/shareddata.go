// Package shareddata finds the public data sets that some tests use. They are not part of the
// project: they lie in a folder named shared beside the checkout, or where LSNNC_SHARED says.
package shareddata

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Path returns the place of a file such as "data/letter.csv", and skips the test if it is absent.
func Path(t testing.TB, name string) string {
	t.Helper()
	goMod, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		t.Fatal(err)
	}
	beside := filepath.Join(filepath.Dir(string(goMod)), "..", "shared")
	path := filepath.Join(cmp.Or(os.Getenv("LSNNC_SHARED"), beside), name)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("%s is not here", name)
	}
	return path
}
