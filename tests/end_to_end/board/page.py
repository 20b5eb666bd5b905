"""The page of `explore`, in the words of an opening."""

from urllib.parse import parse_qs

from browser import point

SHOWN = """
    const all = (selector) => [...document.querySelectorAll(selector)];
    const text = (element, selector) => element.querySelector(selector).textContent;
    return {
        value: text(document, "#value .badge"),
        steps: all("#steps .entry").map((row) =>
            [text(row, "b"), text(row, ".badge"), text(row, ".points")]),
        marks: Object.fromEntries(all(".mark").map((mark) =>
            [mark.parentNode.dataset.point, [mark.classList[1], mark.textContent]])),
    };"""


class Page:
    """Each action returns once the page shows what it led to."""

    def __init__(self, browser, url, touch=False):
        self.browser = browser
        self.hit = browser.tap if touch else browser.click
        browser.open(url)
        self.settle()

    def settle(self):
        self.browser.find('#explorer[aria-busy="false"]')

    def address(self):
        fields = parse_qs(self.browser.script("return location.hash")[1:])
        return {"steps": "", **{name: value for name, [value] in fields.items()}}

    def reaches(self, **fields):
        self.browser.wait(lambda: fields.items() <= self.address().items())
        self.settle()

    def points(self, state):
        """The points that are in a state, such as open, selected or highlighted."""
        return set(self.browser.attributes(f".point.{state}", "data-point"))

    def shown(self):
        """The value of the position, the rows of the steps, and the marks on the board."""
        return self.browser.script(SHOWN)

    def select(self, *stones):
        for stone in stones:
            self.hit(point(stone))
            self.browser.find(f"{point(stone)}.selected")

    def take(self, step):
        """Takes a step on the board or with its own button, and never from the list."""
        before = self.address()["steps"]
        word, *stones = step.split()
        if word in ("swap", "keep", "declare"):
            self.hit(f'#decision [data-key="{step}"]')
        elif word == "offer":
            if self.browser.texts('[data-action="offer"]'):
                self.hit('[data-action="offer"]')
            self.browser.find("#make-offer")
            self.select(*stones)
            self.hit("#make-offer")
        else:
            if self.browser.texts('[data-action="place"][aria-pressed="false"]'):
                self.hit('[data-action="place"]')
            self.hit(point(step.split()[-1]))
        self.browser.wait(lambda: self.address()["steps"] != before)
        self.settle()

    def replace(self, field, text):
        """Types over what a field holds, and presses Enter."""
        self.browser.click(field)
        self.browser.script("document.activeElement.select()")
        self.browser.press(text, "\n")
