"""Kills real jobs at random moments, and checks that the run still ends in the same file.

JOUSEKI_KILLS sets how many kills there are for each kind of run, and JOUSEKI_SEED their moments.
"""

import collections
import filecmp
import os
import random
import re
import resource
import shutil
import signal
import time

import pytest
from harness import run, run_json
from runs import ENDLESS, children, kill, segments, shards, started

KILLS = int(os.environ.get("JOUSEKI_KILLS", 10))
SEED = int(os.environ.get("JOUSEKI_SEED", 2006))
RUNS = {
    "positions": ["(13,13,13,13,13)-<0,2,0,0>"],
    "split": ["(13,13,13,13,13)-<0,2,0,0>", "--split"],
    "counts": ["(11,11,11,11,11,11)-<0,0,2,0>", "--counts-only"],
}


def phase(folder):
    if (folder / "result.h5").exists():
        return "finished"
    if list(folder.glob("result.h5.*")):
        return "assembly"
    return "tasks" if list(folder.glob("s*/*-0*")) else "start"


def was_killed(status, errors):
    """Whether a job ended by SIGKILL and not by itself. Any other end is a crash, and fails."""
    # mpirun exits with 128 plus the signal of the first rank to die, and the others report theirs.
    assert not re.search(r"Signal: |[Ss]ignal (?!9\b)\d+|Sanitizer|Assertion", errors), errors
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
    assert "jouseki: " not in errors and "again" not in errors, errors
    return was_killed(job.returncode, errors)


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


@pytest.mark.parametrize("kind", RUNS)
def test_killed_runs_end_in_the_file_of_an_unbroken_one(tmp_path, kind, capsys):
    choose = random.Random(SEED)
    unbroken = tmp_path / "unbroken"
    seconds = run_json("enumerate", *RUNS[kind], "--out", unbroken)["seconds"]
    assert run_json("verify", unbroken)["ok"]
    kills = collections.Counter()
    runs = 0
    while kills.total() < KILLS:
        runs += 1
        folder = tmp_path / str(runs)
        line = ["enumerate", *RUNS[kind], "--out", folder]
        while phase(folder) != "finished" and kills.total() < KILLS:
            if try_job(choose, line, seconds):
                kills[phase(folder)] += 1
            if (folder / "jouseki-plan.txt").exists() and choose.random() < 0.5:
                line = ["resume", folder]
        run(*line)
        for file in [unbroken / "result.h5", *segments(unbroken)]:
            assert filecmp.cmp(file, folder / file.relative_to(unbroken), shallow=False)
        assert not list(folder.rglob("*draft*")) and not shards(folder)
        shutil.rmtree(folder)
    with capsys.disabled():
        print(f"\n{kind}: {runs} runs survived {kills.total()} kills: {dict(kills)}")
