"""The benchmarks compare equal answers. Nothing here is timed: run.py does that."""

import pytest

from benchmarks.cases import CASES
from benchmarks.peers import PEERS


@pytest.mark.parametrize("case", [case for case in CASES if "300" not in case.name], ids=lambda case: case.name)
def test_the_peers_agree(case):
    ours = case.plain(case.ours(case.load()))
    assert [case.plain(case.theirs(peer)) for peer in PEERS] == [ours] * len(PEERS)
