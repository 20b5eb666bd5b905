"""How many scores a whole solve of Free Renju with offers would need, judged from random lines.

It starts from the even positions of two moves. A sample of third moves gives what one costs and how
many are even, and a sample of fourth moves after the even ones does the same. That cost includes
every fifth move. Positions that two orders of moves share are counted for each, so this errs high.
"""

import random
import re
from pathlib import Path

from timing import BUILD, PROGRAM, table, timed

RULE = "free-renju-single"
SHIPPED = ("--ratings", BUILD.parent / "docs/examples/free-renju.h5")
POINTS = [f"{column}{row}" for column in "abcdefghijklmno" for row in range(1, 16)]
SAMPLES = {3: 80, 4: 300}


def sampled_solve(folder: Path, engine: str | None) -> None:
    if engine is None:
        raise SystemExit("This section needs --engine, such as ./pbrain-rapfi.")
    options = [*SHIPPED, "--engine", engine, "--nodes", 10_000, "--store", folder, "--json"]
    listed = timed(PROGRAM, "playable", RULE, *SHIPPED, "--depth", 2, "-o", "-", "--format", "pos")
    lines = [re.findall(r"[a-o]\d+", line) for line in listed.output.split()]
    lines = [line for line in lines if is_even(line, options)]  # The others end the opening.
    draw = random.Random(2006)
    even, earlier, rows = float(len(lines)), 0, []
    for move, size in SAMPLES.items():
        parents = draw.choices(lines, k=size)
        tried = [[*line, draw.choice([p for p in POINTS if p not in line])] for line in parents]
        lines = [line for line in tried if is_even(line, options)]
        stored = timed(PROGRAM, "status", folder, "--json").json()["scores"]
        steps, cost = even * (len(POINTS) - move + 1), (stored - earlier) / size
        figures = [f"{len(lines)} of {size}", f"{cost:.0f}", f"{steps * cost:,.0f}"]
        rows.append([str(move), f"{steps:,.0f}", *figures])
        even, earlier = steps * len(lines) / size, stored
    table(
        ["Move", "Lines to judge", "Even in the sample", "Scores for each", "Scores in all"], rows
    )


def is_even(line: list[str], options: list[object]) -> bool:
    return bool(timed(PROGRAM, "advise", RULE, *line, *options).json()["value"] == "even")
