"""How much of `rate`'s time is not the engine's, beside a driver that does nothing but ask."""

import select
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


class BareEngine:
    """Rapfi, driven with no checks."""

    def __init__(self, words: list[str], greeting: str = "") -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(words, stdin=pipe, stdout=pipe, text=True, bufsize=1)
        assert self.process.stdin and self.process.stdout
        self.say, self.hear = self.process.stdin.write, self.process.stdout.readline
        self.say(greeting)

    def __enter__(self) -> "BareEngine":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.communicate("END\n")

    def start_game(self) -> None:
        """Rapfi drops a command that comes just after its move, or a part of one."""
        time.sleep(0.0001)
        line = ""
        while not line.startswith("OK"):
            if not line.startswith("MESSAGE"):
                self.say("START 15\n")
                if not select.select([self.process.stdout], [], [], 1)[0]:
                    continue
            line = self.hear()

    def ask(self, position: str, nodes: int) -> str:
        """Takes a position as offsets, and returns all that the engine says before its move."""
        self.start_game()
        points = [[int(n) for n in point.split(",")] for point in position.split(", ")]
        stones = [
            f"{7 + x},{7 - y},{1 + (len(points) - i) % 2}\n" for i, (x, y) in enumerate(points)
        ]
        terms = f"INFO rule 4\nINFO timeout_match 0\nINFO max_node {nodes}\n"
        self.say(f"{terms}INFO time_left 2147483647\nBOARD\n{''.join(stones)}DONE\n")
        said = ""
        while not (line := self.hear())[0].isdigit():
            said += line
        return said


def offsets(*choice: object) -> list[str]:
    return timed(PROGRAM, "export", *choice, "--format", "offset", "-o", "-").output.splitlines()


def drive(engine: str, positions: Iterator[str]) -> None:
    with BareEngine(shlex.split(engine)) as own:
        for position in positions:
            own.ask(position, NODES)


def bare_seconds(engine: str, positions: list[str]) -> float:
    start = time.perf_counter()
    shared = iter(positions)
    with ThreadPoolExecutor(THREADS) as pool:
        list(pool.map(lambda _: drive(engine, shared), range(THREADS)))
    return time.perf_counter() - start


def time_outside_the_engine(folder: Path, runs: int, engine: str | None) -> None:
    if engine is None:
        raise SystemExit("This section needs --engine, such as ./pbrain-rapfi.")
    positions = offsets(*CHOICE)
    options = ["--engine", engine, "--nodes", NODES, "--threads", THREADS, "--out", folder]
    rated, bare = [], []
    for _ in range(runs):
        shutil.rmtree(folder, ignore_errors=True)
        rated.append(timed(PROGRAM, "rate", *CHOICE, *options))
        bare.append(bare_seconds(engine, positions))
    least = statistics.median(bare)
    busy = statistics.median((s.user_seconds + s.system_seconds) / s.seconds for s in rated)
    table(
        ["`rate`", "The bare driver", "Time of `rate` beyond that", "Cores kept busy"],
        [[spread(rated), f"{least:.3g} s", f"{1 - least / median(rated):.1%}", f"{busy:.2f}"]],
    )
