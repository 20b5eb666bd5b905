"""Tallies by a walk, in units of the time to write the same rule, and nauty as a peer."""

import re
import statistics
import subprocess
from pathlib import Path

from timing import PROGRAM, Sample, free_moves, fresh_run, spread, table, timed

ALL = "span,gap,symmetry,black_threat,white_threat"
CHOICES = ["span", "gap", "black_threat,white_threat", ALL]


def user_seconds(samples: tuple[Sample, ...]) -> float:
    return statistics.median(sample.user_seconds for sample in samples)


def tallies(folder: Path, runs: int) -> None:
    jobs: list[list[str]] = [[], *(["--by", by] for by in CHOICES)]
    rounds = [[fresh_run(folder, "free-renju", *job) for job in jobs] for _ in range(runs)]
    writing, *others = zip(*rounds)
    unit, variants = user_seconds(writing), writing[0].json()["variants"]
    table(
        ["`free-renju`", "Median (range)", "User CPU", "For each variant", "Of writing's"],
        [
            [
                name,
                spread(samples),
                f"{user_seconds(samples):.3g} s",
                f"{user_seconds(samples) / variants * 1e9:.2f} ns",
                f"{user_seconds(samples) / unit:.2g}",
            ]
            for name, samples in zip(["writing", *CHOICES], [writing, *others])
        ],
    )
    closed = [timed(PROGRAM, "count", free_moves(8), "--by", "span") for _ in range(runs)]
    print(f"Eight free moves by span, in closed form: {spread(closed)}.\n")


def beside_nauty(folder: Path, runs: int) -> None:
    """vcolg colours any graph up to its symmetries. A board is a grid with three colours."""
    folder.mkdir(exist_ok=True)
    grid = folder / "grid.g6"
    subprocess.run(["nauty-genspecialg", "-q", "-g", "-G-9,-9", grid], check=True)
    theirs = timed("sh", "-c", 'nauty-vcolg -u -c76,3,2 "$0" 2>&1', grid)
    found = re.search(r"(\d+) coloured graphs", theirs.output)
    rows: list[tuple[str, float]] = []
    ways: dict[str, list[str]] = {"count": ["--counts-only"], "write": []}
    for name, options in ways.items():
        ours = [fresh_run(folder / "run", "9,9,9,9,9", "--board", 9, *options) for _ in range(runs)]
        if not found or int(found[1]) != ours[0].json()["variants"]:
            raise SystemExit(f"vcolg and jouseki disagree:\n{theirs.output}{ours[0].output}")
        seconds = statistics.median(s.user_seconds + s.system_seconds for s in ours)
        rows.append((f"`enumerate`, to {name}", seconds))
    unit = theirs.user_seconds + theirs.system_seconds
    table(
        ["(9,9,9,9,9) on 9×9", "CPU time", "Times as fast as `vcolg`"],
        [["`vcolg`, to count", f"{unit:.3g} s", ""]]
        + [[name, f"{seconds:.3g} s", f"{unit / seconds:,.0f}"] for name, seconds in rows],
    )
