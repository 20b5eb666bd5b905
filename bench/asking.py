"""Scores on demand: how many are asked for, how busy the engines are, and what the leader costs."""

import os
import shutil
import subprocess
import time
from pathlib import Path

from timing import BUILD, PROGRAM, Sample, table, timed

ENGINE = BUILD / "bench/bench_engine"
SLEEP_MS = 200
RANKS = 4


def solve(folder: Path, rule: str, engine: str, threads: int, ranks: int = 1) -> Sample:
    shutil.rmtree(folder / "store", ignore_errors=True)
    launcher = ["mpirun", "--bind-to", "none", "--oversubscribe", "-np", ranks] if ranks > 1 else []
    options = ["--engine", engine, "--threads", threads, "--store", folder / "store", "--json"]
    return timed(*launcher, PROGRAM, "playable", rule, *options)


def engine_that_looks_up(folder: Path, scores: Path) -> str:
    timed(ENGINE, "prepare", scores, folder / "table")
    return f"{ENGINE} {folder / 'table'}"


def scores_asked_for(folder: Path, scores: Path) -> None:
    engine = engine_that_looks_up(folder, scores)
    rows = []
    for rule in ("rif", "taraguchi-10", "soosyrv-8", "yamaguchi"):
        answer = solve(folder, rule, engine, threads=2).json()
        whole = timed(PROGRAM, "playable", rule, "--ratings", scores, "--json").json()["rules"][0]
        if answer["rules"][0]["depths"] != whole["depths"]:
            raise SystemExit(f"{rule} has another answer on demand.")
        asked, variants = answer["asked"], whole["variants"]
        rows.append([f"`{rule}`", f"{variants:,}", f"{asked:,}", f"{asked / variants:.1%}"])
    table(["Rule", "Variants", "Scores asked for", "Share"], rows)


def many_engines(folder: Path, scores: Path) -> None:
    """The share of time that the engines are busy includes the start and the end of the job."""
    engine = engine_that_looks_up(folder, scores)
    # One engine would take hours if it slept as long as the others, so it sleeps for 1 ms.
    alone = solve(folder, "soosyrv-8", f"{engine} 1", threads=1).json()["asked"]
    rows = [["1", "1", f"{alone:,}", "1", "", ""]]
    for engines in (128, 1024):
        job = solve(folder, "soosyrv-8", f"{engine} {SLEEP_MS}", engines // RANKS, RANKS)
        asked = job.json()["asked"]
        busy = asked * SLEEP_MS / 1000 / engines / job.seconds
        figures = [f"{asked:,}", f"{asked / alone:.2f}", f"{job.seconds:.3g} s", f"{busy:.0%}"]
        rows.append([f"{engines:,}", str(RANKS), *figures])
    table(["Engines", "Ranks", "Scores asked for", "Times one engine's", "Time", "Busy"], rows)


def leader_and_usage(words: list[object]) -> tuple[Sample, float]:
    """Also gives the CPU seconds of the job's main thread, which solves and writes the store."""
    start = time.perf_counter()
    job = subprocess.Popen(list(map(str, words)), stdout=subprocess.PIPE, text=True)
    assert job.stdout
    output = job.stdout.read()
    os.waitid(os.P_PID, job.pid, os.WEXITED | os.WNOWAIT)  # It can still be looked at.
    main_thread = (
        int(Path(f"/proc/{job.pid}/task/{job.pid}/schedstat").read_text().split()[0]) / 1e9
    )
    _, status, usage = os.wait4(job.pid, 0)
    job.returncode = os.waitstatus_to_exitcode(status)
    if job.returncode not in (0, 75):
        raise SystemExit(f"{words} failed")
    seconds = time.perf_counter() - start
    megabytes = usage.ru_maxrss * 1024 / 1e6
    return Sample(seconds, usage.ru_utime, usage.ru_stime, megabytes, output), main_thread


def whole_solve(folder: Path) -> None:
    """Solves Free Renju with offers on made-up scores, in jobs that are stopped and resumed."""
    words = [PROGRAM, "playable", "free-renju-single", "--engine", ENGINE, "--threads", 2, "--json"]
    jobs: list[tuple[Sample, float]] = []
    while not jobs or jobs[-1][0].json()["rules"][0]["playable"] is None:
        limit = [] if jobs else ["--time-limit", "60s"]
        jobs.append(leader_and_usage([*words, "--store", folder / "whole", *limit]))
    asked = sum(job.json()["asked"] for job, _ in jobs)
    leader = sum(seconds for _, seconds in jobs)
    cpu = sum(job.user_seconds + job.system_seconds for job, _ in jobs)
    row = [
        str(len(jobs)),
        f"{asked:,}",
        f"{jobs[-1][0].json()['rules'][0]['playable']:,}",
        f"{sum(job.seconds for job, _ in jobs):.0f} s",
        f"{leader / asked * 1e6:.1f} µs",
        f"{leader / cpu:.0%}",
        f"{max(job.megabytes for job, _ in jobs):,.0f} MB",
    ]
    titles = [
        "Jobs",
        "Scores",
        "Playable",
        "Time",
        "The leader, for a score",
        "Its share of all CPU time",
    ]
    table([*titles, "Peak memory"], [row])
