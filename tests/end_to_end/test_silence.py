"""Ranks that stop answering, and ranks that are only slow."""

import json
import os
import shlex
import signal
import sys
import time

import pytest
from harness import OPEN_MPI_4, ROOT, run, run_json
from runs import LONG, SEVEN, pid_of_rank, shards, started, wait_for

HASTY = ("--patience", "1s", "--threads", 1)


def stop_rank(job, rank):
    pid = pid_of_rank(job.pid, rank)
    os.kill(pid, signal.SIGSTOP)
    return pid


def test_a_rank_that_comes_back_works_on_and_the_job_ends_as_usual(tmp_path):
    with started("enumerate", *LONG, "--out", tmp_path, *HASTY, "--json", ranks=2) as job:
        wait_for(lambda: shards(tmp_path))
        pid = stop_rank(job, 1)
        while "has not answered" not in (line := job.stderr.readline()):
            assert line
        os.kill(pid, signal.SIGCONT)
        output, errors = job.communicate(timeout=120)
    assert job.returncode == 0 and "answers again" in errors and "abort" not in errors.lower()
    assert json.loads(output)["complete"] and run_json("verify", tmp_path)["ok"]


@pytest.mark.parametrize("rank", [0, 2])
@pytest.mark.parametrize("how", ["signal", "time limit"])
def test_a_stop_does_not_wait_for_a_silent_rank(tmp_path, rank, how):
    # Only the leader's silence takes the patience to notice.
    options = ["--patience", "1s" if rank == 0 else "1h"]
    options += ["--time-limit", "6s"] if how == "time limit" else []
    # With less than its default grace, Open MPI 4's mpirun can crash or hang after an abort.
    with started("enumerate", *SEVEN, "--out", tmp_path, *options, ranks=3, grace=1) as job:
        wait_for(lambda: shards(tmp_path))
        stop_rank(job, rank)
        if how == "signal":
            job.send_signal(signal.SIGUSR1)
        _, errors = job.communicate(timeout=120)
    assert (
        job.returncode == 75 and f"rank {rank} on {os.uname().nodename} has not answered" in errors
    )


@pytest.mark.skipif(not OPEN_MPI_4, reason="this machine lacks Open MPI 4")
def test_a_stop_does_not_wait_for_a_rank_that_never_starts(tmp_path):
    line = ["enumerate", "rif", "--out", tmp_path / "run", *HASTY, "--time-limit", "1s"]
    errors = run(*line, ":", "-np", 1, "sleep", 600, ranks=1, status=75).stderr
    assert "waiting for some rank to start" in errors and not (tmp_path / "run").exists()


def test_a_job_that_was_suspended_whole_blames_no_rank(tmp_path):
    with started("enumerate", *LONG, "--out", tmp_path, "--patience", "3s", ranks=2) as job:
        wait_for(lambda: shards(tmp_path))
        pids = [stop_rank(job, rank) for rank in (0, 1)]
        time.sleep(4)  # longer than the patience
        wait_for(lambda: run_json("status", tmp_path)["seconds_left"] is None)
        assert "No task has been finished for" in run("status", tmp_path).stdout
        for pid in pids:
            os.kill(pid, signal.SIGCONT)
        _, errors = job.communicate(timeout=120)
    assert job.returncode == 0 and "has not answered" not in errors


def test_a_slow_engine_is_not_taken_for_silence(tmp_path):
    engine = shlex.join(
        [sys.executable, "-BS", str(ROOT / "tests/end_to_end/toy_engine.py"), "--delay", "7"]
    )
    line = ["rate", "1,3", "--engine", engine, "--turn-ms", 10000, "--tasks", 2, "--out", tmp_path]
    done = run(*line, *HASTY, "--json", ranks=2)
    assert "has not answered" not in done.stderr
    assert [rank["tasks"] for rank in json.loads(done.stdout)["jobs"][0]["ranks"]] == [1, 1]
