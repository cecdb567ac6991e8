package gosource

import (
	"fmt"
	"go/ast"
	"iter"
	"strings"
)

// each yields the nodes of one type within a root.
func each[T ast.Node](root ast.Node) iter.Seq[T] {
	return func(yield func(T) bool) {
		for node := range ast.Preorder(root) {
			if wanted, is := node.(T); is && !yield(wanted) {
				return
			}
		}
	}
}

// rootOf is the name that an expression starts with: a, in a.b[i].c(x).
func rootOf(expression ast.Expr) string {
	switch e := expression.(type) {
	case *ast.Ident:
		return strings.TrimPrefix(e.Name, "_")
	case *ast.SelectorExpr:
		return rootOf(e.X)
	case *ast.IndexExpr:
		return rootOf(e.X)
	case *ast.CallExpr:
		return rootOf(e.Fun)
	}
	return ""
}

func calleeName(call *ast.CallExpr) string {
	if selector, is := call.Fun.(*ast.SelectorExpr); is {
		return selector.Sel.Name
	}
	return rootOf(call.Fun)
}

func selects(root ast.Node, name string) bool {
	if root == nil {
		return false
	}
	for selector := range each[*ast.SelectorExpr](root) {
		if selector.Sel.Name == name {
			return true
		}
	}
	return false
}

// timedLoops finds the loops over b.N, b.Loop and pb.Next.
func timedLoops(root ast.Node) (loops []ast.Node) {
	for statement := range each[ast.Stmt](root) {
		var bound ast.Node
		switch loop := statement.(type) {
		case *ast.ForStmt:
			bound = loop.Cond
		case *ast.RangeStmt:
			bound = loop.X
		}
		if selects(bound, "N") || selects(bound, "Loop") || selects(bound, "Next") {
			loops = append(loops, statement)
		}
	}
	return loops
}

// shapeOf writes what a sub-benchmark does, without the data that it does it to. The
// set-up counts only if the timed code calls something that it made.
func (r reader) shapeOf(body ast.Expr) string {
	own := map[string]ast.Expr{}
	addValues(own, body)
	for spec := range each[*ast.ValueSpec](body) {
		own[spec.Names[0].Name] = spec.Names[0]
	}
	parts := timedLoops(body)
	for _, loop := range parts {
		for call := range each[*ast.CallExpr](loop) {
			if own[rootOf(call.Fun)] != nil {
				parts = nil
			}
		}
	}
	if parts == nil {
		parts = []ast.Node{body}
	}
	var shape strings.Builder
	for _, part := range parts {
		ast.Inspect(part, func(node ast.Node) bool { return r.writeShape(&shape, node) })
	}
	return shape.String()
}

func (r reader) writeShape(shape *strings.Builder, node ast.Node) (goesDeeper bool) {
	switch n := node.(type) {
	case *ast.CallExpr:
		if _, isConversion := n.Fun.(*ast.ArrayType); !isConversion && calleeName(n) != "Repeat" {
			shape.WriteString(rootOf(n.Fun) + "(")
		}
		return calleeName(n) != "Repeat"
	case *ast.SelectorExpr:
		shape.WriteString(textOf(n))
	case *ast.CompositeLit:
		if name, is := n.Type.(*ast.Ident); is {
			shape.WriteString(name.Name)
		}
		return false
	case *ast.Ident:
		// A switch such as usePool picks between two ways.
		if _, isClosure := r.valueOf(n.Name).(*ast.FuncLit); isClosure || r.functions[n.Name] != nil || n.Name == "true" {
			shape.WriteString(n.Name)
		}
	case *ast.IndexExpr, ast.Stmt:
		fmt.Fprintf(shape, "%T", n)
	case *ast.BinaryExpr:
		_, left := n.X.(*ast.BasicLit)
		if _, right := n.Y.(*ast.BasicLit); !left || !right {
			shape.WriteString(n.Op.String())
		}
	}
	return true
}
