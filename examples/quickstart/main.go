// Quickstart trains a net on Iris, compiles it, and runs a program that classifies with it.
// It works in a temporary folder, prints each step, and needs nothing but Go. From the checkout:
//
//	go run ./examples/quickstart
package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const (
	project = "github.com/lsnnc/lsnnc"
	example = project + "/examples/iris"
)

var steps = []string{
	"lsnnc train iris.csv -o iris.lnn",
	"lsnnc compile iris.lnn -o model",
	"go run .",
}

func main() {
	log.SetFlags(0)
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	dir, err := os.MkdirTemp("", "lsnnc-quickstart")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := prepare(dir); err != nil {
		return err
	}
	for _, step := range steps {
		fmt.Printf("\n$ %s\n", step)
		words := strings.Fields(step)
		if words[0] == "lsnnc" {
			words[0] = filepath.Join(dir, "lsnnc")
		}
		if err := command(dir, words[0], words[1:]...).Run(); err != nil {
			return fmt.Errorf("%s: %w", step, err)
		}
	}
	return nil
}

// prepare fills dir with lsnnc, the data, and a module that holds only the example's main.go.
func prepare(dir string) error {
	fmt.Println("Building lsnnc…")
	if err := command("", "go", "build", "-o", dir, project+"/cmd/lsnnc").Run(); err != nil {
		return err
	}
	source, err := exec.Command("go", "list", "-f", "{{.Dir}}", example).Output()
	if err != nil {
		return err
	}
	for _, name := range []string{"iris.csv", "main.go"} {
		data, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(source)), name))
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o666); err != nil {
			return err
		}
	}
	return os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module "+example+"\n\ngo 1.21\n"), 0o666)
}

func command(dir, name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, os.Stdout, os.Stderr
	return cmd
}
