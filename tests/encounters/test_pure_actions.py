"""The actions with no file: on a frozen state, and on a game's text."""

import pickle
from random import Random

import attrs
import pytest

import rangeband as rb
from encounters.playing import DUEL, GANGS
from helpers import rules
from rangeband_encounters import Game, Outcome, Table, entries, journal
from rangeband_rosters import parse_roster

DUEL_RULES = rb.parse_ruleset(DUEL, {"simple": rules("simple")}, "duel")
SHOT = {"shooter": "ada", "target": "bo", "distance": "5 m"}


def roster(units=GANGS, ruleset=DUEL_RULES):
    return parse_roster(f"ruleset = 'these'\n{units}", {"these": ruleset})


def wait(table, state):
    return table.status(table.unit(state, "a"), state.time).wait


def ticked(table, state):
    """A tick as a fight makes it: unit by unit, with the clock then put back to its first round."""
    time = (state.time + 1) % table.tracking.ticks_a_round
    ticks = {name: table.ticked(name, unit, state.time, state.time + 1 - time) for name, unit in state.units.items()}
    units = {name: unit for name, (unit, _) in ticks.items()}
    for volley in (volley for _, landed in ticks.values() for volley in landed if volley.target):
        units[volley.target] = units[volley.target].struck(volley.measures)
    return attrs.evolve(state, time=time, units=units, acted=())


def test_an_outcome_needs_no_dice_and_equal_situations_are_equal_states():
    table = Table.of(roster())
    start = table.start()
    aimed = table.prepare(start, SHOT)

    def after(*damages):
        state = start
        for damage in damages:
            state = ticked(table, aimed.apply(state, Outcome({}, [{"damage": damage}]))[0])
        return ticked(table, table.play(state, "reload", unit="ada").state)

    assert len({after(2, 0), after(1, 1), after(2), pickle.loads(pickle.dumps(after(0, 0, 2)))}) == 1
    assert after(0) == start == table.start() != after(1)
    with pytest.raises(TypeError, match="never changes"):
        start.units["ada"].ammo["sling"] = 0


@pytest.mark.parametrize("weapon", ["bow", "rifle", "smg", "laser"])
@pytest.mark.parametrize("seed", range(4))
def test_putting_the_clock_back_changes_no_shot(weapon, seed):
    units = f"units.a = {{ weapon = '{weapon}', skill = 90, sight = 'telescopic', wind = -25 }}\nunits.b = {{}}"
    table, random = Table.of(roster(units, rules("basis"))), Random(seed)
    real = short = table.start()
    for _ in range(120):
        if wait(table, real) or random.random() < 0.15:
            assert wait(table, real) == wait(table, short)
            real, short = table.play(real, "advance", by=1).state, ticked(table, short)
            assert real.units["b"].taken == short.units["b"].taken
            continue
        shot = {"shooter": "a", "target": "b", "distance": "70 m", "shots": random.choice([1, 1, 5])}
        aims = [table.prepare(state, shot) for state in (real, short)]
        assert len({tuple(attack.facts["chance"] for attack in each.prepared.attacks) for each in aims}) == 1
        dice = random.randrange(999)
        real, short = (
            table.fire(state, aimed, aimed.prepared.resolve(seed=dice)).state
            for state, aimed in zip((real, short), aims, strict=True)
        )
    assert short.time < table.tracking.ticks_a_round < real.time


def test_endless_basis_fire_comes_back_to_a_state_that_it_has_had():
    table = Table.of(roster("units.a = { weapon = 'smg', skill = 50, wind = -25 }", rules("basis")))
    state, seen = table.start(), set()
    while state not in seen and len(seen) < 500:
        seen.add(state)
        if wait(table, state):
            state = ticked(table, state)
        else:
            state, _ = table.prepare(state, {"shooter": "a", "distance": "5 m"}).apply(state, Outcome({}, [{}]))
    assert state in seen


def test_a_game_is_text_in_and_text_out():
    first = Game.start(roster(), "my rules").text
    game = Game.parse(first, DUEL_RULES).attack(SHOT, dice=[6, 3])
    assert game.remarks[-1] == "bo is now bruised."
    again = Game.parse(game.text.replace("\n", "\r\n"), DUEL_RULES)
    assert (again.ruleset, again.state) == ("my rules", game.state)
    assert again.undo().state == Game.parse(first, DUEL_RULES).state
    assert Game.parse(game.undo().text, DUEL_RULES).redo().text == game.text


def test_a_long_game_parses_only_the_actions_that_are_wanted(monkeypatch):
    game = Game.start(roster())
    for _ in range(60):
        game = game.advance()
    parsed = []
    monkeypatch.setattr(journal, "read_entry", lambda *given: parsed.append(given) or entries.read_entry(*given))
    game = Game.parse(game.text, DUEL_RULES)
    assert [record.changes["time"] for record in game.log(3)] == [58, 59, 60]
    assert game.undo().state.time == 59
    assert len(parsed) < 10


def test_units_stand_where_they_were_put():
    game = Game.start(roster("units.a = { weapon = 'saw', at = [1, 2] }\nunits.b = {}\nunits.c = {}", rules("fma")))
    assert game.set("b", {"at": "4,6"}).places() == {"a": (1, 2), "b": (4, 6)}
