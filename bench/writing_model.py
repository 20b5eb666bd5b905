"""A model of split runs on more cores than this machine has, from costs that it can measure."""

import math
import shutil
import statistics
from dataclasses import dataclass
from pathlib import Path

from stones import sample_tasks
from timing import BUILD, PROGRAM, TWO_RANKS, free_moves, fresh_run, table, timed

CORES = [64, 1024]
THREADS = 2
GIGABYTES_A_SECOND = [1, 10, 100]
REPEATS = 3


@dataclass
class Costs:
    tasks: int
    size: float  # bytes
    core_seconds: float  # in the program and in the kernel


@dataclass
class Machine:
    serial: float  # the seconds to start a job, and to write the tables of 512 segments
    writer: float  # the seconds for a byte, of the one thread that writes for its rank


def measure_run(folder: Path, rule: str) -> Costs:
    plan = timed(PROGRAM, "enumerate", rule, "--dry-run", "--json").json()
    samples = [sample_tasks(folder, rule) for _ in range(REPEATS)]
    a_row = statistics.median((s.user_seconds + s.system_seconds) / s.rows for s in samples)
    return Costs(plan["tasks_total"], plan["bytes"], a_row * plan["variants"])


def measure_machine(folder: Path) -> Machine:
    def serial() -> float:
        line = (folder, free_moves(5), "--split", "--tasks", 512, "--threads", 1)
        job = fresh_run(*line, program=(*TWO_RANKS, PROGRAM)).json()["jobs"][0]
        return float(job["serial_seconds"])

    def writer() -> float:
        return float(timed(BUILD / "bench/segment_writer", folder / "segment.h5").output)

    machine = Machine(*(statistics.median(f() for _ in range(REPEATS)) for f in (serial, writer)))
    shutil.rmtree(folder)
    return machine


def predict(run: Costs, machine: Machine, cores: int, threads: int, bandwidth: float) -> str:
    """The slowest of three limits, after the serial time. Ranks take their tasks in waves."""
    share = math.ceil(run.tasks / (cores // threads)) / run.tasks
    limits = {
        "the cores": share * run.core_seconds / threads,
        "each rank's writer": share * run.size * machine.writer,
        "the file system": run.size / bandwidth,
    }
    limit = max(limits, key=lambda name: limits[name])
    return f"{float(f'{machine.serial + limits[limit]:.3g}'):,g} s, {limit}"


def model_of_writing(folder: Path) -> None:
    machine = measure_machine(folder / "machine")
    print(
        f"A job's serial time is {machine.serial:.2g} s,",
        f"and a rank's writer takes {1e-9 / machine.writer:.2g} GB a second.\n",
    )
    runs = {moves: measure_run(folder / "model", free_moves(moves)) for moves in (6, 7, 8)}
    table(
        ["Free moves", "Tasks", "Gigabytes", "Core-seconds", "On two cores, at 0.3 GB/s"],
        [
            [str(moves), f"{run.tasks:,}", f"{run.size / 1e9:,.0f}", f"{run.core_seconds:,.0f}"]
            + [predict(run, machine, 2, 2, 0.3e9)]
            for moves, run in runs.items()
        ],
    )
    table(
        ["Free moves", "Cores", *(f"{rate} GB/s" for rate in GIGABYTES_A_SECOND)],
        [
            [str(moves), f"{cores:,}"]
            + [predict(run, machine, cores, THREADS, rate * 1e9) for rate in GIGABYTES_A_SECOND]
            for moves, run in runs.items()
            for cores in CORES
        ],
    )
