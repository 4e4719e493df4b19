package cli

import (
	"runtime"
	"strings"
)

// ShellWord quotes text where a shell would act on it, for a command to copy.
func ShellWord(text string) string {
	switch {
	case !strings.ContainsAny(text, " \t\"'$`&|;<>()*?!#~[]{}"):
		return text
	case runtime.GOOS == "windows" && !strings.Contains(text, `"`): // cmd.exe knows no single quotes
		return `"` + text + `"`
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
