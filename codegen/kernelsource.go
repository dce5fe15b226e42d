package codegen

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/lsnnc/lsnnc/internal/kernel"
)

// A sourceFile is a file of package kernel, which is copied whole or not at all.
type sourceFile struct {
	routine, target string // for R_amd64.go, R and amd64; empty in a file for all targets
	text            string // what follows the imports
	assembly        string
	names           []string // declared at the top level
	methods         []method
	references      []reference // in order
}

type method struct{ receiver, name string }

// A reference is a place in a file's text that may name a declaration.
type reference struct {
	start, end int
	name       string // that of a field or a method starts with a dot
	from       string // the imported package that it is in, if any
}

// kernelSource is embedded and compiled, so it can be neither missing nor malformed.
var kernelSource = sync.OnceValue(func() []*sourceFile {
	var files []*sourceFile
	names, _ := fs.Glob(kernel.Source, "*.go")
	for _, name := range names {
		if name != "doc.go" && !strings.HasSuffix(name, "_test.go") {
			files = append(files, readSource(kernel.Source, name))
		}
	}
	return files
})

// Comments would be a third of each copy, and padding a third of the assembly. Directives stay.
var (
	goComment       = regexp.MustCompile(`(?m)^\t*//( .*|go:generate .*)?\n| +// .*`)
	assemblyComment = regexp.MustCompile(`(?m)^\s*(//.*|#include .*)\n`)
	assemblyPadding = regexp.MustCompile(`(,) +|( ) +`)
)

func readSource(folder fs.FS, name string) *sourceFile {
	read := func(name string) string {
		text, _ := fs.ReadFile(folder, name) // most files have no assembly
		return strings.ReplaceAll(string(text), "\r\n", "\n")
	}
	stem, text := strings.TrimSuffix(name, ".go"), read(name)
	f := &sourceFile{assembly: assemblyPadding.ReplaceAllString(assemblyComment.ReplaceAllString(read(stem+".s"), ""), "$1$2")}
	if i := strings.LastIndexByte(stem, '_'); i >= 0 && (stem[i+1:] == otherTarget || slices.Contains(architectures, stem[i+1:])) {
		f.routine, f.target = stem[:i], stem[i+1:]
	}
	if name != "influence.go" { // which is part of the API
		text = goComment.ReplaceAllString(text, "")
	}
	syntax, err := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
	if err != nil {
		panic(err)
	}
	imports, start := map[string]string{}, syntax.Name.End()
	for _, spec := range syntax.Imports {
		imported := strings.Trim(spec.Path.Value, `"`)
		imports[path.Base(imported)] = imported
	}
	for _, decl := range syntax.Decls {
		if group, ok := decl.(*ast.GenDecl); ok && group.Tok == token.IMPORT {
			start = decl.End()
			continue
		}
		if function, ok := decl.(*ast.FuncDecl); ok && function.Recv != nil {
			f.methods = append(f.methods, method{receiverOf(function), "." + function.Name.Name})
		}
		f.names = append(f.names, declaredNames(decl)...)
		f.findReferences(decl, start, imports)
	}
	f.text = text[start-syntax.FileStart:]
	return f
}

func receiverOf(function *ast.FuncDecl) (name string) {
	for node := range ast.Preorder(function.Recv.List[0].Type) {
		if id, ok := node.(*ast.Ident); ok {
			return id.Name
		}
	}
	return ""
}

// declaredNames returns what a declaration adds to its package's scope.
func declaredNames(decl ast.Decl) (names []string) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Recv == nil {
			names = append(names, decl.Name.Name)
		}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				names = append(names, spec.Name.Name)
			case *ast.ValueSpec:
				for _, name := range spec.Names {
					names = append(names, name.Name)
				}
			}
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "_" || name == "init" })
}

// findReferences goes by spelling alone. A local name that matches a package-level one is renamed
// with it, which does no harm; the names of fields and methods must stay.
func (f *sourceFile) findReferences(decl ast.Decl, start token.Pos, imports map[string]string) {
	members := map[ast.Node]bool{}
	addMembers := func(list *ast.FieldList) {
		for _, field := range list.List {
			for _, name := range field.Names {
				members[name] = true
			}
		}
	}
	ast.Inspect(decl, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			members[node.Name] = node.Recv != nil
		case *ast.KeyValueExpr:
			members[node.Key] = true
		case *ast.StructType:
			addMembers(node.Fields)
		case *ast.InterfaceType:
			addMembers(node.Methods)
		case *ast.SelectorExpr:
			if x, ok := node.X.(*ast.Ident); ok && imports[x.Name] != "" {
				f.references = append(f.references, reference{int(node.Pos() - start), int(node.End() - start), node.Sel.Name, imports[x.Name]})
				return false
			}
			members[node.Sel] = true
		case *ast.Ident:
			r := reference{start: int(node.Pos() - start), end: int(node.End() - start), name: node.Name}
			if members[node] {
				r.name = "." + r.name
			}
			f.references = append(f.references, r)
		}
		return true
	})
}
