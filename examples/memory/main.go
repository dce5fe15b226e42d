// Memory stores three pairs of pictures, recalls each from a key with 20% salt-and-pepper noise, and
// shows it one that was never stored. It writes memory.png, a sheet of them all, and the pictures
// themselves in the folders keys, values and noisy, to try with "lsnnc memory".
//
//	go run ./examples/memory DIR
package main

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"io"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/lsnnc/lsnnc/memory"
	"github.com/lsnnc/lsnnc/runtime"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: go run ./examples/memory DIR")
	}
	if err := run(os.Stdout, os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func run(out io.Writer, dir string) error {
	keyRow, valueRow := sheetRow{title: "stored key"}, sheetRow{title: "stored value"}
	noisyRow, recalledRow := sheetRow{title: "noisy key"}, sheetRow{title: "recalled"}
	keys, values, files := map[string]image.Image{}, map[string]image.Image{}, map[string]image.Image{}
	random := rand.New(rand.NewPCG(1, 2))
	for _, pair := range pairs {
		key, value := paint(50, 50, pair.key), paint(50, 30, pair.value)
		noisy := saltAndPepper(key, random)
		keys[pair.name], values[pair.name] = key, value
		files["keys/"+pair.name], files["values/"+pair.name], files["noisy/"+pair.name] = key, value, noisy
		keyRow.pictures, valueRow.pictures = append(keyRow.pictures, key), append(valueRow.pictures, value)
		noisyRow.pictures = append(noisyRow.pictures, noisy)
	}
	files["noisy/rings"] = saltAndPepper(paint(50, 50, rings), random)
	noisyRow.pictures = append(noisyRow.pictures, files["noisy/rings"])

	net, err := store(out, keys, values)
	if err != nil {
		return err
	}
	shapes := net.Definition().Memory
	for i, noisy := range noisyRow.pictures {
		key, err := memory.Pixels(noisy, shapes.KeyImage)
		if err != nil {
			return err
		}
		var recalled image.Image
		if pattern, ok := net.Recall(key); ok {
			recalled = memory.Picture(pattern, shapes.ValueImage)
		}
		recalledRow.pictures = append(recalledRow.pictures, recalled)
		fmt.Fprintf(out, "noisy key %d: %s\n", i+1, net.Label(net.Classify(key)))
	}
	files["memory"] = drawSheet([]sheetRow{keyRow, valueRow, noisyRow, recalledRow})
	for name, picture := range files {
		if err := writePNG(filepath.Join(dir, name+".png"), picture); err != nil {
			return err
		}
	}
	return nil
}

func store(out io.Writer, keys, values map[string]image.Image) (*runtime.Net, error) {
	keyPatterns, err := memory.FromImages(keys)
	if err != nil {
		return nil, err
	}
	valuePatterns, err := memory.FromImages(values)
	if err != nil {
		return nil, err
	}
	result, err := memory.Store(keyPatterns, valuePatterns, memory.Options{})
	if err != nil {
		return nil, err
	}
	for _, note := range result.Notes {
		fmt.Fprintln(out, note)
	}
	return runtime.New(result.Net)
}

func writePNG(path string, picture image.Image) error {
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, encoded.Bytes(), 0o666)
}
