"""Who is attacked in a scene: blocking, sprays, the allotting of attacks, and danger space."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import cycle, islice

import attrs

import rangeband as rb
from rangeband_fma.action import attacks_made
from rangeband_fma.geometry import Ground, cone
from rangeband_fma.plane import Spot
from rangeband_fma.ranges import band_number, by_number, danger_space
from rangeband_fma.tables import Figure, Spray, Tables

MOST_FIGURES = 2_000
MOST_WALL_POINTS = 5_000


@attrs.frozen
class Layout:
    """A scene worked out, in table inches: its attacks, who is spared and why, and what a map would draw.

    `cone` is the firer and the two markers. `danger` is each target's danger space, from its base's edge.
    """

    attacks: Sequence[rb.Attack]
    spared: Mapping[str, str]
    notes: Sequence[str]
    cone: Sequence[Spot]
    danger: Mapping[str, rb.Number]


def lay_out(rules: rb.Ruleset, shot: rb.Shot) -> Layout | None:
    """The shot's scene worked out, or `None` if it has no scene."""
    if shot.figures is None and shot.spray is None:
        return None
    return _Scene(rules, shot).lay_out(attacks_made(rules, shot))


class _Scene:
    """One shot's figures and walls."""

    def __init__(self, rules: rb.Ruleset, shot: rb.Shot) -> None:
        self._rules, self._shot, self._tables = rules, shot, rules.tables(Tables)
        figures, walls = shot.figures or (), shot.walls or ()
        _check(figures, walls)
        self._ground = Ground(shot.at, figures, walls, self._tables.settings.base_width, self._blocks)
        self._bands = [band for band in rules.bands_of(shot) if not band.closed]
        self._spared: dict[str, str] = {}
        self._notes: list[str] = []
        self._cone: list[Spot] = []
        self._clear: set[str] = set()  # Those found to have a clear line of fire.

    def lay_out(self, attacks: int) -> Layout:
        """Allot `attacks` attacks, or for a sprayed burst at most that many."""
        shot = self._shot
        if (shot.target is None) == (shot.spray is None):
            raise rb.InputError("a scene needs target = 'NAME' or a spray, and not both")
        if shot.spray is None:
            targets = [self._aimed_at(shot.target)] * attacks
        else:
            candidates = self._candidates(shot.spray)
            self._spared |= {figure.name: "no attack is left for them" for figure in candidates}
            # Ruling: auto fire must allot every attack.
            targets = list(islice(cycle(candidates) if shot.mode == "auto" else candidates, attacks))
            if not targets:
                self._notes.append("Nobody in the cone can be attacked, but the rounds are spent.")
        allotted = [self._attack(figure, figure) for figure in targets]
        caught, danger = self._danger_space(targets)
        attacked = {attack.target for attack in (*allotted, *caught)}
        spared = {
            f.name: self._spared.get(f.name, "not fired at") for f in self._ground.figures if f.name not in attacked
        }
        by_reason: dict[str, list[str]] = {}
        for name, reason in spared.items():
            by_reason.setdefault(reason, []).append(name)
        notes = [f"Not attacked ({reason}): {', '.join(names)}." for reason, names in by_reason.items()]
        return Layout([*allotted, *caught], spared, [*self._notes, *notes], self._cone, danger)

    def _aimed_at(self, typed: str) -> Figure:
        figures = {figure.name: figure for figure in self._ground.figures}
        if (name := rb.find_name(typed, figures)) is None:
            raise rb.InputError(f"target: {rb.unknown('figure', typed, figures)}")
        if self._ground.behind_a_wall(figures[name]):
            raise rb.Refusal("wall", f"A wall stands between the firer and {name}.")
        if blocker := self._ground.blocker(figures[name]):
            self._spared[name] = f"{blocker.name} is in the way, and is attacked instead"
        return blocker or figures[name]

    def _candidates(self, spray: Spray) -> list[Figure]:
        ground, (begins, ends) = self._ground, self._sprayed_band(spray)
        x, y = map(float, self._shot.at)
        markers = cone(self._shot.at, spray, ends)
        self._cone = [(x, y), *((x + across, y + up) for across, up in markers)]
        self._spared = {figure.name: "outside the cone" for figure in ground.figures}
        chosen = set()
        for figure in ground.in_cone(markers):
            if ground.distance(figure) > ends:
                self._spared[figure.name] = f"beyond band {spray.band}"
            elif ground.distance(figure) <= begins and not self._blocks(figure):
                self._spared[figure.name] = "the fire passes over them"
            elif struck := self._struck_for(figure):
                chosen.add(struck.name)
        return [figure for figure in ground.figures if figure.name in chosen]

    def _sprayed_band(self, spray: Spray) -> tuple[rb.Number, rb.Number]:
        """Where the sprayed band begins and ends, once the spray is found to be allowed."""
        widths, text = self._tables.modes[self._shot.mode].spray_widths, self._rules.units.text
        if not widths:
            raise rb.Refusal("spray", f"A spray needs burst or auto fire, not {self._shot.mode}.", about="mode")
        band = next((band for band in self._bands if band.name == spray.band), None)
        if band is None:
            raise rb.Refusal("spray", f"The {self._shot.weapon} has no band {spray.band} to spray.")
        if spray.width > (most := by_number(widths, band_number(band, self._bands))):
            where = f"{self._shot.mode} fire in band {band.name}"
            raise rb.Refusal("spray-width", f"A width of {text(spray.width)} is over the {text(most)} for {where}.")
        if not -spray.width <= 2 * spray.offset <= spray.width:
            raise rb.Refusal("spray-offset", "The spray's offset can be half its width at most.")
        return max((each.limit for each in self._bands if each.limit < band.limit), default=-1), band.limit

    def _struck_for(self, figure: Figure) -> Figure | None:
        """Who takes the fire meant for a figure in the cone: that figure, one in front, or nobody."""
        while figure.name not in self._clear:
            if self._ground.behind_a_wall(figure):
                self._spared[figure.name] = "behind a wall"
                return None
            if (blocker := self._ground.blocker(figure)) is None:
                self._clear.add(figure.name)
            else:
                self._spared[figure.name] = f"{blocker.name} is in the way"
                figure = blocker
        return figure

    def _blocks(self, figure: Figure) -> bool:
        return not figure.dug_in and (figure.posture is None or self._tables.postures[figure.posture].blocks)

    def _danger_space(self, targets: Sequence[Figure]) -> tuple[list[rb.Attack], dict[str, rb.Number]]:
        space = self._tables.weapons[self._shot.weapon].danger_space
        danger: dict[str, rb.Number] = {}
        caught: dict[str, list[Figure]] = {}
        for target in dict.fromkeys(targets) if space else ():
            band = next((band for band in self._bands if self._ground.distance(target) <= band.limit), None)
            if band is None:
                continue  # The shot is refused when its range is classified.
            danger[target.name] = danger_space(self._rules, self._shot.weapon, band, self._bands)
            near = self._ground.around(target, danger[target.name])
            walled = {figure.name: "behind a wall" for figure in near if self._ground.behind_a_wall(figure)}
            self._spared |= walled
            caught[target.name] = [figure for figure in near if figure.name not in walled]
            if names := ", ".join(figure.name for figure in caught[target.name]):
                reach = self._rules.units.text(danger[target.name])
                self._notes.append(f"Also attacked, in the {reach} danger space around {target.name}: {names}.")
        return [self._attack(figure, target) for target in targets for figure in caught.get(target.name, ())], danger

    def _attack(self, figure: Figure, measured_to: Figure) -> rb.Attack:
        cover, armour = figure.cover or self._shot.cover, figure.armour or self._shot.armour
        distance = self._ground.distance(measured_to)
        return rb.Attack(figure.name, {"distance": distance, "cover": cover, "armour": armour})


def _check(figures: Sequence[Figure], walls: Sequence[Sequence[rb.Point]]) -> None:
    if len(figures) > MOST_FIGURES:
        raise rb.LimitError(f"figures: {len(figures):,} are past the limit of {MOST_FIGURES:,}")
    if sum(map(len, walls)) > MOST_WALL_POINTS:
        raise rb.LimitError(f"walls: past the limit of {MOST_WALL_POINTS:,} points")
    for name, count in Counter(figure.name for figure in figures).items():
        if count > 1:
            raise rb.InputError(f"figures: {count} are named {name!r}, and each needs its own name")
    for number, wall in enumerate(walls, 1):
        if len(wall) < 2:
            raise rb.InputError(f"walls.{number}: expected a line of two points or more")
