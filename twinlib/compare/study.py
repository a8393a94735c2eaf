"""Methods compared over many data sets: the tables, ranks and tests that a paper reports."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import combinations
from textwrap import fill
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

from twinlib.compare.export import latex_text, saved, spreadsheet_text, tabular
from twinlib.compare.results import Comparison

GUESS = "largest class"
DIGITS = 10  # scores that differ only by the rounding of a sum are tied


class Outcome(NamedTuple):
    """A test's statistic, and the chance of one as extreme if the methods do not differ."""

    statistic: float
    pvalue: float


@dataclass(frozen=True, repr=False)
class Study:
    """The outcome of `compare_many`. Print it for a summary; ``study["wine"]`` is a `Comparison`.

    It can also be made from scores found elsewhere, if higher is better:
    ``Study({"wine": {"SVM": [0.97, 1.0], "Mine": [0.94, 0.97]}, ...})``.
    The tests take each set's mean as one observation, so the sets must be independent.
    """

    scores: Mapping[str, Mapping[str, ArrayLike]]  # by data set and method, one for each fold
    score_name: str = "score"
    comparisons: dict[str, Comparison] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not self.scores:
            raise ValueError("A study needs the scores of at least one data set.")
        methods = list(next(iter(self.scores.values())))
        for name, row in self.scores.items():
            if set(row) != set(methods):
                raise ValueError(f"{name!r} has scores for {list(row)}, not for {methods}.")
            if gaps := [method for method in row if not np.isfinite(row[method]).all()]:
                raise ValueError(f"{name!r} has scores that are not numbers, for {gaps}.")

    @classmethod
    def of(cls, comparisons: Mapping[str, Comparison]) -> Self:
        """Gather comparisons of the same methods by the same score, each under its set's name."""
        kinds = {comparison.score_name for comparison in comparisons.values()}
        if len(kinds) > 1:
            raise ValueError(f"The comparisons use different scores: {sorted(kinds)}.")
        scores = {
            name: {method: result.scores for method, result in comparison.results.items()}
            for name, comparison in comparisons.items()
        }
        return cls(scores, "".join(kinds), dict(comparisons))

    def __getitem__(self, name: str) -> Comparison:
        return self.comparisons[name]

    @property
    def best(self) -> str:
        """The method with the best average rank."""
        return self.ranks().idxmin()

    def means(self) -> Any:
        """Return a DataFrame of mean scores, with a row for each set and a column a method."""
        return self._frame(np.mean).round(DIGITS)

    def deviations(self) -> Any:
        """Return the standard deviations of the folds' scores, laid out like `means`."""
        return self._frame(lambda folds: np.std(folds, ddof=1) if np.size(folds) > 1 else np.nan)

    def ranks(self) -> Any:
        """Return each method's rank, averaged over the sets. The best has 1, and ties share."""
        return self.means().rank(axis=1, ascending=False).mean()

    def wins(self, method: str | None = None) -> Any:
        """Count the sets on which a method (by default `best`) beats, ties and trails each rival.

        Beside the counts are the p-value of `wilcoxon`, and the same after Holm's correction for
        the number of rivals.
        """
        import pandas as pd

        method = self._known(method or self.best)
        means = self.means()
        lead = means.drop(columns=method).rsub(means[method], axis=0)
        p = [self.wilcoxon(method, rival).pvalue for rival in lead]
        counts = {"wins": (lead > 0).sum(), "ties": (lead == 0).sum(), "losses": (lead < 0).sum()}
        return pd.DataFrame(counts | {"p": p, "p (Holm)": _holm(p)}, index=lead.columns)

    def wilcoxon(self, first: str, second: str) -> Outcome:
        """Test whether two methods differ, by Wilcoxon's two-sided signed-rank test."""
        means = self.means()
        lead = (means[self._known(first)] - means[self._known(second)]).round(DIGITS).to_numpy()
        if not lead.any():
            return Outcome(0.0, 1.0)
        return Outcome(*map(float, stats.wilcoxon(lead[lead != 0])))  # a tie favours neither

    def friedman(self) -> Outcome:
        """Test whether the methods' ranks differ at all, by Friedman's chi-squared test."""
        means = self.means().to_numpy()
        if len(means) < 2 or means.shape[1] < 3:
            raise ValueError(
                "Friedman's test needs two data sets and three methods. For two methods, use "
                "wilcoxon."
            )
        if not np.ptp(means, axis=1).any():
            return Outcome(0.0, 1.0)
        return Outcome(*map(float, stats.friedmanchisquare(*means.T)))

    def posthoc(self, test: str = "nemenyi") -> Any:
        """Return the p-value of every pair of methods, corrected for the number of pairs.

        "nemenyi" compares average ranks. "wilcoxon" tests each pair by itself, so that the other
        methods have no say, and then applies Holm's correction.
        """
        import pandas as pd
        import scikit_posthocs

        if test not in ("nemenyi", "wilcoxon"):
            raise ValueError(f"test must be 'nemenyi' or 'wilcoxon', not {test!r}.")
        means = self.means()
        if min(means.shape) < 2:
            raise ValueError("A post-hoc test needs two data sets and two methods.")
        if test == "nemenyi":
            table = scikit_posthocs.posthoc_nemenyi_friedman(means.to_numpy())
            return table.set_axis(means.columns).set_axis(means.columns, axis=1)
        table = pd.DataFrame(1.0, index=means.columns, columns=means.columns)
        pairs = list(combinations(means, 2))
        adjusted = _holm([self.wilcoxon(*pair).pvalue for pair in pairs])
        for (first, second), p in zip(pairs, adjusted, strict=True):
            table.loc[first, second] = table.loc[second, first] = p
        return table

    def critical_difference(self, alpha: float = 0.05) -> float:
        """Return the gap between average ranks that Nemenyi's test finds significant."""
        if not 0 < alpha < 1:
            raise ValueError(f"alpha must be between 0 and 1, not {alpha!r}.")
        sets, k = self.means().shape
        q = stats.studentized_range.ppf(1 - alpha, k, np.inf)
        return float(q * np.sqrt(k * (k + 1) / (12 * sets)))

    def diagram(self, test: str = "nemenyi", alpha: float = 0.05, ax: Any = None) -> Any:
        """Draw the critical-difference diagram, on `ax` if given, and return the matplotlib figure.

        A bar joins the methods that `posthoc` cannot tell apart at the level alpha.
        """
        import scikit_posthocs
        from matplotlib import pyplot

        ranks, table, gap = self.ranks(), self.posthoc(test), self.critical_difference(alpha)
        if ax is None:
            _, ax = pyplot.subplots(figsize=(5.6, 1.2 + 0.17 * len(ranks)), layout="constrained")
            pyplot.close(ax.figure)  # or a notebook would show it twice
        scikit_posthocs.critical_difference_diagram(
            ranks,
            table,
            alpha=alpha,
            ax=ax,
            label_fmt_left="{label} ({rank:.2f}) ",
            label_fmt_right=" ({rank:.2f}) {label}",
            label_props={"parse_math": False, "usetex": False},
            elbow_props={"linewidth": 1},
            crossbar_props={"linewidth": 3},
            color_palette=["0.25"] * len(ranks),
        )
        rule = f"critical difference {gap:.2f}" if test == "nemenyi" else "Wilcoxon–Holm"
        ax.plot([1, len(ranks)], [0, 0], alpha=0)  # the axis shows every possible rank
        ax.set_title(
            f"Average rank on {len(self.scores)} data sets ({rule}, α = {alpha:g})", size=10
        )
        return ax.figure

    def table(self, digits: int = 3, percent: bool = False) -> Any:
        """Return a DataFrame of "mean ± deviation" cells, over the ranks and `best`'s record."""
        import pandas as pd

        scale, means, best = 100 if percent else 1, self.means(), self.best
        cells = means.map(lambda x: f"{scale * x:.{digits}f}") + self.deviations().map(
            lambda x: "" if np.isnan(x) else f" ± {scale * x:.{digits}f}"
        )
        record = self.wins()[["wins", "ties", "losses"]].astype(str)
        summary = {
            "average rank": self.ranks().map("{:.2f}".format),
            f"{best} wins/ties/losses": {m: "/".join(row) for m, row in record.iterrows()},
        }
        parts = [cells, pd.DataFrame([dict(row) for row in summary.values()], index=list(summary))]
        table = pd.concat(parts)
        if self.comparisons:
            guesses = [f"{scale * self[name].baseline:.{digits}f}" for name in means.index]
            table.insert(table.shape[1], GUESS, [*guesses, "", ""], allow_duplicates=True)
        return table.fillna("")

    def to_latex(self, path: Any = None, digits: int = 3, percent: bool = False) -> str:
        """Return `table` for LaTeX's booktabs, each set's best in bold, and save it if asked."""
        table, means = self.table(digits, percent), self.means().to_numpy()
        rows = [
            [latex_text(str(name)), *(_maths(cell) for cell in row)]
            for name, row in zip(table.index, table.to_numpy(), strict=True)
        ]
        for i, j in np.argwhere(means == means.max(axis=1, keepdims=True)):
            rows[i][j + 1] = rf"{{\boldmath {rows[i][j + 1]}}}"
        header = [latex_text(str(name)) for name in [self.score_name, *table.columns]]
        return saved(tabular([header], rows[:-2], rows[-2:]), path)

    def to_csv(self, path: Any = None) -> str:
        """Return a line of numbers for each set and method, and save the lines if asked."""
        import pandas as pd

        means, deviations = self.means(), self.deviations()
        ranks = means.rank(axis=1, ascending=False)
        rows = [
            {
                "data": spreadsheet_text(str(name)),
                "method": spreadsheet_text(str(method)),
                "mean": means.at[name, method],
                "deviation": deviations.at[name, method],
                "rank": ranks.at[name, method],
                **({GUESS: self[name].baseline} if self.comparisons else {}),
            }
            for name in means.index
            for method in means
        ]
        return saved(pd.DataFrame(rows).to_csv(index=False), path, "utf-8-sig")  # as Excel needs

    def __repr__(self) -> str:
        sets, methods = self.means().shape
        lines = [f"{self.score_name.capitalize()}: mean ± standard deviation over the folds"]
        lines.append(self.table().to_string())
        if sets > 1 and methods > 2:
            statistic, p = self.friedman()
            lines.append(
                f"Friedman's test: chi-squared {statistic:.2f}, p = {p:.3g}. "
                f"Nemenyi's critical difference at 5%: {self.critical_difference():.2f}."
            )
        if sets > 1 and methods > 1:
            lines.append(f"{self.best} against each rival, with Wilcoxon's signed-rank test:")
            lines.append(self.wins().to_string(float_format="{:.3g}".format))
        places: dict[str, list[str]] = {}
        for name, comparison in self.comparisons.items():
            for note in comparison.notes:
                places.setdefault(note, []).append(name)
        for note, names in places.items():
            where = "Every set" if len(names) == sets > 1 else ", ".join(names)
            lines.append(fill(f"{where}: {note}", 76, subsequent_indent="  "))
        return "\n".join(lines)

    def _frame(self, summary: Any) -> Any:
        import pandas as pd

        rows = [{m: summary(folds) for m, folds in row.items()} for row in self.scores.values()]
        return pd.DataFrame(rows, index=list(self.scores), dtype=float)

    def _known(self, method: str) -> str:
        if method not in (methods := next(iter(self.scores.values()))):
            raise ValueError(f"{method!r} is not among those compared: {', '.join(methods)}.")
        return method


def _holm(p: list[float]) -> np.ndarray:
    """Multiply the smallest of n p-values by n, the next by n - 1, and so on, keeping the order."""
    order = np.argsort(p)
    scaled = np.maximum.accumulate(np.take(p, order) * np.arange(len(p), 0, -1))
    return np.minimum(scaled, 1)[np.argsort(order)]


def _maths(cell: str) -> str:
    return "$" + cell.replace("±", r"\pm") + "$" if cell else ""
