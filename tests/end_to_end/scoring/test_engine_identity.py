"""All the scores of a run come from one engine, and from the model that it was meant to use."""

import os
import shutil

import h5py
import pytest
from harness import run, run_json
from runs import remarks

RULE = "1,3,5,7"
NO_WEIGHTS = """MESSAGE Failed to load weight from renju.bin.lz4
MESSAGE Evaluator mix9svq disabled: no compatible weight config found."""


def beside(bench, name):
    return bench.log.with_name(name)


def wrapper(bench, remark=""):
    script = beside(bench, "engine")
    script.write_text(f"#!/bin/sh\n# {remark}\nexec {bench.engine()}\n")
    script.chmod(0o755)
    return script


def begin(bench, engine):
    run("rate", RULE, "--out", bench.out, "--engine", engine, "--nodes", 100, "--part", "0/2")


def refusal(bench, ranks=None):
    """Resuming is refused before the engine has been asked anything."""
    asked, shards = len(bench.events("board")), bench.shards()
    errors = run("resume", bench.out, status=2, ranks=ranks).stderr
    assert (len(bench.events("board")), bench.shards()) == (asked, shards)
    assert "Put the first engine back" in errors
    return errors


@pytest.mark.parametrize("ranks", [None, 2])
def test_another_program_at_the_same_path_is_refused_until_the_first_is_back(bench, ranks):
    begin(bench, wrapper(bench))
    wrapper(bench, "another")
    assert "another program" in refusal(bench, ranks)
    wrapper(bench)
    run("resume", bench.out)
    bench.check()
    with h5py.File(bench.out / "result.h5") as result:
        assert result.attrs["engine_about"] == 'name="toy", version="1"'
        assert int(result.attrs["engine_checksum"], 16) != 0


def test_another_script_under_the_same_interpreter_is_refused(bench):
    begin(bench, f"sh {wrapper(bench)}")
    wrapper(bench, "another")
    assert "another script" in refusal(bench)


def test_another_model_that_an_argument_names_is_refused(bench):
    model = beside(bench, "net.bin")
    model.write_text("first")
    begin(bench, bench.engine(model))
    model.write_text("other")
    assert "configuration or model" in refusal(bench)


@pytest.mark.parametrize(
    "name, first, second",
    [
        ("about", 'name="toy", version="1"', 'name="toy", version="2"'),
        ("greeting", "MESSAGE loaded net1.bin", "MESSAGE loaded net2.bin"),
        ("greeting", "MESSAGE model 210901", "MESSAGE model 220723"),
        ("greeting", "MESSAGE ready", "MESSAGE no configuration\nMESSAGE ready"),
    ],
)
def test_an_engine_that_says_that_it_is_another_is_refused(bench, name, first, second):
    beside(bench, name).write_text(first)
    begin(bench, bench.engine())
    beside(bench, name).write_text(second)
    errors = refusal(bench)
    assert first in errors and second.splitlines()[0] in errors


@pytest.mark.parametrize("changed", ["config.toml", "model.bin"])
def test_another_configuration_or_model_under_the_same_name_is_refused(bench, changed):
    beside(bench, "config.toml").write_text('[model]\nbinary_file = "model.bin"\n')
    beside(bench, "model.bin").write_text("weights")
    beside(bench, "greeting").write_text(f"MESSAGE Load config from {beside(bench, 'config.toml')}")
    begin(bench, bench.engine())
    with open(beside(bench, changed), "a") as file:
        file.write("# more\n")
    assert "configuration or model" in refusal(bench)


def test_times_process_numbers_and_a_new_database_do_not_make_another_engine(bench):
    beside(bench, "greeting").write_text(
        "MESSAGE process PID has its weights (12ms) and model 3.5 s"
    )
    begin(bench, bench.engine())
    beside(bench, "greeting").write_text(
        "MESSAGE DATABASE LOAD DONE\nMESSAGE process PID has its weights (9ms) and model 2.1 s"
    )
    run("resume", bench.out, ranks=2)
    bench.check()


def test_a_copy_of_the_same_program_is_the_same_engine(bench):
    script = wrapper(bench)
    begin(bench, script)
    os.replace(shutil.copy(script, beside(bench, "copy")), script)
    assert run_json("resume", bench.out)["complete"]


def test_a_damaged_record_is_not_taken_for_none(bench):
    begin(bench, bench.engine())
    record = bench.out / "jouseki-engine.txt"
    record.write_text(record.read_text().replace("toy", "boy"))
    assert "jouseki-engine.txt is damaged" in run("resume", bench.out, status=2).stderr


@pytest.mark.parametrize("when", ["greeting", "each-search"])
def test_an_engine_without_its_weights_stops_the_run_and_may_then_be_mended(bench, when):
    beside(bench, when).write_text(NO_WEIGHTS)
    errors = run(*bench.rate(RULE), "--threads", 1, status=1).stderr
    assert all(line in errors for line in NO_WEIGHTS.splitlines())
    assert len(bench.events("launch")) == 1 and not bench.shards()
    beside(bench, when).write_text(NO_WEIGHTS.splitlines()[0])  # It then finds another file.
    run("resume", bench.out)
    bench.check()


@pytest.mark.parametrize("fault", ["crash", "unknown", "error"])
def test_an_engine_need_not_know_about(bench, fault):
    assert remarks(run(*bench.rate("1,3,5", "--fault", fault, "--at", "about")).stderr) == []
    bench.check()
    with h5py.File(bench.out / "result.h5") as result:
        recorded = {name for name in result.attrs if name.startswith("engine")}
        assert recorded == {"engine", "engine_checksum", "engine_nodes"}


def test_a_program_that_speaks_another_protocol_is_reported_at_its_first_answer(bench):
    arguments = bench.rate(RULE, "--fault", "unknown", "--at", "start")
    errors = run(*arguments, "--threads", 1, status=1).stderr
    assert '"? unknown command"' in errors and "Gomocup protocol" in errors
    assert len(bench.events("launch")) == 1


def test_too_few_nodes_are_named_as_the_cause(bench):
    line = "MESSAGE Speed 1K | Depth 0-1 | Eval -VAL_INF | Node 1 | Time 0ms"
    errors = run(*bench.rate("1,3", "--say", line), status=1).stderr
    assert line in errors and "Raise --nodes" in errors
