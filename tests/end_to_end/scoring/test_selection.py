"""Choosing variants by file, position, span and score, in `export` and in `rate`."""

import csv
import io
import shutil

import h5py
import pytest
from harness import run, run_json
from toy_engine import opinion

RULE = "1,3,5,7"
EARLY = "1,3,5,5,5:0,0,2,2"
NO_SCORE = -(2**31)


def table(*arguments, **options):
    text = run("export", *arguments, "--format", "csv", "-o", "-", **options).stdout
    return list(csv.DictReader(io.StringIO(text)))


def lines(*arguments, **options):
    return [row["moves"] for row in table(*arguments, **options)]


@pytest.fixture
def scores(tmp_path):
    path = tmp_path / "scores.csv"
    path.write_text("moves,score\nh8 h9 i9,50\nh8 i9 j10,-50\nh8 h9 j10,51\nh8 h9 h10,white\n")
    return path


def test_after_gives_an_openings_variants_as_they_were_asked_for():
    by_name = table("free-renju", "--opening", "Kagetsu")
    by_position = table("free-renju", "--after", "H8 G8 G7")
    assert [row["row"] for row in by_position] == [row["row"] for row in by_name]
    assert all(row["moves"].startswith("h8 g8 g7 ") for row in by_position)


def test_after_works_anywhere_on_the_board_of_the_largest_rule():
    found = lines("15,15,15,15,15,15,15,15", "--after", "a1 o14 c3 m2 d9 k12 b15")
    assert len(found) == len(set(found)) == 225 - 7


def test_a_span_is_a_window_anywhere():
    # Four stones fill a 2x2 window in 6 ways, at 196 places. Burnside's lemma gives the rest: each
    # diagonal has 14 of the windows, and its reflection keeps 2 of the ways.
    assert len(lines("15,15,15,15", "--span", 2)) == (6 * 196 + 2 * 14 * 2) // 8
    for moves in lines("free-renju", "--span", 7, "--sample", 200):
        for axis in ([ord(m[0]) for m in moves.split()], [int(m[1:]) for m in moves.split()]):
            assert max(axis) - min(axis) < 7


def test_only_keeps_what_lines_in_any_format_pass_through(tmp_path):
    (tmp_path / "a.sgf").write_text("(;GM[4];B[hh];W[gh];B[gi];W[aa];B[oo];W[bb])")
    (tmp_path / "b.txt").write_text("h8 i9 j10\nh8 h11 a1\nh8 z9\n")
    both = ["--only", tmp_path / "a.sgf", "--only", tmp_path / "b.txt"]
    assert sorted(row["openings"] for row in table("1,3,5", *both)) == ["D4", "I1"]
    assert len(lines("free-renju", *both)) == 1
    assert "b.txt, line 3" in run("export", "1,3,5", *both, "-o", "-").stderr
    assert lines("1,3", "--only", "-", "--input-format", "list", input="h8 g7\n") == ["h8 i9"]


def number(score):
    return -29500 if score == "white" else int(score)


def test_a_score_range_includes_both_ends_and_may_be_open(scores):
    def scores_within(text):
        return sorted(r["score"] for r in table("1,3,5", "--ratings", scores, "--score", text))

    assert scores_within("-50:50") == ["-50", "50"]
    assert scores_within("51:") == ["51"]
    assert scores_within(":-51") == ["white"]
    assert len(lines("1,3,5", "--ratings", scores, "--unscored")) == 22


def test_exports_carry_the_scores_that_are_known_and_give_them_back(scores, tmp_path):
    known = table("1,3,5", "--ratings", scores)
    assert sorted(row["score"] for row in known) == [""] * 22 + ["-50", "50", "51", "white"]
    run("export", "1,3,5", "--ratings", scores, "-o", tmp_path / "some.h5")
    run("verify", tmp_path / "some.h5")
    with h5py.File(tmp_path / "some.h5") as file:
        assert list(file["scores/3"]) == [number(row["score"] or NO_SCORE) for row in known]
        assert list(file["verdicts/3"]) == [row["score"] == "white" for row in known]
    assert table(tmp_path / "some.h5") == table("1,3,5", "--ratings", tmp_path / "some.h5") == known
    assert len(lines(tmp_path / "some.h5", "--unscored")) == 22


def test_ratings_go_on_top_of_a_runs_own_scores(bench, scores):
    run(*bench.rate("1,3,5"))
    upper = {row["moves"]: row["score"] for row in table("1,3,5", "--ratings", scores)}
    expected = {moves: number(upper[moves] or score) for moves, score in bench.ratings()}
    found = table(bench.out, "--ratings", scores, "--score", "-60:60")
    assert {row["moves"]: int(row["score"]) for row in found} == {
        moves: score for moves, score in expected.items() if abs(score) <= 60
    }


@pytest.mark.parametrize(
    "options, cause",
    [
        (["--span", 0], "--span must be from 1 to 15"),
        (["--after", "h8 a1"], "no opening under (1,3,5) 5-swap passes through h8 a1"),
        (["--after", "h8 h9 i9 i8"], "passes through"),
        (["--after", "h8 q3"], "--after: "),
        (["--score", "50"], "is not a range such as -50:50"),
        (["--score", "5:-5", "--ratings", "scores.csv"], "ends before it starts"),
        (["--score", "-5:5"], "--score needs scores"),
        (["--unscored"], "--unscored needs scores"),
        (["--only", "gone.sgf"], "cannot read gone.sgf"),
        (["--only", "-", "--ratings", "-"], "only once"),
        (["--ratings", "."], "has no result.h5"),
        (["--only", "scores.csv", "-o", "scores.csv"], "is being read"),
        (["--ratings", "scores.csv", "-o", "scores.csv"], "is being read"),
    ],
)
def test_bad_options_are_refused_with_their_cause(scores, options, cause):
    before = scores.read_text()
    done = run("export", "1,3,5", "-o", "out.csv", *options, status=2, cwd=scores.parent)
    assert cause in done.stderr
    assert [file.read_text() for file in scores.parent.iterdir()] == [before]


@pytest.mark.parametrize(
    "rule, options",
    [
        ("free-renju", ["--span", 6, "--sample", 300, "--seed", 4]),
        ("15,15,15,15,15,15,15,15", ["--rows", f"{10**15}:{10**15 + 50}", "--span", 15]),
        (EARLY, ["--moves", 4]),
        (EARLY, ["--span", 3]),
    ],
)
def test_rate_scores_just_what_export_chooses(bench, rule, options):
    outcome = run_json(*bench.rate(rule), *options, ranks=2)
    chosen = table(rule, *options)
    assert outcome["variants"] == len(chosen) == len(bench.events("board"))
    assert [moves for moves, _ in bench.check()] == [row["moves"] for row in chosen]
    assert table(bench.out) == [
        {**row, "score": str(opinion(row["moves"])[1]), "effort_nodes": "100"} for row in chosen
    ]


def test_rate_takes_a_run_or_an_export_and_resumes_without_it(bench, tmp_path):
    run("enumerate", RULE, "--out", tmp_path / "all")
    run("export", tmp_path / "all", "--sample", 500, "-o", tmp_path / "some.h5")
    expected = lines(tmp_path / "some.h5", "--span", 5)
    arguments = [*bench.rate(tmp_path / "some.h5"), "--span", 5, "--tasks", 6]
    assert run_json(*arguments, "--dry-run")["variants"] == len(expected)
    assert not bench.out.exists()
    bench.log.write_text("")

    run(*arguments, "--part", "1/2")
    status = run_json("status", bench.out)
    assert status["selection"] == "--sample 500 --seed 0, then --span 5"
    assert (status["tasks_done"], status["variants_total"]) == (3, len(expected))
    (tmp_path / "some.h5").unlink()
    assert run_json("resume", bench.out, ranks=2)["complete"]
    assert [moves for moves, _ in bench.check()] == expected
    assert len(bench.events("board")) == len(expected)

    again = ["--engine", bench.engine(), "--out"]
    assert run_json("rate", bench.out, *again, tmp_path / "deeper")["variants"] == len(expected)
    assert run_json("rate", tmp_path / "all", *again, tmp_path / "whole")["selection"] is None


def test_a_folder_is_for_one_selection(bench):
    arguments = [*bench.rate(RULE), "--sample", 100]
    for step in (["--part", "0/2"], []):
        run(*arguments, *step)
        for other in ([*arguments, "--seed", 1], bench.rate(RULE)):
            assert "other variants: --sample 100 --seed 0 (100)" in run(*other, status=2).stderr
    (bench.out / "jouseki-plan.txt").unlink()
    assert "already finished" in run(*arguments).stderr
    assert "other variants" in run(*arguments, "--seed", 1, status=2).stderr


def test_a_damaged_selection_is_noticed_and_written_again(bench):
    arguments = [*bench.rate(RULE), "--sample", 100]
    run(*arguments, "--part", "0/2")
    selection = bench.out / "jouseki-selection"
    data = bytearray(selection.read_bytes())
    data[100] ^= 1
    selection.write_bytes(data)
    assert "Repeat the command" in run("resume", bench.out, status=1).stderr
    selection.unlink()
    assert "Repeat the command" in run("resume", bench.out, status=1).stderr
    run(*arguments)
    assert len(bench.check()) == len(bench.events("board")) == 100


def test_the_result_of_another_selection_is_not_taken_for_the_runs(bench, tmp_path):
    run(*bench.rate(RULE), "--sample", 20)
    other = tmp_path / "other"
    run(*bench.rate(RULE), "--sample", 20, "--seed", 1, "--out", other)
    shutil.copy(other / "result.h5", bench.out)
    done = run("verify", bench.out, status=1)
    assert "it has other variants" in done.stdout + done.stderr


def test_a_run_of_unscored_matches_is_refused_once_the_scores_have_changed(bench, scores):
    arguments = [*bench.rate("1,3,5"), "--span", 5, "--sample", 30]
    arguments += ["--unscored", "--ratings", scores]
    run(*arguments)
    assert "already finished" in run(*arguments).stderr
    scores.write_text(scores.read_text().replace("h8 h9 i9", "h8 h9 h7"))
    assert "other variants" in run(*arguments, status=2).stderr
