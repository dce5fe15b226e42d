package lab

import "github.com/lsnnc/lsnnc/evaluate"

// Folds splits so many rows five ways, by row index mod 5.
func Folds(rows int) (splits [folds]evaluate.Split) {
	for r := range rows {
		for fold := range splits {
			if r%folds == fold {
				splits[fold].HeldOut = append(splits[fold].HeldOut, r)
			} else {
				splits[fold].Training = append(splits[fold].Training, r)
			}
		}
	}
	return splits
}
