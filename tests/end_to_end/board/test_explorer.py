"""The page of `explore`, used in a real browser.

A test names `browser` after `explore`, so that the page is left before its server stops.
"""

import pytest
from browser import DESKTOP, PHONE, browser, chromium, point
from harness import ROOT, run_json
from page import Page
from selenium.webdriver.common.keys import Keys
from toy_engine import opinion

__all__ = ["browser", "chromium"]

EXAMPLES = ROOT / "docs/examples"
SCORES = ("--ratings", EXAMPLES / "scores.h5", "--game", "renju")
TEN = "offer g7 g8 g9 g10 h7 h10 i7 i8 i10 j9"
DECLARING = "(1,3,5,5,7)-<0,0,0,8> N-5th-moves"
OPENINGS = {
    "taraguchi-10": f"h8, swap, h9, h6, i9, {TEN}, pick g9",
    DECLARING: "h8, h9, h6, i8, declare 3, swap, offer g7 g9 i7, pick g7",
    "1,3,5,5,15 rif": "h8, h9, j10, swap, i7, offer g9 i8, pick g9",
    "1,3,5,5,15 yamaguchi": "h8, i9, j6, declare 2, g7, offer i7 j8, pick j8",
    "1,3,5,7,9 swap2": "h8, h9, i9, i8, g7, swap",
    "1,3,5 swap": "h8, i9, j10, keep",
    "sakata": "h8, h9, i9, i8, g9, swap",
}


HOLD_THE_NEXT_ANSWER = """
    const real = fetch;
    window.fetch = async (...request) => {
        window.fetch = real;
        const answer = await (await real(...request)).json();
        await new Promise((resolve) => (window.release = () => (resolve(), true)));
        return {ok: true, json: () => answer};
    };"""


def signed(points):
    return f"{points:+}".replace("-", "−") if points else "0"


def check_values(page, rule, *options):
    """What the page shows is what `advise` says of the steps in its address."""
    advice = run_json("advise", rule, page.address()["steps"], *SCORES, *options)
    shown = page.shown()
    assert shown["value"] == f"{advice['value']} {signed(advice['points'][0])}"
    steps = [[step["step"], step["value"], signed(step["points"][0])] for step in advice["steps"]]
    assert shown["steps"] == steps
    for step, word, points in steps:
        stone = step.removeprefix("pick ")
        if stone[1].isdigit():
            kind, label = shown["marks"][stone]
            assert kind == word and (label == points or len(points) > len("+9999"))
    return advice


def sgf(moves, black, white):
    nodes = "".join(
        f";{'BW'[i % 2]}[{move[0]}{chr(ord('a') + 15 - int(move[1:]))}]"
        for i, move in enumerate(moves.split())
    )
    return f"(;GM[4]SZ[15]PB[{black}]PW[{white}]{nodes})\n"


@pytest.mark.parametrize("rule", OPENINGS)
def test_an_opening_is_clicked_to_its_end_with_the_values_of_advise(explore, browser, rule):
    page = Page(browser, explore(rule, *SCORES).url)
    for number, step in enumerate(OPENINGS[rule].split(", "), 1):
        page.take(step)
        assert page.address()["steps"].endswith(step)
        if number >= 3:  # The protocols hardly differ before that, and `advise` takes a while.
            advice = check_values(page, rule)
    assert advice["to_decide"] is None and page.points("open") == set()
    stones = browser.attributes(".point:has(.stone)", "data-point")
    assert sorted(stones) == sorted(advice["position"].split())


def test_only_legal_steps_can_be_taken(explore, browser):
    page = Page(browser, explore("rif").url + "#steps=h8")
    assert "example scores" in browser.texts("#scores")[0]
    assert browser.attributes(".allowed", "data-side") == ["3"]
    assert page.points("open") == {"g7", "g8", "g9", "h7", "h9", "i7", "i8", "i9"}
    browser.click(point("h8"))
    browser.click(point("j10"))
    browser.press("s", "j10\n")
    assert page.address()["steps"] == "h8"
    assert browser.texts("#refusal") == ["j10 is not allowed here"]

    # The second click comes before the server can have answered the first.
    click = "document.querySelector(name).dispatchEvent(new Event('click', {bubbles: true}))"
    browser.script(f"for (const name of arguments) {click}", point("h9"), point("h9"))
    page.reaches(steps="h8 h9")


def test_a_late_answer_replaces_no_newer_one_and_keys_wait_for_it(explore, browser):
    page = Page(browser, explore("1,3,3").url + "#steps=h8")
    browser.script(HOLD_THE_NEXT_ANSWER)
    browser.click(point("h9"))
    browser.click("#start")
    page.reaches(steps="")
    browser.wait(lambda: browser.script("return window.release?.()"))
    assert page.points("open") == {"h8"} and page.address()["steps"] == ""

    browser.script(f"delete window.release; {HOLD_THE_NEXT_ANSWER}")
    browser.press("h8\nh9\ni9\n")
    browser.wait(lambda: browser.script("return window.release?.()"))
    page.reaches(steps="h8 keep h9 keep i9")


def test_an_offer_takes_no_mirror_images_and_shows_its_value(explore, browser):
    server = explore("rif")
    steps = "h8 h9 h6 keep h10"
    page = Page(browser, f"{server.url}#steps={steps}")
    [choice] = server.get("view", steps=steps)["choices"]
    points = {stone["point"]: stone["points"][0] for stone in choice["stones"]}

    page.select("g7")
    assert page.points("disabled") == {"i7"}
    browser.click(point("i7"))
    assert page.points("selected") == {"g7"} and browser.texts("#make-offer:disabled")
    browser.click("#stones .entry:last-child")
    [other] = page.points("selected") - {"g7"}
    assert browser.texts("#offer-so-far")[0].endswith(signed(min(points["g7"], points[other])))
    assert page.points("open") == {"g7", other}

    browser.hover("#steps .entry")
    browser.wait(lambda: page.points("highlighted") == set(choice["best"]))
    browser.click("#best-offer")
    browser.wait(lambda: page.points("offered") == set(choice["best"]))


def test_back_forward_and_a_copied_link(explore, browser):
    page = Page(browser, explore("rif").url)
    for step in "h8", "h9", "i9":
        page.take(step)
    browser.driver.back()
    page.reaches(steps="h8 h9")
    browser.driver.forward()
    page.reaches(steps="h8 h9 i9")
    for control, steps in ("#back", "h8 h9"), ("#start", ""), ("#forward", "h8"):
        browser.click(control)
        page.reaches(steps=steps)
    browser.click("#line .chip:last-child")
    page.reaches(steps="h8 h9 i9")

    shown, fragment = page.shown(), browser.script("return location.hash")
    assert Page(browser, explore("sakata").url + fragment).shown() == shown
    assert browser.texts("#opening") == ["D4 Kagetsu"]
    assert browser.texts("#line .chip.mistake") == ["3. i9?−162"]
    texts = "(line) => [[31, 61], [31, 30000]].map(line.lossText)"
    ranges = browser.script(f"return import('jouseki/explorer/line.js').then({texts})")
    assert ranges == ["−31 to −61", "−31 or more"]
    assert browser.texts("#line .remark button") == ["Try j10 (−42)"]
    browser.click("#line .remark.mistake button")
    page.reaches(steps="h8 h9 j10")


def test_an_opening_is_played_with_keys_alone(explore, browser):
    page = Page(browser, explore(DECLARING).url)
    steps = ""
    for keys, step in [
        (" ", "h8"),
        (Keys.UP + Keys.UP + Keys.ENTER + Keys.ESCAPE, "h9"),
        ("h6\n", "h6"),
        ("s", "swap"),
        ("i8\n", "i8"),
        ("2\n", "declare 2"),
        ("t", "keep"),
        ("f6\n" + Keys.ESCAPE + "g7\ng9\n ", "offer g7 g9"),
        ("g9\n", "pick g9"),
    ]:
        browser.press(keys)
        steps = f"{steps} {step}".strip()
        page.reaches(steps=steps)
    browser.press(Keys.LEFT)
    page.reaches(steps=steps.removesuffix(" pick g9"))
    browser.press(Keys.HOME, Keys.RIGHT, Keys.RIGHT)
    page.reaches(steps="h8 h9")


def test_a_phone_plays_by_touch_without_scrolling(explore, browser):
    browser.emulate(PHONE)
    page = Page(browser, explore(DECLARING).url, touch=True)
    assert browser.find(point("h8")).rect["width"] >= 36
    for step in OPENINGS[DECLARING].split(", "):
        page.take(step)
        assert browser.script("return [scrollY, document.body.scrollWidth]") == [0, PHONE[0]]
    assert "over" in browser.texts("#prompt")[0]
    browser.tap(".zoom")
    browser.find(point("a1"))


def test_the_margin_keeps_the_line_and_a_rule_keeps_its_legal_stones(explore, browser):
    page = Page(browser, explore("tarannikov").url + "#steps=h8+keep+h9+swap+j10")
    page.replace("#margin", "45")
    page.reaches(margin="45", steps="h8 keep h9 swap j10")
    check_values(page, "tarannikov", "--margin", 45)

    browser.find('#rule [value="sakata"]').click()
    page.reaches(rule="sakata", margin="45", steps="h8 h9 j10")
    assert browser.script("return document.activeElement.id") != "rule"
    page.replace("#notation", "1,3,3")
    page.reaches(rule="1,3,3")
    assert page.address()["steps"].split()[::2] == ["h8", "h9"]
    advice = check_values(page, "1,3,3", "--margin", 45)
    assert advice["review"][1]["lost"] == [0, 0]


def test_failures_are_explained_and_have_a_way_out(explore, browser):
    server = explore("rif")
    page = Page(browser, server.url + "#steps=h8+a1")
    browser.wait_for_text("#failure", "a1")
    browser.click("#failure button")
    page.reaches(steps="", rule="rif")
    page.take("h8")

    page.replace("#notation", "nonsense")
    browser.wait_for_text("#failure", "nonsense")
    browser.click("#failure button")
    page.reaches(steps="h8", rule="rif")

    server.stop()
    page.take("h9")
    browser.wait_for_text("#failure", "does not answer")
    browser.forgive_refusals()


def test_values_arrive_from_an_engine_and_disturb_nothing(bench, explore, browser, tmp_path):
    # The engine does not start until an offer has been begun, however fast the machine.
    gate = tmp_path / "gate"
    gate.touch()
    engine = f"sh -c 'while [ -e {gate} ]; do sleep 0.02; done; exec {bench.engine()}'"
    server = explore("(1,3,3,3)-<0,0,2>", "--engine", engine, "--nodes", 100, "--store", bench.out)
    page = Page(browser, server.url + "#steps=h8+h9+h7")
    browser.click('[data-action="offer"]')
    page.select("g7")
    browser.script("document.querySelector('#clear').focus()")
    assert browser.attributes("#best:disabled, #best-offer:disabled", "id") == [
        "best",
        "best-offer",
    ]
    assert {kind for kind, _ in page.shown()["marks"].values()} == {"unknown"}
    assert browser.texts("#engine .working")

    gate.unlink()
    browser.wait(lambda: not browser.texts("#engine .working"))
    assert "unknown" not in {kind for kind, _ in page.shown()["marks"].values()}
    assert page.points("selected") == {"g7"}
    assert browser.script("return document.activeElement.id") == "clear"
    scores = {signed(-opinion(event["moves"])[1]) for event in bench.events("board")}
    assert {label for _, label in page.shown()["marks"].values() if "k" not in label} <= scores

    browser.click("#deepen")
    browser.wait(lambda: any(int(e["info"]["max_node"]) > 100 for e in bench.events("board")))
    browser.wait(lambda: "100 nodes" not in browser.texts("#engine")[0])


def test_an_engine_that_fails_is_reported(bench, explore, browser):
    engine = bench.engine("--fault", "error", "--at", "every move")
    Page(browser, explore("1,3", "--engine", engine, "--nodes", 100, "--store", bench.out).url)
    browser.wait_for_text("#engine .alert", "not today")


def test_a_pasted_game_is_reviewed(explore, browser):
    page = Page(browser, explore("rif").url)
    browser.click('[data-tab="review"]')
    browser.click("textarea")
    browser.press("h8 h9 i9 i8 g9 i7")
    browser.click(".intake .primary")
    browser.wait_for_text("#game .remark.mistake", "'3. i9' was a mistake")
    review = run_json("advise", "rif", "h8 h9 i9 i8 g9 i7", *SCORES)["review"]
    grades = [chip.split()[1] for chip in browser.attributes("#game .chip", "class")]
    assert grades == [step["grade"] for step in review]

    browser.click("#game .remark.mistake button")
    page.reaches(steps="h8 h9 j10")
    browser.press(Keys.LEFT)
    page.reaches(steps="h8 h9")
    browser.press(Keys.RIGHT)
    page.reaches(steps="h8 h9 i9")


def test_a_game_is_dropped_or_pasted_anywhere(explore, browser):
    page = Page(browser, explore("taraguchi-10").url)
    game = "h8 h9 i9 i8 g9 i7"
    data = {"items": [{"mimeType": "text/plain", "data": game}], "dragOperationsMask": 1}
    for kind in "dragEnter", "dragOver", "drop":
        event = {"type": kind, "data": data, **browser.middle_of(".board")}
        browser.driver.execute_cdp_cmd("Input.dispatchDragEvent", event)
    page.reaches(game=game)
    assert browser.texts(".chip[aria-current]") == ["5. pick g9 (if picked)?−159"]
    assert len(browser.texts(".remark")) == 1 and browser.texts("#line") == []

    browser.click('[data-tab="review"]')
    page.replace("textarea", "h8 h9 j10 i8 g9 i7")
    browser.press_with_control("ac")
    browser.click("#prompt")
    browser.press_with_control("v")
    page.reaches(game="h8 h9 j10 i8 g9 i7")
    assert browser.texts(".chip[aria-current]") == ["5. g9 (if placed)?−148"]
    assert len(browser.texts(".remark")) == 1 and browser.texts("#line") == []


def test_a_file_lists_its_games_and_their_names_stay_text(explore, browser, tmp_path):
    name = '<img src=x onerror="document.title=1">'
    file = tmp_path / "games.sgf"
    file.write_text(sgf("h8 a1 a2 a3 a4", "Ann", "Bo") + sgf("h8 h9 i9 i8 g9 i7", name, "<b>Bo"))
    page = Page(browser, explore("rif").url + "#tab=review")
    browser.find("[type=file]").send_keys(str(file))
    browser.wait_for_text("#games .entry:disabled", "Ann – Bo")
    assert browser.texts("#games .mistake") == ["3. i9?"]
    browser.click("#games .entry:enabled")
    browser.wait_for_text("#names", f"{name}<b>Bo")
    assert page.address()["black"] == name and browser.texts("img, #names b") == []

    file.write_text("(;GM[4]SZ[19];B[jj])" + sgf("h8 h9 j10", "Cy", "Di"))
    browser.find("[type=file]").send_keys(str(file))
    page.reaches(black="Cy")
    browser.wait_for_text(".warning", "games.sgf, line 1")

    file.write_text("")
    browser.find("[type=file]").send_keys(str(file))
    browser.wait_for_text(".alert", "games.sgf is empty")
    page.reaches(steps="")
    assert browser.texts("#game") == []
    browser.forgive_refusals()


def test_a_library_marks_what_it_knows_and_its_holes(explore, browser, tmp_path):
    (tmp_path / "go.sgf").write_text("(;GM[4]SZ[19];B[jj])" + sgf("h8 h9", "", ""))
    server = explore("rule-4", EXAMPLES / "repertoire.sgf", "go.sgf")
    page = Page(browser, server.url + "#steps=h8+h9&tab=library")
    browser.find(".flag.hole")
    assert "19x19" in "".join(browser.texts(".warning")) and browser.texts("[role=tab] .tag")
    [choice, *_] = server.get("view", steps="h8 h9")["choices"]
    for flag, key in ("known", "known"), ("hole", "to_learn"):
        marked = {stone["point"] for stone in choice["stones"] if stone.get(key)}
        assert marked and set(browser.attributes(f".point:has(.{flag})", "data-point")) == marked

    [_, seat] = server.get("holes")["found"]
    browser.click('[data-key="seats"] :last-child')
    browser.wait_for_text("#readiness", seat["summary"])
    browser.click("#holes .entry")
    page.reaches(steps=seat["holes"][0]["steps"])
    assert browser.texts("#failure") == [""]

    browser.script("location.hash = 'steps=h8+keep+h9+swap+i8+swap+h7'")
    browser.wait_for_text('[data-action="offer"][aria-pressed="true"]', "+178")
    assert browser.texts('[data-action="place"] .badge') == ["−1"]
    assert browser.find("#scores").rect["y"] + browser.find("#scores").rect["height"] <= DESKTOP[1]
    assert browser.script("return document.documentElement.scrollHeight") == DESKTOP[1]


def test_the_trainer_opens_and_the_position_waits(explore, browser):
    page = Page(browser, explore("1,3,5").url + "#steps=h8+h9")
    browser.click("#train")
    browser.find(".trainer .board")
    browser.click("#explore")
    page.reaches(steps="h8 h9")
    assert browser.texts(".trainer") == [] and page.points("last") == {"h9"}
