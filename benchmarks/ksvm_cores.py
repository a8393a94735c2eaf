"""kSVM on one core and on two. This is timed by the wall clock, so leave the machine alone."""

import time
from functools import partial

from benchmarks.ksvm_speed import C, problem
from benchmarks.timing import seconds
from twinlib import KSVM


def measure_case(name: str, overlap: int, quick: bool) -> dict:
    (X, X_test, y, _), k, gamma = problem(name, quick)
    models = [KSVM(k, C, gamma, overlap, n_jobs=n_jobs, random_state=0) for n_jobs in (1, 2)]
    one, two = (seconds(partial(model.fit, X, y), 20, time.perf_counter) for model in models)
    same = bool((models[0].predict(X_test) == models[1].predict(X_test)).all())
    row = {"data": name, "overlap": overlap, "one": one, "two": two, "same predictions": same}
    print(f"  {row}", flush=True)
    return row


def measure(quick: bool) -> dict:
    cases = [("mnist", 1), ("mnist", 3), ("covertype", 1)]
    return {"cases": [measure_case(name, overlap, quick) for name, overlap in cases]}
