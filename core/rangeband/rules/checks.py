"""What a ruleset must have as a whole, once each of its values is sound."""

from collections.abc import Mapping
from itertools import islice
from typing import TYPE_CHECKING, get_args

from rangeband.errors import InputError, PluginError, Problem, Refusal, RulesetError
from rangeband.names import suggest
from rangeband.rules.layers import Merged
from rangeband.rules.tables import BandRule, Weapon

if TYPE_CHECKING:
    from rangeband.ruleset import Ruleset


def require_a_game(rules: "Ruleset") -> None:
    if "weapons" not in rules.types or not rules.subjects:
        keys = [key for key in rules.layers[-1].data if key not in rules.types]
        cause = "names no game. Begin with extends = 'NAME', above any [table], or list the game in plugins."
        seen = f" Its other keys: {', '.join(keys[:10])}." if keys else ""
        raise RulesetError([Problem(rules.layers[-1].file, (), cause + seen)])
    weapon = get_args(rules.types["weapons"])[-1:]
    if not (weapon and isinstance(weapon[0], type) and issubclass(weapon[0], Weapon)):
        raise PluginError(f"plugin {next(iter(rules.plugins))!r}, hook declare: weapons must extend Weapon")


def require_core_inputs(rules: "Ruleset", merged: Merged) -> None:
    for key, kind in (("weapon", "weapons"), ("distance", "distance")):
        spec = rules.inputs.get(key)
        if spec is None or spec.many or kind not in (spec.table, spec.type):
            needed = merged.problem(("inputs", key), "every game needs this input, with its stock type")
            raise RulesetError(merged.problems or [needed])


def check_bands(rules: "Ruleset", merged: Merged, table: Mapping[str, BandRule]) -> None:
    """Every weapon has a band, and every band that a user placed can be reached."""
    if not rules.weapons:
        merged.complain(("weapons",), "needs at least one weapon")
    reached: set[str] = set()
    for name in rules.weapons:
        try:
            _, bands, _ = rules._pipeline.bands({"weapon": name})
        except (Refusal, RulesetError, InputError):
            return  # These bands need more than a weapon, so only a real shot can show them.
        reached.update(band.name for band in bands)
        if not bands:
            hint = suggest(name, [other for other in islice(rules.weapons, 100) if other != name])
            merged.complain(("weapons", name, "ranges"), f"gives the weapon no band.{hint}")
    own = {layer.file for layer in rules.layers if layer.own}
    for name, rule in table.items():
        if name in reached or not reached or rule.when:
            continue
        if rule.limit and rules.origin("bands", name, "limit").file in own:
            cause = "no weapon reaches it, as it ends inside an earlier band. Place it with before = 'BAND'."
            merged.complain(("bands", name, "limit"), cause)
        elif not (rule.limit or rule.default_limit) and rules.origin("bands", name).file in own - {
            rules.layers[0].file
        }:
            merged.complain(
                ("bands", name), f"has no limit, and no weapon gives it one.{suggest(name, sorted(reached))}"
            )
