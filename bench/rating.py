"""How much of `rate`'s time is not the engine's, beside a driver that does nothing but ask."""

import shlex
import shutil
import statistics
import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from timing import PROGRAM, median, spread, table, timed

NODES = 10_000
THREADS = 2
CHOICE = ("1,3,5,7,15", "--sample", 1000)
TERMS = f"INFO rule 4\nINFO timeout_match 0\nINFO max_node {NODES}\nINFO time_left 2147483647\n"


def question(offsets: str) -> str:
    points = [[int(n) for n in point.split(",")] for point in offsets.split(", ")]
    stones = [f"{7 + x},{7 - y},{1 + (len(points) - i) % 2}\n" for i, (x, y) in enumerate(points)]
    return f"{TERMS}BOARD\n{''.join(stones)}DONE\n"


def drive(engine: str, questions: Iterator[str]) -> None:
    words, pipe = shlex.split(engine), subprocess.PIPE
    with subprocess.Popen(words, stdin=pipe, stdout=pipe, text=True, bufsize=1) as own:
        assert own.stdin and own.stdout
        for text in questions:
            time.sleep(0.0001)  # Rapfi would drop a command that came at once.
            own.stdin.write("START 15\n")
            while not (line := own.stdout.readline()).startswith("OK"):
                if line.startswith("ERROR"):
                    own.stdin.write("START 15\n")
            own.stdin.write(text)
            while not own.stdout.readline()[0].isdigit():
                continue
        own.stdin.write("END\n")


def bare_seconds(engine: str, questions: list[str]) -> float:
    start = time.perf_counter()
    shared = iter(questions)
    with ThreadPoolExecutor(THREADS) as pool:
        list(pool.map(lambda _: drive(engine, shared), range(THREADS)))
    return time.perf_counter() - start


def time_outside_the_engine(folder: Path, runs: int, engine: str | None) -> None:
    if engine is None:
        raise SystemExit("This section needs --engine, such as ./pbrain-rapfi.")
    lines = timed(PROGRAM, "export", *CHOICE, "--format", "offset", "-o", "-").output.splitlines()
    options = ["--engine", engine, "--nodes", NODES, "--threads", THREADS, "--out", folder]
    rated, bare = [], []
    for _ in range(runs):
        shutil.rmtree(folder, ignore_errors=True)
        rated.append(timed(PROGRAM, "rate", *CHOICE, *options))
        bare.append(bare_seconds(engine, [question(line) for line in lines]))
    least = statistics.median(bare)
    busy = statistics.median((s.user_seconds + s.system_seconds) / s.seconds for s in rated)
    table(
        ["`rate`", "The bare driver", "Time of `rate` beyond that", "Cores kept busy"],
        [[spread(rated), f"{least:.3g} s", f"{1 - least / median(rated):.1%}", f"{busy:.2f}"]],
    )
