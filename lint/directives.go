package lint

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

const (
	directivePrefix = "//isotick:"
	markDirective   = directivePrefix + "deterministic"
	allowDirective  = directivePrefix + "allow"
	floatsDirective = allowDirective + "-floats"
)

// exceptions are the stretches of source that an allow directive covers.
type exceptions []span

type span struct{ start, end token.Pos }

func (e exceptions) cover(pos token.Pos) bool {
	return slices.ContainsFunc(e, func(s span) bool { return s.start <= pos && pos < s.end })
}

func isMarked(file *ast.File) bool {
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if name, _ := splitDirective(comment); name == markDirective && comment.Pos() < file.Package {
				return true
			}
		}
	}
	return false
}

// allowsFloats reports whether a file has the directive that lets it use floats whose
// products are all rounded.
func allowsFloats(file *ast.File) bool {
	return slices.ContainsFunc(file.Comments, func(group *ast.CommentGroup) bool {
		return slices.ContainsFunc(group.List, func(comment *ast.Comment) bool {
			name, reason := splitDirective(comment)
			return name == floatsDirective && reason != ""
		})
	})
}

func splitDirective(comment *ast.Comment) (name, reason string) {
	words := strings.Fields(comment.Text)
	return words[0], strings.Join(words[1:], " ")
}

// readDirectives collects the exceptions. It also reports faulty directives,
// in unmarked packages too, since a mistyped mark would silence every check.
func readDirectives(pass *analysis.Pass, files []*ast.File) exceptions {
	var all exceptions
	for _, file := range files {
		for _, group := range file.Comments {
			for _, comment := range group.List {
				switch name, reason := splitDirective(comment); {
				case name == allowDirective && reason != "":
					all = append(all, allowedSpan(pass.Fset.File(file.FileStart), file, group, comment))
				case name == floatsDirective && reason != "":
				case name == allowDirective || name == floatsDirective:
					pass.Reportf(comment.Pos(), "%s needs a reason; say after it why every machine gets the same result", name)
				case name == markDirective && comment.Pos() > file.Package:
					pass.Reportf(comment.Pos(), "%s has no effect here; move it above the package clause", name)
				case name != markDirective && strings.HasPrefix(name, directivePrefix):
					pass.Reportf(comment.Pos(), "unknown directive %s; write %s or %s REASON", name, markDirective, allowDirective)
				case name == "//" && "//"+reason == markDirective:
					pass.Reportf(comment.Pos(), "a directive has no space after the slashes; write %s", markDirective)
				}
			}
		}
	}
	return all
}

// allowedSpan returns the declaration that the comment documents, else its own
// line if it follows code, else the line after its group.
func allowedSpan(lines *token.File, file *ast.File, group *ast.CommentGroup, comment *ast.Comment) span {
	own := lineSpan(lines, comment.Pos())
	var documented ast.Node
	followsCode := false
	ast.Inspect(file, func(node ast.Node) bool {
		if _, isComment := node.(*ast.CommentGroup); isComment || node == nil {
			return false
		}
		if docOf(node) == group {
			documented = node
		}
		for _, pos := range []token.Pos{node.Pos(), node.End() - 1} {
			followsCode = followsCode || own.start <= pos && pos < comment.Pos()
		}
		return true
	})
	switch {
	case documented != nil:
		return span{documented.Pos(), documented.End()}
	case followsCode:
		return own
	}
	return lineSpan(lines, lineSpan(lines, group.End()-1).end)
}

func lineSpan(lines *token.File, pos token.Pos) span {
	number := lines.PositionFor(pos, false).Line
	if number == lines.LineCount() {
		return span{lines.LineStart(number), lines.Pos(lines.Size())}
	}
	return span{lines.LineStart(number), lines.LineStart(number + 1)}
}

func docOf(node ast.Node) *ast.CommentGroup {
	switch node := node.(type) {
	case *ast.FuncDecl:
		return node.Doc
	case *ast.GenDecl:
		return node.Doc
	case *ast.TypeSpec:
		return node.Doc
	case *ast.ValueSpec:
		return node.Doc
	case *ast.Field:
		return node.Doc
	}
	return nil
}
