//go:build unix

package hub

import (
	"crypto/rand"
	"flag"
	"io"
	"log"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"benchpad/internal/site/store"
	"benchpad/internal/site/store/postgres"
)

var (
	withPostgres = flag.Bool("postgres", false, "run each test on a real PostgreSQL server too")
	server       *postgres.Server
)

func TestMain(m *testing.M) {
	if flag.Parse(); *withPostgres {
		var err error
		if server, err = postgres.New(); err != nil {
			log.Fatal(err)
		}
		defer server.Close()
	}
	m.Run()
}

// A database can be lost, and come back.
type database struct {
	place, driver string
	lose, restore func() error
}

func onEachDatabase(t *testing.T, test func(*testing.T, database)) {
	t.Run("sqlite", func(t *testing.T) {
		file := filepath.Join(t.TempDir(), "a store?#%.db")
		test(t, database{file, "sqlite", func() error { return os.Rename(file, file+".away") }, func() error {
			content, _ := os.ReadFile(file + ".away")
			return os.WriteFile(file, content, 0o600)
		}})
	})
	if server != nil {
		t.Run("postgres", func(t *testing.T) {
			address, err := server.Create(strings.ToLower("d" + rand.Text()))
			check(t, err)
			test(t, database{address, "pgx", server.Crash, server.Start})
		})
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type running struct {
	*testing.T
	address string
	store   *store.Store
}

func (d database) serve(t *testing.T, options Options) running {
	t.Helper()
	kept, err := store.Open(t.Context(), d.place, true)
	check(t, err)
	schema, err := os.ReadFile("../../../docs/result.schema.json")
	check(t, err)
	if options.UploadsPerMinute == 0 {
		options.UploadsPerMinute = 10_000
	}
	if options.Log == nil {
		options.Log = slog.New(slog.DiscardHandler)
	}
	handler, err := Handler(http.NotFoundHandler(), kept, schema, options)
	check(t, err)
	listening := httptest.NewServer(handler)
	t.Cleanup(func() { listening.Close(); kept.Close() })
	return running{t, listening.URL + "/", kept}
}

// expect checks the status and a part of the answer, and returns all of it. Headers come as names and values.
func (r running) expect(status int, part, method, path, body string, headers ...string) (string, http.Header) {
	r.Helper()
	request, err := http.NewRequest(method, r.address+strings.TrimPrefix(path, r.address), strings.NewReader(body))
	check(r.T, err)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Add(headers[i], headers[i+1])
	}
	response, err := http.DefaultClient.Do(request)
	check(r.T, err)
	defer response.Body.Close()
	answer, _ := io.ReadAll(response.Body)
	if response.StatusCode != status || !strings.Contains(string(answer), part) {
		r.Errorf("%s %s: got %d %.300s, want %d with %q", method, path, response.StatusCode, answer, status, part)
	}
	return string(answer), response.Header
}
