"""Times the Play view in Chromium, from a tap to the redrawn page, in a new game and in a long one.

python tests/benchmarks/play.py
"""

from collections import defaultdict
from statistics import median

from page import in_chromium

import rangeband as rb
from rangeband_encounters import Game
from rangeband_rosters import parse_roster

LENGTHS = (0, 2_000)
ROUNDS = 15
UNITS = [f"{side}{number}" for number in range(4) for side in "AB"]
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


def played(actions):
    """An FMA game of eight units, nearly all of it auto fire."""
    units = {name: {"side": name[0], "weapon": "saw", "ammo": 9_000, "armour": "power"} for name in UNITS}
    game = Game.start(parse_roster(rb.toml_text({"ruleset": "fma", "units": units}), {"fma": rb.load_ruleset("fma")}))
    game = game.set("A0", {"distance.B0": "20 in"})
    while game.actions < actions:
        turn = game.actions % len(UNITS)
        shooter, target = UNITS[turn], UNITS[turn ^ 1]
        game = game.attack({"shooter": shooter, "target": target, "distance": "20 in", "mode": "auto", "rounds": 8})
        if game.table.unit(game.state, target).out:
            game = game.set(target, {"wounds": 0, "kills": 0})
    return game.text


def timed(browser, address, text):
    page = browser.new_page(viewport={"width": 390, "height": 800}, has_touch=True, is_mobile=True)
    page.goto(f"{address}#play?ruleset=fma")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open a roster or a game").tap()
    chooser.value.set_files({"name": "game.toml", "mimeType": "text/plain", "buffer": text.encode()})
    times = defaultdict(list)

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
    page.close()
    return times


def report(browser, address):
    texts = [played(actions) for actions in LENGTHS]
    columns = [timed(browser, address, text) for text in texts]
    heads = (f"{actions:,} actions, {len(text) // 1000:,} kB" for actions, text in zip(LENGTHS, texts, strict=True))
    print(f"| A tap on | {' | '.join(heads)} |\n|---|---|---|")
    for label in columns[0]:
        cells = (f"{median(times[label]):.0f} ms, at worst {max(times[label]):.0f}" for times in columns)
        print(f"| {label} | {' | '.join(cells)} |")


if __name__ == "__main__":
    in_chromium(report)
