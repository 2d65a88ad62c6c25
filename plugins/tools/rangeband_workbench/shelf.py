"""The rulesets on offer. A server loads them all at the start, so that no request ever leads to a file."""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextvars import Context
from functools import cache, lru_cache

import rangeband as rb
from rangeband_workbench import stopping

HOUSE = "house rule"
_INSTALLED = "rangeband.rulesets"


class OnDemand(Mapping[str, rb.Ruleset]):
    """Rulesets by name, each of which is loaded when it is first looked up."""

    def __init__(self, names: Iterable[str], load: Callable[[str], rb.Ruleset]) -> None:
        self._names = dict.fromkeys(names)
        self._load = cache(load)

    def __getitem__(self, name: str) -> rb.Ruleset:
        if name not in self._names:
            raise KeyError(name)
        return self._load(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


class Shelf:
    """Rulesets by name, of which the page opens the first. `broken` says why each of the others would not load."""

    def __init__(self, rulesets: Iterable[rb.Ruleset], broken: Mapping[str, str] | None = None) -> None:
        self.rulesets: Mapping[str, rb.Ruleset] = {rules.name: rules.traced(stopping.check) for rules in rulesets}
        self.broken = dict(broken or {})
        self._parsed = lru_cache(maxsize=8)(self._parse)
        self._parsing = threading.Lock()

    @classmethod
    def on_demand(cls, names: Iterable[str], load: Callable[[str], rb.Ruleset]) -> "Shelf":
        """For a published site, which loads each ruleset when it is first asked about."""
        shelf = cls(())
        shelf.rulesets = OnDemand(names, lambda name: load(name).traced(stopping.check))
        return shelf

    def find(self, name: str) -> rb.Ruleset:
        if name in self.broken:
            raise rb.InputError(self.broken[name])
        if (found := rb.find_name(name, self.rulesets)) is None:
            raise rb.InputError(rb.unknown("ruleset", name, self.rulesets))
        return self.rulesets[found]

    def house(self, text: str) -> rb.Ruleset:
        """Each edit brings several questions at once, and one reading serves them all."""
        with self._parsing:
            return Context().run(self._parsed, text)  # With no timer, which would pause for those that wait here.

    def base_of(self, house: rb.Ruleset) -> rb.Ruleset | None:
        """What a house rule extends. A whole game extends nothing."""
        extends = house.layers[-1].data.get("extends")
        return None if extends is None else self.find(extends)

    def set_against(self, house: rb.Ruleset, chosen: str) -> rb.Ruleset | None:
        """What a house rule extends or, for a whole game, the chosen ruleset if it is still much like that."""
        if base := self.base_of(house):
            return base
        base = self.find(chosen)
        shares_weapons = not base.weapons or base.weapons.keys() & house.weapons.keys()
        return base if shares_weapons and base.answered("roll") == house.answered("roll") else None

    def _parse(self, text: str) -> rb.Ruleset:
        return rb.parse_ruleset(text, self.rulesets, HOUSE).traced(stopping.check)


def in_gallery(name: str) -> bool:
    """Whether an installed ruleset's package offers it as a game to start from."""
    return name in rb.installed(_INSTALLED) and getattr(rb.load_entry_point(_INSTALLED, name), "GALLERY", False)


def load_shelf(names: Sequence[str] = (), plugins: Sequence[object] = ()) -> Shelf:
    """The rulesets in `names`, then the configured one, then all that are installed.

    `plugins` join those in `names`, or with none the configured one. Only a fault in those is an error.
    """
    chosen = [rb.load_ruleset(name, plugins) for name in names]
    if plugins and not names:
        chosen.append(rb.load_ruleset(None, plugins))
    rulesets = {rules.name: rules for rules in chosen}
    others, broken = rb.installed(_INSTALLED), {}
    try:
        others[:0] = filter(None, [rb.default_ruleset()])
    except rb.RangebandError as error:
        broken["rangeband.toml"] = str(error)
    for name in others:
        try:
            rules = rulesets.get(name) or rb.load_ruleset(name)
            rulesets.setdefault(rules.name, rules)
        except rb.RangebandError as error:
            broken[name] = str(error)
    return Shelf(rulesets.values(), broken)
