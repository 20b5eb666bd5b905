"""Samples of eight free moves, drawn from the few variants that match a position or a span."""

from timing import PROGRAM, free_moves, spread, table, timed

SIZE = 1_000
CHOICES = [
    "--span 3",
    "--span 8",
    "--after h8",
    "--after h8h9i9g7",
    "--after a1o14c3m2d9k12",
    "--after e5 --opening D4 --span 8",
]


def matching_samples(runs: int) -> None:
    export = [PROGRAM, "export", free_moves(8), "--sample", SIZE, "-o", "-"]
    rows = []
    for choice in CHOICES:
        samples = [timed(*export, *choice.split(), "--seed", seed) for seed in range(runs)]
        if any(len(set(sample.output.splitlines())) != SIZE for sample in samples):
            raise SystemExit(f"a sample with {choice} does not have {SIZE:,} variants")
        rows.append([f"`{choice}`", spread(samples)])
    table([f"A sample of {SIZE:,} of eight free moves", "Time"], rows)
