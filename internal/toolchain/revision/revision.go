// Package revision copies a git revision to a temporary folder, where it builds as it would in the repository.
//
// [Export] writes the files through an index of its own, so the working tree, the index, the stash and the list of
// worktrees are never touched. modules.go redirects the paths in go.mod and go.work that the move would break.
package revision

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// A Copy is the files of one revision.
type Copy struct {
	// Name is the revision with its commit, and Current describes the working tree in the same way.
	Name, Current string
	// top is the repository's working tree, and root the copy of it, within scratch.
	top, root, scratch string
}

// A repository runs git in a folder.
type repository string

func (r repository) git(ctx context.Context, env []string, args ...string) (string, error) {
	var stderr bytes.Buffer
	// Otherwise git status would refresh the index.
	cmd := exec.CommandContext(ctx, "git", append([]string{"--no-optional-locks"}, args...)...)
	cmd.Dir, cmd.Stderr = string(r), &stderr
	cmd.Env = append(cmd.Environ(), env...)
	stdout, err := cmd.Output()
	if err != nil && stderr.Len() > 0 {
		err = errors.New("git: " + strings.TrimSpace(stderr.String()))
	}
	return strings.TrimSuffix(string(stdout), "\n"), err
}

func (r repository) commitOf(ctx context.Context, revision string) string {
	commit, _ := r.git(ctx, nil, "rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}") // An unknown one has none.
	return commit
}

// Exists reports whether the repository around a folder has this revision.
func Exists(ctx context.Context, folder, revision string) bool {
	return repository(folder).commitOf(ctx, revision) != ""
}

// Export copies a revision of the repository that a folder is in. The caller closes it.
func Export(ctx context.Context, folder, revision string) (*Copy, error) {
	if _, err := exec.LookPath("git"); err != nil {
		return nil, fmt.Errorf("there is no file or folder %s, and a revision needs git on the PATH", revision)
	}
	top, err := repository(folder).git(ctx, nil, "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, fmt.Errorf("there is no file or folder %s, and a revision needs the code to be in a git repository (%w)", revision, err)
	}
	repo := repository(top)
	commit := repo.commitOf(ctx, revision)
	if commit == "" {
		return nil, repo.explainUnknown(ctx, revision)
	}
	c := &Copy{Name: nameOf(revision, commit), Current: repo.describeTree(ctx), top: realPath(top)}
	if c.scratch, err = os.MkdirTemp("", "benchpad-old-"); err != nil {
		return nil, err
	}
	c.scratch = realPath(c.scratch)
	c.root = filepath.Join(c.scratch, "tree", filepath.Base(c.top))
	if err = c.checkOut(ctx, repo, commit, c.root); err == nil {
		err = c.redirectModules(ctx)
	}
	if err != nil {
		c.Close()
		return nil, fmt.Errorf("could not copy %s: %w", c.Name, err)
	}
	return c, nil
}

// Close removes the copy.
func (c *Copy) Close() { os.RemoveAll(c.scratch) }

// PathOf returns where a path of the working tree is in the copy. It may not exist there.
func (c *Copy) PathOf(path string) (copied string, isInRepository bool) {
	within, err := filepath.Rel(c.top, realPath(path))
	return filepath.Join(c.root, within), err == nil && filepath.IsLocal(within)
}

// realPath resolves the symbolic links in as much of a path as exists.
func realPath(path string) string {
	path, _ = filepath.Abs(path) // It fails only with no working directory, and git has then failed already.
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	} else if parent := filepath.Dir(path); parent != path {
		return filepath.Join(realPath(parent), filepath.Base(path))
	}
	return path
}

// checkOut does not use git archive, which leaves out submodules and the files marked export-ignore.
func (c *Copy) checkOut(ctx context.Context, repo repository, commit, folder string) error {
	gitDir, err := repo.git(ctx, nil, "rev-parse", "--absolute-git-dir")
	if err = errors.Join(err, os.MkdirAll(folder, 0o700)); err != nil {
		return err
	}
	env := []string{"GIT_DIR=" + gitDir, "GIT_WORK_TREE=" + folder, "GIT_INDEX_FILE=" + filepath.Join(c.scratch, "index-"+commit)}
	var plain []string
	for _, setting := range []string{"core.splitIndex=false", "core.sparseCheckout=false", "core.fsmonitor=", "core.hooksPath=" + os.DevNull} {
		plain = append(plain, "-c", setting)
	}
	var listing string
	for _, step := range [][]string{{"read-tree", commit}, {"checkout-index", "--all"}, {"ls-files", "--stage", "-z"}} {
		if listing, err = repository(folder).git(ctx, env, append(plain, step...)...); err != nil {
			return err
		}
	}
	for entry := range strings.SplitSeq(listing, "\x00") {
		about, name, _ := strings.Cut(entry, "\t")
		const submodule = "160000 "
		inner := filepath.Join(string(repo), name)
		// One that is not checked out is missing from the working tree too.
		if _, missing := os.Stat(filepath.Join(inner, ".git")); strings.HasPrefix(about, submodule) && missing == nil {
			if err := c.checkOut(ctx, repository(inner), strings.Fields(about)[1], filepath.Join(folder, name)); err != nil {
				return fmt.Errorf("in the submodule %s, which may need git fetch: %w", name, err)
			}
		}
	}
	return nil
}

func (r repository) explainUnknown(ctx context.Context, revision string) error {
	unknown := fmt.Sprintf("%s is not a revision of this repository, nor a file or a folder", revision)
	if r.commitOf(ctx, "origin/"+revision) != "" {
		return fmt.Errorf("%s: use --against origin/%s", unknown, revision)
	}
	if shallow, _ := r.git(ctx, nil, "rev-parse", "--is-shallow-repository"); shallow == "true" {
		return fmt.Errorf("%s. This is a shallow clone: get the history with git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*', "+
			"or in GitHub Actions give actions/checkout fetch-depth: 0", unknown)
	}
	return fmt.Errorf("%s: check its spelling with git branch --all, or get it with git fetch", unknown)
}

func nameOf(revision, commit string) string {
	short := commit[:7]
	if strings.HasPrefix(commit, revision) {
		return short
	}
	return fmt.Sprintf("%s (%s)", revision, short)
}

func (r repository) describeTree(ctx context.Context) string {
	commit := r.commitOf(ctx, "HEAD")
	branch, _ := r.git(ctx, nil, "symbolic-ref", "--quiet", "--short", "HEAD") // A detached head has none.
	changes, err := r.git(ctx, nil, "status", "--porcelain")
	switch {
	case commit == "":
		return "working tree"
	case changes != "" || err != nil:
		return fmt.Sprintf("working tree (%s+)", commit[:7])
	}
	return nameOf(branch, commit)
}
