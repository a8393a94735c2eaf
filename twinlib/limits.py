"""How much memory a model may take.

``MAX_ENTRIES`` bounds every matrix that a fit builds beyond copies of X: 144 million numbers, or
1.15 GB, which is a full kernel on 12,000 rows. A fit holds up to five such matrices at once. Assign
a larger value on a machine that has the memory.
"""

from collections.abc import Iterator

MAX_ENTRIES = 12_000**2
BLOCK_ENTRIES = 2**19  # 4 MB: enough for a fast matrix product, and it stays in the cache


def check_size(rows: int, columns: int, what: str, advice: str) -> None:
    """Refuse a matrix that is too large, before it is allocated."""
    if rows * columns > MAX_ENTRIES:
        raise ValueError(
            f"{what} would be {rows:,} by {columns:,} and take {8e-9 * rows * columns:.1f} GB of "
            f"memory; the limit is {8e-9 * MAX_ENTRIES:.2f} GB (twinlib.limits.MAX_ENTRIES). "
            f"{advice}"
        )


def blocks(rows: int, columns: int) -> Iterator[slice]:
    """Cut the rows of a matrix into slices that are cheap to hold one at a time."""
    step = max(128, BLOCK_ENTRIES // max(columns, 1))
    return (slice(start, start + step) for start in range(0, rows, step))
