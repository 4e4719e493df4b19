//go:build !js

package cluster

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/isotick/isotick/cli/cluster/internal/queue"
)

func TestTwoVerdictsOnOneReplay(t *testing.T) {
	good := queue.Result{Payload: []byte(`{"status":"ok","hash":"aa","file":"/home/x"}`)}
	for want, latest := range map[string]queue.Result{
		`{"hash":"aa","status":"ok"}`: good,
		`"status":"ok"`:               {SetAside: "set aside"},
		`"status":"diverged"`:         {Payload: []byte(`{"status":"ok","hash":"bb"}`)},
	} {
		if got, _ := json.Marshal(reconcile(reportOf(good), reportOf(latest))); !strings.Contains(string(got), want) {
			t.Errorf("%s lacks %s", got, want)
		}
	}
}
