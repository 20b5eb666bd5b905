"""Times jouseki on two cores against a plain enumerator, and prints Markdown tables."""

import argparse
import random
import statistics
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import h5py
from model import model
from timing import (
    BUILD,
    PROGRAM,
    TWO_RANKS,
    Sample,
    free_moves,
    fresh_run,
    median,
    spread,
    table,
    timed,
)

THREADS = ("--threads", 2)


@dataclass
class Bench:
    folder: Path
    runs: int
    baseline: Path

    def repeat(self, *jobs: Callable[[], Sample]) -> list[list[Sample]]:
        """Takes the jobs in turn, so that a slow spell of the machine falls on all of them."""
        rounds = [[job() for job in jobs] for _ in range(self.runs)]
        return [list(samples) for samples in zip(*rounds)]

    def plain(self, rule: str) -> Sample:
        sample = timed(self.baseline, 2, *rule.split(","))
        if (
            int(sample.output.split()[0])
            != timed(PROGRAM, "count", rule, "--json").json()["variants"]
        ):
            raise SystemExit(f"the baseline miscounts {rule}")
        return sample

    def counting(self, rule: str) -> Callable[[], Sample]:
        return lambda: fresh_run(self.folder / "counts", rule, "--counts-only", *THREADS)

    def writing(self, rule: str) -> Callable[[], Sample]:
        return lambda: fresh_run(self.folder / "rows", rule, *THREADS)


def headline(bench: Bench) -> None:
    rule = free_moves(5)
    folder = bench.folder
    jobs = {
        "`enumerate --counts-only`": bench.counting(rule),
        "the same under `mpirun -np 2`": lambda: fresh_run(
            folder / "counts", rule, "--counts-only", "--threads", 1, launcher=TWO_RANKS
        ),
        "`enumerate`, written, synced and assembled": bench.writing(rule),
        "the same under `mpirun -np 2` ": lambda: fresh_run(
            folder / "rows", rule, "--threads", 1, launcher=TWO_RANKS
        ),
        "`verify`, every row": lambda: timed(PROGRAM, "verify", folder / "rows", *THREADS),
        "`export --sample 10000`, with no run": lambda: timed(
            PROGRAM, "export", rule, "--sample", 10000, "--format", "pos", "-o", "-"
        ),
    }
    plain = [bench.plain(rule)]
    results = {f"`{bench.baseline.name}`": plain}
    results.update(zip(jobs, bench.repeat(*jobs.values())))
    table(
        ["`free-renju`", "Median (range)", "Times as fast", "Peak memory"],
        [
            [
                name.strip(),
                spread(samples),
                f"{median(plain) / median(samples):,.0f}",
                f"{max(sample.megabytes for sample in samples):.0f} MB",
            ]
            for name, samples in results.items()
        ],
    )
    describe_result(folder / "rows/result.h5")


def describe_result(result: Path) -> None:
    copies = [
        timed("dd", f"if={result}", f"of={result}.{i}", "bs=4M", "conv=fsync") for i in range(3)
    ]
    megabytes = result.stat().st_size / 1e6
    print(f"The result is {megabytes:.0f} MB; dd writes and syncs it in {spread(copies)}.")
    choose = random.Random(0)
    waits = []
    with h5py.File(result) as file:
        rows = file["positions/5"]
        for first in (choose.randrange(len(rows) - 1000) for _ in range(500)):
            start = time.perf_counter()
            rows[first : first + 1000]
            waits.append(1000 * (time.perf_counter() - start))
    print(
        f"h5py reads 1,000 rows in {statistics.median(waits):.1f} ms (at most {max(waits):.1f}).\n"
    )


def other_rules(bench: Bench) -> None:
    rows = []
    for rule in ["1,3,5,15,15,15", free_moves(4), "15,13,11,9,7"]:
        jobs = [bench.counting(rule), bench.writing(rule), lambda: bench.plain(rule)]
        counts, *others = bench.repeat(*jobs)
        variants = counts[0].json()["variants"]
        cells = [
            f"({rule})",
            f"{variants:,}",
            spread(counts),
            f"{variants / median(counts) / 1e9:.3g}",
        ]
        rows.append(cells + [spread(samples) for samples in others])
    table(
        ["Rule", "Variants", "Counting", "Billions a second", "Writing", "Plain enumerator"], rows
    )


def scaling(bench: Bench) -> None:
    line = (bench.folder / "counts", free_moves(6), "--counts-only", "--threads")
    one, threads, ranks = bench.repeat(
        lambda: fresh_run(*line, 1),
        lambda: fresh_run(*line, 2),
        lambda: fresh_run(*line, 1, launcher=TWO_RANKS),
    )
    table(
        ["Counting six free moves", "Median (range)", "Of twice one thread's speed"],
        [["one thread", spread(one), ""]]
        + [
            [name, spread(samples), f"{median(one) / median(samples) / 2:.0%}"]
            for name, samples in [
                ("one rank of two threads", threads),
                ("two ranks of one thread", ranks),
            ]
        ],
    )


def memory(bench: Bench, longest: int = 6) -> None:
    jobs = {"writing (11,11,11,11,11)": bench.writing("11,11,11,11,11")}
    jobs |= {
        f"counting {n} free moves": bench.counting(free_moves(n)) for n in range(6, longest + 1)
    }
    samples = {name: job() for name, job in jobs.items()}
    table(
        ["One run of", "Variants", "Peak memory"],
        [
            [name, f"{s.json()['variants']:,}", f"{s.megabytes:.0f} MB"]
            for name, s in samples.items()
        ],
    )
    if longest > 6:  # The shorter ones are timed in other sections.
        name, sample = samples.popitem()
        print(f"{name.capitalize()} takes {sample.seconds:.3g} s.\n")


USUAL: dict[str, Callable[[Bench], None]] = {
    "headline": headline,
    "rules": other_rules,
    "scaling": scaling,
    "memory": memory,
}
SECTIONS = USUAL | {
    "seven": lambda bench: memory(bench, 7),
    "model": lambda bench: model(bench.folder),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"of {', '.join(SECTIONS)} (the first four)")
    parser.add_argument("--runs", type=int, default=5, help="how often to repeat each job (5)")
    parser.add_argument(
        "--baseline",
        type=Path,
        default=BUILD / "bench/plain_enumerator",
        help="another yardstick, which takes THREADS SIDE... and prints the count first",
    )
    options = parser.parse_args()
    if options.runs < 1 or not set(options.sections) <= SECTIONS.keys():
        parser.error(f"give at least one run, and sections from {', '.join(SECTIONS)}")
    # Not in /tmp, which may be memory and not a disk.
    with tempfile.TemporaryDirectory(dir=BUILD) as folder:
        for name in options.sections or USUAL:
            SECTIONS[name](Bench(Path(folder), options.runs, options.baseline.resolve()))


if __name__ == "__main__":
    main()
