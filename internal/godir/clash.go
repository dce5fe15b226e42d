package godir

import (
	"fmt"
	"go/ast"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lsnnc/lsnnc/codegen"
	"github.com/lsnnc/lsnnc/internal/goname"
)

type goFile struct {
	path   string
	syntax *ast.File
}

func (f goFile) isTest() bool { return strings.HasSuffix(f.path, "_test.go") }

// parse returns as much of a file as can be read.
func parse(path string, text []byte) goFile {
	syntax, _ := parser.ParseFile(token.NewFileSet(), path, text, parser.ParseComments|parser.SkipObjectResolution)
	return goFile{path, syntax}
}

// otherFiles returns the Go files that the options leave in place, for whichever platform.
func otherFiles(dir string, options codegen.Options) (files []goFile) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		name := entry.Name()
		if !strings.HasSuffix(name, ".go") || name[0] == '_' || name[0] == '.' || slices.Contains(options.FileNames(), name) {
			continue
		}
		if text, err := os.ReadFile(filepath.Join(dir, name)); err == nil {
			if file := parse(filepath.Join(dir, name), text); file.syntax.Name.Name != "" && !file.isStandalone() {
				files = append(files, file)
			}
		}
	}
	return files
}

// isStandalone reports whether a file is kept out of its folder's package, as a generator is.
func (f goFile) isStandalone() bool {
	for _, group := range f.syntax.Comments {
		for _, comment := range group.List {
			if expr, err := constraint.Parse(comment.Text); err == nil && comment.Pos() < f.syntax.Package {
				tag, alone := expr.(*constraint.TagExpr)
				return alone && slices.Contains([]string{"ignore", "tools", "generate", "mage"}, tag.Tag)
			}
		}
	}
	return false
}

func (f goFile) imports() (names []string) {
	for _, spec := range f.syntax.Imports {
		if spec.Name != nil {
			names = append(names, spec.Name.Name)
		} else {
			names = append(names, path.Base(strings.Trim(spec.Path.Value, "\"`")))
		}
	}
	return names
}

// declares returns the names at the top level, and the methods as Type.Name.
func (f goFile) declares() (names []string) {
	for _, decl := range f.syntax.Decls {
		if receiver, name, ok := goname.Method(decl); ok {
			names = append(names, receiver+"."+name)
		}
		names = append(names, goname.Declared(decl)...)
	}
	return names
}

func checkClashes(dir string, options codegen.Options, files []codegen.File) error {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		for _, file := range files {
			if entry.Name() != file.Name && strings.EqualFold(entry.Name(), file.Name) {
				return fmt.Errorf("%s differs from %s only in letter case, which Go refuses", filepath.Join(dir, entry.Name()), file.Name)
			}
		}
	}
	others := otherFiles(dir, options)
	if len(others) == 0 {
		return nil
	}
	declared, used := namesIn(files)
	for _, other := range others {
		switch name := other.syntax.Name.Name; {
		case name == options.Package+"_test" && other.isTest():
			continue
		case name != options.Package:
			return fmt.Errorf("%s is in package %s, not %s: choose another folder or --package", other.path, name, options.Package)
		case options.File == "" && slices.Contains(other.imports(), "C"):
			return fmt.Errorf("%s uses cgo, beside which Go allows no assembly: choose another folder, or -o FILE.go", other.path)
		}
		for _, name := range slices.Concat(other.declares(), other.imports()) {
			if declared[name] {
				return fmt.Errorf("%s declares %s, as the generated code would: choose another folder or a --prefix", other.path, name)
			}
		}
		for _, name := range other.declares() {
			if used[name] {
				return fmt.Errorf("%s declares %s, which the generated code needs from Go: rename it, or choose another folder", other.path, name)
			}
		}
	}
	return nil
}

// namesIn returns what generated code declares, and the packages and predeclared names that it uses.
func namesIn(files []codegen.File) (declared, used map[string]bool) {
	declared, used = map[string]bool{}, map[string]bool{}
	for _, file := range files {
		if !strings.HasSuffix(file.Name, ".go") {
			continue
		}
		parsed := parse(file.Name, file.Content)
		for _, name := range parsed.declares() {
			declared[name] = true
		}
		for _, name := range parsed.imports() {
			used[name] = true
		}
		for node := range ast.Preorder(parsed.syntax) {
			if id, ok := node.(*ast.Ident); ok && types.Universe.Lookup(id.Name) != nil {
				used[id.Name] = true
			}
		}
	}
	return declared, used
}
