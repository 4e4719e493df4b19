//go:build !js

package cluster

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"time"

	"github.com/isotick/isotick/cli/cluster/internal/queue"
)

const answerTime = 3 * time.Second

var validID = regexp.MustCompile(`^[a-z0-9]{1,64}$`)

// withVerdicts adds the route of verdicts to a page, which may be nil.
func (m *member) withVerdicts(page http.Handler) http.Handler {
	mux := http.NewServeMux()
	if page != nil {
		mux.Handle("/", page)
	}
	mux.HandleFunc("GET /verdicts/{id}", func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), answerTime)
		defer cancel()
		code, body := m.verdict(ctx, r.PathValue("id"))
		body["schema_version"] = 1
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.WriteHeader(code)
		_ = json.NewEncoder(w).Encode(body) // the client may have gone
	})
	return mux
}

func failed(text string) map[string]any { return map[string]any{"status": "error", "error": text} }

func (m *member) verdict(ctx context.Context, id string) (code int, body map[string]any) {
	var results [2]queue.Result
	err := queue.ErrNotFound
	if validID.MatchString(id) {
		results, err = m.cluster.Answer(ctx, id)
	}
	switch {
	case errors.Is(err, queue.ErrPending):
		return http.StatusAccepted, map[string]any{"status": "pending"}
	case errors.Is(err, queue.ErrNotFound):
		return http.StatusNotFound, failed("no finished match with this ID is stored")
	case err != nil:
		return http.StatusServiceUnavailable, failed("the store of matches cannot be reached")
	}
	return http.StatusOK, reconcile(reportOf(results[0]), reportOf(results[1]))
}

func reportOf(result queue.Result) map[string]any {
	var report map[string]json.RawMessage
	if result.SetAside != "" {
		return failed(result.SetAside)
	}
	if json.Unmarshal(result.Payload, &report) != nil {
		return failed("the worker's verdict is unreadable")
	}
	body := map[string]any{}
	for key, value := range report {
		if key != "file" && key != "failure" { // they tell of the worker's machine
			body[key] = value
		}
	}
	return body
}

// reconcile makes one verdict of two on the same replay.
func reconcile(first, latest map[string]any) map[string]any {
	a, hasA := first["hash"].(json.RawMessage)
	b, hasB := latest["hash"].(json.RawMessage)
	if hasA && hasB && !bytes.Equal(a, b) {
		latest["status"], latest["error"] = "diverged", fmt.Sprintf("two workers reached different hashes, %s and %s", a, b)
	}
	if hasA && !hasB {
		return first
	}
	return latest
}
