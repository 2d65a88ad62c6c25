"""Times the Play view in Chromium, from a tap to the redrawn page, in games of three sizes.

python tests/benchmarks/play.py [site]. With `site` it times a published site, and needs npm.
"""

import shutil
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from page import in_chromium
from playwright.sync_api import sync_playwright

import rangeband as rb
from rangeband_encounters import Game
from rangeband_publish import publish
from rangeband_rosters import parse_roster

SIZES = [(8, 200), (8, 2_000), (80, 2_000)]  # Units, and actions.
ROUNDS = 15
# Resolves once nothing is busy, and the page has been laid out again.
TAP = """async (button) => {
    await new Promise(rest => setTimeout(rest, 200));
    const started = performance.now(), turn = new MessageChannel();
    button.click();
    do await new Promise(next => { turn.port1.onmessage = next; turn.port2.postMessage(0); });
    while (document.querySelector("[aria-busy=true]") && await changed());
    document.body.offsetHeight;
    return performance.now() - started;

    function changed() {
        return new Promise(done => new MutationObserver((_, observer) => { observer.disconnect(); done(true); })
            .observe(document.body, { subtree: true, attributeFilter: ["aria-busy"] }));
    }
}"""


def played(size, actions):
    """An FMA game, nearly all of it auto fire."""
    names = [f"{side}{number}" for number in range(size // 2) for side in "AB"]
    units = {name: {"side": name[0], "weapon": "saw", "ammo": 9_000, "armour": "power"} for name in names}
    game = Game.start(parse_roster(rb.toml_text({"ruleset": "fma", "units": units}), {"fma": rb.load_ruleset("fma")}))
    game = game.set("A0", {"distance.B0": "20 in"})
    while game.actions < actions:
        turn = game.actions % size
        shooter, target = names[turn], names[turn ^ 1]
        game = game.attack({"shooter": shooter, "target": target, "distance": "20 in", "mode": "auto", "rounds": 8})
        if game.table.unit(game.state, target).out:
            game = game.set(target, {"wounds": 0, "kills": 0})
    return game.text


def timed(browser, address, text):
    page = browser.new_page(viewport={"width": 390, "height": 800}, has_touch=True, is_mobile=True)
    page.goto(f"{address}#play?ruleset=fma")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open a roster or a game").tap()
    times, started = defaultdict(list), time.perf_counter()
    chooser.value.set_files({"name": "game.toml", "mimeType": "text/plain", "buffer": text.encode()})
    page.wait_for_function("() => document.querySelector('[data-name=A0] .face')", polling=5)
    times["Open"].append(1000 * (time.perf_counter() - started))

    def tap(label, selector):
        times[label].append(page.locator(selector).first.evaluate(TAP))

    for _ in range(ROUNDS):
        tap("The shooter", "[data-name=A0] .face")
        tap("The target, with the sum and the odds", "[data-name=B0] .face")
        tap("A die", "#play .faces button")
        tap("A die", "#play .dice-pad .back")
        tap("Roll", "#play .roll")
        tap("Undo", "#play button:text-is('Undo')")
        tap("Next turn", "#play .next")
    tap("Who is winning?", "#play button:text-is('Who is winning?')")
    page.close()
    return times


def report(browser, address):
    texts = [played(*size) for size in SIZES]
    columns = [timed(browser, address, text) for text in texts]
    heads = (f"{size} units, {actions:,} actions" for size, actions in SIZES)
    print(f"| A tap on | {' | '.join(heads)} |\n|---|---|---|---|")
    for label in columns[0]:
        cells = (f"{median(times[label]):.0f} ms, at worst {max(times[label]):.0f}" for times in columns)
        print(f"| {label} | {' | '.join(cells)} |")


def in_a_site(report):
    sys.path.append(str(Path(__file__).parents[1]))
    from publish.static_host import hosted, npm_pyodide

    with tempfile.TemporaryDirectory() as folder, hosted(folder) as host, sync_playwright() as playwright:
        publish(folder, ["fma"], pyodide=npm_pyodide())
        report(playwright.chromium.launch(executable_path=shutil.which("chromium")), host.address)


if __name__ == "__main__":
    (in_a_site if sys.argv[1:] == ["site"] else in_chromium)(report)
