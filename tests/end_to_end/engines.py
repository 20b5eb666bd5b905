"""A run of `rate` with the toy engine, and what that engine was asked."""

import csv
import gzip
import json
import os
import shlex
import signal
import sys
import time
from pathlib import Path

import h5py
import pytest
from harness import run_json
from toy_engine import opinion

TOY = Path(__file__).with_name("toy_engine.py")


class Bench:
    """A folder for a run, and the log that its engines share."""

    def __init__(self, folder):
        self.out = folder / "run"
        self.log = folder / "log"
        self.log.touch()

    def engine(self, *options):
        return shlex.join(map(str, [sys.executable, "-BS", TOY, "--log", self.log, *options]))

    def rate(self, rule, *options, limit=("--nodes", 100)):
        return ["rate", rule, "--out", self.out, "--engine", self.engine(*options), *limit]

    def events(self, name):
        whole_lines = self.log.read_text().split("\n")[:-1]
        return [event for event in map(json.loads, whole_lines) if event["event"] == name]

    def shards(self):
        return sorted(self.out.glob("shards/scores-*.shard"))

    def survivors(self):
        return [e["pid"] for e in self.events("launch") + self.events("child") if alive(e["pid"])]

    def ratings(self):
        with gzip.open(self.out / "ratings.csv.gz", "rt") as file:
            return [(row["moves"], int(row["score"])) for row in csv.DictReader(file)]

    def check(self):
        """Both files have every variant once, in the same order, with the engine's own score."""
        stored = []
        with h5py.File(self.out / "result.h5") as result:
            size = int(result.attrs["board_size"])
            for ending in sorted(result["positions"]):
                rows, scores = result["positions"][ending][:], result["scores"][ending][:]
                assert scores.dtype == "int32" and len(rows) == len(scores)
                for row, score in zip(rows.tolist(), scores.tolist()):
                    moves = " ".join(f"{chr(ord('a') + p % size)}{p // size + 1}" for p in row)
                    stored.append((moves, score))
        assert stored == [(moves, opinion(moves)[1]) for moves, _ in stored]
        assert self.ratings() == stored
        assert run_json("verify", self.out)["variants"] == len(stored)
        wait_until(lambda: not self.survivors())
        return stored


@pytest.fixture
def bench(tmp_path):
    bench = Bench(tmp_path)
    yield bench
    for pid in bench.survivors():
        os.kill(pid, signal.SIGKILL)


def alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rsplit(") ", 1)[1][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)
