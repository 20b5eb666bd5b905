"""playable, on a few made-up scores and on an engine's."""

import csv
import gzip
import os
from pathlib import Path

import pytest
from harness import ROOT, run, run_json

SAMPLES = os.environ.get("JOUSEKI_SAMPLES")
EXAMPLE = ROOT / "docs/examples/scores.h5"


@pytest.fixture
def scores(tmp_path):
    """Both variants of (1,3): the direct opening is even, and the indirect one wins for White."""
    path = tmp_path / "scores.csv.gz"
    path.write_bytes(gzip.compress(b"score,moves\r\n40,h8 g8\r\n-300,H8G7\r\n"))
    return path


def test_rules_are_solved_side_by_side(scores):
    swap, offer = run_json("playable", "1,3", "1,3:1", "--ratings", scores)["rules"]
    assert swap == {
        "rule": "(1,3) 5-swap",
        "name": "1,3",
        "variants": 2,
        "unscored": 0,
        "points": [-40, -40],
        "depths": [
            {"moves": 1, "positions": 1, "by_gap": [{"gap": 0, "positions": 1}]},
            {"moves": 2, "positions": 1, "by_gap": [{"gap": 1, "positions": 1}]},
        ],
        "even": 1,
        "playable": 1,
        "winner": "none",
        "openings": [],
    }
    assert (offer["even"], offer["playable"], offer["winner"]) == (1, 0, "second")


@pytest.mark.parametrize("margin, playable, winner", [(39, 0, "second"), (300, 2, "none")])
def test_the_margin_decides_what_is_even(scores, margin, playable, winner):
    (rule,) = run_json("playable", "1,3", "--ratings", scores, "--margin", margin)["rules"]
    assert (rule["playable"], rule["winner"]) == (playable, winner)


def test_the_playable_variants_can_be_exported(scores, tmp_path):
    assert run("playable", "1,3", "--ratings", scores, "-o", "-").stdout == "h8h9\n"
    run("playable", "1,3", "--ratings", scores, "-o", tmp_path / "playable.sgf")
    assert ";B[hh];W[hg]" in (tmp_path / "playable.sgf").read_text().replace("\n", "")


def test_an_export_takes_one_rule_and_never_replaces_the_ratings(scores):
    before = scores.read_bytes()
    two = run("playable", "1,3", "1,3:1", "--ratings", scores, "-o", "-", status=2)
    assert "one rule" in two.stderr
    run("playable", "1,3", "--ratings", scores, "-o", scores, "--format", "csv", status=2)
    assert scores.read_bytes() == before


def test_unscored_variants_are_counted_and_shown_with_the_command_that_scores_them(scores):
    done = run("playable", "1,3", "1,5", "--ratings", scores, status=2)
    assert done.stdout == ""
    assert "3 of the 5 variants" in done.stderr and "h8 j10" in done.stderr
    assert "jouseki rate '(1,5) 5-swap' --engine" in done.stderr


def test_exports_carry_the_scores(scores):
    written = run("playable", "1,3", "--ratings", scores, "-o", "-", "--format", "csv").stdout
    assert written == "row,moves,openings,score\n0,h8 h9,,40\n"


def test_a_table_of_verdicts_goes_on_top_of_the_scores(scores, tmp_path):
    (tmp_path / "guide.csv").write_text("moves;score\nh8 i9;Even\n")
    for layers, playable in [((scores, "guide.csv"), 2), (("guide.csv", scores), 1)]:
        options = [word for layer in layers for word in ("--ratings", layer)]
        assert run_json("playable", "1,3", *options, cwd=tmp_path)["rules"][0]["even"] == playable


@pytest.mark.parametrize("name, score", [("by-rapfi-lz4.db", "black"), ("rapfi.db", "-35")])
def test_a_database_gives_its_scores(name, score):
    known = ["--ratings", ROOT / "tests/inputs" / name, "--score", ":", "--format", "csv"]
    (row,) = csv.DictReader(run("export", "free-renju", *known, "-o", "-").stdout.splitlines())
    assert row["score"] == score


def test_scores_keep_their_game_and_their_engine_through_exports(bench, scores, tmp_path):
    export, deeper = tmp_path / "export.h5", tmp_path / "deeper"
    run(*bench.rate("1,3", "--rule", 0), "--game", "freestyle")
    run("export", bench.out, "--ratings", scores, "-o", export)
    run("rate", export, "--engine", bench.engine("--rule", 0), "--nodes", 500, "--out", deeper)
    for source in (bench.out, export, deeper):
        refusal = run("playable", "1,3", "--ratings", source, status=2).stderr
        assert "has scores for freestyle, and none for renju" in refusal
    run("export", export, "--ratings", EXAMPLE, "-o", "-", status=2)
    run("export", export, "--ratings", EXAMPLE, "--game", "renju", "-o", "-", status=2)

    page = tmp_path / "page.html"
    run("playable", "1,3", "--ratings", export, "--game", "freestyle", "--report", page)
    assert "in 100 nodes; over those, scores.csv.gz" in page.read_text()
    assert "freestyle" in page.read_text() and str(tmp_path) not in page.read_text()


def test_a_file_with_no_scores_is_refused(tmp_path):
    (tmp_path / "header.csv").write_text("moves,score\n")
    for name in ("plain.h5", "plain.lib", "header.csv"):
        if not name.endswith(".csv"):
            run("export", "1,3", "-o", tmp_path / name)
        refusal = run("playable", "1,3", "--ratings", tmp_path / name, status=2).stderr
        assert f"{name} has no scores" in refusal


@pytest.mark.parametrize("error, bounds", [(60, (1, 1, 0)), (61, (0, 1, 1)), (200, (0, 2, 2))])
def test_an_error_gives_bounds(scores, error, bounds):
    (rule,) = run_json("playable", "1,3", "--ratings", scores, "--error", error)["rules"]
    assert (rule["playable"], rule["certain"], rule["possible"], rule["doubtful"]) == (1, *bounds)


def test_bounds_do_without_some_scores_and_list_those_that_matter(scores, bench, tmp_path):
    arguments = ["playable", "1,5", "1,3,3", "--ratings", scores, "--error", 0]
    rules = run_json(*arguments, "--doubtful", tmp_path / "doubtful.h5")["rules"]
    assert [(r["playable"], r["unscored"], r["doubtful"]) for r in rules] == [
        (None, 3, 3),
        (None, 8, 8),
    ]
    assert "3 variants with no score" in run(*arguments).stdout
    run(*bench.rate(tmp_path / "doubtful.h5"))
    assert len(bench.check()) == 11
    for rule in run_json(*arguments, "--ratings", bench.out)["rules"]:
        assert (rule["doubtful"], rule["certain"]) == (0, rule["playable"])


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (["1,3", "--error", -1], "cannot be negative"),
        (["1,3", "--doubtful", "d.h5"], "needs --error"),
        (["1,3", "1", "--error", 5, "--doubtful", "d.h5"], "give them one at a time"),
        (["1,3", "--error", 5, "--doubtful", "d.h5", "-o", "d.h5"], "both write to"),
        (["1,3", "--symmetry", "round"], "neither shape nor board"),
        (["free-renju-single"], "no score for 5,822,832,090"),
        (["free-renju-single", "--error", 5, "--doubtful", "d.h5"], "too many to write"),
    ],
)
def test_bad_options_are_refused_with_their_cause(scores, tmp_path, arguments, cause):
    assert cause in run("playable", *arguments, "--ratings", scores, status=2, cwd=tmp_path).stderr
    assert list(tmp_path.iterdir()) == [scores]


def test_a_vast_rule_is_refused_at_the_first_step_that_lacks_scores():
    """Every one of its 78 million positions of four stones is even."""
    refusal = run("playable", "free-renju", "--ratings", EXAMPLE, status=2).stderr
    assert "no score for 5,743,070,799" in refusal


def test_bounds_that_are_too_wide_to_list_are_null():
    (rule,) = run_json("playable", "free-renju-single", "--error", 5, "--ratings", EXAMPLE)["rules"]
    assert (rule["winner"], rule["certain"], rule["possible"], rule["doubtful"]) == (
        None,
        0,
        None,
        None,
    )


def test_the_answer_names_its_symmetry(scores):
    arguments = ["playable", "1,3", "--ratings", scores]
    assert "shape symmetry" in run(*arguments).stdout
    assert run_json(*arguments, "--symmetry", "board")["symmetry"] == "board"


def test_the_example_scores_are_whole_and_small():
    assert EXAMPLE.stat().st_size <= 3_000_000
    rule = "1,3,5,15,15:1,1,1,0"
    assert run_json("verify", EXAMPLE)["variants"] == run_json("count", rule)["variants"]
    (solved,) = run_json("playable", rule, "--ratings", EXAMPLE, "--error", 0)["rules"]
    assert solved["unscored"] == 0


def expected_rows(name):
    with open(Path(SAMPLES).parent / "expected" / name) as file:
        return list(csv.DictReader(file))


@pytest.mark.skipif(not SAMPLES, reason="JOUSEKI_SAMPLES is not set")
def test_bounds_and_shape_symmetry_agree_with_a_separate_minimax():
    ratings = ["--ratings", Path(SAMPLES).parent / "ratings/rif-zones.csv.gz"]
    for row in expected_rows("bounds.csv"):
        options = ["--error", row["error"], "--symmetry", "board"]
        (found,) = run_json("playable", row["rule"], *options, *ratings)["rules"]
        for key in ("certain", "possible", "doubtful"):
            assert found[key] == int(row[key])
    rows = expected_rows("game.csv")
    found = run_json("playable", *[row["rule"] for row in rows], *ratings)
    assert [rule["playable"] for rule in found["rules"]] == [int(row["playable"]) for row in rows]


@pytest.mark.skipif(not SAMPLES, reason="JOUSEKI_SAMPLES is not set")
def test_an_engines_scores_give_the_figures_worked_out_for_each_protocol():
    expected = {
        "rif": 138,
        "yamaguchi": 23_941,
        "rule-3": 32_245,
        "rule-4": 1_113,
        "rule-8": 286,
        "rule-13": 434_348,
        "rule-14": 1_154,
        "rule-28": 69_296,
        "rule-29": 626,
        "soosyrv-8": 2_652,
        "taraguchi-10": 4_269,
    }
    ratings = Path(SAMPLES).parent / "ratings/rif-zones.csv.gz"
    rules = run_json("playable", *expected, "--ratings", ratings, "--symmetry", "board")["rules"]
    assert [rule["playable"] for rule in rules] == list(expected.values())
