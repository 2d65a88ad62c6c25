"""A workbench on loopback, and a real browser that visits nothing else."""

import os
import re
import subprocess
from contextlib import contextmanager
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from helpers import PROGRAM
from rangeband_workbench import Shelf, load_shelf
from rangeband_workbench.app import create_app

expect.set_options(timeout=20_000)


@contextmanager
def _serving(folder, *arguments, **environment):
    inherited = {name: value for name, value in os.environ.items() if name != "RANGEBAND_RULESET"}
    command = [*PROGRAM, "serve", "--port", "0", *arguments]
    with subprocess.Popen(command, cwd=folder, env=inherited | environment, stdout=subprocess.PIPE, text=True) as run:
        try:
            yield re.search(r"http://\S+", run.stdout.readline())[0]
        finally:
            run.terminate()


@pytest.fixture
def serving():
    """Runs `rangeband serve` in a folder, and gives the address that it prints."""
    return _serving


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with _serving(tmp_path_factory.mktemp("served")) as printed:
        yield printed


@pytest.fixture
def client():
    return create_app(load_shelf()).test_client()


@pytest.fixture
def ask(client):
    """Puts a question to the application, with no browser."""
    return lambda name, **question: client.post(f"/api/{name}", json=question).json


@pytest.fixture
def client_for():
    return lambda *rulesets: create_app(Shelf(rulesets)).test_client()


@pytest.fixture
def page(browser):
    """A fresh profile. Any script error, breach of the policy or request to another host fails the test."""
    with browser.new_context(viewport={"width": 1400, "height": 1000}) as context:
        faults = []
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda message: message.type == "error" and faults.append(message.text))
        context.on("request", lambda sent: sent.url.startswith("http://127.0.0.1:") or faults.append(sent.url))
        yield context.new_page()
        assert not faults


@pytest.fixture
def visit(page, address):
    """Opens a view, as a bookmark would, and waits for its answers."""

    def go(view, ruleset, inputs=None, **more):
        query = {"ruleset": ruleset, **{f"in.{name}": text for name, text in (inputs or {}).items()}, **more}
        page.goto(f"{address}#{view}?{urlencode(query)}")
        expect(page.locator(f"#{view} [aria-busy=false]").first).to_be_attached()
        expect(page.locator("[aria-busy=true]")).to_have_count(0)

    return go
