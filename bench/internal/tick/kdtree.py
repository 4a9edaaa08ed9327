"""The SciPy peer of package tick, whose Peer type describes what it reads and writes."""

import math
import sys
import time
from dataclasses import dataclass
from typing import BinaryIO

import numpy as np
import scipy  # type: ignore[import-untyped]
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Rows = NDArray[np.intp]

# Pairs are filtered in blocks, so that the temporary arrays stay in cache.
BLOCK = 1 << 14


@dataclass(frozen=True)
class Crowd:
    """Agents on a square torus. The columns are x, y and the two parts of a unit facing."""

    side: float
    reach: float
    cos: float
    columns: Floats


def read(source: BinaryIO) -> Crowd:
    """Read the header and the columns."""
    agents, side, reach, angle = np.frombuffer(source.read(32), "<f8")
    columns = np.frombuffer(source.read(32 * int(agents)), "<f8").reshape(4, -1)
    return Crowd(side, reach, math.cos(math.radians(angle / 2)), columns)


def tick(crowd: Crowd) -> tuple[Rows, Rows]:
    """Return the viewer and the seen of each pair, in no order."""
    # In the order of a coarse grid, neighbours are near in memory too.
    col, row = (crowd.columns[:2] * (255 / crowd.side)).astype(np.uint16)
    order = np.argsort(row * 256 + col, kind="stable")
    x, y, facing_x, facing_y = crowd.columns.take(order, axis=1)
    tree = scipy.spatial.cKDTree(
        np.column_stack((x, y)),
        boxsize=crowd.side,
        balanced_tree=False,
        compact_nodes=False,
    )
    pairs = tree.query_pairs(crowd.reach, output_type="ndarray")
    viewers, seen = [], []
    for start in range(0, len(pairs), BLOCK):
        first, second = pairs[start : start + BLOCK].T.copy()
        dx, dy = x[second] - x[first], y[second] - y[first]
        dx -= crowd.side * np.rint(dx / crowd.side)
        dy -= crowd.side * np.rint(dy / crowd.side)
        edge = crowd.cos * np.sqrt(dx * dx + dy * dy)
        forth = np.flatnonzero(dx * facing_x[first] + dy * facing_y[first] >= edge)
        back = np.flatnonzero(dx * facing_x[second] + dy * facing_y[second] <= -edge)
        viewers += [order[first[forth]], order[second[back]]]
        seen += [order[second[forth]], order[first[back]]]
    return np.concatenate(viewers), np.concatenate(seen)


def digest(viewers: Rows, seen: Rows) -> int:
    """Sum up the pairs as package tick does."""
    mixed = viewers.astype(np.uint64) << 32 | seen.astype(np.uint64)
    mixed *= np.uint64(0x9E3779B97F4A7C15)
    return int((mixed * (mixed >> 32)).sum())


def main() -> None:
    """Do a tick for each byte of input after the crowd."""
    crowd = read(sys.stdin.buffer)
    print(f"SciPy {scipy.__version__} cKDTree, NumPy {np.__version__}", flush=True)
    while sys.stdin.buffer.read(1):
        start = time.perf_counter()
        viewers, seen = tick(crowd)
        took = time.perf_counter() - start
        print(took, len(seen), digest(viewers, seen), flush=True)


if __name__ == "__main__":
    main()
