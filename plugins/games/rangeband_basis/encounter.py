"""Basis in an encounter: the jiffy clock, so that fire goes on from one command to the next as within one."""

from collections.abc import Iterator, Mapping
from typing import Any

import attrs

import rangeband as rb
import rangeband_encounters as encounters
from rangeband_basis.series import check_targets, fired_at, relative_speed
from rangeband_basis.tables import Tables
from rangeband_encounters import Game, Order

_NEVER_FIRED: Mapping[str, Any] = {"ready_at": 0, "fired": 0, "last_at": -1, "last_targets": []}


@attrs.frozen
class Series:
    ready_at: int
    fired: int
    last_at: int
    last_targets: list[str]


@attrs.frozen
class Wind:
    penalty: int
    shots: int


@attrs.frozen
class Volley:
    shooter: str
    target: str
    first: int
    last: int


@attrs.frozen
class Marks:
    series: dict[str, Series] = attrs.Factory(dict)
    wind: Wind = Wind(0, 0)
    in_flight: list[Volley] = attrs.Factory(list)


class Tracker(encounters.Tracker):
    tick = "jiffy"
    unit_marks = Marks

    def clock(self, time: int) -> str:
        return f"jiffy {time:,} (round {self._round(time) + 1:,})"

    def aim(self, game: Game, order: Order) -> None:
        marks, (mount,) = game.state(order.shooter.name).marks, order.mounts
        last = _last_fired(marks, mount.name)
        if (wait := last["ready_at"] - game.time) > 0:
            ready = f"{order.shooter.name}'s {mount.name} is not ready until jiffy {last['ready_at']:,}"
            raise rb.Refusal("not-ready", f"{ready}: advance the clock by {wait:,}.")
        for name in ("jiffy", "fired"):
            if name in order.inputs:
                raise rb.InputError(f"{name}: in an encounter the clock gives this, so leave it out")
        wind = marks.get("wind", {"penalty": 0, "shots": 0})
        order.defaults |= {"wind": wind["penalty"]} if "wind" in marks else {}
        given = self.rules.inputs.read({key: (order.defaults | order.inputs).get(key) for key in ("aim", "wind")})
        # Ruling: aiming begins once the weapon is ready, and breaks a series as any pause does.
        jiffy = game.time + given.get("aim", 0)
        order.defaults |= {
            "jiffy": jiffy,
            "fired": last["fired"] if jiffy == last["ready_at"] else 0,
            "sight_used": self._round(last["last_at"]) == self._round(jiffy),
            "wind_shots": wind["shots"] if given.get("wind") == wind["penalty"] else 0,
        }

    def recast(self, game: Game, order: Order, action: rb.Action) -> rb.Action:
        """Each target moves at its own speed, and counts with those already fired at in the same jiffy."""
        action, (mount,) = super().recast(game, order, action), order.mounts
        last = _last_fired(game.state(order.shooter.name).marks, mount.name)
        together = {*last["last_targets"], *_targets_at(action, last["last_at"])}
        if action.attacks[0].values["fired_at"] == last["last_at"]:
            check_targets(mount.weapon, self.rules.tables(Tables).weapons[mount.weapon], len(together))
        typed = (order.defaults | order.inputs).get("shooter_velocity")
        own = self.rules.inputs.read({"shooter_velocity": typed}).get(
            "shooter_velocity", self.rules.inputs["shooter_velocity"].default
        )

        def moving(attack: rb.Attack) -> rb.Attack:
            speed = relative_speed(own, attack.values["target_velocity"])
            return attrs.evolve(attack, values={**attack.values, "relative_speed": speed})

        return attrs.evolve(action, attacks=[moving(a) if "target_velocity" in a.values else a for a in action.attacks])

    def fired(self, game: Game, order: Order, resolution: rb.Resolution) -> Iterator[str]:
        marks, (mount,), prepared = game.state(order.shooter.name).marks, order.mounts, resolution.prepared
        weapon, shot = self.rules.tables(Tables).weapons[mount.weapon], prepared.shot
        last = _last_fired(marks, mount.name)
        fired, last_at = shot.fired + shot.shots, prepared.attacks[-1].shot.fired_at
        ready_at = shot.jiffy + fired_at(weapon, fired) - fired_at(weapon, shot.fired)
        earlier = last["last_targets"] if last["last_at"] == last_at else []
        targets = sorted({*earlier, *_targets_at(prepared.action, last_at)})
        marks.setdefault("series", {})[mount.name] = {
            "ready_at": ready_at,
            "fired": fired,
            "last_at": last_at,
            "last_targets": targets,
        }
        if shot.wind or "wind" in marks:
            marks["wind"] = {"penalty": shot.wind, "shots": (shot.wind_shots + shot.shots) * bool(shot.wind)}
        yield f"{order.shooter.name}'s {mount.name} is next ready at jiffy {ready_at:,}."
        arrivals: dict[str, list[int]] = {}
        for attack in prepared.attacks:
            flight = attack.distance // weapon.speed if weapon.speed else 0
            arrivals.setdefault(attack.target or "the target", []).append(attack.shot.fired_at + flight)
        for target, jiffies in arrivals.items():
            volley = {"shooter": order.shooter.name, "target": target, "first": jiffies[0], "last": jiffies[-1]}
            yield _arriving(volley)
            if jiffies[-1] > game.time:
                marks.setdefault("in_flight", []).append(volley)

    def advanced(self, game: Game) -> Iterator[str]:
        for volleys in _in_flight(game):
            for volley in [each for each in volleys if each["last"] <= game.time]:
                volleys.remove(volley)
                yield f"{volley['shooter']}'s fire reached {volley['target']} at {_jiffies(volley)}."

    def unit_status(self, game: Game, name: str) -> Iterator[str]:
        marks = game.state(name).marks
        for weapon, last in marks.get("series", {}).items():
            if last["ready_at"] > game.time:
                yield f"{weapon} ready at jiffy {last['ready_at']:,}"
            if self._round(last["last_at"]) == self._round(game.time):
                yield f"{weapon} has fired this round"
        if (wind := marks.get("wind")) and wind["penalty"]:
            yield f"{wind['shots']:,} shot{'s' * (wind['shots'] != 1)} into a wind of {wind['penalty']}"

    def status(self, game: Game) -> Iterator[str]:
        return (_arriving(volley) for volleys in _in_flight(game) for volley in volleys)

    def _round(self, jiffy: int) -> int:
        return jiffy // self.rules.tables(Tables).settings.jiffies_a_round


def _last_fired(marks: Mapping[str, Any], weapon: str) -> Any:
    return marks.get("series", {}).get(weapon, _NEVER_FIRED)


def _in_flight(game: Game) -> Iterator[list[dict[str, Any]]]:
    return (game.state(name).marks.get("in_flight", []) for name in game.names)


def _targets_at(action: rb.Action, jiffy: int) -> set[str]:
    return {attack.target or "" for attack in action.attacks if attack.values["fired_at"] == jiffy}


def _jiffies(volley: Mapping[str, Any]) -> str:
    first, last = volley["first"], volley["last"]
    return f"jiffy {first:,}" if first == last else f"jiffies {first:,} to {last:,}"


def _arriving(volley: Mapping[str, Any]) -> str:
    return f"{volley['shooter']}'s fire reaches {volley['target']} at {_jiffies(volley)}."
