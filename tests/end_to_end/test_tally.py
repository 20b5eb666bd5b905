"""`count --by` and `enumerate --by`, against figures that were computed independently."""

import collections
import csv
import io
import lzma
import re
import shlex
import shutil
import signal
import subprocess

import h5py
import numpy as np
import pytest
from harness import ROOT, run, run_json
from runs import flip_bit, shards, started, wait_for

ALL = "span,gap,symmetry,black_threat,white_threat"
EIGHT = "15,15,15,15,15,15,15,15"
OFFERS = "7,7,7,7,7:1,2,1,2"  # It has four endings.

# The least value, and the variants with each value from that on.
KNOWN = {
    ("free-renju", "span"): (3, [
        24462, 520296, 3776881, 16124900, 49680348, 121881696, 251348907, 449121000, 706053850,
        978586760, 1178406117, 1173718956, 814883496,
    ]),
    ("free-renju", "gap"): (1, [
        124320, 7386599, 77276850, 339791627, 816494050, 1216103997, 1245311032, 952495691,
        599319441, 312509670, 130108116, 39584889, 7179421, 441966,
    ]),
    ("rule-24", "span"): (3, [
        347, 5481, 28702, 84352, 185032, 344355, 392567, 322575, 268273, 157208, 121854, 83116,
        42122,
    ]),
    ("rule-24", "gap"): (1, [
        1835, 43614, 225093, 404351, 511520, 536924, 312647,
    ]),
    ("rule-24", "symmetry"): (1, [
        2034130, 1844, 0, 10,
    ]),
    ("rule-24", "black_threat"): (1, [
        923511, 1099357, 13116,
    ]),
    ("rule-24", "white_threat"): (1, [
        1805528, 230456,
    ]),
}  # fmt: skip


def rows_of(tally):
    return [tuple(row.values()) for row in tally]


@pytest.mark.parametrize("rule, by", KNOWN)
def test_known_tallies(rule, by, tmp_path):
    least, counts = KNOWN[rule, by]
    expected = [
        {"moves": 5, by: value, "variants": variants}
        for value, variants in enumerate(counts, least)
    ]
    expected = [row for row in expected if row["variants"]]
    assert run_json("count", rule, "--by", by)["tally"] == expected
    if rule != "free-renju" or by == "span":  # Otherwise `count` has walked it already.
        assert run_json("enumerate", rule, "--by", by, "--out", tmp_path)["tally"] == expected


def test_shapes():
    assert run_json("count", "free-renju")["shapes"] == 495_971_427
    assert run_json("count", EIGHT)["endings"][0]["shapes"] == 231_459_803_198_386
    assert "495,971,427" in run("count", "free-renju").stdout
    assert "shapes" not in run("count", "rif").stdout + run("count", "rif", "--json").stdout


@pytest.mark.parametrize("size, moves", [(5, 6), (7, 4), (9, 3)])
def test_nauty_colours_a_grid_in_as_many_ways(size, moves):
    grid = subprocess.check_output(["nauty-genspecialg", "-q", "-g", f"-G-{size},-{size}"])
    colours = f"-c{size * size - moves},{(moves + 1) // 2},{moves // 2}"
    done = subprocess.run(["nauty-vcolg", "-u", colours], input=grid, capture_output=True)
    theirs = int(re.search(rb"(\d+) coloured graphs", done.stderr)[1])
    ours = run_json("count", ",".join([str(size)] * moves), "--board", size, "--by", "gap")
    assert sum(row["variants"] for row in ours["tally"]) == theirs


@pytest.mark.parametrize(
    "options",
    [
        ["--span", 4],
        ["--after", "h8h9"],
        ["--opening", "D4", "--span", 5],
        ["--after", "g7h9h8", "--opening", "D4"],
        ["--moves", 3],
        ["--sample", 1000, "--seed", 3],
    ],
)
def test_a_count_is_of_what_export_writes(options, tmp_path):
    written = run_json("export", OFFERS, *options, "-o", tmp_path / "some.h5")["variants"]
    assert run_json("count", OFFERS, *options)["variants"] == written > 0
    by_rows = run_json("count", tmp_path / "some.h5", "--by", ALL)
    assert by_rows["variants"] == written and options[0] in by_rows["selection"]
    for by in [ALL, "symmetry,span", "white_threat"]:
        expected = collections.Counter()
        for row in by_rows["tally"]:
            expected[tuple(row[name] for name in ["moves", *by.split(",")])] += row["variants"]
        found = run_json("count", OFFERS, *options, "--by", by)["tally"]
        assert rows_of(found) == [(*values, n) for values, n in sorted(expected.items())]


def test_an_opening_needs_its_own_order_of_moves():
    assert run_json("count", "5,5,3", "--opening", "D1", "--by", "span")["tally"] == []
    assert run_json("count", "5,5,3", "--after", "h8h9h10")["variants"] == 1


def test_a_tally_as_csv(tmp_path):
    tally = run_json("count", "rif", "--by", "gap, Span", "-o", tmp_path / "rif.csv")["tally"]
    text = (tmp_path / "rif.csv").read_text()
    assert text.startswith("moves,gap,span,variants\n")
    assert [{k: int(v) for k, v in r.items()} for r in csv.DictReader(io.StringIO(text))] == tally
    assert run("count", "rif", "--by", "gap", "--by", "span", "-o", "-").stdout == text


def test_a_long_walk_is_refused_with_the_command_for_a_run(tmp_path):
    refusal = run("count", "13,13,13,13,13,13,13", "--board", 13, "--by", "gap", status=2)
    _, *words = shlex.split(refusal.stderr.splitlines()[-1])
    done = run_json(*words, "--time-limit", 0, status=75, cwd=tmp_path)
    assert done["board"] == 13 and done["tasks_done"] > 0 and "tally" not in done
    assert "--sample" in run("count", EIGHT, "--after", "h8", "--by", "gap", status=2).stderr


@pytest.mark.parametrize(
    "words, cause",
    [
        (["count", "rif", "--by", "size"], "black_threat"),
        (["count", "rif", "--by", "gap,gap"], "twice"),
        (["count", "rif", "--by", "gap", "-o", "tally.h5"], "CSV"),
        (["count", "rif", "--prefix-depth", 1, "-o", "-"], "standard output"),
        (["count", EIGHT, "--span", 9, "--rows", "0:"], "too long"),
        (["count", EIGHT, "--after", "h8h9i9", "--rows", "0:", "--by", "gap"], "too long"),
        (["count", EIGHT, "--moves", 8, "--span", 12, "--by", "gap"], "--by gap,span --out"),
        (["count", "rif", "--span", 3, "--prefix-depth", 1], "whole rule"),
        (["enumerate", "rif", "--by", "gap", "--split", "--dry-run"], "stores none"),
    ],
)
def test_refusals(words, cause, tmp_path):
    assert cause in run(*words, status=2, cwd=tmp_path).stderr


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tally") / "run"
    run("enumerate", OFFERS, "--by", ALL, "--out", folder, "--tasks", 9)
    return folder


def test_a_run_stores_its_tally_and_no_positions(whole):
    expected = run_json("count", OFFERS, "--by", ALL)
    assert run_json("count", whole) == expected
    with h5py.File(whole / "result.h5") as file:
        assert "positions" not in file
        assert file["tally"].dtype.names == ("moves", *ALL.split(","), "variants")
        assert file["tally"][:].tolist() == rows_of(expected["tally"])
    fewer = ["--by", "gap", "--span", 5]
    assert run_json("count", whole, *fewer) == run_json("count", OFFERS, *fewer)
    assert "tally" not in run_json("count", whole, "--after", "h8")
    assert "tally by " + ALL in run("status", whole).stdout
    assert "second walk" in run("verify", whole, ranks=2).stdout


def test_ranks_parts_and_damage_leave_the_result_the_same(whole, tmp_path):
    line = ["enumerate", OFFERS, "--by", ALL, "--out", tmp_path, "--tasks", 9]
    assert not run_json(*line, "--part", "1/3")["complete"]
    assert "not finished" in run("verify", tmp_path, status=1).stdout
    assert "resume" in run("count", tmp_path, status=2).stderr
    for shard, offset in zip(shards(tmp_path), [-30, -40, -130]):
        flip_bit(shard, offset)
    assert run("resume", tmp_path, ranks=2).stderr.count("computed again") == 3
    assert (tmp_path / "result.h5").read_bytes() == (whole / "result.h5").read_bytes()


def test_a_signal_stops_a_tally_and_it_resumes(tmp_path):
    with started("enumerate", "free-renju", "--by", ALL, "--out", tmp_path, ranks=2) as job:
        wait_for(lambda: shards(tmp_path))
        job.send_signal(signal.SIGUSR1)
        assert job.wait() == 75
    run("resume", tmp_path)
    tally = run_json("count", tmp_path, "--by", "gap")["tally"]
    assert [row["variants"] for row in tally] == KNOWN["free-renju", "gap"][1]


def test_a_folder_keeps_its_properties(whole, tmp_path):
    refusal = run("enumerate", OFFERS, "--by", "gap", "--out", whole, status=2).stderr
    assert f"--by {ALL}, not --by gap" in refusal
    shutil.copy(whole / "result.h5", tmp_path)
    assert "--by " + ALL in run("resume", tmp_path, "--by", "gap", status=2).stderr
    run("enumerate", "rif", "--counts-only", "--out", tmp_path / "counts")
    assert "no --by" in run("resume", tmp_path / "counts", "--by", "gap", status=2).stderr


def crc64(data):
    """As the check of an xz stream, which ends its one block."""
    stream = lzma.compress(data, check=lzma.CHECK_CRC64)
    index_bytes = 4 * (int.from_bytes(stream[-8:-4], "little") + 1)
    return np.frombuffer(stream[-20 - index_bytes : -12 - index_bytes], "<i8")[0]


def move_a_variant(path, unnoticed=True):
    with h5py.File(path, "r+") as file:
        table = file["tally"][:]
        table["variants"][np.argmax(table["variants"])] -= np.uint64(1)
        table["variants"][-1] += np.uint64(1)
        file["tally"][:] = table
        if unnoticed:
            file["tally"].attrs["checksum"] = crc64(table.tobytes())


def flip_a_bit(path):
    with h5py.File(path) as file:
        offset = file["tally"].id.get_chunk_info(0).byte_offset
    flip_bit(path, offset + 20)


@pytest.mark.parametrize("damage", [move_a_variant, flip_a_bit])
def test_no_command_answers_from_a_damaged_tally(whole, damage, tmp_path):
    folder = shutil.copytree(whole, tmp_path / "run")
    damage(folder / "result.h5")
    for name in ["count", "status", "verify", "resume"]:
        done = run(name, folder, status=1)
        assert "/tally" in done.stdout + done.stderr


def test_verify_walks_again_for_what_has_no_closed_form(tmp_path):
    run("enumerate", "rif", "--by", "gap", "--out", tmp_path)
    move_a_variant(tmp_path / "result.h5", unnoticed=False)
    assert "fails its checksum" in run("count", tmp_path, status=1).stderr
    move_a_variant(tmp_path / "result.h5")
    assert "not checked" in run("verify", tmp_path, "--quick").stdout
    run("verify", tmp_path, "--part", "1/2")
    verdict = run("verify", tmp_path, "--part", "0/2", status=1).stdout
    assert "second walk" in verdict and "move result.h5 away" in verdict
    assert "second walk" in run("count", tmp_path, status=1).stderr


def test_a_stored_tally_opens_and_its_checkpoint_resumes(tmp_path):
    stored = ROOT / "tests/stored/tally-2.0"
    folder = shutil.copytree(stored / "unfinished", tmp_path / "run")
    assert run_json("status", folder)["tasks_done"] == 1
    done = run("resume", folder)
    assert "computed again" not in done.stderr
    expected = run_json("count", "5,5,5,5:1", "--board", 7, "--by", "gap,span")
    assert run_json("count", folder) == run_json("count", stored / "result.h5") == expected
