"""Firefox and WebKit through WebDriver. Playwright drives only its own builds of them."""

import os
import subprocess
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

from tests.support import programs
from tests.support.lab import TRACES

WATCH = """
  window.problems = [];
  addEventListener('error', ({ message }) => problems.push(message));
  addEventListener('unhandledrejection', ({ reason }) => problems.push(String(reason)));
"""


@contextmanager
def firefox():
    assert programs.firefox() and programs.geckodriver(), programs.HOW_TO_GET["firefox"]
    options = webdriver.FirefoxOptions()
    options.binary_location = programs.firefox()
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(programs.geckodriver())) as driver:
        yield driver


@contextmanager
def webkit():
    assert programs.webkit_driver(), programs.HOW_TO_GET["webkit"]
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            environment = os.environ | display | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
            service = webdriver.WebKitGTKService(programs.webkit_driver(), env=environment)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


class DrivenLab:
    """The part of `Lab` that the main journeys need."""

    def __init__(self, driver, url):
        self.driver, self.url = driver, url

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def until(self, condition):
        wait = WebDriverWait(self.driver, 90, poll_frequency=0.1)
        return wait.until(lambda _: self.run(f"return {condition}"), condition)

    def open(self, address):
        self.driver.get(self.url + address)
        self.run(WATCH)
        return self.settle()

    def settle(self):
        self.until("document.querySelector('main[aria-busy=false] h1')")
        return self

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def labelled(self, text):
        path = f"//*[self::button or self::a or self::summary][normalize-space() = '{text}']"
        return self.driver.find_element("xpath", path)

    def wait_for_text(self, text):
        self.until(f"document.body.innerText.includes({text!r})")

    def drag(self, key, pixels):
        thumb = self.find(f'[data-param="{key}"] [role=slider]')
        moves = ActionChains(self.driver, duration=50).click_and_hold(thumb)
        for _ in range(10):
            moves.move_by_offset(pixels // 10, 0)
        moves.release().perform()
        return self

    def type(self, key, text):
        box = self.find(f'[data-param="{key}"] input')
        box.click()
        self.run("arguments[0].select()", box)
        ActionChains(self.driver).send_keys(text).perform()
        return self

    def value(self, key):
        return self.find(f'[data-param="{key}"] input').get_property("value")

    def trace(self, meta):
        script = f"const found = ({TRACES})().find((one) => one.meta === arguments[0]);"
        return self.run(f"{script} return found && {{x: found.x, y: found.y, z: found.z}}", meta)
