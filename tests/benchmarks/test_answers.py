"""The benchmarks compare equal answers. Nothing here is timed: run.py does that."""

import re
from fractions import Fraction

import pytest

from benchmarks import duel
from benchmarks.cases import GAMES
from benchmarks.gallery_cases import GALLERY
from benchmarks.peers import PEERS
from helpers import run

QUICK = [case for case in (*GALLERY, *GAMES) if not re.search(r"\b(300|100 d20|60 racks|60 exploding)\b", case.name)]


@pytest.mark.parametrize("case", QUICK, ids=lambda case: case.name)
def test_the_peers_agree(case):
    ours = case.plain(case.ours(case.load()))
    assert [case.plain(case.theirs(peer)) for peer in PEERS] == [ours] * len(PEERS)


def test_the_duel_agrees():
    assert Fraction(run(duel.command(7)).json["wins"]["rifle"]) == duel.rifle_wins(7)
