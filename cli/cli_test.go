//go:build !js

package cli_test

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/isotick/isotick/cli"
	_ "github.com/isotick/isotick/cli/cluster"
	_ "github.com/isotick/isotick/cli/parquet"
	_ "github.com/isotick/isotick/cli/plot"
	"github.com/isotick/isotick/internal/tests/scripttest"
	"github.com/isotick/isotick/internal/tests/testgames"
)

// TestMain makes several programs. The variable EDITION turns the first into
// another build.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"game": func() {
			var edition testgames.Edition
			if text := os.Getenv("EDITION"); text != "" {
				if err := json.Unmarshal([]byte(text), &edition); err != nil {
					panic(err)
				}
			}
			cli.Main(testgames.Orchard(edition))
		},
		"dice":   ExampleMain,
		"blind":  blindMain,
		"models": modelsMain,
		"savers": func() { cli.Main(testgames.Savers()) },
		"army":   func() { cli.Main(testgames.Army(os.Getenv("PATCH"))) },
	})
}

func TestScripts(t *testing.T) { scripttest.Run(t, nil) }
