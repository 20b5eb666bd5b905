"""Helpers for tests of runs: their files, their processes, and a disk that can fill up."""

import collections
import contextlib
import os
import re
import signal
import subprocess
import time
from pathlib import Path

import h5py
import numpy as np
import pytest
from harness import command

# Counting this takes hours, so a test has time to interfere.
ENDLESS = ("15,15,15,15,15,15,15,15", "--counts-only")
# Counting this takes minutes, in tasks of a tenth of a second.
SEVEN = ("15,15,15,15,15,15,15", "--counts-only")
# Counting this takes seconds, in tasks of milliseconds.
LONG = ("15,15,15,15,15,15", "--counts-only", "--tasks", 1000)


def datasets(folder, group="/"):
    """Every dataset of a run's result, by name. Positions in segments are joined."""
    found = {}

    def keep(_, item):
        if isinstance(item, h5py.Dataset):
            found[item.name] = item[...]

    with h5py.File(Path(folder) / "result.h5") as file:
        file.visititems(keep)
    parts = collections.defaultdict(list)
    for row in found.get("/segments", []):
        name = f"/positions/{row['moves']}"
        with h5py.File(Path(folder) / row["file"].decode()) as segment:
            parts[name].append(segment[name][:])
    found.update({name: np.concatenate(rows) for name, rows in parts.items()})
    return {name: found[name] for name in found if name.startswith("/" + group.strip("/"))}


def assert_same(one, other):
    assert one.keys() == other.keys() and one
    for name in one:
        assert np.array_equal(one[name], other[name]), name


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def shards(folder, stage="*"):
    return sorted(Path(folder).glob(f"shards/{stage}-*.shard"))


def segments(folder):
    return sorted(Path(folder).glob("segments/*.h5"))


def leftovers(folder):
    """The files in the folder of `enumerate` that are no record, finished task or result."""
    kept = r"jouseki-(plan|(jobs|verified)/[\w-]+)\.txt|shards/.*\.shard|(segments/.*|result)\.h5"
    names = [str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file()]
    assert "jouseki-plan.txt" in names
    return [name for name in names if not re.fullmatch(kept, name)]


def remarks(errors):
    """A job's lines after its first, without those that it prints only because time passes."""
    routine = r"\w+: [\d,]+ of [\d,]+ tasks?, \d+%|(rank .*: )?Waiting |MPI is still waiting "
    first, *others = [line for line in errors.splitlines() if not re.match(routine, line)]
    assert first.startswith(("Starting ", "Resuming ")), errors
    return others


def tasks_computed(status):
    """By all the jobs of a run together, so a task that was computed twice counts twice."""
    return sum(rank["tasks"] for job in status["jobs"] for rank in job["ranks"])


def flip_bit(path, offset, bit=0):
    data = bytearray(path.read_bytes())
    data[offset] ^= 1 << bit
    path.write_bytes(data)


def first_chunk(path, group="positions"):
    """Where the first chunk of the group's last dataset lies in an HDF5 file."""
    with h5py.File(path) as file:
        return list(file[group].values())[-1].id.get_chunk_info(0)


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.002)


def children(pid):
    """The ranks of an mpirun, once it has started them."""
    found = []
    for path in Path(f"/proc/{pid}/task").glob("*/children"):
        with contextlib.suppress(OSError):
            found += map(int, path.read_text().split())
    return found


def pid_of_rank(launcher, rank):
    """Of a rank that the launcher, or a script around it, has started on its own host."""
    for pid in children(launcher):
        with contextlib.suppress(OSError):
            variables = Path(f"/proc/{pid}/environ").read_bytes().split(b"\0")
            if f"OMPI_COMM_WORLD_RANK={rank}".encode() in variables:
                return pid
        if found := pid_of_rank(pid, rank):
            return found
    return None


def kill(pids):
    for pid in pids:
        with contextlib.suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)


@contextlib.contextmanager
def started(*arguments, **launcher):
    """A job in the background, which is killed at the end if it is still there."""
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command(*arguments, **launcher), text=True, **pipes) as job:
        try:
            yield job
        finally:
            if job.poll() is None:
                kill([*children(job.pid), job.pid])


@contextlib.contextmanager
def small_disk(folder, size):
    """A real file system of that size, mounted in a namespace of its own."""
    script = 'mount -t tmpfs -o "size=$1" none "$2" && echo ready && cat'
    line = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh", str(size), folder]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(line, **pipes) as holder:
        if holder.stdout.readline() != "ready\n":
            pytest.skip("this machine does not let us mount a file system")
        yield Path(f"/proc/{holder.pid}/root{folder}")
