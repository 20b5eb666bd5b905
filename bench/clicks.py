"""The answer to a click on the board, with one `advise` command as the unit."""

import http.client
import json
import random
import statistics
import subprocess
import time
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

from game import SCORES
from timing import PROGRAM, table, timed

RULES = ("taraguchi-10", "rif", "soosyrv-8", "yamaguchi")
OPENINGS = 8  # for each run


def random_step(view: Any, rng: random.Random) -> str:
    return str(rng.choice(view["steps"])["step"])


def time_clicks(url: str, rule: str, openings: int) -> tuple[list[float], list[float]]:
    """Clicks random openings to their ends. `advise` is timed on one position of each."""
    address = urlsplit(url)
    connection = http.client.HTTPConnection(address.netloc)
    rng = random.Random(2006)
    clicks, commands = [], []
    for _ in range(openings):
        steps: list[str] = []
        while True:
            start = time.perf_counter()
            connection.request("GET", f"{address.path}view?{urlencode({'steps': ' '.join(steps)})}")
            answer = connection.getresponse().read()
            clicks.append(time.perf_counter() - start)
            view = json.loads(answer)
            if not view["steps"]:
                break
            steps.append(random_step(view, rng))
        so_far = steps[: rng.randrange(len(steps))]
        commands.append(timed(PROGRAM, "advise", rule, *so_far, *SCORES).seconds)
    return clicks, commands


def clicks(folder: Path, runs: int) -> None:
    rows = []
    for rule in RULES:
        words = [PROGRAM, "explore", rule, *SCORES, "--no-open", "--json", "--port", 0]
        with subprocess.Popen(list(map(str, words)), stdout=subprocess.PIPE, text=True) as server:
            assert server.stdout is not None
            try:
                url = json.loads(server.stdout.readline())["url"]
                times, commands = time_clicks(url, rule, OPENINGS * runs)
            finally:
                server.terminate()
        unit = statistics.median(commands)
        shares = [
            f"{s * 1000:.1f} ms (1/{unit / s:.0f})" for s in (statistics.median(times), max(times))
        ]
        trainer = folder / "trainer.html"
        timed(PROGRAM, "repertoire", rule, *SCORES, "-o", trainer)
        size = f"{trainer.stat().st_size / 1e6:.2f} MB"
        rows.append([f"`{rule}`", f"{unit:.2f} s", str(len(times)), *shares, size])
    table(["Rule", "`advise`", "Clicks", "Median click", "Slowest click", "Trainer"], rows)
