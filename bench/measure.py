"""Times jouseki on two cores, and prints Markdown tables."""

import argparse
import collections
import random
import statistics
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import h5py
from asking import many_engines, scores_asked_for, whole_solve
from clicks import clicks
from game import opening_game
from module import python_module
from rating import time_outside_the_engine
from readings import two_readings
from sampled_solve import sampled_solve
from samples import matching_samples
from six_moves import six_moves
from stones import cost_of_a_stone
from tallies import beside_nauty, tallies
from timing import (
    BUILD,
    PROGRAM,
    TWO_RANKS,
    Sample,
    free_moves,
    fresh_run,
    median,
    peak,
    spread,
    table,
    timed,
    variants_of,
)
from writing_model import model_of_writing

PLAIN = BUILD / "bench/plain_enumerator"
THREADS = ("--threads", 2)


@dataclass
class Bench:
    folder: Path
    runs: int
    baselines: list[Path]
    other: Path | None  # another build of jouseki
    engine: str | None
    scores: Path

    def repeat(self, *jobs: Callable[[], Sample]) -> list[list[Sample]]:
        """Takes the jobs in turn, so that a slow spell of the machine falls on all of them."""
        rounds = [[job() for job in jobs] for _ in range(self.runs)]
        return [list(samples) for samples in zip(*rounds)]

    def plain(self, rule: str, baseline: Path = PLAIN) -> Sample:
        sample = timed(baseline, 2, *rule.split(","))
        if int(sample.output.split()[0]) != variants_of(rule):
            raise SystemExit(f"{baseline} miscounts {rule}")
        return sample

    def counting(self, rule: str) -> Callable[[], Sample]:
        return lambda: fresh_run(self.folder / "counts", rule, "--counts-only", *THREADS)

    def writing(self, rule: str) -> Callable[[], Sample]:
        return lambda: fresh_run(self.folder / "rows", rule, *THREADS)


def headline_jobs(folder: Path, program: Path) -> dict[str, Callable[[], Sample]]:
    def enumerating(name: str, ranks: bool, *options: str) -> Callable[[], Sample]:
        line = (*TWO_RANKS, program) if ranks else (program,)
        threads = ("--threads", 1) if ranks else THREADS
        return lambda: fresh_run(folder / name, free_moves(5), *options, *threads, program=line)

    ways = {
        "`enumerate --counts-only`": ("counts", "--counts-only"),
        "`enumerate --split`, written and synced": ("split", "--split"),
        "`enumerate`, assembled into one file": ("rows",),
    }
    offered = timed(program, "enumerate", "--help").output  # An older build may lack an option.
    jobs = {}
    for title, (name, *options) in ways.items():
        if all(option in offered for option in options):
            jobs[title] = enumerating(name, False, *options)
            jobs[f"{title}, under `mpirun -np 2`"] = enumerating(name, True, *options)
    jobs["`verify`, every row"] = lambda: timed(program, "verify", folder / "rows", *THREADS)
    return jobs


def headline(bench: Bench) -> None:
    rule = free_moves(5)
    variants = variants_of(rule)
    programs = [PROGRAM, *([bench.other] if bench.other else [])]
    # An older build cannot verify a newer one's run, so each has a folder of its own.
    jobs = {p: headline_jobs(bench.folder / str(i), p) for i, p in enumerate(programs)}
    plain = {baseline.name: bench.plain(rule, baseline) for baseline in bench.baselines}
    results: dict[tuple[Path, str], list[Sample]] = collections.defaultdict(list)
    for turn in range(bench.runs):
        for name in jobs[PROGRAM]:
            # Whichever writes second finds the memory that the first has freed, so they alternate.
            for program in reversed(programs) if turn % 2 else programs:
                if name in jobs[program]:
                    results[program, name].append(jobs[program][name]())

    def speed(samples: list[Sample]) -> list[str]:
        return [spread(samples), f"{variants / median(samples) / 1e6:,.0f}", peak(samples)]

    rows = []
    for name in jobs[PROGRAM]:
        ours, *others = (results[program, name] for program in programs)
        # The yardsticks count, so they say nothing about `verify`.
        ratios = [
            f"{s.seconds / median(ours):,.0f}" * ("verify" not in name) for s in plain.values()
        ]
        rows.append([name, *speed(ours), *ratios, *(spread(s) if s else "" for s in others)])
    titles = ["`free-renju`", "Median (range)", "Million rows a second", "Peak memory"]
    titles += [f"Times as fast as `{name}`" for name in plain]
    titles += [f"`{program}`" for program in programs[1:]]
    rows += [[f"`{name}`", *speed([s]), *[""] * (len(titles) - 4)] for name, s in plain.items()]
    table(titles, rows)
    describe_result(bench.folder / "0/rows/result.h5")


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


def look_ups(bench: Bench) -> None:
    def exporting(*options: object) -> Callable[[], Sample]:
        line = ["export", free_moves(8), *options, "-o", bench.folder / "some.csv"]
        return lambda: timed(PROGRAM, *line)

    jobs = {
        "one row": exporting("--rows", f"{10**15}:{10**15 + 1}"),
        "a sample of 10,000": exporting("--sample", 10_000),
        "a sample of 1,000,000": exporting("--sample", 1_000_000),
        "the counts of the 703,934 prefixes of three moves": lambda: timed(
            PROGRAM, "count", free_moves(8), "--prefix-depth", 3
        ),
    }
    unit, *results = bench.repeat(bench.writing(free_moves(5)), *jobs.values())
    table(
        ["Eight free moves", "Median (range)", "Of the time to write `free-renju`", "Peak memory"],
        [
            [name, spread(samples), f"{median(samples) / median(unit):.2g}", peak(samples)]
            for name, samples in zip(jobs, results)
        ],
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
        lambda: fresh_run(*line, 1, program=(*TWO_RANKS, PROGRAM)),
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
    "tallies": lambda bench: tallies(bench.folder / "rows", bench.runs),
    "nauty": lambda bench: beside_nauty(bench.folder / "nauty", bench.runs),
    "rows": look_ups,
    "samples": lambda bench: matching_samples(bench.runs),
    "stones": lambda bench: cost_of_a_stone(bench.folder / "stones", bench.runs),
    "rules": other_rules,
    "scaling": scaling,
    "memory": memory,
}
SECTIONS = USUAL | {
    "seven": lambda bench: memory(bench, 7),
    "six": lambda bench: six_moves(bench.folder / "six"),
    "model": lambda bench: model_of_writing(bench.folder),
    "game": lambda bench: opening_game(bench.runs),
    "board": lambda bench: clicks(bench.folder, bench.runs),
    "python": lambda bench: python_module(bench.folder / "rows", bench.runs),
    "rate": lambda bench: time_outside_the_engine(bench.folder / "rate", bench.runs, bench.engine),
    "asking": lambda bench: scores_asked_for(bench.folder, bench.scores),
    "engines": lambda bench: many_engines(bench.folder, bench.scores),
    "whole": lambda bench: whole_solve(bench.folder),
    "sampled": lambda bench: sampled_solve(bench.folder / "sampled", bench.engine),
    "readings": lambda bench: two_readings(bench.engine),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"of {', '.join(SECTIONS)} (up to memory)")
    parser.add_argument("--runs", type=int, default=5, help="how often to repeat each job (5)")
    parser.add_argument(
        "--baseline",
        type=Path,
        action="append",
        default=[PLAIN],
        help="another yardstick, which takes THREADS SIDE... and prints the count first",
    )
    parser.add_argument("--other", type=Path, help="another build of jouseki, to time in turn")
    parser.add_argument("--engine", help="a Gomocup engine that obeys max_node, for `rate`")
    parser.add_argument(
        "--scores",
        type=Path,
        default=BUILD.parent / "docs/examples/scores.h5",
        help="of all RIF's variants, for `asking` and `engines` (the example scores)",
    )
    options = parser.parse_args()
    if options.runs < 1 or not set(options.sections) <= SECTIONS.keys():
        parser.error(f"give at least one run, and sections from {', '.join(SECTIONS)}")
    # Not in /tmp, which may be memory and not a disk.
    with tempfile.TemporaryDirectory(dir=BUILD) as folder:
        baselines = [baseline.resolve() for baseline in options.baseline]
        other = options.other and options.other.resolve()
        for name in options.sections or USUAL:
            settings = (options.runs, baselines, other, options.engine, options.scores)
            SECTIONS[name](Bench(Path(folder), *settings))


if __name__ == "__main__":
    main()
