"""A finished run that has lost something, or has gained another run's result, and its readers."""

import shlex
import gzip
import shutil
import sys

import h5py
import pytest
from harness import ROOT, run, run_json
from runs import first_chunk, flip_bit, segments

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
    for options in [[], ["--json"]]:
        done = run("status", folder, *options, status=1)
        assert words in done.stdout + done.stderr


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
def test_a_cut_table_of_scores_is_refused_when_read_and_leaves_its_run_whole(
    rated_run, tmp_path, kept
):
    table = shutil.copytree(rated_run, tmp_path / "run") / "ratings.csv.gz"
    whole = table.read_bytes()
    table.write_bytes(whole[: int(len(whole) * kept)])
    assert "ratings.csv.gz" in run("playable", "1,3,5,7", "--ratings", table, status=2).stderr
    assert run_json("verify", table.parent)["ok"]
    assert run_json("playable", "1,3,5,7", "--ratings", table.parent)["rules"][0]["even"] > 0


@pytest.mark.parametrize("group", ["positions", "scores"])
def test_a_flipped_bit_in_the_data_is_noticed(rated_run, tmp_path, group):
    result = shutil.copytree(rated_run, tmp_path / "run") / "result.h5"
    flip_bit(result, first_chunk(result, group).byte_offset + 3)
    assert_noticed(result.parent, f"/{group}/4")


def test_a_flipped_bit_in_an_exports_verdicts_is_noticed(tmp_path):
    table, export = tmp_path / "table.csv", tmp_path / "some.h5"
    table.write_text("moves,score\nh8 h9 i9,black\n")
    run("export", "1,3,5", "--ratings", table, "-o", export)
    flip_bit(export, first_chunk(export, "verdicts").byte_offset + 3)
    for command in ["status", "verify"]:
        assert "/verdicts/3" in run(command, export, status=1).stdout


def test_a_chunk_that_a_copy_has_left_as_zeros_is_noticed(rated_run, tmp_path):
    result = shutil.copytree(rated_run, tmp_path / "run") / "result.h5"
    chunk = first_chunk(result)
    with open(result, "r+b") as file:
        file.seek(chunk.byte_offset)
        file.write(bytes(chunk.size))
    assert_noticed(result.parent, "fails its checksum")


def test_status_notices_a_finished_run_that_has_lost_its_result(rated_run, tmp_path):
    folder = shutil.copytree(rated_run, tmp_path / "run")
    (folder / "result.h5").unlink()
    assert "result.h5 is missing" in run("status", folder, status=1).stdout


def test_status_notices_an_unfinished_run_that_has_lost_its_selection(tmp_path):
    line = ["rate", RULE, "--engine", ENGINE, "--nodes", 100, "--sample", 4, "--tasks", 2]
    run(*line, "--part", "0/2", "--out", tmp_path)
    assert run_json("status", tmp_path)["damaged"] == []
    (tmp_path / "jouseki-selection").unlink()
    assert "jouseki-selection is missing" in run_json("status", tmp_path, status=1)["damaged"][0]


@pytest.fixture(scope="module")
def split_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("split")
    run("enumerate", RULE, "--split", "--tasks", 4, "--out", folder)
    return folder


@pytest.mark.parametrize("damage", ["missing", "cut", "swapped", "flipped"])
def test_status_fails_on_a_damaged_segment_until_resume_has_mended_it(split_run, tmp_path, damage):
    folder = shutil.copytree(split_run, tmp_path / "run")
    _, bad, other, _ = segments(folder)
    if damage == "missing":
        bad.unlink()
    elif damage == "flipped":
        flip_bit(bad, first_chunk(bad).byte_offset + 3)
    else:
        bad.write_bytes(bad.read_bytes()[:-9] if damage == "cut" else other.read_bytes())
    assert bad.name in run("status", folder, status=1).stdout
    status = run_json("status", folder / "result.h5", status=1)
    assert not status["complete"] and bad.name in status["damaged"][0]
    run("resume", folder)
    assert run_json("status", folder)["complete"]
    assert bad.read_bytes() == (split_run / "segments" / bad.name).read_bytes()


def readers_of(path, book):
    """The commands that take players' files, with a sound one beside the path."""
    book.write_text("h8 h9 i9 g7\n")
    return [
        ["export", RULE, "-o", "-", "--only", book, "--only", path],
        ["ability", RULE, book, path],
        ["ability", RULE, book, "--versus", path],
    ]


@pytest.mark.parametrize("damage", ["missing", "cut", "swapped", "foreign"])
def test_no_command_answers_from_a_run_with_a_bad_segment(split_run, tmp_path, damage):
    folder = shutil.copytree(split_run, tmp_path / "runs/one")
    *_, other, bad = segments(folder)
    if damage == "foreign":
        run("enumerate", "1,3,5,9", "--split", "--tasks", 4, "--out", tmp_path / "other")
        other = segments(tmp_path / "other")[-1]
    bad.write_bytes(bad.read_bytes()[:-9] if damage == "cut" else other.read_bytes())
    if damage == "missing":
        bad.unlink()
    for line in [
        ["export", folder, "--rows", "0:1", "-o", "-"],
        ["export", RULE, "--ratings", folder, "-o", "-"],
        ["show", "h8", "--rule", folder],
        ["rate", folder, "--engine", ENGINE, "--out", tmp_path / "scores"],
        *readers_of(folder, tmp_path / "book.pos"),
        *readers_of(folder.parent, tmp_path / "book.pos"),
    ]:
        done = run(*line, status=(1, 2))
        assert bad.name in done.stderr and "resume the run" in done.stderr and done.stdout == ""


def test_the_segments_alone_do_not_pass_for_a_folder_without_games(split_run, tmp_path):
    for line in readers_of(f"{split_run}/segments/", tmp_path / "book.pos"):
        assert "give the run's folder" in run(*line, status=2).stderr


@pytest.mark.parametrize("name", ["result.h5", "ratings.csv.gz"])
def test_no_command_answers_from_the_undamaged_part_of_the_scores(rated_run, tmp_path, name):
    path = shutil.copytree(rated_run, tmp_path / "run") / name
    if name == "result.h5":
        flip_bit(path, first_chunk(path, "scores").byte_offset + 3)
    else:
        path.write_bytes(path.read_bytes()[:-300])
    for line in [["playable", RULE], ["export", RULE, "-o", "-"]]:
        done = run(*line, "--ratings", path, status=2)
        assert name in done.stderr and done.stdout == ""


@pytest.mark.parametrize("options", [[], ["--split"]])
def test_no_command_answers_from_an_unfinished_run(tmp_path, options):
    run("enumerate", RULE, "--tasks", 2, "--part", "0/2", "--out", tmp_path / "runs/one", *options)
    for line in readers_of(tmp_path / "runs", tmp_path / "book.pos"):
        assert "go on with: jouseki resume" in run(*line, status=2).stderr


@pytest.mark.parametrize("damage", ["empty", "cut", "signature", "chunk", "gzip", "point"])
def test_a_damaged_export_is_an_error_beside_a_sound_file(tmp_path, damage):
    export = tmp_path / "some.h5"
    run("export", RULE, "-o", export)
    whole = export.read_bytes()
    if damage in ("empty", "cut"):
        export.write_bytes(whole[: 0 if damage == "empty" else -9])
    elif damage in ("signature", "chunk"):
        flip_bit(export, 1 if damage == "signature" else first_chunk(export).byte_offset + 3)
    elif damage == "gzip":
        export = tmp_path / "some.h5.gz"
        export.write_bytes(gzip.compress(whole)[:-99])
    else:
        with h5py.File(export, "r+") as file:
            file["positions/4"][7, 3] = 255
    for line in readers_of(export, tmp_path / "book.pos"):
        assert export.name in run(*line, status=2).stderr


def test_another_programs_hdf5_file_is_skipped_like_any_foreign_file(tmp_path):
    with h5py.File(tmp_path / "weights.h5", "w") as file:
        file["layer"] = [1, 2]
    (tmp_path / "book.pos").write_text("h8 h9 i9 g7\n")
    assert run_json("ability", RULE, tmp_path)["known"] == 1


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
