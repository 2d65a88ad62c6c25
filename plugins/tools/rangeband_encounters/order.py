"""An attack on its way from what was typed to what the engine is given."""

from typing import Any

import attrs

from rangeband_rosters import Mount, Unit


@attrs.define
class Order:
    """`inputs` are what was typed, and win over `defaults`, which are the units' own.

    `targets` are the units named, in order. `mounts` are the weapons that fire.
    """

    shooter: Unit
    inputs: dict[str, Any]
    targets: list[Unit] = attrs.Factory(list)
    mounts: tuple[Mount, ...] = ()
    defaults: dict[str, Any] = attrs.Factory(dict)
