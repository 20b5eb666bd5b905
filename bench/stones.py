"""What it costs to write a stone of rules that are too large to write whole."""

import shutil
import statistics
from dataclasses import dataclass
from pathlib import Path

from timing import PROGRAM, free_moves, fresh_run, table, timed, variants_of

RULES = [free_moves(5), free_moves(6), free_moves(7), free_moves(8), "5,5,15,15,15,15"]
TASK_ROWS = 500_000_000
MAX_TASKS = 1_000_000
SAMPLED_TASKS = 5


@dataclass
class Work:
    rows: int
    user_seconds: float
    system_seconds: float


def sample_tasks(folder: Path, rule: str) -> Work:
    """A few evenly spread tasks of a split run, on one thread, without the process's start."""
    tasks = min(max(variants_of(rule) // TASK_ROWS, 2 * SAMPLED_TASKS), MAX_TASKS)
    options = ("--threads", 1, "--force", "--part")
    fresh_run(folder, rule, "--split", "--tasks", tasks, *options, f"0/{tasks}")
    shutil.rmtree(folder / "segments")  # That job was only to make the plan.
    parts = [tasks * (2 * i + 1) // (2 * SAMPLED_TASKS) for i in range(SAMPLED_TASKS)]
    jobs = [timed(PROGRAM, "resume", folder, *options, f"{i}/{tasks}") for i in parts]
    rows = timed(PROGRAM, "status", folder, "--json").json()["variants"]
    shutil.rmtree(folder)
    start = timed(PROGRAM, "--version")
    return Work(
        rows,
        sum(job.user_seconds - start.user_seconds for job in jobs),
        sum(job.system_seconds - start.system_seconds for job in jobs),
    )


def seconds_a_stone(folder: Path, rule: str) -> float:
    work = sample_tasks(folder, rule)
    return work.user_seconds / work.rows / len(rule.split(","))


def cost_of_a_stone(folder: Path, runs: int) -> None:
    rounds = [[seconds_a_stone(folder, rule) for rule in RULES] for _ in range(runs)]
    costs = [statistics.median(samples) for samples in zip(*rounds)]
    table(
        ["Writing", "User CPU time for a billion stones", "Of `free-renju`'s"],
        [
            [f"({rule})", f"{cost * 1e12:.0f} ms", f"{cost / costs[0]:.2f}"]
            for rule, cost in zip(RULES, costs)
        ],
    )
