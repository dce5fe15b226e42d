package main

import (
	"image"
	"math"
	"math/rand/v2"
)

// A shade gives the brightness, from 0 to 1, at a point of a picture whose shorter side runs from -1 to 1.
type shade func(x, y float64) float64

// Keys of 50×50 pixels, each with the value of 50×30 that it is to recall.
var pairs = []struct {
	name       string
	key, value shade
}{
	{"face", face, heart},
	{"house", house, arrow},
	{"tree", tree, fish},
}

func paint(width, height int, at shade) *image.Gray {
	picture := image.NewGray(image.Rect(0, 0, width, height))
	half := float64(min(width, height)) / 2
	for i := range picture.Pix {
		x, y := float64(i%width)+0.5-float64(width)/2, float64(height)/2-float64(i/width)-0.5
		picture.Pix[i] = uint8(255 * at(x/half, y/half))
	}
	return picture
}

func face(x, y float64) float64 {
	eye := math.Hypot(math.Abs(x)-0.33, y-0.28) < 0.13
	mouth := y < -0.2 && math.Abs(math.Hypot(x, y)-0.52) < 0.07
	if r := math.Hypot(x, y); r < 0.88 && !eye && !mouth {
		return 0.95 - 0.2*r
	}
	return 0.12
}

func house(x, y float64) float64 {
	door, window := math.Abs(x+0.25) < 0.15 && y < -0.3, math.Abs(x-0.3) < 0.15 && math.Abs(y+0.25) < 0.15
	switch {
	case y < -0.8:
		return 0.55
	case y > 0.1 && y < 0.9-math.Abs(x):
		return 0.08
	case y <= 0.1 && math.Abs(x) < 0.62 && !door && !window:
		return 0.3
	}
	return 0.9
}

func tree(x, y float64) float64 {
	crown := y > -0.5 && math.Abs(x) < 0.3*(0.95-y)+0.5*math.Mod(0.95-y, 0.48)-0.05
	switch {
	case crown || y <= -0.5 && math.Abs(x) < 0.1:
		return 0.6
	case y < -0.65:
		return 1
	}
	return 0.05
}

// rings is never stored.
func rings(x, y float64) float64 { return 0.5 + 0.45*math.Cos(12*math.Hypot(x, y)) }

func ink(inside bool) float64 {
	if inside {
		return 0.1
	}
	return 0.85
}

func heart(x, y float64) float64 {
	return ink(math.Hypot(1.2*x, 1.5*y+0.3-math.Sqrt(math.Abs(x))) < 1)
}

func arrow(x, y float64) float64 {
	return ink(x > -1.3 && x < 0.4 && math.Abs(y) < 0.25 || x >= 0.4 && math.Abs(y) < 0.8*(1.35-x))
}

func fish(x, y float64) float64 {
	body, tail := math.Hypot(x+0.3, 1.7*y) < 1, x < 1.3 && math.Abs(y) < x-0.55
	return ink((body || tail) && math.Hypot(x+0.85, y-0.12) > 0.1)
}

// saltAndPepper returns a copy in which a fifth of the pixels are black or white.
func saltAndPepper(picture *image.Gray, random *rand.Rand) *image.Gray {
	noisy := image.NewGray(picture.Rect)
	copy(noisy.Pix, picture.Pix)
	for _, i := range random.Perm(len(noisy.Pix))[:len(noisy.Pix)/5] {
		noisy.Pix[i] = uint8(255 * random.IntN(2))
	}
	return noisy
}
