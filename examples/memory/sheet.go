package main

import (
	"image"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"
)

const (
	zoom       = 3
	margin     = 12
	titleWidth = 110
	cellWidth  = 50*zoom + margin
)

// A sheetRow is a title and some pictures. A nil picture is written as "unknown".
type sheetRow struct {
	title    string
	pictures []image.Image
}

func (r sheetRow) height() int { return r.pictures[0].Bounds().Dy() * zoom }

func drawSheet(rows []sheetRow) image.Image {
	size := image.Pt(0, margin)
	for _, row := range rows {
		size = image.Pt(max(size.X, titleWidth+len(row.pictures)*cellWidth), size.Y+row.height()+margin)
	}
	sheet := image.NewGray(image.Rectangle{Max: size})
	draw.Draw(sheet, sheet.Rect, image.White, image.Point{}, draw.Src)
	top := margin
	for _, row := range rows {
		write := func(text string, left int) {
			pen := font.Drawer{Dst: sheet, Src: image.Black, Face: basicfont.Face7x13, Dot: fixed.P(left, top+row.height()/2+4)}
			pen.DrawString(text)
		}
		write(row.title, margin)
		for i, picture := range row.pictures {
			corner := image.Pt(titleWidth+i*cellWidth, top)
			if picture == nil {
				write("unknown", corner.X+50)
				continue
			}
			place := image.Rectangle{corner, corner.Add(picture.Bounds().Size().Mul(zoom))}
			draw.NearestNeighbor.Scale(sheet, place, picture, picture.Bounds(), draw.Src, nil)
		}
		top += row.height() + margin
	}
	return sheet
}
