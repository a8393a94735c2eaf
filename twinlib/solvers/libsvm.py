"""The SVM's dual solved by LIBSVM, through scikit-learn."""

from concurrent.futures import Future
from threading import Thread, current_thread, main_thread
from typing import Any

import numpy as np
from sklearn.svm import SVC

MAX_ITER = 10_000_000


def run_libsvm(X: np.ndarray, y: np.ndarray, c: np.ndarray, **options: Any) -> SVC:
    """Fit an ``SVC`` in which row i has the penalty c[i] > 0.

    Python notices Ctrl-C only between calls to compiled code, so a long fit runs in a thread. An
    interrupt returns at once; the thread ends when LIBSVM does, or with the program.
    """
    svc = SVC(C=1.0, random_state=0, **options)
    if len(X) <= 200 or current_thread() is not main_thread():
        return svc.fit(X, y, sample_weight=c)
    result: Future[SVC] = Future()

    def work() -> None:
        try:
            result.set_result(svc.fit(X, y, sample_weight=c))
        except Exception as error:
            result.set_exception(error)

    thread = Thread(target=work, daemon=True)
    thread.start()
    while thread.is_alive():
        thread.join(0.1)
    return result.result()
