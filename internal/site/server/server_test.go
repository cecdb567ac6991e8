package server

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/fstest"
)

var files = fstest.MapFS{
	"index.html":          {Data: []byte("page")},
	".gitkeep":            {},
	"assets/app-1.js":     {Data: []byte("script")},
	"assets/app-2.css":    {Data: []byte("plain")},
	"assets/app-2.css.gz": {Data: []byte("zipped")},
	"assets/app-3.css":    {Data: []byte("plain")},
	"assets/app-3.css.gz": {Data: []byte("zipped")},
	"assets/app-3.css.br": {Data: []byte("smaller")},
}

func request(method, path, acceptEncoding string, isolation bool) *httptest.ResponseRecorder {
	r := httptest.NewRequest(method, path, nil)
	r.Header.Set("Accept-Encoding", acceptEncoding)
	recorder := httptest.NewRecorder()
	Handler(files, isolation).ServeHTTP(recorder, r)
	return recorder
}

func TestTypesCompressionAndCaching(t *testing.T) {
	const forever = "public, max-age=31536000, immutable"
	for _, c := range []struct{ path, accept, body, contentType, encoding, cache string }{
		{"/", "gzip", "page", "text/html; charset=utf-8", "", "no-cache"},
		{"/assets/app-1.js?retry=1", "", "script", "text/javascript; charset=utf-8", "", forever},
		{"/assets/app-2.css", "br, GZIP;q=0.5", "zipped", "text/css; charset=utf-8", "gzip", forever},
		{"/assets/app-2.css", "gzip; q=0.0, br", "plain", "text/css; charset=utf-8", "", forever},
		{"/assets/app-3.css", "gzip, deflate, br", "smaller", "text/css; charset=utf-8", "br", forever},
		{"/assets/app-3.css", "gzip, deflate", "zipped", "text/css; charset=utf-8", "gzip", forever},
		{"/assets/app-2.css", "", "plain", "text/css; charset=utf-8", "", forever},
	} {
		got := request(http.MethodGet, c.path, c.accept, true)
		header := got.Header()
		if got.Body.String() != c.body || header.Get("Content-Type") != c.contentType ||
			header.Get("Content-Encoding") != c.encoding || header.Get("Cache-Control") != c.cache {
			t.Errorf("%+v: got %q with %v", c, got.Body, header)
		}
	}
}

func TestIsolationHeaders(t *testing.T) {
	for isolation, want := range map[bool]string{true: "same-origin require-corp", false: " "} {
		header := request(http.MethodGet, "/", "", isolation).Header()
		if got := header.Get("Cross-Origin-Opener-Policy") + " " + header.Get("Cross-Origin-Embedder-Policy"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestServesNothingElse(t *testing.T) {
	for _, path := range []string{"/missing.js", "/assets/", "/.gitkeep", "/../server.go"} {
		if got := request(http.MethodGet, path, "gzip", true); got.Code != http.StatusNotFound || got.Header().Get("Cache-Control") != "" {
			t.Errorf("%s: got %d with %v", path, got.Code, got.Header())
		}
	}
	if got := request(http.MethodPost, "/", "", true).Code; got != http.StatusMethodNotAllowed {
		t.Errorf("POST: got %d", got)
	}
}
