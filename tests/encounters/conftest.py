from pathlib import Path

import pytest

from encounters.playing import DUEL, GANGS, SQUAD, Played
from helpers import run


@pytest.fixture
def start():
    def begin(ruleset="fma", units=SQUAD):
        Path("roster.toml").write_text(f"ruleset = '{ruleset}'\n{units}", encoding="utf-8")
        ran = run("encounter new game.toml --roster roster.toml --force")
        assert ran.status == 0, ran.said
        return Played()

    return begin


@pytest.fixture
def duel(start):
    Path("duel.toml").write_text(DUEL)
    return start("duel.toml", GANGS)
