"""A finished run that has lost something, or has gained another run's result."""

import gzip
import shlex
import shutil
import sys

import h5py
import pytest
from harness import ROOT, run, run_json
from runs import flip_bit

RULE = "1,3,5,7"
ENGINE = shlex.join([sys.executable, "-BS", str(ROOT / "tests/end_to_end/toy_engine.py")])


@pytest.fixture(scope="module")
def rated_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rated")
    run("rate", RULE, "--engine", ENGINE, "--nodes", 100, "--out", folder)
    return folder


def assert_noticed(folder, words):
    for path in [folder, folder / "result.h5"]:
        assert words in run("verify", path, "--quick", status=1).stdout
    assert words in run("resume", folder, status=1).stderr


# HDF5 itself loops for ever on the first of these, and crashes on the second.
@pytest.mark.parametrize("offset, bit", [(24, 5), (27, 0), (9, 5)])
def test_every_command_reports_a_wrong_size_in_the_global_heap(tmp_path, offset, bit):
    result = shutil.copy(ROOT / "tests/stored/format-1/result.h5", tmp_path / "result.h5")
    flip_bit(result, result.read_bytes().index(b"GCOL") + offset, bit)
    for line in [
        ["verify"],
        ["status"],
        ["resume"],
        ["export", "-o", "-"],
        ["show", "h8", "--rule"],
    ]:
        done = run(*line, tmp_path, status=1, timeout=60)
        assert "result.h5 is damaged" in done.stdout + done.stderr


@pytest.mark.parametrize("evidence", ["plan", "attribute"])
def test_deleted_positions_do_not_pass_for_a_run_that_only_counted(tmp_path, evidence):
    run("enumerate", RULE, "--out", tmp_path)
    with h5py.File(tmp_path / "result.h5", "r+") as file:
        del file["positions"]
        if evidence == "plan":  # as in a file of release 1.0
            del file.attrs["has_positions"]
        else:
            (tmp_path / "jouseki-plan.txt").unlink()
    assert_noticed(tmp_path, "positions")


def test_deleted_scores_are_noticed(rated_run, tmp_path):
    folder = shutil.copytree(rated_run, tmp_path / "run")
    with h5py.File(folder / "result.h5", "r+") as file:
        del file["scores"]
    assert_noticed(folder, "its scores are gone")


@pytest.mark.parametrize("kept", [0, 0.5, 0.999])
def test_cut_ratings_are_noticed_and_written_again_from_the_result(rated_run, tmp_path, kept):
    ratings = shutil.copytree(rated_run, tmp_path / "run") / "ratings.csv.gz"
    whole = ratings.read_bytes()
    ratings.write_bytes(whole[: int(len(whole) * kept)])
    assert_noticed(ratings.parent, "ratings.csv.gz")
    ratings.unlink()
    run("resume", ratings.parent)
    assert gzip.decompress(ratings.read_bytes()) == gzip.decompress(whole)
    assert run_json("verify", ratings.parent)["ok"]


@pytest.mark.parametrize(
    "other",
    [
        ["enumerate", "1,3,5,9"],
        ["enumerate", RULE, "--board", 13],
        ["enumerate", RULE, "--counts-only"],
        ["enumerate", RULE, "--split"],
        ["enumerate", RULE, "--tasks", 3],
        ["enumerate", RULE, "--prefix-depth", 1],
        ["export", RULE],
    ],
)
def test_a_result_that_is_not_the_plans_is_noticed(tmp_path, other):
    run("enumerate", RULE, "--out", tmp_path / "run")
    result = tmp_path / "other/result.h5"
    result.parent.mkdir()
    run(*other, "-o", result if other[0] == "export" else result.parent)
    shutil.copy(result, tmp_path / "run")
    assert_noticed(tmp_path / "run", "a result that is not its run's")
