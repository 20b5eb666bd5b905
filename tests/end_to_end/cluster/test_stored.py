"""What earlier releases stored must open whole. The files under tests/stored never change."""

import re
import shutil

import pytest
from harness import ROOT, run, run_json
from runs import assert_same, datasets, remarks, segments, shards

FORMATS = sorted((ROOT / "tests/stored").glob("format-*"))


@pytest.mark.parametrize("stored", FORMATS, ids=lambda path: path.name)
def test_a_stored_result_verifies_and_has_the_rows_that_we_would_write(stored, tmp_path):
    assert run_json("verify", stored / "result.h5")["ok"]
    run("enumerate", run_json("status", stored / "result.h5")["rule"], "--out", tmp_path)
    assert_same(datasets(tmp_path, "positions"), datasets(stored, "positions"))


@pytest.mark.parametrize(
    "name", ["format-1/positions", "format-1/counts", "format-2/positions", "format-3/positions"]
)
def test_a_stored_checkpoint_resumes_and_loses_no_task(tmp_path, name):
    stored, kind = (ROOT / "tests/stored" / name).parent, name.split("/")[1]
    folder = shutil.copytree(stored / kind, tmp_path / kind)
    finished = shards(folder, kind) + segments(folder)
    assert run_json("status", folder)["tasks_done"] == len(finished) == 1
    (missing,) = remarks(run("resume", folder).stderr)
    assert re.findall(r"-(\d{6})\.", missing) == ["000000", "000002"]
    assert_same(datasets(folder, "prefixes"), datasets(stored, "prefixes"))
    assert run_json("verify", folder)["ok"]


@pytest.mark.parametrize(
    "name, ranks", [("format-1", 2), ("format-2/positions", 1), ("format-3/positions", 1)]
)
def test_a_stored_job_is_in_the_log(name, ranks):
    (job,) = run_json("status", ROOT / "tests/stored" / name)["jobs"]
    assert len(job["ranks"]) == ranks and job["ended"] and job["seconds"] > 0


@pytest.mark.parametrize("damage", [b"", None])
def test_a_stored_checkpoint_no_longer_needs_its_counting(tmp_path, damage):
    stored = ROOT / "tests/stored/format-1"
    folder = shutil.copytree(stored / "positions", tmp_path / "run")
    (counted,) = shards(folder, "counts")
    if damage is None:
        counted.unlink()
    else:
        counted.write_bytes(damage)
    assert remarks(run("resume", folder).stderr) == [
        "Missing, and to be computed: positions-000000.shard, positions-000002.shard."
    ]
    assert_same(datasets(folder, "prefixes"), datasets(stored, "prefixes"))
    assert run_json("verify", folder)["ok"] and not shards(folder)


def test_a_half_assembled_file_is_removed_before_it_can_fill_the_disk(tmp_path):
    folder = shutil.copytree(ROOT / "tests/stored/format-1/positions", tmp_path / "run")
    fingerprint = (folder / "jouseki-plan.txt").read_text().split()[-1]
    aside = folder / f"shards/assembly-{fingerprint}-000001.shard"
    shutil.copy(ROOT / "tests/stored/format-1/result.h5", aside)
    run("resume", folder, "--time-limit", 0, status=75)
    assert not aside.exists()
    run("resume", folder)
    assert run_json("verify", folder)["ok"] and not shards(folder)


@pytest.mark.parametrize(
    "name, options",
    [
        ("format-1/counts", ["--counts-only"]),
        ("format-1/positions", []),
        ("format-2/positions", ["--split"]),
        ("format-3/positions", ["--split"]),
    ],
)
def test_a_stored_checkpoint_that_has_lost_its_plan_keeps_its_task(tmp_path, name, options):
    folder = shutil.copytree(ROOT / "tests/stored" / name, tmp_path / "run")
    plan = folder / "jouseki-plan.txt"
    rule, text = run_json("status", folder)["rule"], plan.read_text()
    plan.unlink()
    (missing,) = remarks(run("enumerate", rule, "--tasks", 3, *options, "--out", folder).stderr)
    assert re.findall(r"-(\d{6})\.", missing) == ["000000", "000002"]
    assert plan.read_text() == text and run_json("verify", folder)["ok"]
