"""Times the workbench in Chromium, from an edit to the redrawn page.

python tests/benchmarks/page.py
"""

import re
import shutil
import subprocess
import sys
from statistics import median
from urllib.parse import urlencode

from playwright.sync_api import sync_playwright

SHOTS = [
    ("MechWarrior", "mechwarrior", "weapon=rifle distance=100m skill=3"),
    ("FMA, auto fire", "fma", "weapon=saw distance=20in mode=auto"),
    ("Heavy Gear, 2 linked", "heavy-gear", "weapon=mrp-18 distance=6in linked=2 rof=3"),
    ("Basis, 10 shots", "basis", "weapon=smg distance=20m skill=70 shots=10"),
    ("Basis, 100 shots", "basis", "weapon=smg distance=20m skill=70 shots=100"),
]
# Resolves once no panel is busy, and the page has been laid out again.
EDIT = """([selector, text]) => new Promise(done => {
    const control = document.querySelector(selector), started = performance.now();
    new MutationObserver((_, observer) => {
        if (document.querySelector("[aria-busy=true]")) return;
        observer.disconnect();
        document.body.offsetHeight;
        done(performance.now() - started);
    }).observe(document.body, { subtree: true, attributeFilter: ["aria-busy"] });
    control.value = text;
    control.dispatchEvent(new Event("input", { bubbles: true }));
})"""


def timed(browser, address, selector, texts):
    page = browser.new_page()
    page.goto(address)
    page.wait_for_load_state("networkidle")
    times = [page.evaluate(EDIT, [selector, text]) for text in texts]
    page.close()
    return f"{median(times):.0f} ms, at worst {max(times):.0f}"


def report(browser, address):
    print("| Shot | A change to the form | An edited rule |\n|---|---|---|")
    for name, ruleset, inputs in SHOTS:
        query = urlencode({"ruleset": ruleset} | dict(f"in.{pair}".split("=") for pair in inputs.split()))
        form = timed(browser, f"{address}#shoot?{query}", "#shoot-form-modifier", map(str, range(-10, 10)))
        rules = (f"extends = '{ruleset}'\nmodifiers.fog.value = {value}" for value in range(-10, 10))
        print(f"| {name} | {form} | {timed(browser, f'{address}#tinker?{query}', '#house', rules)} |", flush=True)


def in_chromium(report):
    """Calls `report` with a browser, and the address of a new workbench."""
    command = [sys.executable, "-m", "rangeband", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server, sync_playwright() as playwright:
        try:
            chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            report(chromium, re.search(r"http://\S+", server.stdout.readline())[0])
        finally:
            server.terminate()


if __name__ == "__main__":
    in_chromium(report)
