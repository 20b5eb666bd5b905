"""The trainer, from its file alone, in a phone's browser. `advise` says what a step is worth."""

import gzip
import random
import re

import pytest
from browser import PHONE, browser, chromium, point
from harness import ROOT, run, run_json
from selenium.webdriver.common.keys import Keys

__all__ = ["browser", "chromium"]

SEEDED = "{ let s = 20060219; Math.random = () => (s = (s * 48271) % 2147483647) / 2147483647; }"
NO_STORAGE = 'Object.defineProperty(window, "localStorage", { get() { throw new Error("no"); } });'
MINUTE = 60_000

# The mouse would wait for the page to be painted each time. A point may be beyond the zoomed board.
CLICK = """
    for (const selector of arguments[0]) {
      if (!document.querySelector(selector)) document.querySelector(".zoom").click();
      document.querySelector(selector).dispatchEvent(new MouseEvent("click", { bubbles: true }));
    }"""

# After h8 h9 the repertoire plays i9, and the other openings have no score.
FEW_SCORES = "moves,score\nh8 h9 i9,0\nh8 h9 h10,10\nh8 h9 h7,60\nh8 h9 j10,-300\n"


def button(name):
    return f'button[data-key="{name}"]'


def shape(stones):
    """The same for positions that are mirror images, if the first stone is on the centre."""
    places = [complex(ord(stone[0]), int(stone[1:])) for stone in stones]
    offsets = [place - places[0] for place in places]
    images = [
        [z * 1j**turns for z in side]
        for side in (offsets, [z.conjugate() for z in offsets])
        for turns in range(4)
    ]
    return min(sorted((i % 2, z.real, z.imag) for i, z in enumerate(image)) for image in images)


class Pupil:
    def __init__(self, browser, folder):
        self.browser = browser
        self.file = folder / "mine.html"
        self.game = []
        self.positions = {}
        self.scripts = []

    def before_each_page(self, source):
        command = "Page.addScriptToEvaluateOnNewDocument"
        self.scripts.append(self.browser.driver.execute_cdp_cmd(command, {"source": source}))

    def train(self, game, *options):
        """Makes a trainer for a rule and its scores, and opens it."""
        self.game = game
        self.positions = run_json("repertoire", *game, *options, "-o", self.file)["positions"]
        self.open()

    def open(self):
        self.browser.open(self.file.as_uri())
        self.browser.find(".trainer")

    def has(self, selector):
        return self.browser.texts(selector) != []

    def press(self, name):
        self.browser.script(CLICK, [button(name)])

    def steps(self):
        return self.browser.texts(".taken li")

    def advice(self):
        return run_json("advise", *self.game, *" ".join(self.steps()).split())

    def counts(self):
        return {text.split()[1]: int(text.split()[0]) for text in self.browser.texts(".counts > *")}

    def check_total(self, seat):
        """The page counts the positions that `repertoire` does. Some may leave no choice."""
        total, *forced = map(int, re.findall(r"\d+", self.browser.texts(".total")[0]))
        assert total == sum(self.counts().values()) + sum(forced) == self.positions[seat]
        return sum(forced)

    def stones(self, kind=""):
        return sorted(self.browser.attributes(f".point{kind}:has(.stone)", "data-point"))

    def grade(self):
        return self.browser.attributes(".verdict", "data-grade")[0]

    def points_shown(self):
        texts = self.browser.texts(".verdict .badge")
        return [int(text.split()[-1].replace("−", "-")) for text in texts]

    def take(self, step):
        stones = re.findall(r"\b[a-o]\d+", step)
        targets = [point(stone) for stone in stones]
        if not stones or step.startswith("offer"):
            targets.append(button("offer" if stones else step))
        self.browser.script(CLICK, targets)

    def answer_well(self):
        """Takes the best step. Returns the points shown for the step with which play goes on."""
        best = self.advice()["steps"][0]
        self.take(best["step"])
        grade = self.grade()
        assert grade in ("expected", "better", "good")
        assert self.points_shown()[0] == best["points"][0]
        if grade != "expected":
            self.press("continue")
        return self.points_shown()[0]

    def play_round(self):
        """Checks each value, and that the round is a whole legal opening. Returns its stones."""
        shown = {}
        while not self.has(button("next")):
            number = len(self.steps())
            shown[number] = self.answer_well()
        advice = self.advice()
        assert advice["to_decide"] is None
        assert shown and shown == {n: advice["review"][n]["points"][0] for n in shown}
        stones = advice["position"].split()
        assert self.stones() == sorted(stones)
        self.press("next")
        return stones


@pytest.fixture
def pupil(browser, tmp_path):
    pupil = Pupil(browser, tmp_path)
    browser.emulate(PHONE)
    pupil.before_each_page(SEEDED)
    yield pupil
    browser.script("try { localStorage.clear(); } catch {}")
    for script in pupil.scripts:
        browser.driver.execute_cdp_cmd("Page.removeScriptToEvaluateOnNewDocument", script)


@pytest.fixture
def few_scores(tmp_path):
    (tmp_path / "few.csv").write_text(FEW_SCORES)
    return ["(1,3,5) swap", "--ratings", tmp_path / "few.csv"]


def small_game(rule, folder):
    """A rule on the smallest board, with random scores of which most are even."""
    variants = run("export", rule, "--board", 5, "-o", "-", "--format", "pos").stdout.splitlines()
    chance = random.Random(1)
    rows = [f"{moves},{round(chance.gauss(0, 60))}\n" for moves in variants]
    (folder / "small.csv").write_text("moves,score\n" + "".join(rows))
    return [rule, "--board", 5, "--ratings", folder / "small.csv"]


def test_a_round_of_taraguchi_from_a_small_file_in_a_turned_orientation(pupil):
    pupil.train(["taraguchi-10", "--ratings", ROOT / "docs/examples/scores.h5"])
    assert pupil.file.stat().st_size < 2_000_000
    assert pupil.browser.script("return document.documentElement.scrollWidth") == PHONE[0]
    assert pupil.check_total("first") == 1
    assert "a better step may exist" not in pupil.browser.texts(".help")[0]
    pupil.press("second")
    assert pupil.check_total("second") == 0
    stones = pupil.play_round()
    assert stones[1] not in ("h9", "i9")
    assert pupil.counts()["known"] > 0 and pupil.counts()["due"] == 0


@pytest.mark.parametrize(
    "rule",
    [
        "(1,3,3,3,5)-<0,0,0,3> 5-swap",
        "(1,3,3)-<0,1> 5-swap",
        "(1,3,3,3,5)-<0,0,0,3> N-5th-moves",
        "(1,3,3,3,5) rif",
        "(1,3,3,3,5) yamaguchi",
        "(1,3,3,3,3) swap2",
        "(1,3,3,3,3) sakata",
        "(3,3,3) swap",
    ],
)
def test_a_round_in_each_seat_of_each_protocol(pupil, tmp_path, rule):
    pupil.train(small_game(rule, tmp_path))
    pupil.play_round()
    pupil.check_total("first")
    pupil.press("second")
    pupil.play_round()
    pupil.check_total("second")


@pytest.mark.parametrize(
    "stone, grade, words",
    [
        ("h10", "good", ["even −10", "even 0"]),
        ("h7", "wrong", ["even −60", "at least −30", "They would swap."]),
        ("j10", "wrong", ["loss −300", "That loses. They would keep."]),
        ("h6", "unsure", ["nobody has evaluated it"]),
    ],
)
def test_another_step_is_judged_and_explained(pupil, few_scores, stone, grade, words):
    pupil.train(few_scores, "--seat", "first")
    pupil.take("h9")
    assert not pupil.has(".mark")
    pupil.take(stone)
    assert pupil.grade() == grade
    assert [word for word in words if word not in pupil.browser.texts(".verdict")[0]] == []
    assert pupil.browser.texts(f"{point('h10')} .mark") == ["−10"]
    assert pupil.browser.attributes(".highlighted", "data-point") in (["i9"], ["g9"])
    assert pupil.steps() == ["h8", "h9"]
    pupil.take("g9")
    assert pupil.steps()[:3] == ["h8", "h9", "g9"]
    assert pupil.counts()["due"] == (0 if grade == "good" else 1)


@pytest.mark.parametrize("option, reason", [("--prefer", "less to learn"), ("--opening", "to D1")])
def test_a_better_step_is_called_so_with_the_reason(pupil, few_scores, tmp_path, option, reason):
    (tmp_path / "known.txt").write_text("h8 h9 h10\n")
    value = tmp_path / "known.txt" if option == "--prefer" else "D1"
    pupil.train(few_scores, "--seat", "first", option, value)
    pupil.take("h9")
    pupil.take("i9")
    assert pupil.grade() == "better"
    verdict = pupil.browser.texts(".verdict")[0]
    assert "sure of 10 points more" in verdict and reason in verdict


def test_a_better_step_that_lacks_scores_is_explained(pupil, tmp_path):
    # Whoever has the last choice of colour is sure of zero, but a repertoire must know which.
    (tmp_path / "two.csv").write_text("moves,score\nh8 h9 i9,20\nh8 i9 h9,20\n")
    pupil.train(["(1,3,3) 5-swap", "--ratings", tmp_path / "two.csv"], "--seat", "second")
    assert "a better step may exist" in pupil.browser.texts(".help")[0]
    pupil.take("swap")
    pupil.take("swap")
    assert pupil.grade() == "better"
    assert "have not been scored" in pupil.browser.texts(".verdict")[0]


def test_the_board_shows_their_answer_to_a_miss(pupil, tmp_path):
    pupil.train(small_game("(1,3,3,3,5) rif", tmp_path), "--seat", "first", "--slack", 0)
    while "move 4" not in pupil.browser.texts(".prompt")[0]:
        pupil.answer_well()
    advice = pupil.advice()
    stones, wrong = advice["position"].split(), advice["steps"][-1]["step"]
    best = run_json("advise", *pupil.game, *pupil.steps(), wrong)["steps"][0]
    pupil.take(wrong)
    pupil.press("refutation")
    offered = pupil.stones(".offered")
    assert pupil.stones() == sorted([*stones, wrong, *offered])
    assert pupil.stones(".highlighted") == [wrong]
    review = run_json("advise", *pupil.game, *pupil.steps(), wrong, "offer", *offered)["review"]
    assert review[-1]["points"] == best["points"]
    pupil.press("refutation")
    assert pupil.stones(".selected") == [wrong]
    pupil.answer_well()


def test_a_weak_offer_is_told_which_stone_they_would_pick(pupil, tmp_path):
    scores = {"h8 h9": 300, "h8 i9": 200, "h8 h10": 150, "h8 i10": -200, "h8 j10": 0}
    rows = [f"{moves},{-score}\n" for moves, score in scores.items()]
    (tmp_path / "two.csv").write_text("moves,score\n" + "".join(rows))
    pupil.train(["(1,5)-<2> 5-swap", "--ratings", tmp_path / "two.csv"], "--seat", "second")
    pupil.browser.click(point("h7"))
    assert sorted(pupil.browser.attributes(".disabled", "data-point")) == ["g8", "h9", "i8"]
    pupil.take("offer j9")
    assert pupil.grade() == "wrong"
    assert "They would pick j9." in pupil.browser.texts(".verdict")[0]
    pupil.press("refutation")
    assert pupil.stones() == ["h8", "j9"]
    pupil.press("refutation")
    pupil.take("offer g7")
    assert pupil.steps() == ["h8", "offer h7 g7", "pick g7"]
    pupil.browser.wait_for_text(".prompt", "a win (+200)")


def test_a_miss_comes_back_sooner_and_progress_outlasts_the_file(pupil, tmp_path):
    game = small_game("(1,3,3,3,5) yamaguchi", tmp_path)
    pupil.train(game, "--seat", "second", "--slack", 0)

    def question():
        """The position, with the pupil's colour and the number declared."""
        return shape(pupil.advice()["position"].split()), pupil.browser.texts(".status")

    pupil.answer_well()
    missed = question()
    pupil.press("show")
    while not pupil.has(button("next")):
        pupil.answer_well()
    pupil.press("next")
    assert question() != missed
    pupil.play_round()
    assert question() == missed
    assert pupil.counts()["due"] == 1
    pupil.play_round()
    counts = pupil.counts()
    assert counts["due"] == 0

    pupil.train(game, "--slack", 0)
    assert pupil.counts() == counts
    for minutes, due in (11, 1), (24 * 60, counts["known"]):
        pupil.before_each_page(f"Date.now = () => +new Date() + {minutes * MINUTE};")
        pupil.open()
        assert pupil.counts()["due"] == due

    pupil.press("reset")
    pupil.press("forget")
    pupil.open()
    assert pupil.counts() == {"known": 0, "due": 0, "new": sum(counts.values())}


def test_two_tabs_keep_each_others_progress(pupil, few_scores):
    driver = pupil.browser.driver
    pupil.train(few_scores, "--seat", "first")
    first = driver.current_window_handle
    driver.switch_to.new_window("tab")
    try:
        pupil.open()
        pupil.take("h9")
        pupil.press("show")
    finally:
        driver.close()
        driver.switch_to.window(first)
    pupil.take("h9")
    assert pupil.counts() == {"known": 1, "due": 1, "new": 0}


def test_touch_and_keys_work_in_a_browser_that_refuses_storage(pupil, few_scores):
    pupil.before_each_page(NO_STORAGE)
    pupil.train(few_scores, "--seat", "first")
    assert "does not let the page keep your progress" in pupil.browser.texts(".warning")[0]
    pupil.browser.tap(point("h9"))
    pupil.browser.wait(lambda: pupil.steps() == ["h8", "h9"])
    pupil.browser.press("h", Keys.RIGHT, Keys.RIGHT, Keys.ENTER)
    assert pupil.steps()[:3] == ["h8", "h9", "i9"]
    assert pupil.counts() == {"known": 1, "due": 1, "new": 0}
    pupil.browser.press(Keys.SPACE)
    assert not pupil.has(button("next"))


def test_the_name_of_a_file_stays_text(pupil, tmp_path):
    name = "<!--<script><img src=x onerror=alert(1)>&amp;.csv"
    (tmp_path / name).write_text(FEW_SCORES)
    pupil.train(["(1,3,5) swap", "--ratings", tmp_path / name], "--seat", "first")
    assert name in pupil.browser.texts(".help")[0]
    assert not pupil.has("img")


def test_the_trainer_is_an_output_like_any_other(few_scores, tmp_path):
    line = ["repertoire", *few_scores, "--seat", "first", "-o"]
    page = run(*line, "-", "--format", "html").stdout
    assert page.startswith("<!doctype html>") and page.endswith("</html>\n")
    run(*line, tmp_path / "mine.html.gz")
    assert gzip.decompress((tmp_path / "mine.html.gz").read_bytes()).decode() == page
    assert ".html" in run(*line, tmp_path / "mine.doc", status=2).stderr
    run(*line, few_scores[-1], "--format", "html", status=2)
    assert few_scores[-1].read_text() == FEW_SCORES
