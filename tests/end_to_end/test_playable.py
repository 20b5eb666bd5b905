"""playable, on a few made-up scores and on an engine's."""

import gzip
import os
from pathlib import Path

import pytest
from harness import run, run_json

SAMPLES = os.environ.get("JOUSEKI_SAMPLES")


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
        "variants": 2,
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
    rules = run_json("playable", *expected, "--ratings", ratings)["rules"]
    assert [rule["playable"] for rule in rules] == list(expected.values())
