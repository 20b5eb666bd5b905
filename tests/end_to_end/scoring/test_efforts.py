"""Each score keeps its effort through runs, layers and exports."""

import collections
import csv
import shutil

import h5py
import pytest
from engines import Bench
from harness import ROOT, run

RULE = "1,3,5:1"
STORED = ROOT / "tests/stored/scores-1.6"


def efforts(*source):
    """How many scores have each pair of limits."""
    lines = run("export", *source, "--score", ":", "--format", "csv", "-o", "-").stdout
    rows = csv.DictReader(lines.splitlines())
    return collections.Counter((row.get("effort_nodes"), row.get("effort_ms")) for row in rows)


@pytest.fixture(scope="module")
def layers(tmp_path_factory):
    """All 28 variants at 100 nodes, then 5 of them within two limits, and then one verdict."""
    wide, deep = Bench(tmp_path_factory.mktemp("wide")), Bench(tmp_path_factory.mktemp("deep"))
    run(*wide.rate(RULE))
    run(
        *deep.rate(RULE, limit=("--nodes", 10**12, "--turn-ms", 50)),
        "--moves",
        3,
        "--rows",
        "2:7",
    )
    guide = wide.out.with_name("guide.csv")
    guide.write_text("moves,score\nh8 h9,even\n")
    return wide.out, deep.out, guide


def test_a_run_and_its_table_give_the_runs_effort(layers, tmp_path):
    wide, deep, _ = layers
    assert efforts(wide) == {("100", None): 28}
    copy = tmp_path / "copy.csv.gz"
    copy.write_bytes((deep / "ratings.csv.gz").read_bytes())
    assert efforts(deep) == efforts(RULE, "--ratings", copy) == {(str(10**12), "50"): 5}
    said = run("export", RULE, "--ratings", copy, "-o", tmp_path / "all.pos").stdout
    assert said.endswith("Scores: copy.csv.gz (engine unknown).\n")


@pytest.mark.parametrize("names", [["a.h5", "b.h5", "c.csv"], ["a.csv.gz", "b.h5"]])
def test_layers_keep_their_efforts_through_any_exports(layers, tmp_path, names):
    wide, deep, guide = layers
    source = [wide, "--ratings", deep, "--ratings", guide]
    for name in names:
        run("export", *source, "-o", tmp_path / name)
        source = [RULE, "--ratings", tmp_path / name]
        assert efforts(*source) == {("100", ""): 22, (str(10**12), "50"): 5, ("", ""): 1}
    with h5py.File(tmp_path / "b.h5") as file:
        assert file["effort_ms/3"][:9].tolist() == [0, 0, 50, 50, 50, 50, 50, 0, 0]
        assert file["effort_nodes/2"][:].tolist() == [0, 100]
    assert efforts(tmp_path / "b.h5", "--sample", 28) == efforts(*source)


@pytest.mark.parametrize(
    "line, cause",
    [
        (["export", "swap2", "--moves", 3, "--score", ":", "-o", "-"], "none for standard"),
        (["advise", "swap2", "h8 h9 i9"], "none for standard"),
        (["export", RULE, "--board", 13, "-o", "-"], "none for 13x13"),
    ],
)
def test_a_copied_table_keeps_its_game_and_board(layers, tmp_path, line, cause):
    copy = shutil.copy(layers[0] / "ratings.csv.gz", tmp_path / "copy.csv.gz")
    assert cause in run(*line, "--ratings", copy, status=2).stderr


def test_an_answers_variants_keep_their_efforts(layers, tmp_path):
    options = ("--ratings", layers[0], "--margin", 30_000, "-o", tmp_path / "playable.h5")
    run("playable", RULE, *options)
    assert efforts(tmp_path / "playable.h5") == {("100", None): 28}


def test_an_earlier_releases_runs_have_efforts_and_its_exports_have_none():
    assert efforts(STORED / "rated") == {("100", None): 28}
    assert efforts(STORED / "freestyle") == {(None, "50"): 26}
    assert efforts(STORED / "export.h5") == {(None, None): 29}


def test_the_example_scores_have_the_efforts_of_their_layers():
    with h5py.File(ROOT / "docs/examples/scores.h5") as file:
        found = {
            k: collections.Counter(nodes[:].tolist()) for k, nodes in file["effort_nodes"].items()
        }
    assert sum((found[k] for k in "234"), collections.Counter()) == {10_000: 5_098}
    assert found["5"].keys() == {1_000, 10_000, 100_000} and found["5"][100_000] == 7_848 + 12_000
