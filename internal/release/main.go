// Release cross-builds lsnnc into an archive for each system, and lists their checksums.
// From the root of the checkout:
//
//	go run ./internal/release -version v1.0.0
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const allTargets = "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64"

// companions go into each archive beside the program.
var companions = []string{"README.md", "CHANGELOG.md", "LICENSE", "docs", "editors", "examples"}

func main() {
	log.SetFlags(0)
	version := flag.String("version", "", "what lsnnc --version says, such as v1.0.0 (required)")
	targets := flag.String("targets", allTargets, "the systems to build for")
	dist := flag.String("o", "dist", "the `folder` for the archives")
	flag.Parse()
	if *version == "" {
		flag.Usage()
		os.Exit(2)
	}
	if err := release(*version, strings.Split(*targets, ","), *dist); err != nil {
		log.Fatal(err)
	}
}

func release(version string, targets []string, dist string) error {
	if err := os.MkdirAll(dist, 0o777); err != nil {
		return err
	}
	documents, err := trackedFiles(companions)
	if err != nil {
		return err
	}
	var sums []byte
	for _, target := range targets {
		system, processor, _ := strings.Cut(target, "/")
		program, err := build(version, system, processor)
		if err != nil {
			return fmt.Errorf("building for %s: %w", target, err)
		}
		notices, err := collectNotices(system, processor)
		if err != nil {
			return fmt.Errorf("notices for %s: %w", target, err)
		}
		pack, extension := packTar, ".tar.gz"
		if system == "windows" {
			pack, extension = packZip, ".zip"
		}
		name := strings.Join([]string{"lsnnc", version, system, processor}, "_")
		archive, err := pack(name, append([]member{program, notices}, documents...))
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dist, name+extension), archive, 0o666); err != nil {
			return err
		}
		fmt.Println(filepath.Join(dist, name+extension))
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name+extension)
	}
	return os.WriteFile(filepath.Join(dist, "SHA256SUMS"), sums, 0o666)
}

func build(version, system, processor string) (member, error) {
	dir, err := os.MkdirTemp("", "lsnnc-release")
	if err != nil {
		return member{}, err
	}
	defer os.RemoveAll(dir)
	program := member{name: "lsnnc", mode: 0o755}
	if system == "windows" {
		program.name += ".exe"
	}
	cmd := goCommand(system, processor, "build", "-trimpath", "-ldflags", "-s -w -X main.version="+version, "-o", dir, "./cmd/lsnnc")
	if err := cmd.Run(); err != nil {
		return member{}, err
	}
	program.data, err = os.ReadFile(filepath.Join(dir, program.name))
	return program, err
}

func goCommand(system, processor string, args ...string) *exec.Cmd {
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+processor, "GOAMD64=v1")
	cmd.Stderr = os.Stderr
	return cmd
}

// trackedFiles asks git, so that nothing that merely lies in the checkout is published.
func trackedFiles(paths []string) ([]member, error) {
	names, err := exec.Command("git", append([]string{"ls-files", "-z", "--"}, paths...)...).Output()
	if err != nil {
		return nil, fmt.Errorf("git ls-files: %w", err)
	}
	var files []member
	for name := range strings.FieldsFuncSeq(string(names), func(r rune) bool { return r == 0 }) {
		data, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		files = append(files, member{name: name, mode: 0o644, data: data})
	}
	return files, nil
}
