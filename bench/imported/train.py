"""Trains LightGBM on the rows of a table whose index mod 5 is not 0.

usage: train.py TABLE FOLDER TREES LEAVES

It writes training.csv, held-out.csv, all.csv, model.txt, classes.txt, and as expected.csv the
probabilities for all rows.
"""

import pathlib
import sys

import lightgbm
import pandas

table, folder, trees, leaves = sys.argv[1:]
folder = pathlib.Path(folder)
rows = pandas.read_csv(table, keep_default_na=False, na_values=[""], dtype={"class": str})
held_out = rows.index % 5 == 0
for name, part in {"training": rows[~held_out], "held-out": rows[held_out], "all": rows}.items():
    part.to_csv(folder / f"{name}.csv", index=False)

labels = rows.pop("class")
rows = rows.astype({name: "category" for name in rows.select_dtypes(exclude=["number", "bool"])})
# Without reg_lambda, LightGBM diverges on tables with very rare classes.
model = lightgbm.LGBMClassifier(n_estimators=int(trees), num_leaves=int(leaves), reg_lambda=1, n_jobs=1, verbose=-1)
model.fit(rows[~held_out], labels[~held_out])
pandas.DataFrame(model.predict_proba(rows)).to_csv(folder / "expected.csv", index=False)
(folder / "classes.txt").write_text(",".join(model.classes_))
model.booster_.save_model(folder / "model.txt")
