"""An engine may save a file as it ends, and `rate` must never cut that short in silence."""

import shlex
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from engines import Bench, wait_until
from harness import command, run
from runs import remarks

RULE = "1,3,5,7"


@pytest.fixture(scope="module", autouse=True)
def endless_save(tmp_path_factory):
    """A run whose engine never leaves. It waits out its minute while the other tests run."""
    bench = Bench(tmp_path_factory.mktemp("endless"))
    with ThreadPoolExecutor() as pool:
        yield bench, pool.submit(run, *bench.rate("1", "--stubborn", "--linger", 600))


@pytest.mark.parametrize("ranks, threads", [(None, 3), (3, 1)])
def test_every_engine_has_time_to_save(bench, ranks, threads):
    arguments = bench.rate(RULE, "--delay", 0.002, "--linger", 5)
    errors = run(*arguments, "--threads", threads, "--patience", "2s", ranks=ranks).stderr
    assert len(bench.events("saved")) == len(bench.events("launch")) == 3
    assert "Waiting up to" in errors and remarks(errors) == []
    bench.check()


def test_an_engine_has_that_time_although_the_script_that_started_it_has_ended(bench):
    script = f"exec 3<&0; {bench.engine('--linger', 1.4)} <&3 & while ! grep -q '\"end' {bench.log}"
    script += "; do sleep 0.1; done"
    run("rate", "1", "--out", bench.out, "--engine", shlex.join(["sh", "-c", script]))
    assert bench.events("saved")


def test_a_time_limit_lets_no_engine_begin_to_save(bench):
    run(*bench.rate(RULE, "--delay", 0.002), "--threads", 1, "--time-limit", "1ms", status=75)
    assert not bench.events("end") and not bench.survivors()


def test_a_signal_does_not_cut_a_save_short(bench):
    with subprocess.Popen(command(*bench.rate("1", "--linger", 2))) as job:
        wait_until(lambda: bench.events("end"))
        job.send_signal(signal.SIGINT)
    assert bench.events("saved")


def test_a_stop_never_lets_an_engine_begin_to_save(bench):
    arguments = bench.rate("1,3", "--fault", "hang", "--at", "h8 h9", limit=("--turn-ms", 600_000))
    with subprocess.Popen(command(*arguments, "--threads", 2, "--tasks", 1)) as job:
        wait_until(lambda: len(bench.events("board")) == 2)
        job.send_signal(signal.SIGTERM)
    assert job.returncode == 75
    assert not bench.events("end") and not bench.survivors()


def test_every_question_says_that_the_database_is_read_only(bench):
    run(*bench.rate("1,3,5"))
    assert {event["info"].get("DATABASE_READONLY") for event in bench.events("board")} == {"1"}


def test_an_engine_that_reopens_its_database_is_never_asked_twice_or_told_to_end(bench):
    bench.log.with_name("each-search").write_text("MESSAGE Opening yixin database at rapfi.db ...")
    errors = run(*bench.rate("1,5")).stderr
    assert len(bench.events("launch")) == len(bench.check()) and not bench.events("end")
    assert errors.count("reload_config_each_move") == 1


def test_an_engine_that_never_leaves_is_killed_and_that_is_reported(endless_save):
    bench, job = endless_save
    assert "killed 1 engine that had not ended" in job.result().stderr
    assert bench.events("end") and not bench.events("saved")
    bench.check()
