"""Browsers for the page tests. A test that takes `browser` or `show` runs in Chromium and in Firefox."""

import os
import shutil

import pytest

from tests.support import wait_for_study


def lacking(message):
    """CI sets PERSUM_NEEDS_BROWSERS, so that a missing browser fails there instead of passing unnoticed."""
    if os.environ.get("PERSUM_NEEDS_BROWSERS"):
        pytest.fail(message)
    pytest.skip(message)


@pytest.fixture(scope="session")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="session")
def chromium(downloads):
    program, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (program and driver):
        lacking("needs chromium and chromedriver on PATH (Debian: chromium, chromium-driver)")
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = program
    quiet = "disable-gpu disable-quic no-first-run disable-background-networking disable-component-update disable-sync"
    for flag in ["headless", "disable-dev-shm-usage", *quiet.split()]:
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    saving = {
        "download.default_directory": str(downloads),
        "profile.default_content_setting_values.automatic_downloads": 1,
    }
    options.add_experimental_option("prefs", saving)
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as opened:
        yield opened


@pytest.fixture(scope="session")
def firefox(downloads):
    program, driver = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    if not (program and driver):
        lacking("needs firefox and geckodriver on PATH (conda-forge has both)")
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    options.set_preference("browser.download.alwaysOpenPanel", False)
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as opened:
        yield opened


@pytest.fixture(params=["chromium", "firefox"])
def browser(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def chromium_only(browser):
    """For a test that needs the DevTools protocol, as to emulate printing."""
    if browser.name != "chrome":
        pytest.skip("only Chromium has the DevTools protocol")


@pytest.fixture
def show(browser, tmp_path):
    """Open a command's output as a page, and give a function that finds elements in it.

    With a `size`, as (width, height), the page opens in a frame of that size, since no window is as narrow as a phone.
    """

    def open_page(result, size=None):
        (tmp_path / "page.html").write_bytes(result.output)
        if size:
            frame = f'<iframe src="page.html" width="{size[0]}" height="{size[1]}" style="border: 0"></iframe>'
            (tmp_path / "frame.html").write_text(frame)
            browser.get((tmp_path / "frame.html").as_uri())
            browser.switch_to.frame(0)
        else:
            browser.get((tmp_path / "page.html").as_uri())
        wait_for_study(browser)
        return lambda selector: browser.find_elements("css selector", selector)

    return open_page
