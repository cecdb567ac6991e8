// Package goproxy is a module proxy for the page. It asks the installed Go, so that the user's
// own settings, credentials and module cache apply.
package goproxy

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/mod/module"
)

// Route is where the site has it.
const Route = "/goproxy/"

// Handler answers as the GOPROXY protocol says. Whatever Go cannot get is a 404, with Go's reason.
func Handler() http.Handler {
	return http.StripPrefix(Route, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Content-Type", "application/octet-stream")
		if err := serve(w, r); err != nil {
			http.Error(w, err.Error(), http.StatusNotFound)
		}
	}))
}

// listed is what go list and go mod download say of a module.
type listed struct {
	Version, GoMod, Zip string
	Versions            []string
}

func serve(w http.ResponseWriter, r *http.Request) error {
	escapedPath, file, _ := strings.Cut(strings.Replace(r.URL.Path, "/@latest", "/@v/latest.info", 1), "/@v/")
	modulePath, err := module.UnescapePath(escapedPath)
	if err != nil {
		return err
	}
	ctx, extension := r.Context(), path.Ext(file)
	if file == "list" {
		versions, err := versionsOf(ctx, modulePath, escapedPath)
		if err == nil {
			_, err = fmt.Fprintln(w, strings.Join(versions, "\n"))
		}
		return err
	}
	version, err := module.UnescapeVersion(strings.TrimSuffix(file, extension))
	if err != nil {
		return err
	}
	// Go itself needs more than these files to say where they are, and may be offline.
	cached := filepath.Join(cacheOf(ctx, escapedPath), file)
	if _, missing := os.Stat(cached); missing == nil && (extension == ".mod" || extension == ".zip") {
		http.ServeFile(w, r, cached)
		return nil
	}
	command := []string{"list", "-mod=mod", "-m"}
	if extension == ".zip" {
		command = []string{"mod", "download"}
	}
	found, err := ask(ctx, append(command, "-json", modulePath+"@"+version)...)
	switch {
	case err != nil:
		return err
	case extension == ".info":
		return json.NewEncoder(w).Encode(map[string]string{"Version": found.Version})
	case extension == ".mod" && found.GoMod != "":
		http.ServeFile(w, r, found.GoMod)
	case extension == ".zip":
		http.ServeFile(w, r, found.Zip)
	default:
		return errors.New("a module proxy has no such file")
	}
	return nil
}

// versionsOf falls back on those in the module cache, so that the page works offline as go build does.
func versionsOf(ctx context.Context, modulePath, escapedPath string) ([]string, error) {
	found, err := ask(ctx, "list", "-mod=mod", "-m", "-versions", "-json", modulePath+"@latest")
	if err == nil {
		return found.Versions, nil
	}
	entries, _ := os.ReadDir(cacheOf(ctx, escapedPath))
	for _, entry := range entries {
		if escaped, isZip := strings.CutSuffix(entry.Name(), ".zip"); isZip {
			version, _ := module.UnescapeVersion(escaped) // Go has escaped it.
			found.Versions, err = append(found.Versions, version), nil
		}
	}
	return found.Versions, err
}

// cacheOf is a module's folder in the module cache.
func cacheOf(ctx context.Context, escapedPath string) string {
	cache, _ := goCommand(ctx, "env", "GOMODCACHE").Output() // Without it, no file is found.
	return filepath.Join(strings.TrimSpace(string(cache))+string(filepath.Separator), "cache", "download", escapedPath, "@v")
}

func goCommand(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "go", args...)
	// In no module, so that no go.mod is read or changed.
	cmd.Dir = filepath.VolumeName(os.TempDir()) + string(filepath.Separator)
	cmd.Env = append(cmd.Environ(), "GO111MODULE=on", "GOWORK=off", "GOTOOLCHAIN=local")
	return cmd
}

func ask(ctx context.Context, args ...string) (found listed, _ error) {
	var complaint bytes.Buffer
	cmd := goCommand(ctx, args...)
	cmd.Stderr = &complaint
	printed, err := cmd.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return found, errors.New("benchpad serve needs Go on its PATH for modules, or else --goproxy URL")
	}
	if err == nil {
		return found, json.Unmarshal(printed, &found)
	}
	// go mod download has its reason in the JSON.
	var failed struct{ Error string }
	_ = json.Unmarshal(printed, &failed)
	return found, errors.New(strings.TrimSpace(strings.TrimPrefix(complaint.String(), "go: ") + failed.Error))
}
