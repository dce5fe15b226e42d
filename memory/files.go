package memory

import (
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/lsnnc/lsnnc/ir"
)

// ImageFiles returns the PNG files in a folder, in the order of their names, or the path itself if
// it is a PNG file. It returns none for any other file.
func ImageFiles(path string) ([]string, error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		if isPNG(path) {
			return []string{path}, err
		}
		return nil, nil
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, err
	}
	var files []string
	for _, entry := range entries {
		// Hidden files include the ._ companions that macOS leaves on other systems' disks.
		if name := entry.Name(); isPNG(name) && !entry.IsDir() && !strings.HasPrefix(name, ".") {
			files = append(files, filepath.Join(path, name))
		}
	}
	if files == nil {
		return nil, fmt.Errorf("%s: the folder holds no PNG file", path)
	}
	return files, nil
}

func isPNG(path string) bool { return strings.EqualFold(filepath.Ext(path), ".png") }

// ReadImage reads a PNG file. One that is too large for a memory is refused before it is decoded.
func ReadImage(path string) (image.Image, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	config, err := png.DecodeConfig(file)
	if err != nil {
		return nil, fmt.Errorf("%s: not a readable PNG file: %w", path, err)
	}
	if int64(config.Width)*int64(config.Height) > ir.MaxInputs {
		return nil, fmt.Errorf("%s: %d×%d pixels are more than the limit of %d", path, config.Width, config.Height, ir.MaxInputs)
	}
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return nil, err
	}
	picture, err := png.Decode(file)
	if err != nil {
		return nil, fmt.Errorf("%s: not a readable PNG file: %w", path, err)
	}
	return picture, nil
}

// LoadImages is [FromImages] for PNG files. Each is named as its file is, without the extension.
func LoadImages(files []string) (*Patterns, error) {
	pictures := map[string]image.Image{}
	for _, path := range files {
		picture, err := ReadImage(path)
		if err != nil {
			return nil, err
		}
		if err := checkSize(len(files), picture.Bounds().Dx()*picture.Bounds().Dy()); err != nil {
			return nil, err
		}
		name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
		if pictures[name] != nil {
			return nil, fmt.Errorf("%s: another picture is also called %q", path, name)
		}
		pictures[name] = picture
	}
	return FromImages(pictures)
}
