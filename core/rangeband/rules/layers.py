"""Merging a ruleset's files, while keeping where each value came from."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from rangeband import limits
from rangeband.errors import Keys, LimitError, Problem, RulesetError
from rangeband.names import Names, find_name, fold, quoted, suggest, unknown
from rangeband.rules.convert import mistakes_in

_HINTED = 100  # Suggestions from a long table are slow, and nobody reads past this many.


class Layer(NamedTuple):
    """One file's own tables. `own` marks a user's file, as against an installed one."""

    file: str
    data: Mapping[str, Any]
    own: bool = False


class Origin(NamedTuple):
    """Where a value came from. A later file has a higher `order`."""

    order: int
    file: str
    stand_in: bool = False


class _Value(NamedTuple):
    value: Any
    origin: Origin


class _Table(Names):
    """Values and tables, with the last file that touched any of them."""

    def __init__(self, items: Mapping[str, Any], origin: Origin) -> None:
        super().__init__(items)
        self.origin = origin


class Merged:
    """Layers merged key by key, with `remove`, `like` and `stand_in` carried out."""

    def __init__(self, layers: Iterable[Layer]) -> None:
        self.problems: list[Problem] = []
        self.incomplete: set[Keys] = set()  # Entries that are like something that is not there.
        self._removed: set[Keys] = set()
        self._stand_ins: dict[Keys, bool] = {}
        self._room = limits.RULESET_VALUES
        self._root = _Table({}, Origin(0, ""))
        for order, layer in enumerate(layers):
            origin, data = Origin(order, layer.file), dict(layer.data)
            data.pop("extends", None)
            self._root.pop("examples", None)
            self._remove(data.pop("remove", []), origin)
            self._root = self._merge(self._root, self._read(data, origin, ()))
        for name, table in self._root.items():
            if isinstance(table, _Table):
                self._follow_likes(name, table)
        self._forget_removed_bands()
        self.data: dict[str, Any] = self._plain(self._root)

    def origin(self, keys: Keys) -> Origin:
        """Where the value at `keys` came from or, if it is absent, the nearest table around it."""
        node, whole = self._find(keys)
        return node.origin if whole else node.origin._replace(stand_in=False)

    def holds_stand_in(self, keys: Keys) -> bool:
        if keys not in self._stand_ins:
            node, whole = self._find(keys)
            self._stand_ins[keys] = whole and any(value.origin.stand_in for value in _values(node))
        return self._stand_ins[keys]

    def problem(self, keys: Keys, message: str) -> Problem:
        return Problem(self.origin(keys).file, keys, message)

    def complain(self, keys: Keys, message: str, file: str | None = None) -> None:
        """Note a mistake and go on, so that all are found."""
        self.problems.append(Problem(file or self.origin(keys).file, keys, message))
        if len(self.problems) >= limits.MISTAKES:
            raise RulesetError(
                [*self.problems, Problem("", (), f"stopped at the limit of {limits.MISTAKES:,} mistakes")]
            )

    def complain_of(self, error: ValueError, *keys: str) -> None:
        """Note each mistake that was found in reading the value at `keys`."""
        for mistake in mistakes_in(error, *keys):
            self.complain(*mistake)

    def _find(self, keys: Keys) -> tuple[_Table | _Value, bool]:
        node: _Table | _Value = self._root
        for key in keys:
            if not isinstance(node, _Table) or (name := find_name(key, node)) is None:
                return node, False
            node = node[name]
        return node, True

    def _read(self, data: Mapping[str, Any], origin: Origin, keys: Keys) -> _Table:
        if len(data) > limits.TABLE_ENTRIES:
            raise LimitError(
                f"{origin.file}: {'.'.join(keys)}: more than the limit of {limits.TABLE_ENTRIES:,} entries"
            )
        table, spellings = _Table({}, origin), dict[str, str]()
        for key, value in data.items():
            if (first := spellings.setdefault(_spelling(key), key)) != key:
                self.complain((*keys, key), f"is the same name as {first!r}", origin.file)
            elif key != "stand_in":
                inner = isinstance(value, Mapping)
                table[key] = self._read(value, origin, (*keys, key)) if inner else _Value(value, origin)
        marks = data.get("stand_in", False)
        place = Problem(origin.file, (*keys, "stand_in"), "")
        for holder, key in self._named(table, list(table) if marks is True else marks or [], place):
            holder[key] = _marked(holder[key])
        return table

    def _remove(self, names: object, origin: Origin) -> None:
        for holder, key in self._named(self._root, names, Problem(origin.file, ("remove",), "")):
            gone = holder.pop(key)
            if holder is self._root:
                self._removed.update((key, name) for name in (gone if isinstance(gone, _Table) else ()))
            else:
                self._removed.update((table, key) for table, entries in self._root.items() if entries is holder)
            holder.origin = origin

    def _named(self, table: _Table, names: object, place: Problem) -> Iterator[tuple[_Table, str]]:
        """The table and the key that each dotted name leads to."""
        if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
            self.complain(place.keys, f"expected a list of keys, got {quoted(names)}", place.file)
            return
        for name in names:
            holder: Any = table
            steps = [name] if name in table else name.split(".")
            for depth, step in enumerate(steps, 1):
                known = holder if isinstance(holder, _Table) else {}
                if (key := find_name(step, known)) is None:
                    self.complain(place.keys, f"{name}: {unknown('key', step, known)}", place.file)
                    break
                if depth == len(steps):
                    yield holder, key
                else:
                    holder = holder[key]

    def _merge(self, under: _Table, over: _Table) -> _Table:
        self._count(len(under))
        merged = _Table(under, max(under.origin, over.origin))
        spellings = {_spelling(key): key for key in under}
        for typed, node in over.items():
            key = spellings.get(_spelling(typed), typed)
            both = isinstance(node, _Table) and isinstance(merged.get(key), _Table)
            merged[key] = self._merge(merged[key], node) if both else node
        return merged

    def _follow_likes(self, name: str, table: _Table) -> None:
        for start in table:
            chain = {start: None}
            while isinstance(entry := table[key := next(reversed(chain))], _Table) and "like" in entry:
                typed = getattr(entry["like"], "value", {})
                model = find_name(typed, table) if isinstance(typed, str) else None
                if model is None or model in chain or not isinstance(table[model], _Table):
                    circle = f"goes round in a circle: {' > '.join([*list(chain)[-10:], str(model)])}"
                    hint = suggest(str(typed), table) if len(self.problems) < _HINTED else ""
                    absent = f"unknown name {quoted(typed)}.{hint}"
                    if (name, str(typed)) in self._removed:
                        absent = f"{typed} is removed, so nothing can be like it"
                    self.complain((name, key, "like"), circle if model in chain else absent)
                    self.incomplete.update((name, each) for each in chain)
                    del entry["like"]
                    break
                chain[model] = None
            order = list(chain)
            for key, model in zip(order[-2::-1], order[:0:-1], strict=True):
                del table[key]["like"]
                table[key] = self._merge(table[model], table[key])

    def _forget_removed_bands(self) -> None:
        """What a weapon says of a band goes with the band."""
        bands, weapons = (self._root.get(table) for table in ("bands", "weapons"))
        kept = bands if isinstance(bands, _Table) else ()
        gone = {name for table, name in self._removed if table == "bands" and name not in kept}
        for by_band in _tables_in(*_tables_in(weapons)) if gone else ():
            for name in gone & by_band.keys():
                del by_band[name]

    def _plain(self, table: _Table) -> dict[str, Any]:
        self._count(sum(_size(node.value) if isinstance(node, _Value) else 1 for node in table.values()))
        return {key: self._plain(node) if isinstance(node, _Table) else node.value for key, node in table.items()}

    def _count(self, values: int) -> None:
        self._room -= values
        if self._room < 0:
            raise LimitError(f"{self._root.origin.file}: more than the limit of {limits.RULESET_VALUES:,} values")


def _tables_in(*tables: object) -> list[_Table]:
    return [
        node for table in tables if isinstance(table, _Table) for node in table.values() if isinstance(node, _Table)
    ]


def _spelling(key: str) -> str:
    return fold(key) if key[:1].isalpha() else key  # In a lookup, "-1" is not "1".


def _size(value: Any) -> int:
    if isinstance(value, list):
        return 1 + sum(map(_size, value))
    return 1 + len(value) // 100 if isinstance(value, str) else 1


def _marked(node: _Table | _Value) -> _Table | _Value:
    if isinstance(node, _Table):
        return _Table({key: _marked(inner) for key, inner in node.items()}, node.origin)
    return _Value(node.value, node.origin._replace(stand_in=True))


def _values(node: _Table | _Value) -> Iterator[_Value]:
    if isinstance(node, _Table):
        for inner in node.values():
            yield from _values(inner)
    else:
        yield node
