"""Launchers that do not match the MPI library, and task farms that run jouseki as a step."""

import os
import shlex
import subprocess

import pytest
from harness import LOCAL_MPI, OPEN_MPI_4, PROGRAM, mpirun, run, run_json

LOCAL = dict(setting.split("=", 1) for setting in LOCAL_MPI[1:])


def launched(**variables):
    """Should MPI start, it has no network."""
    return {
        **os.environ,
        **LOCAL,
        "OMPI_MCA_btl": "self",
        "ASAN_OPTIONS": "detect_leaks=0",
        **variables,
    }


def farm(script, folder):
    """Runs a shell script on each of three ranks, where $0 is jouseki and $RANK the rank."""
    line = [*mpirun(3), "sh", "-c", f"RANK=$OMPI_COMM_WORLD_RANK; {script}", PROGRAM]
    return subprocess.run(
        line, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, text=True
    )


@pytest.mark.parametrize("variable", ["PMI_RANK", "PMIX_RANK", "OMPI_COMM_WORLD_RANK"])
def test_an_inherited_rank_silences_no_command(tmp_path, variable):
    env = launched(**{variable: "1"})
    run("export", "1,3,5", "-o", tmp_path / "x.pos", env=env)
    assert len((tmp_path / "x.pos").read_text().splitlines()) == 26
    assert run_json("enumerate", "1,3,5", "--out", tmp_path / "run", env=env)["complete"]
    assert "use 3 or 5" in run("count", "1,4", status=2, env=env).stderr
    assert "jouseki" in run("--version", env=env).stdout


@pytest.mark.parametrize("rank", "01")
def test_a_launcher_that_mpi_does_not_know_is_refused(tmp_path, rank):
    env = launched(PMI_RANK=rank, PMI_SIZE="2")
    line = ["enumerate", "1,3,5", "--out", tmp_path / "run"]
    errors = run(*line, status=2, env=env).stderr
    assert "does not match the MPI library" in errors and f"rank {rank} of 2" in errors
    assert not (tmp_path / "run").exists()
    run(*line, "--part", f"{rank}/2", env=env)
    assert run_json(*line, "--no-mpi", env=env)["complete"]


def test_every_rank_of_a_task_farm_does_its_own_work(tmp_path):
    done = farm(
        '"$0" export 1,3,5 -o $RANK.pos && "$0" enumerate 1,3,5 -o run$RANK --no-mpi', tmp_path
    )
    assert done.returncode == 0, done.stderr
    for rank in range(3):
        assert (tmp_path / f"{rank}.pos").exists() and (tmp_path / f"run{rank}/result.h5").exists()


def test_ranks_that_were_started_for_different_runs_are_refused(tmp_path):
    done = farm('"$0" enumerate 1,3,5 -o run$RANK', tmp_path)
    assert done.returncode == 2 and not os.listdir(tmp_path)
    assert (
        "was started for 'enumerate 1,3,5 --out run1'" in done.stderr and "--no-mpi" in done.stderr
    )


def test_a_wrapper_may_give_each_rank_its_own_threads_and_code(tmp_path):
    done = farm(
        'JOUSEKI_ISA=portable "$0" enumerate 1,3,5 -o run --threads $((RANK + 1))', tmp_path
    )
    assert done.returncode == 0, done.stderr
    ranks = run_json("status", tmp_path / "run")["jobs"][0]["ranks"]
    assert [(rank["threads"], rank["isa"]) for rank in ranks] == [
        (n, "portable") for n in (1, 2, 3)
    ]


def test_an_error_of_one_rank_names_it_and_its_host(tmp_path):
    done = farm(
        '[ $RANK != 2 ] || export JOUSEKI_ISA=abacus; "$0" enumerate 1,3,5 -o run', tmp_path
    )
    assert done.returncode == 2 and f"rank 2 on {os.uname().nodename}: JOUSEKI_ISA" in done.stderr


@pytest.mark.skipif(not OPEN_MPI_4, reason="this machine's mpirun becomes another program")
def test_the_hint_to_resume_keeps_the_launcher(tmp_path):
    line = ["enumerate", "9,9,9,9,9", "--out", tmp_path / "a b", "--tasks", 500, "--time-limit", 0]
    # Past its time limit, a job waits only as long as the patience for MPI to start.
    errors = run(*line, "--patience", "1h", status=75, ranks=2).stderr
    hint = errors.split("To go on: ")[1].splitlines()[0]
    assert hint in run("status", tmp_path / "a b").stdout
    subprocess.run([*LOCAL_MPI, *shlex.split(hint)], stdin=subprocess.DEVNULL, check=True)
    status = run_json("status", tmp_path / "a b")
    assert status["complete"] and [len(job["ranks"]) for job in status["jobs"]] == [2, 2]
