"""Firefox and WebKit on a virtual screen, with a real mouse: WebKit's driver has one button."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.by import By

from tests.support.player import until

MISSING = "{} is not on the PATH; docs/contributing.md says what the matrix needs"


def program(name):
    path = shutil.which(name)
    assert path, MISSING.format(name)
    return path


@contextmanager
def screen():
    """Give the environment of programs on a new screen."""
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1300x24"]
    with subprocess.Popen([*command, "-nolisten", "tcp"], stdout=subprocess.PIPE) as server:
        try:
            yield {**os.environ, "DISPLAY": f":{int(server.stdout.readline())}"}
        finally:
            server.terminate()


def firefox(environment):
    options, driver = webdriver.FirefoxOptions(), program("geckodriver")
    # conda-forge's `firefox` is a script, and its libraries are beside it.
    folder = Path(program("firefox")).parent
    if (inner := folder / "FirefoxApp" / "firefox").exists():
        environment = {**environment, "LD_LIBRARY_PATH": str(folder.with_name("lib"))}
    options.binary_location = str(inner if inner.exists() else folder / "firefox")
    return webdriver.Firefox(options, webdriver.FirefoxService(driver, env=environment))


def webkit(environment):
    options, driver = webdriver.WebKitGTKOptions(), program("WebKitWebDriver")
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    # With no GPU, WebKit's compositor runs on Mesa's software OpenGL, which sometimes segfaults.
    environment = {**environment, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver, env=environment))


class Desktop:
    """A page in one of those browsers."""

    def __init__(self, driver, environment):
        self.driver, self._environment = driver, environment
        self.script = driver.execute_script
        driver.set_window_rect(0, 0, 1400, 1300)
        self._corner = None

    def xdotool(self, *words):
        subprocess.run([program("xdotool"), *map(str, words)], env=self._environment, check=True)

    def wait(self, expression, value=True, timeout=60):
        until(lambda: self.script(f"return {expression}"), value, timeout)

    def expect(self, selector, attribute, value):
        self.wait(f"document.querySelector('{selector}')?.getAttribute('{attribute}')", value)

    def expect_text(self, selector, text):
        self.wait(f"document.querySelector('{selector}')?.textContent.includes({text!r})")

    def click(self, element, down=0.5, across=0.5, button=1):
        """Click at some shares of an element's height and width, and wait until the page has it."""
        if self._corner is None:
            self.script("""addEventListener("mousemove", e => window.mouse = e, true);
                window.ups = 0; addEventListener("mouseup", () => window.ups++, true)""")
            self.xdotool("mousemove", 700, 700)
            self.wait("Boolean(window.mouse)")
            self._corner = self.script("return [700 - mouse.clientX, 700 - mouse.clientY]")
        self.script("arguments[0].scrollIntoView({block: 'nearest'})", element)
        box, ups = self.script(
            "return [arguments[0].getBoundingClientRect().toJSON(), ups]", element
        )
        x, y = box["x"] + across * box["width"], box["y"] + down * box["height"]
        self.xdotool(
            "mousemove", int(self._corner[0] + x), int(self._corner[1] + y), "click", button
        )
        self.wait("ups", ups + 1)

    def find(self, selector):
        self.wait(f"Boolean(document.querySelector('{selector}')?.offsetWidth)")
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def choose(self, text):
        path = f"//*[contains(@class, 'ipymines')]//button[contains(., '{text}')]"
        self.click(next(e for e in self.driver.find_elements(By.XPATH, path) if e.is_displayed()))
