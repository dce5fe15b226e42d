"""Trains the peers on a CSV file, and writes their models into a folder.

usage: peers.py TRAINING.csv FOLDER EXPORT,... CLASS...

It always writes LightGBM's model as lightgbm.txt. For each EXPORT, which is
lightgbm or tree, it writes m2cgen's Go source as EXPORT.go.txt.
"""

import csv
import pathlib
import sys

import lightgbm
import m2cgen
import numpy
import sklearn.tree

training, folder, exports, *classes = sys.argv[1:]
folder = pathlib.Path(folder)
with open(training, newline="") as file:
    rows = list(csv.reader(file))[1:]
x = numpy.array([row[:-1] for row in rows], dtype=float)
y = [classes.index(row[-1]) for row in rows]

models = {
    # Without reg_lambda, LightGBM diverges on sets with very rare classes.
    "lightgbm": lightgbm.LGBMClassifier(reg_lambda=1, n_jobs=1, verbose=-1).fit(x, y),
    "tree": sklearn.tree.DecisionTreeClassifier(random_state=0).fit(x, y),
}

sys.setrecursionlimit(100_000)
for name in exports.split(","):
    source = m2cgen.export_to_go(models[name], function_name="Score")
    (folder / f"{name}.go.txt").write_text(source)

models["lightgbm"].booster_.save_model(folder / "lightgbm.txt")
