package starter_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/isotick/isotick/cmd/isotick/internal/starter"
)

// TestTheTutorialWorks makes a new game, and does to it what the tutorial says.
func TestTheTutorialWorks(t *testing.T) {
	dir, _ := newProject(t, starter.Project{})

	save := func(name, text string) { succeed(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666)) }
	edit := func(name string, oldAndNew ...string) {
		text := read(t, filepath.Join(dir, name))
		for i := 0; i < len(oldAndNew); i += 2 {
			at := regexp.MustCompile(oldAndNew[i])
			if !at.MatchString(text) {
				t.Fatalf("%s has no %s", name, at)
			}
			text = at.ReplaceAllString(text, oldAndNew[i+1])
		}
		save(name, text)
	}
	goTest := func() (string, error) {
		command := exec.CommandContext(t.Context(), "go", "test", "-vet=off", ".")
		command.Dir = dir
		output, err := command.CombinedOutput()
		return string(output), err
	}

	// The copy of the source that the project carries would have to be compiled anew.
	source, _ := filepath.Abs("../../../..")
	edit("go.mod", `\./`+starter.Carried+`\n`, strconv.Quote(source)+"\n")

	tutorial := read(t, "../../../../docs/guide/tutorial.md")
	blocks := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(tutorial, -1)
	if len(blocks) != 6 {
		t.Fatalf("the tutorial has %d blocks of code", len(blocks))
	}
	bomb, keys, drawing, pilot, test, fault := blocks[0][1], blocks[1][1], blocks[2][1], blocks[3][1], blocks[4][1], blocks[5][1]
	lookUps, loops, _ := strings.Cut(drawing, "\n\n")

	save("internal/rules/bomb.go", bomb)
	edit("internal/rules/rules.go", `return nil\n}`, "setUpBombs(s, players)\n$0")
	edit("main.go", `import \(`, `$0"time"`, `Keys: .*`, "Keys: keys,", `func main`, keys+"$0",
		`return func\(f .*\n`, lookUps+"\n${0}"+loops, `return func\(c .*\n`, "${0}"+pilot)
	edit("main_test.go", `import \(`, `$0"coins/internal/rules"`, `\z`, test)
	if output, err := goTest(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}

	edit("internal/rules/bomb.go", `type Drop`, "var dropped int64\n$0", `bombs.Start.*`, fault)
	output, _ := goTest()
	_, report, _ := strings.Cut(tutorial, "```\ndiverged")
	report, _, _ = strings.Cut("diverged"+report, "```")
	if words := func(s string) string { return strings.Join(strings.Fields(s), " ") }; !strings.Contains(words(output), words(report)) {
		t.Errorf("the tutorial shows\n%s\nbut the test printed\n%s", report, output)
	}
}

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	succeed(t, err)
	return string(text)
}
