"""A site in a real browser, from a true first visit: loading, offline, republished, and slow questions."""

import itertools
import json
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

import rangeband as rb
from publish.club import CLUB, SLINGS, WIND, install_darts, publish_with_packages, write
from rangeband_publish import publish
from rangeband_publish.browser import answering
from rangeband_publish.pyodide import CDN
from rangeband_workbench import Timer, answer, load_shelf
from workbench.page import settle, show

expect.set_options(timeout=20_000)

SLING = "#shoot?in.weapon=sling&in.distance=5m"
FOG = "extends = 'club.toml'\n[modifiers.fog]\nlabel = 'Fog'\nvalue = 1"
IS_KEPT = """async () => {
    const version = document.querySelector("script").src.match(/app-\\w+/)[0];
    const cache = await caches.open(`rangeband:${location.pathname}`);
    for (let tries = 0; tries < 1000; tries++) {
        const { active, installing, waiting, scope } = (await navigator.serviceWorker.getRegistration()) ?? {};
        const kept = (await cache.keys()).map(({ url }) => url).filter((url) => url.includes("/app-"));
        const settled = active?.state === "activated" && !installing && !waiting;
        const own = settled && new URL(scope).pathname === location.pathname;
        if (own && kept.every((url) => url.includes(version))) return;
        await new Promise((resolve) => setTimeout(resolve, 50));
    }
    throw new Error("the site was not kept whole, or an older one is still there");
}"""
# A modifier of 9 makes a shot take minutes, a hook at a time. With 8 one hook never ends, and with 7 Python is stopped.
SLOW = """
import rangeband as rb

@rb.hookimpl
def plan(shot):
    if shot.modifier == 7:
        raise KeyboardInterrupt("the plugin gave up")
    if shot.modifier == 9:
        return rb.Action([rb.Attack(str(skill), {"skill": skill}) for skill in range(5000)])

@rb.hookimpl
def modifiers(shot):
    sum(range({9: 500_000, 8: 10**15}.get(shot.modifier, 0)))
"""


@pytest.fixture
def page(browser, pyodide):
    """A phone that gets the CDN's files from the npm package. `cdn` lists them, and nothing else may leave loopback."""
    faults = []

    def from_npm(route):
        page.cdn.append(url := route.request.url)
        if not url.startswith(CDN):
            faults.append(url)
        if page.offline or not url.startswith(CDN):
            return route.abort()
        kind = "text/javascript" if url.endswith("js") else "application/octet-stream"
        headers = {"Access-Control-Allow-Origin": "*", "Content-Type": kind}
        return route.fulfill(path=pyodide / url.removeprefix(CDN), headers=headers)

    with browser.new_context(viewport={"width": 390, "height": 800}) as context:
        context.route(re.compile(r"^(?!http://127\.0\.0\.1:)"), from_npm)
        context.on("weberror", lambda error: faults.append(error.error))
        page = context.new_page()
        page.cdn, page.offline = [], False
        yield page
    assert not faults


@pytest.fixture(autouse=True)
def _club(_empty_folder):
    write({"club.toml": CLUB, "slings.csv": SLINGS})


def expect_odds(page, fraction):
    expect(page.locator("#odds .headline")).to_contain_text(fraction, timeout=40_000)
    expect(page.locator("#loading")).to_be_hidden()


def expect_failure(page, reason):
    expect(page.locator("#loading-failed")).to_contain_text(reason, timeout=60_000)


def go_offline(page, host):
    """The browser's own cache is emptied too, or it could stand in for the site's."""
    page.evaluate(IS_KEPT)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    host.down = page.offline = True


def open_afresh(page, address):
    page.goto("about:blank")
    page.goto(address)


@pytest.mark.parametrize("copied", [False, True], ids=["cdn", "copied"])
def test_after_one_visit_every_view_works_offline(page, host, pyodide, copied):
    publish("www/a club", ["club.toml", "fma"], pyodide=pyodide if copied else None)
    page.goto(f"{host.address}a club/{SLING}")
    expect_odds(page, "7/12")
    assert bool(page.cdn) != copied
    assert all(path.startswith("/a%20club/") for path in host.requested)
    go_offline(page, host)
    open_afresh(page, f"{host.address}a club/index.html?from=chat{SLING}")
    expect_odds(page, "7/12")
    page.get_by_label("Ruleset").select_option("fma")
    for view, drawn in [("Tinker", "#tinker svg"), ("Scene", ".table-top .figure"), ("Cards", "#sheet .card")]:
        show(page, view)
        expect(page.locator(drawn).first).to_be_visible()


def test_it_can_be_added_to_a_home_screen(page, host):
    publish("www/club", ["club.toml"])
    page.goto(f"{host.address}club/")
    session = page.context.new_cdp_session(page)
    manifest = session.send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert (manifest["manifest"]["name"], manifest["manifest"]["startUrl"]) == (
        "The Tuesday club",
        f"{host.address}club/",
    )
    obstacles = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {each["errorId"] for each in obstacles} <= {"in-incognito"}
    widths = """icons => Promise.all(icons.map(async ({ url }) => {
        return (await createImageBitmap(await (await fetch(url)).blob())).width; }))"""
    assert set(page.evaluate(widths, manifest["manifest"]["icons"])) == {192, 512}


def test_a_republished_site_replaces_the_old_one_whole_and_keeps_the_documents(page, host):
    publish("www", ["club.toml"])
    page.goto(host.address + SLING)
    expect_odds(page, "7/12")
    show(page, "Tinker")
    page.locator("#house").fill(FOG)
    show(page, "Shoot")
    expect_odds(page, "5/12")
    page.evaluate(IS_KEPT)

    write({"wind.py": WIND})
    publish("www", ["club.toml"], ["wind.py"])
    [archive] = Path("www").glob("app-*/python.zip")
    shutil.move(archive, "on its way")
    open_afresh(page, host.address)
    expect_failure(page, "python.zip")
    host.down = True
    open_afresh(page, f"{host.address}#shoot")
    expect_odds(page, "5/12")  # Half a new site has not harmed the old one.

    host.down = False
    shutil.move("on its way", archive)
    page.cdn.clear()
    open_afresh(page, f"{host.address}#shoot")
    expect_odds(page, "5/18")
    go_offline(page, host)
    open_afresh(page, f"{host.address}#shoot")
    expect_odds(page, "5/18")
    show(page, "Tinker")
    expect(page.locator("#house")).to_have_value(FOG)


def test_two_sites_on_one_host_share_nothing_even_one_inside_the_other(page, host):
    write({"wind.py": WIND})
    publish("www", ["club.toml"])
    publish("www/north", ["club.toml"], ["wind.py"])
    page.goto(host.address + SLING)
    expect_odds(page, "7/12")
    show(page, "Tinker")
    page.locator("#house").fill(FOG + "0")
    settle(page)
    page.evaluate(IS_KEPT)
    page.goto(f"{host.address}north/{SLING}")
    expect_odds(page, "5/12")
    show(page, "Tinker")
    expect(page.locator("#house")).not_to_have_value(re.compile("Fog"))
    go_offline(page, host)
    page.goto(f"{host.address}#tinker")
    expect(page.locator("#house")).to_have_value(FOG + "0", timeout=60_000)


def test_the_site_gives_the_servers_own_answers_for_every_ruleset(page, host):
    publish("www")
    page.goto(host.address)
    shelf = load_shelf()
    questions = [("rulesets", {}), ("house", {"ruleset": "simple", "house": "a = " + "[" * 50_000})]
    for name in shelf.rulesets:
        form = answer(shelf, "form", {"ruleset": name})
        shot = {"ruleset": name, "inputs": form["first_shot"]}
        questions += [("form", {"ruleset": name}), ("shot", shot), ("odds", shot), ("roll", shot | {"seed": "9" * 18})]
        questions.append(("cards", {"ruleset": name, "text": form["roster"]}))
    burst = {"weapon": "bow", "distance": "50m", "skill": "70", "defence": "30", "shots": "100"}
    questions.append(("odds", {"ruleset": "basis", "inputs": burst, "event": "damage > 100"}))
    send = """async ([name, question]) => {
        const { send } = await import(document.querySelector("script[src$='/transport.js']").src);
        return send(name, question);
    }"""
    for name, question in questions:
        expected = json.loads(json.dumps(answer(shelf, name, question)))
        assert "error" not in expected
        assert page.evaluate(send, [name, question]) == expected, (name, question)


def test_another_packages_game_is_played(page, host):
    install_darts()
    assert publish_with_packages("www", "darts").returncode == 0
    page.goto(f"{host.address}#shoot?in.weapon=dart&in.distance=5m")
    expect_odds(page, "5/18")
    expect(page.locator("#working")).to_contain_text("Behind the oche")
    expect(page.locator("#ruleset option")).to_have_text(["darts"])


def test_the_page_is_drawn_and_shows_progress_and_then_why_loading_failed(page, host):
    publish("www", ["club.toml"])
    held = []
    page.context.route("**/pyodide.asm.wasm", lambda route: held.append(route), times=1)
    page.goto(host.address + SLING)
    expect(page.get_by_role("link", name="Tinker")).to_be_visible()
    expect(page.locator("#loading")).to_contain_text(re.compile(r"Fetching Python: [1-9]\.\d of 1\d\.\d MB"))
    held[0].abort()
    expect_failure(page, "pyodide.asm.wasm, from cdn.jsdelivr.net, did not arrive")
    page.get_by_role("button", name="Try again").click()
    expect_odds(page, "7/12")


@pytest.mark.parametrize(
    ("damaged", "content", "reason"),
    [
        ("app-*/js/main.js", None, "One of its scripts did not arrive"),
        ("app-*/js/site/worker.js", None, "Its worker did not start"),
        ("app-*/python.zip", b"PK", "Python did not start"),
        ("pyodide-*/pyodide.asm.wasm", b"\0asm", "pyodide.asm.wasm is damaged"),
        ("pyodide-*/python_stdlib.zip", b"PK", "Python did not start"),
    ],
)
def test_a_damaged_site_says_why_it_does_not_load(page, host, pyodide, damaged, content, reason):
    publish("www", ["simple"], pyodide=pyodide)
    [file] = Path("www").glob(damaged)
    file.unlink()
    if content:
        file.write_bytes(content)
    page.goto(host.address)
    expect_failure(page, reason)


def test_opened_from_the_disk_it_says_that_it_needs_a_host(browser):
    publish("www", ["simple"])
    with browser.new_context(offline=True) as context:
        (page := context.new_page()).goto(Path("www/index.html").absolute().as_uri())
        expect_failure(page, "Put the folder on a web host")


@pytest.fixture
def slow(page, host):
    """`started` tells how often Python has been started."""
    write({"slow.py": SLOW})
    publish("www", ["club.toml"], ["slow.py"])
    page.started = []
    page.on("worker", lambda worker: page.started.append(worker))
    return page


def test_a_slow_question_lets_others_by_and_is_dropped_with_no_restart(slow, host):
    slow.goto(host.address + SLING)
    expect_odds(slow, "7/12")
    slow.locator("#shoot-form-modifier").fill("9")
    expect(slow.locator("#odds-panel").get_by_role("button", name="Stop")).to_be_visible()
    slow.get_by_role("link", name="Tinker").click()
    expect(slow.locator("#house-status")).to_contain_text("No mistakes.")
    slow.get_by_role("link", name="Shoot").click()
    expect(slow.locator("#odds-panel")).to_have_attribute("aria-busy", "true")
    slow.locator("#shoot-form-modifier").fill("2")
    expect_odds(slow, "5/18")
    assert len(slow.started) == 1


@pytest.mark.parametrize(("modifier", "can_suspend"), [("8", True), ("9", False)])
def test_a_question_that_cannot_stop_is_dropped_by_starting_afresh(slow, host, modifier, can_suspend):
    if not can_suspend:
        [worker] = Path("www").glob("app-*/js/site/worker.js")
        worker.write_text(f"delete WebAssembly.Suspending; delete WebAssembly.promising;\n{worker.read_text()}")
    slow.goto(host.address + SLING)
    expect_odds(slow, "7/12")
    slow.locator("#shoot-form-modifier").fill(modifier)
    slow.locator("#odds-panel").get_by_role("button", name="Stop").click()
    expect(slow.locator("#odds")).to_have_text("Stopped.")
    slow.locator("#shoot-form-modifier").fill("2")
    expect_odds(slow, "5/18")
    assert len(slow.started) == 2


def test_a_question_ends_at_the_time_limit():
    clock = itertools.count(step=answering.SECONDS / 4)
    timer = Timer(lambda: next(clock), answering.SECONDS, pause=lambda used: False)
    for _ in range(5):  # The time that others took in its pauses is not its own.
        timer.check()
    with pytest.raises(rb.RangebandError, match="limit of 20 seconds"):
        timer.check()


def test_a_crash_is_told_and_the_next_question_is_answered(slow, host):
    slow.goto(host.address + SLING)
    expect_odds(slow, "7/12")
    slow.locator("#shoot-form-modifier").fill("7")
    expect(slow.locator("#trouble")).to_contain_text("the plugin gave up")
    slow.locator("#shoot-form-modifier").fill("2")
    expect_odds(slow, "5/18")
