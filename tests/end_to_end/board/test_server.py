"""What `explore` answers, and whom it answers, with no browser."""

import gzip
import http.client
import os
import random
import signal
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from board.server import Server
from engines import wait_until
from harness import ROOT, command, run, run_json
from toy_engine import opinion

EXAMPLES = ROOT / "docs/examples"
SCORES = ("--ratings", EXAMPLES / "scores.h5")
SMALL = ("1,3,3,5:0,0,2", "--board", 7)
LINE = "d4 keep d5 keep e5"
VALUE = ("value", "at_least", "at_most", "points")


@pytest.fixture(scope="module")
def board():
    """A server with no options but a library."""
    words = ["explore", "rule-4", EXAMPLES / "repertoire.sgf", "--no-open", "--json", "--port", 0]
    with Server(command(*words)) as server:
        yield server


def values(entries):
    return [(entry["step"], *map(entry.get, VALUE)) for entry in entries]


def settled(server, **query):
    server.get("view", **query)
    wait_until(lambda: not server.get("view", poll=1, **query)["engine"]["searching"])
    return server.get("view", poll=1, **query)


def click_at_random(view, rng):
    choice = rng.choice([None, *view["choices"]])
    if choice is None:
        return rng.choice(view["steps"])["step"]
    stones = rng.sample(choice["stones"], len(choice["stones"]))
    different = list({stone["class"]: stone["point"] for stone in stones}.values())
    return " ".join([choice["prefix"], *different[: choice["count"]]])


@pytest.mark.parametrize("rule, margin", [("taraguchi-10", 100), ("soosyrv-8", 40), ("rule-21", 0)])
def test_every_click_is_legal_and_the_values_are_those_of_advise(board, rule, margin):
    rng = random.Random(rule)
    views = []
    for _ in range(5):
        views.append(board.get("view", rule=rule, margin=margin))
        while views[-1]["to_decide"]:
            steps = f"{views[-1]['transcript']} {click_at_random(views[-1], rng)}"
            views.append(board.get("view", rule=rule, margin=margin, steps=steps))
    for view in rng.sample([view for view in views if view["transcript"]], 2):
        advice = run_json("advise", rule, view["transcript"], "--margin", margin, *SCORES)
        assert values(view["steps"]) == values(advice["steps"])
        assert values(view["line"]["judgements"]) == values(advice["review"])


def test_each_stone_has_the_value_of_the_position_that_it_leads_to(board):
    line = "h8 keep h9 keep i9 keep i8"
    place, offer = board.get("view", steps=line)["choices"]
    assert [len(place["stones"]), len(offer["stones"]), offer["count"]] == [77, 77, 5]
    for stone in place["stones"]:
        after = board.get("view", steps=f"{line} keep {stone['point']}")
        assert stone["points"] == [-points for points in after["points"]]
    for stone in offer["stones"]:
        after = board.get("view", steps=f"{line} pick {stone['point']}")
        assert stone["points"] == after["points"]


def test_scores_are_never_used_for_another_game(board):
    assert "example scores" in board.get("view")["scores"]
    view = board.get("view", rule="swap2", steps="h8 h9 i9 i8 g9 keep")
    assert view["value"] is None and "standard gomoku" in view["scores"]


@pytest.mark.parametrize(
    "query, cause",
    [
        ({"steps": "h8 a1"}, "a1 is outside its square"),
        ({"steps": "h8 <b>"}, "is not a step"),
        ({"steps": str(EXAMPLES / "games.txt")}, "is not a step"),
        ({"rule": "taraguchi"}, "taraguchi-10"),
        ({"margin": "-1"}, "is no margin"),
        ({"margin": "9" * 20}, "is no margin"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(board, query, cause):
    assert cause in board.get("view", 400, **query)["error"]


def test_it_answers_only_to_its_token_and_its_own_name(board, explore):
    address = urlsplit(board.url)
    root = f"http://{address.netloc}"
    token = address.path.strip("/")
    assert address.hostname == "127.0.0.1" and len(token) == 32
    assert token not in explore(*SMALL).url
    for path in ["/", "/view", f"/{token[:-1]}/view", f"/{token}x/view", f"/x/../{token}/view"]:
        assert board.fetch(root + path).status == 403
    for host, status in [("localhost:{}", 200), ("a.example:{}", 403), ("127.0.0.1:{}.a", 403)]:
        assert board.fetch(board.url, None, {"Host": host.format(address.port)}).status == status
    assert board.fetch(board.url + "../../README.md").status == 404
    assert board.fetch(board.url + "deepen").status == 404
    listening = subprocess.check_output(["ss", "-Hltn", f"sport = {address.port}"], text=True)
    assert listening.split()[3::5] == [address.netloc]


@pytest.mark.parametrize(
    "header, status", [(("Content-Length", 4_000_001), 413), (("Cookie", "x" * 32_000), 400)]
)
def test_a_large_request_is_refused_before_it_is_read(board, header, status):
    address = urlsplit(board.url)
    connection = http.client.HTTPConnection(address.netloc)
    connection.putrequest("POST", address.path + "games")
    connection.putheader(*header)
    connection.endheaders()
    assert connection.getresponse().status == status


def test_a_dropped_game_is_reviewed_as_advise_does(board, tmp_path):
    sgf = "(;GM[4]SZ[15]PB[<i>Jørgen</i>]PW[B];B[hh];W[hg];B[ig];W[ih];B[gg];W[ii])".encode()
    (tmp_path / "a.sgf").write_bytes(sgf)
    (game,) = board.post("games", gzip.compress(sgf))["games"]
    assert (game["black"], game["opening"]) == ("<i>Jørgen</i>", "D4 Kagetsu")
    view = board.get("view", steps=game["end"], game=game["game"], swaps=game["swaps"])
    advice = run_json("advise", "rule-4", tmp_path / "a.sgf", *SCORES)
    assert values(view["game"]["judgements"]) == values(advice["review"])
    assert "keep" not in [judgement["step"] for judgement in view["line"]["judgements"]]
    assert game["mistake"].split(". ")[1].startswith(advice["mistakes"][0]["step"])
    assert "--encoding" in board.post("games", sgf.decode().encode("latin-1"))["warnings"][0]
    assert "limit of 5,000 games" in board.post("games", b"h8 h9 i9 i8 g9\n" * 5001, 400)["error"]
    assert "limit of 4" in board.post("games", gzip.compress(b" " * 4_000_001), 400)["error"]
    assert "is not a move" in board.post("games", bytes(tmp_path / "a.sgf"), 400)["error"]


def test_a_library_shows_the_holes_that_ability_finds(board):
    ability = run_json("ability", "rule-4", EXAMPLES / "repertoire.sgf", *SCORES)
    for seat in board.get("holes")["found"]:
        holes = [hole["line"] for hole in ability["holes"] if hole["seat"] == seat["seat"]]
        assert f"with {len(holes)} holes" in seat["summary"]
        assert {hole["steps"] for hole in seat["holes"]} <= set(holes)
    (place,) = board.get("view", steps="h8 keep h9")["choices"]
    known = {stone["point"] for stone in place["stones"] if stone["known"]}
    assert {"i9", "g9"} <= known and len(known) < len(place["stones"])
    assert any("to_learn" in stone for stone in place["stones"])


def test_the_position_in_view_is_searched_first_and_its_scores_are_kept(explore, bench, tmp_path):
    engine = ("--engine", bench.engine(), "--nodes", 100, "--threads", 1)
    server = explore(*SMALL, *engine)
    view = settled(server, steps=LINE)
    stones = view["choices"][1]["stones"]
    asked = [event["moves"] for event in bench.events("board")]
    assert len(asked) == len(set(asked)) == view["engine"]["scored"]
    different = len(server.get("view", steps=LINE + " keep")["steps"])
    first = {opinion(moves)[1] for moves in asked[:different]}
    assert {-stone["points"][0] for stone in stones} == first
    assert "unjudged" not in [judgement["grade"] for judgement in view["line"]["judgements"]]

    assert server.stop() == 0 and not bench.survivors()
    advice = run_json("advise", *SMALL, LINE, "--ratings", tmp_path / "jouseki-scores")
    assert values(view["steps"]) == values(advice["steps"])
    assert settled(explore(*SMALL, *engine), steps=LINE)["engine"]["scored"] == 0


def test_deepening_replaces_a_score_for_good(explore, bench, tmp_path):
    moves = "d4 d5 e5 c3"
    (tmp_path / "given.csv").write_text(f"moves,score\n{moves},5000\n")
    options = (*SMALL, "--ratings", "given.csv", "--engine", bench.engine(), "--nodes", 100)
    server = explore(*options)
    end = LINE + " keep c3 keep"
    assert settled(server, steps=end)["points"] == [5000, 5000]
    before = len(bench.events("board"))
    for effort in ["400", "1,600"]:
        assert server.post("deepen", steps=end)["engine"]["effort"] == f"{effort} nodes"
        view = settled(server, steps=end)
    deep = [event for event in bench.events("board")[before:] if event["info"]["max_node"] != "100"]
    assert [event["info"]["max_node"] for event in deep] == ["400", "1600"]
    assert view["points"] == [opinion(deep[0]["moves"])[1]] * 2
    assert server.get("view", steps=LINE)["engine"]["effort"] == "100 nodes"
    assert server.stop() == 0
    assert explore(*options).get("view", steps=end)["points"] == view["points"]


def test_pages_that_poll_at_once_all_get_their_answers(explore, bench, tmp_path):
    (tmp_path / "mine.txt").write_text("d4 d5 e5 c3")
    engine = ("--engine", bench.engine(), "--nodes", 100)
    server = explore(SMALL[0], "mine.txt", *SMALL[1:], *engine)
    requests = [("training", ""), ("holes", ""), ("view", LINE), ("view", "d4")]

    def ask_all(poll):
        return [server.get(path, steps=steps, poll=poll) for path, steps in requests]

    assert ask_all("")[0]["found"] is None
    wait_until(lambda: not any([answer["engine"]["searching"] for answer in ask_all(1)]))
    training, holes, view, _ = ask_all(1)
    assert training["found"]["seats"]["second"] and "not ready" in holes["found"][1]["summary"]
    assert view["marks_holes"]
    server.post("deepen", steps=LINE)
    assert not settled(server, steps=LINE)["marks_holes"]


def test_what_lacks_scores_says_how_to_get_them(board):
    for path in ["training", "holes"]:
        assert "--engine" in board.get(path, 400, rule="swap2")["error"]


def test_a_margin_at_which_the_scores_contradict_themselves_is_refused(explore, tmp_path):
    (tmp_path / "twice.csv").write_text("moves,score\nh8 h9,50\nh8 g8,90\n")
    server = explore("1,3", "--ratings", "twice.csv")
    assert server.get("view", steps="h8 h9 keep", margin=40)["value"] == "win"
    assert "h8 h9 is even in one place" in server.get("view", 400, margin=60)["error"]


def test_the_page_does_not_wait_for_an_engine_that_hangs(explore, bench):
    server = explore(*SMALL, "--engine", bench.engine("--fault", "hang", "--at", "every move"))
    server.get("view", steps=LINE)
    wait_until(lambda: bench.events("fault"))
    view = server.get("view", steps="d4")
    assert view["engine"]["searching"] and view["engine"]["scored"] == 0
    assert server.stop() == 0
    wait_until(lambda: not bench.survivors())


def test_an_engine_that_fails_is_reported_and_tried_again(explore, bench, tmp_path):
    broken = tmp_path / "broken"
    broken.touch()
    engine = bench.engine("--fault", "error", "--at", "every move", "--while", broken)
    server = explore(*SMALL, "--engine", engine, "--nodes", 100)
    assert "not today" in settled(server, steps=LINE)["engine"]["error"]
    broken.unlink()
    view = settled(server, steps=LINE)
    assert view["engine"]["error"] is None and view["value"] is not None


@pytest.fixture
def opened(tmp_path):
    """A server that has started a browser, which writes down its command line."""
    opener = tmp_path / "xdg-open"
    opener.write_text(f'#!/bin/sh\ncd {tmp_path} && echo "$@" >new && mv new opened')
    opener.chmod(0o755)
    path = {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    with Server(command("explore", *SMALL, "--json", "--port", 0), env=os.environ | path) as server:
        wait_until((tmp_path / "opened").exists)
        yield server


def test_it_opens_a_browser_on_its_address_and_ends_at_ctrl_c(opened, tmp_path):
    assert (tmp_path / "opened").read_text() == opened.url + "\n"
    assert opened.get("view")["size"] == 7
    opened.process.send_signal(signal.SIGINT)
    assert opened.process.wait(60) == 0


@pytest.mark.skipif(os.geteuid() != 0, reason="this machine does not let us be another user")
def test_the_token_in_a_command_line_is_of_no_use_to_other_users(opened, board):
    script = "import sys, http.client as h; c = h.HTTPConnection(sys.argv[1])\n"
    script += "c.request('GET', sys.argv[2]); print(c.getresponse().status)"
    for server, status in [(opened, 403), (board, 200)]:
        words = [sys.executable, "-c", script, *urlsplit(server.url)[1:3]]
        assert int(subprocess.check_output(words, user=65534, cwd="/")) == status


def test_bad_options_are_refused_with_their_cause():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for arguments, cause in [
            (["--port", taken.getsockname()[1]], "already in use"),
            (["--port", 65536], "from 0 to 65535"),
            (["absent.sgf", "--port", 0], "absent.sgf"),
            (["--obvious", 50], "margin"),
        ]:
            assert cause in run("explore", "rif", "--no-open", *arguments, status=2).stderr
