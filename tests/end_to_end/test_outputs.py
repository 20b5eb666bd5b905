"""No command's output may change a run, and what is no file of a run can still be written."""

import shutil

import h5py
import numpy as np
import pytest
from harness import ROOT, run, run_json
from runs import contents, segments

SCORES = ("--ratings", ROOT / "docs/examples/scores.h5")


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("finished")
    run("enumerate", "1,3,5", "--split", "--tasks", 2, "--out", folder)
    return folder


@pytest.fixture
def folder(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "run")


def assert_refused(output, **options):
    line = ["export", "rule-4", "--sample", 5, "--format", "hdf5", "-o", output]
    assert "belongs to a run" in run(*line, status=2, **options).stderr, output


def test_an_export_replaces_no_file_of_a_run_and_adds_none(folder):
    before = contents(folder)
    new = ["ratings.csv.gz", "jouseki-selection", "jouseki-lock", "jouseki-engine.txt", "shards"]
    for path in [*before, *new, "segments/more.h5", "jouseki-jobs/more.txt"]:
        assert_refused(folder / path)
    assert contents(folder) == before


def test_an_unfinished_run_gets_no_result_or_shard(tmp_path):
    run("enumerate", "1,3,5", "--tasks", 2, "--part", "0/2", "--out", tmp_path)
    for name in ["result.h5", "shards/positions-000001.shard"]:
        assert_refused(tmp_path / name)
    line = ["enumerate", "1,3", "--out", tmp_path / "result.h5"]
    assert "part of another run" in run(*line, status=2).stderr
    assert run_json("resume", tmp_path)["complete"]


def test_links_and_relative_paths_are_followed(folder, tmp_path):
    (tmp_path / "file.h5").symlink_to("run/result.h5")
    (tmp_path / "new.gz").symlink_to("run/ratings.csv.gz")
    (tmp_path / "again.gz").symlink_to("new.gz")
    (tmp_path / "inside").symlink_to("run/segments")
    for name in ["file.h5", "again.gz", "inside/more.h5", "inside/../result.h5"]:
        assert_refused(name, cwd=tmp_path)
    for name in ["more.h5", "./more.h5", "../jouseki-plan.txt"]:
        assert_refused(name, cwd=folder / "segments")


def test_a_result_or_segment_that_was_moved_is_spared(folder, tmp_path):
    assert_refused(segments(folder)[0].rename(tmp_path / "segment.h5"))
    assert_refused((folder / "result.h5").rename(tmp_path / "result.h5"))
    assert_refused(tmp_path / "ratings.csv.gz")


@pytest.mark.parametrize(
    "line",
    [
        ["show", "h8", "--svg"],
        ["explain", "rif", "--svg"],
        ["playable", "1,3,5", *SCORES, "-o"],
        ["playable", "1,3,5", *SCORES, "--report"],
        ["playable", "1,3,5", *SCORES, "--error", 50, "--doubtful"],
        ["repertoire", "rif", *SCORES, "-o"],
        ["ability", "rif", ROOT / "tests/inputs/sgf/yo.sgf", "-o"],
        ["ability", "rif", ROOT / "tests/inputs/sgf/yo.sgf", "--report"],
    ],
)
def test_every_output_is_checked(folder, line):
    assert "belongs to a run" in run(*line, folder / "result.h5", status=2).stderr


def test_other_files_in_a_runs_folder_and_its_names_elsewhere_are_written(folder, tmp_path):
    for path in [folder / "mine.csv", tmp_path / "result.h5", tmp_path / "ratings.csv.gz"]:
        for size in (5, 6):
            assert run_json("export", "rule-4", "--sample", size, "-o", path)["variants"] == size
    assert run_json("verify", folder)["ok"]


def test_missing_scores_are_marked_as_xarray_expects(tmp_path):
    (tmp_path / "one.csv").write_text("moves,score\nh8 h9 i9,40\n")
    run("export", "1,3,5", "--ratings", tmp_path / "one.csv", "-o", tmp_path / "some.h5")
    with h5py.File(tmp_path / "some.h5") as file:
        scores = file["scores/3"]
        missing = scores.attrs["_FillValue"]
        assert missing.dtype == scores.dtype and missing == scores.fillvalue
        assert np.ma.masked_equal(scores[:], missing).mean() == 40
