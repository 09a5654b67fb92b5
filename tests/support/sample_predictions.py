"""Write the samples of /blend: `python -m tests.support.sample_predictions`."""

import numpy as np
import pandas as pd
from sklearn import ensemble, linear_model, naive_bayes, neighbors, svm, tree
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import SplineTransformer, StandardScaler

from components.table_import.samples import FOLDER

MODELS = {
    "concrete": {
        "spline": make_pipeline(SplineTransformer(n_knots=8), linear_model.Ridge(0.01)),
        "nearest": neighbors.KNeighborsRegressor(3, weights="distance"),
        "SVM": svm.SVR(C=300),
        "forest": ensemble.RandomForestRegressor(random_state=0),
        "boosting": ensemble.GradientBoostingRegressor(random_state=0),
    },
    "penguins": {
        "logistic": linear_model.LogisticRegression(),
        "nearest": neighbors.KNeighborsClassifier(),
        "Bayes": naive_bayes.GaussianNB(),
        "tree": tree.DecisionTreeClassifier(max_depth=3, random_state=0),
    },
}


def out_of_fold(name):
    """The true values, then a column for each model, or for each model and class."""
    table = pd.read_csv(FOLDER / f"{name}.csv")
    X, y, folds = table.iloc[:, :-1], table.iloc[:, -1], KFold(5, shuffle=True, random_state=0)
    found = y.to_frame()
    for label, model in MODELS[name].items():
        scaled = make_pipeline(StandardScaler(), model)
        if hasattr(model, "predict_proba"):
            columns = [f"{label}_{one}" for one in np.unique(y)]
            found[columns] = cross_val_predict(scaled, X, y, cv=folds, method="predict_proba")
        else:
            found[label] = cross_val_predict(scaled, X, y, cv=folds)
    return found.round(6 if name == "penguins" else 2)


if __name__ == "__main__":
    for name in MODELS:
        out_of_fold(name).to_csv(FOLDER / f"{name}_predictions.csv", index=False)
