"""Real ranks that stop answering. The unit tests in tests/cluster cover the rules of silence."""

import os
import signal

import pytest
from harness import OPEN_MPI_4, run, run_json
from runs import SEVEN, pid_of_rank, shards, started, wait_for


@pytest.mark.parametrize("rank", [0, 2])
def test_a_stop_does_not_wait_for_a_silent_rank(tmp_path, rank):
    # Only the leader's silence takes the patience to notice.
    options = ["--patience", "1s" if rank == 0 else "1h"]
    # With less than its default grace, Open MPI 4's mpirun can crash or hang after an abort.
    with started("enumerate", *SEVEN, "--out", tmp_path, *options, ranks=3, grace=1) as job:
        wait_for(lambda: shards(tmp_path))
        os.kill(pid_of_rank(job.pid, rank), signal.SIGSTOP)
        job.send_signal(signal.SIGUSR1)
        _, errors = job.communicate(timeout=120)
    assert (
        job.returncode == 75 and f"rank {rank} on {os.uname().nodename} has not answered" in errors
    )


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
