"""One real browser for all the browser tests."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

CANDIDATES = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"%ProgramFiles%\Google\Chrome\Application\chrome.exe",
    r"%ProgramFiles(x86)%\Google\Chrome\Application\chrome.exe",
    r"%LocalAppData%\Google\Chrome\Application\chrome.exe",
]
NO_BROWSER = "no Chromium or Chrome found: install one, or set TWINLIB_BROWSER to its path"


def find_browser():
    if chosen := os.environ.get("TWINLIB_BROWSER"):
        return shutil.which(chosen) or pytest.fail(f"TWINLIB_BROWSER: cannot run {chosen}")
    found = (shutil.which(os.path.expandvars(name)) for name in CANDIDATES)
    return next(filter(None, found), None)


@pytest.fixture(scope="session")
def browser():
    path = find_browser()
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_BROWSER)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


def pytest_terminal_summary(terminalreporter):
    """Name the tests that a missing browser kept from running."""
    reports = terminalreporter.stats.get("skipped", [])
    names = {report.nodeid.split("[")[0] for report in reports if NO_BROWSER in report.longreprtext}
    if names:
        terminalreporter.section("browser tests skipped", yellow=True)
        terminalreporter.line("\n".join([NO_BROWSER, *sorted(names)]))
