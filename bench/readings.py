"""Which of Rapfi's two scores for a search agrees more often with a search ten times as deep.

One is that of its last finished iteration. The other is in its closing line, and comes from the
iteration that the limit interrupted.
"""

import re
import shlex
import statistics
from dataclasses import dataclass

from rating import BareEngine, offsets
from timing import table

MARGIN = 100
MATE = 30_000
NODES = (3_000, 10_000)
SAMPLES = {"1,3,5,7,9": 700, "1,3,5,15,15": 500, "1,3,5,7,7,7": 500}


@dataclass
class Scores:
    """For Black."""

    finished: int
    closing: int


def search(engine: BareEngine, position: str, nodes: int) -> Scores:
    sign = 1 if len(position.split(", ")) % 2 == 0 else -1
    by_depth: dict[str, int] = {}
    for depth, text in re.findall(r"Depth (\d+)-\d+ \| Eval (\S+)", engine.ask(position, nodes)):
        score = sign * (int(text[0] + "1") * MATE if "M" in text else int(text))
        by_depth.setdefault(depth, score)  # An unfinished iteration repeats the last depth.
    return Scores(by_depth[depth], score)


def verdict(score: int) -> int:
    return (score > MARGIN) - (score < -MARGIN)


def compare(pairs: list[tuple[int, int]]) -> str:
    agreeing = statistics.mean(verdict(quick) == verdict(deep) for quick, deep in pairs)
    bias = statistics.mean(quick - deep for quick, deep in pairs if abs(quick) + abs(deep) < 5000)
    return f"{agreeing:.1%}, {bias:+.0f}"


def two_readings(command: str | None) -> None:
    if command is None:
        raise SystemExit("This section needs Rapfi as --engine.")
    rows = []
    with BareEngine(shlex.split(command), greeting="YXSHOWINFO\n") as engine:
        for rule, size in SAMPLES.items():
            positions = offsets(rule, "--sample", size)
            for nodes in NODES:
                both = [
                    (search(engine, p, nodes), search(engine, p, 10 * nodes)) for p in positions
                ]
                cells = [
                    compare([(getattr(quick, own), getattr(deep, judge)) for quick, deep in both])
                    for judge in ("finished", "closing")
                    for own in ("finished", "closing")
                ]
                rows.append([f"{size} of ({rule})", f"{nodes:,}", *cells])
    print("Each cell has the share of equal verdicts, and the mean difference for Black.\n")
    titles = [f"{a} against {b}" for b in ("finished", "closing") for a in ("Finished", "Closing")]
    table(["Variants", "Nodes", *titles], rows)
