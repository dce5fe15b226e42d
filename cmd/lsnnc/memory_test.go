package main

import (
	"bytes"
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestMemoryScripts runs testdata/memory/*.txtar, where "picture FILE WIDTH HEIGHT SEED NOISE" writes
// a random picture with a percentage of salt-and-pepper noise.
func TestMemoryScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:  filepath.Join("testdata", "memory"),
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"picture": writePicture},
	})
}

func writePicture(ts *testscript.TestScript, _ bool, args []string) {
	number := func(i int) int {
		n, err := strconv.Atoi(args[i])
		ts.Check(err)
		return n
	}
	picture := image.NewGray(image.Rect(0, 0, number(1), number(2)))
	random := rand.New(rand.NewPCG(uint64(number(3)), 0))
	for i := range picture.Pix {
		picture.Pix[i] = uint8(random.IntN(256))
	}
	for _, i := range random.Perm(len(picture.Pix))[:len(picture.Pix)*number(4)/100] {
		picture.Pix[i] = uint8(255 * random.IntN(2))
	}
	var encoded bytes.Buffer
	ts.Check(png.Encode(&encoded, picture))
	ts.Check(os.MkdirAll(filepath.Dir(ts.MkAbs(args[0])), 0o777))
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), encoded.Bytes(), 0o666))
}
