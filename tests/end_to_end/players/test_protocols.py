"""explain, compare, ladder and referee, and the pages that show them."""

import gzip
import os
import pty
import re
import select
import subprocess
from xml.etree import ElementTree

import pytest
from harness import ROOT, command, run, run_json

OPENING = "h8 h9 i9 keep i8 declare 2 swap offer g7 g9"
BEFORE_THE_PICK = {
    "legal": True,
    "finished": False,
    "error": None,
    "position": "h8 h9 i9 i8",
    "black": "second",
    "next": ["pick"],
}


def test_explain_numbers_the_steps_and_counts_each_ending():
    steps = run_json("explain", "free-renju-single")["steps"]
    text = run("explain", "free-renju-single").stdout
    assert len(steps) == 10
    for number, step in enumerate(steps, 1):
        assert f"{number}. {step}" in " ".join(text.split())
    for count in ("6,405", "703,934", "77,994,084", "5,744,127,669", "5,822,832,092"):
        assert count in text


@pytest.mark.parametrize("rule, squares", [("rule-3", 5), ("3,3,3,3,3,3,3,3", 1)])
def test_explain_draws_each_square_and_every_move_in_its_own_place(rule, squares, tmp_path):
    run("explain", rule, "--svg", tmp_path / "squares.svg")
    svg = ElementTree.parse(tmp_path / "squares.svg").getroot()
    assert len(svg.findall("{*}rect[@stroke]")) == squares
    assert any("bears its number" in text for text in svg.itertext())
    labels = {(text.get("x"), text.get("y")): text.text for text in svg.findall("{*}text")}
    assert list(labels.values()) == list("12345678" if squares == 1 else "12345")


def test_rif_contains_rule_3():
    result = run_json("compare", "rif", "rule-3")
    assert (result["a"], result["b"], result["both"]) == (1_056_870, 65_104, 65_104)
    assert result["only_a_example"] == "h8 h9 h10 h15 o8"
    assert result["only_b_example"] is None


def test_the_witness_against_section_7_can_be_played_only_with_anywhere():
    other = "(1,3,5,7,9)-<0,0,0,1> N-5th-moves"
    *four, fifth = run_json("compare", "taraguchi-1", other)["only_a_example"].split()
    assert run_json("referee", "taraguchi-1", *four, "offer", fifth)["finished"]
    run("referee", other, *four, "declare 1 offer", fifth, status=1)


def test_a_ladder_gives_the_ability_that_each_expert_keeps():
    steps = run_json("ladder", "rule-3", "free-renju")["steps"]
    assert [steps[0]["variants"], steps[-1]["variants"]] == [65_104, 5_744_127_669]
    assert len(steps) == 26 and steps[0]["ability"] == 1
    for before, step in zip(steps, steps[1:]):
        assert step["ability"] == before["variants"] / step["variants"]
    assert "shrink" in run("ladder", "free-renju", "rule-3", status=2).stderr


def test_a_transcript_may_be_words_a_file_or_standard_input(tmp_path):
    saved = tmp_path / "opening.txt"
    saved.write_bytes(OPENING.upper().replace(" ", "\r\n").encode("utf-16"))
    packed = tmp_path / "opening.gz"
    packed.write_bytes(gzip.compress(OPENING.encode()))
    for arguments in ([OPENING], OPENING.split(), [saved], [packed], ["-"], []):
        assert run_json("referee", "rule-14", *arguments, input=OPENING) == BEFORE_THE_PICK


def test_a_file_that_is_named_like_a_point_is_reached_by_its_path(tmp_path):
    (tmp_path / "g1").write_text(OPENING)
    assert run_json("referee", "rule-14", "./g1", cwd=tmp_path) == BEFORE_THE_PICK
    assert not run_json("referee", "rule-14", "g1", cwd=tmp_path, status=1)["legal"]


def test_a_heading_is_skipped_aloud_and_an_empty_file_is_not_praised():
    done = run("referee", "rif", input="Final\nBoard 2\nh8\n")
    assert "'Final'" in done.stderr and "'Board 2'" in done.stderr
    assert run("referee", "rif", input="").stdout.startswith("The transcript has no step.")


def test_the_end_of_the_text_is_no_keep():
    waiting = run_json("referee", "rule-3", "h8 h9 i9 i8 g7")
    assert (waiting["finished"], waiting["next"]) == (False, ["swap", "keep"])
    over = run_json("referee", "rule-3", "h8 h9 i9 i8 g7 keep")
    assert (over["finished"], over["next"]) == (True, [])


def test_an_illegal_step_is_named_with_why_and_what_was_allowed():
    result = run_json("referee", "rif", "h8 h9 i8 i9 offer g8 j8 pick g8", status=1)
    assert (result["legal"], result["position"]) == (False, "h8 h9 i8 i9")
    assert re.match("Step 5, 'offer g8 j8'.*same shape.*must offer 2 different", result["error"])
    assert run_json("referee", "rif", "h8 h9 i8 i9 offer g8 j8", "--symmetry", "board")["legal"]


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (["h8 swop"], "'swop' is not a step"),
        (["no/such.txt"], "No such file"),
        (["."], "Is a directory"),
        (["h8", "--symmetry", "both"], "neither shape nor board"),
    ],
)
def test_what_is_no_transcript_is_bad_input(arguments, cause):
    assert cause in run("referee", "rif", *arguments, status=2).stderr


class Terminal:
    """The referee with a pseudo-terminal for a keyboard and a screen."""

    def __init__(self, *arguments, **streams):
        self.terminal, theirs = pty.openpty()
        streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs, **streams}
        self.process = subprocess.Popen(command("referee", *arguments), **streams)
        os.close(theirs)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        os.close(self.terminal)
        self.process.kill()
        self.process.wait()

    def answer(self, keys=""):
        """Types the keys, and returns what appears up to the next prompt or the end."""
        os.write(self.terminal, keys.encode())
        screen = b""
        while not screen.endswith(b")> "):
            assert select.select([self.terminal], [], [], 60)[0], screen
            try:
                screen += os.read(self.terminal, 4096)
            except OSError:
                break
        return screen.decode().replace("\r", "")


def test_a_terminal_takes_two_players_through_an_opening():
    with Terminal("rif") as terminal:
        assert terminal.answer().endswith("first (Black)> ")
        assert "nothing to undo" in terminal.answer("undo\n")
        assert terminal.answer("h8\n").count("+") == 8
        assert "outside its square" in terminal.answer("a1\n")
        assert "not a step" in terminal.answer("resign\n")
        screen = terminal.answer("h9 j10\n")
        assert "X3" in screen and screen.endswith("second (White)> ")
        assert re.findall(r"[XO]\d", terminal.answer("undo\n")) == ["O2", "X1"]
        assert terminal.answer("i9 swap\n").endswith("first (White)> ")
        assert terminal.answer("i8\n").endswith("second (Black)> ")
        assert terminal.answer("g7 g9\n").count("5?") == 2
        assert "Transcript: h8 h9 i9 swap i8 offer g7 g9 pick g9\n" in terminal.answer("g9\n")
        assert terminal.process.wait(60) == 0


def test_a_number_alone_answers_the_prompt_to_declare():
    with Terminal("yamaguchi") as terminal:
        terminal.answer()
        terminal.answer("h8 h9 i9\n")
        assert "from 1 to 35" in terminal.answer("36\n")
        assert "Transcript: h8 h9 i9 declare 3\n" in terminal.answer("3\n")


def test_points_alone_are_an_offer_in_place_of_keep():
    with Terminal("rule-14") as terminal:
        terminal.answer()
        terminal.answer("h8 h9 i9 i8 declare 2\n")
        assert "declare 2 keep offer g7 g9\n" in terminal.answer("g7 g9\n")


def test_a_line_with_an_illegal_step_is_not_played_in_part():
    with Terminal("rule-4") as terminal:
        terminal.answer()
        terminal.answer("h8 h9 i9 i8\n")
        assert "'g8' is illegal" in terminal.answer("g7 g8 g9 f6 e5\n")
        assert terminal.answer("offer g7 g8 g9 f6 e5\n").count("5?") == 5


@pytest.mark.parametrize("leave", ["quit\n", "\x04"])
def test_leaving_early_keeps_the_transcript_and_the_dialogue_stays_on_the_terminal(leave):
    with Terminal("rule-3", stdout=subprocess.PIPE) as terminal:
        terminal.answer()
        assert ")> " in terminal.answer("h8 h9\n")
        terminal.answer(leave)
        saved = terminal.process.communicate(timeout=60)[0].decode()
        assert "Transcript: h8 keep h9\n" in saved and ")> " not in saved
        assert terminal.process.returncode == 0


def test_the_table_of_tsais_rules_is_true_and_complete():
    page = (ROOT / "docs/tsai.md").read_text()
    rows = re.findall(r"^\| `([a-z0-9-]+)` \| `(\(.*)` \| ([\d,]+) \|$", page, re.MULTILINE)
    assert rows == [
        (rule["name"], rule["rule"], f"{rule['variants']:,}")
        for rule in run_json("rules")["rules"]
        if rule["name"].startswith(("rule-", "free-renju", "old-rif"))
    ]
