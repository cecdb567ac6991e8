package gosource

import (
	"go/ast"
	"iter"
	"strconv"
	"strings"

	"benchpad/internal/runner/protocol"
)

// flagsIn yields the flags that can be read without running anything, each with the expression of its default. A run finds the rest.
func flagsIn(root ast.Node) iter.Seq2[protocol.Flag, ast.Expr] {
	return func(yield func(protocol.Flag, ast.Expr) bool) {
		for node := range ast.Preorder(root) {
			call, is := node.(*ast.CallExpr)
			if !is {
				continue
			}
			kind, isFlag := strings.CutPrefix(textOf(call.Fun), "flag.")
			args := call.Args
			if strings.HasSuffix(kind, "Var") && len(args) == 4 {
				args = args[1:]
			}
			if !isFlag || len(args) != 3 || strings.HasSuffix(kind, "Func") {
				continue
			}
			name, err := strconv.Unquote(textOf(args[0]))
			flag := protocol.Flag{Name: name, Default: plain(args[1]), Usage: plain(args[2]), IsBool: strings.HasPrefix(kind, "Bool")}
			if err == nil && !yield(flag, args[1]) {
				return
			}
		}
	}
}

// ConstantFlags returns the flags whose default is written in the source. Any other default may come from the environment.
func ConstantFlags(files []File) (flags []protocol.Flag) {
	for _, file := range files {
		if p, problems := parse(file, nil); problems == nil {
			for flag, value := range flagsIn(p.syntax) {
				if isConstant(value) {
					flags = append(flags, flag)
				}
			}
		}
	}
	return flags
}

func isConstant(expression ast.Expr) bool {
	switch e := ast.Unparen(expression).(type) {
	case *ast.BasicLit:
		return true
	case *ast.Ident:
		return e.Name == "true" || e.Name == "false" || e.Obj != nil && e.Obj.Kind == ast.Con
	case *ast.SelectorExpr:
		return textOf(e.X) == "time" || textOf(e.X) == "math"
	case *ast.UnaryExpr:
		return isConstant(e.X)
	case *ast.BinaryExpr:
		return isConstant(e.X) && isConstant(e.Y)
	}
	return false
}
