package codegen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"
	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/internal/lower"
)

// A kernelCopy is the part of package kernel that one net's code reaches, under that net's names.
type kernelCopy struct {
	source                   *kernelSource
	names                    *names
	common, vector, portable []*declaration
	used                     map[string]bool
	sections                 map[string]bool // the optional sections of assembly that the net needs
}

// newKernelCopy takes the vector version of a routine only if the net has tables for it.
func newKernelCopy(p *lower.Program, vector bool, names *names) (*kernelCopy, error) {
	source, err := loadKernel(factsOf(p))
	if err != nil {
		return nil, err
	}
	projects := p.Bytes != nil && p.Bytes.Summed
	worthwhile := map[string]bool{
		".fused":         projects,
		"placement":      projects || p.Movable,
		".placeFloats":   p.Movable,
		".classifyFours": projects,
		".scan":          p.Bytes != nil && !projects,
		".maxima":        p.Sweep > 0,
		".lanes":         p.Ceilings > 0,
		"denseSums":      hasStep(p, kernel.StepDense) || hasPart(p, kernel.PartPolytope),
		".tiles":         slices.ContainsFunc(p.Parts, func(p kernel.Part) bool { return p.Lanes > 1 }),
	}
	k := &kernelCopy{
		source: source, names: names, common: source.common, vector: source.vector,
		used: map[string]bool{}, sections: sections(p),
	}
	for _, d := range source.portable {
		if vector && worthwhile[d.names[0]] {
			k.portable = append(k.portable, d)
			continue
		}
		k.common = append(k.common, d)
		k.vector = slices.DeleteFunc(k.vector, func(twin *declaration) bool { return twin.names[0] == d.names[0] })
	}
	return k, nil
}

// sections lists the optional sections of assembly that a net reaches, by the names in the source.
func sections(p *lower.Program) map[string]bool {
	needed := map[string]bool{}
	passes := func(chunks int) { // each takes 4 chunks, and the last takes the rest
		needed[fmt.Sprint("chunks", min(chunks, 4))], needed[fmt.Sprint("chunks", chunks%4)] = true, true
	}
	if p.Bytes != nil {
		needed["curves"], needed["words"] = len(p.Bytes.Knots) > 0, p.Bytes.Words > 1
		passes(p.Bytes.Chunks)
	}
	for _, step := range p.Steps {
		passes(int(step.Chunks))
	}
	for _, part := range p.Parts {
		for chunks := 1; chunks <= 4 && part.Kind == kernel.PartPolytope; chunks++ {
			passes(chunks)
		}
		if part.Lanes > 1 {
			needed[fmt.Sprint("kind", part.Kind)] = true
		}
	}
	return needed
}

// id refers to a package-level name of the kernel.
func (k *kernelCopy) id(name string) *jen.Statement { return jen.Id(k.name(name)) }

func (k *kernelCopy) name(name string) string {
	k.used[name] = true
	return k.renamed(name)
}

// method refers to a method of one of the kernel's types.
func (k *kernelCopy) method(name string) *jen.Statement {
	k.used["."+name] = true
	return jen.Dot(name)
}

func (k *kernelCopy) renamed(name string) string {
	if name == "Influence" { // the one type that is part of the API
		return k.names.prefix + name
	}
	return k.names.private(name)
}

func (k *kernelCopy) needs(d *declaration) bool {
	return slices.ContainsFunc(d.names, func(name string) bool { return k.used[name] }) && (d.receiver == "" || k.used[d.receiver])
}

// declarations returns all that the code so far refers to, directly or not.
func (k *kernelCopy) declarations() (common, vector, portable []jen.Code) {
	for known := -1; known < len(k.used); {
		known = len(k.used)
		for _, d := range slices.Concat(k.common, k.vector, k.portable) {
			if !k.needs(d) {
				continue
			}
			for _, m := range d.mentions {
				if m.from == "" {
					k.used[m.name] = true
				}
			}
		}
	}
	return k.copies(k.common), k.copies(k.vector), k.copies(k.portable)
}

func (k *kernelCopy) copies(from []*declaration) []jen.Code {
	var copies []jen.Code
	for _, d := range from {
		if !k.needs(d) {
			continue
		}
		code, text, done := jen.Null(), "", 0
		for _, m := range d.mentions {
			switch {
			case m.from != "": // through jennifer, which adds the import
				code.Op(text+d.text[done:m.start]).Qual(m.from, m.name)
				text, done = "", m.end
			case k.source.topLevel[m.name]:
				text, done = text+d.text[done:m.start]+k.renamed(m.name), m.end
			}
		}
		copies = append(copies, code.Op(text+d.text[done:]))
	}
	return copies
}

// assembly returns the routines that the declarations refer to.
func (k *kernelCopy) assembly() string {
	var text strings.Builder
	text.WriteString("#include \"textflag.h\"\n")
	for _, r := range k.source.routines {
		if !k.used[r.name] {
			continue
		}
		text.WriteString("\nTEXT ·" + k.renamed(r.name))
		for _, piece := range r.pieces {
			if piece.section == "" || k.sections[piece.section] {
				text.WriteString(piece.text)
			}
		}
	}
	return text.String()
}
