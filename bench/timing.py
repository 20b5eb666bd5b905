"""Runs whole processes and times them."""

import json
import resource
import shutil
import statistics
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

BUILD = Path(__file__).resolve().parents[1] / "build"
PROGRAM = BUILD / "jouseki"
TWO_RANKS = ("mpirun", "--bind-to", "none", "--oversubscribe", "-np", "2")


@dataclass
class Sample:
    seconds: float
    user_seconds: float  # of all its threads and processes
    system_seconds: float
    megabytes: float  # the peak memory of the largest process
    output: str

    def json(self) -> Any:
        return json.loads(self.output)


def timed(*words: object, status: int = 0) -> Sample:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    start = time.perf_counter()
    done = subprocess.run(
        ["time", "-f", "%M", *map(str, words)],
        capture_output=True,
        text=True,
        stdin=subprocess.DEVNULL,
    )
    seconds = time.perf_counter() - start
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode != status:
        raise SystemExit(f"{' '.join(map(str, words))} failed:\n{done.stdout}{done.stderr}")
    user, system = after.ru_utime - before.ru_utime, after.ru_stime - before.ru_stime
    return Sample(seconds, user, system, int(done.stderr.split()[-1]) * 1024 / 1e6, done.stdout)


def fresh_run(
    folder: Path, rule: str, *options: object, program: Sequence[object] = (PROGRAM,)
) -> Sample:
    shutil.rmtree(folder, ignore_errors=True)
    return timed(*program, "enumerate", rule, "--out", folder, "--json", *options)


def variants_of(rule: str) -> int:
    return int(timed(PROGRAM, "count", rule, "--json").json()["variants"])


def free_moves(moves: int) -> str:
    return ",".join(["15"] * moves)


def median(samples: Sequence[Sample]) -> float:
    return statistics.median(sample.seconds for sample in samples)


def spread(samples: Sequence[Sample]) -> str:
    seconds = [sample.seconds for sample in samples]
    extent = f"{min(seconds):.3g} to {max(seconds):.3g}" if len(samples) > 1 else "one run"
    return f"{median(samples):.3g} s ({extent})"


def peak(samples: Sequence[Sample]) -> str:
    return f"{max(sample.megabytes for sample in samples):.0f} MB"


def table(titles: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    for cells in [titles, ["---"] * len(titles), *rows]:
        print("| " + " | ".join(cells) + " |")
    print(flush=True)
