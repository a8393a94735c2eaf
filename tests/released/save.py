"""Save small fitted models with their answers: `python save.py FILE`, with a release installed."""

import pickle
import sys

import numpy as np

from twinlib import GEPSVM, KSVM, LSTSVM, PSVM, SVM, TWSVM


def models():
    yield from (SVM(), SVM(kernel="rbf"), SVM(kernel="poly", multi_class="ovr"))
    for method in PSVM, GEPSVM, TWSVM, LSTSVM:
        yield method()
        yield method(kernel="rbf")
        yield method(kernel="rbf", n_landmarks=6, random_state=0)
    yield PSVM(kernel="poly", degree=2, penalty="function")
    yield GEPSVM(class_weight={"a": 2, "b": 1, "c": 1})
    yield TWSVM(C=(0.5, 2), rule="raw", multi_class="ovr")
    yield KSVM(k=3, random_state=0)
    yield KSVM(k=2, estimator=PSVM(), overlap=1.5, random_state=0)


if __name__ == "__main__":
    rng, cases = np.random.default_rng(0), []
    for n_classes in 2, 3:
        labels = np.arange(24) % n_classes
        X, queries = rng.normal(size=(24, 3)) + 2 * np.eye(3)[labels], rng.normal(1, 1.5, (12, 3))
        y = np.array(["a", "b", "c"])[labels]
        for model in models():
            model.fit(X, y)
            cases.append(
                (model, X, y, queries, model.decision_function(queries), model.predict(queries))
            )
    with open(sys.argv[1], "wb") as file:
        pickle.dump(cases, file, protocol=4)
