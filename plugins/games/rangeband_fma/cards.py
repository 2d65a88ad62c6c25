"""FMA's cards: the arithmetic done beforehand, as the article intends."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import Any

import rangeband as rb
import rangeband_cards as cards
from rangeband_fma.ranges import danger_space
from rangeband_fma.tables import Tables

_ONE_SHOT: dict[str, Any] = {"mode": "semi", "barrels": 1, "rounds": None}
_USUAL_STANCE: dict[str, Any] = {"aim": None, "posture": None}


@rb.hookimpl
def cards_unit(rules: rb.Ruleset, shots: cards.Shots) -> Iterator[cards.Cell]:
    worn = shots.value("armour")
    yield cards.value_cell(rules, f"Armour die: {rules.tables(Tables).armours[worn].die}", "armours", worn)


@rb.hookimpl
def cards_rows(rules: rb.Ruleset, shots: cards.Shots) -> Iterator[cards.Row]:
    tables, stance = rules.tables(Tables), _stance(shots)
    weapon = tables.weapons[shots.value("weapon")]
    row = partial(cards.Row, by_band=bool(stance))
    for mode, barrels in product(tables.modes, range(1, weapon.barrels + 1)):
        way = stance | _ONE_SHOT | {"mode": mode, "barrels": barrels}
        if shots.given(**way).readings:
            yield row(mode.capitalize() if barrels == 1 else f"{barrels} barrels", _dice, way, brief=True)
            one_attack = {"rounds": min(tables.modes[mode].rounds_per_attack, weapon.auto)} if mode == "auto" else {}
            # Neither the cover nor the number of rounds moves a band.
            lender = shots.given(**way).lending_bands() if cards.only_the_band_matters(rules) else None
            for cover in tables.covers:
                yield row(f"defence, {_cover(cover)}", _defence, way | one_attack | {"cover": cover}, shots=lender)
    if weapon.danger_space:
        yield row(f"Danger space ({rules.units.default})", _danger_space, stance | _ONE_SHOT)


@rb.hookimpl
def cards_weapon(rules: rb.Ruleset, shots: cards.Shots) -> Iterator[cards.Grid]:
    shots = shots.given(**_stance(shots), **_ONE_SHOT)
    yield shots.once((shots, _stances), lambda: _stances(shots))
    if cards.only_the_game_reads(rules, "quality", "band", "distance") and len({*_impacts(shots)}) == 1:
        shots = shots.given(quality=None)  # Then every firer's hits are alike.
    yield from shots.once((shots, _harm_grids), lambda: _harm_grids(shots))


@rb.hookimpl
def cards_reference(rules: rb.Ruleset) -> Iterator[cards.Grid]:
    tables = rules.tables(Tables)
    settings = tables.settings
    to_hit = (
        f"Roll your dice against the defence die on your card. {settings.dice_to_suppress} above it suppresses, "
        f"and {settings.dice_to_hit} above it hit."
    )
    on_a_hit = (
        "Roll impact against armour. Above it wounds, "
        f"and above {rb.decimal_text(settings.kill_multiple)} times it kills."
    )
    steps = f"Dice step through {', '.join(map(str, settings.dice))}. Armour steps past the last move impact down."
    rows = [["To hit", to_hit], ["On a hit", on_a_hit], ["Steps", steps]]
    rows.append(["Aim and posture", "They move the limits of the bands. Find your band, and read its column."])
    rows.append(["Danger space", "A shotgun's attack also falls on everyone this near its target, base to base."])
    for name, mode in tables.modes.items():
        if mode.spray_widths:
            widths = ", ".join(rb.decimal_text(rules.units.convert(width)) for width in mode.spray_widths)
            spray = f"One attack for each {mode.rounds_per_attack} rounds or part. Its widest cone, band by band:"
            rows.append([f"{name.capitalize()} spray", f"{spray} {widths} {rules.units.default}."])
    yield cards.Grid(["How to shoot", ""], rows)
    loads = [
        [name, f"{load.unarmoured:+}", f"{load.armoured:+}", ", ".join(load.stopped_by) or "–"]
        for name, load in tables.loads.items()
    ]
    yield cards.Grid(["Shotgun load", "Unarmoured", "Armoured", "Stopped by"], loads, "Steps of the armour die.")


def _stance(shots: cards.Shots) -> dict[str, Any]:
    """The stance that the main table is for: the usual one, unless a house rule may make the unit's own differ."""
    return _USUAL_STANCE if cards.only_the_game_reads(shots.rules, "aim", "posture", "distance") else {}


def _stances(shots: cards.Shots) -> cards.Grid:
    alike: dict[tuple[bool, tuple[tuple[str, cards.Cell], ...]], list[str]] = {}
    for aim, posture in product((False, True), shots.rules.tables(Tables).postures):
        limits = cards.limits(shots.given(aim=aim, posture=_first_like(shots, posture)))
        alike.setdefault((aim, tuple(limits.items())), []).append(posture)
    rows = {f"{'aimed: ' if aim else ''}{', '.join(each)}": dict(limits) for (aim, limits), each in alike.items()}
    return cards.limits_grid(shots.rules, "Stance, up to", rows)


def _first_like(shots: cards.Shots, posture: str) -> str:
    """The first posture that is known to have the same limits, as sitting has those of kneeling."""
    rules = shots.rules
    postures = rules.tables(Tables).postures
    if not _stance(shots) or rules.stand_ins([("postures",)]):
        return posture
    return next(name for name, each in postures.items() if each.adds == postures[posture].adds)


def _impacts(shots: cards.Shots) -> list[object]:
    return [reading.prepared.setups[0].on_hit for reading in shots.readings]


def _harm_grids(shots: cards.Shots) -> list[cards.Grid]:
    tables = shots.rules.tables(Tables)
    armours = {name: {"armour": name} for name in tables.armours}
    covers = {_cover(name): {"cover": name} for name in tables.covers}
    load = f" with {shots.value('load')}" if tables.weapons[shots.value("weapon")].shotgun else ""
    note = f"Impact die : armour die{load}, and the chance that a hit wounds / kills."
    return list(cards.grids(shots, "Armour", armours, covers, _harm, note))


def _dice(reading: cards.Reading) -> cards.Cell:
    facts, attacks = reading.facts, len(reading.prepared.attacks)
    dice = [facts["quality_die"], *[facts["firepower_die"]] * reading.attack.shot.barrels]
    rounds = reading.prepared.action.measures["ammo_used"]
    spends = f"{rounds} rounds" if rounds > 1 else "1 round"
    text = " + ".join(f"d{sides}" for sides in dice)
    return reading.to_hit(text, f"up to {spends}, {attacks} attacks" if attacks > 1 else spends)


def _defence(reading: cards.Reading) -> cards.Cell:
    return reading.to_hit(f"d{reading.facts['defence_die']}", cards.percent(reading.alone.chance()))


def _danger_space(reading: cards.Reading) -> cards.Cell:
    rules, attack = reading.shots.rules, reading.attack
    gap = danger_space(rules, attack.weapon, reading.band, rules.bands_of(attack.shot))
    return cards.value_cell(rules, rb.decimal_text(rules.units.convert(gap)), "weapons", attack.weapon, "danger_space")


def _harm(reading: cards.Reading) -> cards.Cell:
    wounds, kills = (reading.for_each_hit(name) for name in ("wounds", "kills"))
    if not wounds and not kills:
        return cards.REFUSED
    dice = f"d{reading.facts['impact_die']}:d{reading.facts['armour_die']}"
    return reading.on_a_hit(dice, f"{cards.percent(wounds)[:-1]}/{cards.percent(kills)}")


def _cover(name: str) -> str:
    return "open" if name == "none" else name
