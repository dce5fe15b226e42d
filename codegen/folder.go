package codegen

import (
	"bufio"
	"errors"
	"fmt"
	"go/build"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

// DefaultPackage names the package for code in a folder: that of the Go files there which these
// options will not replace, or else after the folder.
func (o Options) DefaultPackage(dir string) string {
	context := build.Default
	context.ReadDir = func(dir string) (kept []fs.FileInfo, err error) {
		entries, err := os.ReadDir(dir)
		for _, entry := range entries {
			if info, err := entry.Info(); err == nil && !slices.Contains(o.FileNames(), entry.Name()) {
				kept = append(kept, info)
			}
		}
		return kept, err
	}
	if present, _ := context.ImportDir(dir, 0); present.Name != "" {
		return present.Name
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
	if !token.IsIdentifier(name) || name == "_" || name == "init" {
		return "net" + name
	}
	return name
}

// Outdated returns the paths in dir that an earlier run generated for this prefix, and that files
// do not replace. It fails if files would replace anything else.
func (o Options) Outdated(dir string, files []File) ([]string, error) {
	var outdated []string
	for _, name := range o.FileNames() {
		path := filepath.Join(dir, name)
		replaced := slices.ContainsFunc(files, func(f File) bool { return f.Name == name })
		first, err := firstLine(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case first == o.header():
			if !replaced {
				outdated = append(outdated, path)
			}
		case !replaced:
		case err != nil:
			return nil, err
		case strings.HasPrefix(first, headerStart):
			return nil, fmt.Errorf("will not replace %s: it was generated with another --prefix", path)
		case first != "":
			return nil, fmt.Errorf("will not replace %s: lsnnc did not generate it", path)
		}
	}
	return outdated, nil
}

// Rival returns a file in dir that was generated for the same prefix under another name, and so
// declares what these options do; or "" if there is none.
func (o Options) Rival(dir string) string {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if name := entry.Name(); entry.Type().IsRegular() && strings.HasSuffix(name, ".go") && !slices.Contains(o.FileNames(), name) {
			if first, _ := firstLine(filepath.Join(dir, name)); first == o.header() {
				return filepath.Join(dir, name)
			}
		}
	}
	return ""
}

// firstLine returns a file's first line that is not blank.
func firstLine(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	lines := bufio.NewScanner(file)
	for lines.Scan() {
		if line := strings.TrimSpace(lines.Text()); line != "" {
			return line, nil
		}
	}
	return "", lines.Err()
}
