"""Positions that engines answer without a search, and so without a true score."""

import pytest
from harness import run
from toy_engine import opinion

WIDE = "15,15,15,15,15,15,15,15"


def fives(moves, colour, size=15):
    """The points on which a colour, 0 for Black, would make five."""
    points = [(ord(move[0]) - ord("a"), int(move[1:]) - 1) for move in moves.split()]
    own, other = set(points[colour::2]), set(points[1 - colour :: 2])
    board = {(x, y) for x in range(size) for y in range(size)}
    steps = [(1, 0), (0, 1), (1, 1), (1, -1)]
    lines = [{(x + i * a, y + i * b) for i in range(5)} for x, y in board for a, b in steps]
    gaps = [line - own for line in lines if len(line & own) == 4 and line <= board - other]
    return {f"{chr(ord('a') + x)}{y + 1}" for [(x, y)] in map(list, gaps)}


def expected(moves, size):
    """The score for Black, under rules that forbid nothing."""
    mover = len(moves.split()) % 2
    sign = -1 if mover else 1
    if fives(moves, mover, size):
        return sign * 29999
    threats = fives(moves, 1 - mover, size)
    if len(threats) > 1:
        return -sign * 29998
    if not threats:
        return opinion(moves)[1]
    score = expected(f"{moves} {threats.pop()}", size)
    return score - (score > 29500) + (score < -29500)


@pytest.mark.parametrize(
    "rule, size", [("1,3,3,3,3,3,5,3", 15), ("1,3,3,3,5,3,5", 7), ("1,3,3,3,5,3,5,5", 5)]
)
def test_a_five_a_block_and_a_lost_cause_are_worked_out_without_asking(bench, rule, size):
    arguments = bench.rate(rule, "--rule", 0)
    run(*arguments, "--board", size, "--game", "freestyle", "--sample", 400)
    ratings = bench.ratings()
    assert ratings == [(moves, expected(moves, size)) for moves, _ in ratings]
    assert any(score != opinion(moves)[1] for moves, score in ratings)
    for event in bench.events("board"):
        assert not fives(event["moves"], 0, size) and not fives(event["moves"], 1, size)


@pytest.mark.parametrize("game, rule, lost", [("renju", 4, True), ("standard", 1, False)])
def test_black_has_lost_if_the_only_defence_is_forbidden(bench, tmp_path, game, rule, lost):
    (tmp_path / "line.txt").write_text("f8 f6 g8 g7 h9 i9 h10 j10\n")
    arguments = bench.rate(WIDE, "--rule", rule)
    run(*arguments, "--only", tmp_path / "line.txt", "--game", game)
    [(_, score)] = bench.ratings()
    assert (score == -29998) == lost == (not bench.events("board"))


@pytest.mark.parametrize(
    "about, words",
    [('name="toy"', "MESSAGE dep 1-1 ev 0 nd 0 tm 0"), ('name="Rapfi", version="0.43"', "")],
)
def test_a_move_without_a_search_gets_the_score_of_the_position_after_it(bench, about, words):
    bench.log.with_name("about").write_text(about)
    run(*bench.rate("1,3", "--search-from", 3, "--unsearched", words))
    assert bench.ratings() == [(m, opinion(f"{m} a15")[1]) for m in ("h8 h9", "h8 i9")]


def test_an_engine_that_never_searches_gives_no_score(bench):
    arguments = bench.rate("1", "--search-from", 99, "--unsearched", "MESSAGE ev 0 nd 1")
    assert "in a row without a search" in run(*arguments, status=1).stderr
