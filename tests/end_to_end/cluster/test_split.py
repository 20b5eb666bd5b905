"""`enumerate --split`: its files, the commands that read them, and mending them."""

import json
import os
import re
import shutil

import h5py
import numpy as np
import pytest
from harness import ROOT, run, run_json
from runs import (
    assert_same,
    contents,
    datasets,
    first_chunk,
    flip_bit,
    leftovers,
    segments,
    small_disk,
    started,
    wait_for,
)

# Three endings, so that a segment has several, and a last chunk that is not full.
RULE = "(5,9,3,5,7)-<1,0,2,0>"
TASKS = 40


def enumerate_split(folder, *options, rule=RULE, **more):
    return run_json(
        "enumerate", rule, "--split", "--tasks", TASKS, "--out", folder, *options, **more
    )


@pytest.fixture(scope="module")
def one_file(tmp_path_factory):
    folder = tmp_path_factory.mktemp("one_file")
    run("enumerate", RULE, "--out", folder)
    return folder


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sound")
    enumerate_split(folder)
    return folder


@pytest.fixture
def copy(sound, tmp_path):
    return shutil.copytree(sound, tmp_path / "it's 新")


def result_files(folder):
    return {path.name: path.read_bytes() for path in [folder / "result.h5", *segments(folder)]}


def test_a_moved_split_result_has_the_datasets_of_one_file(one_file, copy):
    found = datasets(copy)
    del found["/segments"]
    assert_same(found, datasets(one_file))
    with h5py.File(copy / "result.h5") as file, h5py.File(one_file / "result.h5") as other:
        assert file.attrs["format_version"] == 3 and other.attrs["format_version"] == 1
        assert file.attrs["rule"] == other.attrs["rule"] and isinstance(file.attrs["rule"], str)
        assert sorted(file) == ["counts", "point_order", "prefixes", "segments"]
    assert sorted(os.listdir(copy)) == ["jouseki-jobs", "jouseki-plan.txt", "result.h5", "segments"]


def test_each_segment_opens_alone_and_has_the_rows_that_the_table_gives(one_file, sound):
    rows = datasets(one_file)
    table = datasets(sound)["/segments"]
    assert len(table) > len(set(table["file"])) == TASKS == len(os.listdir(sound / "segments"))
    for name, moves, first, size in table[["file", "moves", "first_row", "rows"]].tolist():
        with h5py.File(sound / name.decode()) as segment:
            stored = segment[f"positions/{moves}"]
            assert stored.attrs["first_row"] == first
            assert np.array_equal(stored[:], rows[f"/positions/{moves}"][first : first + size])
    assert table["rows"].sum() == run_json("count", RULE)["variants"]


def test_a_segments_name_has_the_plans_fingerprint(sound):
    plan = (sound / "jouseki-plan.txt").read_text()
    fingerprint = re.search(r"^checksum: (\w+)", plan, re.M)[1]
    names = [f"positions-{fingerprint}-{task:06}.h5" for task in range(TASKS)]
    assert [path.name for path in segments(sound)] == names


@pytest.mark.parametrize("stored", [False, True])
def test_a_link_in_another_runs_folder_leads_to_its_own_segments(sound, tmp_path, stored):
    target = ROOT / "tests/stored/format-2" if stored else sound
    run("enumerate", "1,3,5", "--split", "--tasks", 3, "--out", tmp_path)
    (tmp_path / "link.h5").symlink_to(target / "result.h5")
    assert run_json("verify", tmp_path / "link.h5")["ok"]
    line = ["export", "1,3,3,5,7" if not stored else "1,3,5", "-o", "-", "--only"]
    assert run(*line, tmp_path / "link.h5").stdout == run(*line, target / "result.h5").stdout != ""


def test_a_result_file_that_was_moved_and_linked_back_finds_its_segments(copy, tmp_path):
    (copy / "result.h5").symlink_to((copy / "result.h5").rename(tmp_path / "kept"))
    assert run_json("verify", copy)["ok"]


@pytest.mark.parametrize("ranks", [2, 5])
def test_any_ranks_give_the_same_bytes(sound, tmp_path, ranks):
    assert enumerate_split(tmp_path, ranks=ranks)["split"]
    assert result_files(tmp_path) == result_files(sound)
    assert run_json("verify", tmp_path, ranks=ranks)["ok"]


def test_parts_make_the_same_result_and_the_last_mends_the_others(sound, tmp_path):
    for part in ["2/3", "0/3"]:
        assert not enumerate_split(tmp_path, "--part", part)["complete"]
    assert run_json("status", tmp_path)["missing_parts"] == [1]
    segments(tmp_path)[0].write_bytes(b"")
    assert run_json("resume", tmp_path, "--part", "1/3")["complete"]
    assert result_files(tmp_path) == result_files(sound)


def test_other_commands_read_it_like_one_file(one_file, sound):
    for line in [
        lambda folder: ["export", folder, "--sample", 50, "-o", "-"],
        lambda folder: ["show", "h8", "h9", "--rule", folder, "--json"],
    ]:
        assert run(*line(sound)).stdout == run(*line(one_file)).stdout != ""
    known = [run_json("ability", "1,3,3,5,7", path) for path in [sound, one_file / "result.h5"]]
    assert known[0]["known"] == known[1]["known"] > 0
    assert len(known[0]["files"]) == 1


def test_a_segment_alone_is_no_result(copy):
    assert "one segment" in run("verify", segments(copy)[3], status=2).stderr


@pytest.mark.parametrize("keeps_plan", [True, False])
def test_resume_computes_the_segments_that_are_missing_cut_or_foreign(
    sound, copy, tmp_path, keeps_plan
):
    enumerate_split(tmp_path / "other", rule="5,9,3,5,9")
    missing, cut, foreign, misplaced, source = (segments(copy)[i] for i in (0, 7, 8, 20, 21))
    missing.unlink()
    cut.write_bytes(cut.read_bytes()[:-1])
    shutil.copy(segments(tmp_path / "other")[8], foreign)
    shutil.copy(source, misplaced)
    if not keeps_plan:
        (copy / "jouseki-plan.txt").unlink()

    status = run_json("status", copy, status=1)
    assert (status["complete"], status["tasks_done"]) == (False, TASKS - 4)
    verdict = run_json("verify", copy, status=1)
    done = run("resume", copy, "--json", ranks=2)
    for i, path in enumerate([missing, cut, foreign, misplaced]):
        assert path.name in status["damaged"][i] and path.name in verdict["problems"][i]
        assert path.name in done.stderr
    assert sum(rank["tasks"] for rank in json.loads(done.stdout)["jobs"][-1]["ranks"]) == 4
    assert result_files(copy) == result_files(sound)


def test_resume_writes_a_deleted_result_file_from_the_segments_that_are_there(sound, copy):
    (copy / "result.h5").unlink()
    assert "Only result.h5 is left" in run("status", copy).stdout
    assert run_json("resume", copy)["jobs"][-1]["ranks"][0]["tasks"] == 0
    assert result_files(copy) == result_files(sound)
    before = contents(copy)
    assert "already finished" in run("resume", copy).stderr and contents(copy) == before


@pytest.mark.parametrize("options", [[], ["--quick"]])
def test_verify_names_every_damaged_segment_and_its_advice_mends_them(sound, copy, options):
    damaged = segments(copy)[5:35]
    for path in damaged:
        flip_bit(path, first_chunk(path).byte_offset + 3)
    verdict = run_json("verify", copy, *options, status=1, ranks=2)
    assert verdict["replaceable"] == list(map(str, damaged))
    assert all(path.name in problem for path, problem in zip(damaged, verdict["problems"]))
    assert "delete these 30 segments, and run: mpirun " in verdict["problems"][-1]
    for path in damaged:
        path.unlink()
    run("resume", copy)
    assert result_files(copy) == result_files(sound)


@pytest.mark.parametrize("row, blamed", [(9, [30]), (0, [29, 30])])
def test_verify_finds_a_wrong_row_in_a_segment_and_between_two(copy, row, blamed):
    before, this = segments(copy)[29:31]
    with h5py.File(before) as earlier, h5py.File(this, "r+") as file:
        file["positions/5"][row] = (earlier if row == 0 else file)["positions/5"][row - 1]
    verdict = run_json("verify", copy, status=1)
    assert verdict["replaceable"] == [str(segments(copy)[i]) for i in blamed]


@pytest.mark.parametrize("damage", ["deleted", "flipped"])
def test_damaged_virtual_datasets_of_format_2_are_noticed(tmp_path, damage):
    result = shutil.copytree(ROOT / "tests/stored/format-2", tmp_path / "run") / "result.h5"
    if damage == "deleted":
        with h5py.File(result, "r+") as file:
            del file["positions"]
    else:
        flip_bit(result, result.read_bytes().rindex(b"segments/positions-000002") + 50)
    assert "/positions" in run("verify", result, "--quick", status=1).stdout
    assert "/positions" in run("status", result, status=1).stdout
    assert "move the file away and resume" in run("resume", result.parent, status=1).stderr


@pytest.mark.parametrize("keeps_plan", [True, False])
def test_a_finished_run_of_format_2_gets_a_new_result_file_and_keeps_its_segments(
    tmp_path, keeps_plan
):
    stored = ROOT / "tests/stored/format-2"
    folder = shutil.copytree(stored / "segments", tmp_path / "run/segments").parent
    line = ["enumerate", run_json("status", stored)["rule"], "--split", "--tasks", 3, "--out"]
    if keeps_plan:
        shutil.copy(stored / "positions/jouseki-plan.txt", folder)
        line = ["resume"]
    before = contents(folder / "segments")
    assert run_json(*line, folder)["jobs"][-1]["ranks"][0]["tasks"] == 0
    assert contents(folder / "segments") == before and run_json("verify", folder)["ok"]
    with h5py.File(folder / "result.h5") as file:
        assert file.attrs["format_version"] == 3
        assert sorted(file) == ["counts", "point_order", "prefixes", "segments"]


def test_a_finished_run_of_format_2_is_mended_under_its_old_names(tmp_path):
    folder = shutil.copytree(ROOT / "tests/stored/format-2", tmp_path / "run")
    names = segments(folder)
    names[1].unlink()
    assert names[1].name in run("status", folder, status=1).stdout
    run("resume", folder)
    assert segments(folder) == names and run_json("verify", folder)["ok"]


def test_a_segment_that_vanishes_during_the_job_is_written_again(tmp_path):
    with started(
        "enumerate", "13,13,13,13,13", "--split", "--tasks", 400, "--out", tmp_path
    ) as job:
        wait_for(lambda: segments(tmp_path))
        first = segments(tmp_path)[0]
        first.unlink()
        _, errors = job.communicate(timeout=120)
    assert job.returncode == 0 and f"Missing, and to be computed: {first.name}" in errors
    assert run_json("verify", tmp_path, "--quick")["ok"]


def test_a_damaged_plan_is_no_reason_to_delete_the_result_file(copy):
    flip_bit(copy / "jouseki-plan.txt", 8)
    verdict = run_json("verify", copy, status=1)
    assert "jouseki-plan.txt is damaged" in verdict["problems"][0] and not verdict["replaceable"]


def test_ability_reads_a_players_files_that_lie_in_a_runs_folder(copy):
    for name in ["jouseki-book.pos", "segments/book.pos"]:
        (copy / name).write_text("h8 h9 i9\n")
    assert len(run_json("ability", "1,3,5", copy)["files"]) == 3


def test_split_is_inherited_and_never_changes_a_run(one_file, tmp_path):
    enumerate_split(tmp_path, "--part", "0/2")
    assert run_json("enumerate", RULE, "--out", tmp_path)["split"]
    assert "not --split" in run("enumerate", RULE, "--out", one_file, "--split", status=2).stderr
    line = ["enumerate", RULE, "--out", tmp_path / "new", "--split", "--counts-only"]
    assert "not --one-file" in run("resume", tmp_path, "--one-file", status=2).stderr
    assert "not both" in run("resume", tmp_path, "--one-file", "--split", status=2).stderr
    assert "stores none" in run(*line, status=2).stderr


def test_a_split_run_fits_where_one_file_does_not(tmp_path):
    with small_disk(tmp_path, 7_000_000) as disk:
        line = ["enumerate", "9,9,9,9,9", "--out", disk / "run"]
        assert "use --split" in run(*line, status=2).stderr
        run(*line, "--split")
        assert run_json("verify", disk / "run")["ok"]


@pytest.mark.parametrize("ranks", [None, 3])
def test_a_full_disk_gives_one_error_and_the_run_resumes(sound, tmp_path, ranks):
    with small_disk(tmp_path, 4_000_000) as disk:
        (disk / "filler").write_bytes(bytes(3_900_000))
        line = ["enumerate", RULE, "--split", "--tasks", TASKS, "--out", disk / "run", "--force"]
        errors = run(*line, status=1, ranks=ranks).stderr
        assert errors.count("jouseki: ") == 1 and ".h5: No space left on device" in errors
        assert ("jouseki: rank " in errors) == bool(ranks)
        assert leftovers(disk / "run") == ["jouseki-lock"]
        (disk / "filler").unlink()
        run("resume", disk / "run")
        assert result_files(disk / "run") == result_files(sound)


@pytest.mark.parametrize("options", [[], ["--one-file"]])
def test_a_large_result_is_split_unless_it_began_in_one_file(tmp_path, options):
    line = ["enumerate", ",".join(["15"] * 6), "--out", tmp_path, "--tasks", 10000, "--force"]
    assert run_json(*line, "--part", "0/10000", *options)["split"] == (not options)
    assert run_json(*line, "--part", "1/10000")["split"] == (not options)
    (tmp_path / "jouseki-plan.txt").unlink()
    status = run_json(*line, "--part", "2/10000")
    assert (status["split"], status["tasks_done"]) == (not options, 3)


@pytest.mark.parametrize(
    "options, fix", [(["--one-file"], "leave out --one-file"), (["--tasks", 8], "more --tasks")]
)
def test_more_chunks_than_a_file_can_hold_are_refused_at_the_start(tmp_path, options, fix):
    line = ["enumerate", ",".join(["15"] * 8), "--out", tmp_path / "run", "--force", *options]
    errors = run(*line, status=2).stderr
    assert "HDF5 allows 4,294,967,295" in errors and fix in errors
    assert not (tmp_path / "run").exists()
