"""What a user sizes a job by: --dry-run before it, and the log of jobs after."""

import os
import shlex
import sys

import pytest
from harness import ROOT, run, run_json
from runs import SEVEN, contents, shards, started, wait_for

RULE = "11,11,11,11,11"


@pytest.mark.parametrize("options, copies", [([], 2), (["--split"], 1)])
def test_a_dry_run_writes_nothing_and_foretells_the_run(tmp_path, options, copies):
    line = ["enumerate", RULE, "--out", tmp_path / "run", *options]
    forecast = run_json(*line, "--dry-run", ranks=2)
    assert not os.listdir(tmp_path)
    outcome = run_json(*line)
    assert all(forecast[key] == outcome[key] for key in ["tasks_total", "variants", "split"])
    size = sum(map(len, contents(tmp_path).values()))
    assert forecast["bytes"] == pytest.approx(size, rel=0.1)
    assert forecast["peak_bytes"] == copies * forecast["bytes"]
    assert forecast["core_seconds"] > forecast["assembly_seconds"] > 0 and forecast["samples"] > 1


def test_a_first_job_of_many_ranks_has_several_tasks_for_each(tmp_path):
    line = ["enumerate", RULE, "--counts-only", "--out", tmp_path, "--part", "0/4"]
    assert run_json(*line, "--dry-run")["tasks_total"] == 32
    assert run_json(*line, "--dry-run", ranks=3)["tasks_total"] == 64
    assert run_json(*line, ranks=3)["tasks_total"] == 64
    assert run_json("resume", tmp_path, "--part", "35/36")["tasks_total"] == 64


def test_a_dry_run_needs_no_folder_and_takes_the_plan_of_one_that_has_a_run(tmp_path):
    assert "on one core" in run("enumerate", RULE, "--counts-only", "--dry-run").stdout
    assert "--out is required" in run("enumerate", RULE, status=2).stderr
    run("enumerate", RULE, "--out", tmp_path, "--tasks", 77, "--part", "0/77")
    before = contents(tmp_path)
    assert run_json("enumerate", RULE, "--out", tmp_path, "--dry-run")["tasks_total"] == 77
    assert contents(tmp_path) == before


def test_a_dry_run_of_rate_asks_the_engine(tmp_path):
    engine = [
        sys.executable,
        "-BS",
        ROOT / "tests/end_to_end/toy_engine.py",
        "--log",
        tmp_path / "log",
    ]
    line = ["rate", "free-renju", "--engine", shlex.join(map(str, engine)), "--nodes", 100]
    forecast = run_json(*line, "--out", tmp_path / "run", "--dry-run")
    assert forecast["variants"] == 5744127669 and forecast["core_seconds"] > 0
    assert len((tmp_path / "log").read_text().splitlines()) > forecast["samples"] > 1
    assert os.listdir(tmp_path) == ["log"]


@pytest.mark.parametrize("parts, threads, tasks", [(1, 1, 1), (4, 1, 16), (36, 1, 26), (4, 8, 4)])
def test_rate_has_more_tasks_for_many_parts_while_they_keep_its_engines_busy(
    tmp_path, parts, threads, tasks
):
    engine = shlex.join([sys.executable, "-BS", str(ROOT / "tests/end_to_end/toy_engine.py")])
    line = ["rate", "1,3,5", "--engine", engine, "--out", tmp_path, "--threads", threads]
    assert run_json(*line, "--part", f"0/{parts}")["tasks_total"] == tasks


def test_the_log_keeps_each_job_and_the_result_keeps_none(tmp_path):
    line = ["enumerate", RULE, "--tasks", 60, "--threads", 1, "--out"]
    run(*line, tmp_path / "run", "--part", "0/3")
    run("resume", tmp_path / "run", ranks=3)
    first, second = run_json("status", tmp_path / "run")["jobs"]
    assert (first["command"], second["command"]) == ("enumerate", "resume")
    assert "--part 0/3" in first["command_line"]
    for job, ranks, tasks in [(first, 1, 20), (second, 3, 40)]:
        assert len(job["ranks"]) == ranks and sum(rank["tasks"] for rank in job["ranks"]) == tasks
        assert job["ended"] and 0 <= job["serial_seconds"] < job["seconds"]
        assert {rank["host"] for rank in job["ranks"]} == {os.uname().nodename}
    assert "the slowest first" in run("status", tmp_path / "run").stdout

    run(*line, tmp_path / "other")
    assert (tmp_path / "run/result.h5").read_bytes() == (tmp_path / "other/result.h5").read_bytes()


def test_a_killed_job_stays_in_the_log_and_a_damaged_record_is_left_out(tmp_path):
    with started("enumerate", *SEVEN, "--out", tmp_path):
        wait_for(lambda: shards(tmp_path))
    run("resume", tmp_path, "--time-limit", 0, status=75)
    assert [job["ended"] for job in run_json("status", tmp_path)["jobs"]] == [False, True]
    min(tmp_path.glob("jouseki-jobs/*")).write_text("command: ?")
    assert [job["command"] for job in run_json("status", tmp_path)["jobs"]] == ["resume"]
    assert "so its job is left out" in run("status", tmp_path).stderr
