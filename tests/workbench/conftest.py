"""A workbench on loopback, and a real browser that visits nothing else."""

import json
import re
from contextlib import ExitStack
from functools import cache
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from rangeband_workbench import Shelf, load_shelf
from rangeband_workbench.answers import answer
from rangeband_workbench.app import create_app
from workbench.hosts import HOSTS, serving
from workbench.page import settle

expect.set_options(timeout=20_000)

DESKTOP = {"viewport": {"width": 1400, "height": 1000}}
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
# For tests of the page's own modules, which a site keeps in a folder of their own.
IMPORT_MODULE = """window.importModule = (name) =>
    import(new URL(name, document.querySelector("script[src$='/main.js']").src))"""


@pytest.fixture(scope="session", params=HOSTS)
def hosting(request):
    return HOSTS[request.param]


@pytest.fixture(scope="session")
def address(hosting, tmp_path_factory):
    with hosting(tmp_path_factory.mktemp("hosted")) as printed:
        yield printed


@pytest.fixture(scope="session")
def served(tmp_path_factory):
    """For the few tests that are about the server itself."""
    with serving(tmp_path_factory.mktemp("served")) as printed:
        yield printed


@cache
def _shelf():
    return load_shelf()


@pytest.fixture
def client():
    return create_app(_shelf()).test_client()


@pytest.fixture
def asker():
    """Makes a function that puts questions about some rulesets, with no browser. A plugin that raises fails it."""

    def make(*rulesets):
        shelf = Shelf(rulesets) if rulesets else _shelf()

        def ask(name, **question):
            reply = answer(shelf, name, question)
            assert not reply.get("plugin_fault"), reply["error"]
            return json.loads(json.dumps(reply, allow_nan=False))

        return ask

    return make


@pytest.fixture
def ask(asker):
    return asker()


@pytest.fixture
def profile(browser):
    """Makes a fresh browser profile, and gives its first page.

    Any script error, plugin fault, breach of the policy or request to another host fails the test.
    """
    faults = []

    def make(**options):
        context = stack.enter_context(browser.new_context(**DESKTOP | options))
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda message: message.type == "error" and faults.append(message.text))
        context.on("request", lambda sent: re.match("(blob:)?http://127.0.0.1:", sent.url) or faults.append(sent.url))
        context.add_init_script(IMPORT_MODULE)
        return context.new_page()

    with ExitStack() as stack:
        yield make
        assert not faults


@pytest.fixture
def page(profile):
    return profile()


@pytest.fixture
def phone(profile):
    return profile(**PHONE)


@pytest.fixture
def visit(request, address):
    """Opens a view as a bookmark would, in the test's `phone` or else its `page`, and waits for its answers."""

    def go(view, ruleset, inputs=None, *, on=None, **more):
        page = on or request.getfixturevalue("phone" if "phone" in request.fixturenames else "page")
        query = {"ruleset": ruleset, **{f"in.{name}": text for name, text in (inputs or {}).items()}, **more}
        page.goto(f"{address}#{view}?{urlencode(query)}")
        expect(page.locator(f"#{view}")).to_be_visible()
        settle(page)

    return go
