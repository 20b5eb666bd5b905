"""The scores that release 1.6 stored must open whole. The files under tests/stored never change."""

import csv
import os
import shutil

import pytest
from engines import Bench
from harness import ROOT, run, run_json
from toy_engine import opinion

STORED = ROOT / "tests/stored/scores-1.6"


def scores(*source):
    lines = run("export", *source, "--score", ":", "--format", "csv", "-o", "-").stdout
    return {row["moves"]: int(row["score"]) for row in csv.DictReader(lines.splitlines())}


def with_toy_engine(bench, *options):
    """The environment in which the stored plans find their engine."""
    script = bench.log.with_name("toy-engine")
    script.write_text(f"#!/bin/sh\nexec {bench.engine(*options)}\n")
    script.chmod(0o755)
    return {**os.environ, "PATH": f"{script.parent}:{os.environ['PATH']}"}


@pytest.mark.parametrize("name, variants", [("rated", 28), ("freestyle", 26)])
def test_a_rated_result_has_all_its_scores(tmp_path, name, variants):
    folder = shutil.copytree(STORED / name, tmp_path / name)
    assert run_json("verify", folder)["ok"] and run_json("status", folder)["complete"]
    assert "already finished" in run("resume", folder).stderr
    found = scores(folder)
    assert len(found) == variants and found == {moves: opinion(moves)[1] for moves in found}


def test_its_table_has_the_same_scores():
    rated = STORED / "rated"
    assert scores("1,3,5:1,1", "--ratings", rated / "ratings.csv.gz") == scores(rated)


def test_an_export_has_its_scores_and_lacks_the_others():
    layered = scores(STORED / "rated") | {"h8 h9 j10": 29500, "h8 i9 j10 g7": -35}
    found = scores(STORED / "export.h5")
    assert sorted(found.values()) == sorted(layered.values())
    assert scores("1,3,5,7:1,1,1", "--ratings", STORED / "export.h5") == found
    assert run("export", STORED / "export.h5", "--unscored", "-o", "-").stdout.count("\n") == 997


@pytest.mark.parametrize("name, variants", [("half-rated", 998), ("half-selected", 40)])
def test_a_half_finished_run_resumes_and_loses_no_task(tmp_path, name, variants):
    bench = Bench(tmp_path)
    shutil.copytree(STORED / name, bench.out)
    assert run_json("status", bench.out)["tasks_done"] == 2
    toy = with_toy_engine(bench)  # which insists on renju, even for swap2
    assert "no record of their engine" in run("resume", bench.out, env=toy).stderr
    assert len(bench.check()) == variants == 2 * len(bench.events("board"))


def test_the_command_that_drew_a_sample_in_the_old_way_goes_on_with_that_sample(tmp_path):
    bench = Bench(tmp_path)
    shutil.copytree(STORED / "half-sampled", bench.out)
    choice = ["rule-4", "--after", "h8h9", "--span", 6, "--sample", 40]
    line = ["rate", *choice, "--engine", "/usr/bin/env toy-engine", "--out", bench.out]
    toy = with_toy_engine(bench)
    assert "other variants" in run(*line, "--seed", 1, env=toy, status=2).stderr
    aside = (bench.out / "jouseki-selection").rename(tmp_path / "aside")
    assert "only the release that began the run" in run(*line, env=toy, status=1).stderr
    aside.rename(bench.out / "jouseki-selection")

    run(*line, env=toy)
    assert len(bench.check()) == 40 == 2 * len(bench.events("board"))
    assert run("export", bench.out, "-o", "-").stdout != run("export", *choice, "-o", "-").stdout
    assert "already finished" in run(*line, env=toy).stderr
    (bench.out / "jouseki-plan.txt").unlink()
    assert "already finished" in run(*line, env=toy).stderr
