"""A ruleset's merged TOML before anything is checked, for what must be known in order to check it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from operator import getitem
from typing import Any, TypeVar

from rangeband.errors import InputError, Keys, Problem, RulesetError
from rangeband.names import find_name
from rangeband.rules.convert import structure
from rangeband.rules.layers import Layer, table_at
from rangeband.rules.merge import Merged

T = TypeVar("T")


class Draft(Mapping[str, Any]):
    """Each top-level table is merged when it is first read, and is then in `read`. Mistakes are found later."""

    def __init__(self, layers: Sequence[Layer]) -> None:
        self.read: dict[str, Any] = {}
        self._layers = layers
        self._keys: dict[str, None] = {}
        for layer in layers:
            for gone in _removed(layer):
                self._keys.pop(find_name(gone, self._keys) or gone, None)
            self._keys |= dict.fromkeys(key for key in layer.data if key not in ("extends", "remove", "stand_in"))

    def __getitem__(self, key: str) -> Any:
        if key not in self.read:
            if key not in self._keys:
                raise KeyError(key)
            self.read[key] = merged_only([key], self._layers).data.get(key, {})
        return self.read[key]

    def __contains__(self, key: object) -> bool:
        return key in self._keys

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)

    def table(self, key: str) -> Mapping[str, Any]:
        """The table at `key`, or an empty one if there is none."""
        return table_at(self, key)

    def problem(self, keys: Keys, message: str) -> Problem:
        """A mistake at `keys`, with the file and the line that gave the value."""
        return merged_only(keys[:1], self._layers).problem(keys, message)

    def structure(self, keys: Keys, wanted: type[T]) -> T:
        """The value at `keys` as an attrs class. Raises `RulesetError`."""
        try:
            return structure(reduce(getitem, keys[1:], self[keys[0]]), wanted, keys=keys)
        except InputError as error:
            raise RulesetError(self.problem(each.keys, each.message) for each in error.problems) from None


def _removed(layer: Layer) -> list[str]:
    names = layer.data.get("remove")
    return [name for name in names if isinstance(name, str)] if isinstance(names, list) else []


def merged_only(tables: Sequence[str], layers: Sequence[Layer]) -> Merged:
    """The layers merged as if they had only these top-level tables."""

    def only(layer: Layer) -> Layer:
        data = {key: value for key, value in layer.data.items() if key == "extends" or find_name(key, tables)}
        data["remove"] = [name for name in _removed(layer) if find_name(name.partition(".")[0], tables)]
        return layer._replace(data=data)

    return Merged(map(only, layers))
