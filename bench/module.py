"""The Python module, beside h5py on the stored result of Free Renju, and beside the C++ library."""

import random
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

import h5py
from timing import BUILD, fresh_run, table, timed

CONSECUTIVE = 1 << 26
SLICE = 1 << 22
SCATTERED = 100_000
SCATTERED_IN_H5PY = 1_000  # All of them would take it a quarter of an hour.
SCAN = f"""
import sys
sys.path.insert(0, {str(BUILD / "python")!r})
import jouseki
print(sum(len(points) for _, points in jouseki.variants("free-renju").batches(1 << 22)))
"""


def cpu_seconds(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


def library_costs(first: int) -> list[float]:
    """The CPU time for a row that is copied, and for one that is visited."""
    done = timed(BUILD / "bench/library_rows", "free-renju", first, CONSECUTIVE, SLICE)
    return [float(seconds) / CONSECUTIVE for seconds in done.output.split()]


def python_module(folder: Path, runs: int) -> None:
    sys.path.insert(0, str(BUILD / "python"))
    import jouseki

    fresh_run(folder, "free-renju")
    ours, choose = jouseki.variants(folder), random.Random(0)
    costs: list[list[float]] = []
    with h5py.File(folder / "result.h5") as file:
        theirs = file["positions/5"]
        for _ in range(runs):
            first = choose.randrange(len(ours) - CONSECUTIVE)
            rows = choose.sample(range(len(ours)), SCATTERED)
            spans = [slice(at, at + SLICE) for at in range(first, first + CONSECUTIVE, SLICE)]
            few = rows[:SCATTERED_IN_H5PY]
            costs.append(
                [
                    cpu_seconds(lambda: [len(ours[span]) for span in spans]) / CONSECUTIVE,
                    cpu_seconds(lambda: [len(theirs[span]) for span in spans]) / CONSECUTIVE,
                    cpu_seconds(lambda: [len(theirs[s, k]) for s in spans for k in range(5)])
                    / CONSECUTIVE,
                    cpu_seconds(lambda: ours[rows]) / SCATTERED,
                    cpu_seconds(lambda: [theirs[row] for row in few]) / len(few),
                    *library_costs(first),
                ]
            )
    medians = [statistics.median(column) for column in zip(*costs)]
    run, by_rows, by_columns, pick, one_by_one, copied, visited = map(float, medians)
    table(
        ["CPU time for a row", "The module", "h5py", "Times as fast"],
        [
            [
                name,
                f"{own * scale:.3g} {unit}",
                f"{other * scale:,.1f} {unit}",
                f"{other / own:,.0f}",
            ]
            for name, own, other, scale, unit in [
                ("consecutive rows", run, by_rows, 1e9, "ns"),
                ("the same, with h5py by columns", run, by_columns, 1e9, "ns"),
                ("random rows", pick, one_by_one, 1e6, "µs"),
            ]
        ],
    )
    table(
        ["Consecutive rows in C++", "CPU time for a row", "Times the module's"],
        [
            [name, f"{cost * 1e9:.3g} ns", f"{cost / run:.2f}"]
            for name, cost in [("`Rows::copy`", copied), ("`for_each_variant`", visited)]
        ],
    )
    scan = timed(sys.executable, "-c", SCAN)
    print(f"A scan of {int(scan.output):,} rows: {scan.seconds:.3g} s, {scan.megabytes:.0f} MB.\n")
