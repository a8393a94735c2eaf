"""A fair comparison of the six methods on one data set, by nested cross-validation.

>>> from twinlib.compare import compare
>>> from twinlib.datasets import make
>>> X, y = make("cross")
>>> compare(X, y, kernel="linear", methods=["PSVM", "GEPSVM"], progress=False).best
'GEPSVM'
"""

from twinlib.compare.nested import compare
from twinlib.compare.results import Comparison, Result
from twinlib.compare.search import METHODS, Search

__all__ = ["METHODS", "Comparison", "Result", "Search", "compare"]
