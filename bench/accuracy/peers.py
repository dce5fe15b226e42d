"""Cross-validates the peers on a CSV file, by row index mod 5, and prints their figures as JSON.

usage: peers.py DATA.csv CORES PEER,...
"""

import csv
import json
import sys
import time

import lightgbm
import numpy
from sklearn.ensemble import RandomForestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

path, cores, peers = sys.argv[1:]
with open(path, newline="") as file:
    rows = list(csv.reader(file))[1:]
x = numpy.array([row[:-1] for row in rows], dtype=float)
classes, y = numpy.unique([row[-1] for row in rows], return_inverse=True)
folds = numpy.arange(len(y)) % 5

makers = {
    # Without reg_lambda, LightGBM diverges on sets with very rare classes.
    "lightgbm": lambda: lightgbm.LGBMClassifier(reg_lambda=1, n_jobs=int(cores), verbose=-1),
    "forest": lambda: RandomForestClassifier(random_state=0, n_jobs=int(cores)),
    "svm": lambda: make_pipeline(StandardScaler(), SVC(C=10)),
}

figures = {}
for name in peers.split(","):
    right, loss, seconds = 0, 0.0, 0.0
    for fold in range(5):
        held = folds == fold
        began = time.perf_counter()
        model = makers[name]().fit(x[~held], y[~held])
        seconds += time.perf_counter() - began
        right += int((model.predict(x[held]) == y[held]).sum())
        if name == "lightgbm":
            own = (model.predict_proba(x[held]) * (model.classes_ == y[held, None])).sum(axis=1)
            loss -= numpy.log(numpy.maximum(own, 1e-15)).sum()
    figures[name] = {"Percent": 100 * right / len(y), "LogLoss": loss / len(y), "Seconds": seconds}
json.dump(figures, sys.stdout)
