package goname

import (
	"go/ast"
	"slices"
)

// Declared returns what a declaration adds to its package's scope.
func Declared(decl ast.Decl) (names []string) {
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

// Method returns the type and the name of the method that a declaration is, if it is one.
func Method(decl ast.Decl) (receiver, name string, ok bool) {
	if function, ok := decl.(*ast.FuncDecl); ok && function.Recv.NumFields() == 1 {
		for node := range ast.Preorder(function.Recv.List[0].Type) {
			if id, ok := node.(*ast.Ident); ok {
				return id.Name, function.Name.Name, true
			}
		}
	}
	return "", "", false
}
