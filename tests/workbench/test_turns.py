"""A slow question holds up neither the page nor any other question."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.client import HTTPConnection
from json import dumps, load
from select import select
from urllib.parse import urlsplit

from playwright.sync_api import expect

from helpers import shot
from rangeband_workbench.turns import Turns
from workbench.hosts import serving

# Each attack of a shot with a modifier of 9 keeps the processor busy, for longer than any request may take in all.
SLOW = """
import time
import rangeband as rb

@rb.hookimpl
def plan(shot):
    return rb.Action([rb.Attack(f"{n}", {"skill": n}) for n in range(1000)]) if shot.modifier == 9 else None

@rb.hookimpl
def modifiers(shot):
    end = time.monotonic() + 0.01
    while shot.modifier == 9 and time.monotonic() < end:
        pass
"""
RIFLE = shot("weapon=rifle distance=100m")


def test_a_trivial_request_is_answered_while_nine_heavy_ones_still_run(tmp_path):
    def send(inputs):
        connection = HTTPConnection(urlsplit(address).netloc)
        stack.callback(connection.close)
        body = dumps({"ruleset": "simple", "inputs": inputs})
        connection.request("POST", "/api/odds", body, {"Content-Type": "application/json"})
        return connection

    (tmp_path / "slow.py").write_text(SLOW)
    with serving(tmp_path, "simple", "--plugin", "slow.py") as address, ExitStack() as stack:
        heavy = [send(RIFLE | {"modifier": "9", "distance": f"{metres} m"}).sock for metres in range(1, 10)]
        assert load(send(RIFLE).getresponse())["report"]["sections"][0][0]["detail"] == "5/12"
        assert select(heavy, [], [], 0)[0] == []


def test_a_request_that_has_had_its_turn_waits_for_a_newer_one():
    turns, waited, events, looks = Turns(), threading.Event(), [], []

    def abandoned():
        """A request that is running is asked this once for each turn, and one that waits is asked again."""
        looks.append(None)
        if len(looks) > 1:
            waited.set()

    def heavy():
        with turns.request(abandoned) as timer:
            while not waited.is_set():
                looks.clear()
                timer.check()
            events.append("heavy goes on")

    with ThreadPoolExecutor() as pool:
        with turns.request(bool):
            running = pool.submit(heavy)
            assert waited.wait(20)
            events.append("light ends")
        running.result()
    assert events == ["light ends", "heavy goes on"]


def test_a_slow_question_can_be_stopped_and_never_replaces_a_newer_one(page, hosting, tmp_path):
    (tmp_path / "slow.py").write_text(SLOW)
    with hosting(tmp_path, "simple", "--plugin", "slow.py") as address:
        page.goto(f"{address}#shoot?ruleset=simple&in.weapon=rifle&in.distance=100m")
        page.locator("#shoot-form-modifier").fill("9")
        page.locator("#odds-panel").get_by_role("button", name="Stop").click()
        expect(page.locator("#odds")).to_have_text("Stopped.")
        page.locator("#odds-panel").get_by_role("button", name="Try again").click()
        expect(page.locator("#odds-panel")).to_have_attribute("aria-busy", "true")
        page.locator("#shoot-form-modifier").fill("2")
        expect(page.locator("#odds .headline")).to_contain_text("1/6")
        expect(page.locator("[aria-busy=true]")).to_have_count(0)
        expect(page.locator("#working .total")).to_contain_text("10")
