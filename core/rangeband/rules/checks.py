"""What a ruleset's bands must do as a whole. Only running its plugins can show it."""

from collections.abc import Mapping, Sequence
from itertools import islice, takewhile

from rangeband.errors import InputError, PluginError, Refusal, RulesetError
from rangeband.model import Band, Shot
from rangeband.names import find_name, suggest
from rangeband.rules.layers import table_at
from rangeband.rules.rulebook import Rulebook
from rangeband.rules.tables import BandRule

_NO_LIMIT = "has no limit, and no weapon gives it one.{} A last band that has no end may say limit = 'none'."


def check_bands(rules: Rulebook, table: Mapping[str, BandRule]) -> None:
    """Every weapon has a band, and every band that a user placed can be reached."""
    reached: set[str] = set()
    unsaid = {**rules.inputs.defaults, **{name: spec.default for name, spec in rules.values.items()}, "band": None}
    weapons: list[str | None] = [*rules.weapons] or [None]
    for name in weapons:
        values, read = {**unsaid, "weapon": name}, set[str]()
        try:
            bands = rules.bands_of(Shot(values, read))
        except (Refusal, RulesetError, InputError):
            return  # These bands need more than a weapon, so only a real shot can show them.
        except PluginError:
            if any(values[each] is None for each in read):
                return  # So may a plugin's, if it read what only a shot gives, such as the distance.
            raise
        reached.update(band.name for band in bands)
        if name is not None:
            _check_weapon(rules, name, bands)
    own = {layer.file for layer in rules.layers if layer.own}
    # Beside weapons, a game's first file may keep a band for those to come.
    placed = own - {rules.layers[0].file} if rules.weapons else own
    for name, rule in table.items():
        unlimited = not (rule.limit or rule.default_limit)
        if unlimited and name == rules.endless_band and (hint := suggest(name, _bands_before(rules, name), 0.75)):
            rules.complain(("bands", name), _NO_LIMIT.format(hint))
        elif name in reached or rule.when or (rules.weapons and not reached):
            continue
        elif rule.limit and rules.origin("bands", name, "limit").file in own:
            cause = "no weapon reaches it, as it ends inside an earlier band. Place it with before = 'BAND'."
            rules.complain(("bands", name, "limit"), cause)
        elif unlimited and rules.origin("bands", name).file in placed:
            rules.complain(("bands", name), _NO_LIMIT.format(suggest(name, sorted(reached))))


def _bands_before(rules: Rulebook, new: str) -> list[str]:
    """The bands of the files under the one that adds this band. It may be one of them, misspelt."""
    tables = (table_at(layer.data, "bands") for layer in rules.layers)
    earlier = takewhile(lambda bands: not find_name(new, bands), tables)
    return [name for bands in earlier for name in bands if find_name(name, rules.bands)]


def _check_weapon(rules: Rulebook, name: str, bands: Sequence[Band]) -> None:
    if not bands:
        hint = suggest(name, [other for other in islice(rules.weapons, 100) if other != name])
        rules.complain(("weapons", name, "ranges"), f"gives the weapon no band.{hint}")
    elif bands[0].minimum > (reach := max(band.limit for band in bands)):
        rules.complain(("weapons", name, "minimum"), f"is past the weapon's reach of {rules.units.text(reach)}")
