"""A real Chromium, driven as a user would. Import both fixtures, and ask for `browser`."""

import os
import shutil
import time

import pytest
from selenium import webdriver
from selenium.common.exceptions import NoSuchElementException, StaleElementReferenceException
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

FLAGS = [
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
]
DESKTOP = (1024, 640)  # A larger window takes longer to paint.
PHONE = (390, 844)
PATIENCE = 60  # seconds


class Browser:
    """Elements are named by CSS selectors. Whatever needs an element waits for it."""

    def __init__(self, driver):
        self.driver = driver

    def emulate(self, size=DESKTOP, dark=False):
        """Sets the window's size and colours. A phone has a touch screen."""
        is_phone = size == PHONE
        metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": is_phone}
        scheme = {"name": "prefers-color-scheme", "value": "dark" if dark else "light"}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        self.driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": is_phone})
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": [scheme]})

    def open(self, url):
        self.driver.get(url)

    def script(self, body, *arguments):
        return self.driver.execute_script(body, *arguments)

    def wait(self, condition):
        """Returns the condition's first result that is true."""
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                if result := condition():
                    return result
            except (NoSuchElementException, StaleElementReferenceException):
                pass
            assert time.monotonic() < deadline, self.script("return document.body.innerText")
            time.sleep(0.01)

    def find(self, selector):
        return self.wait(lambda: self.driver.find_element(By.CSS_SELECTOR, selector))

    def texts(self, selector):
        """The text of each element that is there now."""
        body = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)"
        return self.script(body, selector)

    def attributes(self, selector, name):
        """An attribute of each element that is there now."""
        each = "e => e.getAttribute(arguments[1])"
        body = f"return [...document.querySelectorAll(arguments[0])].map({each})"
        return self.script(body, selector, name)

    def wait_for_text(self, selector, text):
        self.wait(lambda: any(text in whole for whole in self.texts(selector)))

    def middle_of(self, selector):
        """Scrolls an element into view if need be, and says where it then is."""
        body = """
            const element = document.querySelector(arguments[0]);
            element?.scrollIntoView({block: "nearest", inline: "nearest"});
            const box = element?.getBoundingClientRect();
            return box?.width && {x: box.x + box.width / 2, y: box.y + box.height / 2};"""
        return self.wait(lambda: self.script(body, selector))

    def mouse(self, kind, place):
        """Sends a mouseMoved, a mousePressed or a mouseReleased."""
        button = {} if kind == "mouseMoved" else {"button": "left", "clickCount": 1}
        self.driver.execute_cdp_cmd("Input.dispatchMouseEvent", {"type": kind, **place, **button})

    def hover(self, selector):
        self.mouse("mouseMoved", self.middle_of(selector))

    def click(self, selector):
        place = self.middle_of(selector)
        self.mouse("mousePressed", place)
        self.mouse("mouseReleased", place)

    def tap(self, selector):
        for kind, points in ("touchStart", [self.middle_of(selector)]), ("touchEnd", []):
            touch = {"type": kind, "touchPoints": points}
            self.driver.execute_cdp_cmd("Input.dispatchTouchEvent", touch)

    def press(self, *keys):
        """Types into whatever has the focus."""
        webdriver.ActionChains(self.driver, duration=0).send_keys(*keys).perform()

    def press_with_control(self, keys):
        chain = webdriver.ActionChains(self.driver, duration=0)
        chain.key_down(Keys.CONTROL).send_keys(keys).key_up(Keys.CONTROL).perform()

    def errors(self):
        """The errors that the console has had since the last call."""
        entries = self.driver.get_log("browser")
        return [entry["message"] for entry in entries if entry["level"] == "SEVERE"]

    def forgive_refusals(self):
        """Clears the console, which may have had failed requests but no other error."""
        assert all("Failed to load resource" in error for error in self.errors())


def point(name):
    """The selector of a point of the board."""
    return f'[data-point="{name}"]'


def program(name):
    path = shutil.which(name)
    assert path, f"{name} is not on the PATH"
    return path


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    options = webdriver.ChromeOptions()
    options.binary_location = program("chromium")
    profile = f"--user-data-dir={tmp_path_factory.mktemp('profile')}"
    for flag in [*FLAGS, profile, *(["--no-sandbox"] if os.geteuid() == 0 else [])]:
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    driver = webdriver.Chrome(service=Service(program("chromedriver")), options=options)
    yield driver
    driver.quit()


@pytest.fixture
def browser(chromium):
    """A desktop's window. The test fails if it leaves an error in the console."""
    browser = Browser(chromium)
    browser.emulate()
    yield browser
    errors = browser.errors()
    browser.open("about:blank")
    browser.errors()  # Its server may have stopped while the page was being left.
    assert errors == []
