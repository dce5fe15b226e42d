package codegen

import (
	"maps"
	"regexp"
	"slices"

	"github.com/dave/jennifer/jen"
)

// architectures lists each GOARCH for which package kernel has assembly.
var architectures = []string{"amd64", "arm64"}

// otherTarget stands for every build without assembly.
const otherTarget = "other"

// A linker copies the source files that one net's code refers to, under that net's names.
type linker struct {
	names    *names
	routines []string        // those that are copied with their assembly
	topLevel map[string]bool // all that the kernel declares
	roots    map[string]bool // what the net's code refers to
}

func newLinker(names *names, routines []string) *linker {
	l := &linker{names: names, routines: routines, topLevel: map[string]bool{}, roots: map[string]bool{}}
	for _, f := range kernelSource() {
		for _, name := range f.names {
			if l.topLevel[name] && f.target == "" {
				panic("codegen: two of the packages that are copied declare " + name)
			}
			l.topLevel[name] = true
		}
	}
	return l
}

// id refers to a package-level name of the kernel.
func (l *linker) id(name string) *jen.Statement { return jen.Id(l.name(name)) }

func (l *linker) name(name string) string {
	l.roots[name] = true
	return l.renamed(name)
}

// method refers to a method of one of the kernel's types.
func (l *linker) method(name string) *jen.Statement {
	l.roots["."+name] = true
	return jen.Dot(name)
}

func (l *linker) renamed(name string) string {
	if public, ok := l.names.copiedTypes[name]; ok {
		return public
	}
	return l.names.private(name)
}

// link returns the files that every build needs, and the further ones for each target. A target is
// absent if it builds as otherTarget does.
func (l *linker) link() (common []*sourceFile, byTarget map[string][]*sourceFile) {
	common = l.reachable(otherTarget)
	byTarget = map[string][]*sourceFile{otherTarget: slices.Clone(common)}
	for _, arch := range architectures {
		if files := l.reachable(arch); !slices.Equal(files, byTarget[otherTarget]) {
			byTarget[arch] = files
			common = slices.DeleteFunc(common, func(f *sourceFile) bool { return !slices.Contains(files, f) })
		}
	}
	for target, files := range byTarget {
		byTarget[target] = slices.DeleteFunc(files, func(f *sourceFile) bool { return slices.Contains(common, f) })
	}
	if len(byTarget) == 1 {
		return common, nil
	}
	return common, byTarget
}

// reachable returns the files for a target that declare what the roots refer to, directly or not.
// A method counts once its type does and its name is selected anywhere.
func (l *linker) reachable(target string) []*sourceFile {
	files := slices.DeleteFunc(slices.Clone(kernelSource()), func(f *sourceFile) bool { return !l.builds(f, target) })
	used := maps.Clone(l.roots)
	unused := func(f *sourceFile) bool {
		return !slices.ContainsFunc(f.names, func(name string) bool { return used[name] }) &&
			!slices.ContainsFunc(f.methods, func(m method) bool { return used[m.receiver] && used[m.name] })
	}
	for known := -1; known < len(used); {
		known = len(used)
		for _, f := range files {
			if unused(f) {
				continue
			}
			for _, r := range f.references {
				if r.from == "" {
					used[r.name] = true
				}
			}
			for _, name := range f.assemblyNames {
				used[name] = true
			}
		}
	}
	return slices.DeleteFunc(files, unused)
}

// builds reports whether a file is for a target. A routine that has no assembly there, or that the
// net has no use for, takes its version for otherTarget. One without that version is only support.
func (l *linker) builds(f *sourceFile, target string) bool {
	has := func(target string) bool {
		return slices.ContainsFunc(kernelSource(), func(twin *sourceFile) bool { return twin.routine == f.routine && twin.target == target })
	}
	if f.target == "" {
		return true
	}
	if has(otherTarget) && !(has(target) && slices.Contains(l.routines, f.routine)) {
		target = otherTarget
	}
	return f.target == target
}

// copies returns the files' declarations.
func (l *linker) copies(files []*sourceFile) []jen.Code {
	var copies []jen.Code
	for _, f := range files {
		code, text, done := jen.Null(), "", 0
		for _, r := range f.references {
			switch {
			case r.from != "": // through jennifer, which adds the import
				code.Op(text+f.text[done:r.start]).Qual(r.from, r.name)
				text, done = "", r.end
			case l.topLevel[r.name]:
				text, done = text+f.text[done:r.start]+l.renamed(r.name), r.end
			}
		}
		copies = append(copies, code.Op(text+f.text[done:]))
	}
	return copies
}

var assemblySymbol = regexp.MustCompile(`·\w+`)

// assembly returns the files' assembly as one.
func (l *linker) assembly(files []*sourceFile) string {
	text := "#include \"textflag.h\"\n"
	for _, f := range files {
		if f.assembly != "" {
			text += "\n" + assemblySymbol.ReplaceAllStringFunc(f.assembly, func(symbol string) string { return "·" + l.renamed(symbol[len("·"):]) })
		}
	}
	return text
}
