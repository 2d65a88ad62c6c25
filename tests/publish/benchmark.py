"""Times a published site in Chromium: python tests/publish/benchmark.py [RUNS]. It needs npm."""

import gzip
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright
from static_host import hosted, npm_pyodide

from rangeband_publish import publish

GAMES = ["mechwarrior", "basis", "fma", "heavy-gear", "hit-wound-save"]

# Milliseconds from the start of the visit until the odds are on the page.
FIRST_ANSWER = """window.firstAnswer = new Promise((done, fail) => {
    new MutationObserver(() => {
        if (document.querySelector("#odds .headline")) done(performance.now());
        if (document.querySelector("#loading-failed:not([hidden])")) fail(new Error(document.body.innerText));
    }).observe(document, { childList: true, subtree: true });
})"""

# Milliseconds from a change to the modifier until every panel has its new answer.
CHANGE = """async (value) => {
    const field = document.querySelector("#shoot-form-modifier");
    const busy = () => document.querySelector("[aria-busy=true]");
    const start = performance.now();
    field.value = value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    await Promise.resolve();
    if (!busy()) throw new Error("the change asked nothing");
    await new Promise((done) => {
        const watcher = new MutationObserver(() => busy() || (watcher.disconnect(), done()));
        watcher.observe(document, { attributes: true, subtree: true });
    });
    if (!document.querySelector("#odds .headline")) throw new Error("the change gave no odds");
    return performance.now() - start;
}"""


def first_answer(page, address):
    page.goto("about:blank")
    page.goto(address)
    return page.evaluate("window.firstAnswer")


def visit(playwright, address):
    """Each run has a browser of its own, so that a first visit finds nothing compiled or cached."""
    with playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser:
        page = browser.new_page(viewport={"width": 390, "height": 800})
        page.add_init_script(FIRST_ANSWER)
        page.wait_for_timeout(1000)
        first = first_answer(page, address)
        changes = [page.evaluate(CHANGE, str(value)) for value in range(2, 13)]
        page.wait_for_timeout(2000)
        return first, first_answer(page, address), median(changes), max(changes)


def main(runs):
    with tempfile.TemporaryDirectory() as folder, hosted(folder) as host, sync_playwright() as playwright:
        site = publish(folder, pyodide=npm_pyodide())
        packed = sum(len(gzip.compress(Path(folder, name).read_bytes())) for name in site.files)
        print(f"With Pyodide the site is {site.size / 1e6:.1f} MB, or {packed / 1e6:.1f} MB gzipped.\n")
        print("| Ruleset | First visit | Later visit | Form change | The slowest change |\n|---|---|---|---|---|")
        for game in GAMES:
            timed = [visit(playwright, f"{host.address}#shoot?ruleset={game}") for _ in range(runs)]
            first, later, change, slowest = map(median, zip(*timed, strict=True))
            print(f"| {game} | {first / 1000:.1f} s | {later / 1000:.1f} s | {change:.0f} ms | {slowest:.0f} ms |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 3)
