"""Fixtures import what they need, so the engine's tests load neither the app nor a browser."""

from urllib.parse import urlsplit

import pytest
from hypothesis import settings
from threadpoolctl import threadpool_limits

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def one_blas_thread():
    with threadpool_limits(1):
        yield


@pytest.fixture(scope="session")
def client():
    from app import server

    return server.test_client()


@pytest.fixture(scope="session")
def site():
    from tests.support.servers import procfile_server

    with procfile_server() as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    from tests.support.programs import launch_chromium

    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def visit(browser):
    """Opens pages on a server. A console error, or a request to another origin, fails the test."""
    from tests.support.lab import Lab

    labs = []

    def new_lab(url, **context):
        options = {"viewport": {"width": 1366, "height": 768}} | context
        labs.append(Lab(browser.new_context(**options).new_page(), url))
        return labs[-1]

    yield new_lab
    for lab in labs:
        lab.page.context.close()
    for lab in labs:
        assert not lab.problems
        hosts = {urlsplit(request.url).netloc for request in lab.requests}
        assert hosts <= {urlsplit(lab.url).netloc, ""}


@pytest.fixture
def lab(visit, site):
    return visit(site.url)
