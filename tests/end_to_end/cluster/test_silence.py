"""Real ranks that stop answering. The unit tests in tests/cluster cover the rules of silence."""

import os
import signal

import pytest
from harness import OPEN_MPI_4, run, run_json
from runs import SEVEN, pid_of_rank, shards, started, wait_for


def stop_with_a_silent_rank(folder, rank, ranks, patience):
    line = ["enumerate", *SEVEN, "--out", folder, "--threads", 1, "--patience", patience]
    with started(*line, ranks=ranks) as job:
        wait_for(lambda: shards(folder))
        os.kill(pid_of_rank(job.pid, rank), signal.SIGSTOP)
        job.send_signal(signal.SIGUSR1)
        _, errors = job.communicate(timeout=120)
    return job.returncode, errors


# Only the leader's silence takes the patience to notice.
@pytest.mark.parametrize("rank, patience", [(0, "1s"), (2, "1h")])
def test_a_stop_does_not_wait_for_a_silent_rank(tmp_path, rank, patience):
    status, errors = stop_with_a_silent_rank(tmp_path, rank, 3, patience)
    assert status == 75 and f"rank {rank} on {os.uname().nodename} has not answered" in errors


# Ranks that an abort kills inside MPI_Finalize bring mpirun down only some of the time.
@pytest.mark.parametrize("attempt", range(8))
def test_mpirun_survives_the_abort_of_many_ranks(tmp_path, attempt):
    status, errors = stop_with_a_silent_rank(tmp_path, 2, 8, "1s")
    assert status == 75 and "now aborts" in errors


@pytest.mark.skipif(not OPEN_MPI_4, reason="this machine lacks Open MPI 4")
def test_a_stop_does_not_wait_for_a_rank_that_never_starts(tmp_path):
    line = ["enumerate", "rif", "--out", tmp_path / "run", "--patience", "1s", "--time-limit", "1s"]
    errors = run(*line, ":", "-np", 1, "sleep", 600, ranks=1, status=75).stderr
    assert "waiting for some rank to start" in errors and not (tmp_path / "run").exists()


def test_the_status_of_a_suspended_job_says_that_it_makes_no_progress(tmp_path):
    with started("enumerate", *SEVEN, "--out", tmp_path, "--threads", 1) as job:
        wait_for(lambda: shards(tmp_path))
        wait_for(lambda: run_json("status", tmp_path)["seconds_left"] is not None)
        job.send_signal(signal.SIGSTOP)
        wait_for(lambda: "No task has been finished for" in run("status", tmp_path).stdout)
        assert run_json("status", tmp_path)["seconds_left"] is None
