package codegen

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"github.com/lsnnc/lsnnc/internal/kernel"
)

// The build constraints of the two versions of each routine that has a vector kernel.
const (
	vectorBuilds   = "amd64 && !purego && gc"
	portableBuilds = "!amd64 || purego || !gc"
)

// kernelSource is package kernel, cut into pieces that can be copied one by one.
type kernelSource struct {
	common, vector, portable []*declaration
	topLevel                 map[string]bool
	routines                 []routine
}

// A declaration is a function, a method, a type, or a group of constants or variables.
type declaration struct {
	names    []string // a method's starts with a dot
	receiver string
	text     string
	mentions []mention // in order
}

// A mention is a place in a declaration's text that may name another.
type mention struct {
	start, end int
	name       string // a selector's starts with a dot
	from       string // the imported package that it is in, if any
}

// loadKernel reads the kernel as it is for a net of which these facts hold.
func loadKernel(known facts) (*kernelSource, error) {
	source := &kernelSource{topLevel: map[string]bool{}}
	entries, err := fs.ReadDir(kernel.Source, ".")
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		text, err := fs.ReadFile(kernel.Source, entry.Name())
		if err != nil {
			return nil, err
		}
		if err := source.add(entry.Name(), strings.ReplaceAll(string(text), "\r\n", "\n"), known); err != nil {
			return nil, err
		}
	}
	return source, nil
}

// prose matches comments, but not directives. They would be a third of each copy.
var prose = regexp.MustCompile(`(?m)^\t*//( .*)?\n| +// .*`)

func (s *kernelSource) add(name, text string, known facts) error {
	list := &s.common
	switch name {
	case "vector_amd64.s":
		s.routines = splitAssembly(text)
		return nil
	case "dispatch_amd64.go":
		list = &s.vector
	case "dispatch_other.go":
		list = &s.portable
	}
	if name != "influence.go" { // which is part of the API
		text = prose.ReplaceAllString(text, "")
	}
	text, err := known.specialize(name, text)
	if err != nil {
		return err
	}
	file, err := parseGo(name, text)
	if err != nil {
		return err
	}
	imports := map[string]string{}
	for _, spec := range file.Imports {
		imported := strings.Trim(spec.Path.Value, `"`)
		imports[path.Base(imported)] = imported
	}
	for _, decl := range file.Decls {
		d, start := declared(decl)
		if len(d.names) == 0 { // imports
			continue
		}
		d.text = text[start-file.FileStart : decl.End()-file.FileStart]
		d.findMentions(decl, start, imports)
		for _, name := range d.names {
			s.topLevel[name] = d.receiver == ""
		}
		*list = append(*list, d)
	}
	return nil
}

func parseGo(name, text string) (*ast.File, error) {
	return parser.ParseFile(token.NewFileSet(), name, text, parser.ParseComments|parser.SkipObjectResolution)
}

// declared returns what a declaration names, and where it starts with its comment.
func declared(decl ast.Decl) (d *declaration, start token.Pos) {
	d, start = new(declaration), decl.Pos()
	var doc *ast.CommentGroup
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		doc, d.names = decl.Doc, []string{decl.Name.Name}
		if decl.Recv != nil {
			d.names[0], d.receiver = "."+decl.Name.Name, decl.Recv.List[0].Type.(*ast.StarExpr).X.(*ast.Ident).Name
		}
	case *ast.GenDecl:
		doc = decl.Doc
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				d.names = append(d.names, spec.Name.Name)
			case *ast.ValueSpec:
				for _, name := range spec.Names {
					d.names = append(d.names, name.Name)
				}
			}
		}
	}
	if doc != nil {
		start = doc.Pos()
	}
	return d, start
}

// findMentions goes by spelling alone. A local name that matches a package-level one is renamed
// with it, which does no harm; the names of fields and methods must stay.
func (d *declaration) findMentions(decl ast.Decl, start token.Pos, imports map[string]string) {
	members := map[ast.Node]bool{}
	ast.Inspect(decl, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			members[node.Name] = node.Recv != nil
		case *ast.KeyValueExpr:
			members[node.Key] = true
		case *ast.StructType:
			for _, field := range node.Fields.List {
				for _, name := range field.Names {
					members[name] = true
				}
			}
		case *ast.SelectorExpr:
			if x, ok := node.X.(*ast.Ident); ok && imports[x.Name] != "" {
				d.mentions = append(d.mentions, mention{int(node.Pos() - start), int(node.End() - start), node.Sel.Name, imports[x.Name]})
				return false
			}
			members[node.Sel] = true
		case *ast.Ident:
			m := mention{start: int(node.Pos() - start), end: int(node.End() - start), name: node.Name}
			if members[node] {
				m.name = "." + m.name
			}
			d.mentions = append(d.mentions, m)
		}
		return true
	})
}
