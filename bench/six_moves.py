"""One whole split run of six free moves on two ranks: stopped, resumed, and verified."""

import contextlib
import resource
import shutil
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

from timing import PROGRAM, TWO_RANKS, Sample, free_moves, table, timed


def disk_used(folder: Path) -> int:
    used = 0
    for path in folder.rglob("*"):
        with contextlib.suppress(FileNotFoundError):
            used += path.stat().st_blocks * 512
    return used


def bytes_written() -> int:
    """By all the processes that have ended, as the kernel counts them."""
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_oublock * 512


def six_moves(folder: Path) -> None:
    program = (*TWO_RANKS, PROGRAM)

    def write() -> list[Sample]:
        line = ["enumerate", free_moves(6), "--split", "--out", folder, "--time-limit", "5s"]
        return [timed(*program, *line, status=75), timed(*program, "resume", folder, "--json")]

    before, peak = bytes_written(), 0
    with ThreadPoolExecutor() as pool:
        writing = pool.submit(write)
        while wait([writing], timeout=0.25).not_done:
            peak = max(peak, disk_used(folder))
    samples, written = writing.result(), bytes_written() - before
    size = sum(path.stat().st_size for path in folder.rglob("*.h5"))
    peak = max(peak, disk_used(folder))
    status = samples[-1].json()
    rows = []
    for job, sample in zip(status["jobs"], samples):
        core_seconds = job["seconds"] * sum(rank["threads"] for rank in job["ranks"])
        rows.append(
            [f"`{job['command']}`", str(sum(rank["tasks"] for rank in job["ranks"]))]
            + [f"{sample.seconds:.3g} s", f"{job['serial_seconds']:.2g} s"]
            + [f"{job['serial_seconds'] / core_seconds:.2%}", f"{sample.megabytes:.0f} MB"]
        )
    table(["Job", "Tasks", "Time", "Serial time", "Of its core-seconds", "Peak memory"], rows)
    print(
        f"{status['variants']:,} rows take {size / 1e9:.4g} GB. Jobs wrote {written / size:.4f}",
        f"times that, and the folder peaked at {peak / size:.4f} times.",
        flush=True,
    )
    proof = timed(*program, "verify", folder, "--json")
    print(f"verify passed {proof.json()['variants']:,} rows in {proof.seconds:.0f} s.\n")
    shutil.rmtree(folder)
