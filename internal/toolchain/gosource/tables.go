package gosource

import (
	"go/ast"
	"maps"
	"slices"

	"benchpad/internal/analysis/arrange"
)

// deepest bounds each search through declarations, which may refer to each other.
const deepest = 4

// readTable judges the sub-benchmarks of a loop. They are rivals if its table holds code, and that code is what is timed.
func (r reader) readTable(loop *ast.RangeStmt, clue *arrange.Clue) {
	startsSubs := false
	for call := range each[*ast.CallExpr](loop.Body) {
		startsSubs = startsSubs || r.startsSub(call)
	}
	if !startsSubs {
		return
	}
	entries := map[string]bool{rootOf(loop.Key): true, rootOf(loop.Value): true}
	delete(entries, "")
	table := r.literalOf(loop.X, deepest)
	use := r.useOf(loop.Body, entries, deepest)
	areRivals := use.isCalled || use.hasMethodCalled && (table == nil || r.holdsCode(table))
	var names []string
	if table != nil {
		for _, entry := range table.Elts {
			for _, field := range fieldsOf(entry) {
				if name := subName(field); name != "" {
					names = append(names, name)
				}
			}
		}
	}
	conclude(clue, areRivals, names)
}

// A use is what timed code does with a table's entry.
type use struct {
	// isCalled is sure to be code, as in fn(x). hasMethodCalled may be, as in entry.f(x).
	isCalled, hasMethodCalled bool
}

// useOf follows the variables that hold an entry, or something that it made, into closures and helpers.
func (r reader) useOf(body ast.Node, entries map[string]bool, depth int) (found use) {
	entries = maps.Clone(entries)
	isEntry := func(e ast.Expr) bool {
		index, is := e.(*ast.IndexExpr)
		return entries[rootOf(e)] || is && entries[rootOf(index.Index)] && r.isTableOfCode(index.X)
	}
	for assignment := range each[*ast.AssignStmt](body) {
		if name := rootOf(assignment.Lhs[0]); name != "" && isEntry(assignment.Rhs[0]) {
			entries[name] = true
		}
	}
	for _, loop := range timedLoops(body) {
		for call := range each[*ast.CallExpr](loop) {
			_, isSelected := call.Fun.(*ast.SelectorExpr)
			found.isCalled = found.isCalled || isEntry(call.Fun) && !isSelected
			found.hasMethodCalled = found.hasMethodCalled || isEntry(call.Fun)
		}
	}
	for choice := range each[*ast.SwitchStmt](body) {
		isTimed := len(timedLoops(choice)) > 0 || slices.ContainsFunc(timedLoops(body), func(loop ast.Node) bool {
			return loop.Pos() < choice.Pos() && choice.End() < loop.End()
		})
		found.isCalled = found.isCalled || isEntry(choice.Tag) && isTimed
	}
	for call := range each[*ast.CallExpr](body) {
		// The entry is the whole sub-benchmark, or is handed its testing.B.
		isBody := calleeName(call) == "Run" && len(call.Args) == 2 && isEntry(call.Args[1])
		found.isCalled = found.isCalled || isBody || isEntry(call.Fun) && len(call.Args) > 0 && textOf(call.Args[0]) == "b"
		if helper := r.helper(call); helper != nil && depth > 0 {
			if handed := parametersFor(helper, call, isEntry); len(handed) > 0 {
				inner := r.useOf(helper.Body, handed, depth-1)
				found = use{found.isCalled || inner.isCalled, found.hasMethodCalled || inner.hasMethodCalled}
			}
		}
	}
	return found
}

func parametersFor(function *ast.FuncDecl, call *ast.CallExpr, isChosen func(ast.Expr) bool) map[string]bool {
	chosen, at := map[string]bool{}, 0
	for _, field := range function.Type.Params.List {
		for _, name := range field.Names {
			if at < len(call.Args) && isChosen(call.Args[at]) {
				chosen[name.Name] = true
			}
			at++
		}
	}
	return chosen
}

// literalOf finds the table that an expression stands for: by a variable's name, or as what a function returns.
func (r reader) literalOf(expression ast.Expr, depth int) *ast.CompositeLit {
	switch e := expression.(type) {
	case *ast.CompositeLit:
		return e
	case *ast.Ident:
		if depth > 0 {
			return r.literalOf(r.valueOf(e.Name), depth-1)
		}
	case *ast.CallExpr:
		if function := r.functions[rootOf(e.Fun)]; function != nil {
			for literal := range each[*ast.CompositeLit](function.Body) {
				return literal
			}
		}
	}
	return nil
}

func (r reader) isTableOfCode(expression ast.Expr) bool {
	table := r.literalOf(expression, deepest)
	return table != nil && r.holdsCode(table)
}

// holdsCode looks for a function or an interface in the table's type. An imported
// interface cannot be seen, but shows in entries that are made in different ways.
func (r reader) holdsCode(table *ast.CompositeLit) bool {
	makers := map[int]string{}
	for _, entry := range table.Elts {
		for column, field := range fieldsOf(entry) {
			if maker := makerOf(field); maker != "" && makers[column] != "" && maker != makers[column] {
				return true
			} else if maker != "" {
				makers[column] = maker
			}
		}
	}
	return table.Type != nil && r.typeHoldsCode(table.Type, deepest)
}

func (r reader) typeHoldsCode(root ast.Expr, depth int) (holds bool) {
	ast.Inspect(root, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.FuncType:
			holds = true
		case *ast.Field:
			holds = holds || r.typeHoldsCode(n.Type, depth)
			return false
		case *ast.Ident:
			holds = holds || depth > 0 && r.valueOf(n.Name) != nil && r.typeHoldsCode(r.valueOf(n.Name), depth-1)
		}
		return !holds
	})
	return holds
}

// fieldsOf lists an entry's key, if it has one, and its values.
func fieldsOf(entry ast.Expr) (fields []ast.Expr) {
	if pair, is := entry.(*ast.KeyValueExpr); is {
		fields, entry = []ast.Expr{pair.Key}, pair.Value
	}
	literal, is := entry.(*ast.CompositeLit)
	if !is || literal.Type != nil {
		return append(fields, entry)
	}
	for _, field := range literal.Elts {
		if pair, is := field.(*ast.KeyValueExpr); is {
			field = pair.Value
		}
		fields = append(fields, field)
	}
	return fields
}

// makerOf names the constructor or the type that makes a value.
func makerOf(value ast.Expr) string {
	switch v := value.(type) {
	case *ast.UnaryExpr:
		return makerOf(v.X)
	case *ast.CompositeLit:
		if v.Type != nil {
			return textOf(v.Type)
		}
	case *ast.CallExpr:
		if textOf(v.Fun) == "new" {
			return textOf(v)
		}
		return textOf(v.Fun)
	}
	return ""
}
