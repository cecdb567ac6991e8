package gosource

import (
	"go/ast"
	"slices"
)

// An access is what a function does with package-level variables, with the functions that it names.
// It sets a variable as a whole, and writes any part of it.
type access struct{ reads, writes, sets map[string]bool }

// needsOf names the tests and earlier benchmarks that prepare a variable that this benchmark uses.
// In go test those have run before it, in the same process.
func (s *scope) needsOf(benchmark *ast.FuncDecl, accesses map[*ast.FuncDecl]access) (names []string) {
	own, position := accesses[benchmark], slices.Index(s.tests, benchmark)
	for at, other := range s.tests {
		if at >= position && !isNamed(other, "Test") {
			continue
		}
		for variable := range accesses[other].writes {
			if own.reads[variable] && !own.sets[variable] && (accesses[other].sets[variable] || !own.writes[variable]) {
				names = append(names, other.Name.Name)
				break
			}
		}
	}
	return names
}

func (s *scope) accesses() map[*ast.FuncDecl]access {
	all := map[*ast.FuncDecl]access{}
	for _, function := range s.tests {
		all[function] = access{map[string]bool{}, map[string]bool{}, map[string]bool{}}
		s.addAccess(all[function], function, map[*ast.FuncDecl]bool{})
	}
	return all
}

func (s *scope) addAccess(found access, function *ast.FuncDecl, seen map[*ast.FuncDecl]bool) {
	seen[function] = true
	write := func(target ast.Expr) {
		variable := s.variableOf(target)
		_, isWhole := target.(*ast.Ident)
		found.writes[variable], found.sets[variable] = true, found.sets[variable] || isWhole
	}
	for node := range ast.Preorder(function.Body) {
		switch n := node.(type) {
		case *ast.AssignStmt:
			for _, target := range n.Lhs {
				write(target)
			}
		case *ast.IncDecStmt:
			write(n.X)
		case *ast.Ident:
			if variable := s.variableOf(n); variable != "" {
				found.reads[variable] = true
			} else if called := s.functions[n.Name]; called != nil && !seen[called] {
				s.addAccess(found, called, seen)
			}
		}
	}
}

// variableOf names the package-level variable that an expression is, or is a part of. For anything else it is empty.
func (s *scope) variableOf(expression ast.Expr) string {
	switch e := ast.Unparen(expression).(type) {
	case *ast.IndexExpr:
		return s.variableOf(e.X)
	case *ast.SelectorExpr:
		return s.variableOf(e.X)
	case *ast.StarExpr:
		return s.variableOf(e.X)
	case *ast.Ident:
		// The parser leaves a name from another file unresolved.
		if declared := s.variables[e.Name]; declared != nil && (e.Obj == nil || e.Obj == declared) {
			return e.Name
		}
	}
	return ""
}
