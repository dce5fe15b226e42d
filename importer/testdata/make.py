"""Trains the small models of this folder on made-up rows, and records the libraries' probabilities.

usage: python make.py, in this folder, with LightGBM, XGBoost and pandas

Each NAME.model.gz has a NAME.csv.gz: rows with gaps, unseen categories, and values on and beside
the model's thresholds, followed by the columns of predict_proba.
"""

import gzip
import json
import os
import re
import tempfile

import lightgbm
import numpy
import pandas
import xgboost

random = numpy.random.default_rng(1)
CATEGORIES = {
    "home": ["other", "owner", "rent", "Zoë's"],
    "constant": ["same"],
    "region": list(range(100, 140)),
    "size": ["small", "medium", "large"],
}


def table(rows):
    frame = pandas.DataFrame({
        "net income": random.normal(size=rows).round(2) * (random.random(rows) > 0.2),
        "age": random.integers(18, 70, rows) + 0.5,
        "debt": random.normal(size=rows) * (random.random(rows) > 0.2),
    })
    for name, values in CATEGORIES.items():
        frame[name] = pandas.Categorical(random.choice(values, rows), values)
    for name in ["debt", "home", "size"]:
        frame.loc[random.random(rows) < 0.15, name] = numpy.nan
    return frame


def labels(frame, classes):
    score = (
        frame["net income"] + 2 * (frame["net income"] == 0) + (frame.age > 40) - frame.debt.fillna(-2)
        + 2 * (frame.debt == 0) + 1.5 * (frame.home == "other") - frame.home.isna()
        + (frame.region.cat.codes % 3 == 0) * 1.5 + frame["size"].cat.codes.replace(-1, 3)
    )
    return pandas.qcut(score + random.normal(size=len(frame)), classes, labels=False)


def thresholds(model):
    if isinstance(model, lightgbm.LGBMClassifier):
        text = model.booster_.model_to_string()
        lists = [re.findall(f"\n{key}=(.*)", text) for key in ["split_feature", "threshold"]]
        features, values = [" ".join(lines).split() for lines in lists]
        return [(int(f), float(v)) for f, v in zip(features, values)]
    booster = json.loads(model.get_booster().save_raw("json"))["learner"]["gradient_booster"]
    found = []
    for tree in booster["model"]["trees"]:
        for feature, value, left in zip(tree["split_indices"], tree["split_conditions"], tree["left_children"]):
            if left != -1:
                value = numpy.float32(value)
                middle = (float(value) + float(numpy.nextafter(value, -numpy.inf))) / 2
                found += [(feature, float(value)), (feature, middle)]
    return found


def save(name, data):
    with open(name + ".gz", "wb") as file:
        file.write(gzip.compress(data, mtime=0))


def make(name, model, classes=2, ordered=False, codes=False, form="json", fit=None):
    def prepared(frame):
        frame = frame.copy()
        if ordered:
            frame["size"] = frame["size"].cat.as_ordered()
        if codes:
            for column in CATEGORIES:
                frame[column] = frame[column].cat.codes.replace(-1, numpy.nan).astype(float)
        return frame

    training, validation = table(1500), table(30)
    fit = dict(fit or {})
    if fit.pop("validate", False):
        fit["eval_set"] = [(prepared(validation), labels(validation, classes))]
    model.fit(prepared(training), labels(training, classes), **fit)

    rows = prepared(table(120))
    numeric = [(f, v) for f, v in thresholds(model) if f < 3 and abs(v) < 1e100]
    numeric += [(f, v) for f in [0, 2] for v in [1e-36, float(numpy.float32(-1e-35))]]
    for r in range(20, len(rows)):
        for k in random.choice(len(numeric), 3):
            feature, value = numeric[k]
            rows.iloc[r, feature] = numpy.nextafter(value, value + random.integers(-1, 2))
    rows.loc[:9, "debt"] = -999
    rows = rows.mask(random.random(rows.shape) < 0.05)
    unseen = random.random(len(rows)) < 0.15
    rows.loc[unseen, "home"] = 77 if codes else numpy.nan  # what pandas makes of an unseen category
    expected = pandas.DataFrame(model.predict_proba(rows), dtype=float).add_prefix("p")
    if not codes:
        rows["home"] = rows.home.astype(object).mask(unseen, "boat")
    save(name + ".csv", rows.join(expected.round(9)).to_csv(index=False).encode())

    with tempfile.TemporaryDirectory() as folder:
        path = os.path.join(folder, "model." + form)
        getattr(model, "booster_", model).save_model(path)
        save(name + ".model", open(path, "rb").read())


def light(**more):
    small = dict(n_estimators=6, num_leaves=10, learning_rate=0.4, min_data_per_group=10, n_jobs=1, verbose=-1)
    return lightgbm.LGBMClassifier(**small | more)


def extreme(**more):
    return xgboost.XGBClassifier(**dict(n_estimators=5, max_depth=4, enable_categorical=True, n_jobs=1) | more)


make("lightgbm-binary", light(sigmoid=1.7))
make("lightgbm-multiclass", light(n_estimators=3), classes=3)
make("lightgbm-cross-entropy", light(objective="cross_entropy", use_missing=False))
make("lightgbm-zero-as-missing", light(zero_as_missing=True, num_leaves=20), ordered=True)
make("lightgbm-ordered", light(), ordered=True)
make("lightgbm-codes", light(), codes=True, fit=dict(categorical_feature=list(CATEGORIES)))
make("lightgbm-dart", light(boosting_type="dart", drop_rate=0.5, skip_drop=0))
make("lightgbm-forest", light(boosting_type="rf", n_estimators=3, subsample=0.6, subsample_freq=1), classes=3)
make("lightgbm-stump", light(min_child_samples=1000))
make("lightgbm-early", light(n_estimators=50, learning_rate=1, early_stopping_round=2), fit=dict(validate=True))
make("xgboost-binary", extreme())
make("xgboost-multiclass", extreme(n_estimators=2, objective="multi:softmax"), classes=3, form="ubj")
make("xgboost-codes", extreme(feature_types=["q"] * 3 + ["c"] * 4), codes=True, form="ubj")
make("xgboost-dart", extreme(rate_drop=0.5, one_drop=1, booster="dart", base_score=0.2))
make("xgboost-forest", extreme(n_estimators=1, num_parallel_tree=4, subsample=0.6))
make("xgboost-pruned", extreme(tree_method="exact", gamma=12, enable_categorical=False), codes=True)
make("xgboost-sentinel", extreme(missing=-999))
make("xgboost-vector", extreme(n_estimators=3, multi_strategy="multi_output_tree"), classes=3)
make("xgboost-early", extreme(n_estimators=50, learning_rate=1, early_stopping_rounds=2), fit=dict(validate=True, verbose=False))
