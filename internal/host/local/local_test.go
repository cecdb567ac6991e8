package local

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"benchpad/internal/engine"
	"benchpad/internal/result"
)

func TestOnlyItsOwnPageWithTheSecretCanRun(t *testing.T) {
	runs := 0
	server := NewServer(func(context.Context, Order, func(context.Context, engine.Progress)) (result.Document, error) {
		runs++
		return result.Document{}, nil
	})
	for _, c := range []struct {
		host, origin, secret string
		want                 int
	}{
		{"127.0.0.1:8080", "http://127.0.0.1:8080", server.Secret, http.StatusOK},
		{"localhost:8080", "http://localhost:8080", server.Secret, http.StatusOK},
		{"127.0.0.1:8080", "http://127.0.0.1:8080", "", http.StatusForbidden},
		{"127.0.0.1:8080", "http://127.0.0.1:8081", server.Secret, http.StatusForbidden},
		{"127.0.0.1:8080", "null", server.Secret, http.StatusForbidden},
		{"127.0.0.1:8080", "", server.Secret, http.StatusForbidden},
		{"other.test:8080", "http://other.test:8080", server.Secret, http.StatusForbidden},
	} {
		request, response := httptest.NewRequest(http.MethodPost, Route+"run", strings.NewReader("{}")), httptest.NewRecorder()
		request.Host, request.Header, runs = c.host, http.Header{"Origin": {c.origin}, "Authorization": {"Bearer " + c.secret}}, 0
		if server.ServeHTTP(response, request); response.Code != c.want || (runs == 1) != (c.want == http.StatusOK) {
			t.Errorf("%+v: got %d, after %d runs", c, response.Code, runs)
		}
	}
}
