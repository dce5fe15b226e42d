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

	"github.com/lsnnc/lsnnc/internal/cell"
	"github.com/lsnnc/lsnnc/internal/goname"
	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/internal/reason"
	"github.com/lsnnc/lsnnc/internal/schema"
)

// A sourceFile is a file of package kernel, reason, schema or cell, which is copied whole or not at all.
type sourceFile struct {
	routine, target string // for R_amd64.go, R and amd64; empty in a file for all targets
	text            string // what follows the imports
	assembly        string
	assemblyNames   []string // those that it defines or refers to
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
	for _, folder := range []fs.FS{kernel.Source, reason.Source, schema.Source, cell.Source} {
		names, _ := fs.Glob(folder, "*.go")
		for _, name := range names {
			if name != "doc.go" && !strings.HasSuffix(name, "_test.go") {
				files = append(files, readSource(folder, name))
			}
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
	for _, symbol := range assemblySymbol.FindAllString(f.assembly, -1) {
		f.assemblyNames = append(f.assemblyNames, symbol[len("·"):])
	}
	if i := strings.LastIndexByte(stem, '_'); i >= 0 && (stem[i+1:] == otherTarget || slices.Contains(architectures, stem[i+1:])) {
		f.routine, f.target = stem[:i], stem[i+1:]
	}
	if name != "influence.go" && name != "reason.go" { // which are part of the API
		text = goComment.ReplaceAllString(text, "")
	}
	syntax, err := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
	if err != nil {
		panic(err)
	}
	imports, start := map[string]string{}, syntax.Name.End()
	for _, spec := range syntax.Imports {
		imported := strings.Trim(spec.Path.Value, `"`)
		if imports[path.Base(imported)] = imported; strings.Contains(imported, "/internal/") {
			imports[path.Base(imported)] = "" // the copies share one package
		}
	}
	for _, decl := range syntax.Decls {
		if group, ok := decl.(*ast.GenDecl); ok && group.Tok == token.IMPORT {
			start = decl.End()
			continue
		}
		if receiver, name, ok := goname.Method(decl); ok {
			f.methods = append(f.methods, method{receiver, "." + name})
		}
		f.names = append(f.names, goname.Declared(decl)...)
		f.findReferences(decl, start, imports)
	}
	f.text = text[start-syntax.FileStart:]
	return f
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
			if x, ok := node.X.(*ast.Ident); ok {
				if from, ok := imports[x.Name]; ok {
					f.references = append(f.references, reference{int(node.Pos() - start), int(node.End() - start), node.Sel.Name, from})
					return false
				}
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
