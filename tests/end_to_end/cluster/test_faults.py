"""Kills real jobs in every phase of a run, and checks that the run still ends in the same file.

JOUSEKI_KILLS sets how many kills come at random moments for each kind of run, and JOUSEKI_SEED
those moments. Some phases are too short to hit by chance, so for every ten such kills there is also
a run that strace kills at a system call of each phase.
"""

import collections
import filecmp
import os
import random
import re
import resource
import shutil
import signal
import subprocess
import time

import pytest
from harness import command, run, run_json
from runs import ENDLESS, children, kill, leftovers, segments, shards, started

KILLS = int(os.environ.get("JOUSEKI_KILLS", 10))
SEED = int(os.environ.get("JOUSEKI_SEED", 2006))
RUNS = {
    "positions": ["(13,13,13,13,13)-<0,2,0,0>"],
    "split": ["(13,13,13,13,13)-<0,2,0,0>", "--split"],
    "counts": ["(11,11,11,11,11,11)-<0,0,2,0>", "--counts-only"],
}
PHASES = ["before the plan", "before any work", "tasks", "assembly", "tidying"]
CRASH = re.compile(r"Signal: |[Ss]ignal (?!9\b)\d+|Sanitizer|Assertion")
COMPLAINT = re.compile(r"jouseki: |again")


def work_in(folder):
    """The files of tasks and of the assembly, whole or not."""
    return {*folder.glob("s*/*-0?????.*"), *folder.glob("result.h5.*")}


def phase(folder, earlier_work):
    """How far a killed job had come, by what it left."""
    if not (folder / "jouseki-plan.txt").exists():
        return "before the plan"
    if (folder / "result.h5").exists():
        return "tidying" if leftovers(folder) or shards(folder) else "after the end"
    work = work_in(folder) - earlier_work
    if not work:
        return "before any work"
    return "assembly" if any(path.parent == folder for path in work) else "tasks"


def aims(folder, task_file):
    """Where strace kills each job of a run: the system calls, and the options that narrow them.

    Without -f it sees only the first thread, which does everything but the tasks.
    """
    return [
        ("/^link", []),  # The plan is about to get its name.
        ("/^mkdir", ["-P", task_file.parent]),
        ("%file", ["-f", "-P", task_file]),  # That task begins.
        ("fsync", []),  # The result is still a draft.
        ("fsync", ["-P", folder]),  # The result has just got its name.
        ("/^unlink", ["-P", task_file, "-P", folder / "jouseki-lock"]),
    ]


def was_killed(status, errors):
    """Whether a job ended by SIGKILL and not by itself. Any other end is a crash, and fails."""
    # mpirun exits with 128 plus the signal of the first rank to die, and the others report theirs.
    assert not CRASH.search(errors), errors
    assert status in (0, -signal.SIGKILL, 128 + signal.SIGKILL), f"status {status}\n{errors}"
    return status != 0


def try_job(choose, line, seconds):
    """Runs a job, and unless it ends first, kills one rank or all. Returns whether it did."""
    ranks = choose.choice([None, 1, 2, 3, 5])
    with started(*line, "--threads", choose.randint(1, 3), ranks=ranks) as job:
        if choose.random() < 0.9:  # Most kills come after the launcher's slow start.
            job.stderr.readline()
        time.sleep(seconds * choose.random() ** 2)
        if job.poll() is None:
            victims = children(job.pid)
            one = victims and choose.random() < 0.5
            kill([choose.choice(victims)] if one else [*victims, job.pid])
        _, errors = job.communicate(timeout=120)
    assert not COMPLAINT.search(errors), errors
    return was_killed(job.returncode, errors)


def kill_at(calls, options, line):
    """Runs a job, and kills it as it enters the first of those system calls."""
    trace = ["strace", "-o", os.devnull, "-e", f"inject={calls}:signal=KILL", *options]
    pipes = {"stdin": subprocess.DEVNULL, "capture_output": True, "text": True}
    done = subprocess.run([*trace, *command(*line)], timeout=600, **pipes)
    assert not COMPLAINT.search(done.stderr), done.stderr
    assert was_killed(done.returncode, done.stderr), f"the job never came to {calls} {options}"


@pytest.mark.parametrize("ranks", [None, 2])
@pytest.mark.parametrize("crash", [signal.SIGSEGV, signal.SIGABRT])
def test_a_crash_does_not_pass_for_a_kill(tmp_path, ranks, crash):
    with started("enumerate", *ENDLESS, "--out", tmp_path, ranks=ranks) as job:
        job.stderr.readline()
        victim = children(job.pid)[-1] if ranks else job.pid
        resource.prlimit(victim, resource.RLIMIT_CORE, (0, 0))
        os.kill(victim, crash)
        _, errors = job.communicate(timeout=120)
    with pytest.raises(AssertionError):
        was_killed(job.returncode, errors)
    if ranks:
        assert CRASH.search(errors), errors


def test_an_error_and_a_damaged_shard_count_as_complaints(tmp_path):
    assert COMPLAINT.search(run("resume", tmp_path, status=2).stderr)
    run("enumerate", "rule-4", "--out", tmp_path, "--tasks", 2, "--part", "0/2")
    shards(tmp_path)[0].write_bytes(b"")
    assert COMPLAINT.search(run("resume", tmp_path).stderr)


class Victim:
    """A run to kill, an unbroken one to compare it with, and the phases that the kills hit."""

    def __init__(self, place, arguments, choose):
        self.unbroken, self.folder = place / "unbroken", place / "run"
        self.arguments, self.choose = arguments, choose
        self.seconds = run_json("enumerate", *arguments, "--out", self.unbroken)["seconds"]
        assert run_json("verify", self.unbroken)["ok"]
        self.kills = collections.Counter()

    def line(self):
        if self.choose.random() < 0.5 and (self.folder / "jouseki-plan.txt").exists():
            return ["resume", self.folder]
        return ["enumerate", *self.arguments, "--out", self.folder]

    def finish(self):
        run(*self.line())
        for file in [self.unbroken / "result.h5", *segments(self.unbroken)]:
            assert filecmp.cmp(file, self.folder / file.relative_to(self.unbroken), shallow=False)
        assert leftovers(self.folder) == shards(self.folder) == []
        shutil.rmtree(self.folder)


def aimed_kills(place, kind, choose):
    """These need no time to aim in, so their run is a small one."""
    tasks = 6
    victim = Victim(place, ["(7,7,7,7,7)-<0,2,0,0>", "--tasks", tasks, *RUNS[kind][1:]], choose)
    names = [path.relative_to(victim.unbroken) for path in segments(victim.unbroken)]
    names = names or [f"shards/{kind}-{task:06}.shard" for task in range(tasks)]
    for _ in range(0, KILLS, 10):
        for calls, options in aims(victim.folder, victim.folder / choose.choice(names[1:])):
            earlier_work = work_in(victim.folder)
            kill_at(calls, options, [*victim.line(), "--threads", choose.randint(1, 3)])
            victim.kills[phase(victim.folder, earlier_work)] += 1
        victim.finish()
    return victim.kills


def random_kills(place, kind, choose):
    victim = Victim(place, RUNS[kind], choose)
    while victim.kills.total() < KILLS:
        while not (victim.folder / "result.h5").exists() and victim.kills.total() < KILLS:
            earlier_work = work_in(victim.folder)
            if try_job(choose, victim.line(), victim.seconds):
                victim.kills[phase(victim.folder, earlier_work)] += 1
        victim.finish()
    return victim.kills


@pytest.mark.parametrize("kind", RUNS)
def test_killed_runs_end_in_the_file_of_an_unbroken_one(tmp_path, kind, capsys):
    by_chance = random_kills(tmp_path / "random", kind, random.Random(SEED))
    if subprocess.run(["strace", "-o", os.devnull, "true"]).returncode != 0:
        pytest.skip("the random kills passed, but this machine does not let us trace a process")
    aimed = aimed_kills(tmp_path / "aimed", kind, random.Random(SEED))
    tally = [f"{name} {aimed[name]}+{by_chance[name]}" for name in [*PHASES, "after the end"]]
    with capsys.disabled():
        print(f"\n{kind}, kills aimed+random: {', '.join(tally)}")
    assert [name for name in PHASES if not aimed[name]] == [], "no aimed kill hit these phases"
