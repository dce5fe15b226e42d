package lab

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

var packages = []string{"python=3.12", "lightgbm=4.7", "scikit-learn=1.9", "pandas", "catboost=1.2", "m2cgen=0.10"}

// Python returns a Python that has the peers, which it installs if need be.
func (l *Lab) Python() (string, error) {
	if own := os.Getenv("LSNNC_PYTHON"); own != "" {
		return own, nil
	}
	prefix := filepath.Join(l.Work, "python")
	if !Exists(filepath.Join(prefix, "bin", "m2cgen")) {
		log.Print("installing ", strings.Join(packages, ", "))
		args := append([]string{"create", "--yes", "--prefix", prefix, "--channel", "conda-forge"}, packages...)
		if _, err := Run(exec.Command("micromamba", args...)); err != nil {
			return "", fmt.Errorf("install micromamba, or set LSNNC_PYTHON to a Python that has the peers: %w", err)
		}
	}
	// m2cgen ships fragments of Go, which a go.mod hides from ./... patterns.
	return filepath.Join(prefix, "bin", "python"), os.WriteFile(filepath.Join(prefix, "go.mod"), nil, 0o666)
}
