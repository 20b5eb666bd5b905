"""Scores keep their meaning from one file to the next, and every answer says what it rests on."""

import csv
import gzip
import re
import shlex
import shutil

import h5py
import pytest
from harness import ROOT, run, run_json

INPUTS = ROOT / "tests/inputs"
EXAMPLE = ROOT / "docs/examples/scores.h5"
SCORES = ("--ratings", EXAMPLE)
REPERTOIRE = ROOT / "docs/examples/repertoire.sgf"


def table(path, *rows, header="moves,score"):
    path.write_text("".join(f"{line}\n" for line in (header, *rows)))
    return ("--ratings", path)


def scores_of(*source):
    lines = run("export", *source, "--score", ":", "--format", "csv", "-o", "-").stdout
    return [row["score"] for row in csv.DictReader(lines.splitlines())]


def follow(command, bench):
    """Runs a command that an answer gave, with the toy engine."""
    words = [bench.engine() if word == "ENGINE" else word for word in shlex.split(command)]
    run(*words[1:], cwd=bench.out.parent)
    return ("--ratings", bench.out.parent / words[words.index("--out") + 1])


def test_offers_differ_in_shape_unless_board_symmetry_is_asked_for():
    for options, playable, openings in [([], 3208, 26), (["--symmetry", "board"], 2967, 25)]:
        (rule,) = run_json("playable", "taraguchi-10", *SCORES, *options)["rules"]
        assert (rule["playable"], len(rule["openings"])) == (playable, openings)
        ability = run_json("ability", "taraguchi-10", REPERTOIRE, *SCORES, *options)
        assert ability["variants"] == playable


@pytest.mark.parametrize("options, own", [([], "shape"), (["--symmetry", "board"], "board")])
def test_no_page_mixes_the_symmetries(tmp_path, options, own):
    scores = table(tmp_path / "s.csv", "h8 h9,40", "h8 i9,-300")
    for command in (["playable", "1,3"], ["ability", "1,3", REPERTOIRE]):
        run(*command, *scores, *options, "--report", tmp_path / "page.html")
        page = (tmp_path / "page.html").read_text()
        assert set(re.findall(r"(shape|board) symmetry", page)) == {own}


@pytest.mark.parametrize("names", [["a.csv"], ["a.h5"], ["a.h5", "b.csv.gz", "c.h5", "d.h5"]])
def test_verdicts_stay_verdicts_through_exports(tmp_path, names):
    rows = ["h8 h9,even", "h8 i9,white", "h8 h10,0", "h8 i10,black", "h8 j10,29500"]
    source = ["1,5", *table(tmp_path / "guide.csv", *rows)]
    for name in names:
        run("export", *source, "-o", tmp_path / name)
        source = (
            [tmp_path / name] if name.endswith(".h5") else ["1,5", "--ratings", tmp_path / name]
        )
    ratings = ("--ratings", tmp_path / names[-1])
    assert sorted(scores_of("1,5", *ratings)) == ["0", "29500", "black", "even", "white"]
    (rule,) = run_json("playable", "1,5", *ratings, "--error", 150)["rules"]
    assert (rule["possible"], rule["doubtful"]) == (2, 1)


def test_the_playable_variants_keep_their_verdicts(tmp_path):
    guide = table(tmp_path / "guide.csv", "h8 h9,even", "h8 i9,20")
    run("playable", "1,3", *guide, "-o", tmp_path / "playable.h5")
    assert scores_of(tmp_path / "playable.h5") == ["even", "20"]


@pytest.mark.parametrize(
    "options, engine, cause",
    [
        (["--game", "freestyle"], ["--rule", 0], "has scores for freestyle, and none for renju"),
        (["--board", 13], [], "13x13"),
    ],
)
def test_scores_carry_their_game_and_board_wherever_they_go(
    bench, tmp_path, options, engine, cause
):
    run(*bench.rate("1,3", *engine), *options)
    copy = shutil.copy(bench.out / "ratings.csv.gz", tmp_path / "copy.csv.gz")
    exports = [tmp_path / "export.csv", tmp_path / "export.h5"]
    for path in exports:
        run("export", bench.out, "-o", path)
    for source in (bench.out, bench.out / "ratings.csv.gz", copy, *exports):
        refusal = run("playable", "1,3", "--ratings", source, status=2).stderr
        assert cause in refusal and options[0] in refusal
        assert scores_of("1,3", "--ratings", source, *options) == scores_of(bench.out)


def test_a_table_that_names_no_game_has_that_of_the_run_beside_it():
    stored = ROOT / "tests/stored/scores-1.6/freestyle/ratings.csv.gz"
    assert b"freestyle" not in gzip.decompress(stored.read_bytes())
    source = ["1,3,5", "--ratings", stored]
    assert "for the 13x13 board" in run("playable", *source, status=2).stderr
    assert "for freestyle" in run("playable", *source, "--board", 13, status=2).stderr
    assert len(scores_of(*source, "--board", 13, "--game", "freestyle")) == 26


def test_swap2_is_scored_and_read_as_standard_gomoku(bench):
    rule = "1,3,3,3,3 swap2"
    run(*bench.rate(rule, "--rule", 1))
    with h5py.File(bench.out / "result.h5") as result:
        assert result.attrs["engine_game"] == "standard"
    assert "standard gomoku" in run("playable", rule, "--ratings", bench.out).stdout
    assert "--game standard" in run("playable", "1,3,3", "--ratings", bench.out, status=2).stderr
    assert "--game renju" in run("playable", rule, *SCORES, status=2).stderr
    assert "--game" in run("playable", rule, "1,3", "--ratings", bench.out, status=2).stderr


@pytest.mark.parametrize("name", ["export.csv", "ratings.csv.gz"])
def test_our_own_table_for_renju_does_not_pass_for_gomoku(tmp_path, name):
    run("export", "1,3,3,3,3 swap2", *SCORES, "--game", "renju", "-o", tmp_path / name)
    playable = ["playable", "1,3,3,3,3 swap2", "--ratings", tmp_path / name]
    assert "--game renju" in run(*playable, status=2).stderr
    run(*playable, "--game", "renju")


@pytest.mark.parametrize("game", ["Free-style", "gomoku", "Standard Gomoku"])
def test_gomoku_is_not_renju_however_it_is_spelled(tmp_path, game):
    rows = [f"h8 h9,40,{game}", f"h8 i9,-30,{game}"]
    scores = table(tmp_path / "a.csv", *rows, header="moves,score,game")
    assert "none for renju" in run("playable", "1,3", *scores, status=2).stderr


def test_swap2_can_be_scored_as_renju(bench):
    run(*bench.rate("1,3,3,3,3 swap2", "--rule", 4), "--game", "renju")
    assert run_json("playable", "1,3,3", "--ratings", bench.out)["rules"][0]["variants"] == 8


def test_win_rates_are_refused_as_scores_and_read_as_win_rates(tmp_path):
    rates = INPUTS / "win-rates.csv"
    assert "'winrate'" in run("playable", "1,3,5", "--ratings", rates, status=2).stderr
    renamed = table(tmp_path / "w.csv", *rates.read_text().splitlines()[1:], header="moves,winrate")
    # A score of 100 is a chance of 0.6225, and five of the rates are below that.
    assert run_json("playable", "1,3,5", *renamed)["rules"][0]["even"] == 5


@pytest.mark.parametrize(
    "command",
    [["advise", "rif", "h8 h9 h6 keep i8"], ["playable", "rif"], ["export", "rif", "-o-"]],
)
def test_a_layer_that_would_have_no_effect_is_refused(command):
    refusal = run(*command, *SCORES, "--ratings", INPUTS / "fifth-column.csv", status=2).stderr
    assert "fifth-column.csv scores none of the variants" in refusal
    assert "have 4 moves, and the variants have 5" in refusal


def test_a_library_from_rapfi_gives_its_chances():
    library = INPUTS / "percent-labels.lib"
    assert scores_of("1,3,5,7,9:0,1,1", "--ratings", library) == ["133", "142", "133"]


@pytest.mark.parametrize("command", [["repertoire", "1,3"], ["ability", "1,3", REPERTOIRE]])
def test_an_obvious_score_must_exceed_the_margin(tmp_path, command):
    command = [*command, *table(tmp_path / "s.csv", "h8 h9,70", "h8 i9,-300")]
    for options in (["--obvious", 50], ["--obvious", 100], ["--obvious", 200, "--margin", 250]):
        assert "must exceed the margin" in run(*command, *options, status=2).stderr
    run(*command, "--obvious", 101)


@pytest.mark.parametrize("transcript", ["h8 h9 i9 keep g7", "h8 h9 i9 keep g7 offer g9 i8"])
def test_advice_says_that_scores_are_missing_and_how_to_get_them(bench, tmp_path, transcript):
    two = table(tmp_path / "two.csv", "h8 h9 i9 g7 g9,10", "h8 h9 i9 g7 j9,20")
    advise = ["advise", "rif", transcript, *two]
    advice, text = run_json(*advise, cwd=tmp_path), run(*advise, cwd=tmp_path).stdout
    assert advice["value"] is None and "Scores are missing" in text and advice["command"] in text
    after = run_json(*advise, *follow(advice["command"], bench))
    assert all(step["value"] for step in after["steps"]) and after["value"]


def test_advice_says_which_steps_it_did_not_judge(tmp_path):
    one = table(tmp_path / "one.csv", "h8 h9 h6 i9 g9,300")
    advise = ["advise", "taraguchi-10", "h8 h9 h6 i9 g9 keep", *one]
    advice, text = run_json(*advise), run(*advise).stdout
    assert [mistake["number"] for mistake in advice["mistakes"]] == [6]
    assert (advice["unjudged"], advice["unjudged_steps"]) == (4, [2, 3, 4, 5])
    assert "were not judged" in text and advice["command_to_judge"] in text
    assert run_json(*advise, *SCORES)["unjudged"] == 0


def test_the_command_to_judge_the_earlier_steps_does_so(bench, tmp_path):
    advise = ["advise", "1,3,5", "h8 h9 h6 keep", *table(tmp_path / "one.csv", "h8 h9 h6,300")]
    before = run_json(*advise, cwd=tmp_path)
    after = run_json(*advise, *follow(before["command_to_judge"], bench))
    assert before["unjudged"] > 0 and (after["unjudged"], after["command_to_judge"]) == (0, None)


@pytest.mark.parametrize(
    "command",
    [
        ["playable", "1,3,5"],
        ["advise", "1,3,5", "h8 h9"],
        ["repertoire", "1,3,5"],
        ["duel", "1,3,5", "--games", 10],
        ["ability", "1,3,5", REPERTOIRE],
    ],
)
def test_every_answer_says_whose_scores_it_rests_on(command):
    (line,) = [line for line in run(*command, *SCORES).stdout.splitlines() if "Rapfi" in line]
    assert "1,000 to 100,000 nodes" in line and "not opening theory" in line
    assert run_json(*command, *SCORES)["scored_by"] == line


def test_the_engine_and_the_note_follow_the_scores(bench, tmp_path):
    run(*bench.rate("1,3"))
    guide = table(tmp_path / "guide.csv", "h8 h9,even", header="From the club's book\nmoves,score")
    written = run("export", bench.out, *guide, "-o", tmp_path / "both.h5").stdout
    read = run_json("playable", "1,3", "--ratings", tmp_path / "both.h5")["scored_by"]
    for words in ("toy_engine.py", "at 100 nodes", "guide.csv", "From the club's book"):
        assert words in written and words in read


def test_an_engines_arguments_are_named_without_their_folders(bench):
    run(*bench.rate("1,3", "Z:\\secret\\engine.exe", "/secret/net"))
    line = run_json("playable", "1,3", "--ratings", bench.out)["scored_by"]
    assert "engine.exe" in line and " net " in line and "secret" not in line


def test_a_table_of_ones_own_in_a_runs_folder_is_not_credited_to_the_engine(bench):
    run(*bench.rate("1,3"))
    own = table(bench.out / "ratings.csv", "h8 h9,40", "h8 i9,-30")
    line = run_json("playable", "1,3", *own)["scored_by"]
    assert line == "Scores: ratings.csv (engine and depth unknown)."


@pytest.mark.parametrize(
    "command, name",
    [
        (["repertoire", "1,3", "-o"], "out.sgf"),
        (["repertoire", "1,3", "-o"], "out.lib"),
        (["playable", "1,3", "-o"], "out.h5"),
        (["playable", "1,3", "--report"], "out.html"),
        (["ability", "1,3", "MINE", "--report"], "out.html"),
        (["ability", "1,3", "MINE", "-o"], "out.sgf"),
        (["export", "1,3", "--only", "MINE", "-o"], "out.sgf"),
        (["export", "1,3", "--only", "MINE", "-o"], "out.h5"),
    ],
)
def test_a_file_to_hand_round_names_no_folder(tmp_path, command, name):
    folder = tmp_path / "my secret folder"
    folder.mkdir()
    scores = table(folder / "club.csv", "h8 h9,40", "h8 i9,-30")
    (folder / "mine.txt").write_text("h8 h9\nh8 h8\n")
    command = [folder / "mine.txt" if word == "MINE" else word for word in command]
    run(*command, tmp_path / name, *scores)
    written = (tmp_path / name).read_bytes()
    assert b"club.csv" in written
    assert b"secret" not in written and tmp_path.name.encode() not in written
