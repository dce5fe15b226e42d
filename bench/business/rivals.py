"""Trains the fastest rivals on the files that peers.py left in a folder, and prints them as JSON.

usage: rivals.py FOLDER MEASURE TARGET

It writes matched.txt: of several hundred LightGBM models, the one with the fewest leaves whose MEASURE,
AUC or Accuracy, reaches TARGET on the held-out rows; or else the best. To choose on those rows
favours it. The other rival is a logistic regression.
"""

import json
import pathlib
import sys

import lightgbm
import numpy
import pandas
from sklearn import linear_model, metrics

folder, measure, target = pathlib.Path(sys.argv[1]), sys.argv[2], float(sys.argv[3])
parts = [pandas.read_csv(folder / name, keep_default_na=False, na_values=[""], dtype={"class": str}) for name in ("training.csv", "held-out.csv")]
rows = pandas.concat(parts, ignore_index=True)
held_out = rows.index >= len(parts[0])
labels, classes = pandas.factorize(rows.pop("class"), sort=True)
words = list(rows.select_dtypes(exclude=["number", "bool"]))
rows = rows.astype(dict.fromkeys(words, "category"))


def quality(probabilities):
    truth = labels[held_out]
    if measure == "Accuracy":
        return numpy.mean(probabilities.argmax(axis=1) == truth)
    return numpy.mean([metrics.roc_auc_score(truth == j, probabilities[:, j]) for j in numpy.unique(truth)])


def smallest_lightgbm():
    candidates = []
    for leaves in (2, 4, 8, 16, 31, 127):
        for rate in (0.05, 0.15, 0.5):
            model = lightgbm.LGBMClassifier(n_estimators=400, num_leaves=leaves, learning_rate=rate, reg_lambda=1, n_jobs=1, verbose=-1)
            model.fit(rows[~held_out], labels[~held_out])
            trees = model.booster_.model_to_string().split("\nnum_leaves=")[1:]
            sizes = numpy.cumsum([int(tree.split("\n", 1)[0]) for tree in trees])
            each = model.booster_.num_model_per_iteration()
            for rounds in numpy.unique(numpy.geomspace(1, len(trees) // each, 60).round().astype(int)):
                reached = quality(model.predict_proba(rows[held_out], num_iteration=rounds))
                candidates.append((min(reached, target), -int(sizes[rounds * each - 1]), reached, model, rounds))
                if reached >= target:
                    break
    _, fewest, reached, model, rounds = max(candidates, key=lambda candidate: candidate[:2])
    model.booster_.save_model(folder / "matched.txt", num_iteration=rounds)
    return {"Quality": reached, "Size": -fewest}


def logistic():
    """Folds the standardisation into the weights, which are a row for each number or category."""
    columns, inputs = [], []
    for name in rows:
        if name in words:
            columns.append(pandas.get_dummies(rows[name]).to_numpy(float))
            inputs.append({"StandIn": 0})
        else:
            median = float(rows[name][~held_out].astype(float).median())
            columns.append(rows[[name]].astype(float).fillna(median).to_numpy())
            inputs.append({"StandIn": median})
    x = numpy.hstack(columns)
    is_number = numpy.concatenate([[name not in words] * column.shape[1] for name, column in zip(rows, columns)])
    centre, scale = x[~held_out].mean(axis=0) * is_number, numpy.where(is_number, x[~held_out].std(axis=0), 1)
    scale[scale == 0] = 1
    x = (x - centre) / scale
    model = linear_model.LogisticRegression(C=0.1, max_iter=1000).fit(x[~held_out], labels[~held_out])
    weights = (model.coef_ / scale).T
    for each, own in zip(inputs, numpy.split(weights, numpy.cumsum([column.shape[1] for column in columns]))):
        each["Weights"] = own.ravel().tolist()
    return {
        "Quality": quality(model.predict_proba(x[held_out])), "Inputs": inputs,
        "Constants": (model.intercept_ - centre @ weights).tolist(), "Answers": model.predict(x[held_out]).tolist(),
    }


json.dump({"Matched": smallest_lightgbm(), "Logistic": logistic()}, sys.stdout)
