"""`verify` on sound results, and on results that are wrong in one way."""

import random
import shutil

import h5py
import numpy as np
import pytest
from harness import run, run_json
from runs import flip_bit

RULE = "(1,5,9,5,9)-<0,1,0,0>"
ROWS = 104130
CHUNK = 256  # so that the file has several of verify's tasks


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sound")
    run("enumerate", RULE, "--out", folder, "--tasks", 400, "--prefix-depth", 2)
    with h5py.File(folder / "result.h5") as file:
        assert file["positions/5"].chunks == (CHUNK, 1)
    return folder / "result.h5"


@pytest.fixture
def copy(sound, tmp_path):
    return shutil.copy(sound, tmp_path / "result.h5")


def problems(path, *options, **more):
    verdict = run_json("verify", path, *options, status=1, **more)
    assert not verdict["ok"]
    return " ".join(verdict["problems"])


def replace(file, name, values):
    del file[name]
    file[name] = values


@pytest.mark.parametrize("ranks", [None, 3])
@pytest.mark.parametrize("options", [[], ["--quick"]])
def test_a_sound_result_passes(sound, ranks, options):
    verdict = run_json("verify", sound.parent, *options, ranks=ranks)
    assert (verdict["ok"], verdict["problems"]) == (True, [])
    assert verdict["variants"] == run_json("count", RULE)["variants"]


def test_a_result_that_another_tool_repacked_passes(copy):
    with h5py.File(copy, "r+") as file:
        replace(file, "positions/5", file["positions/5"][:])
    assert run_json("verify", copy)["ok"]


# Within a chunk, between two chunks, between two tasks, and at the end.
@pytest.mark.parametrize("row", [1000, CHUNK, 256 * CHUNK, ROWS - 1])
@pytest.mark.parametrize("fault", ["repeated", "swapped", "mirrored", "outside", "reordered"])
def test_one_wrong_row_is_named(copy, fault, row):
    with h5py.File(copy, "r+") as file:
        rows = file["positions/5"]
        before, this = rows[row - 1], rows[row]
        if fault == "swapped":
            rows[row - 1] = this
        rows[row] = {
            "repeated": before,
            "swapped": before,
            "mirrored": 224 - this,
            "outside": [*this[:4], 0],
            "reordered": this[[0, 3, 2, 1, 4]],
        }[fault]
    assert f"row {row} of /positions/5" in problems(copy, ranks=2 if fault == "swapped" else None)


@pytest.mark.parametrize("tables_agree", [False, True])
def test_a_dropped_row_is_found(copy, tables_agree):
    with h5py.File(copy, "r+") as file:
        replace(file, "positions/5", np.delete(file["positions/5"][:], 7, axis=0))
        if tables_agree:
            file["counts"][1] = (5, ROWS - 1)
            file["prefixes/5/count"][0] -= np.uint64(1)
    assert ("closed form gives 104,130" if tables_agree else "shape") in problems(copy)


def test_a_dropped_ending_is_found(copy):
    with h5py.File(copy, "r+") as file:
        replace(file, "counts", file["counts"][1:])
    assert "gives 0 variants of (1,5,9)" in problems(copy)


def test_rows_filed_under_the_wrong_prefix_are_found(copy):
    with h5py.File(copy, "r+") as file:
        file["prefixes/5/count"][0] -= np.uint64(1)
        file["prefixes/5/count"][1] += np.uint64(1)
    assert "does not start with prefix 1" in problems(copy)
    assert "row 0 of /prefixes/5/count" in problems(copy, "--quick")


def test_a_wrong_point_order_is_found(copy):
    with h5py.File(copy, "r+") as file:
        file["point_order"][1:3] = file["point_order"][1:3][::-1]
    assert "/point_order" in problems(copy, "--quick")


@pytest.mark.parametrize(
    "name",
    [
        "positions/5",
        "positions/3",
        "prefixes/5/count",
        "prefixes/5/stones",
        "counts",
        "point_order",
    ],
)
def test_quick_finds_a_flipped_bit_in_any_stored_data(copy, name):
    choose = random.Random(name)
    with h5py.File(copy) as file:
        stored = file[name].id
        chunks = [
            stored.get_chunk_info(choose.randrange(stored.get_num_chunks())) for _ in range(6)
        ]
    for chunk in chunks:
        place = (chunk.byte_offset + choose.randrange(chunk.size), choose.randrange(8))
        flip_bit(copy, *place)
        done = run("verify", copy, "--quick", status=1)
        assert name in done.stdout and done.stderr == ""
        flip_bit(copy, *place)


def test_quick_finds_a_flipped_bit_in_the_rule_and_a_cut_file(copy):
    data = copy.read_bytes()
    flip_bit(copy, data.index(b"5-swap") + 2, 5)
    assert "checksum" in problems(copy, "--quick")
    copy.write_bytes(data[:-1])
    assert "truncated" in problems(copy, "--quick")


def test_for_a_run_that_only_counted_it_says_what_it_could_check(tmp_path):
    run("enumerate", RULE, "--out", tmp_path, "--counts-only")
    assert "no rows to check" in run("verify", tmp_path).stdout
    with h5py.File(tmp_path / "result.h5", "r+") as file:
        file["prefixes/5/count"][0] += np.uint64(1)
    assert "does not add up" in problems(tmp_path)


def test_every_prefix_count_of_a_run_that_only_counted_is_checked(tmp_path):
    run("enumerate", RULE, "--out", tmp_path, "--counts-only")
    with h5py.File(tmp_path / "result.h5", "r+") as file:
        counts = file["prefixes/5/count"]
        right = counts[100]
        counts[100] -= np.uint64(1)
        counts[101] += np.uint64(1)
    found = problems(tmp_path)
    assert "row 100 of /prefixes/5/count" in found and f"closed form gives {right}" in found


def test_an_unfinished_run_fails_and_a_foreign_file_is_bad_input(tmp_path):
    run("enumerate", RULE, "--out", tmp_path, "--part", "0/2")
    assert "not finished" in problems(tmp_path)
    assert "not an HDF5 file" in run("verify", __file__, status=2).stderr
