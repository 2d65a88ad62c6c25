"""FMA's map: the cone, each danger space, and who is spared."""

from collections.abc import Iterator

import attrs

import rangeband as rb
import rangeband_maps as maps
from rangeband_fma.scene import lay_out
from rangeband_fma.tables import Tables

_FIRST_SCENE = {
    "mode": "auto",
    "rounds": "20",
    "at": [0, 0],
    "spray": {"band": "3", "toward": [33, 3], "width": 4},
    "walls": [[[15, -2], [17, -7]], [[8, 5], [13, 5], [13, 8]]],
    "figures": [
        {"name": "Scout", "at": [10, 1], "posture": "prone"},
        {"name": "Gunner", "at": [19, 3]},
        {"name": "Rifleman", "at": [24, 0.5], "cover": "soft"},
        {"name": "Sergeant", "at": [29, 3], "armour": "partial"},
        {"name": "Medic", "at": [22, -6]},
        {"name": "Runner", "at": [26, 9]},
    ],
}
_OWN_INPUTS = {
    "posture": "The figure's posture.",
    "cover": "Its cover, if not the shot's.",
    "armour": "Its armour, if not the shot's.",
}


@rb.hookimpl
def map_table_top(rules: rb.Ruleset) -> maps.TableTop:
    own = {
        name: attrs.evolve(rules.inputs[name], help=text, default=None, optional=True)
        for name, text in _OWN_INPUTS.items()
    }
    weapons = rules.tables(Tables).weapons
    weapon = "saw" if "saw" in weapons else max(weapons, key=lambda name: weapons[name].auto)
    return maps.TableTop(
        first_scene={"weapon": weapon, **_FIRST_SCENE},
        base_width=rules.tables(Tables).settings.base_width,
        figure={**own, "dug_in": rb.Input("flag", "It is in a trench, so it blocks nobody.", default=False)},
        measures={"hits": "hit", "kills": "kill"},
    )


@rb.hookimpl
def map_shapes(rules: rb.Ruleset, prepared: rb.Prepared) -> Iterator[maps.Shape]:
    shot = prepared.shot
    if (layout := lay_out(rules, shot)) is None:
        return
    places = {figure.name: figure.at for figure in shot.figures or ()}
    radius = rules.tables(Tables).settings.base_width / 2
    if layout.cone:
        yield maps.Area("cone", layout.cone)
    for name, gap in layout.danger.items():
        yield maps.Circle("danger space", places[name], radius + gap, around=name)
    # With a danger space, the others who are attacked were not aimed at.
    for name in layout.danger or dict.fromkeys(attack.target or "" for attack in layout.attacks):
        yield maps.Line("line of fire", (shot.at, places[name]))
    for name, reason in layout.spared.items():
        yield maps.Spared(name, reason)
