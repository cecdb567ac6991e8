package assist

import (
	"cmp"
	"errors"
	"go/ast"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing/fstest"

	"benchpad/internal/result"
	"benchpad/internal/toolchain/gosource"
	"benchpad/internal/toolchain/manifest"
	"benchpad/internal/toolchain/project"
)

// An Assistant keeps the packages that it has imported.
type Assistant struct {
	// root stands before every path. It is empty in the page.
	root     string
	archives map[string]string
	importer types.Importer
}

// New makes one that works below a folder.
func New(root string) *Assistant { return &Assistant{root: root} }

// A checked is the package of a question's file.
type checked struct {
	*Assistant
	Question
	positions *token.FileSet
	file      *ast.File
	pkg       *types.Package
	info      *types.Info
	// own has the user's packages by folder. One that is being checked is nil.
	own      map[string]*types.Package
	needs    []string
	problems gosource.Problems
	// isPartial is set if an import is not known, after which only one kind of error can be trusted.
	isPartial bool
}

func (a *Assistant) check(q Question) *checked {
	c := &checked{Assistant: a, Question: q, positions: token.NewFileSet(), own: map[string]*types.Package{}}
	c.info = &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}}
	files := c.parse(path.Dir(q.File))
	if c.file = files[q.File]; c.file == nil {
		return c
	}
	c.pkg = c.checkFiles(files, c.file.Name.Name, c.info)
	if c.isPartial {
		c.problems = slices.DeleteFunc(c.problems, func(problem gosource.Problem) bool { return !missingMember.MatchString(problem.Message) })
	}
	return c
}

// parse takes the files that WebAssembly has, and the one in question.
func (c *checked) parse(folder string) map[string]*ast.File {
	view := fstest.MapFS{}
	for _, file := range c.Source.Files {
		view[file.Name] = &fstest.MapFile{Data: []byte(file.Text)}
	}
	found, _ := project.Targets["wasm"].Import(view, folder, false) // It lists what it leaves out even so.
	chosen := slices.DeleteFunc(slices.Clone(c.Source.Files), func(file result.File) bool {
		base := path.Base(file.Name)
		isLeftOut := slices.Contains(found.IgnoredGoFiles, base) || !strings.HasSuffix(base, ".go") || strings.ContainsAny(base[:1], "._")
		c.isPartial = c.isPartial || isLeftOut && file.Name == c.File && len(c.Source.Files) > 1
		return path.Dir(file.Name) != folder || isLeftOut && file.Name != c.File
	})
	return gosource.Sketch(c.positions, chosen, c.Standard)
}

func (c *checked) checkFiles(files map[string]*ast.File, name string, info *types.Info) *types.Package {
	var chosen []*ast.File
	for _, file := range c.Source.Files {
		if syntax := files[file.Name]; syntax != nil && syntax.Name.Name == name {
			chosen = append(chosen, syntax)
		}
	}
	config := types.Config{Importer: c, Sizes: types.SizesFor("gc", "wasm"), Error: func(err error) {
		if found, is := errors.AsType[types.Error](err); is && info != nil && c.positions.File(found.Pos) != nil && !strings.HasPrefix(found.Msg, "\t") {
			at := c.positions.Position(found.Pos)
			c.problems = append(c.problems, gosource.Problem{File: c.positions.File(found.Pos).Name(), Line: at.Line, Column: at.Column, Message: found.Msg})
		}
	}}
	pkg, _ := config.Check(name, c.positions, chosen, info) // Each error has been told.
	return pkg
}

var missingMember = regexp.MustCompile(`^undefined: \w+\.\w+`)

var errUnknown = errors.New("it is not compiled yet")

// Import makes it a types.Importer.
func (c *checked) Import(importPath string) (*types.Package, error) {
	archive := c.Compiled[importPath]
	if importPath == "unsafe" {
		return types.Unsafe, nil
	}
	if slices.Contains(c.Standard, importPath) {
		archive = c.root + manifest.ArchivePath("wasm", importPath)
		if _, missing := os.Stat(archive); missing != nil {
			c.needs = append(c.needs, importPath)
			return nil, missing
		}
	}
	if archive != "" {
		return c.importArchive(importPath, archive)
	}
	if pkg := c.importOwn(importPath); pkg != nil {
		return pkg, nil
	}
	c.isPartial = true
	return nil, errUnknown
}

func (a *Assistant) importArchive(importPath, archive string) (*types.Package, error) {
	// An importer never forgets a package, so another version of one needs a new importer.
	if a.importer == nil || cmp.Or(a.archives[importPath], archive) != archive {
		a.archives = map[string]string{}
		a.importer = importer.ForCompiler(token.NewFileSet(), "gc", func(wanted string) (io.ReadCloser, error) { return os.Open(a.archives[wanted]) })
	}
	a.archives[importPath] = archive
	return a.importer.Import(importPath)
}

func (c *checked) importOwn(importPath string) *types.Package {
	folder, isOwn := project.FolderOf(c.Source.Files, importPath)
	if pkg, isKnown := c.own[folder]; isKnown || !isOwn {
		return pkg
	}
	c.own[folder] = nil
	files := c.parse(folder)
	for _, file := range files {
		if name := file.Name.Name; !strings.HasSuffix(name, "_test") && c.own[folder] == nil {
			c.own[folder] = c.checkFiles(files, name, nil)
		}
	}
	return c.own[folder]
}

func (c *checked) qualify(pkg *types.Package) string {
	if pkg == c.pkg {
		return ""
	}
	return pkg.Name()
}
