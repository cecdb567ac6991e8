package hub

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"

	"benchpad/internal/analysis/pool"
	"benchpad/internal/site/store"
)

var (
	poolID = regexp.MustCompile(`^[0-9a-f]{32}$`)
	token  = regexp.MustCompile(`^[0-9A-Za-z]{26,64}$`)
)

// summary is also that of a pool that nobody has added to.
func (h *hub) summary(w http.ResponseWriter, r *http.Request) error {
	if !poolID.MatchString(r.PathValue("id")) {
		return invalid(errors.New("a pool's id is 32 hexadecimal digits"))
	}
	ctx, cancel := context.WithTimeout(r.Context(), longestQuery)
	defer cancel()
	summary, err := h.store.Summary(ctx, r.PathValue("id"))
	if errors.Is(err, store.ErrNotFound) {
		empty, _ := json.Marshal(pool.Tally{}.Summary()) // It holds only text.
		return send(w, "application/json", empty)
	} else if err != nil {
		return err
	}
	return send(w, "application/json", summary)
}

func entryIDOf(r *http.Request) (string, error) {
	if !token.MatchString(r.PathValue("token")) {
		return "", invalid(errors.New("a token is 26 to 64 random letters and digits"))
	}
	return store.EntryID(r.PathValue("token")), nil
}

func (h *hub) add(ctx context.Context, w http.ResponseWriter, r *http.Request, body []byte) error {
	id, err := entryIDOf(r)
	if err != nil {
		return err
	}
	var entry pool.Entry
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	if err = decoder.Decode(&entry); err == nil {
		err = entry.Validate()
	}
	if err != nil {
		return invalid(fmt.Errorf("it is not a pool's entry: %w", err))
	}
	if err := h.store.PutEntries(ctx, map[string]pool.Entry{id: entry}); err != nil {
		return err
	}
	return send(w, "application/json", `{"pool":"`+entry.Job.ID()+`"}`+"\n")
}

func (h *hub) takeBack(ctx context.Context, w http.ResponseWriter, r *http.Request, _ []byte) error {
	id, err := entryIDOf(r)
	if err == nil {
		err = h.store.RemoveEntry(ctx, id)
	}
	if err == nil {
		w.WriteHeader(http.StatusNoContent)
	}
	return err
}
