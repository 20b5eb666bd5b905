"""The commands of the opening game on the example scores, with `playable` as the unit."""

import statistics
from collections.abc import Sequence

from timing import BUILD, PROGRAM, Sample, median, spread, table, timed

SCORES = ("--ratings", BUILD.parent / "docs/examples/scores.h5")
RULES = ("rule-3", "rule-4", "taraguchi-10", "rif", "soosyrv-8", "yamaguchi")
COMMANDS = ("playable", "advise", "repertoire", "duel")


def cpu(samples: Sequence[Sample]) -> float:
    return statistics.median(sample.user_seconds + sample.system_seconds for sample in samples)


def opening_game(runs: int) -> None:
    rows = []
    for rule in RULES:
        rounds = [[timed(PROGRAM, name, rule, *SCORES) for name in COMMANDS] for _ in range(runs)]
        unit, *others = zip(*rounds)
        ratios = [f"{median(s) / median(unit):.2g} ({cpu(s) / cpu(unit):.2g})" for s in others]
        rows.append([f"`{rule}`", spread(unit), *ratios])
    print("Times as long as `playable`, with the ratio of CPU time in brackets.\n")
    table(["Rule", *(f"`{name}`" for name in COMMANDS)], rows)
