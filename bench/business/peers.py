"""Trains peers, on one core, on all but one fold of a table, and prints their figures as JSON.

usage: peers.py TABLE FOLD FOLDER [lightgbm] [catboost] [logistic]

It leaves training.csv, held-out.csv and lightgbm.txt in the folder.
"""

import json
import pathlib
import sys
import time

import numpy
import pandas

table, fold, folder, *peers = sys.argv[1:]
folder = pathlib.Path(folder)
text = pandas.read_csv(table, keep_default_na=False, dtype=str)
held_out = text.index % 5 == int(fold)
text[~held_out].to_csv(folder / "training.csv", index=False)
text[held_out].to_csv(folder / "held-out.csv", index=False)

rows = pandas.read_csv(table, keep_default_na=False, na_values=[""], dtype={"class": str})
labels = rows.pop("class")
words = list(rows.select_dtypes(exclude=["number", "bool"]))


def lightgbm():
    from lightgbm import LGBMClassifier

    def size(model):
        model.booster_.save_model(folder / "lightgbm.txt")
        return sum(tree["num_leaves"] for tree in model.booster_.dump_model()["tree_info"])

    # Without reg_lambda, LightGBM diverges on tables with very rare classes.
    model = LGBMClassifier(reg_lambda=1, n_jobs=1, verbose=-1)
    return model, rows.astype(dict.fromkeys(words, "category")), size


def catboost():
    from catboost import CatBoostClassifier

    model = CatBoostClassifier(
        cat_features=words, one_hot_max_size=16, max_ctr_complexity=1,
        thread_count=1, verbose=False, allow_writing_files=False,
    )
    return model, rows.fillna(dict.fromkeys(words, "")), lambda model: int(model.get_tree_leaf_counts().sum())


def logistic():
    from sklearn import compose, impute, linear_model, pipeline, preprocessing

    numbers = pipeline.make_pipeline(impute.SimpleImputer(strategy="median"), preprocessing.StandardScaler())
    columns = compose.make_column_transformer((preprocessing.OneHotEncoder(handle_unknown="ignore"), words), remainder=numbers)
    model = pipeline.make_pipeline(columns, linear_model.LogisticRegression(C=0.1, max_iter=1000))
    return model, rows.fillna(dict.fromkeys(words, "")), lambda model: model[-1].coef_.size


def measure(model, rows, size):
    from sklearn import metrics

    began = time.process_time()
    model.fit(rows[~held_out], labels[~held_out])
    seconds = time.process_time() - began
    timed = rows[held_out].sample(10_000, replace=True, random_state=1)
    began = time.process_time()
    model.predict_proba(timed)
    nanoseconds = (time.process_time() - began) * 1e9 / len(timed)
    probabilities, truth = model.predict_proba(rows[held_out]), labels[held_out]
    aucs = [metrics.roc_auc_score(truth == name, probabilities[:, j]) for j, name in enumerate(model.classes_)]
    loss = metrics.log_loss(truth, probabilities, labels=model.classes_)
    return {"AUC": numpy.mean(aucs), "LogLoss": loss, "Seconds": seconds, "Size": size(model), "Nanoseconds": nanoseconds}


known = {peer.__name__: peer for peer in (lightgbm, catboost, logistic)}
json.dump({name: measure(*known[name]()) for name in peers}, sys.stdout)
