"""MechWarrior in an encounter: a flamer's fires burn for their rounds."""

import attrs

import rangeband as rb
from rangeband_encounters import Advanced, Fired, Marked, Status, Tracking, UnitInPlay
from rangeband_mechwarrior.tables import Tables


@attrs.frozen
class Fire:
    where: str
    last_round: int


@attrs.frozen
class Marks:
    fires_lit: list[Fire]


@rb.hookimpl
def encounter_declare() -> Tracking:
    # A fire is on the hex, not on the unit.
    return Tracking(tick="round", untallied=["fires"], marks=Marks)


@rb.hookimpl
def encounter_after(rules: rb.Ruleset, unit: UnitInPlay, event: object, time: int, back: int | None) -> Marked | None:
    fires, this_round = _fires(unit), time + 1
    if isinstance(event, Fired) and event.outcome.measures.get("fires"):
        attack = event.prepared.attacks[0]
        away = f"the hex {rules.units.text(attack.distance)} from {unit.name}"
        where = f"the hex where {attack.target} stood" if attack.target else away
        fire = Fire(where, last_round=this_round + rules.tables(Tables).settings.fire_rounds)
        return _lit([*(other for other in fires if other != fire), fire], [_burning(rules, fire)])
    if back is not None:  # Passing through a fire is the referee's to roll, so one bears on no shot of a fight.
        return Marked({"fires_lit": None})
    gone = [f"The fire goes out in {fire.where}." for fire in fires if fire.last_round < this_round]
    if isinstance(event, Advanced) and gone:
        return _lit([fire for fire in fires if fire.last_round >= this_round], gone)
    return None


@rb.hookimpl
def encounter_status(rules: rb.Ruleset, unit: UnitInPlay) -> Status:
    return Status(notes=[_burning(rules, fire) for fire in _fires(unit)])


def _fires(unit: UnitInPlay) -> list[Fire]:
    return [Fire(**fire) for fire in unit.marks.get("fires_lit", ())]


def _lit(fires: list[Fire], says: list[str]) -> Marked:
    return Marked(attrs.asdict(Marks(fires)), says)


def _burning(rules: rb.Ruleset, fire: Fire) -> str:
    damage = rules.tables(Tables).settings.fire_damage
    return f"Fire in {fire.where}, to the end of round {fire.last_round:,}: {damage} to pass through."
