"""A model of counting on more cores than this machine has, from costs that it can measure."""

import shutil
import statistics
from dataclasses import dataclass
from pathlib import Path

from timing import BUILD, PROGRAM, TWO_RANKS, free_moves, fresh_run, table, timed

CORES = [64, 1024, 16384]
SAMPLED_TASKS = 9


@dataclass
class Costs:
    tasks: int
    mean_task: float  # seconds on one thread
    longest_task: float
    start: float  # a job with no task to do


def measure_run(folder: Path, rule: str) -> Costs:
    """Times single tasks, evenly spread, by running each as a part of its own."""

    def part(index: int, parts: int) -> float:
        line = ["resume", folder, "--threads", 1, "--part", f"{index}/{parts}"]
        return timed(PROGRAM, *line).seconds

    plan = timed(PROGRAM, "enumerate", rule, "--counts-only", "--dry-run", "--json").json()
    tasks = plan["tasks_total"]
    fresh_run(folder, rule, "--counts-only", "--tasks", tasks, "--part", f"0/{2 * tasks}")
    start = statistics.median(part(0, 2 * tasks) for _ in range(3))
    middles = [tasks * (2 * i + 1) // (2 * SAMPLED_TASKS) for i in range(SAMPLED_TASKS)]
    times = [part(task, tasks) - start for task in middles]
    # The first tasks have the largest and the most symmetric prefixes.
    longest = max(times + [part(task, tasks) - start for task in (0, 1, 20)])
    shutil.rmtree(folder)
    return Costs(tasks, statistics.mean(times), longest, start)


def cost_of_a_shard(folder: Path) -> float:
    """To start a task, and to write, read and delete its shard."""
    line = (folder, free_moves(4), "--counts-only", "--threads", 1, "--tasks")
    return (fresh_run(*line, 4097).seconds - fresh_run(*line, 1).seconds) / 4096


def predict(costs: Costs, cores: int, threads: int, hand_out: float, shard: float) -> str:
    """The slowest of three limits, after the costs that no number of cores can share."""
    work = costs.tasks * costs.mean_task
    limits = {
        "the work": work / cores + costs.mean_task / threads / 2,  # with half a task of waiting
        "the longest task": costs.longest_task / threads,
        "the leader": costs.tasks * hand_out,
    }
    # As if the file system took shards one at a time.
    serial = costs.start + costs.tasks * shard
    limit = max(limits, key=lambda name: limits[name])
    seconds = float(f"{serial + limits[limit]:.3g}")
    return f"{seconds:,g} s, {'serial costs' if serial > limits[limit] else limit}"


def model_of_counting(folder: Path) -> None:
    hand_out = float(timed(*TWO_RANKS, BUILD / "bench/hand_out").output)
    shard = cost_of_a_shard(folder / "shards")
    print(
        f"Handing out a task takes {hand_out * 1e6:.0f} µs, and its shard {shard * 1e6:.0f} µs.\n"
    )
    runs = {moves: measure_run(folder / "model", free_moves(moves)) for moves in (7, 8)}
    table(
        ["Free moves", "Tasks", "Mean task", "Longest sampled", "Start"],
        [
            [
                str(moves),
                f"{c.tasks:,}",
                *(f"{s:.2g} s" for s in (c.mean_task, c.longest_task, c.start)),
            ]
            for moves, c in runs.items()
        ],
    )
    table(
        ["Free moves", "Threads a rank", *(f"{cores:,} cores" for cores in CORES)],
        [
            [str(moves), str(threads), *(predict(c, n, threads, hand_out, shard) for n in CORES)]
            for moves, c in runs.items()
            for threads in (1, 16)
        ],
    )
