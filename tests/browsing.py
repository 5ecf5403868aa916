"""Fixtures that drive the system's Chromium."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright


# For one module only: while Playwright runs, no other event loop can start on this thread.
@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("Chromium is not on PATH")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def page(browser):
    """A page that fails its test on a script error, a breach of its policy, or a request to another site."""
    faults = []
    with browser.new_context(viewport={"width": 1280, "height": 800}) as context:
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda sent: sent.url.startswith(("file:", "http://127.0.0.1:")) or faults.append(sent.url))
        yield page
    assert not faults
