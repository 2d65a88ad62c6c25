"""Merging a ruleset's files, with `remove`, `like` and `stand_in` carried out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any

from rangeband import limits
from rangeband.errors import Keys, LimitError, Problem, RulesetError
from rangeband.model import ShortForm
from rangeband.names import find_name, name_key, quoted, suggest, unknown
from rangeband.rules.convert import mistakes_in
from rangeband.rules.layers import Branch, Layer, Leaf, Origin, as_stand_in, in_one_form, leaves

_HINTED = 100  # Suggestions from a long table are slow, and nobody reads past this many.


class Merged:
    """Layers merged key by key, over those of `base`. It collects the ruleset's mistakes, each at its place."""

    def __init__(self, layers: Iterable[Layer], short: Sequence[ShortForm] = (), base: "Merged | None" = None) -> None:
        self._short_forms = short
        self.problems: list[Problem] = []
        self.incomplete: set[Keys] = set()  # Entries that are like something that is not there.
        self.layers: list[Layer] = base.layers.copy() if base else []
        self._loaded = False
        self._removed: set[Keys] = set()
        self._holds_stand_in = cache(self._has_stand_in)
        self.stand_ins = lru_cache(maxsize=32)(self._stand_ins)
        self._room = limits.RULESET_VALUES
        self._written: Branch = base._written if base else Branch({}, Origin(0, ""))
        for layer in layers:
            self._add(layer)
        self._forget_removed_bands()
        self._root = Branch(self._written, self._written.origin)
        for name, table in self._written.branches():
            self._root[name] = self._follow_likes(name, table)
        self._room = limits.RULESET_VALUES
        self._count(self._root.size)
        self.data = self._root.value

    def origin(self, keys: Keys) -> Origin:
        """Where the value at `keys` came from or, if it is absent, the nearest table around it."""
        node, whole = self._find(keys)
        return node.origin if whole else node.origin._replace(stand_in=False)

    def _stand_ins(self, uses: tuple[Keys, ...]) -> tuple[str, ...]:
        return tuple(map(".".join, dict.fromkeys(filter(self._holds_stand_in, uses))))

    def _has_stand_in(self, keys: Keys) -> bool:
        node, whole = self._find(keys)
        return whole and any(leaf.origin.stand_in for leaf in leaves(node))

    def problem(self, keys: Keys, message: str) -> Problem:
        return self.layers[self.origin(keys).order].problem(keys, message)

    def complain(self, keys: Keys, message: str) -> None:
        """Note a mistake and go on, so that all are found. Once the ruleset has loaded, raise it."""
        self._note(self.problem(keys, message))

    def complain_of(self, error: ValueError, *keys: str) -> None:
        """Note each mistake that was found in reading the value at `keys`."""
        for mistake in mistakes_in(error, *keys):
            self.complain(*mistake)

    def check(self) -> None:
        """Raise the mistakes found so far."""
        if self.problems:
            raise RulesetError(self.problems)

    def finish(self) -> None:
        self.check()
        self._loaded = True

    def _note(self, problem: Problem) -> None:
        if self._loaded:
            raise RulesetError([problem])
        self.problems.append(problem)
        if len(self.problems) >= limits.MISTAKES:
            self.problems.append(Problem("", (), f"stopped at the limit of {limits.MISTAKES:,} mistakes"))
            self.check()

    def _complain_of_layer(self, keys: Keys, message: str) -> None:
        self._note(self.layers[-1].problem(keys, message))

    def _find(self, keys: Keys) -> tuple[Branch | Leaf, bool]:
        node: Branch | Leaf = self._root
        for key in keys:
            if not isinstance(node, Branch) or (name := find_name(key, node)) is None:
                return node, False
            node = node[name]
        return node, True

    def _add(self, layer: Layer) -> None:
        origin, data = Origin(len(self.layers), layer.file), dict(layer.data)
        self.layers.append(layer)
        if data.pop("extends", None) is not None:
            self._written.pop("examples", None)
        self._remove(data.pop("remove", []), origin)
        self._written = self._merge(self._written, self._read(data, origin, ()))

    def _read(self, data: Mapping[str, Any], origin: Origin, keys: Keys) -> Branch:
        if len(data) > limits.TABLE_ENTRIES:
            place = f"{origin.file}: {'.'.join(keys)}"
            raise LimitError(f"{place}: more than the limit of {limits.TABLE_ENTRIES:,} entries")
        table = Branch({}, origin)
        spellings: dict[str, str] = {}
        for key, value in data.items():
            if (first := spellings.setdefault(name_key(key), key)) != key:
                self._complain_of_layer((*keys, key), f"is the same name as {first!r}")
            elif key != "stand_in":
                table[key] = self._read(value, origin, (*keys, key)) if _is_table(value) else Leaf(value, origin)
        if marks := data.get("stand_in"):
            for holder, key in self._named(table, list(table) if marks is True else marks, (*keys, "stand_in")):
                holder[key] = as_stand_in(holder[key])
        return table

    def _remove(self, names: object, origin: Origin) -> None:
        for holder, key in self._named(self._written, names, ("remove",)):
            gone = holder.pop(key)
            if holder is not self._written:
                self._removed.update((table, key) for table, entries in self._written.items() if entries is holder)
            elif isinstance(gone, Branch):
                self._removed.update((key, name) for name in gone)
            holder.origin = origin

    def _named(self, table: Branch, names: object, place: Keys) -> Iterator[tuple[Branch, str]]:
        """The table and the key that each dotted name leads to."""
        if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
            self._complain_of_layer(place, f"expected a list of keys, got {quoted(names)}")
            return
        for name in names:
            holder, rest = table, name
            while (key := find_name(rest, holder)) is None:
                step, _, rest = rest.partition(".")
                if (key := find_name(step, holder)) is None:
                    self._complain_of_layer(place, f"{name}: {unknown('key', step, holder)}")
                    break
                holder = holder[key] if isinstance(holder[key], Branch) else Branch({}, holder.origin)
            else:
                yield holder, key

    def _merge(self, under: Branch, over: Branch, keys: Keys = ()) -> Branch:
        self._count(len(under))
        merged = Branch(under, max(under.origin, over.origin))
        spellings = {} if over.keys() <= under.keys() else {name_key(key): key for key in under}
        for typed, node in over.items():
            key = spellings.get(name_key(typed), typed) if spellings else typed
            for form in self._short_forms:
                if key in merged and form.at((*keys, key)):
                    merged[key], node = in_one_form(form, merged[key], node)
            both = isinstance(node, Branch) and isinstance(merged.get(key), Branch)
            merged[key] = self._merge(merged[key], node, (*keys, key)) if both else node
        return merged

    def _follow_likes(self, name: str, written: Branch) -> Branch:
        followers = [key for key, entry in written.branches() if "like" in entry]
        table = Branch(written, written.origin) if followers else written
        for start in followers:
            chain = self._chain(name, table, start)
            for key, model in zip(chain[-2::-1], chain[:0:-1], strict=True):
                table[key] = self._merge(table[model], table[key].without("like"), (name, key))
        return table

    def _chain(self, name: str, table: Branch, key: str) -> list[str]:
        """The entry, the one that it is like, and so on."""
        chain = {key: None}
        while "like" in table[key]:
            typed = table[key]["like"].value
            model = find_name(typed, table) if isinstance(typed, str) else None
            if model is None or model in chain or not isinstance(table[model], Branch):
                cause = self._no_model(name, table, typed)
                if model in chain:
                    cause = f"goes round in a circle: {' > '.join([*list(chain)[-10:], str(model)])}"
                self._note(self.layers[table[key]["like"].origin.order].problem((name, key, "like"), cause))
                self.incomplete.update((name, each) for each in chain)
                table[key] = table[key].without("like")
                break
            key, chain[model] = model, None
        return list(chain)

    def _no_model(self, name: str, table: Branch, typed: object) -> str:
        if (name, str(typed)) in self._removed:
            return f"{typed} is removed, so nothing can be like it"
        hint = suggest(str(typed), table) if len(self.problems) < _HINTED else ""
        return f"unknown name {quoted(typed)}.{hint}"

    def _forget_removed_bands(self) -> None:
        """What a weapon says of a band goes with the band."""
        tables = dict(self._written.branches())
        gone = {name for table, name in self._removed if table == "bands"}.difference(tables.get("bands", ()))
        if gone and "weapons" in tables:
            for _, weapon in tables["weapons"].branches():
                for _, by_band in weapon.branches():
                    for name in gone & by_band.keys():
                        del by_band[name]

    def _count(self, values: int) -> None:
        self._room -= values
        if self._room < 0:
            raise LimitError(f"{self.layers[-1].file}: more than the limit of {limits.RULESET_VALUES:,} values")


def _is_table(value: object) -> bool:
    return type(value) is not str and isinstance(value, Mapping)
