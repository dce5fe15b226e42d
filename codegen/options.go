package codegen

import (
	"fmt"
	"go/build"
	"go/token"
	"io"
	"regexp"
	"strings"
)

// portableName is what the go command takes as a file's name, in a module that can be published.
var portableName = regexp.MustCompile(`^[\pL0-9][\pL0-9 ._+,=@~#%&()!$^{}\[\]-]*\.go$`)

// check refuses names with which Go would reject the code, skip it, or build it for one platform.
func (o Options) check() error {
	switch {
	case !token.IsIdentifier(o.Package) || o.Package == "_" || o.Package == "init" || o.Package == "documentation":
		return fmt.Errorf("%q cannot be the name of a Go package", o.Package)
	case strings.HasSuffix(o.Package, "_test"):
		return fmt.Errorf("%q cannot be the name of the package: Go keeps such names for tests", o.Package)
	case !token.IsIdentifier(o.Prefix+"X") || strings.HasPrefix(o.Prefix, "_"):
		return fmt.Errorf("the prefix %q must be a letter followed by letters, digits or _", o.Prefix)
	case o.File == "":
		return nil
	case !strings.HasSuffix(o.File, ".go") || strings.HasSuffix(o.File, "_test.go"):
		return fmt.Errorf("%q must end in .go, and not in _test.go", o.File)
	case !portableName.MatchString(o.File):
		return fmt.Errorf("%q would be skipped or refused by Go: start it with a letter or a digit, and use no quotes or wildcards", o.File)
	case !buildsEverywhere(o.File):
		return fmt.Errorf("%q would be built for one platform only, since its name ends in that of a system or a processor", o.File)
	}
	return nil
}

// buildsEverywhere asks whether Go would build a file of this name for a platform that it does not know.
func buildsEverywhere(name string) bool {
	context := build.Context{GOOS: "none", GOARCH: "none", OpenFile: func(string) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader("package p")), nil
	}}
	matches, _ := context.MatchFile(".", name)
	return matches
}
