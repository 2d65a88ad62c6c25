"""A workbench on loopback, and a real browser that visits nothing else."""

import json
import os
import re
import subprocess
from contextlib import ExitStack, contextmanager
from functools import cache
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from helpers import PROGRAM
from rangeband_workbench import Shelf, load_shelf
from rangeband_workbench.answers import answer
from rangeband_workbench.app import create_app

expect.set_options(timeout=20_000)

DESKTOP = {"viewport": {"width": 1400, "height": 1000}}
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}


@contextmanager
def serving(folder, *arguments, **environment):
    """Runs `rangeband serve` in a folder, and gives the address that it prints."""
    inherited = {name: value for name, value in os.environ.items() if name != "RANGEBAND_RULESET"}
    command = [*PROGRAM, "serve", "--port", "0", *arguments]
    with subprocess.Popen(command, cwd=folder, env=inherited | environment, stdout=subprocess.PIPE, text=True) as run:
        try:
            yield re.search(r"http://\S+", run.stdout.readline())[0]
        finally:
            run.terminate()


# Every browser test runs against each of these. They take the same arguments, and give the page's address.
HOSTS = {"serve": serving}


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
def settle():
    """Waits until a page has drawn its view, and has every answer that it asked for."""

    def wait(page):
        expect(page.locator("main:not([inert]) > :not([hidden]) [aria-busy=false]").first).to_be_attached()
        expect(page.locator("[aria-busy=true]")).to_have_count(0)

    return wait


@pytest.fixture
def visit(request, address, settle):
    """Opens a view as a bookmark would, in the test's `phone` or else its `page`, and waits for its answers."""

    def go(view, ruleset, inputs=None, *, on=None, **more):
        page = on or request.getfixturevalue("phone" if "phone" in request.fixturenames else "page")
        query = {"ruleset": ruleset, **{f"in.{name}": text for name, text in (inputs or {}).items()}, **more}
        page.goto(f"{address}#{view}?{urlencode(query)}")
        expect(page.locator(f"#{view}")).to_be_visible()
        settle(page)

    return go


@pytest.fixture
def stroke():
    """Moves fingers over a phone, each along its own `(start, end)`, as the browser itself would be told of them."""

    def move(page, *fingers, steps=8):
        session = page.context.new_cdp_session(page)
        for step in range(steps + 1):
            places = [start + (end - start) * step / steps for start, end in fingers]
            points = [{"x": place.real, "y": place.imag, "id": number} for number, place in enumerate(places)]
            session.send(
                "Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": points}
            )
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        session.detach()

    return move
