// Package godir fits generated code into a folder that may hold a Go package already.
package godir

import (
	"bytes"
	"errors"
	"fmt"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/lsnnc/lsnnc/codegen"
)

// DefaultPackage names the package for code in a folder: that of the Go files there which these
// options will not replace, or else after the folder.
func DefaultPackage(dir string, options codegen.Options) string {
	for _, file := range otherFiles(dir, options) {
		if !file.isTest() {
			return file.syntax.Name.Name
		}
	}
	if absolute, err := filepath.Abs(dir); err == nil {
		dir = absolute
	}
	name := strings.Map(func(r rune) rune {
		if r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, filepath.Base(dir))
	if !token.IsIdentifier(name) || name == "_" || name == "init" || name == "documentation" {
		name = "net" + name
	}
	if stem, ok := strings.CutSuffix(name, "_test"); ok {
		return stem + "test"
	}
	return name
}

// Changes is how a folder differs from what it should hold, as paths.
type Changes struct {
	Stale    []string // absent, or with other content
	Obsolete []string // generated for the same prefix, and no longer needed
}

// Compare finds what writing the files, which were generated with these options, would change. It
// fails if they would replace anything but an earlier run's, or if the package would not build.
func Compare(dir string, options codegen.Options, files []codegen.File) (changes Changes, err error) {
	header := firstLine(files[0].Content)
	generated, _, _ := strings.Cut(header, " --prefix")
	generated = strings.TrimSuffix(generated, ". DO NOT EDIT.")
	for _, name := range options.FileNames() {
		path := filepath.Join(dir, name)
		i := slices.IndexFunc(files, func(f codegen.File) bool { return f.Name == name })
		present, err := os.ReadFile(path)
		switch first := firstLine(present); {
		case i < 0:
			if first == header {
				changes.Obsolete = append(changes.Obsolete, path)
			}
		case err != nil && !errors.Is(err, fs.ErrNotExist):
			return changes, err
		case first == header || first == "":
			// Git may have checked the file out with Windows line ends.
			if !bytes.Equal(bytes.ReplaceAll(present, []byte("\r\n"), []byte("\n")), files[i].Content) {
				changes.Stale = append(changes.Stale, path)
			}
		case strings.HasPrefix(first, generated):
			return changes, fmt.Errorf("will not replace %s: it was generated with another --prefix", path)
		default:
			return changes, fmt.Errorf("will not replace %s: lsnnc did not generate it", path)
		}
	}
	return changes, checkClashes(dir, options, files)
}

// firstLine returns the first line that is not blank.
func firstLine(text []byte) string {
	line, _, _ := bytes.Cut(bytes.TrimSpace(text), []byte("\n"))
	return string(bytes.TrimSpace(line))
}
