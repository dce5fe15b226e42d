package kernel

import (
	"os"
	"strings"
)

// cpuAllows reports whether GODEBUG leaves all these features of the processor on. As in Go's own
// library, cpu.all stands for each, and the last setting counts.
func cpuAllows(features ...string) bool {
	for _, feature := range features {
		on := true
		for _, setting := range strings.Split(os.Getenv("GODEBUG"), ",") {
			name, value, _ := strings.Cut(setting, "=")
			if (name == "cpu.all" || name == "cpu."+feature) && (value == "on" || value == "off") {
				on = value == "on"
			}
		}
		if !on {
			return false
		}
	}
	return true
}
