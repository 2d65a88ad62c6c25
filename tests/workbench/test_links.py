"""Share, and the limits of a link."""

import base64
import json
import re
import zlib
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

from helpers import shot
from workbench.page import piece, settle, show

FOG = "extends = 'mechwarrior'\n[modifiers.fog]\nlabel = 'Fog & 100% #1 霧'\nvalue = 2\n"
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
UNPACK = """packed => importModule("link.js").then(({ unpack, LinkError }) =>
    unpack(packed).catch((error) => { if (error instanceof LinkError) return error.message; throw error; }))"""


def packed(documents):
    return base64.urlsafe_b64encode(zlib.compress(json.dumps(documents).encode())).decode().rstrip("=")


def shared(page):
    page.get_by_role("button", name="Share").click()
    expect(page.locator("#toast")).to_contain_text("Copied")
    return page.evaluate("navigator.clipboard.readText()")


def test_a_shared_link_opens_as_a_new_document_beside_the_friends_own(profile, visit):
    mine, friends = profile(**CLIPBOARD), profile()
    visit("tinker", "mechwarrior", on=friends, house="extends = 'mechwarrior'\n# Theirs")
    visit("shoot", "mechwarrior", shot("weapon=rifle distance=100m"), on=mine, house=FOG + "# Once more.\n" * 500)
    mine.get_by_role("button", name="Roll", exact=True).click()
    settle(mine)
    link = shared(mine)
    assert len(link) < 600
    friends.goto(link)
    expect(friends.locator("#working .own")).to_contain_text("Fog & 100% #1 霧")
    expect(friends.locator("#shoot .results")).to_have_text(mine.locator("#shoot .results").text_content())
    show(friends, "Tinker")
    expect(friends.locator("#house-bar option")).to_have_text(["House rule", "House rule 2"])


def test_a_link_holds_only_the_documents_on_show(profile, visit):
    mine, friends = profile(**CLIPBOARD), profile()
    visit("scene", "fma", on=mine, roster="[units.Secret]")
    mine.get_by_role("button", name="Add figure").click()
    friends.goto(shared(mine))
    expect(piece(friends, "Figure 7")).to_have_count(1)
    show(friends, "Cards")
    expect(friends.locator("#roster")).not_to_have_value(re.compile("Secret"))


def test_with_no_clipboard_the_link_is_shown(page, visit):
    visit("shoot", "simple")
    page.evaluate("Object.defineProperty(navigator, 'clipboard', { value: undefined })")
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_label("The link")).to_have_value(re.compile("#shoot.ruleset=simple&in.weapon=rifle"))


def test_a_rule_too_large_for_a_link_is_refused_and_still_kept(page, visit):
    text = f"{FOG}# {Random(1).randbytes(30_000).hex()}"
    visit("tinker", "mechwarrior")
    page.locator("#house").fill(text)
    page.get_by_role("button", name="Share").click()
    expect(page.locator("#toast")).to_contain_text("limit of 32,000 characters")
    page.reload()
    expect(page.locator("#house")).to_have_value(text)


@pytest.mark.parametrize(
    ("brought", "told"),
    [
        (packed([{"kind": "house", "name": "a", "text": "#" * 20_000_000}]), "limit of 500,000 bytes"),
        ("A" * 32_001, "limit of 32,000 characters"),
        (packed([{"kind": "house", "name": "a", "text": FOG}])[:-3], "cut short"),
        (packed([{"kind": "game", "name": "a", "text": ""}]), "damaged"),
    ],
    ids=["unpacked", "packed", "cut", "kind"],
)
def test_a_bad_link_says_so_and_adds_nothing(page, visit, brought, told):
    visit("tinker", "mechwarrior", **{"with": brought})
    expect(page.locator("#toast")).to_contain_text(told)
    expect(page.get_by_role("switch")).to_be_hidden()


def test_any_documents_survive_a_link_and_any_damage_is_noticed(page, visit):
    visit("shoot", "simple")
    document = {"kind": st.sampled_from(["house", "scene", "roster"]), "name": st.text(), "text": st.text()}

    @given(st.lists(st.fixed_dictionaries(document), min_size=1, max_size=3), st.data())
    def check(documents, data):
        link = page.evaluate("each => importModule('link.js').then(({ pack }) => pack(each))", documents)
        assert re.fullmatch(r"[\w-]+", link)
        assert json.loads(zlib.decompress(base64.urlsafe_b64decode(link + "=="))) == documents
        assert page.evaluate(UNPACK, link) == documents
        at = data.draw(st.integers(0, len(link) - 1))
        damaged = link[:at] + data.draw(st.sampled_from(["", "A", "%", "_x"])) + link[at + 1 :]
        for found in (page.evaluate(UNPACK, damaged), page.evaluate(UNPACK, link[:at])):
            assert found == documents or "damaged" in found

    check()
