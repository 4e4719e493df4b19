package main

import (
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"strconv"
	"strings"
)

// A layout is package kernel's types. It is read from source, so that the generator
// runs even while the generated files are out of date.
type layout struct{ pkg *types.Package }

var sizes = types.SizesFor("gc", "amd64")

func readLayout(path string) (layout, error) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, nil, 0)
	if err != nil {
		return layout{}, err
	}
	pkg, err := new(types.Config).Check("kernel", files, []*ast.File{file}, nil)
	return layout{pkg}, err
}

func (l layout) named(name string) types.Type { return l.pkg.Scope().Lookup(name).Type() }

func (l layout) constant(name string) float32 {
	value, _ := constant.Float32Val(l.pkg.Scope().Lookup(name).(*types.Const).Val())
	return value
}

// element returns the type of the entries in a table of the Env.
func (l layout) element(table string) types.Type {
	_, slice := l.find(l.named("Env"), table)
	return slice.(*types.Slice).Elem()
}

// find returns the offset and type of a field with a path such as "Points[1].Gap".
func (l layout) find(in types.Type, path string) (offset int64, _ types.Type) {
	for _, step := range strings.FieldsFunc(path, func(r rune) bool { return strings.ContainsRune(".[]", r) }) {
		if i, err := strconv.Atoi(step); err == nil {
			in = in.Underlying().(*types.Array).Elem()
			offset += int64(i) * sizes.Sizeof(in)
			continue
		}
		field, route, _ := types.LookupFieldOrMethod(in, false, l.pkg, step)
		if field == nil {
			panic("no field " + path)
		}
		for _, i := range route {
			var fields []*types.Var
			for f := range in.Underlying().(*types.Struct).Fields() {
				fields = append(fields, f)
			}
			offset, in = offset+sizes.Offsetsof(fields)[i], fields[i].Type()
		}
	}
	return offset, in
}
