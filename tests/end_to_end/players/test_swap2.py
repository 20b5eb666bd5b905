"""The protocol swap2, in each command that takes a rule."""

import pytest
from harness import run, run_json


def test_its_name_has_two_endings():
    counted = run_json("count", "swap2")
    assert counted == run_json("count", "15 15 15 15 15 Swap-2")
    assert counted["variants"] == 5_744_831_603


def test_its_steps_say_which_choice_ends_the_opening():
    steps = run_json("explain", "swap2")["steps"]
    assert len(steps) == 6 and "Either ends the opening" in steps[3]
    assert steps[4].startswith("The same player places move 5")


@pytest.mark.parametrize(
    "rest, said",
    [
        ("", "second player, as White, may swap, or keep, or place move 4"),
        ("keep", "over. The second player, as White, plays move 4"),
        ("swap", "over. The first player, as White, plays move 4"),
        ("i7", "second player, as White, must place move 5"),
        ("i7 g7", "first player, as Black, may swap, or keep"),
        ("i7 g7 swap", "over. The first player, as White, plays move 6"),
    ],
)
def test_the_referee_follows_each_way(rest, said):
    assert said in " ".join(run("referee", "swap2", f"a1 h9 j10 {rest}").stdout.split())


@pytest.mark.parametrize("rest", ["keep i7", "i7 swap", "offer i7 g7"])
def test_the_referee_rejects_what_it_does_not_have(rest):
    run("referee", "swap2", f"a1 h9 j10 {rest}", status=1)


def test_a_run_holds_both_endings_and_all_are_playable_if_all_are_even(tmp_path):
    rule = "1 3 3 5 5 swap2"
    variants = sum(run_json("count", sides)["variants"] for sides in ["1,3,3", "1,3,3,5,5"])
    assert run_json("enumerate", rule, "--out", tmp_path / "run")["variants"] == variants
    run("verify", tmp_path / "run")
    lines = run("export", tmp_path / "run", "-o", "-").stdout.split()
    scores = "moves,score\n" + "".join(f"{moves},0\n" for moves in lines)
    solved = run_json("playable", rule, "--ratings", "-", input=scores)
    assert solved["rules"][0]["playable"] == variants
