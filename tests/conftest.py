import os
import shutil

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _empty_folder(tmp_path, monkeypatch):
    """Every test works in a folder of its own, with no ruleset chosen, and sees any crash in full."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("RANGEBAND_RULESET", raising=False)
    monkeypatch.setenv("RANGEBAND_TRACEBACK", "1")


@pytest.fixture(scope="session")
def browser():
    if (chromium := shutil.which("chromium")) is None:
        stop = pytest.fail if os.environ.get("RANGEBAND_REQUIRE_BROWSER") else pytest.skip
        stop("the browser tests need chromium on the PATH")
    from playwright.sync_api import sync_playwright  # The core's tests also run where it is not installed.

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
